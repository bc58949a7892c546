// A battle unit that the engine's own Spine runtime draws. It uses that runtime's public calls, and nothing else of it.
#pragma once

#include <spine/spine-cocos2dx.h>

#include "battle/posable.hpp"

namespace celfray {

// Return one from BattleLayer's makeArt hook. It takes over track 0 and the time scale.
class SpinePosable : public Posable {
public:
    explicit SpinePosable(spine::SkeletonAnimation* skeleton) : skeleton_(skeleton) {
        skeleton->setCascadeOpacityEnabled(true);
    }

    engine::Node* getNode() override { return skeleton_; }

    // A clip that the skeleton lacks shows the setup pose.
    void pose(const Clip& clip, double seconds) override {
        if (!hasStarted_ || !(clip == clip_) || seconds < seconds_ || isReplaced()) start(clip);
        skeleton_->setTimeScale(1);
        skeleton_->update(static_cast<float>(seconds - seconds_));
        // The node's own update must not move it on.
        skeleton_->setTimeScale(0);
        seconds_ = seconds;
    }

    // From a second node, so that the game's own listeners hear nothing.
    ClipMarkers getMarkers(const Clip& clip) override {
        ClipMarkers found;
        const spAnimation* animation = find(clip);
        if (!animation) return found;
        spine::SkeletonAnimation* twin = spine::SkeletonAnimation::createWithData(skeleton_->getSkeleton()->data);
        twin->setEventListener([&found](spTrackEntry*, spEvent* event) {
            found.markers.push_back({event->time, event->data->name, event->stringValue ? event->stringValue : ""});
        });
        twin->setAnimation(0, animation->name, false);
        twin->update(animation->duration + 1);
        twin->setEventListener(nullptr);
        found.loopSeconds = clip.shouldLoop() ? animation->duration : 0;
        return found;
    }

    bool isPlayedByGame() override {
        if (isReplaced()) skeleton_->setTimeScale(1);
        return isReplaced();
    }

private:
    const spAnimation* find(const Clip& clip) const {
        const spSkeletonData* data = skeleton_->getSkeleton()->data;
        if (clip.name.empty()) return data->animationsCount > 0 ? data->animations[0] : nullptr;
        return skeleton_->findAnimation(clip.name);
    }

    bool isReplaced() const {
        const spTrackEntry* current = skeleton_->getCurrent(0);
        return hasStarted_ && current && current->animation != find(clip_);
    }

    // With no mix from what came before, so that the picture depends on the time alone.
    void start(const Clip& clip) {
        skeleton_->clearTrack(0);
        skeleton_->setToSetupPose();
        if (const spAnimation* animation = find(clip)) skeleton_->setAnimation(0, animation->name, clip.shouldLoop());
        clip_ = clip;
        seconds_ = 0;
        hasStarted_ = true;
    }

    engine::Retained<spine::SkeletonAnimation> skeleton_;
    Clip clip_;
    double seconds_ = 0;
    bool hasStarted_ = false;
};

}  // namespace celfray
