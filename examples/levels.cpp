// Each level of the adapter, and the classic fight with an interface of its own. Click a lit name
// to cast; --auto plays by itself and quits.
#include <celfray/cocos2dx/cocos2dx.hpp>

using namespace cocos2d;

namespace {

bool playsItself = false;

Label* addLabel(Node* parent, const std::string& text, float size, const Vec2& position) {
    Label* label = Label::createWithSystemFont(text, "sans", size);
    label->setPosition(position);
    parent->addChild(label);
    return label;
}

// Level 1: an ordinary sprite and ordinary actions.
void addHerald(Node* scene) {
    Sprite* herald = Sprite::create();
    herald->setPosition(60, 400);
    herald->setScale(-0.5f, 0.5f);
    herald->runAction(celfray::Animate::createForever("knight", "walk"));
    scene->addChild(herald);
}

// Level 2: a managed sprite that removes itself.
void addFlash(Node* holder) {
    celfray::FrameAnimation* flash = celfray::FrameAnimation::create("flash");
    flash->setScale(0.3f);
    flash->play(celfray::Play().then(CFY_ENDING_DESPAWN));
    holder->addChild(flash);
}

// Level 3: a crowd with no node for each.
void addCrowd(Node* scene) {
    celfray::BatchNode* crowd = celfray::BatchNode::create();
    for (int index = 0; index < 300; ++index) {
        const cfy_instance id = crowd->add("imp", Vec2(rand_0_1() * 4000, 1780 - index * 0.5f), "walk");
        crowd->manager().seek(id, celfray::seconds(rand_0_1()));
    }
    crowd->setScale(0.2f);
    scene->addChild(crowd);
}

void addBattle(Node* scene, const celfray::Content& content) {
    celfray::BattleLayer* layer = celfray::BattleLayer::create(content);
    layer->battle().setAuto(playsItself);
    layer->setSpeed(playsItself ? 8 : 1);
    Menu* buttons = Menu::create();
    buttons->setPosition(Vec2::ZERO);

    layer->hooks.unitAdded = [=](const cfy_unit& unit, Node* holder) {
        addLabel(holder, "", 16, Vec2(0, 75))->setName("life");
        if (unit.side != CFY_SIDE_HEROES) return;
        MenuItem* cast = MenuItemLabel::create(Label::createWithSystemFont(unit.title, "sans", 28),
                                               [=](Ref*) { layer->battle().cast(unit.id); });
        cast->setPosition(80 + 160.0f * unit.id, 60);
        buttons->addChild(cast, 0, unit.id);
    };
    layer->hooks.unitUpdated = [=](const cfy_unit& unit, Node* holder) {
        holder->getChildByName<Label*>("life")->setString(unit.state == CFY_UNIT_DEAD ? "" : std::to_string(unit.life));
        if (MenuItem* cast = buttons->getChildByTag<MenuItem*>(unit.id)) cast->setEnabled(unit.can_cast);
    };
    layer->hooks.event = [=](const cfy_battle_event& event) {
        if (event.kind == CFY_BATTLE_DEATH) addFlash(layer->getHolder(event.target));
    };
    layer->hooks.ended = [=](const cfy_battle_state& state) {
        const char* result = state.outcome == CFY_OUTCOME_WIN ? "Victory" : "Defeat";
        addLabel(scene, result, 64, Vec2(400, 400));
        std::puts(result);
        if (playsItself) Director::getInstance()->end();
    };
    scene->addChild(layer);
    scene->addChild(buttons);
}

void start(Node* scene) {
    const celfray::Result<celfray::Content> content =
        celfray::loadClassicContent("json/spriteConfig.json", "json/magicConfig.json");
    if (!content) return;
    celfray::Assets::getInstance()->define(celfray::Builder("flash").pattern("burst", "slashes_%03d.png", 1, 4));
    Sprite* backdrop = Sprite::create("map/glade.png");
    backdrop->setAnchorPoint(Vec2::ZERO);
    scene->addChild(backdrop);
    addCrowd(scene);
    addHerald(scene);
    addBattle(scene, *content);
}

class Game : public Application {
    bool applicationDidFinishLaunching() override {
        Director* director = Director::getInstance();
        director->setOpenGLView(GLViewImpl::createWithRect("Celfray", Rect(0, 0, 800, 480)));
        FileUtils::getInstance()->addSearchPath(DEMO_ASSETS);
        Scene* scene = Scene::create();
        director->runWithScene(scene);

        std::vector<std::string> files = {"map/glade.png"};
        for (const std::string name : {"knight", "ranger", "wizard", "orc", "imp", "lich", "magic"})
            files.push_back("plist/" + name + ".plist");
        Label* progress = addLabel(scene, "", 24, Vec2(400, 240));
        celfray::Assets::getInstance()->loadAsync(
            files, [=](bool) { start(scene); },
            [=](float done) { progress->setString(std::to_string(static_cast<int>(100 * done)) + "%"); });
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
