// What the camera sees.
#pragma once

#include "../../detail/draw_ranges.hpp"
#include "director.hpp"

namespace celfray {
namespace engine {

// Finds what the camera at work sees of a node's space. False if nothing may be culled.
inline bool findVisibleArea(const cc::Mat4& transform, cfy_rect& area) {
#if defined(CC_USE_CULLING) && !CC_USE_CULLING
    const bool culls = false;
#else
    const bool culls = cc::Camera::getVisitingCamera() != nullptr;
#endif
    const cc::Mat4& projection = director()->getMatrix(cc::MATRIX_STACK_TYPE::MATRIX_STACK_PROJECTION);
    return culls && detail::findVisibleArea((projection * transform).m, area);
}

}  // namespace engine
}  // namespace celfray
