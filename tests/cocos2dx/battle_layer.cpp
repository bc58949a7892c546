// The battle on the scene.
#include "stage.hpp"

using namespace stage;
using celfray::BattleLayer;

static celfray::Content classic() {
    for (const std::string name : {"knight", "ranger", "wizard", "orc", "imp", "lich", "magic"})
        REQUIRE(celfray::Assets::getInstance()->load("plist/" + name + ".plist"));
    return *celfray::loadClassicContent("json/spriteConfig.json", "json/magicConfig.json");
}

TEST_CASE_FIXTURE(Fresh, "a layer gives the headless result at any frame rate") {
    const celfray::Content content = classic();
    celfray::BattleOptions options;
    options.auto_cast = 1;
    celfray::Battle headless = *celfray::Battle::create(content, options);
    const size_t expected = headless.runToEnd().size();
    for (const float dt : {1.0f / 60, 1.0f / 144, 0.37f}) {
        BattleLayer* layer = BattleLayer::create(content, options);
        size_t events = 0, units = 0, ends = 0;
        layer->hooks.unitAdded = [&](const cfy_unit&, cc::Node*) { ++units; };
        layer->hooks.unitUpdated = [&](const cfy_unit& unit, cc::Node* holder) {
            REQUIRE(holder->getPositionX() == unit.position.x);
            REQUIRE(layer->getSprite(unit.id)->getActionName() == unit.action);
        };
        layer->hooks.event = [&](const cfy_battle_event&) { ++events; };
        layer->hooks.ended = [&](const cfy_battle_state&) { ++ends; };
        add(layer);
        while (ends == 0) tick(dt);
        tick(1);
        REQUIRE(events == expected);
        REQUIRE(units == 6);
        REQUIRE(ends == 1);
        REQUIRE(layer->battle().hash() == headless.hash());
        layer->removeFromParent();
    }
}

TEST_CASE_FIXTURE(Fresh, "a replay is watched from any tick and a hook may remove the layer") {
    const celfray::Content content = classic();
    celfray::Battle played = *celfray::Battle::create(content);
    played.advance(900);
    played.setAuto(true);
    played.runToEnd();
    BattleLayer* layer = add(BattleLayer::create(content));
    REQUIRE(layer->watch(*celfray::Replay::parse("replay", played.record()), content, 600));
    uint64_t hash = 0;
    layer->hooks.ended = [&](const cfy_battle_state&) { hash = layer->battle().hash(), layer->removeFromParent(); };
    layer->setSpeed(0);
    tick(1);
    CHECK_EQ(layer->battle().state().tick, 600);
    layer->setSpeed(16);
    while (hash == 0) tick(0.1f);
    CHECK_EQ(hash, played.hash());
}

TEST_CASE_FIXTURE(Fresh, "a skipped battle ends once") {
    celfray::BattleLayer* layer = celfray::BattleLayer::create(celfray::Content::sample());
    layer->hooks.artPath = [](const std::string& art) { return "battle/" + art + ".xml"; };
    int ends = 0;
    layer->hooks.ended = [&](const cfy_battle_state&) { ++ends; };
    add(layer)->battle().runToEnd();
    tick(0.1f);
    tick(0.1f);
    CHECK_EQ(ends, 1);
}
