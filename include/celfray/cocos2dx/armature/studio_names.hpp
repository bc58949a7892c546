// Makes `using namespace celfray::studio;` stand in for `using namespace cocostudio;`.
#pragma once

#include "../engine/timelines.hpp"
#include "armature.hpp"

// The engine's other Studio classes stay the engine's. A file that uses one includes its header, as it did before.
#define CELFRAY_FROM_ENGINE(Class) \
    namespace cocostudio {         \
    class Class;                   \
    }                              \
    namespace celfray {            \
    namespace studio {             \
    using cocostudio::Class;       \
    }                              \
    }
CELFRAY_FROM_ENGINE(ActionFadeFrame)
CELFRAY_FROM_ENGINE(ActionFrame)
CELFRAY_FROM_ENGINE(ActionManagerEx)
CELFRAY_FROM_ENGINE(ActionMoveFrame)
CELFRAY_FROM_ENGINE(ActionNode)
CELFRAY_FROM_ENGINE(ActionObject)
CELFRAY_FROM_ENGINE(ActionRotationFrame)
CELFRAY_FROM_ENGINE(ActionScaleFrame)
CELFRAY_FROM_ENGINE(ActionTintFrame)
CELFRAY_FROM_ENGINE(BaseTriggerAction)
CELFRAY_FROM_ENGINE(BaseTriggerCondition)
CELFRAY_FROM_ENGINE(CocoLoader)
CELFRAY_FROM_ENGINE(ComAttribute)
CELFRAY_FROM_ENGINE(ComAudio)
CELFRAY_FROM_ENGINE(ComController)
CELFRAY_FROM_ENGINE(ComExtensionData)
CELFRAY_FROM_ENGINE(ComRender)
CELFRAY_FROM_ENGINE(DictionaryHelper)
CELFRAY_FROM_ENGINE(FlatBuffersSerialize)
CELFRAY_FROM_ENGINE(GUIReader)
CELFRAY_FROM_ENGINE(InputDelegate)
CELFRAY_FROM_ENGINE(LocalizationHelper)
CELFRAY_FROM_ENGINE(NodeReader)
CELFRAY_FROM_ENGINE(NodeReaderProtocol)
CELFRAY_FROM_ENGINE(SceneReader)
CELFRAY_FROM_ENGINE(TriggerMng)
CELFRAY_FROM_ENGINE(TriggerObj)
CELFRAY_FROM_ENGINE(WidgetCallBackHandlerProtocol)
CELFRAY_FROM_ENGINE(WidgetReader)
CELFRAY_FROM_ENGINE(WidgetReaderProtocol)
#undef CELFRAY_FROM_ENGINE

namespace celfray {
namespace studio {

namespace timeline = cocostudio::timeline;

using celfray::Armature;
using celfray::ArmatureAnimation;
using celfray::Bone;
using celfray::COMPLETE;
using celfray::LOOP_COMPLETE;
using celfray::MovementEventType;
using celfray::START;

// The names from 2.x, which 3.x still has.
using CCAnimationData = AnimationData;
using CCArmature = Armature;
using CCArmatureAnimation = ArmatureAnimation;
using CCArmatureData = ArmatureData;
using CCArmatureDataManager = ArmatureDataManager;
using CCArmatureDisplayData = ArmatureDisplayData;
using CCBaseData = BaseData;
using CCBatchNode = BatchNode;
using CCBone = Bone;
using CCBoneData = BoneData;
using CCColliderBody = ColliderBody;
using CCColliderDetector = ColliderDetector;
using CCContourData = ContourData;
using CCDecorativeDisplay = DecorativeDisplay;
using CCDisplayData = DisplayData;
using CCDisplayManager = DisplayManager;
using CCFrameData = FrameData;
using CCMovementBoneData = MovementBoneData;
using CCMovementData = MovementData;
using CCParticleDisplayData = ParticleDisplayData;
using CCSpriteDisplayData = SpriteDisplayData;
using CCTextureData = TextureData;

}  // namespace studio

namespace detail {

// A method that becomes the selector of whichever armature it is given to: the engine's or ours.
template <class Method>
struct Selector {
    Method method;

    template <class... Arguments>
    using Wanted = void (engine::Ref::*)(Arguments...);

    template <class... Arguments>
    operator Wanted<Arguments...>() const {
        // The engine's macros cast as loosely.
        return (Wanted<Arguments...>)method;
    }
};

template <class Method>
Selector<Method> selector(Method method) {
    return Selector<Method>{method};
}

}  // namespace detail
}  // namespace celfray

// The engine's header has been included by now, so it cannot define these again.
#undef movementEvent_selector
#undef frameEvent_selector
#define movementEvent_selector(method) ::celfray::detail::selector(&method)
#define frameEvent_selector(method) ::celfray::detail::selector(&method)
