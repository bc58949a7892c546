// What of the adapter cocos2d-x 2.x has. Its names are all different, so it cannot share the other tests.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <celfray/cocos2dx/cocos2dx.hpp>

using namespace cocos2d;

namespace {

const int SIZE = 256;
std::vector<std::string> errors;

class Host : public CCApplication {
    bool applicationDidFinishLaunching() override { return true; }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

struct Fresh {
    Fresh() { root->onEnter(); }
    ~Fresh() {
        root->onExit();
        root->cleanup();
        celfray::shutDown();
        tick(0);
        CHECK_EQ(errors.empty() ? std::string() : errors.front(), "");
        errors.clear();
    }

    template <class T>
    T* add(T* node) {
        REQUIRE(node);
        root->addChild(node);
        node->setPosition(ccp(SIZE / 2, SIZE / 4));
        return node;
    }

    static void tick(float dt) {
        CCDirector::sharedDirector()->getScheduler()->update(dt);
        CCPoolManager::sharedPoolManager()->pop();
    }

    std::vector<unsigned char> pixels() {
        std::vector<unsigned char> drawn(SIZE * SIZE * 4);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        root->visit();
        glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, drawn.data());
        return drawn;
    }

    celfray::engine::Retained<CCNode> root = CCNode::create();
};

CCAnimation* stripOf(int frames) {
    CCTexture2D* texture = CCTextureCache::sharedTextureCache()->addImage("figures.png");
    CCAnimation* animation = CCAnimation::create();
    for (int frame = 0; frame < frames; ++frame)
        animation->addSpriteFrameWithTexture(texture, CCRectMake(8 * frame, 0, 8, 8));
    animation->setDelayPerUnit(0.1f);
    return animation;
}

}  // namespace

TEST_CASE_FIXTURE(Fresh, "Animate shows the engine's frames alone and inside other actions") {
    const std::function<CCAction*(CCActionInterval*)> wrappers[] = {
        [](CCActionInterval* action) { return action; },
        [](CCActionInterval* action) { return action->reverse(); },
        [](CCActionInterval* action) { return CCSpeed::create(action, 2); },
        [](CCActionInterval* action) { return CCRepeatForever::create(action); },
        [](CCActionInterval* action) { return CCSequence::createWithTwoActions(CCDelayTime::create(0.1f), action); },
        [](CCActionInterval* action) { return static_cast<CCAction*>(action->copy()->autorelease()); }};
    for (const auto& wrap : wrappers) {
        CCSprite* stock = add(CCSprite::create());
        CCSprite* ours = add(CCSprite::create());
        stock->runAction(wrap(CCAnimate::create(stripOf(5))));
        ours->runAction(wrap(celfray::Animate::create(stripOf(5))));
        for (int step = 0; step < 40; ++step) {
            tick(0.0311f);
            CHECK_EQ(ours->getTextureRect().origin.x, stock->getTextureRect().origin.x);
            CHECK_EQ(ours->numberOfRunningActions(), stock->numberOfRunningActions());
        }
    }
}

TEST_CASE_FIXTURE(Fresh, "a FrameAnimation draws with its parts and calls back and pauses off the scene") {
    const std::vector<unsigned char> empty = pixels();
    celfray::FrameAnimation* archer = add(celfray::FrameAnimation::create("archer.xml"));
    std::string heard;
    archer->onMarker([&](const celfray::Marker& marker) { heard += marker.name + " "; });
    archer->onFinished([&](const std::string& action) { heard += action; });
    archer->play(celfray::Play("attack").once());
    const std::vector<unsigned char> first = pixels();
    CHECK(first != empty);
    archer->onExit();
    tick(5);
    CHECK(pixels() == first);
    archer->onEnter();
    tick(5);
    CHECK_EQ(heard, "hit attack");
}

TEST_CASE_FIXTURE(Fresh, "a loaded file outlives a purge") {
    add(celfray::FrameAnimation::create("orc.xml"));
    const std::vector<unsigned char> before = pixels();
    root->removeAllChildren();
    tick(0);
    CCTextureCache::sharedTextureCache()->removeUnusedTextures();
    CHECK_FALSE(CCTextureCache::sharedTextureCache()->textureForKey("figures.png"));
    CCDirector::sharedDirector()->purgeCachedData();
    add(celfray::FrameAnimation::create("orc.xml"));
    CHECK(pixels() == before);
}

TEST_CASE_FIXTURE(Fresh, "files load in the background") {
    int loaded = 0;
    celfray::Assets::getInstance()->loadAsync({"knight.xml"}, [&](bool worked) { loaded = worked ? 1 : -1; });
    while (!loaded) tick(0);
    CHECK_EQ(loaded, 1);
}

TEST_CASE_FIXTURE(Fresh, "a BattleLayer fights the battle that a server does") {
    celfray::BattleOptions options;
    options.auto_cast = 1;
    const celfray::Content content = celfray::Content::sample();
    const std::vector<unsigned char> empty = pixels();
    celfray::BattleLayer* layer = add(celfray::BattleLayer::create(content, options));
    for (int step = 0; step < 50; ++step) tick(0.1f);
    layer->setScale(0.1f);
    CHECK(pixels() != empty);
    for (int step = 0; step < 3000 && !layer->battle().isOver(); ++step) tick(0.1f);
    celfray::Battle alone = *celfray::Battle::create(content, options);
    alone.runToEnd();
    CHECK_EQ(layer->battle().hash(), alone.hash());
}

int main(int argc, char** argv) {
    new Host;
    CCEGLView::sharedOpenGLView()->setFrameSize(SIZE, SIZE);
    CCDirector::sharedDirector()->setOpenGLView(CCEGLView::sharedOpenGLView());
    CCFileUtils::sharedFileUtils()->addSearchPath(DEMO_ASSETS "/battle");
    celfray::errorHandler() = [](const std::string& message) { errors.push_back(message); };
    const int status = doctest::Context(argc, argv).run();
    std::cout.flush();
    // The engine's singletons do not survive being destroyed in order.
    std::_Exit(status);
}
