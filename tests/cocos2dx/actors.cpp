#include "actors.hpp"

#include <editor-support/cocostudio/ActionTimeline/CSLoader.h>

#include "stock_armature.hpp"

namespace stage {
namespace {

const float DELAY = 0.1f;

// With only the plist's name, the engine may take it to be all there when a frame has been replaced and then purged.
void addSheet(const char* plist) { frameCache()->addSpriteFramesWithFile(plist, "art.png"); }

cc::Animation* animationOf(const std::vector<std::string>& names) {
    cc::Vector<cc::SpriteFrame*> frames;
    for (const std::string& name : names) frames.pushBack(frameCache()->getSpriteFrameByName(name));
    return cc::Animation::createWithSpriteFrames(frames, DELAY);
}

cc::Animation* rowAnimation() { return animationOf({"f0", "f1", "f2", "f3"}); }

cc::Sprite* spriteOf(cc::Animation* animation) {
    return cc::Sprite::createWithSpriteFrame(animation->getFrames().front()->getSpriteFrame());
}

// Past the first step, whose time the engine loses.
cc::Action* started(cc::Action* action) {
    action->step(0);
    return action;
}

cc::Action* forever(cc::Animation* animation) { return cc::RepeatForever::create(cc::Animate::create(animation)); }

// A sprite with an Animate, on an Animation that the game goes on changing.
struct Animated : Actor {
    explicit Animated(bool isConverted) : isConverted(isConverted) {
        addSheet("row.plist");
        node = cc::Sprite::createWithSpriteFrameName("f9");
        node->setScale(4);
    }

    void start() override { command(0); }

    void command(unsigned choice) override {
        addSheet("row.plist");
        cc::Animation* animation = rowAnimation();
        cc::Animate* animate = isConverted ? celfray::Animate::create(animation) : cc::Animate::create(animation);
        animation->getFrames().at(1)->setUserInfo({{"event", cc::Value("step")}});
        animation->getFrames().at(2)->setSpriteFrame(frameCache()->getSpriteFrameByName("f7"));
        animation->setRestoreOriginalFrame(choice / 4 % 2);
        if (choice % 4 == 3) animation->setLoops(2);
        node->stopAllActions();
        if (choice % 4 == 0) node->runAction(cc::RepeatForever::create(animate));
        if (choice % 4 == 1) node->runAction(cc::Sequence::create(animate, animate->reverse(), nullptr));
        if (choice % 4 == 2) node->runAction(animate->clone());
        if (choice % 4 == 3) node->runAction(animate);
    }

    const bool isConverted;
};

// A FrameAnimation on a sheet that the game also loads, where the stock game has a sprite and an Animate.
struct Managed : Actor {
    explicit Managed(bool isConverted) {
        addSheet("row.plist");
        ours = isConverted ? celfray::FrameAnimation::create("row.xml") : nullptr;
        node = ours ? ours : spriteOf(rowAnimation());
        node->setScale(4);
    }

    void start() override { command(0); }

    void command(unsigned) override {
        addSheet("row.plist");
        node->resume();
        if (ours) return void(ours->play());
        node->stopAllActions();
        started(node->runAction(forever(rowAnimation())));
    }

    celfray::FrameAnimation* ours;
};

// A composed frame from a sheet that only its own file names, where the stock game has a sprite with a child.
struct Composed : Actor {
    explicit Composed(bool isConverted) {
        if (isConverted) {
            node = celfray::FrameAnimation::create("composed.xml");
        } else {
            frameCache()->addSpriteFramesWithFile("own.plist");
            node = cc::Sprite::createWithSpriteFrameName("own");
            part = cc::Sprite::createWithSpriteFrameName("own");
            frameCache()->removeSpriteFramesFromFile("own.plist");
            part->setPosition(16 + 20, 16 - 6);
            part->setFlippedY(true);
            node->addChild(part);
            node->setCascadeColorEnabled(true);
            node->setCascadeOpacityEnabled(true);
        }
    }

    void forEachDrawer(const std::function<void(cc::Node*)>& visit) override {
        visit(node);
        if (part) visit(part);
    }

    // Two commands of one global z may be drawn in either order.
    void setGlobalZ(float) override {}

    cc::Sprite* part = nullptr;
};

// A batch node, where the stock game has a node whose update steps many sprites.
struct Crowd : Actor {
    struct Sprites : cc::Node {
        void onEnter() override {
            cc::Node::onEnter();
            scheduleUpdate();
        }
        void update(float dt) override {
            for (cc::Action* action : actions) action->step(dt);
        }
        cc::Vector<cc::Action*> actions;
    };

    Crowd(bool isConverted, int count) : count(count) {
        ours = isConverted ? celfray::BatchNode::create() : nullptr;
        theirs = isConverted ? nullptr : celfray::engine::autoreleased(new Sprites);
        node = ours ? static_cast<cc::Node*>(ours) : theirs;
        node->setCascadeColorEnabled(true);
        node->setCascadeOpacityEnabled(true);
        addSheet("row.plist");
        // They do not overlap, so their order does not matter.
        for (int index = 0; index < count; ++index) join(cc::Vec2(index % 18 * 13 - 110.0f, index / 18 * 11 - 90.0f));
    }

    void join(const cc::Vec2& position) {
        if (ours) return void(ours->add("row.xml", position));
        cc::Sprite* sprite = spriteOf(rowAnimation());
        sprite->setPosition(position);
        theirs->addChild(sprite);
        theirs->actions.pushBack(forever(rowAnimation()));
        theirs->actions.back()->startWithTarget(sprite);
        started(theirs->actions.back());
    }

    void forEachDrawer(const std::function<void(cc::Node*)>& visit) override {
        if (ours) return visit(ours);
        for (cc::Node* sprite : theirs->getChildren()) visit(sprite);
    }

    const int count;
    celfray::BatchNode* ours;
    Sprites* theirs;
};

struct Timeline : Actor {
    Timeline(bool isConverted, bool playsFirst, Heard& heard) : heard(heard) {
        node = cc::CSLoader::createNode("hero.csb");
        node->setPosition(-100, -100);
        timeline = isConverted ? celfray::ActionTimeline::create("hero.csb") : cc::CSLoader::createTimeline("hero.csb");
        if (playsFirst) timeline->gotoFrameAndPlay(0, false);
        node->runAction(timeline);
        timeline->setFrameEventCallFunc([&heard](cocostudio::timeline::Frame* frame) {
            ++heard[static_cast<cocostudio::timeline::EventFrame*>(frame)->getEvent()];
        });
#if ENGINE_IS_AT_LEAST(0x00031000)
        timeline->setAnimationEndCallFunc("attack", [&heard] { ++heard["attacked"]; });
#endif
        if (!playsFirst) timeline->gotoFrameAndPlay(0);
    }

    void command(unsigned choice) override {
        cocostudio::timeline::ActionTimeline* played = timeline;
        cc::Sprite* body = node->getChildByName<cc::Sprite*>("body");
        Heard& counts = heard;
        const int frame = static_cast<int>(choice / 12 % 41);
        const bool loops = choice / 12 % 2;
        const auto onLastFrame = [&](std::function<void()> then) {
            played->setLastFrameCallFunc([&counts, then] {
                ++counts["last"];
                then();
            });
        };
        switch (choice % 12) {
            case 0:
                return played->play("walk", loops);
            case 1:
                return played->play("attack", loops);
            case 2:
                return played->gotoFrameAndPause(frame);
            case 3:
                return played->gotoFrameAndPlay(0, 40, frame, loops);
            case 4:
                return onLastFrame([played] { played->gotoFrameAndPlay(0, 0, false); });
            case 5:
                return onLastFrame([played] { played->play("walk", false); });
            case 6:
                return played->isPlaying() ? played->pause() : played->resume();
            case 7:
                body->setPosition(90, 90);
                body->getChildByName("hand")->setOpacity(200);
                return body->getChildByName("hand")->setColor(cc::Color3B::RED);
            case 8:
                node->getChildByName("cape")->setVisible(loops);
                return body->setSpriteFrame(cc::SpriteFrame::create("other.png", cc::Rect(0, 0, 8, 8)));
            case 9:
                node->stopAllActions();
                node->runAction(played);
                return played->play("walk", loops);
            case 10:
                return nested()->gotoFrameAndPlay(0, loops);
            default:
                return played->gotoFrameAndPlay(0, loops);
        }
    }

    cocostudio::timeline::ActionTimeline* nested() {
        cc::Node* magic = node->getChildByName("magic");
        return static_cast<cocostudio::timeline::ActionTimeline*>(magic->getActionByTag(magic->getTag()));
    }

    void forEachDrawer(const std::function<void(cc::Node*)>& visit) override { visit(node->getChildByName("body")); }

    cc::RefPtr<cocostudio::timeline::ActionTimeline> timeline;
    Heard& heard;
};

struct Puppet : Actor {
    Puppet(bool isConverted, Heard& heard) {
        addSheet("puppet.plist");
        if (isConverted) {
            node = ours = celfray::Armature::create("actor.ExportJson");
            listen<celfray::Bone, celfray::MovementEventType>(ours, heard);
        } else {
            cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo("bare.ExportJson");
            node = theirs = StockArmature::create("puppet");
            listen<cocostudio::Bone, cocostudio::MovementEventType>(static_cast<cocostudio::Armature*>(theirs), heard);
        }
    }

    ~Puppet() override { cocostudio::ArmatureDataManager::getInstance()->removeArmatureFileInfo("bare.ExportJson"); }

    template <class Bone, class Type, class Armature>
    static void listen(Armature* armature, Heard& heard) {
        armature->getAnimation()->setMovementEventCallFunc(
            [&heard](Armature*, Type type, const std::string& movement) { ++heard[movement + std::to_string(type)]; });
    }

    void start() override {
        ours ? void(ours->getAnimation()->play("wave", 0)) : theirs->getAnimation()->play("wave", 0);
    }

    void forEachDrawer(const std::function<void(cc::Node*)>& visit) override {
        ours ? visit(ours) : forEachSkin(theirs, visit);
    }

    void setBlend(const cc::BlendFunc& blend) override {
        if (ours) return ours->setBlendFunc(blend);
        theirs->setBlendFunc(blend);
        theirs->getBone("halo")->getChildArmature()->setBlendFunc(blend);
    }

    // Its skins overlap, and commands of one global z may be drawn in any order.
    void setGlobalZ(float) override {}

    celfray::Armature* ours = nullptr;
    StockArmature* theirs = nullptr;
};

}  // namespace

void writeActorFiles() {
    cc::FileUtils* files = cc::FileUtils::getInstance();
    writeAction("row.xml", "row.plist", "<frame name='f%d' from='0' to='3'/>");
    writeAction("composed.xml", "own.plist", "<frame name='own'><part name='own' x='20' y='-6' flip='y'/></frame>");
    write("own.png", files->getStringFromFile("art.png"));
    writeSheet("own.plist", "own.png", {"own"});
    write("actor.ExportJson", puppetWith());
    // The engine would hold the frames of a sheet that it loads for an armature.
    write("bare.ExportJson", puppetWith("[\"puppet.plist\"]", "[]"));

    write("patch/art.png", files->getStringFromFile("other.png"));
    writeSheet("patch/own.plist", "own.png", {"own"}, 40);
}

std::shared_ptr<Actor> makeActor(unsigned kind, bool isConverted, Heard& heard) {
    std::shared_ptr<Actor> actor;
    if (kind == 0) actor = std::make_shared<Animated>(isConverted);
    if (kind == 1) actor = std::make_shared<Managed>(isConverted);
    if (kind == 2) actor = std::make_shared<Composed>(isConverted);
    if (kind == 3 || kind == 4) actor = std::make_shared<Crowd>(isConverted, kind == 3 ? 5 : 300);
    if (kind == 5 || kind == 6) actor = std::make_shared<Timeline>(isConverted, kind == 6, heard);
    if (kind == 7) actor = std::make_shared<Puppet>(isConverted, heard);
    actor->holder->addChild(actor->node);
    return actor;
}

}  // namespace stage
