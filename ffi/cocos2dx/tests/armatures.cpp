// celfray::Armature beside the engine's.
#include <editor-support/cocostudio/CCArmature.h>

#include "stage.hpp"

using namespace stage;

template <class Armature>
static Armature* standing(Armature* armature) {
    add(armature)->setPosition(60, 90);
    return armature;
}

// 4.0's own armature crashes when it is drawn.
#if CELFRAY_ENGINE == 3
TEST(anArmatureLooksLikeTheEngines) {
    // The engine reads a key's nested movement only from XML.
    std::string json = cc::FileUtils::getInstance()->getStringFromFile("puppet.ExportJson");
    write("still.ExportJson", json.replace(json.find("\"spin\""), 6, "\"\""));
    cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo("still.ExportJson");
    CHECK(celfray::Assets::getInstance()->load("still.ExportJson"));
    const auto empty = screenshot("puppet-none");
    cocostudio::Armature* theirs = standing(cocostudio::Armature::create("puppet"));
    celfray::Armature* ours = standing(celfray::Armature::create("puppet"));
    for (const std::string movement : {"wave", "punch"}) {
        // No blend: the engine starts one with a jump toward the origin.
        theirs->getAnimation()->play(movement, 0), ours->getAnimation()->play(movement, 0);
        for (int step = 0; step < 9; ++step) {
            tick(0.0311f);
            const std::string name = "puppet-" + movement + std::to_string(step);
            theirs->setVisible(true), ours->setVisible(false);
            const auto stock = screenshot(name + "-stock");
            theirs->setVisible(false), ours->setVisible(true);
            const int area = differences(stock, empty), apart = differences(stock, screenshot(name));
            if (area < 1000 || apart > area / 50)
                EQUAL(name + ": " + std::to_string(apart) + " of " + std::to_string(area), "alike");
        }
    }
    cocostudio::ArmatureDataManager::getInstance()->removeArmatureFileInfo("still.ExportJson");
}

#endif

TEST(anArmatureCallsBackAndCarriesNodesOnItsBones) {
    celfray::Armature* puppet = standing(celfray::Armature::create("puppet.ExportJson"));
    std::string heard;
    puppet->getAnimation()->setMovementEventCallFunc(
        [&](celfray::Armature* armature, celfray::MovementEventType type, const std::string& movement) {
            heard += movement + std::to_string(type) + " ";
            if (type == celfray::COMPLETE) armature->getAnimation()->play("wave");
        });
    puppet->getAnimation()->setFrameEventCallFunc([&](celfray::Bone* bone, const std::string& event, int, int) {
        if (event != "twinkle") heard += event + "@" + bone->getDisplayName() + " ";
    });
    puppet->getAnimation()->play("punch", 0);
    tick(0.2f + 10 / 60.0f);
    EQUAL(heard, "punch0 swing@sleeve.png hit@fist.png punch1 wave0 ");
    CHECK(puppet->getBone("arm")->convertToWorldSpace(cc::Vec2(1, 1)).distance(cc::Vec2(72, 67.5f)) < 0.01f &&
          !puppet->getBone("tail"));

    puppet->getAnimation()->setFrameEventCallFunc(
        [&](celfray::Bone*, const std::string&, int, int) { heard = "removed", puppet->removeFromParent(); });
    tick(5), tick(5);
    EQUAL(heard, "removed");
}

TEST(aBattleUnitMayBeAnArmatureOrAScene) {
    celfray::BattleLayer* layer = celfray::BattleLayer::create(celfray::Content::sample());
    layer->hooks.artPath = [](const std::string& art) { return art == "knight" ? "puppet.ExportJson" : "hero.csb"; };
    int trees = 0;
    layer->hooks.unitAdded = [&](const cfy_unit&, cc::Node* holder) {
        trees += dynamic_cast<celfray::Armature*>(holder->getChildren().front()) != nullptr;
    };
    add(layer);
    tick(0.1f);
    EQUAL(trees, layer->battle().view().units.size());
    auto* knight = static_cast<celfray::Armature*>(layer->getHolder(1)->getChildren().front());
    EQUAL(knight->getAnimation()->getCurrentFrameIndex(), 6);
}

TEST(pausingAMovementLeavesTheNodesActionsAloneAndPlayingEndsIt) {
    celfray::Armature* puppet = standing(celfray::Armature::create("puppet.ExportJson"));
    puppet->runAction(cc::MoveBy::create(1, cc::Vec2(10, 0)));
    puppet->getAnimation()->play("wave", 0), puppet->getAnimation()->pause();
    tick(0), tick(0.5f);
    CHECK(puppet->getPositionX() > 64 && puppet->getAnimation()->getCurrentFrameIndex() == 0);
    puppet->getAnimation()->play("wave", 0), tick(0.1f);
    EQUAL(puppet->getAnimation()->getCurrentFrameIndex(), 6);
    puppet->pause(), tick(0.1f);
    EQUAL(puppet->getAnimation()->getCurrentFrameIndex(), 6);
}
