// A bone's links to its armature, to other bones and to the nodes on it.
#pragma once

#include "../armature.hpp"

namespace celfray {

inline Bone::~Bone() {
    for (engine::Node* child : engine::cc::Vector<engine::Node*>(_children)) {
        Bone* bone = dynamic_cast<Bone*>(child);
        if (!bone || bone->_parentBone != this) continue;
        // Else the node's destructor would take it from its armature.
        bone->_parentBone = nullptr;
        _children.eraseObject(bone);
    }
    if (displays_) displays_->leaveBone();
}

inline void Bone::setBoneData(studio::BoneData* data) {
    studio::DisplayManager* displays = getDisplayManager();
    data_ = data;
    setName(data->name);
    setLocalZOrder(data->zOrder);
    displays->initDisplayList(data);
}

inline studio::BoneData* Bone::getBoneData() const {
    if (!data_) data_ = studio::BoneData::create();
    return data_;
}

inline void Bone::setArmature(Armature* armature) {
    if (armature == _armature) return;
    const engine::Retained<Bone> alive(this);
    if (displays_) displays_->leaveArmature();
    if (_armature) _armature->unbind(this);
    _armature = nullptr;
    node_ = CFY_NONE;
    stated_ = nullptr;
    isFollowed_ = false;
    handedOver_ = nullptr;
    if (!armature || !armature->id_) return;

    armature->catchUp();
    const std::string name(getName());
    // Under the name of one of the file's bones, it gets that bone's keys.
    const detail::ArmatureModel::Bone* stated = armature->model_->bone(name);
    isAdded_ = !stated || armature->boneAt(stated->node);
    const Result<uint32_t> node =
        isAdded_ ? armature->manager().addNode(armature->id_, name, 0) : Result<uint32_t>(Status(), stated->node);
    if (!detail::check(node)) return;
    getDisplayManager();
    stated_ = isAdded_ ? nullptr : stated;
    armature->bind(this, *node);
    if (getParent() == armature) ++armature->childBones_;
    followed();
    handOverParent();
    for (engine::Node* child : _children) {
        if (Bone* bone = dynamic_cast<Bone*>(child)) bone->handOverParent();
    }
}

inline void Bone::setParent(engine::Node* parent) {
    if (_armature) _armature->childBones_ += (parent == _armature) - (getParent() == _armature);
    engine::Node::setParent(parent);
    // As in the engine, a bone shows only while it is its armature's child.
    if (parent != _armature) followed();
}

inline Bone* Bone::followed() const {
    Bone* self = const_cast<Bone*>(this);
    if (isFollowed_ || !_armature || !_armature->id_) return self;
    _armature->catchUp();
    if (isFollowed_ || !_armature) return self;
    isFollowed_ = true;
    _armature->followed_.push_back(self);
    self->keyedColor_ = keyedPose().color;
    if (displays_) return self;
    displays_ = studio::DisplayManager::create(self);
    if (!stated_) return self;
    // It takes over from what its keys have chosen so far.
    displays_->takeFromFile();
    cfy_key_data key;
    const bool hasKey = findKey(key);
    self->key_ = !hasKey                                                      ? int(NO_KEY)
                 : _armature->manager().state(_armature->id_)->blend_left > 0 ? int(BLENDING)
                                                                              : static_cast<int>(key.index);
    displays_->showIndex(hasKey ? key.display : _armature->model_->movements().empty() ? 0 : -1);
    return self;
}

inline studio::DisplayManager* Bone::getDisplayManager() const {
    Bone* self = followed();
    if (!displays_) displays_ = studio::DisplayManager::create(self);
    return displays_;
}

inline studio::ColliderDetector* Bone::getColliderDetector() const {
    const studio::DecorativeDisplay* display = getDisplayManager()->getCurrentDecorativeDisplay();
    return display ? display->getColliderDetector() : nullptr;
}

inline void Bone::setChildArmature(Armature* armature) {
    Armature* old = getChildArmature();
    if (old && old != armature && old->getParentBone() == this) old->setParentBone(nullptr);
    childArmature_ = armature;
}

inline Armature* Bone::getChildArmature() const {
    return static_cast<Armature*>(static_cast<engine::Node*>(childArmature_));
}

inline void Bone::setIgnoreMovementBoneData(bool ignore) {
    followed();
    keepsDisplay_ = ignore;
}

inline std::string Bone::shownName(studio::DisplayType type) const {
    if (isKeyed() && !(isFollowed_ && stated_)) {
        const uint32_t shown = keyedPose().image;
        const Result<cfy_image_info> image = _armature->model_->animation().image(shown);
        return image && type == studio::CS_DISPLAY_SPRITE ? image->name : "";
    }
    const studio::DisplayManager* displays = getDisplayManager();
    if (displays->getDisplayRenderNodeType() != type) return std::string();
    if (const studio::Skin* skin = dynamic_cast<studio::Skin*>(displays->node())) return skin->getDisplayName();
    const std::string& path = displays->current_->getDisplayData()->displayName;
    return path.substr(path.rfind('/') + 1);
}

inline void Bone::addChildBone(Bone* child) {
    if (child->_parentBone) return detail::report("bone `" + std::string(child->getName()) + "` has a parent already");
    _children.pushBack(child);
    child->setParentBone(this);
}

inline void Bone::removeChildBone(Bone* child, bool recursion) {
    if (child->_parentBone != this) return;
    const engine::Retained<Bone> alive(child);
    child->cutOff(recursion);
    _children.eraseObject(child);
}

inline void Bone::cutOff(bool recursion) {
    for (engine::Node* child : engine::cc::Vector<engine::Node*>(_children)) {
        Bone* bone = recursion ? dynamic_cast<Bone*>(child) : nullptr;
        if (bone) removeChildBone(bone, true);
    }
    getDisplayManager()->setCurrentDecorativeDisplay(nullptr);
    _parentBone = nullptr;
    isCutOff_ = true;
}

inline void Bone::setParentBone(Bone* parent) {
    _parentBone = parent;
    isCutOff_ = false;
    handOverParent();
}

inline void Bone::handOverParent() {
    if (!_armature || !_armature->id_) return;
    _armature->catchUp();
    const bool hasParent = _parentBone && _parentBone->_armature == _armature;
    detail::check(_armature->manager().setParent(_armature->id_, node_, hasParent ? _parentBone->node_ : 0));
}

inline std::vector<engine::Node*> Bone::hungNodes() const {
    std::vector<engine::Node*> hung;
    for (engine::Node* child : _children) {
        if (child->getParent() == this) hung.push_back(child);
    }
    return hung;
}

inline void Bone::removeAllChildrenWithCleanup(bool cleanup) {
    for (engine::Node* child : hungNodes()) removeChild(child, cleanup);
}

inline bool Bone::isShown() const { return _armature && getParent() == _armature && !isCutOff_; }

inline bool Bone::hasNodesToDraw() const {
    const auto isHung = [this](const engine::Node* child) { return child->getParent() == this; };
    return isFollowed_ && isShown() &&
           (displays_->nodeToDraw() || std::any_of(_children.begin(), _children.end(), isHung));
}

inline void Bone::drawNodes(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) {
    // They have missed the armature's moves while they were hidden.
    flags |= FLAGS_DIRTY_MASK;
    displays_->draw(renderer, transform, flags);
    sortAllChildren();
    const std::vector<engine::Node*> hung = hungNodes();
    if (hung.empty() || !isVisible()) return;
    tintHungNodes();
    const engine::cc::Mat4 onBone = transform * getNodeToArmatureTransform();
    for (engine::Node* child : hung) child->visit(renderer, onBone, flags);
}

}  // namespace celfray
