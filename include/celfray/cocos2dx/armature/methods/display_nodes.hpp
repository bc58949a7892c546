// Makes, moves and draws the engine nodes that bones show.
#pragma once

#include <cmath>

#include "../armature.hpp"

namespace celfray {
namespace studio {

inline engine::Node* DecorativeDisplay::node() const {
    if (isMade_ || !bone_) return node_;
    isMade_ = true;
    node_ = makeNode();
    if (bone_->displays_ && bone_->displays_->current_ == this) bone_->updateColor();
    return node_;
}

inline engine::Node* DecorativeDisplay::makeNode() const {
    if (data_->displayType == CS_DISPLAY_SPRITE) return makeSkin();
    if (data_->displayType == CS_DISPLAY_PARTICLE) return makeParticles();
    if (data_->displayType != CS_DISPLAY_ARMATURE) return nullptr;
    const Result<Animation> nested =
        isFromFile_ ? bone_->_armature->model_->animation().nested(stated_.holder) : Result<Animation>(Status());
    return *nested ? Armature::create(*nested) : Armature::create(data_->displayName);
}

inline Skin* DecorativeDisplay::makeSkin() const {
    const std::string stem = DisplayData::changeDisplayToTexture(data_->displayName);
    // Loading has reported a frame that the file lacks.
    if (isFromFile_ && !stem.empty() && !frame_) return nullptr;
    Skin* skin = stem.empty() ? Skin::create()
                 : frame_     ? Skin::createWithFrameAndName(frame_, stem + ".png")
                              : Skin::createWithSpriteFrameName(stem + ".png");
    if (!skin) return nullptr;
    if (isFromFile_ && frame_) {
        const cfy_vec2 anchor = bone_->_armature->model_->animation().image(stated_.image)->anchor;
        skin->setAnchorPoint(engine::Vec2(anchor.x, anchor.y));
    } else if (const TextureData* texture = bone_->displays_->textureDataOf(data_->displayName)) {
        skin->setAnchorPoint(engine::Vec2(texture->pivotX, texture->pivotY));
    }
    skin->setBone(bone_);
    const SpriteDisplayData* sprite = dynamic_cast<SpriteDisplayData*>(getDisplayData());
    const bool liesAsItsBone =
        !sprite || (bone_->_armature && bone_->_armature->getArmatureData()->dataVersion < detail::RELATIVE_KEYS);
    skin->setSkinData(liesAsItsBone ? *static_cast<BaseData*>(bone_->getBoneData()) : sprite->skinData);
    return skin;
}

inline engine::Node* DecorativeDisplay::makeParticles() const {
    const std::string& path = data_->displayName;
    engine::Node* system =
        engine::resolve(path.c_str()).empty() ? nullptr : engine::cc::ParticleSystemQuad::create(path);
    if (!system)
        detail::report("warning: the engine cannot load the particles `" + path + "` of bone `" +
                       std::string(bone_->getName()) + "`");
    // The armature updates and draws it, in its own space.
    if (system) system->cleanup();
    return system;
}

inline void DecorativeDisplay::unlinkNode() {
    if (!node_ || !bone_) return;
    Skin* skin = dynamic_cast<Skin*>(static_cast<engine::Node*>(node_));
    if (skin && skin->getBone() == bone_) skin->setBone(nullptr);
    Armature* armature = dynamic_cast<Armature*>(static_cast<engine::Node*>(node_));
    if (armature && armature->getParentBone() == bone_) armature->setParentBone(nullptr);
    if (bone_->_armature && node_->getParent() == bone_->_armature && data_->displayType == CS_DISPLAY_PARTICLE)
        node_->setParent(nullptr);
}

inline void DecorativeDisplay::takeOutlines(TextureData* texture) {
    if (!texture || texture->contourDataList.empty()) return;
    outlines_ = texture;
    detector_ = nullptr;
}

inline ColliderDetector* DecorativeDisplay::getColliderDetector() const {
    if (detector_ || !bone_ || !bone_->displays_) return detector_;
    DisplayManager* displays = bone_->displays_;
    const bool isNamedPicture = !outlines_ && data_ && data_->displayType == CS_DISPLAY_SPRITE;
    if (isNamedPicture) const_cast<DecorativeDisplay*>(this)->takeOutlines(displays->textureDataOf(data_->displayName));
    if (!outlines_) return nullptr;
    detector_ = ColliderDetector::create(bone_);
    detector_->addContourDataList(outlines_->contourDataList);
    detector_->setActive(displays->current_ == this);
    displays->updateCollider();
    return detector_;
}

inline void DisplayManager::updateCollider() {
    if (!current_ || !current_->detector_ || !bone_->_armature || !node()) return;
    engine::cc::Mat4 transform =
        bone_->_armature->outermost()->getNodeToParentTransform() * node()->getNodeToParentTransform();
    transform.translate(node()->getAnchorPointInPoints().x, node()->getAnchorPointInPoints().y, 0);
    current_->detector_->updateTransform(transform);
}

inline void DisplayManager::update(float dt) {
    const engine::Retained<engine::Node> shown = bone_->isShown() ? nodeToDraw() : nullptr;
    const DisplayType type = shown ? current_->data_->displayType : CS_DISPLAY_SPRITE;
    if (type == CS_DISPLAY_ARMATURE) shown->update(dt);
    if (type == CS_DISPLAY_MAX) {
        engine::cc::Mat4 transform = bone_->getNodeToArmatureTransform();
        shown->setAdditionalTransform(&transform);
    }
    if (type == CS_DISPLAY_PARTICLE) {
        const cfy_affine place = bone_->joint().transform;
        if (shown->getParent() != bone_->_armature) shown->setParent(bone_->_armature);
        shown->setPosition(place.tx, place.ty);
        shown->setScale(std::hypot(place.a, place.b), std::hypot(place.c, place.d));
        shown->update(dt);
    }
    if (bone_) updateCollider();
}

inline void DisplayManager::draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) {
    engine::Node* shown = nodeToDraw();
    if (!shown) return;
    Armature* owner = bone_->_armature->outermost();
    if (Skin* skin = dynamic_cast<Skin*>(shown)) {
        const engine::cc::BlendFunc usual = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
        const engine::cc::BlendFunc blend =
            bone_->getBlendFunc() != usual ? bone_->getBlendFunc() : bone_->_armature->getBlendFunc();
        skin->setBlendFunc(blend != usual ? blend : engine::usualBlend(skin->getTexture()));
        return skin->drawFor(owner, renderer, transform, flags);
    }
    // Its bones are in the space of the outermost armature already.
    if (current_->data_->displayType == CS_DISPLAY_ARMATURE) return shown->draw(renderer, transform, flags);
    if (current_->isFromFile_) {
        shown->setCameraMask(owner->getCameraMask());
        shown->setGlobalZOrder(owner->getGlobalZOrder());
    }
    shown->visit(renderer, transform, flags);
}

inline const engine::cc::Mat4& Skin::getNodeToParentTransform() const {
    if (!bone_) return engine::Sprite::getNodeToParentTransform();
    inArmature_ = bone_->getNodeToArmatureTransform() * onBone_;
    return inArmature_;
}

inline engine::cc::Mat4 Skin::getNodeToWorldTransform() const {
    return bone_ ? bone_->getNodeToWorldTransform() * onBone_ : engine::Sprite::getNodeToWorldTransform();
}

}  // namespace studio
}  // namespace celfray
