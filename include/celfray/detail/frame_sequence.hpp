// The frames and markers that a drop-in Animate plays. No engine type appears here.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "../clock.hpp"
#include "../library.hpp"

namespace celfray {

// A named event on a frame.
struct Marker {
    std::string name;
    std::string payload;

    bool operator==(const Marker& other) const { return name == other.name && payload == other.payload; }
};

namespace detail {

struct FrameSequence {
    struct Entry {
        cfy_time duration;
        uint32_t frame;
        std::vector<Marker> markers;

        bool operator==(const Entry& other) const {
            return duration == other.duration && frame == other.frame && markers == other.markers;
        }
    };

    // In the order in which they are first shown.
    std::vector<Entry> entries;
    // The number of passes; 0 is endless.
    uint32_t loops = 1;
    // Whether a pass goes there and back.
    bool bounces = false;
    // Whether any entry may turn out to have a marker when it is entered.
    bool marksAnywhere = false;

    bool operator==(const FrameSequence& other) const {
        return entries == other.entries && loops == other.loops && bounces == other.bounces &&
               marksAnywhere == other.marksAnywhere;
    }

    // An action as its file plays it.
    static FrameSequence of(const Animation& animation, uint32_t action) {
        const cfy_action_info info = *animation.action(action);
        FrameSequence sequence;
        for (uint32_t frame = info.first_frame; frame <= info.last_frame; ++frame) {
            const cfy_frame_info shown = *animation.frame(action, frame);
            sequence.entries.push_back(Entry{shown.duration, frame, {}});
            for (uint32_t index = 0; index < shown.marker_count; ++index) {
                const cfy_marker marker = *animation.marker(action, frame, index);
                sequence.entries.back().markers.push_back(Marker{marker.name, marker.payload});
            }
        }
        if (info.direction == CFY_DIRECTION_REVERSE || info.direction == CFY_DIRECTION_PING_PONG_REVERSE)
            sequence = sequence.reversed();
        if (info.still) {
            sequence.entries.assign(1, Entry{0, sequence.entries[0].frame, {}});
            return sequence;
        }
        sequence.loops = static_cast<uint32_t>(info.loops);
        sequence.bounces = info.direction >= CFY_DIRECTION_PING_PONG && sequence.entries.size() > 1;
        if (sequence.bounces && sequence.loops == CFY_FOREVER) sequence.writeOutWayBack();
        return sequence;
    }

    FrameSequence reversed() const {
        FrameSequence sequence = *this;
        // A ping-pong reads the same from either end.
        if (!bounces) std::reverse(sequence.entries.begin(), sequence.entries.end());
        return sequence;
    }

    // Frame n of the timing is entry n. With no entries, it has one frame of no length.
    Result<Timing> timing() const {
        std::vector<cfy_time> lengths(std::max<size_t>(entries.size(), 1));
        std::vector<uint8_t> stops(lengths.size());
        for (size_t index = 0; index < entries.size(); ++index) {
            lengths[index] = entries[index].duration;
            stops[index] = marksAnywhere || !entries[index].markers.empty();
        }
        return Timing::create(lengths, stops);
    }

    Passes passes(uint32_t count) const {
        Passes passes;
        passes.last_frame = static_cast<uint32_t>(std::max<size_t>(entries.size(), 1) - 1);
        passes.direction = bounces ? CFY_DIRECTION_PING_PONG : CFY_DIRECTION_FORWARD;
        passes.loops = count;
        return passes;
    }

private:
    // One pass of an endless ping-pong must not end on its first frame, which RepeatForever would then show twice.
    void writeOutWayBack() {
        for (size_t back = entries.size() - 2; back > 0; --back) entries.push_back(Entry(entries[back]));
        bounces = false;
    }
};

}  // namespace detail
}  // namespace celfray
