// The battle's wrapper.
#include <celfray.hpp>

#include <doctest/doctest.h>

using celfray::Battle;

TEST_CASE("b8 a battle is the same at any speed") {
    const celfray::Content content = celfray::Content::sample();
    celfray::BattleOptions options;
    options.auto_cast = 1;
    Battle skipped = *Battle::create(content, options);
    const Battle start = skipped.snapshot();
    const size_t events = skipped.runToEnd().size();
    for (const float speed : {0.3f, 1.0f, 2.0f, 16.0f}) {
        Battle battle = start.snapshot();
        celfray::TickClock clock;
        size_t seen = 0;
        while (!battle.isOver()) seen += battle.advance(clock.add(speed / 60)).size();
        CHECK_EQ(seen, events);
        CHECK_EQ(battle.hash(), skipped.hash());
    }
}

TEST_CASE("a float frame is one tick for ever") {
    celfray::TickClock clock;
    for (int frame = 0; frame < 1000000; ++frame) CHECK_EQ(clock.add(1.0f / 60), 1);
    REQUIRE(clock.add(-1) == 0);
    REQUIRE(clock.add(NAN) == 0);
    REQUIRE(clock.add(1.0f / 120) == 0);
    REQUIRE(clock.ahead() == 0.5);
}

TEST_CASE("a replay is a saved game") {
    const celfray::Content content = celfray::Content::sample();
    Battle battle = *Battle::create(content);
    CHECK_EQ(*battle.cast(1), CFY_REFUSAL_NOT_FIGHTING);
    battle.advance(900);
    battle.setAuto(true);
    battle.advance(900);
    const celfray::Replay saved = *celfray::Replay::parse("save.json", battle.record());
    Battle resumed = *saved.verify(content), watched = *saved.start(content);
    REQUIRE(saved.playTo(watched, saved.ticks()));
    REQUIRE(watched.hash() == battle.hash());
    CHECK_EQ(resumed.runToEnd().size(), battle.runToEnd().size());
    CHECK_EQ(resumed.hash(), battle.hash());
    REQUIRE(resumed.totals()[0].damage > 0);
    REQUIRE(*resumed.stat(1, "life") > 0);
}
