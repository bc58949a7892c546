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

// A hero that swings at a dummy each second, for half a second. `more` adds fields to the content.
static celfray::Content swings(const std::string& more = "", const std::string& hero = "") {
    write("swing.xml",
          "<animation><atlas file='row.plist'/><action name='idle' fps='10'><frame name='f10'/></action>"
          "<action name='walk' fps='10'><frame name='f10'><marker name='step'/></frame><frame name='f11'/></action>"
          "<action name='attack' fps='10' mode='once'><frame name='f0' hold='3'><marker name='swing'/></frame>"
          "<frame name='f1' hold='2'><marker name='hit'/></frame></action>"
          "<action name='victory' fps='10' mode='once'><frame name='f5'/><frame name='f6'/></action></animation>");
    auto content = celfray::Content::parse("swings.json", R"({"version": 2, )" + more + R"(
        "units": {"hero": {"art": "swing", "interval": 1, "stats": {"life": 99, "attack": 10, "speed": 99}, "attack": "swing"},
                  "dummy": {"art": "", "interval": 99, "stats": {"life": 50}, "attack": "swing"}},
        "skills": {"swing": {"hits": [0.3], "effects": [{"type": "damage", "percent": 100}]}},
        "stages": {"yard": {"enter_seconds": 1, "heroes": [{"unit": "hero"}, {"unit": "hero", "life": 1, "stats": {"attack": 0})" +
                                                              hero + R"(}], "waves": [[{"unit": "dummy"}]]}}})");
    REQUIRE_MESSAGE(content, content.message());
    return std::move(*content);
}

static std::map<std::string, int> markersOfFirstHero(BattleLayer* layer, float dt) {
    std::map<std::string, int> counts;
    layer->hooks.marker = [&](cfy_unit_id unit, const celfray::Marker& marker) { counts[marker.name] += unit == 1; };
    add(layer);
    do {
        tick(dt);
    } while (!layer->battle().isOver());
    tick(1);
    layer->removeFromParent();
    return counts;
}

TEST_CASE_FIXTURE(Fresh, "each marker of a unit fires once at any frame rate and speed") {
    const celfray::Content content = swings();
    for (const float dt : {1.0f / 60, 1.0f / 144, 0.37f, 30.0f}) {
        for (const float speed : {1.0f, 3.0f}) {
            BattleLayer* layer = BattleLayer::create(content);
            layer->setSpeed(speed);
            std::map<std::string, int> counts = markersOfFirstHero(layer, dt);
            CHECK_EQ(counts["step"], 5);
            CHECK_EQ(counts["swing"], 5);
            CHECK_EQ(counts["hit"], 5);
        }
    }
}

TEST_CASE_FIXTURE(Fresh, "a seek fires none of the markers that it passes over") {
    const celfray::Content content = swings();
    celfray::Battle played = *celfray::Battle::create(content);
    played.runToEnd();
    BattleLayer* layer = BattleLayer::create(content);
    // Into the last swing, before its hit.
    REQUIRE(layer->watch(*celfray::Replay::parse("replay", played.record()), content, played.state().tick - 5));
    std::map<std::string, int> counts = markersOfFirstHero(layer, 1.0f / 60);
    CHECK_EQ(counts["swing"], 0);
    CHECK_EQ(counts["hit"], 1);
}

TEST_CASE_FIXTURE(Fresh, "the look of the content sizes and places the art and the game's own changes stay") {
    BattleLayer* layer = add(BattleLayer::create(swings(R"("look": {"scale": 50, "ground": 100, "step_back": 7},)")));
    celfray::FrameAnimation* sprite = layer->getSprite(1);
    sprite->setScale(3);
    sprite->setColor(cc::Color3B::RED);
    setGrey(sprite, true);
    layer->getHolder(1)->setScale(2);
    layer->setOpacity(100);
    tick(2);
    CHECK_EQ(layer->getHolder(1)->getPosition(), cc::Vec2(640 - 200 - 7, 100));
    CHECK_EQ(sprite->getNodeToWorldAffineTransform().a, 3);
    CHECK_EQ(sprite->getDisplayedColor(), cc::Color3B::RED);
    CHECK_EQ(sprite->getDisplayedOpacity(), 100);
    CHECK(celfray::engine::customProgram(sprite));
}

TEST_CASE_FIXTURE(Fresh, "a line-up or a hook gives one unit its art and a range of frames can be an action") {
    writeClips("other.xml", 8, {});
    const std::string ranges =
        R"("art": {"gold": {"file": "other.xml", "actions": {"walk": {"clip": "attack", "from": 4, "to": 5}}}},)";
    BattleLayer* named = add(BattleLayer::create(swings(ranges, R"(, "art": "gold")")));
    BattleLayer* chosen = BattleLayer::create(swings(ranges));
    chosen->hooks.unitArt = [](const cfy_unit& unit) { return unit.id == 2 ? "gold" : unit.art; };
    add(chosen);
    for (BattleLayer* layer : {named, chosen}) {
        CHECK_EQ(frameOf(layer->getSprite(1)), 10);
        CHECK_EQ(frameOf(layer->getSprite(2)), 4);
    }
}

TEST_CASE_FIXTURE(Fresh, "actions on a holder follow the pause and the speed") {
    BattleLayer* layer = add(BattleLayer::create(swings()));
    cc::Node* holder = layer->getHolder(1);
    cc::Node* badge = cc::Node::create();
    holder->addChild(badge);
    holder->runAction(cc::MoveBy::create(4, cc::Vec2(0, 40)));
    badge->runAction(cc::RotateBy::create(4, 40));
    tick(0);
    layer->setPaused(true);
    tick(1);
    CHECK_LT(holder->getPositionY(), 0.001f);
    layer->setPaused(false);
    layer->setSpeed(2);
    tick(0.5f);
    tick(0.5f);
    CHECK(holder->getPositionY() == doctest::Approx(20));
    CHECK(badge->getRotation() == doctest::Approx(20));
}

TEST_CASE_FIXTURE(Fresh, "after the end the game's own pose stands") {
    BattleLayer* layer = BattleLayer::create(swings());
    layer->hooks.ended = [=](const cfy_battle_state&) {
        layer->play(1, "victory");
        layer->getSprite(2)->play("victory");
    };
    add(layer);
    tick(20);
    for (int frame = 0; frame < 30; ++frame) tick(0.1f);
    CHECK_EQ(frameOf(layer->getSprite(1)), 6);
    CHECK_EQ(frameOf(layer->getSprite(2)), 6);
}

static BattleLayer* sampleLayer() {
    celfray::BattleOptions options;
    options.stage = "throne";
    options.auto_cast = 1;
    BattleLayer* layer = BattleLayer::create(celfray::Content::sample(), options);
    layer->hooks.artPath = [](const std::string& art) { return "battle/" + art + ".xml"; };
    return layer;
}

TEST_CASE_FIXTURE(Fresh, "every unit that an event names has a holder and each that is added is removed") {
    for (const float dt : {0.05f, 500.0f}) {
        BattleLayer* layer = sampleLayer();
        std::set<cfy_unit_id> present;
        int named = 0;
        layer->hooks.unitAdded = [&](const cfy_unit& unit, cc::Node*) { REQUIRE(present.insert(unit.id).second); };
        layer->hooks.unitRemoved = [&](cfy_unit_id unit, cc::Node*) { REQUIRE(present.erase(unit) == 1); };
        layer->hooks.event = [&](const cfy_battle_event& event) {
            for (const cfy_unit_id unit : {event.source, event.target}) {
                if (unit != 0) REQUIRE(layer->getHolder(unit));
                named += unit != 0;
            }
        };
        add(layer);
        while (!layer->battle().isOver()) tick(dt);
        REQUIRE(layer->watch(*celfray::Replay::parse("replay", layer->battle().record()), celfray::Content::sample()));
        tick(0);
        CHECK_GT(named, 500);
        CHECK_EQ(present.size(), 10);
        layer->removeFromParent();
    }
}

TEST_CASE_FIXTURE(Fresh, "the ready-made portraits cast and are not doubled by a replay") {
    BattleLayer* layer = sampleLayer();
    const celfray::BattleHud hud = celfray::BattleHud::addTo(layer);
    layer->battle().setAuto(false);
    add(layer);
    const auto button = [](cc::Node* widget) {
        return static_cast<cc::MenuItem*>(widget->getChildren().at(0)->getChildren().at(0));
    };
    while (!layer->battle().canCast(1)) tick(0.1f);
    CHECK_GT(hud.bars->getChildrenCount(), 5);
    button(hud.portraits)->activate();
    CHECK_FALSE(layer->battle().canCast(1));
    button(hud.buttons)->activate();
    CHECK(layer->isPaused());
    REQUIRE(layer->watch(*celfray::Replay::parse("replay", layer->battle().record()), celfray::Content::sample()));
    tick(0);
    CHECK_EQ(hud.portraits->getChildrenCount(), 5);
}
