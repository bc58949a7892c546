// Managed nodes and background loads under the engine's scheduler, action manager and director.
#include "plain_art.hpp"

using namespace stage;
using celfray::FrameAnimation;

static cc::ActionManager* actions() { return cc::Director::getInstance()->getActionManager(); }

static FrameAnimation* playing(FrameAnimation* node = nullptr) {
    writeClips("clips.xml", 9, {});
    node = add(node ? node : FrameAnimation::create("clips.xml"));
    CHECK(node->play());
    return node;
}

TEST(nodesPlayOnWhenTheGameUnschedulesAllItsOwnUpdates) {
    FrameAnimation* before = playing();
    scene()->getScheduler()->unscheduleAllWithMinPriority(cc::Scheduler::PRIORITY_NON_SYSTEM_MIN);
    FrameAnimation* after = playing();
    tick(0.1f);
    EQUAL(frameOf(before), 1);
    EQUAL(frameOf(after), 1);
}

TEST(pauseAllRunningActionsPausesWhatIsPlayingAndNotWhatStartsLater) {
    FrameAnimation *field = playing(), *freed = playing(), *replayed = playing();
    const cc::Vector<cc::Node*> paused = actions()->pauseAllRunningActions();
    tick(0.1f);
    FrameAnimation* menu = playing();
    freed->resume();
    replayed->play();
    tick(0.1f);
    EQUAL(frameOf(field), 0);
    EQUAL(frameOf(menu), 1);
    EQUAL(frameOf(freed), 1);
    EQUAL(frameOf(replayed), 1);
    actions()->resumeTargets(paused);
    tick(0.1f);
    EQUAL(frameOf(field), 1);
    EQUAL(frameOf(menu), 2);
}

TEST(removeAllActionsStopsWhatIsPlayingAlsoFromACallback) {
    FrameAnimation *stopped = playing(), *replayed = playing();
    actions()->removeAllActions();
    replayed->play();
    replayed->onFinished([=](const std::string&) {
        actions()->removeAllActions();
        replayed->play("idle");
    });
    tick(0.9f);
    tick(0.1f);
    EQUAL(frameOf(stopped), 0);
    EQUAL(frameOf(replayed), 11);
}

TEST(aNodeFollowsItsOwnActionManager) {
    cc::RefPtr<cc::ActionManager> own;
    own.weakAssign(new cc::ActionManager);
    FrameAnimation* node = playing();
    node->setSpeed(2);
    tick(0.05f);
    node->setActionManager(own);
    own->update(0.1f);
    EQUAL(frameOf(node), 1);
    node->play();
    tick(0.1f);
    EQUAL(frameOf(node), 0);
    own->update(0.1f);
    EQUAL(frameOf(node), 2);
}

TEST(theTimeScaleApplies) {
    FrameAnimation* node = playing();
    scene()->getScheduler()->setTimeScale(3);
    tick(0.11f);
    EQUAL(frameOf(node), 3);
}

TEST(nothingOfOursStaysAmongTheActionsOnceTheNodesAreGone) {
    playing();
    actions()->pauseAllRunningActions();
    playing();
    clear();
    tick(0);
    EQUAL(actions()->getNumberOfRunningActions(), 0);
}

TEST(allPlaysAndDrawsAfterARestartWithNoCallOfOurs) {
    writeSet("red", RED);
    playing();
    centred(batchOf("red.xml", 300));
    EQUAL(colorAt(), "255 0 0");
    restart();
    FrameAnimation* node = playing();
    centred(batchOf("red.xml", 300));
    tick(0.1f);
    EQUAL(frameOf(node), 1);
    EQUAL(colorAt(), "255 0 0");
}

TEST(aRestartAbandonsBackgroundLoadsAndLaterOnesWork) {
    std::vector<std::string> files;
    for (const std::string name : {"knight", "archer", "bard", "orc", "wolf"})
        files.push_back("battle/" + name + ".xml");
    std::string heard;
    celfray::Assets::getInstance()->loadAsync(files, [&](bool) { heard += "first "; });
    restart();
    celfray::Assets::getInstance()->loadAsync(files, [&](bool all) { heard += all ? "second" : "failed"; });
    while (heard.empty()) tick(0);
    EQUAL(heard, "second");
}
