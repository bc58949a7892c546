// celfray::Armature beside the engine's.
#include "plain_art.hpp"
#include "stock_armature.hpp"

using namespace stage;

template <class Armature>
static Armature* standing(Armature* armature) {
    add(armature)->setPosition(60, 90);
    return armature;
}

// The same file, as the engine's armature and as ours.
struct Twins {
    explicit Twins(const std::string& json) {
        write("twins.ExportJson", json);
        cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo("twins.ExportJson");
        theirs = standing(StockArmature::create("puppet"));
        ours = standing(celfray::Armature::create("twins.ExportJson"));
    }

    ~Twins() {
        clear();
        cocostudio::ArmatureDataManager::getInstance()->removeArmatureFileInfo("twins.ExportJson");
    }

    void play(const std::string& movement, int durationTo) {
        theirs->getAnimation()->play(movement, durationTo);
        ours->getAnimation()->play(movement, durationTo);
    }

    void checkAlike(const std::string& name) {
        ours->setVisible(false);
        const auto stock = screenshot(name + "-stock");
        theirs->setVisible(false);
        const int area = differences(stock, pixels());
        ours->setVisible(true);
        const int apart = differences(stock, screenshot(name));
        theirs->setVisible(true);
        if (area < 1000 || apart > area / 50)
            CHECK_EQ(name + ": " + std::to_string(apart) + " of " + std::to_string(area), "alike");
    }

    void playAndCompare(const std::string& name, const std::string& movement, int durationTo, int steps) {
        play(movement, durationTo);
        for (int step = 0; step < steps; ++step) {
            tick(0.0311f);
            checkAlike(name + std::to_string(step));
        }
    }

    StockArmature* theirs;
    celfray::Armature* ours;
};

TEST_CASE_FIXTURE(Fresh, "an armature looks like the engine's") {
    Twins twins(puppetWith());
    twins.playAndCompare("puppet-wave", "wave", 0, 9);
    twins.playAndCompare("puppet-punch", "punch", 0, 9);
}

TEST_CASE_FIXTURE(Fresh, "an armature blends as the engine's does") {
    Twins twins(puppetWith());
    twins.playAndCompare("blend-wave", "wave", 0, 4);
    twins.playAndCompare("blend-punch", "punch", 12, 6);
    twins.playAndCompare("blend-again", "punch", 12, 3);
}

TEST_CASE_FIXTURE(Fresh, "a bone with no track stays where it was") {
    Twins twins(puppetWith(R"({"name": "hip", "frame_data": [{"fi": 0, "x": 40}, {"fi": 12, "x": 40}]},)", ""));
    twins.playAndCompare("undriven-wave", "wave", 0, 4);
    twins.playAndCompare("undriven-punch", "punch", 0, 2);
}

TEST_CASE_FIXTURE(Fresh, "a skin with no angles is turned as in the engine") {
    Twins twins(puppetWith(R"("y": 4, "cX": 1, "cY": 1, "kX": 0, "kY": 0)", R"("y": 4)"));
    twins.playAndCompare("unturned", "wave", 0, 1);
}

TEST_CASE_FIXTURE(Fresh, "an armature's box size and anchor are the engine's") {
    // The engine measures a nested armature before it has posed it.
    Twins twins(puppetWith(R"([{"displayType": 1, "name": "star"}])", R"([{"name": "fist.png"}])"));
    const auto describe = [](cc::Node* node) {
        const cc::Rect box = node->getBoundingBox();
        return cc::StringUtils::format("%.1f %.1f %.1f %.1f; %.1f %.1f; %.2f %.2f", box.origin.x, box.origin.y,
                                       box.size.width, box.size.height, node->getContentSize().width,
                                       node->getContentSize().height, node->getAnchorPoint().x,
                                       node->getAnchorPoint().y);
    };
    CHECK_EQ(describe(twins.ours), describe(twins.theirs));
    twins.theirs->setAnchorPoint(cc::Vec2(0.5f, 0));
    twins.ours->setAnchorPoint(cc::Vec2(0.5f, 0));
    twins.playAndCompare("anchored", "wave", 0, 2);
    CHECK_EQ(describe(twins.ours), describe(twins.theirs));
}

TEST_CASE_FIXTURE(Fresh, "a child takes its turn among the bones") {
    writeImage("green.png", GREEN);
    Twins twins(puppetWith());
    twins.play("wave", 0);
    cc::Sprite *onTheirs = cc::Sprite::create("green.png"), *onOurs = cc::Sprite::create("green.png");
    twins.theirs->addChild(onTheirs);
    twins.ours->addChild(onOurs);
    for (const int z : {0, 3, 9}) {
        for (cc::Sprite* child : {onTheirs, onOurs}) {
            child->setLocalZOrder(z);
            child->setPosition(30, 50);
        }
        twins.checkAlike("child-z" + std::to_string(z));
    }
}

TEST_CASE_FIXTURE(Fresh, "a node on a bone is drawn in its turn and takes its colour") {
    writeImage("green.png", GREEN);
    celfray::Armature* puppet = standing(celfray::Armature::create("puppet.ExportJson"));
    puppet->getAnimation()->play("wave", 0);
    const std::string hip = colorAt(75, 115);
    cc::Sprite* weapon = cc::Sprite::create("green.png");
    puppet->getBone("arm")->addChild(weapon);
    screenshot("on-a-bone");
    CHECK_EQ(colorAt(150, 60), "0 255 0");
    // The hip is in front of the arm, and lets some of it through.
    REQUIRE(colorAt(75, 115).substr(0, hip.find(' ')) == hip.substr(0, hip.find(' ')));
    puppet->setOpacity(0);
    CHECK_EQ(static_cast<int>(weapon->getDisplayedOpacity()), 0);
    puppet->setOpacity(255);
    puppet->getAnimation()->pose("punch", 0.1);
    CHECK_EQ(static_cast<int>(weapon->getDisplayedOpacity()), 155);
}

TEST_CASE_FIXTURE(Fresh, "a particle display plays as in the engine") {
    writeImage("green.png", GREEN);
    std::string plist = "<plist><dict>" + plistText("textureFileName", "green.png");
    for (const auto& number : std::map<std::string, std::string>{{"maxParticles", "20"},
                                                                 {"duration", "-1"},
                                                                 {"particleLifespan", "1"},
                                                                 {"speed", "60"},
                                                                 {"angle", "20"},
                                                                 {"startParticleSize", "12"},
                                                                 {"finishParticleSize", "12"},
                                                                 {"startColorGreen", "1"},
                                                                 {"startColorAlpha", "1"},
                                                                 {"finishColorGreen", "1"},
                                                                 {"finishColorAlpha", "1"},
                                                                 {"blendFuncSource", "1"},
                                                                 {"blendFuncDestination", "771"}})
        plist += "<key>" + number.first + "</key><real>" + number.second + "</real>";
    write("sparks.plist", plist + "</dict></plist>");
    Twins twins(puppetWith(R"({"displayType": 1, "name": "star"})", R"({"displayType": 2, "plist": "sparks.plist"})"));
    twins.playAndCompare("particles", "wave", 0, 12);
    CHECK_EQ(twins.ours->getBone("halo")->getParticleFile(), "sparks.plist");
    const std::vector<unsigned char> drawn = pixels();
    int green = 0;
    for (size_t at = 0; at < drawn.size(); at += 4)
        green += drawn[at] == 0 && drawn[at + 1] == 255 && drawn[at + 2] == 0;
    REQUIRE(green > 200);
}

TEST_CASE_FIXTURE(Fresh, "an armature calls back and carries nodes on its bones") {
    celfray::Armature* puppet = standing(celfray::Armature::create("puppet.ExportJson"));
    std::string heard;
    puppet->getAnimation()->setMovementEventCallFunc(
        [&](celfray::Armature* armature, celfray::MovementEventType type, const std::string& movement) {
            heard += movement + std::to_string(type) + " ";
            if (type == celfray::COMPLETE) armature->getAnimation()->play("wave");
        });
    puppet->getAnimation()->setFrameEventCallFunc([&](celfray::Bone* bone, const std::string& event, int, int) {
        heard += event + "@" + bone->getDisplayName() + " ";
    });
    puppet->getAnimation()->play("punch", 0);
    tick(0.2f + 10 / 60.0f);
    CHECK_EQ(heard, "swing@sleeve.png punch0 hit@fist.png punch1 wave0 ");
    REQUIRE(puppet->getBone("arm")->convertToWorldSpace(cc::Vec2(1, 1)).distance(cc::Vec2(72, 67.5f)) < 0.01f);
    REQUIRE(!puppet->getBone("tail"));

    puppet->getAnimation()->setFrameEventCallFunc(
        [&](celfray::Bone*, const std::string&, int, int) { heard = "removed", puppet->removeFromParent(); });
    tick(5);
    tick(5);
    // The end of that pass, and none of those that follow.
    CHECK_EQ(heard, "removedwave2 ");
}

TEST_CASE_FIXTURE(Fresh, "a battle unit may be an armature or a scene") {
    celfray::BattleLayer* layer = celfray::BattleLayer::create(celfray::Content::sample());
    layer->hooks.artPath = [](const std::string& art) { return art == "knight" ? "puppet.ExportJson" : "hero.csb"; };
    int trees = 0;
    layer->hooks.unitAdded = [&](const cfy_unit& unit, cc::Node*) {
        trees += dynamic_cast<celfray::Armature*>(layer->getArtNode(unit.id)) != nullptr;
    };
    add(layer);
    tick(0.1f);
    CHECK_EQ(trees, layer->battle().view().units.size());
    auto* knight = static_cast<celfray::Armature*>(layer->getArtNode(1));
    CHECK_EQ(knight->getAnimation()->getCurrentFrameIndex(), 6);
}

TEST_CASE_FIXTURE(Fresh, "pausing a movement leaves the nodes actions alone and playing ends it") {
    celfray::Armature* puppet = standing(celfray::Armature::create("puppet.ExportJson"));
    puppet->runAction(cc::MoveBy::create(1, cc::Vec2(10, 0)));
    puppet->getAnimation()->play("wave", 0);
    puppet->getAnimation()->pause();
    tick(0);
    tick(0.5f);
    REQUIRE(puppet->getPositionX() > 64);
    REQUIRE(puppet->getAnimation()->getCurrentFrameIndex() == 0);
    puppet->getAnimation()->play("wave", 0);
    tick(0.1f);
    CHECK_EQ(puppet->getAnimation()->getCurrentFrameIndex(), 6);
    puppet->pause();
    tick(0.1f);
    CHECK_EQ(puppet->getAnimation()->getCurrentFrameIndex(), 6);
}

// What an armature's callbacks hear of "wave", while `drive` moves it on.
template <class Bone, class Type, class Armature, class Drive>
static std::string heardBy(Armature* armature, int loop, bool leavesOnEvent, Drive drive) {
    std::string heard;
    const celfray::engine::Retained<Armature> alive(armature);
    armature->getAnimation()->setMovementEventCallFunc(
        [&](Armature*, Type type, const std::string& movement) { heard += movement + std::to_string(type) + " "; });
    armature->getAnimation()->setFrameEventCallFunc([&](Bone*, const std::string& event, int, int) {
        heard += event + " ";
        if (leavesOnEvent) armature->removeFromParent();
    });
    armature->getAnimation()->play("wave", 0, loop);
    drive(armature);
    armature->removeFromParent();
    return heard;
}

template <class Drive>
static void checkCallbacksAlike(int loop, bool leavesOnEvent, Drive drive) {
    Twins twins(puppetWith());
    const celfray::engine::Retained<celfray::Armature> alive(twins.ours);
    const std::string stock = heardBy<cocostudio::Bone, cocostudio::MovementEventType, cocostudio::Armature>(
        twins.theirs, loop, leavesOnEvent, drive);
    REQUIRE(!stock.empty());
    CHECK_EQ((heardBy<celfray::Bone, celfray::MovementEventType>(twins.ours, loop, leavesOnEvent, drive)), stock);
}

TEST_CASE_FIXTURE(Fresh, "an armature off the scene calls back when the game updates it") {
    checkCallbacksAlike(0, false, [](cc::Node* armature) {
        armature->removeFromParent();
        for (int count = 0; count < 60; ++count) armature->update(0.0173f);
    });
}

TEST_CASE_FIXTURE(Fresh, "an armature that an event removes still completes in that step") {
    checkCallbacksAlike(0, true, [](cc::Node*) {
        tick(0.001f);
        tick(0.9f);
    });
}

TEST_CASE_FIXTURE(Fresh, "gotoAndPlay starts a stopped armature") {
    celfray::ArmatureAnimation* animation = standing(celfray::Armature::create("puppet.ExportJson"))->getAnimation();
    std::string heard;
    animation->setMovementEventCallFunc(
        [&](celfray::Armature*, celfray::MovementEventType type, const std::string&) { heard += "SCL"[type]; });
    animation->play("wave", 0, 1);
    tick(0.05f);
    animation->stop();
    animation->gotoAndPlay(1);
    CHECK_EQ(animation->getCurrentMovementID(), "wave");
    tick(0.6f);
    CHECK_EQ(heard, "SL");
}
