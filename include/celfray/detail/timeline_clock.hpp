// Keeps a Clock in step with the fields of an engine timeline, which a game may set at any time.
#pragma once

#include <algorithm>
#include <cmath>

#include "../clock.hpp"

namespace celfray {
namespace detail {

class TimelineClock {
public:
    // The engine's fields. `frame` may lie outside the range.
    struct Place {
        int frame, first, last;
        bool loops;
    };

    // Drops the part of a frame that has gone by. The next step begins at the place that it is given.
    void reset() { state_ = RESET; }

    // Within a step: goes on from the next place that it is given, with the time left.
    void move() { state_ = std::max(state_, MOVED); }

    // A negative speed rewinds. One that is not a number stands still.
    void beginStep(const Place& place, float speed, cfy_time dt) {
        if (state_ != IN_PLACE) goTo(place);
        if (speed != speed_) {
            speed_ = speed;
            clock_.setSpeed(shared().timing, std::isfinite(speed) ? std::max(-1000.f, std::min(speed, 1000.f)) : 0,
                            now_);
        }
        now_ += dt;
    }

    bool isDue() const { return clock_.isDue(now_); }
    bool rewinds() const { return speed_ < 0; }

    // Enters the next frame if it is due, and returns a CFY_STOP constant.
    int next(const Place& place) {
        if (state_ != IN_PLACE) goTo(place);
        return clock_.run(shared().timing, now_);
    }

    int frame() const { return firstFrame_ + static_cast<int>(clock_.frame()); }

    // The part of the present frame that has gone by.
    float fraction() const {
        return state_ == IN_PLACE ? *clock_.position(shared().timing, now_) - static_cast<float>(clock_.frame()) : 0;
    }

private:
    enum State { IN_PLACE, MOVED, RESET };

    // Frames of 1/60 s, each of which stops a run. All timelines share them.
    struct Frames {
        Timing timing;
        size_t count = 0;
    };

    static Frames& shared() {
        static Frames frames;
        return frames;
    }

    static const Timing& timingOf(size_t leastCount) {
        Frames& frames = shared();
        if (leastCount > frames.count) {
            frames.count = std::min<size_t>(2 * leastCount, UINT16_MAX);
            frames.timing = *Timing::create(std::vector<cfy_time>(frames.count, CFY_SECOND / 60),
                                            std::vector<uint8_t>(frames.count, 1));
        }
        return frames.timing;
    }

    // A frame before the range runs into it, and one after it counts as its last.
    void goTo(const Place& place) {
        firstFrame_ = std::min(place.first, place.frame);
        const auto counted = [&](int frame) {
            return static_cast<uint32_t>(
                std::min<int64_t>(std::max<int64_t>(int64_t(frame) - firstFrame_, 0), UINT16_MAX - 1));
        };
        Passes passes;
        passes.last_frame = counted(place.last);
        passes.from_frame = std::min(counted(place.frame), passes.last_frame);
        passes.loops = place.loops ? CFY_FOREVER : 1;
        if (state_ == RESET) {
            now_ = 0;
            speed_ = 1;
            clock_.start(timingOf(passes.last_frame + 1), passes);
        } else {
            clock_.goOnWith(timingOf(passes.last_frame + 1), passes);
        }
        state_ = IN_PLACE;
    }

    State state_ = RESET;
    float speed_ = 1;
    cfy_time now_ = 0;
    Clock clock_;
    // What the clock's frame 0 is to the engine.
    int firstFrame_ = 0;
};

}  // namespace detail
}  // namespace celfray
