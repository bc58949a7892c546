// The types in the calls of the engine's Armature.
#pragma once

#include "blends.hpp"
#include "outlines.hpp"
#include "sprites.hpp"

namespace celfray {
namespace engine {

// Its quirks have been the same from 3.3 on.
const uint32_t ARMATURE_QUIRKS =
    CFY_QUIRK_KEEPS_UNDRIVEN_BONES | CFY_QUIRK_DROPS_EARLY_COLORS | CFY_QUIRK_BLENDS_WITHOUT_REST_POSE;

const float DEGREES_PER_RADIAN = 57.29578f;

#if CELFRAY_ENGINE == 5
template <class T>
using ByName = cc::StringMap<T*>;
#else
template <class T>
using ByName = cc::Map<std::string, T*>;
#endif

template <class T>
T* itemOrNull(const cc::Vector<T*>& items, ssize_t index) {
    return index >= 0 && index < items.size() ? items.at(index) : nullptr;
}

inline cc::Mat4 matrixOf(const cfy_affine& m) {
    return cc::Mat4(m.a, m.c, 0, m.tx, m.b, m.d, 0, m.ty, 0, 0, 1, 0, 0, 0, 0, 1);
}
inline cfy_affine affineOf(const cc::Mat4& m) { return cfy_affine{m.m[0], m.m[1], m.m[4], m.m[5], m.m[12], m.m[13]}; }

}  // namespace engine
}  // namespace celfray
