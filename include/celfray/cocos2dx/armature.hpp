// A Cocos Studio 1.x armature as one node, under the names of cocostudio::Armature. It plays scenes and layouts too.
#pragma once

#include <cmath>

#include "batch_node.hpp"

namespace celfray {

enum MovementEventType { START, COMPLETE, LOOP_COMPLETE };

// Follows one bone. Add children to it to hang them there; they are drawn over the armature.
class Bone : public engine::Node {
public:
    // The frame name of what it shows; empty for nothing and for particles.
    const std::string& getDisplayName() const { return showsParticles_ ? none_ : display_; }
    // The particle file that it is to show now, which is the game's to play; else empty.
    const std::string& getParticleFile() const { return showsParticles_ ? display_ : none_; }

private:
    friend class Armature;

    std::string display_, none_;
    bool showsParticles_ = false;
};

class Armature;

// An armature's verbs. Each bool says whether the call worked; failures go to errorHandler().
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

    cfy_state state() { return *manager_.state(id_); }
    bool moved(const Status& status);

    bool goTo(int frame, bool paused) {
        return moved(manager_.seekFrame(id_, static_cast<uint32_t>(frame))) && manager_.setPaused(id_, paused);
    }

    void announceStart() {
        if (!starting_) return;
        starting_ = false;
        onMovement_(&node_, START, animation_.action(state().action)->name);
    }

    Armature& node_;
    Manager& manager_;
    Animation animation_;
    cfy_instance id_ = 0;
    detail::Callback<Armature*, MovementEventType, const std::string&> onMovement_;
    detail::Callback<Bone*, const std::string&, int, int> onFrame_;
    bool starting_ = false;
};

class Armature : public BatchNode {
public:
    // By its file, or by its name once Assets has loaded that. Null, after a report, if there is none.
    static Armature* create(const std::string& nameOrPath) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? create(*animation) : nullptr;
    }

    static Armature* create(const Animation& animation) {
        Armature* node = engine::autoreleased(new Armature);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    ArmatureAnimation* getAnimation() { return &verbs_; }
    // For all that manager() can do with it.
    cfy_instance getInstance() const { return verbs_.id_; }

    // Null if there is no such bone.
    Bone* getBone(const std::string& name) {
        const Result<uint32_t> node = verbs_.animation_.findNode(name);
        return node ? boneAt(*node) : nullptr;
    }

    engine::Rect getBoundingBox() const override {
        Armature* self = const_cast<Armature*>(this);
        const cfy_rect box = *self->manager().bounds(verbs_.id_);
        return engine::toParent(self, engine::Rect(box.x, box.y, box.width, box.height));
    }

    void update(float dt) override {
        const engine::Retained<Armature> alive(this);
        if (isRunning()) verbs_.announceStart();
        BatchNode::update(dt);
        followBones();
    }

protected:
    Armature() : verbs_(*this, manager()) {}

    bool initWithAnimation(const Animation& animation) {
        if (!init() || !detail::check(animation.node(0)) || !(verbs_.id_ = add(animation, engine::Vec2(0, 0))))
            return false;
        verbs_.animation_ = animation.share();
        setCascadeColorEnabled(true), setCascadeOpacityEnabled(true);
        manager().pose(verbs_.id_, nullptr, 0);
        manager().advance(0);
        return detail::check(manager().on(verbs_.id_, [this](const cfy_event& event) { handle(event); }));
    }

private:
    friend class ArmatureAnimation;

    void handle(const cfy_event& event) {
        // A callback has taken the node off the scene.
        if (!isRunning()) return;
        followBones();
        const int frame = static_cast<int>(event.frame);
        if (event.kind == CFY_EVENT_MARKER && verbs_.onFrame_)
            verbs_.onFrame_(boneAt(event.node), event.marker, frame, frame);
        if (event.kind == CFY_EVENT_LOOP) verbs_.onMovement_(this, LOOP_COMPLETE, event.action_name);
        if (event.kind == CFY_EVENT_FINISHED) verbs_.onMovement_(this, COMPLETE, event.action_name);
        if (isRunning()) verbs_.announceStart();
    }

    Bone* boneAt(uint32_t node) {
        if (node == CFY_NONE) return nullptr;
        engine::Retained<Bone>& bone = bones_[node];
        if (!bone) {
            bone = engine::autoreleased(new Bone);
            bone->setName(verbs_.animation_.node(node)->name);
            addChild(bone);
            followBones();
        }
        return bone;
    }

    void followBones() {
        for (const auto& entry : bones_) {
            const Result<cfy_affine> m = manager().nodeTransform(verbs_.id_, entry.first);
            if (!m) continue;
            Bone* bone = entry.second;
            bone->setPosition(m->tx, m->ty);
            bone->setScale(std::hypot(m->a, m->b), std::hypot(m->c, m->d));
            bone->setRotationSkewX(std::atan2(m->c, m->d) * 57.29578f);
            bone->setRotationSkewY(-std::atan2(m->b, m->a) * 57.29578f);
            const Result<cfy_image_info> image =
                verbs_.animation_.image(manager().nodes(verbs_.id_)[entry.first].image);
            bone->display_ = image ? image->name : "";
            bone->showsParticles_ = image->is_particles != 0;
        }
    }

    ArmatureAnimation verbs_;
    std::map<uint32_t, engine::Retained<Bone>> bones_;
};

inline bool ArmatureAnimation::moved(const Status& status) { return node_.followBones(), detail::check(status); }

}  // namespace celfray
