// The calls that games make on armatures, written once for the engine's classes and for ours.
#pragma once

#include <random>

#include "stock_armature.hpp"

namespace stage {

// Gives the particles of two armatures the same dice.
template <class Base>
class Seeded : public Base {
public:
    static Base* create(const std::string& name) {
        Seeded* armature = celfray::engine::autoreleased(new Seeded);
        REQUIRE(armature->init(name));
        return armature;
    }

    void update(float dt) override {
        std::srand(7);
        Base::update(dt);
    }
};

struct EngineKit {
    using Armature = cocostudio::Armature;
    using Bone = cocostudio::Bone;
    using Skin = cocostudio::Skin;
    using DataManager = cocostudio::ArmatureDataManager;
    using SpriteDisplayData = cocostudio::SpriteDisplayData;
    using MovementEventType = cocostudio::MovementEventType;
    using MovementBoneData = cocostudio::MovementBoneData;
    static Armature* create(const std::string& name) { return Seeded<StockArmature>::create(name); }
};

struct OurKit {
    using Armature = celfray::studio::Armature;
    using Bone = celfray::studio::Bone;
    using Skin = celfray::studio::Skin;
    using DataManager = celfray::studio::ArmatureDataManager;
    using SpriteDisplayData = celfray::studio::SpriteDisplayData;
    using MovementEventType = celfray::studio::MovementEventType;
    using MovementBoneData = celfray::studio::MovementBoneData;
    static Armature* create(const std::string& name) { return Seeded<Armature>::create(name); }
};

// Two of these with one seed make the same calls. They choose by name, never by the order of a hash map.
template <class Kit>
class Handler {
public:
    using Armature = typename Kit::Armature;
    using Bone = typename Kit::Bone;

    Handler(const std::string& name, unsigned seed) : armature(add(Kit::create(name))), name_(name), dice_(seed) {
        const cc::Size size = armature->getContentSize();
        armature->setScale(0.6f * SIZE / std::max({size.width, size.height, 60.0f}));
        armature->setPosition(SIZE / 2, SIZE / 2);
        armature->setAnchorPoint(cc::Vec2(0.5f, 0.5f));
        for (const auto& bone : armature->getBoneDic()) {
            bones.insert(bone.first);
            for (const auto* display : bone.second->getBoneData()->displayDataList) {
                const std::string frame = display->displayName.substr(0, display->displayName.rfind('.')) + ".png";
                if (celfray::engine::cachedFrame(frame)) frames_.insert(frame);
            }
        }
        // Without listeners, ours moves on in the shared step.
        if (seed % 3 != 0) listen();
        play();
    }

    // Makes one call, and says which.
    std::string act() {
        switch (roll(22)) {
            case 0:
            case 1:
            case 2:
                return play();
            case 3:
                return pauseOrStop();
            case 4:
                return setSpeed();
            case 5:
                return goToFrame();
            case 6:
                return playList();
            case 7:
            case 8:
                return changeDisplay();
            case 9:
            case 10:
                return addDisplay();
            case 11:
                return removeDisplay();
            case 12:
                return hideDisplay();
            case 13:
                return moveBone();
            case 14:
                return reorderBone();
            case 15:
                return tintBone();
            case 16:
                return addBone();
            case 17:
                return reparentBone();
            case 18:
                return removeBone();
            case 19:
                return changeArmature();
            case 20:
                return playChild();
            default:
                return "nothing";
        }
    }

    // Whether the movement on show has a track of which `isOdd` says so.
    template <class IsOdd>
    bool hasTrack(IsOdd isOdd) {
        auto* movement =
            armature->getAnimation()->getAnimationData()->getMovement(armature->getAnimation()->getCurrentMovementID());
        if (!movement) return isStopped_;
        for (const auto& track : movement->movBoneDataDic) {
            if (isOdd(track.second)) return true;
        }
        return false;
    }

    Armature* armature;
    std::set<std::string> bones;
    std::multiset<std::string> heard;

private:
    int roll(ssize_t sides) { return static_cast<int>(dice_() % static_cast<unsigned>(sides)); }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(roll(1000)) / 1000; }
    uint8_t channel() { return static_cast<uint8_t>(100 + roll(156)); }

    template <class Names>
    std::string oneOf(const Names& names) {
        return *std::next(names.begin(), roll(static_cast<ssize_t>(names.size())));
    }
    Bone* anyBone() { return armature->getBone(oneOf(bones)); }
    // Null for a bone that has a single key in some movements and more in others. How long the engine then goes on
    // setting that key depends on what played before.
    Bone* anySteadyBone() {
        Bone* bone = anyBone();
        std::set<bool> hasOneKey;
        for (const auto& movement : armature->getAnimation()->getAnimationData()->movementDataDic) {
            const auto* track = movement.second->getMovementBoneData(bone->getName());
            if (track) hasOneKey.insert(track->frameList.size() == 1);
        }
        return hasOneKey.size() < 2 ? bone : nullptr;
    }
    static std::string anyMovementOf(Armature* any, int number) {
        const std::vector<std::string>& names = any->getAnimation()->getAnimationData()->movementNames;
        return names[static_cast<size_t>(number) % names.size()];
    }
    static ssize_t displayCount(Bone* bone) { return bone->getDisplayManager()->getDecorativeDisplayList().size(); }

    void listen() {
        armature->getAnimation()->setMovementEventCallFunc(
            [this](Armature*, typename Kit::MovementEventType type, const std::string& movement) {
                heard.insert(movement + ":" + std::to_string(type));
            });
        armature->getAnimation()->setFrameEventCallFunc([this](Bone* bone, const std::string& event, int origin, int) {
            heard.insert(bone->getName() + "/" + event + "@" + std::to_string(origin));
        });
    }

    std::string play() {
        const std::string movement = anyMovementOf(armature, roll(100));
        const int durationTo = std::vector<int>{-1, 0, 0, 9}[static_cast<size_t>(roll(4))];
        const int loop = roll(3) - 1;
        armature->getAnimation()->play(movement, durationTo, loop);
        isStopped_ = false;
        return cc::StringUtils::format("play(%s, %d, %d)", movement.c_str(), durationTo, loop);
    }

    std::string playList() {
        const std::vector<std::string> movements = {anyMovementOf(armature, roll(100)),
                                                    anyMovementOf(armature, roll(100))};
        armature->getAnimation()->playWithNames(movements, 0, roll(2) == 0);
        isStopped_ = false;
        return "playWithNames(" + movements[0] + ", " + movements[1] + ")";
    }

    std::string pauseOrStop() {
        auto* animation = armature->getAnimation();
        const bool stops = roll(4) == 0;
        const bool resumes = !stops && animation->isPause();
        isStopped_ = isStopped_ || stops;
        if (stops) animation->stop();
        if (resumes) animation->resume();
        if (!stops && !resumes) animation->pause();
        return stops ? "stop" : resumes ? "resume" : "pause";
    }

    std::string setSpeed() {
        armature->getAnimation()->setSpeedScale(0.25f * static_cast<float>(1 + roll(8)));
        return "setSpeedScale";
    }

    // Not after a stop, nor where a track lags or is of another length: see docs/armatures.md.
    std::string goToFrame() {
        auto* animation = armature->getAnimation();
        const auto isPaced = [](const typename Kit::MovementBoneData* track) {
            return track->delay != 0 || track->scale != 1;
        };
        if (animation->isComplete() || hasTrack(isPaced) || animation->getRawDuration() < 3) return "nothing";
        const int frame = roll(animation->getRawDuration() - 1);
        if (roll(2)) {
            animation->gotoAndPlay(frame);
        } else {
            animation->gotoAndPause(frame);
            // The engine's floats may leave it just short of a key on that frame.
            animation->resume();
            animation->update(1e-5f);
            animation->pause();
        }
        return "goto " + std::to_string(frame);
    }

    std::string changeDisplay() {
        Bone* bone = anySteadyBone();
        if (!bone) return "nothing";
        const int index = roll(displayCount(bone) + 1) - 1;
        const bool force = roll(2) == 0;
        if (index >= 0 && roll(2)) {
            bone->changeDisplayWithName(
                bone->getDisplayManager()->getDecorativeDisplayByIndex(index)->getDisplayData()->displayName, force);
        } else {
            bone->changeDisplayWithIndex(index, force);
        }
        return cc::StringUtils::format("%s changeDisplay(%d, %d)", bone->getName().c_str(), index, force);
    }

    std::string dress(Bone* bone) {
        const int index = roll(displayCount(bone) + 1);
        // The engine takes the data of the display that a skin replaces, or follows, for a picture's.
        const auto* replaced = index < displayCount(bone)
                                   ? bone->getDisplayManager()->getDecorativeDisplayByIndex(index)
                               : index > 0 ? bone->getDisplayManager()->getDecorativeDisplayByIndex(index - 1)
                                           : nullptr;
        const bool takesSkin = !replaced || dynamic_cast<typename Kit::SpriteDisplayData*>(replaced->getDisplayData());
        const int kind = frames_.empty() ? 0 : roll(takesSkin ? 5 : 3);
        if (kind == 0) {
            Armature* nested = Kit::create(name_);
            nested->getAnimation()->play(anyMovementOf(nested, roll(100)), 0);
            nested->setScale(between(0.3f, 0.6f));
            bone->addDisplay(nested, index);
        } else if (kind == 1) {
            cc::Sprite* sprite = cc::Sprite::createWithSpriteFrameName(oneOf(frames_));
            sprite->setPositionX(between(-9, 9));
            bone->addDisplay(sprite, index);
        } else if (kind == 2) {
            auto* data = Kit::SpriteDisplayData::create();
            data->displayName = oneOf(frames_);
            data->skinData.y = between(-9, 9);
            bone->addDisplay(data, index);
        } else {
            bone->addDisplay(Kit::Skin::createWithSpriteFrameName(oneOf(frames_)), index);
        }
        const bool force = roll(4) > 0;
        bone->changeDisplayWithIndex(index, force);
        return cc::StringUtils::format("%s addDisplay(kind %d, %d), force %d", bone->getName().c_str(), kind, index,
                                       force);
    }

    std::string addDisplay() {
        Bone* bone = anySteadyBone();
        return bone ? dress(bone) : "nothing";
    }

    // Only one that the file's keys do not name: the engine would crash on those.
    std::string removeDisplay() {
        Bone* bone = anyBone();
        if (displayCount(bone) <= bone->getBoneData()->displayDataList.size()) return "nothing";
        bone->removeDisplay(static_cast<int>(displayCount(bone)) - 1);
        return bone->getName() + " removeDisplay";
    }

    std::string hideDisplay() {
        Bone* bone = anyBone();
        bone->getDisplayManager()->setVisible(!bone->getDisplayManager()->isVisible());
        return bone->getName() + " setVisible";
    }

    std::string moveBone() {
        Bone* bone = anyBone();
        const int what = roll(4);
        if (what == 0) bone->setPositionX(between(-20, 20));
        if (what == 1) bone->setScaleY(between(0.5f, 1.5f));
        if (what == 2) bone->setRotation(between(-90, 90));
        if (what == 3) bone->setSkewX(between(-0.3f, 0.3f));
        return bone->getName() + " move " + std::to_string(what);
    }

    std::string reorderBone() {
        Bone* bone = anySteadyBone();
        if (!bone) return "nothing";
        const int z = (roll(2) ? 1 : -1) * ++lastZ_;
        bone->setLocalZOrder(z);
        return bone->getName() + " setLocalZOrder " + std::to_string(z);
    }

    std::string tintBone() {
        Bone* bone = anySteadyBone();
        if (!bone) return "nothing";
        const int what = roll(3);
        if (what == 0) bone->setColor(cc::Color3B(channel(), 255, 200));
        if (what == 1) bone->setOpacity(channel());
        if (what == 2) bone->setBlendFunc(cc::BlendFunc::ADDITIVE);
        return bone->getName() + " tint " + std::to_string(what);
    }

    std::string addBone() {
        Bone* bone = Bone::create("added" + std::to_string(++lastZ_));
        const std::string parent = roll(4) ? oneOf(bones) : "";
        bone->setIgnoreMovementBoneData(roll(4) > 0);
        bone->setLocalZOrder(lastZ_);
        bone->setPositionY(between(-20, 20));
        armature->addBone(bone, parent);
        bones.insert(bone->getName());
        return "addBone under " + parent + ", " + dress(bone);
    }

    std::string reparentBone() {
        Bone* bone = anyBone();
        Bone* parent = anyBone();
        for (Bone* above = parent; above; above = above->getParentBone()) {
            if (above == bone) return "nothing";
        }
        armature->changeBoneParent(bone, parent->getName());
        return bone->getName() + " changeBoneParent " + parent->getName();
    }

    // Only an added one with no children: the engine goes on using a removed bone's tween.
    std::string removeBone() {
        Bone* bone = anyBone();
        const std::string name = bone->getName();
        if (name.find("added") != 0 || !bone->getChildren().empty()) return "nothing";
        bones.erase(name);
        const cc::RefPtr<Bone> alive(bone);
        armature->removeBone(bone, true);
        return name + " removeBone";
    }

    std::string changeArmature() {
        const int what = roll(3);
        if (what == 0) armature->setColor(cc::Color3B(255, channel(), 255));
        if (what == 1) armature->setOpacity(channel());
        if (what == 2) armature->setScaleX(-armature->getScaleX());
        return "change the armature " + std::to_string(what);
    }

    std::string playChild() {
        for (const std::string& name : bones) {
            Armature* child = armature->getBone(name)->getChildArmature();
            if (!child || roll(2)) continue;
            child->getAnimation()->play(anyMovementOf(child, roll(100)), 0);
            return name + " plays its child";
        }
        return "nothing";
    }

    std::string name_;
    std::minstd_rand dice_;
    std::set<std::string> frames_;
    int lastZ_ = 1000;
    bool isStopped_ = false;
};

}  // namespace stage
