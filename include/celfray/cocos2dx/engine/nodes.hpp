// The engine's nodes and sprites.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->displayFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setDisplayFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlipX(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlipX() ? -1.0f : 1.0f, sprite->isFlipY() ? -1.0f : 1.0f);
}
inline Rect toParent(Node* node, const Rect& rect) {
    return cocos2d::CCRectApplyAffineTransform(rect, node->nodeToParentTransform());
}
inline void setZ(Node* node, int z) { node->setZOrder(z); }
inline void setFlippedY(Sprite* sprite, bool flipped) { sprite->setFlipY(flipped); }
#else
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->getSpriteFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setSpriteFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlippedX(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlippedX() ? -1.0f : 1.0f, sprite->isFlippedY() ? -1.0f : 1.0f);
}
inline Rect toParent(Node* node, const Rect& rect) {
    return cc::RectApplyAffineTransform(rect, node->getNodeToParentAffineTransform());
}
inline void setZ(Node* node, int z) { node->setLocalZOrder(z); }
inline void setFlippedY(Sprite* sprite, bool flipped) { sprite->setFlippedY(flipped); }
#endif

#if CELFRAY_ENGINE == 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) { return cc::BlendFunc{source, destination}; }
#elif CELFRAY_ENGINE > 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) {
    const auto factor = [](uint32_t number) { return cc::utils::toBackendBlendFactor(static_cast<int>(number)); };
    return cc::BlendFunc{factor(source), factor(destination)};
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

// A sprite that is told when the engine pauses, resumes and draws it.
class HookedSprite : public Sprite {
public:
#if CELFRAY_ENGINE == 2
    struct DrawCall {};

    void onEnter() override {
        Sprite::onEnter();
        pausedByEngine(false);
    }
    void onExit() override {
        pausedByEngine(true);
        Sprite::onExit();
    }
    void draw() override {
        Sprite::draw();
        drawn(DrawCall());
    }
    // The node's own is not virtual.
    Rect boundingBox() { return toParent(this, contentBox()); }
#else
    struct DrawCall {
        cc::Renderer* renderer;
        const cc::Mat4& transform;
        uint32_t flags;
    };

    void pause() override {
        Sprite::pause();
        pausedByEngine(true);
    }
    void resume() override {
        Sprite::resume();
        pausedByEngine(false);
    }
    void draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t flags) override {
        Sprite::draw(renderer, transform, flags);
        drawn(DrawCall{renderer, transform, flags});
    }
    Rect getBoundingBox() const override { return toParent(const_cast<HookedSprite*>(this), contentBox()); }
#endif

protected:
    virtual void pausedByEngine(bool paused) = 0;
    virtual void drawn(const DrawCall& call) = 0;
    // Its bounding box in its own space.
    virtual Rect contentBox() const = 0;
};

}  // namespace engine
}  // namespace celfray
