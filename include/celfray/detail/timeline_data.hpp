// What a drop-in timeline needs of its scene, read once and shared. No engine type appears here.
#pragma once

#include <algorithm>
#include <climits>
#include <map>
#include <vector>

#include "transitions.hpp"

namespace celfray {
namespace detail {

struct TimelineData {
    struct Clip {
        std::string name;
        int first, last;
    };
    struct Event {
        int frame;
        // The frame of its node's next event, or INT_MAX.
        int until;
        uint32_t node;
        std::string name;

        bool isInForceAt(int at) const { return frame <= at && at < until; }
    };
    struct Image {
        // What the engine's texture key has: a frame's name, or the full path of a loose image.
        std::string name;
        uint32_t sprite;
    };
    // A jump to the frame `to`, in a range from `first` to `last`.
    struct Seek {
        // Negative if the timeline has been nowhere yet.
        int from;
        int to, first, last;
        // Whether it starts a pass whose first events have yet to be heard.
        bool startsPass;
    };

    Animation scene;
    // The version of `scene` that the rest was read from.
    uint64_t identity;
    int duration;
    float speed;
    bool advances;
    // Whether the engine can read the scene's timeline too.
    bool isEngineFormat;
    uint32_t nodeCount;
    std::vector<Clip> clips;
    // By frame.
    std::vector<Event> events;
    std::vector<Image> images;
    // The nodes that stand for nested scenes.
    std::vector<uint32_t> nestedRoots;
    mutable Transitions transitions;

    explicit TimelineData(const Animation& animation) : scene(animation.share()), transitions(scene) {
        const cfy_animation_info info = scene.info();
        identity = info.identity;
        duration = info.duration;
        speed = info.speed;
        nodeCount = info.node_count;
        // A speed of 0 in the file can be raised; a timeline without keys never moves.
        advances = !scene.action(0)->still || speed <= 0 || duration <= 0;
        const std::string format = info.format;
        isEngineFormat = format == "Cocos Studio csb" || format == "Cocos Studio early timeline JSON";
        for (uint32_t action = 1; action < info.action_count; ++action) {
            const cfy_action_info clip = *scene.action(action);
            clips.push_back({clip.name, static_cast<int>(clip.first_frame), static_cast<int>(clip.last_frame)});
        }
        for (uint32_t index = 0; index < info.image_count; ++index) readImage(*scene.image(index));
        readNodes();
        readEvents();
    }

    bool hasEventOn(int frame) const {
        return static_cast<size_t>(frame) < hasEvent_.size() && hasEvent_[static_cast<size_t>(frame)];
    }

    std::vector<const Event*> eventsBetween(int first, int last) const {
        const auto isBefore = [](const Event& event, int frame) { return event.frame < frame; };
        std::vector<const Event*> found;
        auto event = std::lower_bound(events.begin(), events.end(), first, isBefore);
        for (; event != events.end() && event->frame <= last; ++event) found.push_back(&*event);
        return found;
    }

    // The engine fires the key in force, unless it was in force before and is not its node's last. It thereby loses
    // the first events of a pass, which fire here.
    std::vector<const Event*> eventsOf(const Seek& seek) const {
        std::vector<const Event*> fired = eventsBetween(seek.first, std::min(seek.to, seek.last));
        const auto isSilent = [&](const Event* event) {
            const bool isNew = !event->isInForceAt(seek.from) || (seek.startsPass && event->frame == seek.to);
            return !event->isInForceAt(seek.to) || !(isNew || event->until == INT_MAX);
        };
        fired.erase(std::remove_if(fired.begin(), fired.end(), isSilent), fired.end());
        return fired;
    }

    // The node that keys with this action tag move, or CFY_NONE.
    uint32_t nodeWithTag(int32_t tag) const {
        const auto after = std::upper_bound(tags_.begin(), tags_.end(), std::make_pair(tag, uint32_t(CFY_NONE)));
        return after != tags_.begin() && (after - 1)->first == tag ? (after - 1)->second : CFY_NONE;
    }

private:
    void readImage(const cfy_image_info& image) {
        const cfy_sprite sprite = image.sprite == CFY_NONE ? cfy_sprite() : *scene.sprite(image.sprite);
        images.push_back({sprite.origin == CFY_ORIGIN_IMAGE ? sprite.texture : image.key, image.sprite});
    }

    void readNodes() {
        for (uint32_t node = 0; node < nodeCount; ++node) {
            const cfy_node_info info = *scene.node(node);
            tags_.emplace_back(info.action_tag, node);
            if (info.nests) nestedRoots.push_back(node);
        }
        std::sort(tags_.begin(), tags_.end());
    }

    void readEvents() {
        hasEvent_.resize(scene.action(0)->frame_count);
        for (uint32_t frame = 0; frame < hasEvent_.size(); ++frame) {
            for (uint32_t index = 0, count = scene.frame(0, frame)->marker_count; index < count; ++index) {
                const cfy_marker marker = *scene.marker(0, frame, index);
                events.push_back({static_cast<int>(frame), INT_MAX, marker.node, marker.name});
                hasEvent_[frame] = true;
            }
        }
        std::map<uint32_t, const Event*> next;
        for (auto event = events.rbegin(); event != events.rend(); ++event) {
            const Event*& after = next[event->node];
            if (after) event->until = after->frame > event->frame ? after->frame : after->until;
            after = &*event;
        }
    }

    std::vector<std::pair<int32_t, uint32_t>> tags_;
    std::vector<bool> hasEvent_;
};

}  // namespace detail
}  // namespace celfray
