// Level 2: sprites that one manager animates, touching only those whose frame has changed.
#pragma once

#include <cmath>

#include "../../detail/frame_sequence.hpp"
#include "../assets/assets.hpp"
#include "frame_parts.hpp"
#include "node_clock.hpp"

namespace celfray {

// A sprite with named actions. Like an action, it is paused while it is off the scene and stopped by cleanup.
// Each bool says whether the call worked; failures go to errorHandler().
class FrameAnimation : public engine::HookedSprite {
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
    // It takes the frames that SpriteFrameCache has by now, as a new engine Animation would.
    bool play(Play play = Play()) {
        clock_->run();
        return started(play, core().play(id_, play), true);
    }
    bool playUnlessPlaying(Play play) {
        clock_->run();
        bool restarted = false;
        const Status status = core().playUnlessPlaying(id_, play, &restarted);
        return started(play, status, restarted);
    }
    bool queue(Play play) {
        clock_->run();
        const bool wasIdle = !isPlaying();
        const Status status = core().queue(id_, play);
        if (status && wasIdle) held_ = false;
        return started(play, status, false);
    }
    bool stop() { return moved(core().stop(id_)); }
    // Moves by hand, wrapping round at the ends.
    bool step(int frames = 1) { return moved(core().step(id_, frames)); }
    bool seek(float time) { return moved(core().seek(id_, seconds(time))); }
    bool seekFrame(uint32_t frame) { return moved(core().seekFrame(id_, frame)); }
    // Stops, and shows `time` seconds into an action.
    bool pose(Text action, double time) { return moved(core().pose(id_, action, seconds(time))); }
    bool poseWith(const Play& play, double time) { return moved(core().poseWith(id_, play, seconds(time))); }

    // Pauses the animation alone. Node::pause does too, and pauses the node's actions with it.
    void setPaused(bool paused) {
        pausedByGame_ = paused;
        applyPause();
    }
    bool setSpeed(double speed) { return detail::check(core().setSpeed(id_, speed)); }
    bool setGroup(uint32_t group) { return detail::check(core().setGroup(id_, group)); }

    cfy_state getState() const { return *clock_->core.latestState(id_); }
    bool isPlaying() const { return getState().phase == CFY_PHASE_PLAYING; }
    std::string getActionName() const { return animation().action(getState().action)->name; }
    bool hasAction(Text name) const { return static_cast<bool>(animation().findAction(name)); }

    // The upright rectangle round the present frame's first box of that name, in the parent's space like
    // getBoundingBox. It is empty if the frame has none.
    engine::Rect getBox(const std::string& name) {
        const cfy_state now = getState();
        for (uint32_t index = 0; index < animation().frame(now.action, now.frame)->box_count; ++index) {
            const cfy_box box = *animation().box(now.action, now.frame, index);
            if (name != box.name) continue;
            const engine::Vec2 a = inNode(box.rect.x, box.rect.y),
                               b = inNode(box.rect.x + box.rect.width, box.rect.y + box.rect.height);
            return engine::toParent(
                this, engine::Rect(std::min(a.x, b.x), std::min(a.y, b.y), std::fabs(a.x - b.x), std::fabs(a.y - b.y)));
        }
        return engine::Rect(0, 0, 0, 0);
    }

    // Callbacks act at their event's own time, and may play, pause or remove any node. Null removes one.
    void onMarker(std::function<void(const Marker&)> callback) {
        onMarker_ = std::move(callback);
        listen();
    }
    void onFinished(std::function<void(const std::string& action)> callback) {
        onFinished_ = std::move(callback);
        listen();
    }
    // Every event, loops and interruptions too.
    void onEvent(Manager::Handler callback) {
        onEvent_ = std::move(callback);
        listen();
    }

    void cleanup() override {
        core().stop(id_);
        muted_ = true;
        engine::Sprite::cleanup();
    }

    // As on any node, this stops what is playing.
    void setActionManager(engine::ActionManager* actions) override {
        const bool changes = id_ != 0 && actions != getActionManager();
        engine::Sprite::setActionManager(actions);
        if (!changes) return;
        const cfy_state before = getState();
        leaveClock();
        joinClock(animation());
        core().play(id_, Play().index(before.action));
        core().seekFrame(id_, before.frame);
        core().stop(id_);
        core().setSpeed(id_, before.speed);
        core().setGroup(id_, before.group);
    }

    // For a frame with parts, the size of the box round them all. The node's origin does not move with it.
    const engine::Size& getContentSize() const override {
        if (!isComposed()) return engine::Sprite::getContentSize();
        composedSize_ = contentBox().size;
        return composedSize_;
    }

    // The engine's sprite stretches its own picture by what getContentSize says in these two.
    void setContentSize(const engine::Size& size) override {
        const OwnPicture only(*this);
        engine::Sprite::setContentSize(size);
    }
    using engine::Sprite::setTextureRect;
    void setTextureRect(const engine::Rect& rect, bool rotated, const engine::Size& untrimmedSize) override {
        const OwnPicture only(*this);
        engine::Sprite::setTextureRect(rect, rotated, untrimmedSize);
    }

    ~FrameAnimation() override {
        if (clock_) leaveClock();
    }

protected:
    FrameAnimation() = default;

    // For subclasses.
    bool initWithAnimation(const Animation& animation) {
        if (!detail::hasFrames(animation) || !joinClock(animation)) return false;
        frames_ = detail::Frames::current(animation);
        mayDespawn_ = frames_->despawns();
        // A blank first frame must not decide the blend and the shader.
        engine::SpriteFrame* first = frames_->at(getState().sprite) ? frames_->at(getState().sprite) : frames_->at(0);
        if (!initWithTexture(first ? first->getTexture() : engine::whiteTexture(), engine::Rect(0, 0, 0, 0)))
            return false;
        listen();
        return moved(Status());
    }

    void pausedByEngine(bool paused) override {
        if (!clock_) return;
        paused ? clock_->settle() : clock_->run();
        pausedByEngine_ = paused;
        if (!paused) held_ = false;
        applyPause();
    }

    void drawn(const DrawCall& call) override {
        if (isComposed()) parts_->draw(this, inNode(0, 0), call);
    }

    engine::Rect contentBox() const override {
        const engine::Size own = engine::Sprite::getContentSize();
        return isComposed() ? parts_->box(const_cast<FrameAnimation*>(this), own)
                            : engine::Rect(0, 0, own.width, own.height);
    }

private:
    using Clock = detail::NodeClock<FrameAnimation>;
    friend Clock;

    // While it lives, the node's size is that of its own picture.
    struct OwnPicture {
        explicit OwnPicture(FrameAnimation& node) : node(node), before(node.hidesParts_) { node.hidesParts_ = true; }
        ~OwnPicture() { node.hidesParts_ = before; }
        FrameAnimation& node;
        bool before;
    };

    Manager& core() { return clock_->core; }
    const Animation& animation() const { return frames_->animation(); }
    bool isComposed() const { return !hidesParts_ && parts_ && !parts_->isEmpty(); }

    bool joinClock(const Animation& animation) {
        clock_ = Clock::of(getActionManager());
        const Result<cfy_instance> spawned = core().spawn(animation);
        if (!detail::check(spawned)) return false;
        id_ = *spawned;
        clock_->nodes.exchange(id_, this);
        held_ = false;
        listedBy_ = nullptr;
        listening_ = false;
        applyPause();
        return true;
    }

    void leaveClock() {
        clock_->nodes.erase(id_);
        core().despawn(id_);
    }

    void applyPause() { core().setPaused(id_, pausedByGame_ || pausedByEngine_ || held_); }

    // The next three are for the clock. This one returns the driver that now lists the node, if any does.
    const void* holdUnlessPaused(const void* driver) {
        if (!held_ && !pausedByEngine_) {
            held_ = true;
            listedBy_ = driver;
        }
        applyPause();
        return listedBy_;
    }

    // As resumeTargets does, whatever has paused the node since.
    void resumeIfListedBy(const void* driver) {
        if (listedBy_ != driver) return;
        listedBy_ = nullptr;
        held_ = false;
        pausedByEngine_ = !isRunning();
        applyPause();
    }

    void stopIfDrivenBy(const void* driver, bool wasRunning) {
        if (held_ ? listedBy_ == driver : wasRunning) core().stop(id_);
        if (listedBy_ != driver) return;
        listedBy_ = nullptr;
        held_ = false;
        applyPause();
    }

    bool started(const Play& play, const Status& status, bool restarted) {
        if (!detail::check(status)) return false;
        if (restarted) {
            pausedByGame_ = false;
            held_ = false;
            takeReplacedFrames();
        }
        mayDespawn_ = mayDespawn_ || play.ending == CFY_ENDING_DESPAWN;
        listen();
        applyPause();
        return moved(status);
    }

    void takeReplacedFrames() {
        if (frames_->isOutdated() || frames_->isReplacedIn(getState().action)) takeCurrentFrames();
    }

    void takeCurrentFrames() {
        frames_ = detail::Frames::current(animation());
        mayDespawn_ = mayDespawn_ || frames_->despawns();
        shownAction_ = CFY_NONE;
        listen();
    }

    // Shows the result of a command at once, not at the next update.
    bool moved(const Status& status) {
        if (!detail::check(status)) return false;
        muted_ = false;
        showPresentFrame();
        return true;
    }

    void showPresentFrame() {
        const cfy_state now = getState();
        show(now.sprite, now.action, now.frame);
    }

    void show(uint32_t sprite, uint32_t action, uint32_t frame) {
        if (frames_->isOutdated()) takeCurrentFrames();
        if (frames_->hasAnchors() && action != shownAction_) takeAnchor(*animation().action(action));
        engine::showFrameOfAnyTexture(this, frames_->at(sprite));
        shownAction_ = action;
        if (frames_->hasParts() && !parts_) parts_.reset(new detail::FrameParts);
        if (parts_) parts_->show(*frames_, action, frame);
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
        const engine::Size own = engine::Sprite::getContentSize();
        return engine::Vec2(own.width / 2 + x * mirror.x / engine::contentScale(),
                            own.height / 2 + y * mirror.y / engine::contentScale());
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

    // What a change of frame reads comes first.
    std::shared_ptr<const detail::Frames> frames_;
    std::unique_ptr<detail::FrameParts> parts_;
    uint32_t shownAction_ = CFY_NONE;
    bool hidesParts_ = false;
    bool anchoredByAction_ = false;
    bool pausedByGame_ = false;
    bool pausedByEngine_ = true;
    bool mayDespawn_ = false;
    bool listening_ = false;
    // From cleanup until the next command: a removed node gets no late callback.
    bool muted_ = false;
    std::shared_ptr<Clock> clock_;
    cfy_instance id_ = 0;
    // Whether pauseAllRunningActions has paused it, and the clock's driver that stands for it in that call's list.
    bool held_ = false;
    const void* listedBy_ = nullptr;
    engine::Vec2 ownAnchor_;
    mutable engine::Size composedSize_;
    detail::Callback<const Marker&> onMarker_;
    detail::Callback<const std::string&> onFinished_;
    detail::Callback<const cfy_event&> onEvent_;
};

}  // namespace celfray
