// The whole cocos2d-x adapter. Each part can also be included alone; only battle_layer.hpp needs the battle.
#pragma once

#include "animate.hpp"
#include "battle_layer.hpp"
#include "frame_animation.hpp"
#if CELFRAY_ENGINE >= 3
#include "batch_node.hpp"
#endif
