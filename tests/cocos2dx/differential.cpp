// Seeded sequences of what shipping games do, on a stock scene and then on a converted one. After each habit the two
// must have the same pixels, the same count of each callback and the same textures in the cache.
#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include <random>

#include "actors.hpp"

using namespace stage;

namespace {

// A little over one frame, so that the engine's float clock never falls short of one.
const float FRAME = 0.01667f;

struct Observation {
    std::string habit;
    std::vector<unsigned char> pixels;
    std::string callbacks;
    std::string textures;
};

class Game {
public:
    Game(bool isConverted, unsigned seed) : isConverted_(isConverted), dice_(seed) { begin(); }

    Observation doSomething() {
        using Habit = std::pair<const char*, void (Game::*)()>;
        static const Habit habits[] = {{"spawn", &Game::spawn},
                                       {"spawn", &Game::spawn},
                                       {"spawn", &Game::spawn},
                                       {"remove", &Game::remove},
                                       {"purge", &Game::purgeCaches},
                                       {"remove a sheet", &Game::removeSheet},
                                       {"add a sheet", &Game::addSheet},
                                       {"replace a frame", &Game::replaceFrame},
                                       {"change search paths", &Game::changeSearchPaths},
                                       {"pause a node", &Game::pauseNode},
                                       {"pause all", &Game::pauseAll},
                                       {"push or pop a scene", &Game::pushOrPop},
                                       {"shader", &Game::setShader},
                                       {"camera", &Game::setCamera},
                                       {"look", &Game::setLook},
                                       {"command", &Game::command},
                                       {"command", &Game::command},
                                       {"command", &Game::command},
                                       {"seldom", &Game::doSomethingDrastic}};
        const Habit& habit = habits[roll(sizeof habits / sizeof *habits)];
        (this->*habit.second)();
        for (unsigned ticks = roll(14); ticks > 0; --ticks) tick(FRAME);
        Observation seen = {habit.first, pixels(), "", cachedTextures()};
        for (const auto& count : heard_) seen.callbacks += count.first + "=" + std::to_string(count.second) + " ";
        return seen;
    }

private:
    unsigned roll(size_t sides) { return static_cast<unsigned>(dice_() % sides); }

    void begin() {
        actors_.clear();
        pausedByAll_.clear();
        restart();
        isPatched_ = hasPausedAll_ = false;
        cc::Camera* camera = add(cc::Camera::create());
        camera->setCameraFlag(cc::CameraFlag::USER1);
        camera->setPositionX(camera->getPositionX() + 20);
        field_ = add(cc::Node::create());
        field_->setCascadeColorEnabled(true);
        field_->setCascadeOpacityEnabled(true);
        scene()->getEventDispatcher()->addCustomEventListener(AnimationFrameDisplayedNotification,
                                                              [this](cc::EventCustom*) { ++heard_["notification"]; });
    }

    // Calls `change` with one of the actors, if there is any.
    template <class Change>
    void withAnActor(Change change) {
        if (!actors_.empty()) change(*actors_[roll(actors_.size())]);
    }

    void spawn() {
        if (actors_.size() == 6) remove();
        std::shared_ptr<Actor> actor = makeActor(roll(ACTOR_KINDS), isConverted_, heard_);
        actor->holder->setCascadeColorEnabled(true);
        actor->holder->setCascadeOpacityEnabled(true);
        // Some lie partly off the screen.
        actor->holder->setPositionX(static_cast<float>(roll(SIZE + 40)) - 20);
        actor->holder->setPositionY(static_cast<float>(roll(SIZE + 40)) - 20);
        cc::Node* outer = actor->holder;
        if (roll(5) == 0) {
            cc::DrawNode* stencil = cc::DrawNode::create();
            stencil->drawSolidRect(outer->getPosition() - cc::Vec2(60, 60), outer->getPosition() + cc::Vec2(5, 60),
                                   cc::Color4F::WHITE);
            outer = cc::ClippingNode::create(stencil);
            outer->addChild(actor->holder);
        }
        field_->addChild(outer);
        actor->start();
        actors_.push_back(actor);
    }

    void remove() {
        if (actors_.empty()) return;
        const auto actor = actors_.begin() + roll(actors_.size());
        cc::Node* holder = (*actor)->holder;
        (holder->getParent() == field_ ? holder : holder->getParent())->removeFromParent();
        actors_.erase(actor);
    }

    // The list that pauseAllRunningActions gives holds its nodes, and not the same ones in the two games.
    void purgeCaches() {
        resumeAll();
        purge();
    }

    const char* aSheet() { return SHARED_SHEETS[roll(2)]; }
    void removeSheet() { frameCache()->removeSpriteFramesFromFile(aSheet()); }
    void addSheet() { frameCache()->addSpriteFramesWithFile(aSheet()); }

    void replaceFrame() {
        const char* names[] = {"f0", "f1", "f2", "f3", "torso.png", "fist.png"};
        const char* name = names[roll(6)];
        // The cache does not see that the frame's own sheet is then no longer all there.
        frameCache()->removeSpriteFrameByName(name);
        cc::Texture2D* texture = cc::Director::getInstance()->getTextureCache()->addImage("other.png");
        frameCache()->addSpriteFrame(cc::SpriteFrame::createWithTexture(texture, cc::Rect(8.0f * roll(8), 16, 12, 10)),
                                     name);
    }

    void changeSearchPaths() {
        isPatched_ = !isPatched_;
        usePatchFolder(isPatched_);
        purgeCaches();
    }

    void pauseNode() {
        const bool pauses = roll(2);
        withAnActor([&](Actor& actor) { pauses ? actor.node->pause() : actor.node->resume(); });
    }

    void pauseAll() {
        if (hasPausedAll_) return resumeAll();
        pausedByAll_ = scene()->getActionManager()->pauseAllRunningActions();
        hasPausedAll_ = true;
    }

    void resumeAll() {
        scene()->getActionManager()->resumeTargets(pausedByAll_);
        pausedByAll_.clear();
        hasPausedAll_ = false;
    }

    void pushOrPop() {
        resumeAll();
        cc::Director::getInstance()->pushScene(cc::Scene::create());
        pixels();
        if (roll(2)) purgeCaches();
        tick(0.5f);
        cc::Director::getInstance()->popScene();
        pixels();
    }

    void setShader() {
        const bool grey = roll(3) > 0;
        withAnActor([&](Actor& actor) { actor.forEachDrawer([&](cc::Node* node) { setGrey(node, grey); }); });
    }

    void setCamera() {
        const auto mask = static_cast<unsigned short>(1 + roll(3));
        withAnActor([&](Actor& actor) { actor.holder->setCameraMask(mask); });
    }

    void setLook() {
        const unsigned what = roll(6), amount = roll(200);
        if (what == 0) return field_->setOpacity(static_cast<uint8_t>(255 - amount));
        withAnActor([&](Actor& actor) {
            if (what == 1) actor.holder->setColor(cc::Color3B(255, static_cast<uint8_t>(amount), 255));
            if (what == 2) actor.holder->setScaleX(amount % 2 ? -1.0f : 2.0f);
            if (what == 3) actor.holder->setVisible(amount % 3 > 0);
            if (what == 4) actor.setBlend(amount % 2 ? cc::BlendFunc::ADDITIVE : cc::BlendFunc::ALPHA_PREMULTIPLIED);
            // Each has a z of its own, since the engine's sort of equal ones is not stable. A clipping node's
            // children must keep its z.
            const float z = static_cast<float>(++lastZ_) * (amount % 2 ? 1 : -1);
            if (what == 5 && actor.holder->getParent() == field_) actor.setGlobalZ(z);
        });
    }

    void command() {
        const unsigned choice = roll(1000);
        withAnActor([&](Actor& actor) { actor.command(choice); });
    }

    void doSomethingDrastic() {
        const unsigned what = roll(5);
        if (what == 0) return begin();
        if (what == 1)
            return scene()->getScheduler()->unscheduleAllWithMinPriority(cc::Scheduler::PRIORITY_NON_SYSTEM_MIN);
        scene()->getScheduler()->setTimeScale(0);
        tick(1);
        scene()->getScheduler()->setTimeScale(1);
    }

    const bool isConverted_;
    std::mt19937 dice_;
    cc::Node* field_ = nullptr;
    std::vector<std::shared_ptr<Actor>> actors_;
    Heard heard_;
    cc::Vector<cc::Node*> pausedByAll_;
    bool hasPausedAll_ = false, isPatched_ = false;
    int lastZ_ = 0;
};

int litPixels(const std::vector<unsigned char>& pixels) {
    return differences(pixels, std::vector<unsigned char>(pixels.size()));
}

}  // namespace

// The stock game crashes on 3.5, which cannot add a sheet again once it has been removed.
TEST_CASE_FIXTURE(Fresh, "a converted game does what the stock one does" * needsEngine(0x00031000)) {
    writeActorFiles();
    const char* wanted = std::getenv("CELFRAY_SEEDS");
    const unsigned seeds = wanted ? static_cast<unsigned>(std::atoi(wanted)) : 12, habits = 120;
    long lit = 0, apart = 0;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        std::vector<Observation> stock;
        {
            Game game(false, seed);
            while (stock.size() < habits) stock.push_back(game.doSomething());
            restart();
        }
        Game game(true, seed);
        for (unsigned index = 0; index < habits; ++index) {
            const Observation ours = game.doSomething();
            const Observation& theirs = stock[index];
            const std::string when =
                "seed " + std::to_string(seed) + ", habit " + std::to_string(index) + " (" + ours.habit + "): ";
            const int different = differences(ours.pixels, theirs.pixels);
            // A bone's angle is worked out another way, which can move an edge or a texel across a pixel's centre.
            const bool looksAlike = different <= 12;
            if (!looksAlike || (seed == 0 && index == habits / 2)) {
                saveScreenshot("differential-stock", theirs.pixels);
                saveScreenshot("differential-converted", ours.pixels);
            }
            CHECK_EQ(when + ours.callbacks, when + theirs.callbacks);
            CHECK_EQ(when + ours.textures, when + theirs.textures);
            if (!looksAlike) CHECK_EQ(when + std::to_string(different) + " pixels apart", when + "alike");
            lit += litPixels(ours.pixels);
            apart += different;
        }
        restart();
    }
    std::fprintf(stderr, "  %ld of %ld lit pixels apart\n", apart, lit);
    REQUIRE(lit > 500L * seeds * habits);
}
