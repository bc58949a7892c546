// Starts, stops and times an armature's movements.
#pragma once

#include "../armature.hpp"

namespace celfray {

inline bool ArmatureAnimation::hasInstance() const { return _armature && _armature->id_; }

inline cfy_state ArmatureAnimation::state() const {
    if (!hasInstance()) return cfy_state();
    _armature->catchUp();
    return *_armature->manager().state(_armature->id_);
}

inline bool ArmatureAnimation::play(const std::string& movement, int durationTo, int loop) {
    if (!hasInstance()) return false;
    _armature->catchUp();
    const Result<const detail::ArmatureModel::Movement*> found = _armature->model_->movement(movement);
    if (!detail::check(found)) return false;
    isOnList_ = false;
    return start(**found, durationTo, loop);
}

inline bool ArmatureAnimation::playWithIndex(int index, int durationTo, int loop) {
    if (index >= 0 && index < getMovementCount())
        return play(std::string(_armature->model_->movements()[static_cast<size_t>(index)].name), durationTo, loop);
    detail::report("there are " + std::to_string(getMovementCount()) + " movements, so no movement " +
                   std::to_string(index));
    return false;
}

inline bool ArmatureAnimation::start(detail::ArmatureModel::Movement movement, int durationTo, int loop) {
    const auto passFrames = [&] {
        return std::max(movement.passFrames > 0 ? movement.passFrames : movement.frames, 1);
    };
    const double statedSeconds = passFrames() / static_cast<double>(movement.speed);
    studio::AnimationData* all = _armature->model_->animationDataIfMade();
    if (const studio::MovementData* edited = all ? all->getMovement(movement.name) : nullptr) {
        movement.blendFrames = edited->durationTo;
        movement.passFrames = edited->durationTween;
        movement.speed = edited->scale;
        movement.loops = edited->loop;
    }
    speedPerProcessScale_ = statedSeconds / passFrames();
    const int blendFrames = std::max(durationTo == -1 ? movement.blendFrames : durationTo, 0);
    blendLength_ = seconds(blendFrames * speedPerProcessScale_ / 60);
    Play play = Play().index(movement.action).blendIn(blendLength_);
    if (loop >= 0 || _armature->model_->isArmature())
        play.times((loop < 0 ? movement.loops : loop > 0) ? CFY_FOREVER : 1);

    _armature->setPosed(false);
    if (!detail::check(_armature->manager().play(_armature->id_, play))) return false;
    played_ = std::move(movement);
    isPaused_ = false;
    isStopped_ = false;
    isPlaying_ = true;
    isStarting_ = true;
    processScale_ = speed_ * played_.speed;
    const engine::Retained<Armature> alive(_armature);
    _armature->restartKeys();
    for (Bone* bone : Armature::Bones(_armature->followed_)) bone->startMovement();
    _armature->followKeys();
    applySpeed(false);
    alive->update(0);
    return true;
}

inline bool ArmatureAnimation::playWithNames(const std::vector<std::string>& movements, int durationTo, bool loop) {
    list_ = List{movements, 0, durationTo, loop};
    return playNextInList();
}

inline bool ArmatureAnimation::playWithIndexes(const std::vector<int>& indices, int durationTo, bool loop) {
    std::vector<std::string> movements;
    for (const int index : indices) {
        if (index < 0 || index >= getMovementCount()) return playWithIndex(index);
        movements.push_back(_armature->model_->movements()[static_cast<size_t>(index)].name);
    }
    return playWithNames(movements, durationTo, loop);
}

inline bool ArmatureAnimation::playNextInList() {
    if (list_.loops && list_.next == list_.movements.size()) list_.next = 0;
    if (list_.next >= list_.movements.size()) return false;
    const engine::Retained<ArmatureAnimation> alive(this);
    const std::string movement = list_.movements[list_.next++];
    const bool started = play(movement, list_.durationTo, 0);
    // As in the engine, a play from inside one of those callbacks does not end the list.
    isOnList_ = true;
    return started;
}

inline bool ArmatureAnimation::gotoAndPlay(int frame) {
    if (!hasInstance()) return false;
    _armature->catchUp();
    if (frame < 0 || frame >= played_.frames) {
        detail::report("the movement that was last played has " + std::to_string(played_.frames) +
                       " frames, so no frame " + std::to_string(frame));
        return false;
    }
    if (_armature->isPosed_ && !play(std::string(played_.name), 0)) return false;
    if (!detail::check(_armature->manager().seekFrame(_armature->id_, static_cast<uint32_t>(frame)))) return false;
    isStarting_ = false;
    const engine::Retained<Armature> alive(_armature);
    _armature->restartKeys();
    setFlags(false, false, true);
    alive->update(0);
    return true;
}

inline bool ArmatureAnimation::poseWith(const Play& play, double time) {
    if (!hasInstance()) return false;
    _armature->catchUp();
    _armature->setPosed(true);
    if (!detail::check(_armature->manager().poseWith(_armature->id_, play, seconds(time)))) return false;
    const std::vector<detail::ArmatureModel::Movement>& movements = _armature->model_->movements();
    const uint32_t action = state().action;
    if (action < movements.size()) played_ = movements[action];
    isStopped_ = true;
    isPlaying_ = false;
    isStarting_ = false;
    isOnList_ = false;
    const engine::Retained<Armature> alive(_armature);
    for (Bone* bone : Armature::Bones(_armature->followed_)) bone->startMovement();
    _armature->restartKeys();
    _armature->followKeys();
    alive->Armature::update(0);
    return true;
}

// A stop is a pause to the manager, whose own stop would jump to the end of a blend.
inline bool ArmatureAnimation::setFlags(bool paused, bool stopped, bool playing) {
    if (!hasInstance()) return false;
    _armature->catchUp();
    isPaused_ = paused;
    isStopped_ = stopped;
    isPlaying_ = playing;
    return detail::check(_armature->manager().setPaused(_armature->id_, paused || stopped));
}

inline bool ArmatureAnimation::setSpeedScale(float speed) {
    if (speed == speed_) return true;
    if (!hasInstance()) return false;
    _armature->catchUp();
    const float before = processScale_;
    processScale_ = speed * played_.speed;
    const bool applied = applySpeed(true);
    if (applied) speed_ = speed;
    if (!applied) processScale_ = before;
    return applied;
}

inline void ArmatureAnimation::setProcessScale(float scale) {
    if (!hasInstance()) return;
    _armature->catchUp();
    processScale_ = scale;
    applySpeed(true);
}

// As in the engine, a play leaves out the child armatures on bones that it has no track for.
inline bool ArmatureAnimation::applySpeed(bool toEveryChild) {
    const float speed = static_cast<float>(processScale_ * speedPerProcessScale_);
    if (!detail::check(_armature->manager().setSpeed(_armature->id_, speed))) return false;
    for (const Bone* bone : _armature->followed_) {
        Armature* child = bone->getChildArmature();
        cfy_key_data key;
        if (child && (toEveryChild || bone->findKey(key))) child->getAnimation()->setSpeedScale(processScale_);
    }
    return true;
}

inline float ArmatureAnimation::getCurrentPercent() const {
    const cfy_state now = state();
    if (played_.frames <= 0) return 0;
    if (now.blend_left > 0) return 1 - static_cast<float>(now.blend_left) / static_cast<float>(blendLength_);
    const cfy_time length = _armature ? _armature->model_->animation().action(now.action)->duration : 0;
    return length == 0 ? 1 : static_cast<float>(static_cast<double>(now.time) / static_cast<double>(length));
}

inline int ArmatureAnimation::getCurrentFrameIndex() const {
    const cfy_state now = state();
    if (now.blend_left == 0) return static_cast<int>(now.frame);
    return static_cast<int>(static_cast<float>(played_.frames - 1) * getCurrentPercent());
}

inline ssize_t ArmatureAnimation::getMovementCount() const {
    if (!hasInstance()) return 0;
    _armature->catchUp();
    return static_cast<ssize_t>(_armature->model_->movements().size());
}

inline bool ArmatureAnimation::hasMovement(Text name) const {
    return hasInstance() && _armature->model_->animation().findAction(name);
}

inline studio::AnimationData* ArmatureAnimation::getAnimationData() const {
    if (!hasInstance()) return nullptr;
    _armature->catchUp();
    return _armature->model_->animationData();
}

inline void ArmatureAnimation::setAnimationData(studio::AnimationData* data) {
    if (hasInstance() && data != getAnimationData())
        detail::report("armature `" + std::string(_armature->getName()) +
                       "` can play only the movements of its own file");
}

}  // namespace celfray
