// Calls that are easy to get wrong.
#include <celfray.hpp>

#include <doctest/doctest.h>

static_assert(!std::is_convertible<float, celfray::Flicks>::value &&
                  !std::is_convertible<double, celfray::Flicks>::value,
              "seconds must not pass for flicks");

TEST_CASE("directions add up") {
    CHECK_EQ(celfray::Play().reverse().direction, CFY_DIRECTION_REVERSE);
    CHECK_EQ(celfray::Play().reverse().pingPong().direction, CFY_DIRECTION_PING_PONG_REVERSE);
    CHECK_EQ(celfray::Play().pingPong().reverse().direction, CFY_DIRECTION_PING_PONG_REVERSE);
}

TEST_CASE("a builders ending makes it play once") {
    celfray::ActionOptions despawns, leads;
    despawns.ending = CFY_ENDING_DESPAWN;
    leads.next = "loop";
    celfray::Builder builder("clips");
    builder.frame("loop", "").frame("burst", "").frame("intro", "");
    builder.action("loop", celfray::ActionOptions()).action("burst", despawns).action("intro", leads);
    const celfray::Animation clips = *celfray::Library().define(builder);
    REQUIRE(clips.action(0)->loops == CFY_FOREVER);
    REQUIRE(clips.action(1)->loops == 1);
    REQUIRE(clips.action(2)->loops == 1);
    REQUIRE(clips.action(2)->ending == CFY_ENDING_NEXT);
    REQUIRE(clips.action(2)->next == 0);
}

TEST_CASE("questions answer with their value") {
    const celfray::Content content = celfray::Content::sample();
    const celfray::Battle battle = *celfray::Battle::create(content);
    REQUIRE(!battle.canCast(1));
    REQUIRE(battle.refusal(1) == CFY_REFUSAL_NOT_FIGHTING);
    REQUIRE(!celfray::Battle().canCast(1));
    CHECK_EQ(content.warnings(), "");
    const std::string idle = R"({"version": 1, "skills": {"s": {"range": 9, "effects": []}},
        "units": {"u": {"stats": {"life": 1}, "interval": 1, "attack": "s"}}, "stages": {"a": {"waves": [[{"unit": "u"}]]}}})";
    CHECK_EQ(celfray::Content::parse("c.json", idle)->warnings(),
             "c.json: units.u: it has no `speed` to walk into range with\n");
}

TEST_CASE("the latest state refers to the version that a reload has made") {
    const auto clips = [](const std::string& first, const std::string& second) {
        const std::string frame = "'><frame name='t.png' rect='0 0 1 1'/></action>";
        return "<animation><action name='" + first + frame + "<action name='" + second + frame + "</animation>";
    };
    const std::string before = clips("idle", "run"), after = clips("run", "idle");
    celfray::Library library;
    REQUIRE(cfy_library_load_bytes(library.get(), "a.xml", before.data(), before.size(), nullptr) == CFY_OK);
    celfray::Manager manager;
    const cfy_instance id = *manager.spawn(*library.animation("a.xml"));
    REQUIRE(manager.play(id, "run"));
    REQUIRE(cfy_library_reload_bytes(library.get(), "a.xml", after.data(), after.size(), nullptr) == CFY_OK);
    CHECK_EQ(manager.state(id)->action, 1u);
    CHECK_EQ(manager.latestState(id)->action, 0u);
}
