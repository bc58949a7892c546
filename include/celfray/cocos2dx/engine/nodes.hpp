// The engine's nodes.
#pragma once

#include "director.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline Rect toParent(Node* node, const Rect& rect) {
    return cocos2d::CCRectApplyAffineTransform(rect, node->nodeToParentTransform());
}
inline void setZ(Node* node, int z) { node->setZOrder(z); }
inline unsigned runningActions(Node* node) { return node->numberOfRunningActions(); }
inline std::vector<Node*> childrenOf(Node* node) {
    std::vector<Node*> children;
    for (unsigned index = 0; index < node->getChildrenCount(); ++index)
        children.push_back(static_cast<Node*>(node->getChildren()->objectAtIndex(index)));
    return children;
}
#else
inline Rect toParent(Node* node, const Rect& rect) {
    return cc::RectApplyAffineTransform(rect, node->getNodeToParentAffineTransform());
}
inline void setZ(Node* node, int z) { node->setLocalZOrder(z); }
inline ssize_t runningActions(Node* node) { return node->getNumberOfRunningActions(); }
inline std::vector<Node*> childrenOf(Node* node) {
    std::vector<Node*> children;
    for (Node* child : node->getChildren()) children.push_back(child);
    return children;
}
#endif

}  // namespace engine
}  // namespace celfray
