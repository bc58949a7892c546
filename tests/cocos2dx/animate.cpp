// celfray::Animate beside the engine's.
#include <random>

#include "stage.hpp"

using namespace stage;
using celfray::Animate;

static cc::Animation* randomAnimation(std::mt19937& random) {
    cc::Vector<cc::AnimationFrame*> frames;
    for (int index = 0, count = 2 + random() % 8; index < count; ++index) {
        cc::SpriteFrame* frame = cc::SpriteFrameCache::getInstance()->getSpriteFrameByName("f" + std::to_string(index));
        frames.pushBack(cc::AnimationFrame::create(frame, 1 + random() % 3 * 0.5f, cc::ValueMap()));
    }
    cc::Animation* animation = cc::Animation::create(frames, 0.06f + random() % 100 * 0.001f, 1 + random() % 3);
    animation->setRestoreOriginalFrame(random() % 2);
    return animation;
}

static cc::Action* wrapped(cc::Animate* animate, int how) {
    switch (how) {
        case 0:
            return cc::Sequence::create(cc::DelayTime::create(0.13f), animate, animate->reverse(), nullptr);
        case 1:
            return cc::Spawn::create(animate, cc::MoveBy::create(0.9f, cc::Vec2(5, 0)), nullptr);
        case 2:
            return cc::Repeat::create(animate, 2);
        case 3:
            return cc::RepeatForever::create(animate);
        case 4:
            return cc::Speed::create(animate, 0.7f);
        case 5:
            return animate->clone();
        case 6:
            return cc::Sequence::create(animate, nullptr)->clone()->reverse();
        default:
            return animate;
    }
}

TEST_CASE_FIXTURE(Fresh, "the drop in shows the engine's frames") {
    std::mt19937 random(4);
    cc::SpriteFrameCache::getInstance()->addSpriteFramesWithFile("row.plist");
    int ticks = 0, apart = 0;
    for (int round = 0; round < 240; ++round) {
        cc::Animation* animation = randomAnimation(random);
        cc::Sprite *theirs = add(cc::Sprite::createWithSpriteFrameName("f15")),
                   *ours = add(cc::Sprite::createWithSpriteFrameName("f15"));
        theirs->runAction(wrapped(cc::Animate::create(animation), round % 8));
        ours->runAction(wrapped(Animate::create(animation), round % 8));
        bool wasApart = false;
        for (int step = 0; step < 300; ++step, ++ticks) {
            tick(round % 3 == 0 ? 1.0f / 60 : 0.002f + random() % 2400 * 0.00001f);
            const bool isApart = frameOf(ours) != frameOf(theirs) ||
                                 ours->getNumberOfRunningActions() != theirs->getNumberOfRunningActions();
            // The engine's float clock may cross a frame's end one tick early or late.
            if (isApart && wasApart)
                CHECK_EQ("round " + std::to_string(round) + ", step " + std::to_string(step), "in step");
            apart += wasApart = isApart;
        }
        scene()->removeAllChildren();
    }
    std::fprintf(stderr, "  apart on %d of %d ticks\n", apart, ticks);
    REQUIRE(apart < ticks / 100);
}

// Runs `action` through its first tick, whose dt the engine discards.
static cc::Sprite* running(cc::Action* action) {
    cc::Sprite* sprite = add(cc::Sprite::create());
    sprite->runAction(action);
    tick(0);
    return sprite;
}

TEST_CASE_FIXTURE(Fresh, "a5 pausing in a marker callback") {
    for (const int first : {2, 0}) {
        writeClips("clips.xml", 6, {first, 4});
        cc::Sprite* sprite = add(cc::Sprite::create());
        int markers = 0;
        sprite->runAction(
            Animate::create("attack")->onMarker([&](const celfray::Marker&) { ++markers, sprite->pause(); }));
        tick(0);
        tick(1);
        CHECK_EQ(frameOf(sprite), first);
        sprite->resume();
        tick(0.1f);
        CHECK_EQ(frameOf(sprite), first + 1);
        CHECK_EQ(markers, 1);
        sprite->removeFromParent();
    }
}

TEST_CASE_FIXTURE(Fresh, "a6 the endless form loses no pass") {
    writeClips("clips.xml", 2, {1}, "");
    for (const int steps : {1, 100}) {
        int markers = 0;
        running(Animate::createForever("attack")->onMarker([&](const celfray::Marker&) { ++markers; }));
        for (int step = 0; step < steps; ++step) tick(1.0f / steps);
        CHECK_EQ(markers, 5);
        scene()->removeAllChildren();
    }
}

TEST_CASE_FIXTURE(Fresh, "a8 every marker at any frame rate") {
    writeClips("clips.xml", 6, {5}, "fps='24' loops='10'");
    for (const int fps : {60, 30, 20, 15, 12, 8}) {
        int markers = 0;
        Animate* alone = Animate::create("attack")->onMarker([&](const celfray::Marker&) { ++markers; });
        add(cc::Sprite::create())->runAction(cc::Sequence::create(alone->clone(), cc::RemoveSelf::create(), nullptr));
        running(alone);
        for (int step = 0; step < 3 * fps; ++step) tick(1.0f / fps);
        CHECK_EQ(markers, 2 * 10);
    }
}

TEST_CASE_FIXTURE(Fresh, "a12 removing nodes in a callback") {
    writeClips("clips.xml", 2, {1}, "");
    int calls = 0;
    const auto removeBoth = [&](const celfray::Marker&) { scene()->removeAllChildren(), ++calls; };
    for (int node = 0; node < 2; ++node) running(Animate::createForever("attack")->onMarker(removeBoth));
    tick(1);
    tick(1);
    CHECK_EQ(calls, 1);
}

TEST_CASE_FIXTURE(Fresh, "a13 the next clip gets the time left over") {
    writeClips("clips.xml", 3, {});
    for (const float dt : {0.3f, 0.45f}) {
        cc::Sprite* sprite = nullptr;
        sprite =
            running(Animate::create("attack")->onFinished([&] { sprite->runAction(Animate::createForever("idle")); }));
        tick(dt);
        CHECK_EQ(frameOf(sprite), dt < 0.4f ? 10 : 11);
        tick(0.1f);
        CHECK_EQ(frameOf(sprite), dt < 0.4f ? 11 : 10);
    }
}

TEST_CASE_FIXTURE(Fresh, "stopping by tag or replaying in a callback") {
    writeClips("clips.xml", 6, {1, 2});
    int calls = 0;
    cc::Sprite* sprite = nullptr;
    Animate* attack = Animate::create("clips.xml", "attack")->onMarker([&](const celfray::Marker&) {
        ++calls;
        sprite->stopActionByTag(7);
        sprite->runAction(Animate::createForever("idle"));
    });
    attack->setTag(7);
    sprite = running(attack);
    tick(1);
    tick(0);
    REQUIRE(calls == 1);
    REQUIRE(frameOf(sprite) == 10);
    REQUIRE(sprite->getNumberOfRunningActions() == 1);
}

TEST_CASE_FIXTURE(Fresh, "notifications and the sprites own look are kept") {
    cc::Vector<cc::AnimationFrame*> frames;
    for (const char* file : {"art.png", "other.png"}) {
        frames.pushBack(cc::AnimationFrame::create(cc::SpriteFrame::create(file, cc::Rect(0, 0, 8, 8)), 1,
                                                   {{"event", cc::Value(file)}}));
    }
    cc::AnimationCache::getInstance()->addAnimation(cc::Animation::create(frames, 0.1f), "cached");
    std::string heard;
    cc::EventDispatcher* dispatcher = scene()->getEventDispatcher();
    dispatcher->addCustomEventListener(AnimationFrameDisplayedNotification, [&](cc::EventCustom*) { heard += "!"; });
    cc::Sprite* sprite =
        running(Animate::create("cached")->onMarker([&](const celfray::Marker& marker) { heard += marker.name; }));
    sprite->setBlendFunc(cc::BlendFunc::ADDITIVE);
    sprite->setFlippedX(true);
    tick(1);
    dispatcher->removeCustomEventListeners(AnimationFrameDisplayedNotification);
    CHECK_EQ(heard, "!art.png!other.png");
    REQUIRE(sprite->getBlendFunc() == cc::BlendFunc::ADDITIVE);
    REQUIRE(sprite->isFlippedX());
}

TEST_CASE_FIXTURE(Fresh, "a missing clip is reported") {
    writeClips("clips.xml", 1, {});
    REQUIRE(!Animate::create("atack"));
    REQUIRE(errors().size() == 1);
    REQUIRE(errors()[0].find("`attack`") != std::string::npos);
    errors().clear();
}

// In each of 80 ticks, the frame on show and whether the action still runs.
template <class AnyAnimate>
static std::string framesOf(float delay, unsigned loops, float duration, bool repeats) {
    cc::Vector<cc::SpriteFrame*> frames;
    for (const char* name : {"f1", "f2", "f3"})
        frames.pushBack(cc::SpriteFrameCache::getInstance()->getSpriteFrameByName(name));
    cc::ActionInterval* action = AnyAnimate::create(cc::Animation::createWithSpriteFrames(frames, delay, loops));
    if (duration > 0) action->setDuration(duration);
    cc::Sprite* sprite = add(cc::Sprite::createWithSpriteFrameName("f0"));
    sprite->runAction(repeats ? cc::RepeatForever::create(action) : action);
    std::string shown;
    for (int count = 0; count < 80; ++count) {
        tick(0.0173f);
        shown += std::to_string(frameOf(sprite)) + (sprite->getNumberOfRunningActions() > 0 ? " " : ".");
    }
    return shown;
}

TEST_CASE_FIXTURE(Fresh, "setDuration stretches the frames as in the engine") {
    cc::SpriteFrameCache::getInstance()->addSpriteFramesWithFile("row.plist");
    for (const bool repeats : {false, true}) {
        for (const float duration : {0.2f, 0.9f})
            CHECK_EQ(framesOf<Animate>(0.1f, 1, duration, repeats), framesOf<cc::Animate>(0.1f, 1, duration, repeats));
    }
}

// In 3.5, the engine's own shows one frame more.
TEST_CASE_FIXTURE(Fresh, "an animation of no loops or no delay ends as the engine's does" * needsEngine(0x00031000)) {
    cc::SpriteFrameCache::getInstance()->addSpriteFramesWithFile("row.plist");
    CHECK_EQ(framesOf<Animate>(0.1f, 0, 0, false), framesOf<cc::Animate>(0.1f, 0, 0, false));
    CHECK_EQ(framesOf<Animate>(0, 1, 0, false), framesOf<cc::Animate>(0, 1, 0, false));
}
