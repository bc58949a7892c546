// Where each engine version keeps its Cocos Studio classes, and how a node takes a pose. Needs 3.8 or later.
#pragma once

#include "frames.hpp"
#include "nodes.hpp"

#if CELFRAY_ENGINE == 5
#include "cocostudio/ActionTimeline/ActionTimeline.h"
#include "cocostudio/ActionTimeline/CSLoader.h"
#include "cocostudio/ActionTimeline/SkeletonNode.h"
#include "cocostudio/ArmatureAnimation.h"
#include "cocostudio/ComExtensionData.h"
#else
#include "editor-support/cocostudio/ActionTimeline/CCActionTimeline.h"
#include "editor-support/cocostudio/ActionTimeline/CCSkeletonNode.h"
#include "editor-support/cocostudio/ActionTimeline/CSLoader.h"
#include "editor-support/cocostudio/CCArmatureAnimation.h"
#include "editor-support/cocostudio/CCComExtensionData.h"
#endif

namespace celfray {
namespace engine {

using StockTimeline = cocostudio::timeline::ActionTimeline;

struct NodeInsides : Node {
    static const void* components(const Node* node) { return node->*&NodeInsides::_componentContainer; }
    static void prefetchLinks(const Node* node) {
        prefetch(&(node->*&NodeInsides::_children));
        prefetch(&(node->*&NodeInsides::_componentContainer));
        prefetch(node);
    }
    // Its position, rotation, scale and their dirty flags. The node need not be alive.
    static void prefetchPose(const Node* node) {
        prefetch(node);
        prefetch(&(node->*&NodeInsides::_rotationZ_X));
        prefetch(&(node->*&NodeInsides::_position));
        prefetch(&(node->*&NodeInsides::_transformDirty));
        prefetch(&(node->*&NodeInsides::_inverseDirty));
        prefetch(&(node->*&NodeInsides::_transformUpdated));
    }
};

struct ComponentInsides : cc::Component {
    static Node* cc::Component::*owner() { return &ComponentInsides::_owner; }
};

// A weak reference to a node of a scene. The engine has none, but a node that dies clears its components' owner.
class WeakNode {
public:
    WeakNode(cocostudio::ComExtensionData* data = nullptr) : data_(data), node_(data ? data->getOwner() : nullptr) {}

    // Null once the node is gone.
    Node* get() const { return data_ ? data_->getOwner() : nullptr; }

    // Also what `get` reads.
    void prefetchPose() const {
        if (data_) prefetch(&(static_cast<cc::Component*>(data_)->*ComponentInsides::owner()));
        if (node_) NodeInsides::prefetchPose(node_);
    }

private:
    Retained<cocostudio::ComExtensionData> data_;
    const Node* node_;
};

struct TaggedNode {
    Node* node;
    cocostudio::ComExtensionData* data;
};

inline void listTree(Node* root, std::vector<TaggedNode>& nodes) {
    nodes.push_back({root, nullptr});
    prefetch(NodeInsides::components(root));
    for (const Node* child : root->getChildren()) NodeInsides::prefetchLinks(child);
    for (Node* child : root->getChildren()) listTree(child, nodes);
}

// Calls `visit(data)` for the nodes of a tree that have an action tag, parents first. A tag lies several
// pointers from its node, so each pass follows some of them for all nodes, and their cache misses overlap.
template <class Visit>
void forEachTaggedNode(Node* root, size_t expected, Visit visit) {
    using Data = cocostudio::ComExtensionData;
    std::vector<TaggedNode> nodes;
    nodes.reserve(expected);
    listTree(root, nodes);
    for (TaggedNode& one : nodes) {
        // The engine finds it by this name too, and nothing else goes by it.
        one.data = static_cast<Data*>(one.node->getComponent(Data::COMPONENT_NAME));
        prefetch(one.data, 64, sizeof(Data) + 63);
    }
    for (const TaggedNode& one : nodes) {
        if (one.data) visit(one.data);
    }
}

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
