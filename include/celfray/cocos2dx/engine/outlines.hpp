// Draws the outlines of colliders.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 3
// At once, so only from inside a custom command. Later engines cannot.
inline void drawOutline(const std::vector<Vec2>& corners) {
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#endif
    cc::DrawPrimitives::drawPoly(corners.data(), static_cast<unsigned>(corners.size()), true);
#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
}
#endif

}  // namespace engine
}  // namespace celfray
