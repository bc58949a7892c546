// A bone's values: what its keys give it, and what the game adds to those.
#pragma once

#include <cstring>

#include "../armature.hpp"

namespace celfray {

inline cfy_node_pose Bone::keyedPose() const {
    if (_armature) _armature->catchUp();
    if (isKeyed() && _armature->id_) {
        const Range<cfy_node_pose> poses =
            detail::list<cfy_node_pose>(cfy_manager_get_keyed_nodes, _armature->manager().get(), _armature->id_);
        if (node_ < poses.size()) return poses[node_];
    }
    return cfy_node_pose{{0, 0}, {1, 1}, {0, 0}, {0, 0}, {0, 0}, {255, 255, 255, 255}, 0, CFY_NONE, 1, 771, true};
}

inline cfy_joint Bone::joint() const {
    cfy_joint joint = {{1, 0, 0, 1, 0, 0}, {0, 0}, {1, 1}, {0, 0}};
    if (_armature) _armature->catchUp();
    if (_armature && _armature->id_) cfy_manager_get_joint(_armature->manager().get(), _armature->id_, node_, &joint);
    return joint;
}

inline bool Bone::findKey(cfy_key_data& key) const {
    bool found = false;
    if (stated_) cfy_manager_get_bone_key(_armature->manager().get(), _armature->id_, node_, &found, &key, sizeof key);
    return found;
}

inline const engine::cc::Mat4& Bone::getNodeToParentTransform() const {
    _transform = getNodeToArmatureTransform();
    _inverseDirty = true;
    return _transform;
}

inline engine::cc::Mat4 Bone::getNodeToWorldTransform() const {
    const engine::cc::Mat4 inArmature = getNodeToArmatureTransform();
    return _armature ? _armature->outermost()->getNodeToWorldTransform() * inArmature : inArmature;
}

inline studio::BaseData* Bone::getWorldInfo() const {
    if (!worldInfo_) worldInfo_ = studio::BaseData::create();
    worldInfo_->copy(getTweenData());
    const cfy_joint place = joint();
    const cfy_vec2 radians = {place.angles.x / engine::DEGREES_PER_RADIAN,
                              -place.angles.y / engine::DEGREES_PER_RADIAN};
    worldInfo_->setPlace(cfy_bone_place{place.origin, place.scale, radians, worldInfo_->zOrder});
    return worldInfo_;
}

inline studio::FrameData* Bone::getTweenData() const {
    if (!tweenData_) tweenData_ = studio::FrameData::create();
    const cfy_node_pose pose = keyedPose();
    if (!isKeyed()) return tweenData_;
    const studio::BaseData plain;
    const bool isRelative = stated_ && _armature->model_->armatureData()->dataVersion >= detail::RELATIVE_KEYS;
    const studio::BaseData& base = isRelative ? *static_cast<studio::BoneData*>(stated_->data) : plain;
    tweenData_->setPlace(cfy_bone_place{{pose.position.x - base.x, pose.position.y - base.y},
                                        {pose.scale.x - base.scaleX + 1, pose.scale.y - base.scaleY + 1},
                                        {pose.rotation.x / engine::DEGREES_PER_RADIAN - base.skewX,
                                         -pose.rotation.y / engine::DEGREES_PER_RADIAN - base.skewY},
                                        pose.z - base.zOrder});
    tweenData_->setColor(engine::cc::Color4B(pose.color.r, pose.color.g, pose.color.b, pose.color.a));
    tweenData_->blendFunc = engine::blendFunc(pose.blend_source, pose.blend_destination);
    cfy_key_data key;
    tweenData_->displayIndex = findKey(key) ? key.display : -1;
    return tweenData_;
}

inline void Bone::setLocalZOrder(int z) {
    if (z == getLocalZOrder()) return;
    followed();
    hasOwnZ_ = true;
    engine::Node::setLocalZOrder(z);
}

inline int Bone::getLocalZOrder() const {
    return hasOwnZ_ || !isKeyed() ? engine::Node::getLocalZOrder() : keyedPose().z;
}

inline void Bone::setBlendFunc(const engine::cc::BlendFunc& blend) {
    followed();
    isBlendDirty_ = isBlendDirty_ || blend != getBlendFunc();
    hasOwnBlend_ = true;
    blend_ = blend;
}

inline engine::cc::BlendFunc Bone::getBlendFunc() {
    if (hasOwnBlend_) return blend_;
    const cfy_node_pose pose = keyedPose();
    return engine::blendFunc(pose.blend_source, pose.blend_destination);
}

inline cfy_color Bone::shownColor() const {
    const auto times = [](uint8_t own, uint8_t keyed) { return static_cast<uint8_t>(own * keyed / 255); };
    return cfy_color{times(_displayedColor.r, keyedColor_.r), times(_displayedColor.g, keyedColor_.g),
                     times(_displayedColor.b, keyedColor_.b), times(_displayedOpacity, keyedColor_.a)};
}

inline void Bone::updateColor() {
    if (_realColor != engine::cc::Color3B::WHITE || _realOpacity != 255) followed();
    if (!displays_) return;
    const cfy_color color = shownColor();
    if (engine::Node* display = displays_->madeNode()) {
        display->setColor(engine::cc::Color3B(color.r, color.g, color.b));
        display->setOpacity(color.a);
    }
    tintHungNodes();
}

inline void Bone::tintHungNodes() {
    const cfy_color color = shownColor();
    for (engine::Node* child : hungNodes()) {
        child->updateDisplayedColor(engine::cc::Color3B(color.r, color.g, color.b));
        child->updateDisplayedOpacity(color.a);
    }
}

// A bone that has stayed on one key for the whole pass does not come to it again.
inline void Bone::startPass(int frames) {
    cfy_key_data key;
    if (findKey(key) && key.index == 0 && key.next_frame >= 0 && key.next_frame < frames) key_ = NO_KEY;
}

inline void Bone::startMovement() {
    cfy_key_data key;
    const bool isSceneNode = isKeyed() && !stated_;
    if (!keepsDisplay_ && !isSceneNode && !findKey(key)) displays_->changeDisplayWithIndex(-1, false);
}

// Does what the engine does when a bone comes to a key.
inline void Bone::followKeys(const cfy_state& state) {
    if (!_armature) return;
    const bool isBlending = state.blend_left > 0;
    const cfy_color color = keyedPose().color;
    if (std::memcmp(&color, &keyedColor_, sizeof color) != 0) {
        keyedColor_ = color;
        updateColor();
    }
    cfy_key_data key;
    if (!findKey(key) || (isBlending && key.index == 0 && key.next_frame < 0)) return;
    const int index = isBlending ? int(BLENDING) : static_cast<int>(key.index);
    const bool arrives = index != key_;
    key_ = index;
    // The engine comes to a track's last key again in every update, for as long as the track runs.
    const bool arrivesAgain = !isBlending && key.next_frame < 0 && (key.index > 0 || state.loops == CFY_FOREVER);
    if (!arrives && !arrivesAgain) return;
    const std::string movement = arrives && !isBlending && !_armature->isPosed_ ? key.movement : "";
    hasOwnZ_ = false;
    hasOwnBlend_ = false;
    if (!displays_->isForceChangeDisplay()) displays_->showIndex(key.display);
    if (!movement.empty() && getChildArmature()) getChildArmature()->getAnimation()->play(movement);
}

inline cfy_override Bone::changes() const {
    static const Override none;
    cfy_override changes = none;
    // The engine takes a skew to be in radians.
    changes.position = cfy_vec2{_position.x, _position.y};
    changes.scale = cfy_vec2{_scaleX, _scaleY};
    changes.rotation = cfy_vec2{_rotationZ_X + _skewX * engine::DEGREES_PER_RADIAN,
                                _rotationZ_Y - _skewY * engine::DEGREES_PER_RADIAN};
    // The manager has no rest pose for an added bone.
    for (const studio::BaseData* base :
         {static_cast<studio::BaseData*>(data_), static_cast<studio::BaseData*>(tweenData_)}) {
        if (!base || !isAdded_) continue;
        changes.position = cfy_vec2{changes.position.x + base->x, changes.position.y + base->y};
        changes.scale = cfy_vec2{changes.scale.x * base->scaleX, changes.scale.y * base->scaleY};
        changes.rotation.x += base->skewX * engine::DEGREES_PER_RADIAN;
        changes.rotation.y -= base->skewY * engine::DEGREES_PER_RADIAN;
    }
    changes.has_z = hasOwnZ_ || isAdded_;
    changes.z = changes.has_z ? engine::Node::getLocalZOrder() : 0;
    changes.tint = cfy_color{_realColor.r, _realColor.g, _realColor.b, _realOpacity};
    changes.has_blend = hasOwnBlend_;
    changes.blend_source = engine::glNumber(blend_.src);
    changes.blend_destination = engine::glNumber(blend_.dst);
    displays_->describeTo(changes);
    return changes;
}

inline void Bone::handOverChanges() {
    const cfy_override now = changes();
    if (handedOver_ && std::memcmp(handedOver_.get(), &now,
                                   offsetof(cfy_override, blend_destination) + sizeof now.blend_destination) == 0)
        return;
    if (!handedOver_) handedOver_.reset(new cfy_override);
    *handedOver_ = now;
    detail::check(_armature->manager().setOverride(_armature->id_, node_, now));
}

inline void Bone::update(float dt) {
    isTransformDirty_ = false;
    if (displays_) displays_->update(dt);
}

}  // namespace celfray
