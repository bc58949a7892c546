// Carries a node's shader over to what it draws besides itself.
#pragma once

#include "sprites.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2 || (CELFRAY_ENGINE == 3 && COCOS2D_VERSION < 0x00030100)

inline void takeProgram(Sprite* sprite, Node* owner) { sprite->setShaderProgram(owner->getShaderProgram()); }

#elif CELFRAY_ENGINE == 3

using Program = cc::GLProgramState;

// From 3.13, an ETC1 texture may have its alpha in a second one, which takes a shader of its own.
template <class State = Program>
auto builtInProgram(const char* name, Texture2D* texture, int)
    -> decltype(State::getOrCreateWithGLProgramName(name, texture)) {
    return State::getOrCreateWithGLProgramName(name, texture);
}
inline Program* builtInProgram(const char* name, Texture2D*, ...) {
    return Program::getOrCreateWithGLProgramName(name);
}

template <class Texture>
auto alphaTextureName(Texture* texture, int) -> decltype(texture->getAlphaTextureName()) {
    return texture->getAlphaTextureName();
}
inline GLuint alphaTextureName(Texture2D*, ...) { return 0; }
inline bool hasAlphaTexture(Texture2D* texture) { return alphaTextureName(texture, 0) != 0; }

inline Program* usualProgram(Texture2D* texture) {
    return builtInProgram(cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP, texture, 0);
}

// The program that the game has given a node; null if it is one that the engine gives sprites or armatures.
inline Program* customProgram(Node* node) {
    Program* program = node->getGLProgramState();
    if (!program) return nullptr;
    for (const char* usual :
         {cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP, cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR,
          "#ShaderETC1ASPositionTextureColor_noMVP"}) {
        if (program->getGLProgram() == cc::GLProgramCache::getInstance()->getGLProgram(usual)) return nullptr;
    }
    return program;
}

inline void takeProgram(Sprite* sprite, Sprite* owner) {
    const bool isSameKind = hasAlphaTexture(sprite->getTexture()) == hasAlphaTexture(owner->getTexture());
    const bool isShared = isSameKind || customProgram(owner);
    sprite->setGLProgramState(isShared ? owner->getGLProgramState() : usualProgram(sprite->getTexture()));
}

inline void takeProgram(Sprite* sprite, Node* owner) {
    Program* custom = customProgram(owner);
    sprite->setGLProgramState(custom ? custom : usualProgram(sprite->getTexture()));
}

#elif CELFRAY_ENGINE > 3

using Program = cc::backend::ProgramState;

// The program that the game has given a node; null if it is one that the engine gives sprites.
inline Program* customProgram(Node* node) {
    using Type = cc::backend::ProgramType;
    Program* program = node->getProgramState();
    if (!program) return nullptr;
    const auto type = program->getProgram()->getProgramType();
#if CELFRAY_ENGINE == 5
    return type == Type::POSITION_TEXTURE_COLOR || type == Type::DUAL_SAMPLER ? nullptr : program;
#else
    return type == Type::POSITION_TEXTURE_COLOR || type == Type::ETC1 ? nullptr : program;
#endif
}

// Here a program's state names its texture, so each sprite gets a copy, with the uniforms as they are now.
inline void takeProgram(Sprite* sprite, Node* owner) {
    if (Program* custom = customProgram(owner)) {
        Program* copy = custom->clone();
        for (const auto& uniform : custom->getCallbackUniforms())
            copy->setCallbackUniform(uniform.first, uniform.second);
        sprite->setProgramState(copy);
        copy->release();
    } else if (customProgram(sprite)) {
#if CELFRAY_ENGINE == 5
        sprite->setProgramStateWithRegistry(cc::backend::ProgramType::POSITION_TEXTURE_COLOR, sprite->getTexture());
#else
        sprite->setTexture(sprite->getTexture());
#endif
    }
}

#endif

// As showAnyFrame, with the shader that the frame's texture needs unless the game has chosen another.
inline void showFrameOfAnyTexture(Sprite* sprite, SpriteFrame* frame) {
    Texture2D* texture = frame ? frame->getTexture() : nullptr;
    if (texture && texture == sprite->getTexture()) {
        SpriteInsides::dropMesh(sprite, 0);
        return setFrame(sprite, frame);
    }
#if CELFRAY_ENGINE == 3 && COCOS2D_VERSION >= 0x00030100
    // A 3.x sprite chooses its shader only once, for its first texture.
    const bool changesKind = texture && hasAlphaTexture(texture) != hasAlphaTexture(sprite->getTexture());
    if (changesKind && !customProgram(sprite)) sprite->setGLProgramState(usualProgram(texture));
#endif
    showAnyFrame(sprite, frame);
}

}  // namespace engine
}  // namespace celfray
