// The clock of a drop-in action, which the engine drives one action at a time. No engine type appears here.
#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "../library.hpp"

namespace celfray {

// A named event on a frame.
struct Marker {
    std::string name;
    std::string payload;

    bool operator==(const Marker& other) const { return name == other.name && payload == other.payload; }
};

namespace detail {

// A clip with one pass written out in playing order.
struct FrameSequence {
    struct Entry {
        cfy_time duration;
        uint32_t frame;
        std::vector<Marker> markers;

        bool operator==(const Entry& other) const {
            return duration == other.duration && frame == other.frame && markers == other.markers;
        }
    };

    std::vector<Entry> entries;
    // The number of passes; 0 is endless.
    uint32_t loops = 1;
    // Whether the first entry is shown once more at the very end, as in a ping-pong.
    bool closes = false;
    // Whether any entry may turn out to have a marker when it is entered.
    bool marksAnywhere = false;

    bool operator==(const FrameSequence& other) const {
        return entries == other.entries && loops == other.loops && closes == other.closes &&
               marksAnywhere == other.marksAnywhere;
    }

    // Writes out an action as its file plays it.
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
        sequence.loops = static_cast<uint32_t>(info.loops);
        sequence.closes = info.direction >= CFY_DIRECTION_PING_PONG && sequence.entries.size() > 1;
        for (size_t back = sequence.entries.size() - 1; sequence.closes && --back > 0;)
            sequence.entries.push_back(Entry(sequence.entries[back]));
        if (info.still) {
            sequence.entries.assign(1, Entry{0, sequence.entries[0].frame, {}});
            sequence.closes = false;
            sequence.loops = 1;
        }
        return sequence;
    }

    FrameSequence reversed() const {
        FrameSequence sequence = *this;
        // A ping-pong reads the same from either end.
        if (!closes) std::reverse(sequence.entries.begin(), sequence.entries.end());
        return sequence;
    }

    cfy_time passLength() const {
        cfy_time length = 0;
        for (const Entry& entry : entries) length += entry.duration;
        return length;
    }
};

// A place in a sequence. It only moves forward.
class SequenceCursor {
public:
    // Entries that one call enters one by one; after that, whole passes are skipped.
    enum { BUDGET = 4096 };

    // Starts again, for `loops` passes; 0 is endless, which needs a pass that takes time.
    void start(const FrameSequence& sequence, uint32_t loops) {
        *this = SequenceCursor();
        sequence_ = &sequence;
        loops_ = loops;
        finished_ = sequence.entries.empty();
    }

    // Whether there is nothing to do before `time`.
    bool isWaitingAt(cfy_time time) const { return time < due_ || finished_; }
    bool isFinished() const { return finished_; }
    // When the present entry ends; once finished, a time that has passed.
    cfy_time due() const { return due_; }
    // When the present entry began; once finished, when the last one ended.
    cfy_time reached() const { return reached_; }
    // Null before the first entry.
    const FrameSequence::Entry* entry() const {
        return next_ == 0 ? nullptr : &sequence_->entries[closing_ ? 0 : next_ - 1];
    }

    // Enters each entry that begins by `time`, stopping early on one that may have markers, and then returning true.
    bool runToMarker(cfy_time time, uint32_t& budget) {
        while (!isWaitingAt(time)) {
            reached_ = due_;
            if (budget > 0) --budget;
            if (next_ < sequence_->entries.size()) {
                ++next_;
            } else if (!startPass(time, budget == 0)) {
                break;
            }
            due_ = reached_ + entry()->duration;
            if (sequence_->marksAnywhere || !entry()->markers.empty()) return true;
        }
        return false;
    }

private:
    bool startPass(cfy_time time, bool fold) {
        if (loops_ == 0 || done_ + 1 < loops_) {
            const cfy_time length = fold ? sequence_->passLength() : 0;
            cfy_time skipped = !fold        ? 0
                               : length > 0 ? (time - reached_) / length
                                            : std::numeric_limits<cfy_time>::max();
            if (loops_ != 0) skipped = std::min<cfy_time>(skipped, loops_ - done_ - 2);
            done_ += 1 + static_cast<uint32_t>(skipped);
            reached_ += skipped * length;
            next_ = 1;
            return true;
        }
        finished_ = closing_ || !sequence_->closes;
        closing_ = sequence_->closes;
        return !finished_;
    }

    cfy_time due_ = 0;
    const FrameSequence* sequence_ = nullptr;
    cfy_time reached_ = 0;
    size_t next_ = 0;
    uint32_t done_ = 0;
    uint32_t loops_ = 1;
    bool closing_ = false;
    bool finished_ = true;
};

}  // namespace detail
}  // namespace celfray
