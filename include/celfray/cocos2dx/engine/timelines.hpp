// The engine's ActionTimeline.
#pragma once

#include "references.hpp"

#if CELFRAY_ENGINE == 5
#include "cocostudio/ActionTimeline/ActionTimeline.h"
#include "cocostudio/ActionTimeline/CSLoader.h"
#include "cocostudio/ActionTimeline/SkeletonNode.h"
#include "cocostudio/ArmatureAnimation.h"
#define CELFRAY_HAS_BONE_NODES 1
#else
#include "editor-support/cocostudio/ActionTimeline/CCActionTimeline.h"
#include "editor-support/cocostudio/ActionTimeline/CSLoader.h"
#include "editor-support/cocostudio/CCArmatureAnimation.h"
#if CELFRAY_HAS_INCLUDE("editor-support/cocostudio/ActionTimeline/CCSkeletonNode.h", COCOS2D_VERSION >= 0x00030800)
#include "editor-support/cocostudio/ActionTimeline/CCSkeletonNode.h"
#define CELFRAY_HAS_BONE_NODES 1
#endif
#endif

namespace celfray {
namespace engine {

using StockTimeline = cocostudio::timeline::ActionTimeline;

// The engine's timeline, with one spelling of what early 3.x lacks: named clips, and callbacks on any frame.
class TimelineBase : public StockTimeline {
protected:
    // Not by addAnimationInfo, which also files an empty callback for each.
    template <class Self = TimelineBase>
    auto nameClip(const std::string& name, int first, int last, int)
        -> decltype(void(std::declval<Self&>()._animationInfos)) {
        auto& clip = static_cast<Self*>(this)->_animationInfos[name];
        clip.name = name;
        clip.startIndex = first;
        clip.endIndex = last;
    }
    void nameClip(const std::string&, int, int, long) {}

    template <class Self>
    auto takeClipsOf(const Self& other, int) -> decltype(void(other._animationInfos)) {
        static_cast<Self*>(this)->_animationInfos.clear();
        for (const auto& clip : other._animationInfos) static_cast<Self*>(this)->addAnimationInfo(clip.second);
    }
    void takeClipsOf(const TimelineBase&, long) {}

    template <class Self = TimelineBase>
    auto hasCallbacksOn(int frame, int) const -> decltype(std::declval<Self&>()._frameEndCallFuncs.count(frame) > 0) {
        return static_cast<const Self*>(this)->_frameEndCallFuncs.count(frame) > 0;
    }
    bool hasCallbacksOn(int, long) const { return false; }

    template <class Self = TimelineBase>
    auto runCallbacksOn(int frame, int) -> decltype(std::declval<Self&>().emitFrameEndCallFuncs(frame)) {
        static_cast<Self*>(this)->emitFrameEndCallFuncs(frame);
    }
    void runCallbacksOn(int, long) {}
};

// Plain nodes where the engine has no bones in its scenes.
#ifdef CELFRAY_HAS_BONE_NODES
using BoneNode = cocostudio::timeline::BoneNode;
using SkeletonNode = cocostudio::timeline::SkeletonNode;
#else
using BoneNode = Node;
using SkeletonNode = Node;
#endif

}  // namespace engine
}  // namespace celfray
