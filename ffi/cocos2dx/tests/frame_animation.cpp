// Managed nodes and the assets under them.
#include "stage.hpp"

using namespace stage;
using celfray::Assets;
using celfray::FrameAnimation;

static FrameAnimation* playing() {
    FrameAnimation* node = add(FrameAnimation::create("clips.xml"));
    CHECK(node->play());
    return node;
}

TEST(onlySpritesWhoseFrameChangedAreTouched) {
    struct Counting : FrameAnimation {
        int touches = 0;
        explicit Counting(const celfray::Animation& animation) { CHECK(initWithAnimation(animation)), autorelease(); }
        void setSpriteFrame(cc::SpriteFrame* frame) override { ++touches, FrameAnimation::setSpriteFrame(frame); }
    };
    writeClips("clips.xml", 4, {}, "");
    Counting* node = add(new Counting(*Assets::getInstance()->animation("clips.xml")));
    node->play(), tick(0);
    node->touches = 0;
    for (int step = 0; step < 60; ++step) tick(1.0f / 60);
    EQUAL(node->touches, 10);
    CHECK(node->step() && frameOf(node) == 3 && node->step() && frameOf(node) == 0);
}

TEST(managedCallbacksActAtTheirEventsTime) {
    writeClips("clips.xml", 3, {1});
    FrameAnimation *pausing = playing(), *chaining = playing(), *exploding = playing();
    pausing->onMarker([=](const celfray::Marker&) { pausing->pause(); });
    chaining->onFinished([=](const std::string&) { chaining->play("idle"); });
    exploding->play(celfray::Play("attack").then(CFY_ENDING_DESPAWN));
    const auto children = scene()->getChildrenCount();
    tick(0.45f);
    CHECK(frameOf(pausing) == 1 && frameOf(chaining) == 11 && chaining->getActionName() == "idle");
    EQUAL(scene()->getChildrenCount(), children - 1);
}

TEST(a12ManagedNodesRemovedInACallback) {
    writeClips("clips.xml", 2, {1}, "");
    int calls = 0;
    for (int node = 0; node < 2; ++node)
        playing()->onMarker([&](const celfray::Marker&) { scene()->removeAllChildren(), ++calls; });
    tick(0), tick(1), tick(1);
    EQUAL(calls, 1);
}

TEST(pushSceneKeepsPlaybackAndCleanupStopsIt) {
    writeClips("clips.xml", 6, {});
    cc::Director* director = cc::Director::getInstance();
    const cc::RefPtr<FrameAnimation> node = playing();
    tick(0.15f);
    director->pushScene(cc::Scene::create());
    director->mainLoop(0), tick(5);
    director->popScene();
    director->mainLoop(0), tick(0.1f);
    EQUAL(frameOf(node), 2);
    node->removeFromParent();
    add(node.get()), tick(0.2f);
    CHECK(frameOf(node) == 2 && !node->isPlaying());
}

TEST(groupsAndReloads) {
    writeClips("clips.xml", 6, {});
    FrameAnimation *field = playing(), *menu = playing();
    field->setGroup(1);
    celfray::AnimationManager::getInstance()->setGroupSpeed(1, 2);
    tick(0.125f);
    CHECK(frameOf(field) == 2 && frameOf(menu) == 1);
    writeClips("clips.xml", 12, {}, "fps='40'");
    tick(0);
    CHECK(frameOf(field) == 10 && frameOf(menu) == 5);
}

TEST(framesInTheEnginesCacheAreUsedAsTheyAre) {
    cc::SpriteFrame* cached = cc::SpriteFrame::create("other.png", cc::Rect(8, 0, 16, 4));
    cc::SpriteFrameCache::getInstance()->addSpriteFrame(cached, "made by the game");
    CHECK(Assets::getInstance()->define(celfray::Builder("mixed")
                                            .frame("a", "made by the game")
                                            .box("a", 0, "body", {0, 0, 8, 2})
                                            .strip("b", "art.png", 16, 10)));
    FrameAnimation* node = add(FrameAnimation::create("mixed"));
    node->setPosition(100, 100);
    node->setFlippedX(true);
    CHECK(node->getSpriteFrame() == cached && node->getBox("body").equals(cc::Rect(92, 100, 8, 2)));
    node->play("b"), tick(0.5f);
    CHECK(frameOf(node) == 5 && node->getContentSize().equals(cc::Size(8, 128)));
}

TEST(loadingInTheBackground) {
    cc::TextureCache* textures = cc::Director::getInstance()->getTextureCache();
    std::vector<float> progress;
    std::string outcomes;
    Assets* assets = Assets::getInstance();
    assets->loadAsync(
        {"plist/orc.plist", "plist/imp.plist", "map/glade.png"}, [&](bool all) { outcomes += all ? "Y" : "?"; },
        [&](float done) { progress.push_back(done); });
    assets->cancel(assets->loadAsync({"plist/orc.plist"}, [&](bool) { outcomes += "?"; }));
    assets->loadAsync({"absent.plist"}, [&](bool all) { outcomes += all ? "?" : "N"; });
    while (outcomes.size() < 2) tick(0.01f);
    CHECK(outcomes == "NY" || outcomes == "YN");
    CHECK(progress.size() > 1 && std::is_sorted(progress.begin(), progress.end()) && progress.back() == 1);
    CHECK(textures->getTextureForKey("plist/imp.png") && textures->getTextureForKey("map/glade.png"));
    CHECK(errors().size() == 1 && errors()[0].find("absent.plist") == 0);
    errors().clear();
}

TEST(anActionsAnchorLastsAsLongAsTheAction) {
    writeClips("clips.xml", 2, {}, "anchor='0.5 0'");
    FrameAnimation* node = playing();
    EQUAL(node->getAnchorPoint().y, 0);
    node->play("idle");
    EQUAL(node->getAnchorPoint().y, 0.5f);
    cc::Sprite* sprite = add(cc::Sprite::create());
    sprite->runAction(celfray::Animate::create("clips.xml", "attack"));
    EQUAL(sprite->getAnchorPoint().y, 0);
}

TEST(animateWarnsOfThePartsThatItCannotShow) {
    CHECK(celfray::Animate::create("battle/archer.xml", "attack") && errors().size() == 1);
    CHECK(errors()[0].find("use FrameAnimation") != std::string::npos);
    errors().clear();
}
