// What the drop-in timeline knows of its scene, and its clock.
#include <celfray/detail/score.hpp>

#include "check.hpp"

using celfray::detail::FrameClock;

using celfray::detail::Score;
using celfray::detail::Transitions;

static celfray::Animation hero() { return *celfray::Library().load(FIXTURES "/hero.csb"); }

static std::string namesOf(const std::vector<const Score::Event*>& events) {
    std::string names;
    for (const Score::Event* event : events) names += event->name + " ";
    return names;
}

TEST(aScoreHoldsClipsEventsAndNestedRoots) {
    const Score score(hero());
    CHECK(score.advances);
    CHECK(score.isEngineFormat);
    EQUAL(score.clips.at(1).name, "attack");
    EQUAL(score.clips.at(1).last, 20);
    EQUAL(score.events.at(1).node, *score.scene.findNode("body"));
    EQUAL(namesOf(score.eventsBetween(5, 39)), "step hit ");
    CHECK(score.hasEventOn(15));
    for (const int frame : {-1, 9, 41}) CHECK(!score.hasEventOn(frame));
    EQUAL(score.nestedRoots.at(0), *score.scene.findNode("magic"));
    EQUAL(score.nodeWithTag(11), 5);
    EQUAL(score.nodeWithTag(10), CFY_NONE);
    CHECK(!Score(*celfray::Library().load(FIXTURES "/hero.csd")).isEngineFormat);
}

// The events are on frames 5, 15 and 40.
TEST(aSeekFiresTheKeyInForceIfItIsNewAndInRange) {
    const Score score(hero());
    EQUAL(namesOf(score.eventsOf({0, 20, 0, 40, true})), "hit ");
    EQUAL(namesOf(score.eventsOf({16, 20, 0, 40, true})), "");
    EQUAL(namesOf(score.eventsOf({0, 20, 16, 40, true})), "");
    EQUAL(namesOf(score.eventsOf({-1, 4, 0, 40, true})), "");
}

TEST(aPassFiresItsFirstEventUnlessThatHasJustBeenHeard) {
    const Score score(hero());
    EQUAL(namesOf(score.eventsOf({20, 15, 15, 20, true})), "hit ");
    EQUAL(namesOf(score.eventsOf({15, 15, 15, 20, false})), "");
    // The engine fires a node's last key whenever it is sought.
    EQUAL(namesOf(score.eventsOf({40, 40, 40, 40, false})), "end ");
}

TEST(aRememberedTransitionIsWhatAFreshOneWouldBe) {
    const celfray::Animation scene = hero();
    Transitions shared(scene);
    float shown = Transitions::UNKNOWN;
    size_t listed = 0;
    for (int round = 0; round < 4; ++round) {
        const uint32_t how = round % 2 ? CFY_MOVE_SEEKS : 0;
        for (const float frame : {0.f, 1.f, 2.f, 0.f, 1.f, 2.f, 2.5f, 8.f, 1.f, 2.f, 900.f, 3.f}) {
            const auto remembered = shared.between(shown, frame, how),
                       fresh = Transitions(scene).between(shown, frame, how);
            EQUAL(remembered->cues.size(), fresh->cues.size());
            EQUAL(remembered->changes.size(), fresh->changes.size());
            for (size_t index = 0; index < fresh->changes.size(); ++index, ++listed) {
                const Transitions::Change &one = remembered->changes[index], &other = fresh->changes[index];
                EQUAL(one.properties, other.properties);
                if (one.properties & CFY_PROPERTY_POSITION) EQUAL(one.pose.position.x, other.pose.position.x);
            }
            shown = frame;
        }
    }
    CHECK(listed > 48);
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
