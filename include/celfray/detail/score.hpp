// What a drop-in timeline needs of its scene, read once and shared; and its clock. No engine type appears here.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "transitions.hpp"

namespace celfray {
namespace detail {

struct Score {
    struct Clip {
        std::string name;
        int first, last;
    };
    struct Event {
        int frame;
        uint32_t node;
        std::string name;
    };
    struct Nested {
        uint32_t node;
        Animation animation;
        float speed;
        // By frame.
        std::vector<cfy_cue> cues;
    };

    int duration;
    float speed;
    bool advances;
    uint32_t nodeCount;
    std::vector<Clip> clips;
    // By frame.
    std::vector<Event> events;
    // Only those that lie in no other nested file.
    std::vector<Nested> nested;
    // The sprite of each image.
    std::vector<uint32_t> sprites;
    mutable Transitions transitions;

    explicit Score(const Animation& scene) : transitions(scene) {
        const cfy_animation_info info = scene.info();
        const cfy_action_info whole = *scene.action(0);
        duration = info.duration, speed = info.speed, nodeCount = info.node_count;
        // A speed of 0 in the file can be raised; a timeline without keys never moves.
        advances = duration > 0 && (!whole.still || speed <= 0);
        for (uint32_t action = 1; action < info.action_count; ++action) {
            const cfy_action_info clip = *scene.action(action);
            clips.push_back({clip.name, static_cast<int>(clip.first_frame), static_cast<int>(clip.last_frame)});
        }
        for (uint32_t image = 0; image < info.image_count; ++image) sprites.push_back(scene.image(image)->sprite);
        readNodes(scene);
        busy_.resize(whole.frame_count);
        for (uint32_t frame = 0; frame < whole.frame_count; ++frame) {
            for (uint32_t index = 0, count = scene.frame(0, frame)->marker_count; index < count; ++index) {
                const cfy_marker marker = *scene.marker(0, frame, index);
                events.push_back({static_cast<int>(frame), marker.node, marker.name});
                busy_[frame] = true;
            }
        }
        for (uint32_t index = 0; index < whole.cue_count; ++index) {
            const cfy_cue cue = *scene.cue(0, index);
            for (Nested& target : nested) {
                if (target.node == cue.node) target.cues.push_back(cue);
            }
            if (cue.frame < busy_.size()) busy_[cue.frame] = true;
        }
    }

    // Whether a frame has an event or a cue.
    bool isBusy(int frame) const {
        return static_cast<size_t>(frame) < busy_.size() && busy_[static_cast<size_t>(frame)];
    }

    // The node that keys with this action tag move, or CFY_NONE.
    uint32_t nodeWithTag(int32_t tag) const {
        const auto after = std::upper_bound(tags_.begin(), tags_.end(), std::make_pair(tag, uint32_t(CFY_NONE)));
        return after != tags_.begin() && (after - 1)->first == tag ? (after - 1)->second : CFY_NONE;
    }

private:
    void readNodes(const Animation& scene) {
        for (uint32_t node = 0, outside = 0; node < nodeCount; ++node) {
            const cfy_node_info info = *scene.node(node);
            tags_.emplace_back(info.action_tag, node);
            if (!info.nests || node < outside) continue;
            float nestedSpeed = 1;
            Animation animation = *scene.nested(node, &nestedSpeed);
            outside = node + animation.info().node_count;
            nested.push_back(Nested{node, std::move(animation), nestedSpeed, {}});
        }
        std::sort(tags_.begin(), tags_.end());
    }

    std::vector<std::pair<int32_t, uint32_t>> tags_;
    std::vector<bool> busy_;
};

// Pays out time one frame of 1/60 s at a time, and keeps the rest.
class FrameClock {
public:
    // Frames that one step enters one by one; after that, whole passes are skipped.
    enum { BUDGET = 4096 };

    // A negative speed rewinds. A speed that is not a number stands still.
    void add(cfy_time time, float speed) {
        if (std::isfinite(speed)) owed_ += static_cast<double>(time) * speed;
        entered_ = 0;
    }

    // 1 or -1 for a frame that is due, else 0. `pass` is the number of frames in the range being played.
    int take(int pass) {
        if (owed_ >= 0 && owed_ < frame()) return 0;
        if (++entered_ == BUDGET) owed_ = std::fmod(owed_, pass * frame()) + std::copysign(pass * frame(), owed_);
        const int direction = owed_ < 0 ? -1 : 1;
        owed_ -= direction * frame();
        return direction;
    }

    // The part of the present frame that has gone by.
    float fraction() const { return owed_ > 0 && owed_ < frame() ? static_cast<float>(owed_ / frame()) : 0; }
    void clear() { owed_ = 0; }

private:
    static double frame() { return CFY_SECOND / 60; }

    double owed_ = 0;
    uint32_t entered_ = 0;
};

}  // namespace detail
}  // namespace celfray
