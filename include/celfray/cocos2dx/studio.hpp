// The adapter with its Cocos Studio part, which needs the engine's cocostudio library (3.8 or later).
#pragma once

#include "actions/action_timeline.hpp"
#include "armature/studio_names.hpp"
#include "cocos2dx.hpp"
#include "nodes/create_node.hpp"
