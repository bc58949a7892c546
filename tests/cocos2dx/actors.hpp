// The cast of the differential test: each kind of animated thing, as a stock game has it and as a converted one does.
#pragma once

#include <map>

#include "plain_art.hpp"

namespace stage {

// How often each callback has been called.
using Heard = std::map<std::string, int>;

// The sheets that both games put into SpriteFrameCache.
const char* const SHARED_SHEETS[] = {"row.plist", "puppet.plist"};
const unsigned ACTOR_KINDS = 8;

struct Actor {
    virtual ~Actor() = default;

    // Called once it is in the scene.
    virtual void start() {}
    // Does one of the things that a game does to this kind.
    virtual void command(unsigned /*choice*/) {}
    // Visits each node that a game must give a shader, to change all of the actor.
    virtual void forEachDrawer(const std::function<void(cc::Node*)>& visit) { visit(node); }
    virtual void setBlend(const cc::BlendFunc& blend) {
        forEachDrawer([&](cc::Node* drawer) { dynamic_cast<cc::BlendProtocol*>(drawer)->setBlendFunc(blend); });
    }
    virtual void setGlobalZ(float z) {
        forEachDrawer([&](cc::Node* drawer) { drawer->setGlobalZOrder(z); });
    }

    cc::Node* holder = cc::Node::create();
    // The animated node, inside the holder.
    cc::Node* node = nullptr;
};

// With a second version of each sheet in the patch folder.
void writeActorFiles();
std::shared_ptr<Actor> makeActor(unsigned kind, bool isConverted, Heard& heard);

}  // namespace stage
