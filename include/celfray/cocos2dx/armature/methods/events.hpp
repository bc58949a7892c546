// Moves an armature's time on, and calls the game back.
#pragma once

#include "../../../detail/flicks.hpp"
#include "../armature.hpp"

namespace celfray {

inline void ArmatureAnimation::update(float dt) {
    if (!hasInstance()) return;
    const cfy_time time = detail::flicks(dt);
    const bool isWatched = hasListeners() || isOnList_ || !_armature->followed_.empty();
    if (!isWatched && time > 0) return _armature->shared_->owe(_armature->id_, time);
    _armature->catchUp();
    _armature->shared_->noteUpdate();
    passTime(time);
}

inline void ArmatureAnimation::catchUp() const {
    if (hasInstance()) _armature->shared_->catchUp(_armature->id_);
}

inline void ArmatureAnimation::passTime(cfy_time left) {
    // A callback may remove the node, or give it another file.
    const engine::Retained<ArmatureAnimation> self(this);
    const engine::Retained<Armature> armature(_armature);
    const detail::SharedManager::Dispatch dispatch(armature->shared_);
    const bool wasRunning = armature->isRunning();
    bool isSilent = false;
    while (hasInstance()) {
        cfy_time passed = 0;
        cfy_array events = cfy_array();
        if (!detail::check(
                cfy_manager_advance_to_event(armature->manager().get(), armature->id_, left, &passed, &events)))
            return;
        left -= passed;
        const bool hasStarted = isStarting_ && armature->manager().state(armature->id_)->blend_left == 0;
        const bool endsPass = !isSilent && queueEvents(events, hasStarted);
        isStarting_ = isStarting_ && !hasStarted;
        if (!armature->followed_.empty() && !isPaused_ && (endsPass || !isComplete())) armature->followKeys();
        if (endsPass && isOnList_ && hasFinished()) playNextInList();
        tellEvents();
        // Once a callback has taken the node off the scene, the engine still tells of the rest of that pass.
        isSilent = isSilent || (endsPass && wasRunning && !armature->isRunning());
        if (left == 0 && events.count == 0) return;
    }
}

// Says whether a pass has ended.
inline bool ArmatureAnimation::queueEvents(const Range<cfy_event>& events, bool hasStarted) {
    // In the engine, no time passes in a movement of no frames.
    if (played_.frames <= 0) return false;
    const bool hearsMovements = onMovement_ || movementTarget_;
    const bool hearsFrames = (onFrame_ || frameTarget_) && !ignoresFrameEvents_;
    const bool isArmature = _armature->model_->isArmature();
    if (hasStarted && hearsMovements) movementEvents_.push_back(MovementEvent{START, played_.name});
    bool endsPass = false;
    for (const cfy_event& event : events) {
        // A nested armature tells its own listeners.
        if (event.kind == CFY_EVENT_MARKER && hearsFrames && !(isArmature && event.nested)) {
            Bone* bone = isArmature ? _armature->boneAt(event.node) : _armature->sceneBoneAt(event.node);
            if (bone || !isArmature)
                frameEvents_.push_back(FrameEvent{bone, event.marker, static_cast<int>(event.frame)});
        }
        if (event.kind != CFY_EVENT_LOOP && event.kind != CFY_EVENT_FINISHED) continue;
        endsPass = true;
        for (Bone* bone : _armature->followed_) {
            if (event.kind == CFY_EVENT_LOOP) bone->startPass(played_.frames);
        }
        if (hearsMovements)
            movementEvents_.push_back(
                MovementEvent{event.kind == CFY_EVENT_LOOP ? LOOP_COMPLETE : COMPLETE, played_.name});
    }
    return endsPass;
}

// A callback that plays comes back here, and then tells of what was waiting first, as in the engine.
inline void ArmatureAnimation::tellEvents() {
    if (frameEvents_.empty() && movementEvents_.empty()) return;
    // The engine keeps it to the end of the frame, and games go on using one that a callback has removed.
    Armature* armature = _armature;
    if (!armature) return;
    armature->retain();
    armature->autorelease();
    while (!frameEvents_.empty()) {
        const FrameEvent event = std::move(frameEvents_.front());
        frameEvents_.pop_front();
        ignoresFrameEvents_ = true;
        frameTarget_(event.bone, event.name, event.frame, event.frame);
        onFrame_(event.bone, event.name, event.frame, event.frame);
        ignoresFrameEvents_ = false;
    }
    while (!movementEvents_.empty()) {
        const MovementEvent event = std::move(movementEvents_.front());
        movementEvents_.pop_front();
        movementTarget_(armature, event.type, event.movement);
        onMovement_(armature, event.type, event.movement);
    }
}

}  // namespace celfray
