// Formulas, their working and verdicts, through the wrapper.
#include <celfray.hpp>

#include <doctest/doctest.h>

static const char* const GIANTS = R"({"version": 2,
    "units": {"giant": {"stats": {"life": 9e9}, "interval": 1, "attack": "stomp", "passives": ["count"]}},
    "skills": {"stomp": {"effects": [{"type": "damage", "amount": "self.life / 2 * level"}]}},
    "buffs": {"count": {"value": 7}},
    "stages": {"hill": {"enter_seconds": 0, "heroes": [{"unit": "giant", "skills": {"stomp": 2}}], "waves": [[{"unit": "giant"}]]}}})";

TEST_CASE("large amounts come whole and with their working") {
    celfray::Battle battle = *celfray::Battle::create(*celfray::Content::parse("giants.json", GIANTS));
    CHECK_EQ(battle.view().units[0].life, INT32_MAX);
    CHECK_EQ(battle.view().units[0].life64, 9000000000);
    CHECK_EQ(battle.view().buffs[0].value, 7);
    battle.setExplaining(true);
    const celfray::Range<cfy_battle_event> events = battle.advance();
    size_t hit = 0;
    while (events[hit].kind != CFY_BATTLE_DAMAGE || events[hit].source != 1) ++hit;
    CHECK_EQ(events[hit].amount64, 9000000000);
    CHECK_EQ(battle.explain(hit), "self.life / 2 * level [self.life = 9000000000, level = 2] = 9000000000");
    CHECK_EQ(battle.state().rules, CFY_RULES_VERSION);
    CHECK_EQ(battle.state().ended_by, CFY_LIMIT_NONE);
}

TEST_CASE("a verdict states its terms whether it holds or not") {
    const celfray::Content content = *celfray::Content::parse("giants.json", GIANTS);
    celfray::Battle battle = *celfray::Battle::create(content);
    battle.runToEnd();
    const celfray::Replay replay = *celfray::Replay::parse("fight.json", battle.recordWithContent());
    celfray::BattleOptions dealt;
    dealt.rules = CFY_RULES_VERSION;
    const celfray::Verdict fair = replay.judge(content, &dealt);
    CHECK((fair.holds() && fair.info().on_servers_terms && fair.info().outcome == CFY_OUTCOME_WIN));
    CHECK_EQ(std::string(fair.info().lineup), R"({"heroes":[{"level":1,"skills":{"stomp":2},"unit":"giant"}]})");
    dealt.auto_cast = 1;
    const celfray::Verdict unfair = replay.judge(content, &dealt);
    CHECK_FALSE(unfair.holds());
    CHECK_EQ(std::string(unfair.info().stage), "hill");
    CHECK_NE(std::string(unfair.info().reason).find("auto"), std::string::npos);
    CHECK_FALSE(replay.verify(content, &dealt));
    CHECK(replay.judge(*replay.content()).holds());
    CHECK_FALSE(celfray::Replay::parse("bare.json", battle.record())->content());
    CHECK_FALSE(replay.judge(celfray::Content()).holds());
}
