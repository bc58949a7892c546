// Gives the engine's sprites their frames.
#pragma once

#include "nodes.hpp"
#include "prefetch.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->displayFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setDisplayFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlipX(flipped); }
inline void setFlippedY(Sprite* sprite, bool flipped) { sprite->setFlipY(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlipX() ? -1.0f : 1.0f, sprite->isFlipY() ? -1.0f : 1.0f);
}
#else
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->getSpriteFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setSpriteFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlippedX(flipped); }
inline void setFlippedY(Sprite* sprite, bool flipped) { sprite->setFlippedY(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlippedX() ? -1.0f : 1.0f, sprite->isFlippedY() ? -1.0f : 1.0f);
}
#endif

// What a change of frame touches: the node's size, and the sprite's own fields.
inline void prefetchFrame(const Sprite* sprite) {
    prefetch(sprite, 64, 256);
    prefetch(sprite, sizeof(Node), sizeof(Sprite) + 63);
}

// Changes a sprite's frame, keeping its blend.
inline void showFrame(Sprite* sprite, SpriteFrame* frame) {
    if (sprite->getTexture() == frame->getTexture()) return setFrame(sprite, frame);
    const auto blend = sprite->getBlendFunc();
    setFrame(sprite, frame);
    sprite->setBlendFunc(blend);
}

struct SpriteInsides : Sprite {
    // From 3.14, a sprite that has once shown a mesh keeps drawing it, whatever frame it is given.
    template <class Self = SpriteInsides>
    static auto dropMesh(Sprite* sprite, int) -> decltype(void(sprite->*&Self::_renderMode)) {
        auto& mode = sprite->*&Self::_renderMode;
        using Mode = typename std::remove_reference<decltype(mode)>::type;
        if (mode == Mode::POLYGON) mode = Mode::QUAD;
    }
    static void dropMesh(Sprite*, ...) {}
};

// As showFrame, for a clip that may mix meshes, quads and blank frames. A blank frame is null.
inline void showAnyFrame(Sprite* sprite, SpriteFrame* frame) {
    SpriteInsides::dropMesh(sprite, 0);
    if (frame) return showFrame(sprite, frame);
    sprite->setTextureRect(Rect(0, 0, 0, 0));
}

}  // namespace engine
}  // namespace celfray
