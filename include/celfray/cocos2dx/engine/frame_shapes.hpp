// A sprite frame's mesh and anchor. 3.10 has meshes, and 3.11 anchors too; where there are none, these do nothing.
#pragma once

#include "textures.hpp"

namespace celfray {
namespace engine {

// A mesh's points are measured from the bottom left of the untrimmed box there, and from its centre here.
template <class Frame>
auto copyMeshTo(Frame* frame, const cfy_sprite& sprite, int) -> decltype(void(frame->hasPolygonInfo())) {
    if (sprite.vertex_count == 0) return;
    const cfy_vec2 size = pixelSize(frame->getTexture());
    typename std::decay<decltype(frame->getPolygonInfo())>::type polygon;
    using Vertex = typename std::decay<decltype(*polygon.triangles.verts)>::type;
    polygon.triangles.verts = new Vertex[sprite.vertex_count];
    polygon.triangles.vertCount = sprite.vertex_count;
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const cfy_vec2 at = sprite.positions[index], texel = sprite.texels[index];
        Vertex& vertex = polygon.triangles.verts[index];
        vertex.vertices =
            decltype(vertex.vertices)(at.x + sprite.source_size.x / 2, at.y + sprite.source_size.y / 2, 0) *
            (1 / contentScale());
        vertex.colors = decltype(vertex.colors)::WHITE;
        vertex.texCoords = decltype(vertex.texCoords)(texel.x / size.x, texel.y / size.y);
    }
    polygon.triangles.indices = new unsigned short[sprite.index_count];
    polygon.triangles.indexCount = static_cast<unsigned>(sprite.index_count);
    std::copy(sprite.indices, sprite.indices + sprite.index_count, polygon.triangles.indices);
    frame->setPolygonInfo(polygon);
}

// `points` holds the mesh's positions and texels for as long as `sprite` is used.
template <class Frame>
auto copyMeshFrom(Frame* frame, cfy_sprite& sprite, std::vector<cfy_vec2>& points, int)
    -> decltype(void(frame->hasPolygonInfo())) {
    if (!frame->hasPolygonInfo()) return;
    const auto& triangles = frame->getPolygonInfo().triangles;
    sprite.vertex_count = static_cast<uint32_t>(triangles.vertCount);
    points.resize(2 * sprite.vertex_count);
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const auto& vertex = triangles.verts[index];
        const auto at = vertex.vertices * contentScale();
        points[index] = cfy_vec2{at.x - sprite.source_size.x / 2, at.y - sprite.source_size.y / 2};
        points[sprite.vertex_count + index] =
            cfy_vec2{vertex.texCoords.u * sprite.texture_size.x, vertex.texCoords.v * sprite.texture_size.y};
    }
    sprite.positions = points.data();
    sprite.texels = points.data() + sprite.vertex_count;
    sprite.indices = triangles.indices;
    sprite.index_count = static_cast<size_t>(triangles.indexCount);
}

template <class Frame>
auto copyAnchorTo(Frame* frame, const cfy_sprite& sprite, int) -> decltype(void(frame->hasAnchorPoint())) {
    if (sprite.has_anchor) frame->setAnchorPoint(Vec2(sprite.anchor.x, sprite.anchor.y));
}

template <class Frame>
auto copyAnchorFrom(Frame* frame, cfy_sprite& sprite, int) -> decltype(void(frame->hasAnchorPoint())) {
    sprite.has_anchor = frame->hasAnchorPoint();
    if (sprite.has_anchor) sprite.anchor = cfy_vec2{frame->getAnchorPoint().x, frame->getAnchorPoint().y};
}

inline void copyMeshTo(SpriteFrame*, const cfy_sprite&, long) {}
inline void copyMeshFrom(SpriteFrame*, cfy_sprite&, std::vector<cfy_vec2>&, long) {}
inline void copyAnchorTo(SpriteFrame*, const cfy_sprite&, long) {}
inline void copyAnchorFrom(SpriteFrame*, cfy_sprite&, long) {}

}  // namespace engine
}  // namespace celfray
