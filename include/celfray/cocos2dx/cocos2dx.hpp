// The cocos2d-x adapter, but for studio.hpp and spine.hpp, which need the engine's libraries of those names.
// Each part can also be included alone; only those in battle/ need the battle.
#pragma once

#include "actions/animate.hpp"
#include "battle/battle_layer.hpp"
#include "nodes/frame_animation.hpp"
#if CELFRAY_ENGINE >= 3
#include "armature/armature.hpp"
#include "battle/battle_hud.hpp"
#include "nodes/batch_node.hpp"
#include "nodes/skeleton.hpp"
#endif

namespace celfray {

// Forgets every file, definition and group setting, and abandons background loads. No game has to call it.
inline void shutDown() {
    AnimationManager::destroyInstance();
#if CELFRAY_ENGINE >= 3
    studio::ArmatureDataManager::destroyInstance();
#endif
    Assets::destroyInstance();
}

}  // namespace celfray
