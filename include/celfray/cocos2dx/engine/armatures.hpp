// How each engine version's own Armature behaves, and the types in its calls.
#pragma once

#include "nodes.hpp"

namespace celfray {
namespace engine {

// CFY_QUIRK bits. The blend's has been checked on 3.17.2 and 4.0; older engines are not assumed to have it.
#if CELFRAY_ENGINE == 5 || COCOS2D_VERSION >= 0x00031700
const uint32_t ARMATURE_QUIRKS =
    CFY_QUIRK_KEEPS_UNDRIVEN_BONES | CFY_QUIRK_DROPS_EARLY_COLORS | CFY_QUIRK_BLENDS_WITHOUT_REST_POSE;
#else
const uint32_t ARMATURE_QUIRKS = CFY_QUIRK_KEEPS_UNDRIVEN_BONES | CFY_QUIRK_DROPS_EARLY_COLORS;
#endif

const float DEGREES_PER_RADIAN = 57.29578f;

#if CELFRAY_ENGINE == 5
template <class T>
using ByName = cc::StringMap<T*>;
using NameArgument = std::string_view;
#else
template <class T>
using ByName = cc::Map<std::string, T*>;
using NameArgument = const std::string&;
#endif

template <class T>
T* itemOrNull(const cc::Vector<T*>& items, ssize_t index) {
    return index >= 0 && index < items.size() ? items.at(index) : nullptr;
}

inline cc::Mat4 matrixOf(const cfy_affine& m) {
    return cc::Mat4(m.a, m.c, 0, m.tx, m.b, m.d, 0, m.ty, 0, 0, 1, 0, 0, 0, 0, 1);
}
inline cfy_affine affineOf(const cc::Mat4& m) { return cfy_affine{m.m[0], m.m[1], m.m[4], m.m[5], m.m[12], m.m[13]}; }

#if CELFRAY_ENGINE == 3
inline uint16_t glNumber(uint32_t factor) { return static_cast<uint16_t>(factor); }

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
#else
inline uint16_t glNumber(cc::backend::BlendFactor factor) {
    return static_cast<uint16_t>(cc::utils::toGLBlendFactor(factor));
}
#endif

}  // namespace engine
}  // namespace celfray
