// Loading and building animations. celfray.h documents each call.
#pragma once

#include <type_traits>

#include "core.hpp"

namespace celfray {

using LibraryOptions = detail::Defaulted<cfy_library_options, cfy_library_options_init>;
using SpriteData = detail::Defaulted<cfy_sprite, cfy_sprite_init>;
using ActionOptions = detail::Defaulted<cfy_action_options, cfy_action_options_init>;

// Seconds as integer time. What is not a time becomes -1, which every call refuses.
inline cfy_time seconds(double value) {
    cfy_time time = -1;
    cfy_time_from_seconds(value, &time);
    return time;
}

// A cfy_time as an argument. It takes no float, which would be seconds: write seconds(0.35) for those.
class Flicks {
public:
    template <class Whole, class = typename std::enable_if<std::is_integral<Whole>::value>::type>
    Flicks(Whole count) : count_(static_cast<cfy_time>(count)) {}
    operator cfy_time() const { return count_; }

private:
    cfy_time count_;
};

class Animation : public detail::Owner<cfy_animation, cfy_animation_destroy> {
public:
    explicit Animation(cfy_animation* raw = nullptr) : Owner(raw) {}

    // Another handle to the same data.
    Animation share() const { return *detail::make<Animation>(cfy_animation_clone, get()); }
    cfy_animation_info info() const { return *detail::fill<cfy_animation_info>(cfy_animation_get_info, get()); }
    Result<uint32_t> findAction(Text name) const {
        return detail::ask<uint32_t>(cfy_animation_find_action, get(), name);
    }
    Result<cfy_action_info> action(uint32_t action) const {
        return detail::fill<cfy_action_info>(cfy_animation_get_action, get(), action);
    }
    Result<cfy_frame_info> frame(uint32_t action, uint32_t frame) const {
        return detail::fill<cfy_frame_info>(cfy_animation_get_frame, get(), action, frame);
    }
    Result<cfy_marker> marker(uint32_t action, uint32_t frame, uint32_t index) const {
        return detail::fill<cfy_marker>(cfy_animation_get_marker, get(), action, frame, index);
    }
    Result<cfy_box> box(uint32_t action, uint32_t frame, uint32_t index) const {
        return detail::fill<cfy_box>(cfy_animation_get_box, get(), action, frame, index);
    }
    Result<cfy_part> part(uint32_t action, uint32_t frame, uint32_t index) const {
        return detail::fill<cfy_part>(cfy_animation_get_part, get(), action, frame, index);
    }
    Result<cfy_sprite> sprite(uint32_t index) const {
        return detail::fill<cfy_sprite>(cfy_animation_get_sprite, get(), index);
    }

    // For node trees.
    Result<uint32_t> findNode(Text name) const { return detail::ask<uint32_t>(cfy_animation_find_node, get(), name); }
    Result<cfy_node_info> node(uint32_t node) const {
        return detail::fill<cfy_node_info>(cfy_animation_get_node, get(), node);
    }
    Result<cfy_image_info> image(uint32_t image) const {
        return detail::fill<cfy_image_info>(cfy_animation_get_image, get(), image);
    }
    Result<cfy_cue> cue(uint32_t action, uint32_t index) const {
        return detail::fill<cfy_cue>(cfy_animation_get_cue, get(), action, index);
    }
    Result<Animation> nested(uint32_t node, float* speed = nullptr) const {
        cfy_animation* raw = nullptr;
        Status status = cfy_animation_get_nested(get(), node, &raw, speed);
        return Result<Animation>(std::move(status), Animation(raw));
    }

    // For skeletons: the names of their skins and IKs.
    Result<const char*> skin(uint32_t skin) const {
        return detail::ask<const char*>(cfy_animation_get_skin, get(), skin);
    }
    Result<const char*> ik(uint32_t ik) const { return detail::ask<const char*>(cfy_animation_get_ik, get(), ik); }

    // For armatures: what the file states.
    Result<cfy_armature_data> armatureData() const {
        return detail::fill<cfy_armature_data>(cfy_animation_get_armature_data, get());
    }
    Result<cfy_bone_data> boneData(uint32_t bone) const {
        return detail::fill<cfy_bone_data>(cfy_animation_get_bone_data, get(), bone);
    }
    Result<cfy_display_data> displayData(uint32_t bone, uint32_t display) const {
        return detail::fill<cfy_display_data>(cfy_animation_get_display_data, get(), bone, display);
    }
    Result<cfy_movement_data> movementData(uint32_t movement) const {
        return detail::fill<cfy_movement_data>(cfy_animation_get_movement_data, get(), movement);
    }
    Result<cfy_track_data> trackData(uint32_t movement, uint32_t track) const {
        return detail::fill<cfy_track_data>(cfy_animation_get_track_data, get(), movement, track);
    }
    Result<cfy_key_data> keyData(uint32_t movement, uint32_t track, uint32_t key) const {
        return detail::fill<cfy_key_data>(cfy_animation_get_key_data, get(), movement, track, key);
    }
    Result<cfy_texture_data> textureData(uint32_t texture) const {
        return detail::fill<cfy_texture_data>(cfy_animation_get_texture_data, get(), texture);
    }
    Range<cfy_vec2> contour(uint32_t texture, uint32_t contour) const {
        return detail::list<cfy_vec2>(cfy_animation_get_contour, get(), texture, contour);
    }
};

// Node values for a clock of your own.
class Pose : public detail::Owner<cfy_pose, cfy_pose_destroy> {
public:
    explicit Pose(cfy_pose* raw = nullptr) : Owner(raw) {}
    static Result<Pose> create(const Animation& animation) {
        return detail::make<Pose>(cfy_pose_create, animation.get());
    }

    Result<cfy_sample> sample(uint32_t action, float frame, bool all = false) {
        return detail::fill<cfy_sample>(cfy_pose_sample, get(), action, frame, all);
    }
    Result<cfy_sample> moveTimeline(float from, float to, uint32_t how) {
        return detail::fill<cfy_sample>(cfy_pose_move_timeline, get(), from, to, how);
    }
};

// Calls chain; the first failure is kept, and Library::define reports it.
class Builder : public detail::Owner<cfy_builder, cfy_builder_destroy> {
public:
    explicit Builder(Text name) : Owner(*detail::ask<cfy_builder*>(cfy_builder_create, name)) {}

    Builder& action(Text action, const cfy_action_options& options) {
        return note(cfy_builder_set_action(get(), action, &options));
    }
    Builder& frame(Text action, Text name) { return note(cfy_builder_add_frame(get(), action, name)); }
    Builder& pattern(Text action, Text pattern, uint32_t first, uint32_t last, bool allowGaps = false) {
        return note(cfy_builder_add_pattern(get(), action, pattern, first, last, allowGaps));
    }
    Builder& image(Text action, Text path) { return note(cfy_builder_add_image(get(), action, path, nullptr)); }
    Builder& image(Text action, Text path, cfy_rect rect) {
        return note(cfy_builder_add_image(get(), action, path, &rect));
    }
    // Without `fps` the action is a still.
    Builder& strip(Text action, Text path, uint32_t count, float fps = 0) {
        return grid(action, path, count, count, fps);
    }
    Builder& grid(Text action, Text path, uint32_t count, uint32_t columns, float fps = 0) {
        return note(cfy_builder_add_grid(get(), action, path, count, columns, fps));
    }
    Builder& duration(Text action, uint32_t frame, Flicks time) {
        return note(cfy_builder_set_duration(get(), action, frame, time));
    }
    Builder& marker(Text action, uint32_t frame, Text name, Text payload = Text()) {
        return note(cfy_builder_add_marker(get(), action, frame, name, payload));
    }
    Builder& box(Text action, uint32_t frame, Text name, cfy_rect rect) {
        return note(cfy_builder_add_box(get(), action, frame, name, rect));
    }
    Builder& part(Text action, uint32_t frame, Text slice, cfy_vec2 offset, float degrees = 0, bool flipX = false,
                  bool flipY = false) {
        return note(cfy_builder_add_part(get(), action, frame, slice, offset, degrees, flipX, flipY));
    }
    // Names the part that the frame got last or, without parts, its own picture.
    Builder& slot(Text action, uint32_t frame, Text name) {
        return note(cfy_builder_set_slot(get(), action, frame, name));
    }
    const Status& status() const { return status_; }

private:
    Builder& note(cfy_status code) {
        if (status_) status_ = code;
        return *this;
    }

    Status status_;
};

class Library : public detail::Owner<cfy_library, cfy_library_destroy> {
public:
    // Reads files from the current directory.
    Library() : Owner(*detail::ask<cfy_library*>(cfy_library_create, nullptr)) {}
    explicit Library(cfy_library* raw) : Owner(raw) {}
    static Result<Library> create(const cfy_library_options& options) {
        return detail::make<Library>(cfy_library_create, &options);
    }

    // The animation is empty for a file that has only sprites.
    Result<Animation> load(Text path) { return detail::make<Animation>(cfy_library_load, get(), path); }
    Result<Animation> load(Text path, const std::string& bytes) {
        return detail::make<Animation>(cfy_library_load_bytes, get(), path, bytes.data(), bytes.size());
    }
    Result<Animation> define(const Builder& builder) {
        if (!builder.status()) return builder.status();
        return detail::make<Animation>(cfy_library_define, get(), builder.get());
    }
    Status unload(Text path) { return cfy_library_unload(get(), path); }
    Status expire() { return cfy_library_expire(get()); }
    Result<Animation> refresh(Text path) { return detail::make<Animation>(cfy_library_refresh, get(), path); }
    Status reload(Text path, bool* changed = nullptr) { return cfy_library_reload(get(), path, changed); }
    Status reload(Text path, const std::string& bytes, bool* changed = nullptr) {
        return cfy_library_reload_bytes(get(), path, bytes.data(), bytes.size(), changed);
    }

    Result<cfy_request> request(Text path) { return detail::ask<cfy_request>(cfy_library_request, get(), path); }
    Result<cfy_request> request(Text path, const std::string& bytes) {
        return detail::ask<cfy_request>(cfy_library_request_bytes, get(), path, bytes.data(), bytes.size());
    }
    Status cancel(cfy_request request) { return cfy_library_cancel(get(), request); }
    Status waitForReader() { return cfy_library_wait_for_reader(get()); }
    // Its `request` is 0 if none is ready.
    cfy_completion poll() { return *detail::fill<cfy_completion>(cfy_library_poll, get()); }
    // From 0 to 1; 1 when idle.
    float progress() {
        uint32_t done = 0, total = 0;
        cfy_library_get_progress(get(), &done, &total);
        return total == 0 ? 1.0f : static_cast<float>(done) / static_cast<float>(total);
    }

    Result<Animation> animation(Text path) { return detail::make<Animation>(cfy_library_get_animation, get(), path); }
    Result<Animation> animationAt(Text path, uint32_t index) {
        return detail::make<Animation>(cfy_library_get_animation_at, get(), path, index);
    }
    // The frames of a sheet, or of the one that has that frame, for a skin or an override.
    Result<Animation> pictures(Text sheetOrFrame) {
        return detail::make<Animation>(cfy_library_get_pictures, get(), sheetOrFrame);
    }
    // The last loaded animation that has an action of that name.
    Result<Animation> findAction(Text name, uint32_t* index = nullptr) {
        cfy_animation* raw = nullptr;
        Status status = cfy_library_find_action(get(), name, &raw, index);
        return Result<Animation>(std::move(status), Animation(raw));
    }
    Result<cfy_sprite> sprite(Text name, Text atlas = Text()) {
        return detail::fill<cfy_sprite>(cfy_library_find_sprite, get(), atlas, name);
    }
    Range<cfy_sprite> sprites(Text atlas) { return detail::list<cfy_sprite>(cfy_library_get_sprites, get(), atlas); }
    Range<const char*> textures(Text path) { return detail::list<const char*>(cfy_library_get_textures, get(), path); }
    Range<const char*> files(Text path) { return detail::list<const char*>(cfy_library_get_files, get(), path); }
    Range<const char*> takeWarnings() { return detail::list<const char*>(cfy_library_take_warnings, get()); }
};

}  // namespace celfray
