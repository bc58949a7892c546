// Hands a draw list to each engine version's renderer. Needs 3.4 or later.
#pragma once

#include <deque>

#include "engine.hpp"

namespace celfray {
namespace engine {

static_assert(sizeof(cfy_vertex) == sizeof(cc::V3F_C4B_T2F), "the engine must be able to take the draw list as it is");

using Textures = std::vector<Retained<Texture2D>>;

#if CELFRAY_ENGINE == 3
// One command with buffers of its own: the engine's batching would copy and transform every vertex once more.
class DirectRenderer {
public:
    DirectRenderer()
        : program_(cc::GLProgramCache::getInstance()->getGLProgram(cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR)),
          dispatcher_(director()->getEventDispatcher()) {
        command_.func = [this] { render(); };
        // Android throws buffers away with the context.
        onNewContext_ = dispatcher_->addCustomEventListener(
            EVENT_RENDERER_RECREATED, [this](cc::EventCustom*) { buffers_[0] = buffers_[1] = 0; });
    }
    DirectRenderer(const DirectRenderer&) = delete;

    ~DirectRenderer() {
        dispatcher_->removeEventListener(onNewContext_);
        if (buffers_[0]) glDeleteBuffers(2, buffers_);
    }

    // `list` and `textures` must last until the frame has been rendered.
    void submit(cc::Renderer* renderer, float globalZ, const Textures& textures, const cfy_draw_list& list,
                const cc::Mat4& transform, uint32_t flags) {
        list_ = list, textures_ = &textures, transform_ = transform;
        command_.init(globalZ, transform, flags);
        renderer->addCommand(&command_);
    }

private:
    // Where the vertex pointers stand for `batch`, if they stood at `base` before. They move only when they must.
    static uint32_t baseFor(const cfy_batch& batch, uint32_t base) {
        return batch.first_vertex + batch.vertex_count - base > 65536 ? batch.first_vertex : base;
    }

    void upload(const Range<cfy_batch>& batches) {
        indices_.assign(list_.indices, list_.indices + list_.index_count);
        uint32_t base = 0;
        for (const cfy_batch& batch : batches) {
            const auto shift = static_cast<uint16_t>(batch.first_vertex - (base = baseFor(batch, base)));
            for (uint32_t at = 0; shift > 0 && at < batch.index_count; ++at) indices_[batch.first_index + at] += shift;
        }
        if (!buffers_[0]) glGenBuffers(2, buffers_);
        glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
        glBufferData(GL_ARRAY_BUFFER, list_.vertex_count * sizeof(cfy_vertex), list_.vertices, GL_STREAM_DRAW);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices_.size() * sizeof(uint16_t), indices_.data(), GL_STREAM_DRAW);
    }

    static void pointAt(uint32_t base) {
        const auto point = [base](GLuint attribute, GLint size, GLenum type, size_t offset) {
            glVertexAttribPointer(attribute, size, type, type != GL_FLOAT, sizeof(cfy_vertex),
                                  reinterpret_cast<const void*>(base * sizeof(cfy_vertex) + offset));
        };
        point(cc::GLProgram::VERTEX_ATTRIB_POSITION, 3, GL_FLOAT, offsetof(cfy_vertex, x));
        point(cc::GLProgram::VERTEX_ATTRIB_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(cfy_vertex, color));
        point(cc::GLProgram::VERTEX_ATTRIB_TEX_COORD, 2, GL_FLOAT, offsetof(cfy_vertex, u));
    }

    void render() {
        const Range<cfy_batch> batches = list_.batches;
        program_->use();
        program_->setUniformsForBuiltins(transform_);
        cc::GL::enableVertexAttribs(cc::GL::VERTEX_ATTRIB_FLAG_POS_COLOR_TEX);
        upload(batches);
        uint32_t base = 0;
        pointAt(base);
        for (const cfy_batch& batch : batches) {
            if (baseFor(batch, base) != base) pointAt(base = batch.first_vertex);
            cc::GL::bindTexture2D((*textures_)[batch.texture]->getName());
            cc::GL::blendFunc(batch.blend_source, batch.blend_destination);
            glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(batch.index_count), GL_UNSIGNED_SHORT,
                           reinterpret_cast<const void*>(batch.first_index * sizeof(uint16_t)));
        }
        glBindBuffer(GL_ARRAY_BUFFER, 0);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
        director()->getRenderer()->addDrawnBatches(static_cast<ssize_t>(batches.size()));
        director()->getRenderer()->addDrawnVertices(static_cast<ssize_t>(list_.index_count));
    }

    cc::CustomCommand command_;
    Retained<cc::GLProgram> program_;
    Retained<cc::EventDispatcher> dispatcher_;
    Retained<cc::EventListener> onNewContext_;
    GLuint buffers_[2] = {0, 0};
    std::vector<uint16_t> indices_;
    cfy_draw_list list_ = cfy_draw_list();
    const Textures* textures_ = nullptr;
    cc::Mat4 transform_;
};
#endif

// A command for each batch, which the engine may join with its neighbours' and can also draw with Metal.
class ListRenderer {
public:
    // `list` and `textures` must last until the frame has been rendered.
    void submit(cc::Renderer* renderer, float globalZ, const Textures& textures, const cfy_draw_list& list,
                const cc::Mat4& transform, uint32_t flags) {
#if CELFRAY_ENGINE == 3
        // From about here, the copying costs more than a draw call.
        if (list.vertex_count > 1024) {
            if (!direct_) direct_.reset(new DirectRenderer);
            return direct_->submit(renderer, globalZ, textures, list, transform, flags);
        }
#endif
        preparePrograms(textures);
        const Range<cfy_batch> batches = list.batches;
        if (commands_.size() < batches.size()) commands_.resize(batches.size());
        auto command = commands_.begin();
        for (const cfy_batch& batch : batches) {
            cc::TrianglesCommand::Triangles triangles;
            triangles.verts =
                reinterpret_cast<cc::V3F_C4B_T2F*>(const_cast<cfy_vertex*>(list.vertices + batch.first_vertex));
            triangles.indices = const_cast<uint16_t*>(list.indices + batch.first_index);
            triangles.vertCount = static_cast<int>(batch.vertex_count);
            triangles.indexCount = static_cast<int>(batch.index_count);
            const cc::BlendFunc blend = blendFunc(batch.blend_source, batch.blend_destination);
#if CELFRAY_ENGINE == 3
            command->init(globalZ, textures[batch.texture]->getName(), program_, blend, triangles, transform, flags);
#else
            command->getPipelineDescriptor().programState = sprites_[batch.texture]->getProgramState();
            command->init(globalZ, textures[batch.texture], blend, triangles, transform, flags);
#endif
            renderer->addCommand(&*command++);
        }
    }

private:
#if CELFRAY_ENGINE == 3
    void preparePrograms(const Textures&) {
        if (!program_)
            program_ = cc::GLProgramState::getOrCreateWithGLProgramName(
                cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP);
    }

    Retained<cc::GLProgramState> program_;
    std::unique_ptr<DirectRenderer> direct_;
#else
    // A sprite knows how to set up the program for a texture, which differs between 4.0 and Axmol.
    void preparePrograms(const Textures& textures) {
        while (sprites_.size() < textures.size())
            sprites_.push_back(Sprite::createWithTexture(textures[sprites_.size()]));
        const cc::Mat4& projection = director()->getMatrix(cc::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
        for (Sprite* sprite : sprites_) {
            cc::backend::ProgramState* program = sprite->getProgramState();
            program->setUniform(program->getUniformLocation(cc::backend::Uniform::MVP_MATRIX), projection.m,
                                sizeof projection.m);
        }
    }

    std::vector<Retained<Sprite>> sprites_;
#endif
    // The renderer keeps pointers to these, so they must not move.
    std::deque<cc::TrianglesCommand> commands_;
};

}  // namespace engine
}  // namespace celfray
