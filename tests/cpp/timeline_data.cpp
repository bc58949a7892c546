// What the drop-in timeline knows of its scene, and its clock.
#include <celfray/detail/timeline_clock.hpp>
#include <celfray/detail/timeline_data.hpp>

#include <doctest/doctest.h>

using celfray::detail::TimelineClock;
using celfray::detail::TimelineData;
using celfray::detail::Transitions;

static celfray::Animation hero() { return *celfray::Library().load(FIXTURES "/hero.csb"); }

static std::string namesOf(const std::vector<const TimelineData::Event*>& events) {
    std::string names;
    for (const TimelineData::Event* event : events) names += event->name + " ";
    return names;
}

TEST_CASE("a data holds clips events and nested roots") {
    const TimelineData data(hero());
    REQUIRE(data.advances);
    REQUIRE(data.isEngineFormat);
    CHECK_EQ(data.clips.at(1).name, "attack");
    CHECK_EQ(data.clips.at(1).last, 20);
    CHECK_EQ(data.events.at(1).node, *data.scene.findNode("body"));
    CHECK_EQ(namesOf(data.eventsBetween(5, 39)), "step hit ");
    REQUIRE(data.hasEventOn(15));
    for (const int frame : {-1, 9, 41}) REQUIRE(!data.hasEventOn(frame));
    CHECK_EQ(data.nestedRoots.at(0), *data.scene.findNode("magic"));
    CHECK_EQ(data.nodeWithTag(11), 5);
    CHECK_EQ(data.nodeWithTag(10), CFY_NONE);
    REQUIRE(!TimelineData(*celfray::Library().load(FIXTURES "/hero.csd")).isEngineFormat);
}

// The events are on frames 5, 15 and 40.
TEST_CASE("a seek fires the key in force if it is new and in range") {
    const TimelineData data(hero());
    CHECK_EQ(namesOf(data.eventsOf({0, 20, 0, 40, true})), "hit ");
    CHECK_EQ(namesOf(data.eventsOf({16, 20, 0, 40, true})), "");
    CHECK_EQ(namesOf(data.eventsOf({0, 20, 16, 40, true})), "");
    CHECK_EQ(namesOf(data.eventsOf({-1, 4, 0, 40, true})), "");
}

TEST_CASE("a pass fires its first event unless that has just been heard") {
    const TimelineData data(hero());
    CHECK_EQ(namesOf(data.eventsOf({20, 15, 15, 20, true})), "hit ");
    CHECK_EQ(namesOf(data.eventsOf({15, 15, 15, 20, false})), "");
    // The engine fires a node's last key whenever it is sought.
    CHECK_EQ(namesOf(data.eventsOf({40, 40, 40, 40, false})), "end ");
}

TEST_CASE("a remembered transition is what a fresh one would be") {
    const celfray::Animation scene = hero();
    Transitions shared(scene);
    float shown = Transitions::UNKNOWN;
    size_t listed = 0;
    for (int round = 0; round < 4; ++round) {
        const uint32_t how = round % 2 ? CFY_MOVE_SEEKS : 0;
        for (const float frame : {0.f, 1.f, 2.f, 0.f, 1.f, 2.f, 2.5f, 8.f, 1.f, 2.f, 900.f, 3.f}) {
            const auto remembered = shared.between(shown, frame, how),
                       fresh = Transitions(scene).between(shown, frame, how);
            CHECK_EQ(remembered->cues.size(), fresh->cues.size());
            CHECK_EQ(remembered->changes.size(), fresh->changes.size());
            for (size_t index = 0; index < fresh->changes.size(); ++index, ++listed) {
                const Transitions::Change &one = remembered->changes[index], &other = fresh->changes[index];
                CHECK_EQ(one.properties, other.properties);
                if (one.properties & CFY_PROPERTY_POSITION) CHECK_EQ(one.pose.position.x, other.pose.position.x);
            }
            shown = frame;
        }
    }
    REQUIRE(listed > 48);
}

TEST_CASE("a frame clock keeps its remainder and bounds a long step") {
    TimelineClock clock;
    const TimelineClock::Place start = {0, 0, 6, true};
    int entered = 0;
    const auto step = [&](cfy_time time, float speed) {
        clock.beginStep(start, speed, time);
        while (clock.next(start) != CFY_STOP_CAUGHT_UP) ++entered;
    };
    for (int tick = 0; tick < 144; ++tick) step(CFY_SECOND / 144, 0.5f);
    REQUIRE(entered == 30);
    REQUIRE(clock.fraction() == 0);
    step(CFY_SECOND / 40, -1);
    REQUIRE(clock.frame() == 0);
    REQUIRE(clock.fraction() == doctest::Approx(0.5f));
    step(CFY_SECOND * 100000, 1);
    REQUIRE(clock.frame() == 6000000 % 7);
    REQUIRE(entered < 4096 + 50);
}

TEST_CASE("a timeline that turns round at the start of a frame goes back one frame a tick") {
    TimelineClock clock;
    const TimelineClock::Place place = {3, 0, 6, false};
    for (const int expected : {2, 1, 0}) {
        clock.beginStep(place, -1, CFY_SECOND / 60);
        CHECK_EQ(clock.next(place), CFY_STOP_FRAME);
        CHECK_EQ(clock.frame(), expected);
        CHECK_FALSE(clock.isDue());
    }
}
