// The drop-in action's clock, against the manager's.
#include <celfray/detail/mirror.hpp>
#include <celfray/detail/reel.hpp>
#include <random>

#include "clips.hpp"

using celfray::detail::Reel;
using celfray::detail::ReelCursor;

TEST(aReelPlaysAsTheManagerDoes) {
    std::mt19937 random(1);
    for (int round = 0; round < 400; ++round) {
        const uint32_t frames = 1 + random() % 6, marked = random() % frames, loops = random() % 4;
        const celfray::Animation animation = clips(frames, {marked}, loops, random() % 4);
        celfray::Manager manager;
        const cfy_instance id = *manager.spawn(animation);
        manager.play(id);
        const Reel reel = Reel::of(animation, 0);
        ReelCursor cursor;
        cursor.start(reel, reel.loops);
        for (cfy_time now = 0; now < 4000 * MS;) {
            const cfy_time dt = random() % 12 * 50 * MS;
            manager.advance(dt);
            int markers = 0;
            for (const cfy_event& event : manager.events()) markers += event.kind == CFY_EVENT_MARKER;
            now += dt;
            for (uint32_t budget = ReelCursor::BUDGET; cursor.runToMarker(now, budget);) --markers;
            EQUAL(markers, 0);
            EQUAL(cursor.beat()->frame, manager.state(id)->frame);
            EQUAL(cursor.isFinished(), manager.state(id)->phase == CFY_PHASE_FINISHED);
        }
    }
}

TEST(anEnormousStepIsBoundedAndExact) {
    const Reel reel = Reel::of(clips(3, {1}), 0);
    ReelCursor cursor;
    cursor.start(reel, 0);
    int markers = 0;
    for (uint32_t budget = ReelCursor::BUDGET; cursor.runToMarker(3000000000 * MS + 250 * MS, budget);) ++markers;
    CHECK(markers < ReelCursor::BUDGET && cursor.beat()->frame == 2);
}

TEST(aMirrorRemovesWhatIsNoLongerListed) {
    celfray::detail::Mirror<std::string> mirror;
    std::string removed;
    const auto remove = [&](std::string& name) { removed += name, CHECK(!mirror.find(1)); };
    *mirror.touch(1).first = "a";
    *mirror.touch(2).first = "b";
    mirror.sweep(remove);
    CHECK(!mirror.touch(2).second && mirror.touch(3).second);
    mirror.sweep(remove);
    EQUAL(removed, "a");
}
