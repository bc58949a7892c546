// A clock without a manager, for a host that steps each of its players by itself.
#pragma once

#include <cstdint>
#include <vector>

#include "core.hpp"

namespace celfray {

using Passes = detail::Defaulted<cfy_passes, cfy_passes_init>;

class Timing : public detail::Owner<cfy_timing, cfy_timing_destroy> {
public:
    using Owner::Owner;

    // `stops` says for each frame whether entering it stops a run.
    static Result<Timing> create(const std::vector<cfy_time>& lengths, const std::vector<uint8_t>& stops) {
        if (stops.size() != lengths.size()) return Status(CFY_ERROR_ARGUMENT, "each frame needs a length and a flag");
        return detail::make<Timing>(cfy_timing_create, lengths.data(), stops.data(), lengths.size());
    }

    Result<cfy_time> length(const Passes& passes) const {
        return detail::ask<cfy_time>(cfy_timing_get_length, get(), &passes);
    }
};

// Until it is started, nothing is ever due.
class Clock {
public:
    Clock() : raw_() { raw_.due = INT64_MAX; }

    Status start(const Timing& timing, const Passes& passes) { return cfy_clock_start(&raw_, timing.get(), &passes); }
    Status goOnWith(const Timing& timing, const Passes& passes) {
        return cfy_clock_go_on_with(&raw_, timing.get(), &passes);
    }
    Status setSpeed(const Timing& timing, double speed, cfy_time now) {
        return cfy_clock_set_speed(&raw_, timing.get(), speed, now);
    }

    bool isDue(cfy_time now) const { return now >= raw_.due; }

    // Runs to the next frame that stops it, and returns a CFY_STOP constant. A run that fails has caught up.
    int run(const Timing& timing, cfy_time now) {
        return isDue(now) && cfy_clock_run(&raw_, timing.get(), now) == CFY_OK ? raw_.stop : CFY_STOP_CAUGHT_UP;
    }

    bool isFinished() const { return raw_.stop == CFY_STOP_FINISHED; }
    uint32_t frame() const { return raw_.frame; }
    // When the frame on show was entered; once finished, when the last one ended.
    cfy_time entered() const { return raw_.entered; }
    Result<float> position(const Timing& timing, cfy_time now) const {
        return detail::ask<float>(cfy_clock_get_position, &raw_, timing.get(), now);
    }

private:
    cfy_clock raw_;
};

}  // namespace celfray
