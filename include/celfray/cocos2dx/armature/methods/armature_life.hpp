// How an armature begins, moves on, follows a reload and ends.
#pragma once

#include "../armature.hpp"

namespace celfray {

inline bool Armature::init(const std::string& nameOrPath) {
    if (nameOrPath.empty()) return initFromData(nullptr);
    Assets* assets = Assets::getInstance();
    studio::ArmatureData* data = studio::ArmatureDataManager::getInstance()->getArmatureData(nameOrPath);
    if (data && !data->animation) return initFromData(data);
    if (!data) {
        const Result<Animation> animation = assets->animation(nameOrPath);
        return animation && initWithAnimation(*animation);
    }
    // Frames that have been loaded since its file are only in a later version.
    const cfy_animation_info registered = data->animation.info();
    const Result<Animation> latest = assets->library().refresh(registered.name);
    const bool isSame = latest && std::string(latest->info().path) == registered.path;
    if (!initWithAnimation(isSame ? *latest : data->animation)) return false;
    setName(nameOrPath);
    return true;
}

// Null stands for no bones.
inline bool Armature::initFromData(studio::ArmatureData* data) {
    const std::string empty =
        R"({"armature_data": [{"name": "new_armature", "version": 1}], "animation_data": [{"name": "new_armature"}]})";
    const Result<Animation> animation = Assets::getInstance()->library().load("<empty armature>", empty);
    if (!detail::check(animation) || !initWithAnimation(*animation)) return false;
    if (!data) return true;
    setName(data->name);
    setArmatureData(data);
    for (const auto& bone : data->boneDataDic) addBoneFromData(bone.second, data);
    return true;
}

inline bool Armature::initWithAnimation(const Animation& animation) {
    if (!detail::check(animation.node(0))) return false;
    if (animation.info().kind == CFY_KIND_SKELETON) {
        detail::report(std::string(animation.info().path) + ": this is a skeleton; play it with celfray::Skeleton");
        return false;
    }
    const std::shared_ptr<detail::ArmatureModel> model = detail::ArmatureModel::of(animation);
    clear();
    removeAllChildren();
    id_ = shared_->spawn(model->animation(), frames_);
    if (!id_) return false;
    model_ = model;
    framesRevision_ = detail::Frames::revision();
    _blendFunc = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
    setName(model_->armatureData()->name);
    setArmatureData(model_->armatureData());
    setAnimation(ArmatureAnimation::create(this));
    setCascadeColorEnabled(true);
    setCascadeOpacityEnabled(true);
    // Not as a loop, in which a track may lag: the engine shows each first key.
    manager().play(id_, Play().once().blendIn(0));
    manager().stop(id_);
    setPosed(false);
    for (const detail::ArmatureModel::Bone& stated : model_->bones()) addStatedBone(stated);
    update(0);
    updateOffsetPoint();
    return true;
}

inline void Armature::clear() {
    setAnimation(nullptr);
    if (!id_) return;
    // Its bones must not speak to the instance any more.
    const cfy_instance id = id_;
    id_ = 0;
    for (const auto& bone : _boneDic) bone.second->setArmature(nullptr);
    for (Bone* bone : std::vector<Bone*>(byNode_)) {
        if (bone) bone->setArmature(nullptr);
    }
    _boneDic.clear();
    removedBones_.clear();
    frames_ = nullptr;
    shared_->despawn(id);
}

inline void Armature::setAnimation(ArmatureAnimation* animation) {
    if (_animation && _animation != animation) _animation->_armature = nullptr;
    heldAnimation_ = animation;
    _animation = animation;
}

inline void Armature::update(float dt) {
    if (!id_ || !_animation) return;
    // A callback may remove this node.
    const engine::Retained<Armature> alive(this);
    _animation->update(dt);
    if (_parentBone) takeParentJoint();
    handOverChanges();
    if (!followed_.empty()) {
        for (Bone* bone : Bones(followed_)) bone->update(dt);
    }
    if (!wasDrawn_) renderer_.releaseFinished();
    wasDrawn_ = false;
}

inline void Armature::catchUp() const {
    if (!id_) return;
    if (framesRevision_ != detail::Frames::revision()) const_cast<Armature*>(this)->followReload();
    if (_animation) _animation->catchUp();
}

inline void Armature::followReload() {
    framesRevision_ = detail::Frames::revision();
    if (!frames_->isOutdated()) return;
    const std::shared_ptr<detail::ArmatureModel> old = model_;
    manager().latestState(id_);
    frames_ = detail::Frames::current(old->animation());
    shared_->updateSprites();
    if (old->isOutdated()) model_ = detail::ArmatureModel::of(old->animation());
    if (_armatureData == old->armatureData()) setArmatureData(model_->armatureData());
    rebindBones();
}

inline void Armature::setPosed(bool posed) {
    isPosed_ = posed;
    manager().setArmatureQuirks(id_, posed ? 0 : engine::ARMATURE_QUIRKS);
}

inline void Armature::setParentBone(Bone* bone) {
    _parentBone = bone;
    if (id_) takeParentJoint();
}

inline void Armature::takeParentJoint() {
    const cfy_joint joint = _parentBone ? _parentBone->joint() : cfy_joint();
    const cfy_affine own = engine::affineOf(getNodeToParentTransform());
    cfy_manager_set_parent_joint(manager().get(), id_, _parentBone ? &joint : nullptr, &own);
}

inline Armature* Armature::outermost() {
    return _parentBone && _parentBone->_armature ? _parentBone->_armature->outermost() : this;
}

}  // namespace celfray
