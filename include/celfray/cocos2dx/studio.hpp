// The adapter with its Cocos Studio part, which needs the engine's cocostudio library.
#pragma once

#include "cocos2dx.hpp"

#if CELFRAY_DRAWS_TRIANGLES
#include "actions/action_timeline.hpp"
#include "armature/studio_names.hpp"
#include "nodes/create_node.hpp"
#else
namespace celfray {

CELFRAY_UNSUPPORTED(ActionTimeline, "needs cocos2d-x 3.3 or later: it is the timeline of CSLoader, which came then");

template <class File>
engine::Node* createNode(const File&) {
    static_assert(!sizeof(File), "celfray::createNode needs cocos2d-x 3.3 or later, as celfray::ActionTimeline does");
    return nullptr;
}

namespace studio {
using celfray::Armature;
}

}  // namespace celfray
#endif
