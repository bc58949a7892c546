// celfray::Skeleton, and skeletons in the batch node and in a battle.
#include "stage.hpp"

using namespace stage;

static const char* const HERALD = DEMO_ASSETS "/skeleton/herald_ske.json";

static cc::Vec2 handOf(const celfray::Skeleton* herald) {
    return cc::PointApplyAffineTransform(cc::Vec2(38, 0), herald->getBoneTransform("forearm"));
}

TEST_CASE_FIXTURE(Fresh, "a skeleton draws the same as a node and in the batch node, in the middle of a fade") {
    add(cc::LayerColor::create(cc::Color4B(60, 60, 60, 255)));
    const std::vector<unsigned char> empty = pixels();
    celfray::Skeleton* herald = add(celfray::Skeleton::create(HERALD));
    herald->setPosition(140, 20);
    herald->play("walk");
    herald->play(celfray::Play("attack").fadeIn(celfray::seconds(0.5)));
    tick(0.25f);
    const std::vector<unsigned char> asNode = screenshot("skeleton");
    CHECK_GT(differences(asNode, empty), 8000);
    herald->removeFromParent();

    celfray::BatchNode* batch = add(celfray::BatchNode::create());
    const cfy_instance id = batch->add(HERALD, cc::Vec2(140, 20), "walk");
    batch->manager().play(id, celfray::Play("attack").fadeIn(celfray::seconds(0.5)));
    tick(0.25f);
    CHECK_LT(differences(asNode, pixels()), 10);
}

TEST_CASE_FIXTURE(Fresh, "a skeleton aims while it walks, and waves on a layer") {
    celfray::Skeleton* herald = add(celfray::Skeleton::create(HERALD));
    herald->play("walk");
    herald->setIkTarget("reach", cc::Vec2(50, 160));
    tick(0.3f);
    CHECK_LT(handOf(herald).distance(cc::Vec2(50, 160)), 0.01f);
    herald->releaseIkTarget("reach");
    CHECK_LT(handOf(herald).y, 110);
    herald->setLayerMask(1, {"aim"});
    herald->playLayer(1, "wave");
    CHECK_GT(handOf(herald).y, 170);
    CHECK_EQ(herald->getActionName(), "walk");
    CHECK(herald->getBoundingBox().containsPoint(handOf(herald)));
}

TEST_CASE_FIXTURE(Fresh, "a skeleton's callbacks act at their own time, and one that despawns is removed") {
    celfray::Skeleton* herald = add(celfray::Skeleton::create(HERALD));
    std::string heard;
    herald->onMarker([&](const celfray::Marker& marker) { heard += std::string(marker.name) + " "; });
    herald->onFinished([&](const std::string& action) {
        heard += action + " ";
        if (action == "attack") herald->play(celfray::Play("dead").then(CFY_ENDING_DESPAWN));
    });
    herald->play("attack");
    tick(1);
    CHECK_EQ(heard, "hit attack ");
    CHECK_EQ(herald->getState().frame, 6);
    tick(1);
    CHECK_EQ(heard, "hit attack dead ");
    CHECK_EQ(scene()->getChildren().contains(herald), false);
}

TEST_CASE_FIXTURE(Fresh, "a battle unit may be a skeleton, and an Armature may not") {
    celfray::BattleLayer* layer = celfray::BattleLayer::create(celfray::Content::sample());
    layer->hooks.artPath = [](const std::string&) { return HERALD; };
    add(layer);
    tick(0.5f);
    auto* knight = dynamic_cast<celfray::Skeleton*>(layer->getArtNode(1));
    REQUIRE(knight);
    CHECK_EQ(knight->getActionName(), "walk");
    CHECK_EQ(knight->getState().frame, 12);
    CHECK_FALSE(celfray::Armature::create(HERALD));
    REQUIRE_EQ(errors().size(), 1);
    CHECK_NE(errors()[0].find("celfray::Skeleton"), std::string::npos);
    errors().clear();
}
