// How each engine version's own Armature behaves.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

// CFY_QUIRK bits. The blend's has been checked on 3.17.2 and 4.0; older engines are not assumed to have it.
#if CELFRAY_ENGINE == 5 || COCOS2D_VERSION >= 0x00031700
const uint32_t ARMATURE_QUIRKS =
    CFY_QUIRK_KEEPS_UNDRIVEN_BONES | CFY_QUIRK_DROPS_EARLY_COLORS | CFY_QUIRK_BLENDS_WITHOUT_REST_POSE;
#else
const uint32_t ARMATURE_QUIRKS = CFY_QUIRK_KEEPS_UNDRIVEN_BONES | CFY_QUIRK_DROPS_EARLY_COLORS;
#endif

}  // namespace engine
}  // namespace celfray
