// The engine's caches and search paths are the truth: memory, skins and hot updates.
#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include <thread>

#include "plain_art.hpp"

using namespace stage;
using celfray::Assets;
using celfray::FrameAnimation;
using Make = std::function<cc::Node*(const std::string&)>;

static void replaceFrame(const std::string& name, const std::string& image) {
    frameCache()->addSpriteFrame(cc::SpriteFrame::create(image, cc::Rect(0, 0, 32, 32)), name);
}

static void show(const Make& make, const std::string& file) {
    clear();
    centred(make(file));
}

TEST(theEnginesPurgeFreesWhatNoNodeShows) {
    writeSet("red", RED);
    atEachLevel([](const Make& make) {
        for (const char* file : {"red.xml", "red_lent.xml"}) {
            if (file == std::string("red_lent.xml")) {
                celfray::shutDown();
                frameCache()->addSpriteFramesWithFile("red.plist");
            }
            show(make, file);
            purge();
            EQUAL(colorAt(), "255 0 0");
            EQUAL(cachedTextures(), "red.png ");
            clear();
            purge();
            EQUAL(cachedTextures(), "");
        }
    });
}

TEST(aBatchNodeLetsGoOfTheTextureOfItsLastInstance) {
    writeSet("red", RED);
    celfray::BatchNode* batch = centred(celfray::BatchNode::create());
    const cfy_instance id = batch->add("red.xml", cc::Vec2::ZERO);
    EQUAL(colorAt(), "255 0 0");
    batch->manager().despawn(id);
    EQUAL(colorAt(), "0 0 0");
    purge();
    EQUAL(cachedTextures(), "");
}

TEST(aTimelineThatTheGameKeepsHoldsNoNode) {
    const cc::RefPtr<celfray::ActionTimeline> timeline = celfray::ActionTimeline::create("hero.csb");
    EQUAL(cachedTextures(), "");
    add(cc::CSLoader::createNode("hero.csb"))->runAction(timeline);
    timeline->gotoFrameAndPlay(0);
    tick(0.2f);
    clear();
    purge();
    EQUAL(cachedTextures(), "");
}

TEST(aSheetThatIsRemovedAndAddedAgainDraws) {
    writeSet("red", RED);
    writeSet("green", GREEN);
    atEachLevel([](const Make& make) {
        frameCache()->addSpriteFramesWithFile("red.plist");
        show(make, "red_lent.xml");
        clear();
        frameCache()->removeSpriteFramesFromFile("red.plist");
        cc::Director::getInstance()->getTextureCache()->removeUnusedTextures();
        frameCache()->addSpriteFramesWithFile("green.plist");
        frameCache()->addSpriteFramesWithFile("red.plist");
        show(make, "red_lent.xml");
        EQUAL(colorAt(), "255 0 0");
    });
}

TEST(aLoadedFileOutlivesAPurgeOfItsFramesAsACachedAnimationDoes) {
    writeSet("red", RED);
    frameCache()->addSpriteFramesWithFile("red.plist");
    CHECK(Assets::getInstance()->load("red_lent.xml"));
    purge();
    EQUAL(cachedTextures(), "");
    centred(FrameAnimation::create("red_lent.xml"));
    EQUAL(colorAt(), "255 0 0");
}

TEST(aCachedFrameWinsOverTheFilesOwnSheetAndEarlierNodesKeepTheirs) {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    atEachLevel([](const Make& make) {
        add(make("red.xml"))->setPosition(40, 40);
        replaceFrame("red0", "green.png");
        centred(make("red.xml"));
        EQUAL(colorAt(), "0 255 0");
        EQUAL(colorAt(40, 40), "255 0 0");
    });
}

TEST(withinOneBatchNodeEachInstanceKeepsTheFramesThatItCameWith) {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    celfray::BatchNode* batch = centred(batchOf("red_parts.xml"));
    replaceFrame("red0", "green.png");
    batch->add("red_parts.xml", cc::Vec2(50, 0));
    EQUAL(colorAt(), "255 0 0");
    EQUAL(colorAt(178), "0 255 0");
}

TEST(playTakesAFrameThatHasBeenReplaced) {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    FrameAnimation* node = centred(FrameAnimation::create("red_parts.xml"));
    replaceFrame("red0", "green.png");
    node->play();
    EQUAL(colorAt(), "0 255 0");
}

TEST(aTimelinesKeyLooksItsFrameUpWhenItIsReached) {
    writeImage("green.png", GREEN);
    cc::Node* tree = add(cc::CSLoader::createNode("hero.csb"));
    celfray::ActionTimeline* timeline = celfray::ActionTimeline::create("hero.csb");
    tree->runAction(timeline);
    timeline->gotoFrameAndPlay(0);
    replaceFrame("f1", "green.png");
    tick(0.2f);
    CHECK(tree->getChildByName<cc::Sprite*>("body")->getSpriteFrame() == frameCache()->getSpriteFrameByName("f1"));
}

TEST(aMissingFrameIsLeftOutUntilTheGameAddsIt) {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    writeAction("gap.xml", "red.plist", "<frame name='late'/><frame name='red0'/>");
    centred(FrameAnimation::create("gap.xml"));
    EQUAL(colorAt(), "255 0 0");
    EQUAL(errors().size(), 1);
    errors().clear();
    replaceFrame("late", "green.png");
    centred(FrameAnimation::create("gap.xml"));
    EQUAL(colorAt(), "0 255 0");
}

TEST(aSheetsPixelFormatIsHonoured) {
    writeImage("small.png", RED);
    writeSheet("small.plist", "small.png", {"small"}, 0, plistText("pixelFormat", "RGBA4444"));
    writeAction("small.xml", "small.plist", "<frame name='small'/>");
    EQUAL(FrameAnimation::create("small.xml")->getTexture()->getBitsPerPixelForFormat(), 16);
    purge();
    bool done = false;
    Assets::getInstance()->loadAsync({"small.xml"}, [&](bool) { done = true; });
    while (!done) tick(0);
    EQUAL(cc::Director::getInstance()->getTextureCache()->getTextureForKey("small.png")->getBitsPerPixelForFormat(),
          16);
}

TEST(theLookupDictionaryAppliesToASheetInASubfolder) {
    writeImage("sub/look_android.png", GREEN);
    writeSheet("sub/look.plist", "look.png", {"look"});
    writeAction("sub/look.xml", "look.plist", "<frame name='look'/>");
    cc::FileUtils::getInstance()->setFilenameLookupDictionary({{"look.png", cc::Value("look_android.png")}});
    atEachLevel([](const Make& make) {
        show(make, "sub/look.xml");
        EQUAL(colorAt(), "0 255 0");
    });
}

TEST(aPatchOfAnyOneFileReachesNewNodesOnly) {
    writeImage("hot.png", RED, BLUE);
    writeImage("blue.png", BLUE);
    writeSheet("hot.plist", "hot.png", {"hot"});
    writeAction("hot.xml", "hot.plist", "<frame name='hot'/>");
    const std::pair<std::string, std::function<void()>> patches[] = {
        {"hot.png", [] { writeImage("patch/hot.png", BLUE); }},
        {"hot.plist", [] { writeSheet("patch/hot.plist", "hot.png", {"hot"}, 32); }},
        {"hot.xml", [] { writeAction("patch/hot.xml", "", "<frame name='blue.png' loose='true'/>"); }}};
    for (const auto& patch : patches) {
        patch.second();
        atEachLevel([](const Make& make) {
            add(make("hot.xml"))->setPosition(40, 40);
            usePatchFolder(true);
            purge();
            centred(make("hot.xml"));
            EQUAL(colorAt(), "0 0 255");
            EQUAL(colorAt(40, 40), "255 0 0");
        });
        usePatchFolder(true);
        CHECK(cc::FileUtils::getInstance()->removeFile(cc::FileUtils::getInstance()->fullPathForFilename(patch.first)));
        usePatchFolder(false);
    }
}

TEST(aFileThatIsOverwrittenIsReadAgainAfterAPurgeOrARestart) {
    cc::FileUtils* files = cc::FileUtils::getInstance();
    const std::string hero = files->getStringFromFile("hero.csb"), spark = files->getStringFromFile("spark.csb");
    write("scene.csb", hero);
    EQUAL(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
    write("scene.csb", spark);
    EQUAL(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
    cc::Director::getInstance()->purgeCachedData();
    EQUAL(celfray::ActionTimeline::create("scene.csb")->getDuration(), 6);
    write("scene.csb", hero);
    restart();
    EQUAL(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
}

TEST(reloadGivesPlayingNodesTheRepackedPixels) {
    writeAction("edit.xml", "edit.plist", "<frame name='edit'/>");
    for (const bool isInCache : {false, true}) {
        for (const char* reloaded : {"edit.plist", "edit.xml"}) {
            atEachLevel([&](const Make& make) {
                writeImage("edit.png", RED, BLUE);
                writeSheet("edit.plist", "edit.png", {"edit"});
                if (isInCache) frameCache()->addSpriteFramesWithFile("edit.plist");
                cc::Node* node = centred(make("edit.xml"));
                writeImage("edit.png", BLUE, GREEN);
                writeSheet("edit.plist", "edit.png", {"edit"}, 32);
                CHECK(Assets::getInstance()->reload(reloaded));
                tick(0);
                // An action keeps the frames that it was made with, and they keep their pixels.
                EQUAL(colorAt(), node->getNumberOfRunningActions() > 0 ? "255 0 0" : "0 255 0");
                show(make, "edit.xml");
                EQUAL(colorAt(), "0 255 0");
            });
        }
    }
}

TEST(reloadFindsAPatchAndPixelsThatAloneHaveChanged) {
    writeSet("moved", RED);
    centred(FrameAnimation::create("moved.xml"));
    add(batchOf("moved.xml"))->setPosition(40, 40);
    writeImage("moved.png", GREEN);
    CHECK(Assets::getInstance()->reload("moved.xml"));
    EQUAL(colorAt(), "0 255 0");
    EQUAL(colorAt(40, 40), "0 255 0");

    writeImage("patch/moved.png", RED, BLUE);
    writeSheet("patch/moved.plist", "moved.png", {"moved0", "moved1"}, 32);
    usePatchFolder(true);
    CHECK(Assets::getInstance()->reload("moved.plist"));
    EQUAL(colorAt(), "0 0 255");
    EQUAL(colorAt(40, 40), "0 0 255");
}

TEST(aBackgroundLoadDecodesNoImageOnTheEnginesThread) {
    writeImage("loose.png", RED);
    writeEtc("loose.pkm", std::string("\xff\0\0", 3));
    writeAction("loose.xml", "", "<frame name='loose.png' loose='true'/><frame name='loose.pkm' count='2'/>");
    bool done = false;
    Assets::getInstance()->loadAsync({"loose.xml"}, [&](bool all) { done = all; });
    // Only the scheduler, which is not run here, hands over what the engine's thread has decoded.
    for (int time = 0; time < 50; ++time) {
        Assets::getInstance()->update(0);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    EQUAL(cachedTextures(), "");
    CHECK(!Assets::getInstance()->library().animation("loose.xml"));
    while (!done) tick(0);
    EQUAL(cachedTextures(), "loose.pkm loose.png ");
}

TEST(aPurgedFrameIsNotCutFromARepackedImage) {
    writeImage("edit.png", RED, BLUE);
    writeSheet("edit.plist", "edit.png", {"edit"});
    writeAction("edit.xml", "", "<frame name='edit'/>");
    frameCache()->addSpriteFramesWithFile("edit.plist");
    CHECK(Assets::getInstance()->load("edit.xml"));
    writeImage("edit.png", BLUE, RED);
    writeSheet("edit.plist", "edit.png", {"edit"}, 32);
    purge();
    if (FrameAnimation* node = FrameAnimation::create("edit.xml")) centred(node);
    CHECK(colorAt() != "0 0 255");
    CHECK(errors().at(0).find("`edit`") != std::string::npos);
    errors().clear();

    frameCache()->addSpriteFramesWithFile("edit.plist");
    centred(FrameAnimation::create("edit.xml"));
    EQUAL(colorAt(), "255 0 0");
}

TEST(aLoadWhoseImageIsUnboundNeverCallsBackAndBlocksNoOther) {
    writeSet("red", RED);
    writeImage("loose.png", RED);
    writeAction("loose.xml", "", "<frame name='loose.png' loose='true'/>");
    for (const char* file : {"red.xml", "loose.xml"}) {
        bool firstIsDone = false;
        Assets::getInstance()->loadAsync({file}, [&](bool) { firstIsDone = true; });
        for (int time = 0; time < 100; ++time) {
            Assets::getInstance()->update(0);
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
        cc::Director::getInstance()->getTextureCache()->unbindAllImageAsync();
        bool secondIsDone = false;
        Assets::getInstance()->loadAsync({file}, [&](bool all) { secondIsDone = all; });
        while (!secondIsDone) tick(0);
        CHECK(!firstIsDone);
        purge();
        EQUAL(cachedTextures(), "");
    }
}

TEST(aNodeFollowsAReloadThatGoesStraightToTheLibrary) {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    writeAction("edit.xml", "red.plist", "<frame name='red0'/>");
    centred(FrameAnimation::create("edit.xml"))->play();
    tick(0);
    writeAction("edit.xml", "red.plist", "<frame name='green.png' loose='true'/>");
    CHECK(Assets::getInstance()->library().reload("edit.xml"));
    tick(0);
    EQUAL(colorAt(), "0 255 0");
}

TEST(aNodeWhoseActionAReloadRemovesIsStoppedAtOnce) {
    writeClips("edit.xml", 3, {});
    FrameAnimation* node = add(FrameAnimation::create("edit.xml"));
    node->play("idle");
    write("edit.xml",
          "<animation><atlas file='row.plist'/><action name='only'><frame name='f0'/></action></animation>");
    CHECK(Assets::getInstance()->reload("edit.xml"));
    EQUAL(node->getActionName(), "only");
    CHECK(!node->isPlaying());
}
