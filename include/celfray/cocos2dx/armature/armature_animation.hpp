// An armature's verbs and callbacks, under the names of cocostudio::ArmatureAnimation.
#pragma once

#include "../../manager.hpp"
#include "bone.hpp"

namespace celfray {

enum MovementEventType { START, COMPLETE, LOOP_COMPLETE };

class Armature;

// Each bool says whether the call worked; failures go to errorHandler().
class ArmatureAnimation {
public:
    using MovementCallback = std::function<void(Armature*, MovementEventType, const std::string& movement)>;
    using FrameCallback = std::function<void(Bone*, const std::string& event, int originFrame, int currentFrame)>;

    // `durationTo` is the frames to blend in over; `loop` is 0 or 1. At -1, each is as the file says.
    bool play(const std::string& movement, int durationTo = -1, int loop = -1) {
        const Result<uint32_t> index = animation_.findAction(movement);
        return detail::check(index) && playWithIndex(static_cast<int>(*index), durationTo, loop);
    }

    bool playWithIndex(int index, int durationTo = -1, int loop = -1) {
        Play play = Play().index(static_cast<uint32_t>(index));
        if (loop >= 0) play.times(loop > 0 ? CFY_FOREVER : 1);
        if (durationTo >= 0) play.blendIn(durationTo * (CFY_SECOND / 60));
        if (!moved(manager_.play(id_, play))) return false;
        starting_ = true;
        played_ = animation_.action(static_cast<uint32_t>(index))->name;
        return true;
    }

    bool stop() { return moved(manager_.stop(id_)); }
    // These leave the node's actions alone. Playing ends a pause.
    bool pause() { return detail::check(manager_.setPaused(id_, true)); }
    bool resume() { return detail::check(manager_.setPaused(id_, false)); }
    bool gotoAndPlay(int frame) { return goTo(frame, false); }
    bool gotoAndPause(int frame) { return goTo(frame, true); }
    // Stops, and shows `time` seconds into a movement.
    bool pose(Text movement, double time) { return moved(manager_.pose(id_, movement, seconds(time))); }
    bool setSpeedScale(float speed) { return detail::check(manager_.setSpeed(id_, speed)); }

    float getSpeedScale() { return static_cast<float>(state().speed); }
    bool isPlaying() { return state().phase == CFY_PHASE_PLAYING && !state().paused; }
    bool isPause() { return state().paused != 0; }
    bool isComplete() { return state().phase != CFY_PHASE_PLAYING; }
    int getCurrentFrameIndex() { return static_cast<int>(state().frame); }
    int getMovementCount() const { return static_cast<int>(animation_.info().action_count); }
    bool hasMovement(Text name) const { return static_cast<bool>(animation_.findAction(name)); }
    // Empty when none is under way.
    std::string getCurrentMovementID() { return isComplete() ? "" : animation_.action(state().action)->name; }

    // Callbacks act at their event's own time, and may play, pause or remove any node.
    void setMovementEventCallFunc(MovementCallback callback) { onMovement_ = std::move(callback); }
    void setFrameEventCallFunc(FrameCallback callback) { onFrame_ = std::move(callback); }

private:
    friend class Armature;

    ArmatureAnimation(Armature& node, Manager& manager) : node_(node), manager_(manager) {}

    cfy_state state() { return *manager_.latestState(id_); }
    bool moved(const Status& status);

    bool goTo(int frame, bool paused) {
        const cfy_state now = state();
        // In the engine, this also starts a movement that was stopped.
        if (now.phase == CFY_PHASE_STOPPED && !played_.empty() && static_cast<uint32_t>(frame) <= now.last_frame)
            manager_.play(id_, Play().index(now.action).times(now.loops).blendIn(0));
        return moved(manager_.seekFrame(id_, static_cast<uint32_t>(frame))) && manager_.setPaused(id_, paused);
    }

    void announceStart() {
        if (!starting_) return;
        starting_ = false;
        onMovement_(&node_, START, std::string(played_));
    }

    Armature& node_;
    Manager& manager_;
    Animation animation_;
    cfy_instance id_ = 0;
    detail::Callback<Armature*, MovementEventType, const std::string&> onMovement_;
    detail::Callback<Bone*, const std::string&, int, int> onFrame_;
    // The last movement that was played; empty before the first.
    std::string played_;
    bool starting_ = false;
};

}  // namespace celfray
