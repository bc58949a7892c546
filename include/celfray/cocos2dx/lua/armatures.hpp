// The armature's nodes and its animation in Lua, under the method names of their ccs namesakes.
#pragma once

#include "engine_values.hpp"

namespace celfray {
namespace lua {

inline void addArmatureMethods(Functions& methods) {
    methods
        .add("create",
             [](ClassTable, Optional<std::string> name, Optional<Bone*> parent) {
                 return reported(
                     [&] { return name.isGiven ? Armature::create(name.value, parent.value) : Armature::create(); });
             })
        .add("init", [](Armature* self, std::string name,
                        Optional<Bone*> parent) { return reported([&] { return self->init(name, parent.value); }); })
        .add("setParentBone", [](Armature* self, Optional<Bone*> bone) { self->setParentBone(bone.value); })
        .add("getAnimation", &Armature::getAnimation)
        .add("getArmatureData", &Armature::getArmatureData)
        .add("getBone", &Armature::getBone)
        .add("getBoneDic", &Armature::getBoneDic)
        .add("getBoneAtPoint", &Armature::getBoneAtPoint)
        .add("addBone", &Armature::addBone)
        .add("changeBoneParent", &Armature::changeBoneParent)
        .add("removeBone", &Armature::removeBone)
        .add("getParentBone", &Armature::getParentBone)
        .add("getBatchNode", &Armature::getBatchNode)
        .add("updateOffsetPoint", &Armature::updateOffsetPoint)
        .add("getOffsetPoints", &Armature::getOffsetPoints)
        .add("getArmatureTransformDirty", &Armature::getArmatureTransformDirty)
        .add("setBlendFunc", &Armature::setBlendFunc)
        .add("getBlendFunc", &Armature::getBlendFunc)
        .add("setVersion", &Armature::setVersion)
        .add("getVersion", &Armature::getVersion);
}

// Scripts give `loop` as 1, 0 or -1, and some as true or false.
inline int loopOf(const Argument& loop) {
    return loop.type() == LUA_TBOOLEAN ? Convert<bool>::read(loop) : Convert<Optional<int>>::read(loop).orElse(-1);
}

inline void addAnimationMethods(Functions& methods) {
    using Self = ArmatureAnimation*;
    const auto playWithIndex = [](Self self, int index, Optional<int> durationTo, Argument loop) {
        return reported([&] { return self->playWithIndex(index, durationTo.orElse(-1), loopOf(loop)); });
    };
    methods
        .add("play",
             [](Self self, std::string movement, Optional<int> durationTo, Argument loop) {
                 return reported([&] { return self->play(movement, durationTo.orElse(-1), loopOf(loop)); });
             })
        .add("playWithIndex", playWithIndex)
        .add("playByIndex", playWithIndex)
        .add("playWithNames",
             [](Self self, std::vector<std::string> names, Optional<int> durationTo, Argument loop) {
                 return reported([&] { return self->playWithNames(names, durationTo.orElse(-1), loopOf(loop) != 0); });
             })
        .add("playWithIndexes",
             [](Self self, std::vector<int> indices, Optional<int> durationTo, Argument loop) {
                 return reported(
                     [&] { return self->playWithIndexes(indices, durationTo.orElse(-1), loopOf(loop) != 0); });
             })
        .add("hasMovement", [](Self self, std::string name) { return self->hasMovement(name); })
        .add("setMovementEventCallFunc",
             [](Self self, ArmatureAnimation::MovementCallback callback) { self->setMovementEventCallFunc(callback); })
        .add("setFrameEventCallFunc",
             [](Self self, ArmatureAnimation::FrameCallback callback) { self->setFrameEventCallFunc(callback); })
        .add("gotoAndPlay", &ArmatureAnimation::gotoAndPlay)
        .add("gotoAndPause", &ArmatureAnimation::gotoAndPause)
        .add("pause", &ArmatureAnimation::pause)
        .add("resume", &ArmatureAnimation::resume)
        .add("stop", &ArmatureAnimation::stop)
        .add("isPause", &ArmatureAnimation::isPause)
        .add("isComplete", &ArmatureAnimation::isComplete)
        .add("isPlaying", &ArmatureAnimation::isPlaying)
        .add("setSpeedScale", &ArmatureAnimation::setSpeedScale)
        .add("getSpeedScale", &ArmatureAnimation::getSpeedScale)
        .add("getCurrentPercent", &ArmatureAnimation::getCurrentPercent)
        .add("getCurrentFrameIndex", &ArmatureAnimation::getCurrentFrameIndex)
        .add("getRawDuration", &ArmatureAnimation::getRawDuration)
        .add("getCurrentMovementID", &ArmatureAnimation::getCurrentMovementID)
        .add("getMovementCount", &ArmatureAnimation::getMovementCount)
        .add("getAnimationData", &ArmatureAnimation::getAnimationData)
        .add("setAnimationData", &ArmatureAnimation::setAnimationData);
}

// What a bone shares with its display manager.
template <class Owner>
void addDisplayMethods(Functions& methods) {
    methods.add("addDisplay", [](Owner* self, engine::Node* display, int index) { self->addDisplay(display, index); })
        .add("removeDisplay", &Owner::removeDisplay)
        .add("changeDisplayWithIndex", &Owner::changeDisplayWithIndex)
        .add("changeDisplayWithName", &Owner::changeDisplayWithName)
        .add("changeDisplayByIndex", &Owner::changeDisplayByIndex)
        .add("changeDisplayByName", &Owner::changeDisplayByName)
        .add("getDisplayRenderNode", &Owner::getDisplayRenderNode)
        .add("getDisplayRenderNodeType", &Owner::getDisplayRenderNodeType);
}

inline void addBoneMethods(Functions& methods) {
    addDisplayMethods<Bone>(methods);
    methods.add("create", [](ClassTable, Optional<std::string> name) { return Bone::create(name.value); })
        .add("removeFromParent",
             [](Bone* self, Optional<bool> recursion) { self->removeFromParent(recursion.orElse(true)); })
        .add("setParentBone", [](Bone* self, Optional<Bone*> parent) { self->setParentBone(parent.value); })
        .add("setChildArmature", [](Bone* self, Optional<Armature*> child) { self->setChildArmature(child.value); })
        .add("getArmature", &Bone::getArmature)
        .add("getBoneData", &Bone::getBoneData)
        .add("setBoneData", &Bone::setBoneData)
        .add("getDisplayManager", &Bone::getDisplayManager)
        .add("getChildArmature", &Bone::getChildArmature)
        .add("setIgnoreMovementBoneData", &Bone::setIgnoreMovementBoneData)
        .add("isIgnoreMovementBoneData", &Bone::isIgnoreMovementBoneData)
        .add("getIgnoreMovementBoneData", &Bone::getIgnoreMovementBoneData)
        .add("addChildBone", &Bone::addChildBone)
        .add("removeChildBone", &Bone::removeChildBone)
        .add("getParentBone", &Bone::getParentBone)
        .add("getNodeToArmatureTransform", &Bone::getNodeToArmatureTransform)
        .add("getWorldInfo", &Bone::getWorldInfo)
        .add("getTweenData", &Bone::getTweenData)
        .add("setBlendFunc", &Bone::setBlendFunc)
        .add("getBlendFunc", &Bone::getBlendFunc)
        .add("updateZOrder", &Bone::updateZOrder)
        .add("updateColor", &Bone::updateColor)
        .add("setTransformDirty", &Bone::setTransformDirty)
        .add("isTransformDirty", &Bone::isTransformDirty)
        .add("setBlendDirty", &Bone::setBlendDirty)
        .add("isBlendDirty", &Bone::isBlendDirty);
}

inline void addDisplayManagerMethods(Functions& methods) {
    using studio::DisplayManager;
    addDisplayMethods<DisplayManager>(methods);
    methods
        .add("containPoint",
             [](DisplayManager* self, Argument first, Optional<float> y) {
                 return self->containPoint(y.isGiven ? engine::Vec2(Convert<float>::read(first), y.value)
                                                     : Convert<engine::Vec2>::read(first));
             })
        .add("setForceChangeDisplay", &DisplayManager::setForceChangeDisplay)
        .add("isForceChangeDisplay", &DisplayManager::isForceChangeDisplay)
        .add("getCurrentDisplayIndex", &DisplayManager::getCurrentDisplayIndex)
        .add("setVisible", &DisplayManager::setVisible)
        .add("isVisible", &DisplayManager::isVisible)
        .add("getContentSize", &DisplayManager::getContentSize)
        .add("getBoundingBox", &DisplayManager::getBoundingBox)
        .add("getAnchorPoint", &DisplayManager::getAnchorPoint)
        .add("getAnchorPointInPoints", &DisplayManager::getAnchorPointInPoints);
}

inline void addSkinMethods(Functions& methods) {
    using studio::Skin;
    methods
        .add("create",
             [](ClassTable, Optional<std::string> file) {
                 return file.isGiven ? Skin::create(file.value) : Skin::create();
             })
        .add("createWithSpriteFrameName",
             [](ClassTable, std::string name) { return Skin::createWithSpriteFrameName(name); })
        .add("getBone", &Skin::getBone)
        .add("setBone", &Skin::setBone)
        .add("getDisplayName", &Skin::getDisplayName)
        .add("getNodeToWorldTransformAR", &Skin::getNodeToWorldTransformAR)
        .add("updateArmatureTransform", &Skin::updateArmatureTransform);
}

inline void addArmatures(lua_State* state) {
    addEngineClass<Armature>(state, "cc.Node", addArmatureMethods);
    addEngineClass<ArmatureAnimation>(state, "cc.Ref", addAnimationMethods);
    addEngineClass<Bone>(state, "cc.Node", addBoneMethods);
    addEngineClass<studio::DisplayManager>(state, "cc.Ref", addDisplayManagerMethods);
    addEngineClass<studio::Skin>(state, "cc.Sprite", addSkinMethods);
    addEngineClass<studio::BatchNode>(state, "cc.Node", [](Functions& methods) {
        methods.add("create", [](ClassTable) { return studio::BatchNode::create(); });
    });
}

}  // namespace lua
}  // namespace celfray
