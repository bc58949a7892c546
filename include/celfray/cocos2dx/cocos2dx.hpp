// The cocos2d-x adapter, but for studio.hpp and spine.hpp, which need the engine's libraries of those names.
// Each part can also be included alone; only those in battle/ need the battle.
#pragma once

#include "actions/animate.hpp"
#include "battle/battle_layer.hpp"
#include "nodes/frame_animation.hpp"
#if CELFRAY_DRAWS_TRIANGLES
#include "armature/armature.hpp"
#include "nodes/batch_node.hpp"
#include "nodes/skeleton.hpp"
#endif
#if CELFRAY_ENGINE > 3 || COCOS2D_VERSION >= 0x00030100
#include "battle/battle_hud.hpp"
#endif

namespace celfray {

#if !CELFRAY_DRAWS_TRIANGLES
CELFRAY_UNSUPPORTED(Armature, "needs cocos2d-x 3.3 or later: an older renderer takes no triangles");
CELFRAY_UNSUPPORTED(BatchNode, "needs cocos2d-x 3.3 or later: an older renderer takes no triangles");
CELFRAY_UNSUPPORTED(Skeleton, "needs cocos2d-x 3.3 or later: an older renderer takes no triangles");
#endif
#if CELFRAY_ENGINE < 4 && COCOS2D_VERSION < 0x00030100
struct BattleHud {
    template <class Layer>
    static BattleHud addTo(Layer*) {
        static_assert(!sizeof(Layer),
                      "celfray::BattleHud needs cocos2d-x 3.1 or later: it is made of that version's nodes");
        return BattleHud();
    }
};
#endif

// Forgets every file, definition and group setting, and abandons background loads. No game has to call it.
inline void shutDown() {
    AnimationManager::destroyInstance();
#if CELFRAY_DRAWS_TRIANGLES
    studio::ArmatureDataManager::destroyInstance();
#endif
    Assets::destroyInstance();
}

}  // namespace celfray
