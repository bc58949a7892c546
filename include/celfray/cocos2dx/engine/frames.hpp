// The engine's sprite frames, and their cache.
#pragma once

#include "textures.hpp"

namespace celfray {
namespace engine {

// A name that is not in the cache is usual here, and a debug build logs each one that it is asked for. So where
// it can, this looks for itself.
#if CELFRAY_ENGINE == 2
inline cocos2d::CCSpriteFrameCache* frameCache() { return cocos2d::CCSpriteFrameCache::sharedSpriteFrameCache(); }

struct FrameCacheInsides : cocos2d::CCSpriteFrameCache {
    static SpriteFrame* find(const std::string& name) {
        const bool isKnown = (frameCache()->*&FrameCacheInsides::m_pSpriteFrames)->objectForKey(name) ||
                             (frameCache()->*&FrameCacheInsides::m_pSpriteFramesAliases)->objectForKey(name);
        return isKnown ? frameCache()->spriteFrameByName(name.c_str()) : nullptr;
    }
};
#else
inline cc::SpriteFrameCache* frameCache() { return cc::SpriteFrameCache::getInstance(); }

struct FrameCacheInsides : cc::SpriteFrameCache {
#if CELFRAY_ENGINE == 5
    static SpriteFrame* find(const std::string& name) { return frameCache()->findFrame(name); }
#else
    using ByName = cc::Map<std::string, SpriteFrame*>;

    // From 3.17, the map is the first member of a private index.
    template <class Self = FrameCacheInsides>
    static auto byName(int) -> decltype(reinterpret_cast<const ByName&>(frameCache()->*&Self::_spriteFramesCache)) {
        return reinterpret_cast<const ByName&>(frameCache()->*&Self::_spriteFramesCache);
    }
    template <class Self = FrameCacheInsides>
    static const ByName& byName(...) {
        return frameCache()->*&Self::_spriteFrames;
    }

    static SpriteFrame* find(const std::string& name) {
        if (SpriteFrame* frame = byName(0).at(name)) return frame;
        const bool isAlias = (frameCache()->*&FrameCacheInsides::_spriteFramesAliases).count(name) > 0;
        return isAlias ? frameCache()->getSpriteFrameByName(name) : nullptr;
    }
#endif
};
#endif

inline SpriteFrame* cachedFrame(const std::string& name) { return FrameCacheInsides::find(name); }

// Anchors and meshes on sprite frames came with 3.10.
#if CELFRAY_ENGINE == 5 || COCOS2D_VERSION >= 0x00031000
// A mesh's points are measured from the bottom left of the untrimmed box there, and from its centre here.
inline void copyOutlineTo(SpriteFrame* frame, const cfy_sprite& sprite) {
    if (sprite.has_anchor) frame->setAnchorPoint(Vec2(sprite.anchor.x, sprite.anchor.y));
    if (sprite.vertex_count == 0) return;
    const cfy_vec2 size = pixelSize(frame->getTexture());
    cc::PolygonInfo polygon;
    polygon.triangles.verts = new cc::V3F_C4B_T2F[sprite.vertex_count];
    polygon.triangles.vertCount = sprite.vertex_count;
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const cfy_vec2 at = sprite.positions[index], texel = sprite.texels[index];
        cc::V3F_C4B_T2F& vertex = polygon.triangles.verts[index];
        vertex.vertices =
            cc::Vec3(at.x + sprite.source_size.x / 2, at.y + sprite.source_size.y / 2, 0) * (1 / contentScale());
        vertex.colors = cc::Color4B::WHITE;
        vertex.texCoords = cc::Tex2F(texel.x / size.x, texel.y / size.y);
    }
    polygon.triangles.indices = new unsigned short[sprite.index_count];
    polygon.triangles.indexCount = static_cast<unsigned>(sprite.index_count);
    std::copy(sprite.indices, sprite.indices + sprite.index_count, polygon.triangles.indices);
    frame->setPolygonInfo(polygon);
}

// `points` holds the mesh's positions and texels for as long as `sprite` is used.
inline void copyOutlineFrom(SpriteFrame* frame, cfy_sprite& sprite, std::vector<cfy_vec2>& points) {
    sprite.has_anchor = frame->hasAnchorPoint();
    if (sprite.has_anchor) sprite.anchor = cfy_vec2{frame->getAnchorPoint().x, frame->getAnchorPoint().y};
    if (!frame->hasPolygonInfo()) return;
    const auto& triangles = frame->getPolygonInfo().triangles;
    sprite.vertex_count = static_cast<uint32_t>(triangles.vertCount);
    points.resize(2 * sprite.vertex_count);
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const cc::V3F_C4B_T2F& vertex = triangles.verts[index];
        const cc::Vec3 at = vertex.vertices * contentScale();
        points[index] = cfy_vec2{at.x - sprite.source_size.x / 2, at.y - sprite.source_size.y / 2};
        points[sprite.vertex_count + index] =
            cfy_vec2{vertex.texCoords.u * sprite.texture_size.x, vertex.texCoords.v * sprite.texture_size.y};
    }
    sprite.positions = points.data();
    sprite.texels = points.data() + sprite.vertex_count;
    sprite.indices = triangles.indices;
    sprite.index_count = static_cast<size_t>(triangles.indexCount);
}
#else
inline void copyOutlineTo(SpriteFrame*, const cfy_sprite&) {}
inline void copyOutlineFrom(SpriteFrame*, cfy_sprite&, std::vector<cfy_vec2>&) {}
#endif

// A new frame for a library's sprite.
inline SpriteFrame* makeFrame(const cfy_sprite& sprite, Texture2D* texture) {
    // The engine takes these in pixels, and divides by the content scale itself.
    const Rect rect(sprite.rect.x, sprite.rect.y, sprite.rect.width, sprite.rect.height);
    const Size size(sprite.source_size.x, sprite.source_size.y);
    const Vec2 offset(sprite.offset.x, sprite.offset.y);
    SpriteFrame* frame = SpriteFrame::createWithTexture(texture, rect, sprite.rotated != 0, offset, size);
    copyOutlineTo(frame, sprite);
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
    copyOutlineFrom(frame, sprite, points);
    return texture;
}

}  // namespace engine
}  // namespace celfray
