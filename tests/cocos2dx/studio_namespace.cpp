// Code as a game has it, with one namespace changed, and with the engine's own Studio headers beside ours.
#include <editor-support/cocostudio/CCActionManagerEx.h>

#include "stock_armature.hpp"

using namespace cocos2d;
using namespace celfray::studio;
using namespace stage;

static_assert(std::is_same<Armature, celfray::Armature>::value, "there is one armature class");
static_assert(std::is_same<ActionManagerEx, cocostudio::ActionManagerEx>::value, "the rest stays the engine's");

namespace {

struct Loaded : Fresh {
    Loaded() { files()->addArmatureFileInfo("puppet.ExportJson"); }
    ~Loaded() {
        clear();
        ArmatureDataManager::destroyInstance();
    }
    static ArmatureDataManager* files() { return ArmatureDataManager::getInstance(); }
};

struct Listener : Ref {
    void onMovement(Armature*, MovementEventType type, const std::string& movement) {
        heard += movement + (type == START ? " starts, " : type == COMPLETE ? " ends, " : " loops, ");
    }
    void onEngineMovement(cocostudio::Armature*, cocostudio::MovementEventType, const std::string& movement) {
        heard += "the engine's " + movement;
    }
    void onFrame(Bone* bone, const std::string& event, int origin, int) {
        heard += bone->getName() + " " + event + " " + std::to_string(origin) + ", ";
    }
    void onProgress(float share) { shares.push_back(share); }

    std::string heard;
    std::vector<float> shares;
};

void waitFor(const Listener& listener, size_t calls) {
    for (int count = 0; count < 5000 && listener.shares.size() < calls; ++count) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        tick(0.01f);
    }
}

}  // namespace

TEST_CASE_FIXTURE(Loaded, "selectors and functions both hear an armature") {
    Listener listener;
    Armature* armature = centred(Armature::create("puppet"));
    int calls = 0;
    armature->getAnimation()->setMovementEventCallFunc(&listener, movementEvent_selector(Listener::onMovement));
    armature->getAnimation()->setFrameEventCallFunc(&listener, frameEvent_selector(Listener::onFrame));
    armature->getAnimation()->setMovementEventCallFunc(
        [&](Armature*, MovementEventType, const std::string&) { ++calls; });
    armature->getAnimation()->play("punch");
    for (int count = 0; count < 30; ++count) tick(1.0f / 60);
    CHECK_EQ(listener.heard, "arm swing 0, punch starts, arm hit 6, punch ends, ");
    CHECK_EQ(calls, 2);
}

TEST_CASE_FIXTURE(Fresh, "the selector macros still serve the engine's armature") {
    write("stock.ExportJson", puppetWith());
    cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo("stock.ExportJson");
    Listener listener;
    cocostudio::ArmatureAnimation* animation = add(StockArmature::create("puppet"))->getAnimation();
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    animation->setMovementEventCallFunc(&listener, movementEvent_selector(Listener::onEngineMovement));
#pragma GCC diagnostic pop
    animation->play("punch");
    tick(0.15f);
    CHECK_EQ(listener.heard, "the engine's punch");
    clear();
    cocostudio::ArmatureDataManager::getInstance()->removeArmatureFileInfo("stock.ExportJson");
}

TEST_CASE_FIXTURE(Loaded, "the data classes tell what the file states") {
    BoneData* arm = files()->getArmatureData("puppet")->getBoneData("arm");
    CHECK_EQ(arm->parentName, "hip");
    CHECK_EQ(arm->x, 15);
    CHECK_EQ(arm->getDisplayData(1)->displayName, "fist.png");
    CHECK_EQ(static_cast<SpriteDisplayData*>(arm->getDisplayData(1))->skinData.skewX, 0.5f);
    CHECK_EQ(files()->getArmatureData("puppet")->getBoneData("halo")->getDisplayData(0)->displayType,
             CS_DISPLAY_ARMATURE);
    AnimationData* animation = files()->getAnimationData("puppet");
    CHECK(animation->movementNames == std::vector<std::string>{"wave", "punch"});
    MovementData* punch = animation->getMovement("punch");
    CHECK_EQ(punch->duration, 13);
    CHECK_EQ(punch->durationTo, 6);
    CHECK_FALSE(punch->loop);
    FrameData* hit = punch->getMovementBoneData("arm")->getFrameData(1);
    CHECK_EQ(hit->frameID, 6);
    CHECK_EQ(hit->strEvent, "hit");
    CHECK_EQ(hit->a, 155);
    CHECK_EQ(files()->getTextureData("fist")->getContourData(0)->vertexList.size(), 3u);
    CHECK_EQ(files()->getArmatureDatas().size(), 2);
    CHECK_EQ(files()->getAnimationDatas().size(), 2);
    CHECK_EQ(files()->getTextureDatas().size(), 3);
    CHECK_EQ(Armature::create("puppet")->getAnimation()->getAnimationData(), animation);
}

TEST_CASE_FIXTURE(Loaded, "a changed movement plays as changed") {
    MovementData* wave = files()->getAnimationData("puppet")->getMovement("wave");
    wave->loop = false;
    wave->scale = 2;
    ArmatureAnimation* animation = centred(Armature::create("puppet"))->getAnimation();
    animation->play("wave");
    tick(0.24f);
    CHECK_FALSE(animation->isComplete());
    tick(0.02f);
    CHECK(animation->isComplete());
}

TEST_CASE_FIXTURE(Loaded, "removing a file leaves its armatures playing") {
    Armature* armature = centred(Armature::create("puppet"));
    armature->getAnimation()->play("wave");
    const auto before = pixels();
    files()->removeArmatureFileInfo("puppet.ExportJson");
    CHECK_FALSE(files()->getArmatureData("puppet"));
    CHECK_FALSE(files()->getAnimationData("star"));
    CHECK_FALSE(files()->getTextureData("fist"));
    CHECK_FALSE(celfray::engine::cachedFrame("fist.png"));
    purge();
    CHECK_EQ(differences(before, pixels()), 0);
    tick(0.1f);
    CHECK_GT(differences(before, pixels()), 500);
    files()->addArmatureFileInfo("puppet.png", "puppet.plist", "puppet.ExportJson");
    CHECK(Armature::create("puppet"));
    CHECK_FALSE(files()->isAutoLoadSpriteFile());
}

TEST_CASE_FIXTURE(Loaded, "an armature's data may be added under another name") {
    files()->addArmatureData("twin", files()->getArmatureData("puppet"));
    Armature* twin = Armature::create("twin");
    CHECK_EQ(twin->getName(), "twin");
    CHECK(twin->getAnimation()->play("wave"));
}

TEST_CASE_FIXTURE(Loaded, "files load in the background and tell their progress") {
    files()->removeArmatureFileInfo("puppet.ExportJson");
    write("second.ExportJson", R"({"armature_data": [{"name": "second"}], "animation_data": [{"name": "second"}]})");
    Listener listener;
    const auto progress = static_cast<SEL_SCHEDULE>(&Listener::onProgress);
    files()->addArmatureFileInfoAsync("puppet.ExportJson", &listener, progress);
    files()->addArmatureFileInfoAsync("puppet.png", "puppet.plist", "second.ExportJson", &listener, progress);
    CHECK_FALSE(files()->getArmatureData("puppet"));
    waitFor(listener, 2);
    CHECK(listener.shares == std::vector<float>{0.5f, 1});
    CHECK(files()->getArmatureData("second"));
    centred(Armature::create("puppet"));
    CHECK_GT(differences(pixels(), std::vector<unsigned char>(SIZE * SIZE * 4)), 1000);

    files()->addArmatureFileInfoAsync("absent.ExportJson", &listener, progress);
    waitFor(listener, 3);
    CHECK_EQ(listener.shares.back(), 1);
    REQUIRE_EQ(errors().size(), 1u);
    CHECK_NE(errors()[0].find("absent.ExportJson"), std::string::npos);
    errors().clear();
}

TEST_CASE_FIXTURE(Loaded, "the image that the game names counts in a background load too") {
    files()->removeArmatureFileInfo("puppet.ExportJson");
    std::string sheet = FileUtils::getInstance()->getStringFromFile("puppet.plist");
    write("moved.plist", sheet.replace(sheet.find("art.png"), 3, "absent"));
    write("moved.ExportJson", puppetWith("puppet.plist", "moved.plist"));
    std::string image;
    REQUIRE(celfray::engine::readFile("puppet.png", image));
    write("other.png", image);
    Listener listener;
    files()->addArmatureFileInfoAsync("other.png", "moved.plist", "moved.ExportJson", &listener,
                                      static_cast<SEL_SCHEDULE>(&Listener::onProgress));
    waitFor(listener, 1);
    centred(Armature::create("puppet"));
    CHECK(isCached("other.png"));
    CHECK(errors().empty());
}

TEST_CASE_FIXTURE(Fresh, "before version 0.3 a skin does not take the place of the bone's own picture") {
    write("old.ExportJson", puppetWith("1.6", "0.2"));
    Bone* hip = centred(Armature::create("old.ExportJson"))->getBone("hip");
    CHECK_EQ(static_cast<Skin*>(hip->getDisplayRenderNode())->getSkinData().x, 10);
    Skin* skin = Skin::create();
    hip->addDisplay(skin, 0);
    CHECK_EQ(skin->getSkinData().x, 0);
}

TEST_CASE_FIXTURE(Loaded, "a bone is found by a point and has its picture's outlines") {
    Armature* armature = add(Armature::create("puppet"));
    armature->setPosition(100, 100);
    Bone* arm = armature->getBone("arm");
    arm->changeDisplayWithName("fist.png", true);
    const Vector<ColliderBody*>& bodies = arm->getColliderDetector()->getColliderBodyList();
    tick(0);
    // The hip is at 10, 20 and doubles everything: the arm's 15, the skin's 3, and the corner's -2, -2 turned by 0.5.
    const Vec2 corner = bodies.at(0)->getCalculatedVertexList()[0];
    CHECK_EQ(corner.x, doctest::Approx(146 - 4 * std::cos(0.5) - 4 * std::sin(0.5)).epsilon(0.001));
    CHECK_EQ(corner.y, doctest::Approx(120 - 4 * std::cos(0.5) + 4 * std::sin(0.5)).epsilon(0.001));
    CHECK_EQ(armature->getBoneAtPoint(110, 128), armature->getBone("hip"));
    CHECK_EQ(armature->getBoneAtPoint(5, 5), nullptr);
}

TEST_CASE_FIXTURE(Loaded, "an armature may be built from nothing") {
    Armature* armature = centred(Armature::create());
    Bone* bone = Bone::create("only");
    armature->addBone(bone, "");
    bone->addDisplay(Skin::createWithSpriteFrameName("torso.png"), 0);
    bone->changeDisplayWithIndex(0, true);
    tick(0.1f);
    const auto asBone = pixels();
    clear();
    centred(Sprite::createWithSpriteFrameName("torso.png"));
    CHECK_EQ(differences(asBone, pixels()), 0);
    CHECK_NE(colorAt(), colorAt(0, 0));
}

TEST_CASE_FIXTURE(Loaded, "neighbouring armatures share a draw call") {
    for (int index = 0; index < 20; ++index) centred(Armature::create("puppet"))->getAnimation()->play("wave");
    tick(0.1f);
    Renderer* renderer = Director::getInstance()->getRenderer();
    renderer->clearDrawStats();
    pixels();
    CHECK_EQ(renderer->getDrawnBatches(), 1);
}

TEST_CASE_FIXTURE(Fresh, "a bone's changes outlast a reload") {
    write("edited.ExportJson", puppetWith());
    Armature* armature = centred(Armature::create("edited.ExportJson"));
    Bone* arm = armature->getBone("arm");
    arm->changeDisplayWithIndex(1, true);
    arm->setPositionX(3);
    armature->getAnimation()->play("wave");
    write("edited.ExportJson", puppetWith("\"x\": 15", "\"x\": 25"));
    REQUIRE(celfray::Assets::getInstance()->reload("edited.ExportJson"));
    tick(0);
    CHECK_EQ(armature->getBone("arm"), arm);
    CHECK_EQ(arm->getDisplayName(), "fist.png");
    CHECK_EQ(arm->getNodeToArmatureTransform().m[12], doctest::Approx(10 + 2 * (25 + 3)));
}
