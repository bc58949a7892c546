// An armature's verbs and callbacks, under the names of cocostudio::ArmatureAnimation.
#pragma once

#include <list>

#include "../../manager.hpp"
#include "bone.hpp"

namespace celfray {

enum MovementEventType { START, COMPLETE, LOOP_COMPLETE };

namespace studio {
using SEL_MovementEventCallFunc = void (engine::Ref::*)(Armature*, MovementEventType, const std::string&);
using SEL_FrameEventCallFunc = void (engine::Ref::*)(Bone*, const std::string&, int, int);
}  // namespace studio

// Each bool says whether the call worked; failures go to errorHandler().
class ArmatureAnimation : public engine::Ref {
public:
    using MovementCallback = std::function<void(Armature*, MovementEventType, const std::string& movement)>;
    using FrameCallback = std::function<void(Bone*, const std::string& event, int originFrame, int currentFrame)>;

    static ArmatureAnimation* create(Armature* armature) {
        ArmatureAnimation* animation = engine::autoreleased(new ArmatureAnimation);
        return animation->init(armature) ? animation : nullptr;
    }
    virtual bool init(Armature* armature) {
        _armature = armature;
        return true;
    }

    // `durationTo` is the frames to blend in over; `loop` is 0 or 1. At -1, each is as the file says.
    bool play(const std::string& movement, int durationTo = -1, int loop = -1);
    bool playWithIndex(int index, int durationTo = -1, int loop = -1);
    bool playByIndex(int index, int durationTo = -1, int loop = -1) { return playWithIndex(index, durationTo, loop); }
    // Each once and in turn; with `loop`, round and round.
    bool playWithNames(const std::vector<std::string>& movements, int durationTo = -1, bool loop = true);
    bool playWithIndexes(const std::vector<int>& indices, int durationTo = -1, bool loop = true);
    bool gotoAndPlay(int frame);
    bool gotoAndPause(int frame) { return gotoAndPlay(frame) && pause(); }
    // Not in the engine: stops, and shows `time` seconds into a movement. The picture depends on nothing that came
    // before.
    bool pose(Text movement, double time) { return poseWith(Play(static_cast<const char*>(movement)), time); }
    bool poseWith(const Play& play, double time);

    // These leave the node's actions alone. Playing ends a pause.
    bool pause() { return setFlags(true, isStopped_, false); }
    bool resume() { return setFlags(false, isComplete(), true); }
    bool stop() { return setFlags(isPaused_, true, false); }
    void setIsPause(bool paused) { setFlags(paused, isStopped_, isPlaying_); }
    void setIsComplete(bool complete) { setFlags(isPaused_, complete, isPlaying_); }
    void setIsPlaying(bool playing) { isPlaying_ = playing; }
    bool isPause() const { return isPaused_; }
    bool isComplete() const { return isStopped_ || hasFinished(); }
    bool isPlaying() const { return isPlaying_ && (isStopped_ || !hasFinished()); }

    bool setSpeedScale(float speed);
    float getSpeedScale() const { return speed_; }
    bool setAnimationScale(float speed) { return setSpeedScale(speed); }
    float getAnimationScale() const { return getSpeedScale(); }
    // The speed scale times the movement's own.
    void setProcessScale(float scale);
    float getProcessScale() const { return processScale_; }
    // The engine ignores this too.
    void setAnimationInternal(float) {}

    // While it blends in, these two tell how far the blend has come, as in the engine.
    float getCurrentPercent() const;
    int getCurrentFrameIndex() const;
    int getRawDuration() const { return played_.frames; }
    // Empty when none is under way.
    std::string getCurrentMovementID() const { return isComplete() ? std::string() : played_.name; }
    ssize_t getMovementCount() const;
    // Not in the engine.
    bool hasMovement(Text name) const;

    // Only the data of the armature's own file can be played.
    void setAnimationData(studio::AnimationData* data);
    studio::AnimationData* getAnimationData() const;

    // Callbacks act at their event's own time, and may play, pause or remove any node. The two forms do not replace
    // each other, and the target is not retained.
    void setMovementEventCallFunc(MovementCallback callback) { listen(onMovement_, std::move(callback)); }
    void setFrameEventCallFunc(FrameCallback callback) { listen(onFrame_, std::move(callback)); }
    void setMovementEventCallFunc(engine::Ref* target, studio::SEL_MovementEventCallFunc method) {
        listen(movementTarget_, bound(target, method));
    }
    void setFrameEventCallFunc(engine::Ref* target, studio::SEL_FrameEventCallFunc method) {
        listen(frameTarget_, bound(target, method));
    }

    void setUserObject(engine::Ref* object) { userObject_ = object; }
    engine::Ref* getUserObject() { return userObject_; }
    const engine::Ref* getUserObject() const { return userObject_; }

    inline virtual void update(float dt);

protected:
    // Null once that is gone.
    Armature* _armature = nullptr;

private:
    friend class Armature;

    struct FrameEvent {
        engine::Retained<Bone> bone;
        std::string name;
        int frame;
    };

    struct MovementEvent {
        MovementEventType type;
        std::string movement;
    };

    // What playWithNames was given.
    struct List {
        std::vector<std::string> movements;
        size_t next;
        int durationTo;
        bool loops;
    };

    template <class... Arguments>
    static std::function<void(Arguments...)> bound(engine::Ref* target, void (engine::Ref::*method)(Arguments...)) {
        if (!target || !method) return nullptr;
        return [target, method](Arguments... arguments) { (target->*method)(arguments...); };
    }

    // A listener hears nothing of the time before it came.
    template <class Slot, class Function>
    void listen(Slot& slot, Function callback) {
        if (!hasListeners() && isStarting_) isStarting_ = state().blend_left > 0;
        catchUp();
        slot = std::move(callback);
    }

    bool hasListeners() const { return onMovement_ || onFrame_ || movementTarget_ || frameTarget_; }
    bool hasInstance() const;
    cfy_state state() const;
    bool hasFinished() const { return played_.frames > 0 && state().phase == CFY_PHASE_FINISHED; }
    bool setFlags(bool paused, bool stopped, bool playing);
    bool start(detail::ArmatureModel::Movement movement, int durationTo, int loop);
    bool playNextInList();
    bool applySpeed(bool toEveryChild);

    void catchUp() const;
    void passTime(cfy_time time);
    bool queueEvents(const Range<cfy_event>& events, bool hasStarted);
    void tellEvents();

    // With no name and no frames before the first play.
    detail::ArmatureModel::Movement played_ = {std::string(), 0, 0, 0, 0, 1, false};
    // What turns the process scale into the manager's speed, whose frames have the file's own built in.
    double speedPerProcessScale_ = 1;
    cfy_time blendLength_ = 0;
    float speed_ = 1;
    float processScale_ = 1;
    bool isPaused_ = true;
    bool isStopped_ = true;
    bool isPlaying_ = false;
    // Whether START is still to come.
    bool isStarting_ = false;
    bool ignoresFrameEvents_ = false;
    bool isOnList_ = false;
    List list_ = {{}, 0, -1, false};
    // Oldest first. They are empty between updates.
    std::list<FrameEvent> frameEvents_;
    std::list<MovementEvent> movementEvents_;
    detail::Callback<Armature*, MovementEventType, const std::string&> movementTarget_, onMovement_;
    detail::Callback<Bone*, const std::string&, int, int> frameTarget_, onFrame_;
    engine::Retained<engine::Ref> userObject_;
};

}  // namespace celfray
