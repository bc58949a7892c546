// A reference to a node that does not keep it alive.
#pragma once

#include "prefetch.hpp"
#include "references.hpp"

namespace celfray {
namespace engine {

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

// A weak reference to a node. The engine has none, but a node that dies clears its components' owner.
class WeakNode {
public:
    WeakNode(cc::Component* data = nullptr) : data_(data), node_(data ? data->getOwner() : nullptr) {}

    // Null once the node is gone.
    Node* get() const { return data_ ? data_->getOwner() : nullptr; }

    // Also what `get` reads.
    void prefetchPose() const {
        if (data_) prefetch(&(static_cast<cc::Component*>(data_)->*ComponentInsides::owner()));
        if (node_) NodeInsides::prefetchPose(node_);
    }

private:
    Retained<cc::Component> data_;
    const Node* node_;
};

}  // namespace engine
}  // namespace celfray
