// Level 2: sprites that one manager animates, touching only those whose frame has changed.
#pragma once

#include <climits>
#include <cmath>
#include <unordered_set>

#include "../manager.hpp"
#include "assets.hpp"

namespace celfray {

class FrameAnimation;

// One scheduled update for all FrameAnimations. It runs right after the engine's actions.
class AnimationManager : public engine::Ref {
public:
    static AnimationManager* getInstance() {
        if (!instance()) engine::startUpdating(instance() = new AnimationManager, INT_MIN + 1);
        return instance();
    }

    // Call it before Director::end or restart. Nodes that outlive it stand still.
    static void destroyInstance() {
        if (AnimationManager* manager = instance()) {
            instance() = nullptr;
            engine::stopUpdating(manager);
            manager->release();
        }
    }

    // Groups are 0 to 255; see FrameAnimation::setGroup.
    void setGroupPaused(uint32_t group, bool paused) { detail::check(core_.setGroupPaused(group, paused)); }
    void setGroupSpeed(uint32_t group, double speed) { detail::check(core_.setGroupSpeed(group, speed)); }

    void update(float dt);

private:
    friend class FrameAnimation;

    AnimationManager() = default;

    static AnimationManager*& instance() {
        static AnimationManager* manager = nullptr;
        return manager;
    }

    Manager core_;
    // Not retained: a node takes itself out when it is destroyed.
    detail::InstanceMap<FrameAnimation*> nodes_;
    // The nodes with composed frames. The engine tells no one of a new flip or blend, which their slices must follow.
    std::unordered_set<FrameAnimation*> composed_;
};

// A sprite with named actions. Like an action, it is paused while it is off the scene and stopped by cleanup.
// Each bool says whether the call worked; failures go to errorHandler().
class FrameAnimation : public engine::PausableSprite {
public:
    // From a file or a definition, stopped on the first frame of the default action. Null if it cannot be loaded.
    static FrameAnimation* create(const std::string& nameOrPath) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? create(*animation) : nullptr;
    }

    static FrameAnimation* create(const Animation& animation) {
        FrameAnimation* node = engine::autoreleased(new FrameAnimation);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    // Starts an action from its beginning, also the one playing. Ending with CFY_ENDING_DESPAWN removes the node.
    bool play(Play play = Play()) { return started(play, core().play(id_, play), true); }
    bool playUnlessPlaying(Play play) {
        bool restarted = false;
        const Status status = core().playUnlessPlaying(id_, play, &restarted);
        return started(play, status, restarted);
    }
    bool queue(Play play) { return started(play, core().queue(id_, play), false); }
    bool stop() { return moved(core().stop(id_)); }
    // Moves by hand, wrapping round at the ends.
    bool step(int frames = 1) { return moved(core().step(id_, frames)); }
    bool seek(float time) { return moved(core().seek(id_, seconds(time))); }
    bool seekFrame(uint32_t frame) { return moved(core().seekFrame(id_, frame)); }
    // Stops, and shows `time` seconds into an action.
    bool pose(Text action, double time) { return moved(core().pose(id_, action, seconds(time))); }

    // Pauses the animation alone. Node::pause does too, and pauses the node's actions with it.
    void setPaused(bool paused) { pausedByGame_ = paused, applyPause(); }
    bool setSpeed(double speed) { return detail::check(core().setSpeed(id_, speed)); }
    bool setGroup(uint32_t group) { return detail::check(core().setGroup(id_, group)); }

    cfy_state getState() const { return *manager_->core_.state(id_); }
    bool isPlaying() const { return getState().phase == CFY_PHASE_PLAYING; }
    std::string getActionName() const { return art_->animation.action(getState().action)->name; }
    bool hasAction(Text name) const { return static_cast<bool>(art_->animation.findAction(name)); }

    // The upright rectangle round the present frame's first box of that name, in the parent's space like
    // getBoundingBox. It is empty if the frame has none.
    engine::Rect getBox(const std::string& name) {
        const cfy_state now = getState();
        for (uint32_t index = 0; index < art_->animation.frame(now.action, now.frame)->box_count; ++index) {
            const cfy_box box = *art_->animation.box(now.action, now.frame, index);
            if (name != box.name) continue;
            const engine::Vec2 a = inNode(box.rect.x, box.rect.y),
                               b = inNode(box.rect.x + box.rect.width, box.rect.y + box.rect.height);
            return engine::toParent(
                this, engine::Rect(std::min(a.x, b.x), std::min(a.y, b.y), std::fabs(a.x - b.x), std::fabs(a.y - b.y)));
        }
        return engine::Rect(0, 0, 0, 0);
    }

    // Callbacks act at their event's own time, and may play, pause or remove any node. Null removes one.
    void onMarker(std::function<void(const Marker&)> callback) { onMarker_ = std::move(callback), listen(); }
    void onFinished(std::function<void(const std::string& action)> callback) {
        onFinished_ = std::move(callback), listen();
    }
    // Every event, loops and interruptions too.
    void onEvent(Manager::Handler callback) { onEvent_ = std::move(callback), listen(); }

    void cleanup() override {
        core().stop(id_);
        muted_ = true;
        engine::Sprite::cleanup();
    }

    ~FrameAnimation() override {
        manager_->nodes_.erase(id_);
        manager_->composed_.erase(this);
        core().despawn(id_);
    }

protected:
    FrameAnimation() : manager_(AnimationManager::getInstance()) {}

    // For subclasses.
    bool initWithAnimation(const Animation& animation) {
        if (!detail::hasFrames(animation)) return false;
        const Result<cfy_instance> spawned = core().spawn(animation);
        if (!detail::check(spawned)) return false;
        id_ = *spawned;
        art_ = Assets::getInstance()->art(animation);
        manager_->nodes_.exchange(id_, this);
        if (art_->hasParts) manager_->composed_.insert(this);
        mayDespawn_ = art_->despawns;
        if (!initWithSpriteFrame(art_->frame(getState().sprite))) return false;
        setCascadeColorEnabled(true);
        setCascadeOpacityEnabled(true);
        listen();
        applyPause();
        return moved(Status());
    }

    void pausedByEngine(bool paused) override { pausedByEngine_ = paused, applyPause(); }

private:
    friend class AnimationManager;

    Manager& core() { return manager_->core_; }

    void applyPause() { core().setPaused(id_, pausedByGame_ || pausedByEngine_); }

    bool started(const Play& play, const Status& status, bool restarted) {
        if (!detail::check(status)) return false;
        pausedByGame_ = pausedByGame_ && !restarted;
        mayDespawn_ = mayDespawn_ || play.ending == CFY_ENDING_DESPAWN;
        listen();
        applyPause();
        return moved(status);
    }

    // Shows the result of a command at once, not at the next update.
    bool moved(const Status& status) {
        if (!detail::check(status)) return false;
        muted_ = false;
        const cfy_state now = getState();
        show(now.sprite, now.action, now.frame);
        return true;
    }

    void show(uint32_t sprite, uint32_t action, uint32_t frame) {
        engine::SpriteFrame* picture = art_->frame(sprite);
        if (art_->hasAnchors && action != shownAction_) takeAnchor(*art_->animation.action(action));
        engine::showFrame(this, picture);
        shownAction_ = action;
        if (art_->hasParts) showParts(action, frame);
    }

    // An action's anchor lasts as long as the action.
    void takeAnchor(const cfy_action_info& action) {
        if (!anchoredByAction_) ownAnchor_ = getAnchorPoint();
        anchoredByAction_ = action.has_anchor != 0;
        setAnchorPoint(anchoredByAction_ ? engine::Vec2(action.anchor.x, action.anchor.y) : ownAnchor_);
    }

    // Pixels from the frame's centre, as a point of this node.
    engine::Vec2 inNode(float x, float y) {
        const engine::Vec2 mirror = engine::mirrorOf(this);
        return engine::Vec2(getContentSize().width / 2 + x * mirror.x / engine::contentScale(),
                            getContentSize().height / 2 + y * mirror.y / engine::contentScale());
    }

    // A composed frame's slices are child sprites.
    void showParts(uint32_t action, uint32_t frame) {
        const uint32_t count = art_->animation.frame(action, frame)->part_count;
        partsMirror_ = engine::mirrorOf(this);
        while (parts_.size() < count) parts_.push_back(engine::Sprite::create()), addChild(parts_.back());
        for (uint32_t index = 0; index < parts_.size(); ++index) {
            engine::Sprite* slice = parts_[index];
            slice->setVisible(index < count);
            if (index >= count) continue;
            const cfy_part part = *art_->animation.part(action, frame, index);
            const cfy_affine& m = part.transform;
            const engine::Vec2 mirror = partsMirror_;
            engine::setFrame(slice, art_->frame(part.sprite));
            slice->setBlendFunc(getBlendFunc());
            slice->setAnchorPoint(engine::Vec2(0.5f, 0.5f));
            slice->setPosition(inNode(m.tx, m.ty));
            slice->setRotation(-std::atan2(m.b * mirror.y, m.a * mirror.x) * 57.29578f);
            slice->setScaleY((m.a * m.d - m.b * m.c) * mirror.x * mirror.y < 0 ? -1.0f : 1.0f);
        }
    }

    void restyleParts() {
        if (!partsMirror_.equals(engine::mirrorOf(this))) showParts(getState().action, getState().frame);
        for (engine::Sprite* slice : parts_) slice->setBlendFunc(getBlendFunc());
    }

    void listen() {
        const bool wanted = onMarker_ || onFinished_ || onEvent_ || mayDespawn_;
        if (wanted == listening_) return;
        listening_ = wanted;
        core().on(id_, wanted ? Manager::Handler([this](const cfy_event& event) { handle(event); }) : nullptr);
    }

    void handle(const cfy_event& event) {
        if (muted_) return;
        const engine::Retained<FrameAnimation> alive(this);
        moved(Status());
        onEvent_(event);
        if (!muted_ && event.kind == CFY_EVENT_MARKER) onMarker_(Marker{event.marker, event.payload});
        if (!muted_ && event.kind == CFY_EVENT_FINISHED) onFinished_(event.action_name);
        if (event.kind == CFY_EVENT_FINISHED && getState().phase == CFY_PHASE_DESPAWNING) {
            // The instance stays, so that the game may pool the node.
            core().stop(id_);
            removeFromParent();
        }
    }

    std::shared_ptr<const detail::Art> art_;
    uint32_t shownAction_ = CFY_NONE;
    engine::Retained<AnimationManager> manager_;
    cfy_instance id_ = 0;
    std::vector<engine::Retained<engine::Sprite>> parts_;
    engine::Vec2 partsMirror_;
    engine::Vec2 ownAnchor_;
    bool anchoredByAction_ = false;
    detail::Callback<const Marker&> onMarker_;
    detail::Callback<const std::string&> onFinished_;
    detail::Callback<const cfy_event&> onEvent_;
    bool pausedByGame_ = false;
    bool pausedByEngine_ = true;
    bool mayDespawn_ = false;
    bool listening_ = false;
    // From cleanup until the next command: a removed node gets no late callback.
    bool muted_ = false;
};

inline void AnimationManager::update(float dt) {
    const engine::Retained<AnimationManager> alive(this);
    if (!detail::check(core_.advance(seconds(std::max(dt, 0.0f))))) return;
    const Range<cfy_change> changes = core_.changes();
    for (size_t index = 0; index < changes.size(); ++index) {
        if (index + 4 < changes.size())
            engine::prefetch(nodes_.find(changes[index + 4].instance), sizeof(engine::Node), sizeof(FrameAnimation));
        const cfy_change& change = changes[index];
        if (FrameAnimation* node = nodes_.find(change.instance)) node->show(change.sprite, change.action, change.frame);
    }
    for (FrameAnimation* node : composed_) node->restyleParts();
}

}  // namespace celfray
