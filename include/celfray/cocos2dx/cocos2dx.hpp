// The cocos2d-x adapter, but for studio.hpp, which needs the engine's Cocos Studio library.
// Each part can also be included alone; only battle_layer.hpp needs the battle.
#pragma once

#include "actions/animate.hpp"
#include "battle/battle_layer.hpp"
#include "nodes/frame_animation.hpp"
#if CELFRAY_ENGINE >= 3
#include "armature/armature.hpp"
#include "nodes/batch_node.hpp"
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
