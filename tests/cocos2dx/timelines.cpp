// celfray::ActionTimeline and createNode beside the engine's.
#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include "stage.hpp"

using namespace stage;
using celfray::ActionTimeline;
using Stock = cocostudio::timeline::ActionTimeline;

// A little over one frame, so that the engine's float clock never falls short of one.
static const float FRAME = 0.01667f;

static std::string describe(cc::Node* node) {
    auto* sprite = dynamic_cast<cc::Sprite*>(node);
    const auto near = [](float value) { return std::to_string(std::lround(value * 20 + 0.013f)) + " "; };
    std::string text = node->getName() + ": ";
    for (const float value :
         {node->getPositionX(), node->getPositionY(), node->getScaleX(), node->getScaleY(), node->getRotationSkewX(),
          node->getRotationSkewY(), node->getAnchorPoint().x, node->getAnchorPoint().y})
        text += near(value);
    for (const int value : {(node->getColor().r + 1) / 5, (node->getColor().g + 1) / 5, (node->getOpacity() + 1) / 5,
                            node->getLocalZOrder(), int(node->isVisible()), sprite ? frameOf(sprite) : 0,
                            sprite ? int(sprite->getBlendFunc().dst) : 0})
        text += std::to_string(value) + " ";
    node->sortAllChildren();
    for (cc::Node* child : node->getChildren()) text += "\n" + describe(child);
    return text;
}

template <class Timeline>
static Timeline* runOn(cc::Node* node, Timeline* timeline) {
    REQUIRE(timeline);
    add(node)->runAction(timeline);
    return timeline;
}

static ActionTimeline* hero() {
    return runOn(cc::CSLoader::createNode("hero.csb"), ActionTimeline::create("hero.csb"));
}

// The scene has easing and blend keys, which 3.5 does not read.
TEST_CASE_FIXTURE(Fresh, "the drop in timeline gives the engine's values" * needsEngine(0x00031000)) {
    for (const std::string clip : {"", "walk", "attack"}) {
        Stock* const timelines[] = {
            runOn(cc::CSLoader::createNode("hero.csb"), cc::CSLoader::createTimeline("hero.csb")), hero(),
            runOn(celfray::createNode("hero.csd"), ActionTimeline::create("hero.csd")->clone())};
        std::string heard[3];
        for (int which = 0; which < 3; ++which) {
            Stock* timeline = timelines[which];
            std::string* log = &heard[which];
            timeline->setFrameEventCallFunc([=](cocostudio::timeline::Frame* frame) {
                *log += dynamic_cast<cocostudio::timeline::EventFrame*>(frame)->getEvent() + "@" +
                        frame->getNode()->getName() + " ";
            });
            timeline->setLastFrameCallFunc([=] { *log += "last "; });
#if ENGINE_IS_AT_LEAST(0x00031000)
            timeline->setAnimationEndCallFunc("attack", [=] { *log += "attacked "; });
#endif
            clip.empty() ? timeline->gotoFrameAndPlay(0, false) : timeline->play(clip, false);
        }
        // Up to the nested timeline's first wrap, where the engine drops time.
        for (int frame = 0; frame < 37; ++frame, tick(FRAME)) {
            for (int ours = 1; ours < 3; ++ours) {
                CHECK_EQ(describe(timelines[ours]->getTarget()), describe(timelines[0]->getTarget()));
                CHECK_EQ(heard[ours], heard[0]);
                REQUIRE(timelines[ours]->getCurrentFrame() == timelines[0]->getCurrentFrame());
                REQUIRE(timelines[ours]->isPlaying() == timelines[0]->isPlaying());
            }
        }
        REQUIRE(!heard[0].empty());
        scene()->removeAllChildren();
    }
}

TEST_CASE_FIXTURE(Fresh, "a timeline loses no event in a long step") {
    ActionTimeline* timeline = hero();
    std::string heard;
    timeline->setFrameEventCallFunc(
        [&](cocostudio::timeline::Frame* frame) { heard += std::to_string(frame->getFrameIndex()) + " "; });
    timeline->gotoFrameAndPlay(0);
    tick(1.5f);
    CHECK_EQ(heard, "5 15 40 5 15 40 5 ");
    CHECK_EQ(timeline->getCurrentFrame(), 8);
    tick(41 * 3600);
    CHECK_EQ(timeline->getCurrentFrame(), 8);
    timeline->setTimeSpeed(-0.5f);
    timeline->setSmooth(true);
    tick(0.05f);
    CHECK_EQ(timeline->getTarget()->getChildByName("body")->getPositionX(), 113);
}

TEST_CASE_FIXTURE(Fresh, "timeline callbacks may replay pause or remove") {
    ActionTimeline* timeline = hero();
    timeline->setLastFrameCallFunc([=] { timeline->clearLastFrameCallFunc(), timeline->play("attack", false); });
    timeline->setFrameEventCallFunc([=](cocostudio::timeline::Frame* frame) {
        if (frame->getFrameIndex() == 15) timeline->pause();
    });
    timeline->play("walk", true);
    tick(0.2f);
    CHECK_EQ(timeline->getCurrentFrame(), 13);
    tick(1);
    CHECK_EQ(timeline->getCurrentFrame(), 15);

    int calls = 0;
    timeline->setFrameEventCallFunc([&](cocostudio::timeline::Frame*) { ++calls, scene()->removeAllChildren(); });
    timeline->getTarget()->removeChildByName("cape");
    timeline->gotoFrameAndPlay(0);
    tick(5);
    tick(5);
    CHECK_EQ(calls, 1);
}

// Calls `test` with the engine's timeline and with ours, each running on a tree of its own.
template <class Test>
static void withBoth(Test test) {
    test(runOn(cc::CSLoader::createNode("hero.csb"), cc::CSLoader::createTimeline("hero.csb")));
    clear();
    test(hero());
}

static void runFrames(int count) {
    while (count-- > 0) tick(FRAME);
}

TEST_CASE_FIXTURE(Fresh, "rewinding in the last frame callback calls it once") {
    withBoth([](Stock* timeline) {
        int calls = 0;
        timeline->setLastFrameCallFunc([&] {
            ++calls;
            timeline->gotoFrameAndPlay(0, 0, false);
        });
        timeline->play("attack", false);
        runFrames(100);
        CHECK_EQ(calls, 1);
        CHECK_EQ(timeline->getCurrentFrame(), 0);
        REQUIRE(!timeline->isPlaying());
    });
}

TEST_CASE_FIXTURE(Fresh, "an event that seeks its own frame is heard once") {
    withBoth([](Stock* timeline) {
        int hits = 0;
        timeline->setFrameEventCallFunc([&](cocostudio::timeline::Frame*) {
            ++hits;
            timeline->gotoFrameAndPlay(15, 20, false);
        });
        timeline->play("attack", false);
        runFrames(30);
        CHECK_EQ(hits, 1);
    });
}

TEST_CASE_FIXTURE(Fresh, "a value that the game overwrites is set again when the engine would") {
    withBoth([](Stock* timeline) {
        cc::Node *hand = timeline->getTarget()->getChildByName("body")->getChildByName("hand"),
                 *cape = timeline->getTarget()->getChildByName("cape");
        timeline->gotoFrameAndPlay(21, 34, true);
        // Its opacity is past its last key, and the engine goes on setting that.
        hand->setOpacity(1);
        // Its colour too, and the engine leaves that. The key that shows the cape stays in force throughout.
        hand->setColor(cc::Color3B::RED);
        cape->setVisible(false);
        runFrames(30);
        CHECK_EQ(static_cast<int>(hand->getOpacity()), 55);
        REQUIRE(hand->getColor() == cc::Color3B::RED);
        REQUIRE(!cape->isVisible());
        timeline->gotoFrameAndPause(36);
        timeline->gotoFrameAndPause(0);
        REQUIRE(cape->isVisible());
    });
}

TEST_CASE_FIXTURE(Fresh, "a nested timeline stays the one that the game fetched") {
    cc::Node* root = cc::CSLoader::createNode("hero.csb");
    cc::Node* magic = root->getChildByName("magic");
    Stock* nested = static_cast<Stock*>(magic->getActionByTag(magic->getTag()));
    runOn(root, ActionTimeline::create("hero.csb"))->gotoFrameAndPlay(0);
    int glints = 0;
    nested->setFrameEventCallFunc([&](cocostudio::timeline::Frame*) { ++glints; });
    runFrames(20);
    REQUIRE(magic->getActionByTag(magic->getTag()) == nested);
    CHECK_EQ(glints, 1);
    CHECK_EQ(magic->getChildByName("dot")->getPositionX(), 40);
}

// 3.5 leaves the scene's blend track empty.
TEST_CASE_FIXTURE(Fresh, "a game may read change and remove keys also while they play" * needsEngine(0x00031000)) {
    withBoth([](Stock* timeline) {
        std::string heard;
        timeline->setFrameEventCallFunc(
            [&](cocostudio::timeline::Frame* frame) { heard += std::to_string(frame->getFrameIndex()) + " "; });
        timeline->gotoFrameAndPlay(0, false);
        runFrames(7);
        CHECK_EQ(timeline->getTimelines().size(), 12);
        for (cocostudio::timeline::Timeline* keys :
             cc::Vector<cocostudio::timeline::Timeline*>(timeline->getTimelines())) {
            cocostudio::timeline::Frame* last = keys->getFrames().back();
            if (auto* position = dynamic_cast<cocostudio::timeline::PositionFrame*>(last)) position->setX(33);
            if (dynamic_cast<cocostudio::timeline::VisibleFrame*>(last)) timeline->removeTimeline(keys);
        }
        runFrames(40);
        CHECK_EQ(heard, "5 15 40 ");
        CHECK_EQ(timeline->getTarget()->getChildByName("body")->getPositionX(), 33);
        REQUIRE(timeline->getTarget()->getChildByName("cape")->isVisible());
        CHECK_EQ(timeline->clone()->getTimelines().size(), 11);
    });
}

TEST_CASE_FIXTURE(Fresh, "a scene draws alike as engine nodes and in the batch node") {
    runOn(cc::CSLoader::createNode("hero.csb"), cc::CSLoader::createTimeline("hero.csb"))->gotoFrameAndPause(22);
    const auto stock = screenshot("scene-stock");
    scene()->removeAllChildren();
    REQUIRE(differences(stock, screenshot("scene-none")) > 300);
    runOn(celfray::createNode("hero.csd"), ActionTimeline::create("hero.csd"))->gotoFrameAndPause(22);
    CHECK_EQ(differences(stock, screenshot("scene-created")), 0);
    scene()->removeAllChildren();
    celfray::BatchNode* batch = add(celfray::BatchNode::create());
    batch->add("hero.csb", cc::Vec2::ZERO, celfray::Play().frames(22, 22));
    CHECK_EQ(differences(stock, screenshot("scene-batched")), 0);
}

TEST_CASE_FIXTURE(Fresh, "createNode flips a widget") {
    write("flip.csd",
          "<GameFile><Content><Content><Animation Duration='0'/><ObjectData><Children>"
          "<N Name='image' FlipX='True' ctype='ImageViewObjectData'><Scale ScaleX='2' ScaleY='1'/></N>"
          "</Children></ObjectData></Content></Content></GameFile>");
    CHECK_EQ(celfray::createNode("flip.csd")->getChildByName("image")->getScaleX(), -2);
}
