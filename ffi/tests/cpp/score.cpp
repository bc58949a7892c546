// What the drop-in timeline knows of its scene, and its clock.
#include <celfray/detail/score.hpp>

#include "check.hpp"

using celfray::detail::FrameClock;

TEST(aScoreHoldsClipsEventsAndCues) {
    const celfray::Animation hero = *celfray::Library().load(FIXTURES "/hero.csb");
    const celfray::detail::Score score(hero);
    CHECK(score.advances && score.clips.size() == 2 && score.clips[1].name == "attack" && score.clips[1].last == 20);
    CHECK(score.events.size() == 3 && score.events[1].name == "hit" && score.events[1].node == *hero.findNode("body"));
    CHECK(score.nested.size() == 1 && score.nested[0].cues.size() == 3 && score.nested[0].speed == 0.5f);
    CHECK(score.isBusy(8) && score.isBusy(15) && !score.isBusy(9) && !score.isBusy(-1) && !score.isBusy(41));
    CHECK(score.nodeWithTag(11) == 5 && score.nodeWithTag(10) == CFY_NONE);
}

TEST(sharedTransitionsGiveWhatAPoseOfItsOwnWould) {
    const celfray::Animation hero = *celfray::Library().load(FIXTURES "/hero.csb");
    celfray::detail::Transitions transitions(hero);
    celfray::Pose own = *celfray::Pose::create(hero);
    float shown = celfray::detail::Transitions::UNKNOWN;
    size_t listed = 0;
    for (const float frame : {0.f, 1.f, 2.f, 0.f, 1.f, 2.f, 2.5f, 7.f, 1.f, 2.f, 900.f, 3.f}) {
        const cfy_sample sample = *own.sample(0, frame, shown < 0);
        const celfray::Range<cfy_node_pose> nodes = sample.nodes;
        std::vector<uint32_t> changed(nodes.size());
        for (const auto& change : transitions.between(shown, frame)) {
            changed[change.node] = change.properties, ++listed;
            EQUAL(change.pose.position.x, nodes[change.node].position.x);
        }
        CHECK(std::equal(changed.begin(), changed.end(), sample.changed));
        shown = frame;
    }
    CHECK(listed > 12);
}

TEST(aFrameClockKeepsItsRemainderAndBoundsALongStep) {
    FrameClock clock;
    int frame = 0, entered = 0;
    const auto step = [&](cfy_time time, float speed) {
        clock.add(time, speed);
        for (int direction; (direction = clock.take(7)) != 0; ++entered) frame = (frame + 7 + direction) % 7;
    };
    for (int tick = 0; tick < 144; ++tick) step(CFY_SECOND / 144, 0.5f);
    CHECK(entered == 30 && clock.fraction() == 0);
    step(CFY_SECOND / 40, -1);
    CHECK(frame == 0 && clock.fraction() == 0.5f);
    step(CFY_SECOND * 100000, 1);
    CHECK(frame == 6000000 % 7 && entered < FrameClock::BUDGET + 50);
}
