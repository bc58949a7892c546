// A playable battle. Click a lit portrait to cast; --auto plays by itself and quits.
#include <celfray/cocos2dx/cocos2dx.hpp>

using namespace cocos2d;

namespace {

bool playsItself = false;

Scene* createBattleScene() {
    Scene* scene = Scene::create();
    Sprite* backdrop = Sprite::create("forest.png");
    backdrop->setPosition(640, 360);
    scene->addChild(backdrop);

    celfray::BattleLayer* layer = celfray::BattleLayer::create(celfray::Content::sample());
    celfray::BattleHud::addTo(layer);
    layer->battle().setAuto(playsItself);
    layer->setSpeed(playsItself ? 16 : 1);
    layer->hooks.ended = [scene](const cfy_battle_state& state) {
        Label* result =
            Label::createWithSystemFont(state.outcome == CFY_OUTCOME_WIN ? "Victory" : "Defeat", "sans", 96);
        result->setPosition(640, 560);
        scene->addChild(result);
        std::puts(result->getString().c_str());
        if (playsItself) Director::getInstance()->end();
    };
    scene->addChild(layer);
    return scene;
}

class Game : public Application {
    bool applicationDidFinishLaunching() override {
        Director::getInstance()->setOpenGLView(GLViewImpl::createWithRect("Celfray", Rect(0, 0, 1280, 720)));
        FileUtils::getInstance()->addSearchPath(DEMO_ASSETS "/battle");
        Director::getInstance()->runWithScene(createBattleScene());
        return true;
    }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

}  // namespace

int main(int argc, char** argv) {
    playsItself = argc > 1 && std::string(argv[1]) == "--auto";
    return Game().run();
}
