// The engine's sprite frames, from and to a library's sprites.
#pragma once

#include "frame_cache.hpp"
#include "frame_shapes.hpp"

namespace celfray {
namespace engine {

// A new frame for a library's sprite.
inline SpriteFrame* makeFrame(const cfy_sprite& sprite, Texture2D* texture) {
    // The engine takes these in pixels, and divides by the content scale itself.
    const Rect rect(sprite.rect.x, sprite.rect.y, sprite.rect.width, sprite.rect.height);
    const Size size(sprite.source_size.x, sprite.source_size.y);
    const Vec2 offset(sprite.offset.x, sprite.offset.y);
    SpriteFrame* frame = SpriteFrame::createWithTexture(texture, rect, sprite.rotated != 0, offset, size);
    copyAnchorTo(frame, sprite, 0);
    copyMeshTo(frame, sprite, 0);
    return frame;
}

// Fills in the geometry of `sprite`, and returns its texture. `points` holds its mesh for as long as it is used.
inline Texture2D* describeFrame(SpriteFrame* frame, cfy_sprite& sprite, std::vector<cfy_vec2>& points) {
    // A sprite does the same for a frame whose file is gone.
    Texture2D* texture = frame->getTexture() ? frame->getTexture() : whiteTexture();
    const Rect rect = frame->getRectInPixels();
    sprite.texture_size = pixelSize(texture);
    sprite.rect = cfy_rect{rect.origin.x, rect.origin.y, rect.size.width, rect.size.height};
    sprite.rotated = frame->isRotated();
    sprite.offset = cfy_vec2{frame->getOffsetInPixels().x, frame->getOffsetInPixels().y};
    sprite.source_size = cfy_vec2{frame->getOriginalSizeInPixels().width, frame->getOriginalSizeInPixels().height};
    copyAnchorFrom(frame, sprite, 0);
    copyMeshFrom(frame, sprite, points, 0);
    return texture;
}

}  // namespace engine
}  // namespace celfray
