// Managed nodes and background loads under the engine's scheduler, action manager and director.
#include "plain_art.hpp"

using namespace stage;
using celfray::FrameAnimation;

static cc::ActionManager* actions() { return cc::Director::getInstance()->getActionManager(); }

static FrameAnimation* playing(FrameAnimation* node = nullptr) {
    writeClips("clips.xml", 9, {});
    node = add(node ? node : FrameAnimation::create("clips.xml"));
    REQUIRE(node->play());
    return node;
}

TEST_CASE_FIXTURE(Fresh, "nodes play on when the game unschedules all its own updates") {
    FrameAnimation* before = playing();
    scene()->getScheduler()->unscheduleAllWithMinPriority(cc::Scheduler::PRIORITY_NON_SYSTEM_MIN);
    FrameAnimation* after = playing();
    tick(0.1f);
    CHECK_EQ(frameOf(before), 1);
    CHECK_EQ(frameOf(after), 1);
}

TEST_CASE_FIXTURE(Fresh, "pause all running actions pauses what is playing and not what starts later") {
    FrameAnimation *field = playing(), *freed = playing(), *replayed = playing();
    const cc::Vector<cc::Node*> paused = actions()->pauseAllRunningActions();
    tick(0.1f);
    FrameAnimation* menu = playing();
    freed->resume();
    replayed->play();
    tick(0.1f);
    CHECK_EQ(frameOf(field), 0);
    CHECK_EQ(frameOf(menu), 1);
    CHECK_EQ(frameOf(freed), 1);
    CHECK_EQ(frameOf(replayed), 1);
    actions()->resumeTargets(paused);
    tick(0.1f);
    CHECK_EQ(frameOf(field), 1);
    CHECK_EQ(frameOf(menu), 2);
}

TEST_CASE_FIXTURE(Fresh, "remove all actions stops what is playing also from a callback") {
    FrameAnimation *stopped = playing(), *replayed = playing();
    actions()->removeAllActions();
    replayed->play();
    replayed->onFinished([=](const std::string&) {
        actions()->removeAllActions();
        replayed->play("idle");
    });
    tick(0.9f);
    tick(0.1f);
    CHECK_EQ(frameOf(stopped), 0);
    CHECK_EQ(frameOf(replayed), 11);
}

TEST_CASE_FIXTURE(Fresh, "a node follows its own action manager") {
    cc::RefPtr<cc::ActionManager> own;
    own.weakAssign(new cc::ActionManager);
    FrameAnimation* node = playing();
    node->setSpeed(2);
    tick(0.05f);
    node->setActionManager(own);
    own->update(0.1f);
    CHECK_EQ(frameOf(node), 1);
    node->play();
    tick(0.1f);
    CHECK_EQ(frameOf(node), 0);
    own->update(0.1f);
    CHECK_EQ(frameOf(node), 2);
}

TEST_CASE_FIXTURE(Fresh, "the time scale applies") {
    FrameAnimation* node = playing();
    scene()->getScheduler()->setTimeScale(3);
    tick(0.11f);
    CHECK_EQ(frameOf(node), 3);
}

#if ENGINE_IS_AT_LEAST(0x00031500)
TEST_CASE_FIXTURE(Fresh, "nothing of ours stays among the actions once the nodes are gone") {
    playing();
    actions()->pauseAllRunningActions();
    playing();
    clear();
    tick(0);
    CHECK_EQ(actions()->getNumberOfRunningActions(), 0);
}
#endif

TEST_CASE_FIXTURE(Fresh, "all plays and draws after a restart with no call of ours") {
    writeSet("red", RED);
    playing();
    centred(batchOf("red.xml", 300));
    CHECK_EQ(colorAt(), "255 0 0");
    restart();
    FrameAnimation* node = playing();
    centred(batchOf("red.xml", 300));
    tick(0.1f);
    CHECK_EQ(frameOf(node), 1);
    CHECK_EQ(colorAt(), "255 0 0");
}

TEST_CASE_FIXTURE(Fresh, "a restart abandons background loads and later ones work") {
    std::vector<std::string> files;
    for (const std::string name : {"knight", "archer", "bard", "orc", "wolf"})
        files.push_back("battle/" + name + ".xml");
    std::string heard;
    celfray::Assets::getInstance()->loadAsync(files, [&](bool) { heard += "first "; });
    restart();
    celfray::Assets::getInstance()->loadAsync(files, [&](bool all) { heard += all ? "second" : "failed"; });
    while (heard.empty()) tick(0);
    CHECK_EQ(heard, "second");
}
