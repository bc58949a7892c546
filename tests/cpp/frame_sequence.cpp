// The drop-in action's clock, against the manager's.
#include <celfray/detail/frame_sequence.hpp>
#include <celfray/detail/mirror.hpp>
#include <random>

#include "clips.hpp"

using celfray::detail::FrameSequence;

// Runs a clock to `now`, and counts the frames that stop it.
static int runTo(celfray::Clock& clock, const celfray::Timing& timing, cfy_time now) {
    for (int stops = 0;; ++stops) {
        const int stop = clock.run(timing, now);
        if (stop == CFY_STOP_CAUGHT_UP || stop == CFY_STOP_FINISHED) return stops;
    }
}

TEST_CASE("a sequence plays as the manager does") {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
        const uint32_t frames = 1 + random() % 6, marked = random() % frames, loops = random() % 4;
        const celfray::Animation animation = clips(frames, {marked}, loops, random() % 4);
        celfray::Manager manager;
        const cfy_instance id = *manager.spawn(animation);
        manager.play(id);
        const FrameSequence sequence = FrameSequence::of(animation, 0);
        const celfray::Timing timing = *sequence.timing();
        celfray::Clock clock;
        REQUIRE(clock.start(timing, sequence.passes(sequence.loops)));
        for (cfy_time now = 0; now < 4000 * MS;) {
            const cfy_time dt = random() % 12 * 50 * MS;
            manager.advance(dt);
            int markers = 0;
            for (const cfy_event& event : manager.events()) markers += event.kind == CFY_EVENT_MARKER;
            now += dt;
            CHECK_EQ(runTo(clock, timing, now), markers);
            CHECK_EQ(sequence.entries.at(clock.frame()).frame, manager.state(id)->frame);
            CHECK_EQ(clock.isFinished(), manager.state(id)->phase == CFY_PHASE_FINISHED);
        }
    }
}

TEST_CASE("an enormous step is bounded and exact") {
    const FrameSequence sequence = FrameSequence::of(clips(3, {1}), 0);
    const celfray::Timing timing = *sequence.timing();
    celfray::Clock clock;
    REQUIRE(clock.start(timing, sequence.passes(CFY_FOREVER)));
    CHECK_LT(runTo(clock, timing, 3000000000 * MS + 250 * MS), 4096);
    CHECK_EQ(clock.frame(), 2);
}

TEST_CASE("a million passes end when their time is up") {
    const FrameSequence sequence = FrameSequence::of(clips(3, {1}), 0);
    const celfray::Timing timing = *sequence.timing();
    const cfy_time length = 1000000 * (300 * MS);
    CHECK_EQ(*timing.length(sequence.passes(1000000)), length);
    celfray::Clock clock;
    REQUIRE(clock.start(timing, sequence.passes(1000000)));
    runTo(clock, timing, length - 1);
    CHECK_FALSE(clock.isFinished());
    runTo(clock, timing, length + 5);
    CHECK(clock.isFinished());
    CHECK_EQ(clock.entered(), length);
}

TEST_CASE("a clock refuses what it cannot play") {
    const celfray::Timing instant = *celfray::Timing::create({0, 0}, {0, 0});
    celfray::Passes passes;
    celfray::Clock clock;
    CHECK_EQ(clock.setSpeed(instant, 2, 0).message(), "`clock` was not set up by cfy_clock_start");
    passes.loops = CFY_FOREVER;
    CHECK_EQ(clock.start(instant, passes).code(), CFY_ERROR_ARGUMENT);
    passes.loops = 1;
    passes.last_frame = 2;
    CHECK_EQ(clock.start(instant, passes).code(), CFY_ERROR_ARGUMENT);
    CHECK_EQ(celfray::Timing::create({}, {}).message(), "a timing needs 1 to 65535 frames, not 0");
}

TEST_CASE("a mirror removes what is no longer listed") {
    celfray::detail::Mirror<std::string> mirror;
    std::string removed;
    const auto remove = [&](std::string& name) {
        removed += name;
        REQUIRE(!mirror.find(1));
    };
    *mirror.touch(1).first = "a";
    *mirror.touch(2).first = "b";
    mirror.sweep(remove);
    REQUIRE(!mirror.touch(2).second);
    REQUIRE(mirror.touch(3).second);
    mirror.sweep(remove);
    CHECK_EQ(removed, "a");
}
