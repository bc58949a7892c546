// The drop-in action's clock, against the manager's.
#include <celfray/detail/frame_sequence.hpp>
#include <celfray/detail/mirror.hpp>
#include <random>

#include "clips.hpp"

using celfray::detail::FrameSequence;
using celfray::detail::SequenceCursor;

TEST_CASE("a sequence plays as the manager does") {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
        const uint32_t frames = 1 + random() % 6, marked = random() % frames, loops = random() % 4;
        const celfray::Animation animation = clips(frames, {marked}, loops, random() % 4);
        celfray::Manager manager;
        const cfy_instance id = *manager.spawn(animation);
        manager.play(id);
        const FrameSequence sequence = FrameSequence::of(animation, 0);
        SequenceCursor cursor;
        cursor.start(sequence, sequence.loops);
        for (cfy_time now = 0; now < 4000 * MS;) {
            const cfy_time dt = random() % 12 * 50 * MS;
            manager.advance(dt);
            int markers = 0;
            for (const cfy_event& event : manager.events()) markers += event.kind == CFY_EVENT_MARKER;
            now += dt;
            for (uint32_t budget = SequenceCursor::BUDGET; cursor.runToMarker(now, budget);) --markers;
            CHECK_EQ(markers, 0);
            CHECK_EQ(cursor.entry()->frame, manager.state(id)->frame);
            CHECK_EQ(cursor.isFinished(), manager.state(id)->phase == CFY_PHASE_FINISHED);
        }
    }
}

TEST_CASE("an enormous step is bounded and exact") {
    const FrameSequence sequence = FrameSequence::of(clips(3, {1}), 0);
    SequenceCursor cursor;
    cursor.start(sequence, 0);
    int markers = 0;
    for (uint32_t budget = SequenceCursor::BUDGET; cursor.runToMarker(3000000000 * MS + 250 * MS, budget);) ++markers;
    REQUIRE(markers < SequenceCursor::BUDGET);
    REQUIRE(cursor.entry()->frame == 2);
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
