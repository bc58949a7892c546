// Small animations for the engine-free tests.
#pragma once

#include <celfray.hpp>

#include <doctest/doctest.h>

const cfy_time MS = CFY_MILLISECOND;

// "attack" has `frames` blank frames of 100 ms, with a marker named after each of `marked`; "idle" loops over two.
inline celfray::Animation clips(uint32_t frames, const std::vector<uint32_t>& marked, int32_t loops = 1,
                                int32_t direction = CFY_DIRECTION_FORWARD) {
    celfray::ActionOptions attack, idle;
    attack.fps = idle.fps = 10;
    attack.loops = loops;
    attack.direction = direction;
    celfray::Builder builder("clips");
    builder.action("attack", attack).action("idle", idle).frame("idle", "").frame("idle", "");
    for (uint32_t frame = 0; frame < frames; ++frame) builder.frame("attack", "");
    for (const uint32_t frame : marked) builder.marker("attack", frame, std::to_string(frame));
    celfray::Result<celfray::Animation> defined = celfray::Library().define(builder);
    CHECK_EQ(defined.message(), "");
    return std::move(*defined);
}
