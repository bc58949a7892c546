// The part of an animation that shows a battle's action, and when its markers fire.
#pragma once

#include <cmath>

#include "manager.hpp"

namespace celfray {

struct Clip {
    Clip() = default;
    // `action` is the battle's name for it.
    Clip(const cfy_picture& picture, const std::string& action)
        : name(picture.clip), firstFrame(picture.first_frame), lastFrame(picture.last_frame), loops(picture.loops) {
        for (const char* state : {"idle", "walk", "stunned", "frozen", "airborne"}) isLasting |= action == state;
    }

    bool operator==(const Clip& other) const {
        return name == other.name && firstFrame == other.firstFrame && lastFrame == other.lastFrame &&
               loops == other.loops;
    }

    // For a format that does not say whether its animations loop.
    bool shouldLoop() const { return loops < 0 ? isLasting : loops != 0; }

    // The default action, if the animation lacks the clip.
    Play playFor(const Animation& animation) const {
        const Result<uint32_t> index = name.empty() ? Result<uint32_t>(Status(), 0) : animation.findAction(name);
        if (!index || lastFrame >= static_cast<int>(animation.action(*index)->frame_count)) return Play().blendIn(0);
        Play play = Play().index(*index).blendIn(0);
        if (firstFrame >= 0) play.frames(firstFrame, lastFrame);
        return loops < 0 ? play : loops ? play.forever() : play.once();
    }

    // The file's own name for it; empty for its default action.
    std::string name;
    // Both are -1 for all of it.
    int firstFrame = -1;
    int lastFrame = -1;
    // 1, 0, or -1 if that is for the file to say.
    int loops = -1;
    // Whether it shows a state that has no end of its own, such as idle.
    bool isLasting = false;
};

struct TimedMarker {
    double seconds;
    std::string name;
    std::string payload;
};

struct ClipMarkers {
    // In order of time, over one pass if the clip loops.
    std::vector<TimedMarker> markers;
    // The length of a pass; 0 if it does not loop.
    double loopSeconds = 0;
};

// Plays the clip once, out of sight.
inline ClipMarkers markersOf(const Animation& animation, const Clip& clip) {
    ClipMarkers found;
    Manager manager;
    const Result<cfy_instance> id = manager.spawn(animation);
    if (!id || !manager.play(*id, clip.playFor(animation))) return found;
    const bool isEndless = manager.state(*id)->loops == CFY_FOREVER;
    // No step of two seconds loses an event, and no unit stays in one action for longer than this.
    for (int start = 0; start < 7200 && manager.state(*id)->phase == CFY_PHASE_PLAYING; start += 2) {
        manager.advance(seconds(2.0));
        for (const cfy_event& event : manager.events()) {
            const double time = start + static_cast<double>(event.offset) / static_cast<double>(seconds(1.0));
            if (event.kind == CFY_EVENT_MARKER) found.markers.push_back({time, event.marker, event.payload});
            if (event.kind == CFY_EVENT_LOOP && isEndless) found.loopSeconds = time;
            if (event.kind == CFY_EVENT_FINISHED || found.loopSeconds > 0) return found;
        }
    }
    return found;
}

// Passes each marker of a clip once, as the time that is shown of it grows.
class MarkerCursor {
public:
    explicit MarkerCursor(ClipMarkers clip = ClipMarkers()) : clip_(std::move(clip)) {}

    template <class Visit>
    void passTo(double time, Visit visit) {
        while (next_ < clip_.markers.size() && passStart() + clip_.markers[next_].seconds <= time + ROUNDING) {
            visit(clip_.markers[next_++]);
            if (next_ < clip_.markers.size() || clip_.loopSeconds <= 0) continue;
            next_ = 0;
            ++passes_;
        }
    }

    // For the instant at which another action takes over: a pass that would start then does not.
    template <class Visit>
    void endAt(double time, Visit visit) {
        const bool endsAPass = clip_.loopSeconds > 0 && std::fabs(std::remainder(time, clip_.loopSeconds)) < ROUNDING;
        passTo(endsAPass ? time - 3 * ROUNDING : time, visit);
    }

private:
    // A float's error at a minute.
    static constexpr double ROUNDING = 1e-5;

    double passStart() const { return passes_ * clip_.loopSeconds; }

    ClipMarkers clip_;
    size_t next_ = 0;
    unsigned passes_ = 0;
};

}  // namespace celfray
