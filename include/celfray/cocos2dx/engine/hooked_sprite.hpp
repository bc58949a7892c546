// The base of FrameAnimation.
#pragma once

#include "sprites.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE >= 3
// 3.0 has a matrix of its own, and until 3.2 the flags are one bool.
using Matrix = std::decay<decltype(std::declval<Node&>().getNodeToParentTransform())>::type;
template <class Flags>
Flags flagsOf(void (Sprite::*)(cc::Renderer*, const Matrix&, Flags));
using DrawFlags = decltype(flagsOf(&Sprite::draw));
#endif

// A sprite that is told when the engine pauses, resumes and draws it.
class HookedSprite : public Sprite {
public:
#if CELFRAY_ENGINE == 2
    struct DrawCall {};

    void draw() override {
        Sprite::draw();
        drawn(DrawCall());
    }
    // The node's own is not virtual.
    Rect boundingBox() { return toParent(this, contentBox()); }
#else
    struct DrawCall {
        cc::Renderer* renderer;
        const Matrix& transform;
        DrawFlags flags;
    };

    void draw(cc::Renderer* renderer, const Matrix& transform, DrawFlags flags) override {
        Sprite::draw(renderer, transform, flags);
        drawn(DrawCall{renderer, transform, flags});
    }
    Rect getBoundingBox() const override { return toParent(const_cast<HookedSprite*>(this), contentBox()); }
#endif

// Before 3.3, Node::pause is not virtual.
#if CELFRAY_ENGINE < 4 && COCOS2D_VERSION < 0x00030300
    void onEnter() override {
        Sprite::onEnter();
        pausedByEngine(false);
    }
    void onExit() override {
        pausedByEngine(true);
        Sprite::onExit();
    }
#else
    void pause() override {
        Sprite::pause();
        pausedByEngine(true);
    }
    void resume() override {
        Sprite::resume();
        pausedByEngine(false);
    }
#endif

protected:
    virtual void pausedByEngine(bool paused) = 0;
    virtual void drawn(const DrawCall& call) = 0;
    // Its bounding box in its own space.
    virtual Rect contentBox() const = 0;
};

}  // namespace engine
}  // namespace celfray
