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

TEST_CASE_FIXTURE(Fresh, "the engine's purge frees what no node shows") {
    writeSet("red", RED);
    atEachLevel([](const Make& make) {
        for (const char* file : {"red.xml", "red_lent.xml"}) {
            if (file == std::string("red_lent.xml")) {
                celfray::shutDown();
                frameCache()->addSpriteFramesWithFile("red.plist");
            }
            show(make, file);
            purge();
            CHECK_EQ(colorAt(), "255 0 0");
            CHECK_EQ(cachedTextures(), "red.png ");
            clear();
            purge();
            CHECK_EQ(cachedTextures(), "");
        }
    });
}

TEST_CASE_FIXTURE(Fresh, "a batch node lets go of the texture of its last instance") {
    writeSet("red", RED);
    celfray::BatchNode* batch = centred(celfray::BatchNode::create());
    const cfy_instance id = batch->add("red.xml", cc::Vec2::ZERO);
    CHECK_EQ(colorAt(), "255 0 0");
    batch->manager().despawn(id);
    CHECK_EQ(colorAt(), "0 0 0");
    purge();
    CHECK_EQ(cachedTextures(), "");
}

TEST_CASE_FIXTURE(Fresh, "a timeline that the game keeps holds no node") {
    const cc::RefPtr<celfray::ActionTimeline> timeline = celfray::ActionTimeline::create("hero.csb");
    CHECK_EQ(cachedTextures(), "");
    add(cc::CSLoader::createNode("hero.csb"))->runAction(timeline);
    timeline->gotoFrameAndPlay(0);
    tick(0.2f);
    clear();
    purge();
    CHECK_EQ(cachedTextures(), "");
}

TEST_CASE_FIXTURE(Fresh, "a sheet that is removed and added again draws") {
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
        CHECK_EQ(colorAt(), "255 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a loaded file outlives a purge of its frames as a cached animation does") {
    writeSet("red", RED);
    frameCache()->addSpriteFramesWithFile("red.plist");
    REQUIRE(Assets::getInstance()->load("red_lent.xml"));
    purge();
    CHECK_EQ(cachedTextures(), "");
    centred(FrameAnimation::create("red_lent.xml"));
    CHECK_EQ(colorAt(), "255 0 0");
}

TEST_CASE_FIXTURE(Fresh, "a cached frame wins over the file's own sheet and earlier nodes keep theirs") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    atEachLevel([](const Make& make) {
        add(make("red.xml"))->setPosition(40, 40);
        replaceFrame("red0", "green.png");
        centred(make("red.xml"));
        CHECK_EQ(colorAt(), "0 255 0");
        CHECK_EQ(colorAt(40, 40), "255 0 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "within one batch node each instance keeps the frames that it came with") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    celfray::BatchNode* batch = centred(batchOf("red_parts.xml"));
    replaceFrame("red0", "green.png");
    batch->add("red_parts.xml", cc::Vec2(50, 0));
    CHECK_EQ(colorAt(), "255 0 0");
    CHECK_EQ(colorAt(178), "0 255 0");
}

TEST_CASE_FIXTURE(Fresh, "play takes a frame that has been replaced") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    FrameAnimation* node = centred(FrameAnimation::create("red_parts.xml"));
    replaceFrame("red0", "green.png");
    node->play();
    CHECK_EQ(colorAt(), "0 255 0");
}

TEST_CASE_FIXTURE(Fresh, "a timelines key looks its frame up when it is reached") {
    writeImage("green.png", GREEN);
    cc::Node* tree = add(cc::CSLoader::createNode("hero.csb"));
    celfray::ActionTimeline* timeline = celfray::ActionTimeline::create("hero.csb");
    tree->runAction(timeline);
    timeline->gotoFrameAndPlay(0);
    replaceFrame("f1", "green.png");
    tick(0.2f);
    REQUIRE(tree->getChildByName<cc::Sprite*>("body")->getTexture() ==
            frameCache()->getSpriteFrameByName("f1")->getTexture());
}

TEST_CASE_FIXTURE(Fresh, "a missing frame is left out until the game adds it") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    writeAction("gap.xml", "red.plist", "<frame name='late'/><frame name='red0'/>");
    centred(FrameAnimation::create("gap.xml"));
    CHECK_EQ(colorAt(), "255 0 0");
    CHECK_EQ(errors().size(), 1);
    errors().clear();
    replaceFrame("late", "green.png");
    centred(FrameAnimation::create("gap.xml"));
    CHECK_EQ(colorAt(), "0 255 0");
}

// An older engine does not keep the format for a background load.
TEST_CASE_FIXTURE(Fresh, "a sheet's pixel format is honoured" * needsEngine(0x00031100)) {
    writeImage("small.png", RED);
    writeSheet("small.plist", "small.png", {"small"}, 0, plistText("pixelFormat", "RGBA4444"));
    writeAction("small.xml", "small.plist", "<frame name='small'/>");
    CHECK_EQ(FrameAnimation::create("small.xml")->getTexture()->getBitsPerPixelForFormat(), 16);
    purge();
    bool done = false;
    Assets::getInstance()->loadAsync({"small.xml"}, [&](bool) { done = true; });
    while (!done) tick(0);
    CHECK_EQ(cc::Director::getInstance()->getTextureCache()->getTextureForKey("small.png")->getBitsPerPixelForFormat(),
             16);
}

TEST_CASE_FIXTURE(Fresh, "the lookup dictionary applies to a sheet in a subfolder") {
    writeImage("sub/look_android.png", GREEN);
    writeSheet("sub/look.plist", "look.png", {"look"});
    writeAction("sub/look.xml", "look.plist", "<frame name='look'/>");
    cc::FileUtils::getInstance()->setFilenameLookupDictionary({{"look.png", cc::Value("look_android.png")}});
    atEachLevel([](const Make& make) {
        show(make, "sub/look.xml");
        CHECK_EQ(colorAt(), "0 255 0");
    });
}

TEST_CASE_FIXTURE(Fresh, "a patch of any one file reaches new nodes only") {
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
            CHECK_EQ(colorAt(), "0 0 255");
            CHECK_EQ(colorAt(40, 40), "255 0 0");
        });
        usePatchFolder(true);
        REQUIRE(
            cc::FileUtils::getInstance()->removeFile(cc::FileUtils::getInstance()->fullPathForFilename(patch.first)));
        usePatchFolder(false);
    }
}

TEST_CASE_FIXTURE(Fresh, "a file that is overwritten is read again after a purge or a restart") {
    std::string hero, spark;
    REQUIRE(celfray::engine::readFile("hero.csb", hero));
    REQUIRE(celfray::engine::readFile("spark.csb", spark));
    write("scene.csb", hero);
    CHECK_EQ(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
    write("scene.csb", spark);
    CHECK_EQ(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
    cc::Director::getInstance()->purgeCachedData();
    CHECK_EQ(celfray::ActionTimeline::create("scene.csb")->getDuration(), 6);
    write("scene.csb", hero);
    restart();
    CHECK_EQ(celfray::ActionTimeline::create("scene.csb")->getDuration(), 40);
}

TEST_CASE_FIXTURE(Fresh, "reload gives playing nodes the repacked pixels") {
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
                REQUIRE(Assets::getInstance()->reload(reloaded));
                tick(0);
                // An action keeps the frames that it was made with, and they keep their pixels.
                CHECK_EQ(colorAt(), node->getNumberOfRunningActions() > 0 ? "255 0 0" : "0 255 0");
                show(make, "edit.xml");
                CHECK_EQ(colorAt(), "0 255 0");
            });
        }
    }
}

TEST_CASE_FIXTURE(Fresh, "reload finds a patch and pixels that alone have changed") {
    writeSet("moved", RED);
    centred(FrameAnimation::create("moved.xml"));
    add(batchOf("moved.xml"))->setPosition(40, 40);
    writeImage("moved.png", GREEN);
    REQUIRE(Assets::getInstance()->reload("moved.xml"));
    CHECK_EQ(colorAt(), "0 255 0");
    CHECK_EQ(colorAt(40, 40), "0 255 0");

    writeImage("patch/moved.png", RED, BLUE);
    writeSheet("patch/moved.plist", "moved.png", {"moved0", "moved1"}, 32);
    usePatchFolder(true);
    REQUIRE(Assets::getInstance()->reload("moved.plist"));
    CHECK_EQ(colorAt(), "0 0 255");
    CHECK_EQ(colorAt(40, 40), "0 0 255");
}

TEST_CASE_FIXTURE(Fresh, "a background load decodes no image on the engine's thread") {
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
    CHECK_EQ(cachedTextures(), "");
    REQUIRE(!Assets::getInstance()->library().animation("loose.xml"));
    while (!done) tick(0);
    CHECK_EQ(cachedTextures(), "loose.pkm loose.png ");
}

TEST_CASE_FIXTURE(Fresh, "a purged frame is not cut from a repacked image") {
    writeImage("edit.png", RED, BLUE);
    writeSheet("edit.plist", "edit.png", {"edit"});
    writeAction("edit.xml", "", "<frame name='edit'/>");
    frameCache()->addSpriteFramesWithFile("edit.plist");
    REQUIRE(Assets::getInstance()->load("edit.xml"));
    writeImage("edit.png", BLUE, RED);
    writeSheet("edit.plist", "edit.png", {"edit"}, 32);
    purge();
    if (FrameAnimation* node = FrameAnimation::create("edit.xml")) centred(node);
    REQUIRE(colorAt() != "0 0 255");
    REQUIRE(errors().at(0).find("`edit`") != std::string::npos);
    errors().clear();

    frameCache()->addSpriteFramesWithFile("edit.plist");
    centred(FrameAnimation::create("edit.xml"));
    CHECK_EQ(colorAt(), "255 0 0");
}

TEST_CASE_FIXTURE(Fresh, "a load whose image is unbound never calls back and blocks no other") {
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
        REQUIRE(!firstIsDone);
        purge();
        CHECK_EQ(cachedTextures(), "");
    }
}

TEST_CASE_FIXTURE(Fresh, "a node follows a reload that goes straight to the library") {
    writeSet("red", RED);
    writeImage("green.png", GREEN);
    writeAction("edit.xml", "red.plist", "<frame name='red0'/>");
    centred(FrameAnimation::create("edit.xml"))->play();
    tick(0);
    writeAction("edit.xml", "red.plist", "<frame name='green.png' loose='true'/>");
    REQUIRE(Assets::getInstance()->library().reload("edit.xml"));
    tick(0);
    CHECK_EQ(colorAt(), "0 255 0");
}

TEST_CASE_FIXTURE(Fresh, "a node whose action a reload removes is stopped at once") {
    writeClips("edit.xml", 3, {});
    FrameAnimation* node = add(FrameAnimation::create("edit.xml"));
    node->play("idle");
    write("edit.xml",
          "<animation><atlas file='row.plist'/><action name='only'><frame name='f0'/></action></animation>");
    REQUIRE(Assets::getInstance()->reload("edit.xml"));
    CHECK_EQ(node->getActionName(), "only");
    REQUIRE(!node->isPlaying());
}
