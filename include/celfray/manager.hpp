// Playing animations. celfray.h documents each call.
#pragma once

#include "detail/handlers.hpp"
#include "library.hpp"
#include "override.hpp"

namespace celfray {

using Placement = detail::Defaulted<cfy_placement, cfy_placement_init>;
using DrawOptions = detail::Defaulted<cfy_draw_options, cfy_draw_options_init>;

// An action to play, such as Play("attack").times(2).then(CFY_ENDING_DESPAWN). It borrows the name.
struct Play : detail::Defaulted<cfy_play, cfy_play_init> {
    Play(const char* name = nullptr) { action = name; }
    Play(const std::string& name) { action = name.c_str(); }

    Play& index(uint32_t value) {
        action_index = value;
        return *this;
    }
    Play& times(int32_t passes) {
        loops = passes;
        return *this;
    }
    Play& once() { return times(1); }
    Play& forever() { return times(CFY_FOREVER); }
    Play& reverse() { return turn(CFY_DIRECTION_REVERSE); }
    Play& pingPong() { return turn(CFY_DIRECTION_PING_PONG); }
    Play& then(int32_t constant) {
        ending = constant;
        return *this;
    }
    Play& blendIn(Flicks time) {
        blend_in = time;
        return *this;
    }
    Play& fadeIn(Flicks time) {
        fade = time;
        return *this;
    }
    Play& frames(int32_t first, int32_t last) {
        first_frame = first;
        last_frame = last;
        return *this;
    }

private:
    // The two add up to CFY_DIRECTION_PING_PONG_REVERSE.
    Play& turn(int32_t way) {
        direction = (direction == CFY_DEFAULT ? 0 : direction) | way;
        return *this;
    }
};

class Manager {
public:
    using Handler = std::function<void(const cfy_event&)>;

    Manager() : state_(std::make_shared<State>()) {}
    Manager(Manager&& other) : state_(std::move(other.state_)) {}
    Manager& operator=(Manager&& other) {
        std::shared_ptr<State> taken = std::move(other.state_);
        abandon();
        state_ = std::move(taken);
        return *this;
    }
    ~Manager() { abandon(); }

    // The C object, for calls that the wrapper does not spell out.
    cfy_manager* get() const { return state_ ? state_->manager.get() : nullptr; }

    Result<cfy_instance> spawn(const Animation& animation) {
        return detail::ask<cfy_instance>(cfy_manager_spawn, get(), animation.get());
    }
    Status despawn(cfy_instance id) {
        const Status status = cfy_manager_despawn(get(), id);
        if (state_) state_->handlers.erase(id);
        return status;
    }
    bool contains(cfy_instance id) const { return cfy_manager_contains(get(), id); }
    Range<cfy_instance> instances() { return detail::list<cfy_instance>(cfy_manager_get_instances, get()); }
    Result<Animation> animation(cfy_instance id) const {
        return detail::make<Animation>(cfy_manager_get_animation, get(), id);
    }
    // The state in terms of the latest version of its animation, which is what every Animation describes.
    Result<cfy_state> latestState(cfy_instance id) {
        cfy_manager_take_latest_version(get(), id);
        return state(id);
    }
    Result<cfy_state> state(cfy_instance id) const { return detail::fill<cfy_state>(cfy_manager_get_state, get(), id); }

    Status play(cfy_instance id, Play play = Play()) { return start(id, play, CFY_START_NOW); }
    Status playUnlessPlaying(cfy_instance id, Play play, bool* started = nullptr) {
        return start(id, play, CFY_START_UNLESS_PLAYING, started);
    }
    Status queue(cfy_instance id, Play play) { return start(id, play, CFY_START_QUEUED); }
    Status stop(cfy_instance id) { return cfy_manager_stop(get(), id); }
    Status setPaused(cfy_instance id, bool paused) { return cfy_manager_set_paused(get(), id, paused); }
    Status setSpeed(cfy_instance id, double speed) { return cfy_manager_set_speed(get(), id, speed); }
    Status step(cfy_instance id, int32_t frames = 1) { return cfy_manager_step(get(), id, frames); }
    Status seek(cfy_instance id, Flicks time) { return cfy_manager_seek(get(), id, time); }
    Status seekFrame(cfy_instance id, uint32_t frame) { return cfy_manager_seek_frame(get(), id, frame); }
    Status pose(cfy_instance id, Text action, Flicks time) { return cfy_manager_pose(get(), id, action, time); }
    Status poseWith(cfy_instance id, const Play& play, Flicks time) {
        return cfy_manager_pose_with(get(), id, &play, time);
    }

    // For node trees.
    Status playNested(cfy_instance id, uint32_t node, const Play& play) {
        return cfy_manager_play_nested(get(), id, node, &play);
    }
    Status setSmooth(cfy_instance id, bool smooth) { return cfy_manager_set_smooth(get(), id, smooth); }
    Status setArmatureQuirks(cfy_instance id, uint32_t quirks) {
        return cfy_manager_set_armature_quirks(get(), id, quirks);
    }
    Range<cfy_node_pose> nodes(cfy_instance id) const {
        return detail::list<cfy_node_pose>(cfy_manager_get_nodes, get(), id);
    }
    Range<cfy_node_change> nodeChanges() const {
        return detail::list<cfy_node_change>(cfy_manager_get_node_changes, get());
    }
    Result<cfy_affine> nodeTransform(cfy_instance id, uint32_t node) const {
        return detail::ask<cfy_affine>(cfy_manager_get_node_transform, get(), id, node);
    }

    Status playLayer(cfy_instance id, uint32_t layer, const Play& play) {
        return cfy_manager_play_layer(get(), id, layer, &play);
    }
    Status stopLayer(cfy_instance id, uint32_t layer, Flicks fade = 0) {
        return cfy_manager_stop_layer(get(), id, layer, fade);
    }
    Status setLayerWeight(cfy_instance id, uint32_t layer, float weight) {
        return cfy_manager_set_layer_weight(get(), id, layer, weight);
    }
    // By the names of the nodes.
    Status setLayerMask(cfy_instance id, uint32_t layer, const std::vector<std::string>& nodes) {
        std::vector<uint32_t> indices;
        for (const std::string& name : nodes) {
            const Result<uint32_t> index = findNode(id, name);
            if (!index) return index;
            indices.push_back(*index);
        }
        return cfy_manager_set_layer_mask(get(), id, layer, indices.data(), indices.size());
    }

    // For skeletons.
    Status chooseSkin(cfy_instance id, Text skin) { return cfy_manager_choose_skin(get(), id, skin); }
    Status setIkTarget(cfy_instance id, Text ik, cfy_vec2 point) {
        return cfy_manager_set_ik_target(get(), id, ik, &point);
    }
    Status releaseIkTarget(cfy_instance id, Text ik) { return cfy_manager_set_ik_target(get(), id, ik, nullptr); }
    Range<cfy_slot> slotShapes(cfy_instance id) { return detail::list<cfy_slot>(cfy_manager_get_slots, get(), id); }

    // Changes to one instance. A named part of a frame counts as a node.
    Result<uint32_t> findNode(cfy_instance id, Text name) {
        return detail::ask<uint32_t>(cfy_manager_find_node, get(), id, name);
    }
    Status setOverride(cfy_instance id, uint32_t node, const cfy_override& changes) {
        return cfy_manager_set_override(get(), id, node, &changes);
    }
    Status setOverride(cfy_instance id, const std::string& node, const cfy_override& changes) {
        const Result<uint32_t> index = findNode(id, node);
        return index ? setOverride(id, *index, changes) : Status(index);
    }
    // An empty Animation takes the skin off.
    Status setSkin(cfy_instance id, const Animation& skin) { return cfy_manager_set_skin(get(), id, skin.get()); }
    Result<uint32_t> addNode(cfy_instance id, Text name, uint32_t parent) {
        return detail::ask<uint32_t>(cfy_manager_add_node, get(), id, name, parent);
    }
    Status removeNode(cfy_instance id, uint32_t node) { return cfy_manager_remove_node(get(), id, node); }
    Status setParent(cfy_instance id, uint32_t node, uint32_t parent) {
        return cfy_manager_set_parent(get(), id, node, parent);
    }
    Status clearOverrides(cfy_instance id) { return cfy_manager_clear_overrides(get(), id); }
    Status attach(cfy_instance id, cfy_instance host, uint32_t node) {
        return cfy_manager_attach(get(), id, host, node);
    }
    Status detach(cfy_instance id) { return cfy_manager_detach(get(), id); }

    Status setGroup(cfy_instance id, uint32_t group) { return cfy_manager_set_group(get(), id, group); }
    Status setGroupSpeed(uint32_t group, double speed) { return cfy_manager_set_group_speed(get(), group, speed); }
    Status setGroupPaused(uint32_t group, bool paused) { return cfy_manager_set_group_paused(get(), group, paused); }

    // Calls `handler` for each of an instance's events, inside advance() and at the event's own time. It may do
    // anything but advance: play, pause, spawn, despawn, change handlers, even destroy the manager. Null removes it.
    Status on(cfy_instance id, Handler handler) {
        const Status status = cfy_manager_set_listening(get(), id, handler != nullptr);
        if (status) state_->handlers.exchange(id, std::move(handler));
        return status;
    }

    // Time is an integer: pass celfray::seconds(dt). A float would be a silent zero, so it does not compile.
    Status advance(Flicks time) {
        const std::shared_ptr<State> state = state_;
        const Status begun = cfy_manager_begin_step(get(), time);
        return begun ? Step(*state).dispatch() : begun;
    }
    Range<cfy_change> changes() const { return detail::list<cfy_change>(cfy_manager_get_changes, get()); }
    Range<cfy_event> events() const { return detail::list<cfy_event>(cfy_manager_get_events, get()); }

    Status place(cfy_instance id, const cfy_placement& placement) { return place(&id, &placement, 1); }
    Status place(const cfy_instance* ids, const cfy_placement* placements, size_t count) {
        return cfy_manager_place(get(), ids, placements, count);
    }
    Status setPosition(cfy_instance id, cfy_vec2 position) { return setPositions(&id, &position, 1); }
    Status setPositions(const cfy_instance* ids, const cfy_vec2* positions, size_t count) {
        return cfy_manager_set_positions(get(), ids, positions, count);
    }
    Status setZOrders(const cfy_instance* ids, const int32_t* zOrders, size_t count) {
        return cfy_manager_set_z_orders(get(), ids, zOrders, count);
    }
    Result<cfy_placement> placement(cfy_instance id) const {
        return detail::fill<cfy_placement>(cfy_manager_get_placement, get(), id);
    }
    Status setContentScale(float pixelsPerUnit) { return cfy_manager_set_content_scale(get(), pixelsPerUnit); }
    Result<cfy_rect> bounds(cfy_instance id) const { return detail::ask<cfy_rect>(cfy_manager_get_bounds, get(), id); }
    Result<cfy_rect> untrimmedBounds(cfy_instance id) const {
        return detail::ask<cfy_rect>(cfy_manager_get_untrimmed_bounds, get(), id);
    }
    Range<cfy_world_box> boxes(cfy_instance id) {
        return detail::list<cfy_world_box>(cfy_manager_get_boxes, get(), id);
    }
    // A null box stands for the picture. False for a stale id.
    bool overlaps(cfy_instance a, Text boxA, cfy_instance b, Text boxB) const {
        return *detail::ask<bool>(cfy_manager_overlaps, get(), a, boxA, b, boxB);
    }

    Range<cfy_sprite_set> spriteSets() { return detail::list<cfy_sprite_set>(cfy_manager_get_sprite_sets, get()); }
    Result<Animation> spriteSetAnimation(uint64_t set) const {
        return detail::make<Animation>(cfy_manager_get_sprite_set_animation, get(), set);
    }
    Status replaceSprites(uint64_t set, const std::vector<const cfy_sprite*>& sprites) {
        return cfy_manager_replace_sprites(get(), set, sprites.data(), sprites.size());
    }
    Status closeSpriteSet(uint64_t set) { return cfy_manager_close_sprite_set(get(), set); }

    Range<cfy_texture> textures() { return detail::list<cfy_texture>(cfy_manager_get_textures, get()); }
    Status describeTexture(uint32_t texture, cfy_vec2 size, bool premultiplied) {
        return cfy_manager_describe_texture(get(), texture, size, premultiplied);
    }
    Result<cfy_draw_list> draw(const cfy_draw_options& options = DrawOptions()) {
        return detail::fill<cfy_draw_list>(cfy_manager_draw, get(), &options);
    }

    Result<cfy_draw_list> drawInstance(cfy_instance id, const cfy_draw_options& options = DrawOptions()) {
        return detail::fill<cfy_draw_list>(cfy_manager_draw_instance, get(), id, &options);
    }

    Result<std::string> snapshot() const { return detail::bytes(cfy_manager_snapshot, get()); }
    Result<uint64_t> hash() const { return detail::ask<uint64_t>(cfy_manager_get_hash, get()); }
    // Handlers stay with the instances that live through it.
    Status restore(const std::string& snapshot, const Library* library = nullptr) {
        const Status status =
            cfy_manager_restore(get(), snapshot.data(), snapshot.size(), library ? library->get() : nullptr);
        if (!status) return status;
        const std::shared_ptr<State> state = state_;
        for (const cfy_instance id : state->handlers.instances()) {
            if (cfy_manager_set_listening(state->manager.get(), id, true) != CFY_OK) state->handlers.erase(id);
        }
        return status;
    }

private:
    // Shared with a step under way, so that a handler can destroy or move the manager.
    struct State {
        State() : manager(*detail::ask<cfy_manager*>(cfy_manager_create)) {}
        detail::Owner<cfy_manager, cfy_manager_destroy> manager;
        detail::InstanceMap<detail::Callback<const cfy_event&>> handlers;
        bool abandoned = false;
    };

    // Completes the step even if a handler throws.
    class Step {
    public:
        explicit Step(State& state) : state_(state) {}
        ~Step() {
            while (next()) {
            }
        }

        Status dispatch() {
            while (!state_.abandoned && next()) {
                const cfy_event event = event_;
                state_.handlers.find(event.instance)(event);
                if (event.kind == CFY_EVENT_FINISHED) forgetIfDespawning(event.instance);
            }
            return code_;
        }

    private:
        bool next() {
            if (!complete_) code_ = cfy_manager_next_event(state_.manager.get(), &event_, sizeof event_);
            complete_ = complete_ || code_ != CFY_OK || event_.kind == CFY_EVENT_NONE;
            return !complete_;
        }

        void forgetIfDespawning(cfy_instance id) {
            const Result<cfy_state> now = detail::fill<cfy_state>(cfy_manager_get_state, state_.manager.get(), id);
            if (now->phase == CFY_PHASE_DESPAWNING) state_.handlers.erase(id);
        }

        State& state_;
        cfy_event event_ = cfy_event();
        cfy_status code_ = CFY_OK;
        bool complete_ = false;
    };

    Status start(cfy_instance id, Play play, int32_t how, bool* started = nullptr) {
        play.start = how;
        return cfy_manager_play_with(get(), id, &play, started);
    }

    // Handlers may own things whose destructors call back here, so the state is let go of first.
    void abandon() {
        if (const std::shared_ptr<State> state = std::move(state_)) state->abandoned = true;
    }

    std::shared_ptr<State> state_;
};

}  // namespace celfray
