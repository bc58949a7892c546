// Draws a sprite as a piece of another.
#pragma once

#include "blends.hpp"
#include "hooked_sprite.hpp"
#include "shaders.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline void drawInside(Sprite* sprite, Node*, const HookedSprite::DrawCall&) { sprite->visit(); }
#else
inline Matrix product(const Matrix& outer, const Matrix& inner) {
#if CELFRAY_ENGINE == 3 && COCOS2D_VERSION < 0x00030100
    Matrix result;
    return *kmMat4Multiply(&result, &outer, &inner);
#else
    return outer * inner;
#endif
}

inline void drawInside(Sprite* sprite, Node* owner, const HookedSprite::DrawCall& call) {
    const DrawFlags hasMoved = 1;
    sprite->setGlobalZOrder(owner->getGlobalZOrder());
    sprite->draw(call.renderer, product(call.transform, sprite->getNodeToParentTransform()), call.flags | hasMoved);
}
#endif

// Draws a sprite that is in no scene as a piece of `owner`: in its space, and with its shader, blend and colour.
inline void drawAsPartOf(Sprite* part, Sprite* owner, const HookedSprite::DrawCall& call) {
    takeProgram(part, owner);
    part->setBlendFunc(hasUsualBlend(owner) ? usualBlend(part->getTexture()) : owner->getBlendFunc());
    part->setColor(owner->getDisplayedColor());
    part->setOpacity(owner->getDisplayedOpacity());
    drawInside(part, owner, call);
}

}  // namespace engine
}  // namespace celfray
