// Managed nodes and the assets under them.
#include "stage.hpp"

using namespace stage;
using celfray::Assets;
using celfray::FrameAnimation;

static FrameAnimation* playing() {
    FrameAnimation* node = add(FrameAnimation::create("clips.xml"));
    REQUIRE(node->play());
    return node;
}

TEST_CASE_FIXTURE(Fresh, "only sprites whose frame changed are touched") {
    struct Counting : FrameAnimation {
        int touches = 0;
        explicit Counting(const celfray::Animation& animation) {
            REQUIRE(initWithAnimation(animation));
            autorelease();
        }
        void setSpriteFrame(cc::SpriteFrame* frame) override { ++touches, FrameAnimation::setSpriteFrame(frame); }
    };
    writeClips("clips.xml", 4, {}, "");
    Counting* node = add(new Counting(*Assets::getInstance()->animation("clips.xml")));
    node->play();
    tick(0);
    node->touches = 0;
    for (int step = 0; step < 60; ++step) tick(1.0f / 60);
    CHECK_EQ(node->touches, 10);
    REQUIRE(node->step());
    REQUIRE(frameOf(node) == 3);
    REQUIRE(node->step());
    REQUIRE(frameOf(node) == 0);
}

TEST_CASE_FIXTURE(Fresh, "managed callbacks act at their events time") {
    writeClips("clips.xml", 3, {1});
    FrameAnimation *pausing = playing(), *chaining = playing(), *exploding = playing();
    pausing->onMarker([=](const celfray::Marker&) { pausing->pause(); });
    chaining->onFinished([=](const std::string&) { chaining->play("idle"); });
    exploding->play(celfray::Play("attack").then(CFY_ENDING_DESPAWN));
    const auto children = scene()->getChildrenCount();
    tick(0.45f);
    REQUIRE(frameOf(pausing) == 1);
    REQUIRE(frameOf(chaining) == 11);
    REQUIRE(chaining->getActionName() == "idle");
    CHECK_EQ(scene()->getChildrenCount(), children - 1);
}

TEST_CASE_FIXTURE(Fresh, "a12 managed nodes removed in a callback") {
    writeClips("clips.xml", 2, {1}, "");
    int calls = 0;
    for (int node = 0; node < 2; ++node)
        playing()->onMarker([&](const celfray::Marker&) { scene()->removeAllChildren(), ++calls; });
    tick(0);
    tick(1);
    tick(1);
    CHECK_EQ(calls, 1);
}

TEST_CASE_FIXTURE(Fresh, "push scene keeps playback and cleanup stops it") {
    writeClips("clips.xml", 6, {});
    cc::Director* director = cc::Director::getInstance();
    const cc::RefPtr<FrameAnimation> node = playing();
    tick(0.15f);
    director->pushScene(cc::Scene::create());
    stage::drawFrame();
    tick(5);
    director->popScene();
    stage::drawFrame();
    tick(0.1f);
    CHECK_EQ(frameOf(node), 2);
    node->removeFromParent();
    add(node.get());
    tick(0.2f);
    REQUIRE(frameOf(node) == 2);
    REQUIRE(!node->isPlaying());
}

TEST_CASE_FIXTURE(Fresh, "groups and reloads") {
    writeClips("clips.xml", 6, {});
    FrameAnimation *field = playing(), *menu = playing();
    field->setGroup(1);
    celfray::AnimationManager::getInstance()->setGroupSpeed(1, 2);
    tick(0.125f);
    REQUIRE(frameOf(field) == 2);
    REQUIRE(frameOf(menu) == 1);
    writeClips("clips.xml", 12, {}, "fps='40'");
    tick(0);
    REQUIRE(frameOf(field) == 10);
    REQUIRE(frameOf(menu) == 5);
}

TEST_CASE_FIXTURE(Fresh, "frames in the engine's cache are used as they are") {
    cc::SpriteFrame* cached = cc::SpriteFrame::create("other.png", cc::Rect(8, 0, 16, 4));
    cc::SpriteFrameCache::getInstance()->addSpriteFrame(cached, "made by the game");
    REQUIRE(Assets::getInstance()->define(celfray::Builder("mixed")
                                              .frame("a", "made by the game")
                                              .box("a", 0, "body", {0, 0, 8, 2})
                                              .strip("b", "art.png", 16, 10)));
    FrameAnimation* node = add(FrameAnimation::create("mixed"));
    node->setPosition(100, 100);
    node->setFlippedX(true);
    REQUIRE(node->isFrameDisplayed(cached));
    REQUIRE(node->getBox("body").equals(cc::Rect(92, 100, 8, 2)));
    node->play("b");
    tick(0.5f);
    REQUIRE(frameOf(node) == 5);
    REQUIRE(node->getContentSize().equals(cc::Size(8, 128)));
}

TEST_CASE_FIXTURE(Fresh, "loading in the background") {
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
    REQUIRE((outcomes == "NY" || outcomes == "YN"));
    REQUIRE(progress.size() > 1);
    REQUIRE(std::is_sorted(progress.begin(), progress.end()));
    REQUIRE(progress.back() == 1);
    REQUIRE(textures->getTextureForKey("plist/imp.png"));
    REQUIRE(textures->getTextureForKey("map/glade.png"));
    REQUIRE(errors().size() == 1);
    REQUIRE(errors()[0].find("absent.plist") == 0);
    errors().clear();
}

TEST_CASE_FIXTURE(Fresh, "an actions anchor lasts as long as the action") {
    writeClips("clips.xml", 2, {}, "anchor='0.5 0'");
    FrameAnimation* node = playing();
    CHECK_EQ(node->getAnchorPoint().y, 0);
    node->play("idle");
    CHECK_EQ(node->getAnchorPoint().y, 0.5f);
    cc::Sprite* sprite = add(cc::Sprite::create());
    sprite->runAction(celfray::Animate::create("clips.xml", "attack"));
    CHECK_EQ(sprite->getAnchorPoint().y, 0);
}

TEST_CASE_FIXTURE(Fresh, "animate warns of the parts that it cannot show") {
    REQUIRE(celfray::Animate::create("battle/archer.xml", "attack"));
    REQUIRE(errors().size() == 1);
    REQUIRE(errors()[0].find("use FrameAnimation") != std::string::npos);
    errors().clear();
}
