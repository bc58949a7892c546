// Where the adapter's errors and warnings go.
#pragma once

#include "../../library.hpp"
#include "../engine/log.hpp"

namespace celfray {

using ErrorHandler = std::function<void(const std::string& message)>;

// Gets every error and warning of the adapter. By default they go to the engine's log, also in release builds.
inline ErrorHandler& errorHandler() {
    static ErrorHandler handler = [](const std::string& message) { engine::log("celfray: " + message); };
    return handler;
}

namespace detail {

inline void report(const std::string& message) {
    if (errorHandler()) errorHandler()(message);
}

// Reports a failure, and says whether all went well.
inline bool check(const Status& status) {
    if (!status) report(status.message());
    return static_cast<bool>(status);
}

// Reports a scene, a layout or an armature, which no single sprite can show.
inline bool hasFrames(const Animation& animation) {
    const cfy_animation_info info = animation.info();
    if (info.kind != CFY_KIND_CLIPS)
        report(std::string(info.path) + ": it has nodes, not frames; use ActionTimeline or Armature");
    return info.kind == CFY_KIND_CLIPS;
}

}  // namespace detail

}  // namespace celfray
