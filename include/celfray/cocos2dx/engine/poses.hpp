// Gives a node of a scene the values of its keys.
#pragma once

#include "blends.hpp"
#include "sprites.hpp"

namespace celfray {
namespace engine {

// As the engine's texture key does where SpriteFrameCache has no frame of that name.
inline void showImageFile(Sprite* sprite, const std::string& path) {
    const cc::BlendFunc blend = sprite->getBlendFunc();
    sprite->setTexture(path);
    sprite->setBlendFunc(blend);
}

inline void setRotation(Node* node, cfy_vec2 degrees) {
    // Each setter works out a quaternion. The one for both angles does nothing if the first is as it was.
    if (degrees.x == degrees.y && degrees.x != node->getRotationSkewX()) return node->setRotation(degrees.x);
    node->setRotationSkewX(degrees.x);
    node->setRotationSkewY(degrees.y);
}

// Sets those of a node's values that `properties` names, but for its image.
inline void setPose(Node* node, const cfy_node_pose& pose, uint32_t properties) {
    if (properties & CFY_PROPERTY_POSITION) node->setPosition(Vec2(pose.position.x, pose.position.y));
    if (properties & CFY_PROPERTY_ROTATION) setRotation(node, pose.rotation);
    if (properties & CFY_PROPERTY_SCALE) node->setScale(pose.scale.x, pose.scale.y);
    // Most keys are of the three above, which have the lowest bits.
    if (properties < CFY_PROPERTY_SKEW) return;
    if (properties & CFY_PROPERTY_SKEW) {
        node->setSkewX(pose.skew.x);
        node->setSkewY(pose.skew.y);
    }
    if (properties & CFY_PROPERTY_ANCHOR) node->setAnchorPoint(Vec2(pose.anchor.x, pose.anchor.y));
    if (properties & CFY_PROPERTY_COLOR) node->setColor(cc::Color3B(pose.color.r, pose.color.g, pose.color.b));
    if (properties & CFY_PROPERTY_OPACITY) node->setOpacity(pose.color.a);
    if (properties & CFY_PROPERTY_Z) node->setLocalZOrder(pose.z);
    if (properties & CFY_PROPERTY_VISIBLE) node->setVisible(pose.visible);
    if (auto* blended = properties & CFY_PROPERTY_BLEND ? dynamic_cast<cc::BlendProtocol*>(node) : nullptr)
        blended->setBlendFunc(blendFunc(pose.blend_source, pose.blend_destination));
}

}  // namespace engine
}  // namespace celfray
