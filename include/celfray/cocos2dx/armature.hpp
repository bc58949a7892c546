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

class Armature : public BatchNode {
public:
    using MovementCallback = std::function<void(Armature*, MovementEventType, const std::string& movement)>;
    using FrameCallback = std::function<void(Bone*, const std::string& event, int originFrame, int currentFrame)>;

    // By its file, or by its name once Assets has loaded that. Null, after a report, if there is none.
    static Armature* create(const std::string& nameOrPath) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? create(*animation) : nullptr;
    }

    static Armature* create(const Animation& animation) {
        Armature* node = engine::autoreleased(new Armature);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    // The engine keeps the verbs in an object of their own. Here they are the node's.
    Armature* getAnimation() { return this; }
    // For all that manager() can do with it.
    cfy_instance getInstance() const { return id_; }

    // `durationTo` is the frames to blend in over; `loop` is 0 or 1. At -1, each is as the file says.
    bool play(const std::string& movement, int durationTo = -1, int loop = -1) {
        const Result<uint32_t> index = animation_.findAction(movement);
        return detail::check(index) && playWithIndex(static_cast<int>(*index), durationTo, loop);
    }

    bool playWithIndex(int index, int durationTo = -1, int loop = -1) {
        Play play = Play().index(static_cast<uint32_t>(index));
        if (loop >= 0) play.times(loop > 0 ? CFY_FOREVER : 1);
        if (durationTo >= 0) play.blendIn(durationTo * (CFY_SECOND / 60));
        if (!moved(manager().play(id_, play))) return false;
        starting_ = true;
        return true;
    }

    bool stop() { return moved(manager().stop(id_)); }
    // These reach the movement and, as for any node, its actions.
    void pause() override { BatchNode::pause(), manager().setPaused(id_, true); }
    void resume() override { BatchNode::resume(), manager().setPaused(id_, false); }
    bool gotoAndPlay(int frame) { return goTo(frame, false); }
    bool gotoAndPause(int frame) { return goTo(frame, true); }
    // Stops, and shows `time` seconds into a movement.
    bool pose(Text movement, double time) { return moved(manager().pose(id_, movement, seconds(time))); }
    bool setSpeedScale(float speed) { return detail::check(manager().setSpeed(id_, speed)); }

    float getSpeedScale() { return static_cast<float>(state().speed); }
    bool isPlaying() { return state().phase == CFY_PHASE_PLAYING && !state().paused; }
    bool isComplete() { return state().phase != CFY_PHASE_PLAYING; }
    int getCurrentFrameIndex() { return static_cast<int>(state().frame); }
    int getMovementCount() const { return static_cast<int>(animation_.info().action_count); }
    bool hasMovement(Text name) const { return static_cast<bool>(animation_.findAction(name)); }
    // Empty when none is under way.
    std::string getCurrentMovementID() { return isComplete() ? "" : animation_.action(state().action)->name; }

    // Callbacks act at their event's own time, and may play, pause or remove any node.
    void setMovementEventCallFunc(MovementCallback callback) { onMovement_ = std::move(callback); }
    void setFrameEventCallFunc(FrameCallback callback) { onFrame_ = std::move(callback); }

    // Null if there is no such bone.
    Bone* getBone(const std::string& name) {
        const Result<uint32_t> node = animation_.findNode(name);
        return node ? boneAt(*node) : nullptr;
    }

    engine::Rect getBoundingBox() const override {
        Armature* self = const_cast<Armature*>(this);
        const cfy_rect box = *self->manager().bounds(id_);
        return engine::toParent(self, engine::Rect(box.x, box.y, box.width, box.height));
    }

    void update(float dt) override {
        const engine::Retained<Armature> alive(this);
        if (isRunning()) announceStart();
        BatchNode::update(dt);
        followBones();
    }

    void onEnter() override {
        // Entering resumes a node, but a pause that the game asked for lasts.
        const bool paused = state().paused != 0;
        BatchNode::onEnter();
        manager().setPaused(id_, paused);
    }

    void onExit() override {
        const bool paused = state().paused != 0;
        BatchNode::onExit();
        manager().setPaused(id_, paused);
    }

protected:
    Armature() = default;

    bool initWithAnimation(const Animation& animation) {
        if (!init() || !detail::check(animation.node(0)) || !(id_ = add(animation, engine::Vec2(0, 0)))) return false;
        animation_ = animation.share();
        setCascadeColorEnabled(true), setCascadeOpacityEnabled(true);
        manager().pose(id_, nullptr, 0);
        manager().advance(0);
        return detail::check(manager().on(id_, [this](const cfy_event& event) { handle(event); }));
    }

private:
    cfy_state state() { return *manager().state(id_); }

    bool goTo(int frame, bool paused) {
        return moved(manager().seekFrame(id_, static_cast<uint32_t>(frame))) && manager().setPaused(id_, paused);
    }

    bool moved(const Status& status) { return followBones(), detail::check(status); }

    void announceStart() {
        if (!starting_) return;
        starting_ = false;
        onMovement_(this, START, animation_.action(state().action)->name);
    }

    void handle(const cfy_event& event) {
        // A callback has taken the node off the scene.
        if (!isRunning()) return;
        followBones();
        const int frame = static_cast<int>(event.frame);
        if (event.kind == CFY_EVENT_MARKER && onFrame_) onFrame_(boneAt(event.node), event.marker, frame, frame);
        if (event.kind == CFY_EVENT_LOOP) onMovement_(this, LOOP_COMPLETE, event.action_name);
        if (event.kind == CFY_EVENT_FINISHED) onMovement_(this, COMPLETE, event.action_name);
        if (isRunning()) announceStart();
    }

    Bone* boneAt(uint32_t node) {
        if (node == CFY_NONE) return nullptr;
        engine::Retained<Bone>& bone = bones_[node];
        if (!bone) {
            bone = engine::autoreleased(new Bone);
            bone->setName(animation_.node(node)->name);
            addChild(bone);
            followBones();
        }
        return bone;
    }

    void followBones() {
        for (const auto& entry : bones_) {
            const Result<cfy_affine> m = manager().nodeTransform(id_, entry.first);
            if (!m) continue;
            Bone* bone = entry.second;
            bone->setPosition(m->tx, m->ty);
            bone->setScale(std::hypot(m->a, m->b), std::hypot(m->c, m->d));
            bone->setRotationSkewX(std::atan2(m->c, m->d) * 57.29578f);
            bone->setRotationSkewY(-std::atan2(m->b, m->a) * 57.29578f);
            const Result<cfy_image_info> image = animation_.image(manager().nodes(id_)[entry.first].image);
            bone->display_ = image ? image->name : "";
            bone->showsParticles_ = image->is_particles != 0;
        }
    }

    Animation animation_;
    cfy_instance id_ = 0;
    std::map<uint32_t, engine::Retained<Bone>> bones_;
    detail::Callback<Armature*, MovementEventType, const std::string&> onMovement_;
    detail::Callback<Bone*, const std::string&, int, int> onFrame_;
    bool starting_ = false;
};

}  // namespace celfray
