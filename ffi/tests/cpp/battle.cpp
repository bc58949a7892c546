// The battle's wrapper.
#include <celfray.hpp>

#include "check.hpp"

using celfray::Battle;

TEST(b8ABattleIsTheSameAtAnySpeed) {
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
        EQUAL(seen, events);
        EQUAL(battle.hash(), skipped.hash());
    }
}

TEST(aFloatFrameIsOneTickForEver) {
    celfray::TickClock clock;
    for (int frame = 0; frame < 1000000; ++frame) EQUAL(clock.add(1.0f / 60), 1);
    CHECK(clock.add(-1) == 0 && clock.add(NAN) == 0 && clock.add(1.0f / 120) == 0 && clock.ahead() == 0.5);
}

TEST(aReplayIsASavedGame) {
    const celfray::Content content = celfray::Content::sample();
    Battle battle = *Battle::create(content);
    EQUAL(*battle.cast(1), CFY_REFUSAL_NOT_FIGHTING);
    battle.advance(900);
    battle.setAuto(true);
    battle.advance(900);
    const celfray::Replay saved = *celfray::Replay::parse("save.json", battle.record());
    Battle resumed = *saved.verify(content), watched = *saved.start(content);
    CHECK(saved.playTo(watched, saved.ticks()) && watched.hash() == battle.hash());
    EQUAL(resumed.runToEnd().size(), battle.runToEnd().size());
    EQUAL(resumed.hash(), battle.hash());
    CHECK(resumed.totals()[0].damage > 0 && *resumed.stat(1, "life") > 0);
}
