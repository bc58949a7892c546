// The cocos2d-x adapter, but for studio.hpp, which needs the engine's Cocos Studio library.
// Each part can also be included alone; only battle_layer.hpp needs the battle.
#pragma once

#include "animate.hpp"
#include "battle_layer.hpp"
#include "frame_animation.hpp"
#if CELFRAY_ENGINE >= 3
#include "armature.hpp"
#include "batch_node.hpp"
#endif

namespace celfray {

// Lets go of everything the adapter holds of the engine. Call it before Director::end or restart.
inline void shutDown() {
    AnimationManager::destroyInstance();
    Assets::destroyInstance();
}

}  // namespace celfray
