// Nodes that hand their colour and opacity down to their children.
#pragma once

#include "shaders.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
using TintedNode = cocos2d::CCNodeRGBA;
inline cocos2d::CCRGBAProtocol* tintOf(Node* node) { return dynamic_cast<cocos2d::CCRGBAProtocol*>(node); }
#else
using TintedNode = Node;
inline Node* tintOf(Node* node) { return node; }
#endif

inline void cascadeTint(TintedNode* node) {
    node->setCascadeColorEnabled(true);
    node->setCascadeOpacityEnabled(true);
}

// Gives `node` the scale, colour, opacity and shader of the node that it replaces.
inline void takeAppearance(Node* node, Node* old) {
    node->setScaleX(old->getScaleX());
    node->setScaleY(old->getScaleY());
    if (tintOf(node) && tintOf(old)) {
        tintOf(node)->setColor(tintOf(old)->getColor());
        tintOf(node)->setOpacity(tintOf(old)->getOpacity());
    }
    Sprite* sprite = dynamic_cast<Sprite*>(node);
    Sprite* oldSprite = dynamic_cast<Sprite*>(old);
    if (sprite && oldSprite) takeProgram(sprite, oldSprite);
}

}  // namespace engine
}  // namespace celfray
