// A node for a DragonBones skeleton, or for any other node tree that is to fade and have layers.
#pragma once

#include "../../detail/flicks.hpp"
#include "../../detail/frame_sequence.hpp"
#include "../assets/assets.hpp"
#include "../engine/nodes.hpp"
#include "shared_manager.hpp"

namespace celfray {

// Its origin is the file's. Each bool says whether the call worked; failures go to errorHandler().
class Skeleton : public engine::Node, public engine::cc::BlendProtocol {
public:
    // From a file, or by the name of an armature in a loaded one; stopped at the start of the default action. Null if
    // it cannot be loaded.
    static Skeleton* create(const std::string& nameOrPath) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? create(*animation) : nullptr;
    }

    static Skeleton* create(const Animation& animation) {
        Skeleton* node = engine::autoreleased(new Skeleton);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    // Ending with CFY_ENDING_DESPAWN removes the node.
    bool play(Play play = Play()) { return started(play, core().play(id_, play)); }
    bool playUnlessPlaying(Play play) { return started(play, core().playUnlessPlaying(id_, play)); }
    bool queue(Play play) { return started(play, core().queue(id_, play)); }
    bool stop() { return detail::check(core().stop(id_)); }
    bool seek(float time) { return detail::check(core().seek(id_, seconds(time))); }
    // Stops, and shows `time` seconds into an action.
    bool pose(Text action, double time) { return detail::check(core().pose(id_, action, seconds(time))); }
    bool poseWith(const Play& play, double time) { return detail::check(core().poseWith(id_, play, seconds(time))); }
    bool setPaused(bool paused) { return detail::check(core().setPaused(id_, paused)); }
    bool setSpeed(double speed) { return detail::check(core().setSpeed(id_, speed)); }

    bool playLayer(uint32_t layer, const Play& play) { return detail::check(core().playLayer(id_, layer, play)); }
    bool stopLayer(uint32_t layer, float fade = 0) {
        return detail::check(core().stopLayer(id_, layer, seconds(fade)));
    }
    bool setLayerWeight(uint32_t layer, float weight) {
        return detail::check(core().setLayerWeight(id_, layer, weight));
    }
    bool setLayerMask(uint32_t layer, const std::vector<std::string>& bones) {
        return detail::check(core().setLayerMask(id_, layer, bones));
    }

    bool chooseSkin(Text skin) { return detail::check(core().chooseSkin(id_, skin)); }
    // The point is in this node's space.
    bool setIkTarget(Text ik, const engine::Vec2& point) {
        return detail::check(core().setIkTarget(id_, ik, cfy_vec2{point.x, point.y}));
    }
    bool releaseIkTarget(Text ik) { return detail::check(core().releaseIkTarget(id_, ik)); }
    bool setOverride(const std::string& boneOrSlot, const cfy_override& changes) {
        const bool worked = detail::check(core().setOverride(id_, boneOrSlot, changes));
        shared_->updateSprites();
        return worked;
    }

    cfy_state getState() const { return *core().latestState(id_); }
    bool isPlaying() const { return getState().phase == CFY_PHASE_PLAYING; }
    std::string getActionName() const { return frames_->animation().action(getState().action)->name; }
    bool hasAction(Text name) const { return static_cast<bool>(frames_->animation().findAction(name)); }

    // From the bone to this node. The identity, after a report, if there is no such bone.
    engine::cc::AffineTransform getBoneTransform(Text bone) const {
        const Result<uint32_t> node = core().findNode(id_, bone);
        if (!detail::check(node)) return engine::cc::AffineTransform::IDENTITY;
        const cfy_affine found = *core().nodeTransform(id_, *node);
        return engine::cc::AffineTransform{found.a, found.b, found.c, found.d, found.tx, found.ty};
    }

    engine::Rect getBoundingBox() const override { return inParent(*core().bounds(id_)); }
    // The upright rectangle round the bounding box in that slot, in the parent's space. It is empty if none shows.
    engine::Rect getBox(const std::string& slot) const {
        for (const cfy_world_box& box : core().boxes(id_)) {
            if (slot == box.name) return inParent(box.bounds);
        }
        return engine::Rect(0, 0, 0, 0);
    }

    // Callbacks act at their event's own time, and may play, pause or remove any node. Null removes one.
    void onMarker(std::function<void(const Marker&)> callback) { onMarker_ = std::move(callback); }
    // Not for layers.
    void onFinished(std::function<void(const std::string& action)> callback) { onFinished_ = std::move(callback); }
    // Every event, loops and those of layers too.
    void onEvent(Manager::Handler callback) { onEvent_ = std::move(callback); }

    // Takes the place of the usual blend. A slot with another blend keeps that.
    void setBlendFunc(const engine::cc::BlendFunc& blend) override { blend_ = blend; }
    const engine::cc::BlendFunc& getBlendFunc() const override { return blend_; }

    void onEnter() override {
        engine::Node::onEnter();
        scheduleUpdate();
    }

    void onExit() override {
        engine::Node::onExit();
        unscheduleUpdate();
    }

    void update(float dt) override {
        if (!wasDrawn_) renderer_.releaseFinished();
        wasDrawn_ = false;
        if (!onMarker_ && !onFinished_ && !onEvent_ && !mayDespawn_) return shared_->owe(id_, detail::flicks(dt));
        shared_->noteUpdate();
        passTime(detail::flicks(dt));
    }

    void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) override {
        shared_->step();
        if (frames_->isOutdated()) followReload();
        if (texturesRevision_ != shared_->texturesRevision()) renderer_.forgetTextures();
        texturesRevision_ = shared_->texturesRevision();
        wasDrawn_ = true;
        DrawOptions options;
        options.tint =
            cfy_color{getDisplayedColor().r, getDisplayedColor().g, getDisplayedColor().b, getDisplayedOpacity()};
        options.culls = engine::findVisibleArea(transform, options.cull);
        const Result<cfy_draw_list> list = core().drawInstance(id_, options);
        if (!detail::check(list)) return;
        renderer_.begin();
        renderer_.draw(engine::ListRenderer::Call{renderer, transform, flags, this, blend_, shared_->textures(), *list},
                       0, static_cast<uint32_t>(list->index_count));
        renderer_.releaseFinished();
    }

protected:
    Skeleton() = default;
    ~Skeleton() override {
        frames_ = nullptr;
        if (id_) shared_->despawn(id_);
    }

    bool initWithAnimation(const Animation& animation) {
        if (!init() || !detail::check(animation.node(0))) return false;
        id_ = shared_->spawn(animation, frames_);
        return id_ != 0;
    }

private:
    // With this instance at the present time.
    Manager& core() const {
        shared_->catchUp(id_);
        return shared_->manager();
    }

    bool started(const Play& play, const Status& status) {
        mayDespawn_ = mayDespawn_ || play.ending == CFY_ENDING_DESPAWN;
        return detail::check(status);
    }

    engine::Rect inParent(cfy_rect own) const {
        return engine::toParent(const_cast<Skeleton*>(this), engine::Rect(own.x, own.y, own.width, own.height));
    }

    void followReload() {
        core().latestState(id_);
        frames_ = detail::Frames::current(frames_->animation());
        shared_->updateSprites();
    }

    void passTime(cfy_time left) {
        // A callback may remove this node.
        const engine::Retained<Skeleton> alive(this);
        const detail::SharedManager::Dispatch dispatch(shared_);
        const bool wasRunning = isRunning();
        while (isRunning() == wasRunning) {
            cfy_time passed = 0;
            cfy_array lent = cfy_array();
            if (!detail::check(cfy_manager_advance_to_event(core().get(), id_, left, &passed, &lent))) return;
            left -= passed;
            // A callback may move another node on, which takes the list back.
            const Range<cfy_event> events(lent);
            for (const cfy_event& event : std::vector<cfy_event>(events.begin(), events.end())) tell(event);
            if (left == 0 && lent.count == 0) return;
        }
    }

    void tell(const cfy_event& event) {
        onEvent_(event);
        if (event.kind == CFY_EVENT_MARKER) onMarker_(Marker{event.marker, event.payload});
        if (event.kind != CFY_EVENT_FINISHED || event.layer != 0) return;
        onFinished_(event.action_name);
        if (getState().phase != CFY_PHASE_DESPAWNING) return;
        // The instance stays, so that the game may pool the node.
        stop();
        removeFromParent();
    }

    std::shared_ptr<detail::SharedManager> shared_ = detail::SharedManager::get();
    cfy_instance id_ = 0;
    std::shared_ptr<const detail::Frames> frames_;
    engine::ListRenderer renderer_;
    engine::cc::BlendFunc blend_ = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
    detail::Callback<const Marker&> onMarker_;
    detail::Callback<const std::string&> onFinished_;
    detail::Callback<const cfy_event&> onEvent_;
    unsigned texturesRevision_ = 0;
    bool wasDrawn_ = false;
    bool mayDespawn_ = false;
};

}  // namespace celfray
