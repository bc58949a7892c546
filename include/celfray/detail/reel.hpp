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
struct Reel {
    struct Beat {
        cfy_time duration;
        uint32_t frame;
        std::vector<Marker> markers;

        bool operator==(const Beat& other) const {
            return duration == other.duration && frame == other.frame && markers == other.markers;
        }
    };

    std::vector<Beat> beats;
    // The number of passes; 0 is endless.
    uint32_t loops = 1;
    // Whether the first beat is shown once more at the very end, as in a ping-pong.
    bool closes = false;
    // Whether any beat may turn out to have a marker when it is entered.
    bool marksAnywhere = false;

    bool operator==(const Reel& other) const {
        return beats == other.beats && loops == other.loops && closes == other.closes &&
               marksAnywhere == other.marksAnywhere;
    }

    // Writes out an action as its file plays it.
    static Reel of(const Animation& animation, uint32_t action) {
        const cfy_action_info info = *animation.action(action);
        Reel reel;
        for (uint32_t frame = info.first_frame; frame <= info.last_frame; ++frame) {
            const cfy_frame_info shown = *animation.frame(action, frame);
            reel.beats.push_back(Beat{shown.duration, frame, {}});
            for (uint32_t index = 0; index < shown.marker_count; ++index) {
                const cfy_marker marker = *animation.marker(action, frame, index);
                reel.beats.back().markers.push_back(Marker{marker.name, marker.payload});
            }
        }
        if (info.direction == CFY_DIRECTION_REVERSE || info.direction == CFY_DIRECTION_PING_PONG_REVERSE)
            reel = reel.reversed();
        reel.loops = static_cast<uint32_t>(info.loops);
        reel.closes = info.direction >= CFY_DIRECTION_PING_PONG && reel.beats.size() > 1;
        for (size_t back = reel.beats.size() - 1; reel.closes && --back > 0;)
            reel.beats.push_back(Beat(reel.beats[back]));
        if (info.still) reel.beats.assign(1, Beat{0, reel.beats[0].frame, {}}), reel.closes = false, reel.loops = 1;
        return reel;
    }

    Reel reversed() const {
        Reel reel = *this;
        // A ping-pong reads the same from either end.
        if (!closes) std::reverse(reel.beats.begin(), reel.beats.end());
        return reel;
    }

    cfy_time passLength() const {
        cfy_time length = 0;
        for (const Beat& beat : beats) length += beat.duration;
        return length;
    }
};

// A place in a reel. It only moves forward.
class ReelCursor {
public:
    // Beats that one call enters one by one; after that, whole passes are skipped.
    enum { BUDGET = 4096 };

    // Starts again, for `loops` passes; 0 is endless, which needs a pass that takes time.
    void start(const Reel& reel, uint32_t loops) {
        *this = ReelCursor();
        reel_ = &reel;
        loops_ = loops;
        finished_ = reel.beats.empty();
    }

    // Whether there is nothing to do before `time`.
    bool isWaitingAt(cfy_time time) const { return time < due_ || finished_; }
    bool isFinished() const { return finished_; }
    // When the present beat ends; once finished, a time that has passed.
    cfy_time due() const { return due_; }
    // When the present beat began; once finished, when the last one ended.
    cfy_time reached() const { return reached_; }
    // Null before the first beat.
    const Reel::Beat* beat() const { return next_ == 0 ? nullptr : &reel_->beats[closing_ ? 0 : next_ - 1]; }

    // Enters each beat that begins by `time`, stopping early on one that may have markers, and then returning true.
    bool runToMarker(cfy_time time, uint32_t& budget) {
        while (!isWaitingAt(time)) {
            reached_ = due_;
            if (budget > 0) --budget;
            if (next_ < reel_->beats.size()) {
                ++next_;
            } else if (!startPass(time, budget == 0)) {
                break;
            }
            due_ = reached_ + beat()->duration;
            if (reel_->marksAnywhere || !beat()->markers.empty()) return true;
        }
        return false;
    }

private:
    bool startPass(cfy_time time, bool fold) {
        if (loops_ == 0 || done_ + 1 < loops_) {
            const cfy_time length = fold ? reel_->passLength() : 0;
            cfy_time skipped = !fold        ? 0
                               : length > 0 ? (time - reached_) / length
                                            : std::numeric_limits<cfy_time>::max();
            if (loops_ != 0) skipped = std::min<cfy_time>(skipped, loops_ - done_ - 2);
            done_ += 1 + static_cast<uint32_t>(skipped);
            reached_ += skipped * length;
            next_ = 1;
            return true;
        }
        finished_ = closing_ || !reel_->closes;
        closing_ = reel_->closes;
        return !finished_;
    }

    cfy_time due_ = 0;
    const Reel* reel_ = nullptr;
    cfy_time reached_ = 0;
    size_t next_ = 0;
    uint32_t done_ = 0;
    uint32_t loops_ = 1;
    bool closing_ = false;
    bool finished_ = true;
};

}  // namespace detail
}  // namespace celfray
