// Calls that are easy to get wrong.
#include <celfray.hpp>

#include "check.hpp"

static_assert(!std::is_convertible<float, celfray::Flicks>::value &&
                  !std::is_convertible<double, celfray::Flicks>::value,
              "seconds must not pass for flicks");

TEST(directionsAddUp) {
    EQUAL(celfray::Play().reverse().direction, CFY_DIRECTION_REVERSE);
    EQUAL(celfray::Play().reverse().pingPong().direction, CFY_DIRECTION_PING_PONG_REVERSE);
    EQUAL(celfray::Play().pingPong().reverse().direction, CFY_DIRECTION_PING_PONG_REVERSE);
}

TEST(aBuildersEndingMakesItPlayOnce) {
    celfray::ActionOptions despawns, leads;
    despawns.ending = CFY_ENDING_DESPAWN, leads.next = "loop";
    celfray::Builder builder("clips");
    builder.frame("loop", "").frame("burst", "").frame("intro", "");
    builder.action("loop", celfray::ActionOptions()).action("burst", despawns).action("intro", leads);
    const celfray::Animation clips = *celfray::Library().define(builder);
    CHECK(clips.action(0)->loops == CFY_FOREVER && clips.action(1)->loops == 1 && clips.action(2)->loops == 1);
    CHECK(clips.action(2)->ending == CFY_ENDING_NEXT && clips.action(2)->next == 0);
}

TEST(questionsAnswerWithTheirValue) {
    const celfray::Content content = celfray::Content::sample();
    const celfray::Battle battle = *celfray::Battle::create(content);
    CHECK(!battle.canCast(1) && battle.refusal(1) == CFY_REFUSAL_NOT_FIGHTING && !celfray::Battle().canCast(1));
    EQUAL(content.warnings(), "");
    const std::string idle = R"({"version": 1, "skills": {"s": {"range": 9, "effects": []}},
        "units": {"u": {"stats": {"life": 1}, "interval": 1, "attack": "s"}}, "stages": {"a": {"waves": [[{"unit": "u"}]]}}})";
    EQUAL(celfray::Content::parse("c.json", idle)->warnings(),
          "c.json: units.u: it has no `speed` to walk into range with\n");
}
