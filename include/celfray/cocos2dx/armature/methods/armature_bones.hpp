// An armature's bones, and the node of its instance that each stands for.
#pragma once

#include "../armature.hpp"

namespace celfray {

inline Bone* Armature::getBone(const std::string& name) const {
    if (!id_) return nullptr;
    if (framesRevision_ != detail::Frames::revision()) catchUp();
    if (Bone* bone = _boneDic.at(name)) return bone;
    const Result<uint32_t> node = model_->animation().findNode(name);
    if (!node) return nullptr;
    // This finds a bone by the UTF-8 spelling of its name too.
    return model_->isArmature() ? boneAt(*node) : const_cast<Armature*>(this)->sceneBoneAt(*node);
}

inline Bone* Armature::sceneBoneAt(uint32_t node) {
    if (!boneAt(node) && model_->animation().node(node)) {
        Bone* bone = Bone::create(model_->animation().node(node)->name);
        bind(bone, node);
        // Only a followed bone is kept alive once it is no child.
        bone->followed();
    }
    Bone* bone = boneAt(node);
    if (bone && !bone->getParent()) adopt(bone);
    return bone;
}

inline Bone* Armature::getBoneAtPoint(float x, float y) const {
    Bone* topmost = nullptr;
    for (Bone* bone : std::vector<Bone*>(byNode_)) {
        if (!bone || !bone->isShown() || !bone->getDisplayManager()->containPoint(x, y)) continue;
        if (!topmost || bone->getLocalZOrder() >= topmost->getLocalZOrder()) topmost = bone;
    }
    return topmost;
}

inline void Armature::addStatedBone(const detail::ArmatureModel::Bone& stated) {
    Bone* bone = Bone::create(stated.data->name);
    bone->data_ = stated.data;
    if (Bone* parent = stated.parent == CFY_NONE ? nullptr : boneAt(model_->bones()[stated.parent].node))
        parent->addChildBone(bone);
    bone->stated_ = &stated;
    bind(bone, stated.node);
    _boneDic.insert(stated.data->name, bone);
    adopt(bone);
    if (stated.showsNodes) bone->followed();
}

inline void Armature::addBoneFromData(studio::BoneData* data, studio::ArmatureData* all) {
    if (_boneDic.at(data->name)) return;
    Bone* bone = Bone::create();
    bone->setBoneData(data);
    addBone(bone, "");
    if (studio::BoneData* parent = all->getBoneData(data->parentName)) {
        addBoneFromData(parent, all);
        changeBoneParent(bone, parent->name);
    }
}

inline void Armature::addBone(Bone* bone, const std::string& parentName) {
    const std::string name(bone->getName());
    if (_boneDic.at(name) || bone->_armature) return detail::report("bone `" + name + "` is in an armature already");
    if (Bone* parent = parentName.empty() ? nullptr : getBone(parentName)) parent->addChildBone(bone);
    bone->setArmature(this);
    _boneDic.insert(name, bone);
    adopt(bone);
}

inline void Armature::adopt(Bone* bone) {
    if (getCameraMask() != bone->getCameraMask()) bone->setCameraMask(getCameraMask());
    addChild(bone, bone->Node::getLocalZOrder(), bone->getName());
}

inline void Armature::changeBoneParent(Bone* bone, const std::string& parentName) {
    const engine::Retained<Bone> alive(bone);
    Bone* parent = parentName.empty() ? nullptr : getBone(parentName);
    for (const Bone* above = parent; above; above = above->_parentBone) {
        if (above == bone) return detail::report("bone `" + std::string(bone->getName()) + "` would lie under itself");
    }
    if (bone->_parentBone) bone->_parentBone->_children.eraseObject(bone);
    bone->setParentBone(nullptr);
    if (parent) parent->addChildBone(bone);
}

inline void Armature::removeBone(Bone* bone, bool recursion) {
    if (bone->_armature != this) return;
    const engine::Retained<Bone> alive(bone);
    if (bone->stated_) removedBones_.insert(std::string(bone->getName()));
    // A bone of the file keeps its node, where it is, for the bones under it.
    bone->setArmature(nullptr);
    bone->removeFromParent(recursion);
    _boneDic.erase(std::string(bone->getName()));
    // Its child bones are still on the scene, so they must not exit with it.
    const engine::cc::Vector<engine::Node*> children = bone->_children;
    for (engine::Node* child : children) {
        if (child->getParent() != bone) bone->_children.eraseObject(child);
    }
    removeChild(bone, true);
    bone->_children = children;
}

inline void Armature::bind(Bone* bone, uint32_t node) {
    bone->_armature = this;
    bone->node_ = node;
    byNode_.resize(std::max<size_t>(byNode_.size(), node + 1));
    byNode_[node] = bone;
}

inline void Armature::unbind(Bone* bone) {
    if (bone->getParent() == this) --childBones_;
    if (boneAt(bone->node_) == bone) byNode_[bone->node_] = nullptr;
    if (id_ && bone->isAdded_) manager().removeNode(id_, bone->node_);
    if (id_ && bone->isKeyed()) manager().setOverride(id_, bone->node_, Override().nothing());
    const auto found = std::find(followed_.begin(), followed_.end(), bone);
    if (found != followed_.end()) followed_.erase(found);
}

// The manager has moved each override to the node that now has its name.
inline void Armature::rebindBones() {
    Bones bones;
    for (Bone* bone : byNode_) {
        if (bone) bones.push_back(bone);
    }
    byNode_.clear();
    Bones gone;
    for (Bone* bone : bones) {
        const std::string name(bone->getName());
        bone->stated_ = bone->stated_ ? model_->bone(name) : nullptr;
        const Result<uint32_t> node =
            bone->stated_ ? Result<uint32_t>(Status(), bone->stated_->node) : manager().findNode(id_, name);
        const bool isKept = node && (bone->stated_ || bone->isAdded_ || !model_->isArmature());
        bone->node_ = CFY_NONE;
        bone->handedOver_ = nullptr;
        if (isKept) bind(bone, *node);
        if (!isKept) gone.push_back(bone);
    }
    for (Bone* bone : gone) removeBone(bone, false);
    for (const detail::ArmatureModel::Bone& stated : model_->bones()) {
        if (!_boneDic.at(stated.data->name) && !removedBones_.count(stated.data->name)) addStatedBone(stated);
    }
    for (Bone* bone : bones) {
        if (bone->stated_) bone->data_ = bone->stated_->data;
        if (bone->stated_ && bone->displays_) bone->displays_->followReload();
        if (bone->stated_ && bone->stated_->showsNodes) bone->followed();
    }
    restartKeys();
    followKeys();
}

inline void Armature::followKeys() {
    if (followed_.empty()) return;
    const cfy_state state = *manager().state(id_);
    for (Bone* bone : Bones(followed_)) bone->followKeys(state);
}

inline void Armature::restartKeys() {
    for (Bone* bone : followed_) bone->key_ = Bone::NO_KEY;
}

inline void Armature::handOverChanges() const {
    for (Bone* bone : followed_) bone->handOverChanges();
}

}  // namespace celfray
