// Action tags, by which a timeline finds its nodes. Each engine version keeps them in another place.
#pragma once

#include "weak_node.hpp"

#if CELFRAY_ENGINE == 5
#include "cocostudio/ComExtensionData.h"
#define CELFRAY_TAGS_ARE_COMPONENTS 1
#elif CELFRAY_HAS_INCLUDE("editor-support/cocostudio/CCComExtensionData.h", COCOS2D_VERSION >= 0x00030800)
#include "editor-support/cocostudio/CCComExtensionData.h"
#define CELFRAY_TAGS_ARE_COMPONENTS 1
#elif CELFRAY_HAS_INCLUDE("editor-support/cocostudio/CCObjectExtensionData.h", COCOS2D_VERSION >= 0x00030700)
#include "editor-support/cocostudio/CCObjectExtensionData.h"
#define CELFRAY_TAGS_ARE_EXTENSIONS 1
#else
#include "editor-support/cocostudio/ActionTimeline/CCActionTimeline.h"
#endif

namespace celfray {
namespace engine {

struct TaggedNode {
    Node* node;
    cc::Component* component;
};

inline void listTree(Node* root, std::vector<TaggedNode>& nodes) {
    nodes.push_back({root, nullptr});
    prefetch(NodeInsides::components(root));
    for (const Node* child : root->getChildren()) NodeInsides::prefetchLinks(child);
    for (Node* child : root->getChildren()) listTree(child, nodes);
}

#ifdef CELFRAY_TAGS_ARE_COMPONENTS

// Calls `visit(tag, node)` for the nodes of a tree that have an action tag, parents first. A tag lies several
// pointers from its node, so each pass follows some of them for all nodes, and their cache misses overlap.
template <class Visit>
void forEachTaggedNode(Node* root, size_t expected, Visit visit) {
    using Data = cocostudio::ComExtensionData;
    // The engine finds it by this name too, and nothing else goes by it.
    static const std::string* const name = new std::string("ComExtensionData");
    std::vector<TaggedNode> nodes;
    nodes.reserve(expected);
    listTree(root, nodes);
    for (TaggedNode& one : nodes) {
        one.component = one.node->getComponent(*name);
        prefetch(one.component, 64, sizeof(Data) + 63);
    }
    for (const TaggedNode& one : nodes) {
        if (one.component) visit(static_cast<Data*>(one.component)->getActionTag(), WeakNode(one.component));
    }
}

inline void setActionTag(Node* node, int tag) {
    cocostudio::ComExtensionData* data = cocostudio::ComExtensionData::create();
    data->setActionTag(tag);
    node->addComponent(data);
}

#else

#ifdef CELFRAY_TAGS_ARE_EXTENSIONS
using TagObject = cocostudio::ObjectExtensionData;
inline TagObject* createTagObject() { return TagObject::create(); }
#else
using TagObject = cocostudio::timeline::ActionTimelineData;
inline TagObject* createTagObject() { return TagObject::create(0); }
#endif

// A component that is there only for weak references.
inline cc::Component* markOf(Node* node) {
    if (cc::Component* known = node->getComponent("celfray")) return known;
    cc::Component* mark = cc::Component::create();
    mark->setName("celfray");
    node->addComponent(mark);
    return mark;
}

template <class Visit>
void forEachTaggedNode(Node* root, size_t, Visit visit) {
    std::vector<TaggedNode> nodes;
    listTree(root, nodes);
    for (const TaggedNode& one : nodes) {
        auto* data = dynamic_cast<TagObject*>(one.node->getUserObject());
        if (data) visit(data->getActionTag(), WeakNode(markOf(one.node)));
    }
}

inline void setActionTag(Node* node, int tag) {
    TagObject* data = createTagObject();
    data->setActionTag(tag);
    node->setUserObject(data);
}

#endif

}  // namespace engine
}  // namespace celfray
