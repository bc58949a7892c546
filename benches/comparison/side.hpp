// One side of a row on the engine: nodes with a scheduler of their own, so that the sides take turns.
#pragma once

#include <celfray/cocos2dx/studio.hpp>

#include "measure.hpp"

namespace cc = cocos2d;

const int WIDTH = 960, HEIGHT = 640;
const float TICK = 1.0f / 60;

class Side {
public:
    // Nodes that are made from now until the next Side belong to this one.
    Side();
    ~Side();

    template <class T>
    T* add(T* node) {
        require(node, "a node could not be made");
        return root_->addChild(node), node;
    }

    const cc::Vector<cc::Node*>& nodes() const { return root_->getChildren(); }
    void update();
    // The actions alone: CSLoader also schedules an empty update for each node, on both sides.
    void updateActions() { actions_->update(TICK); }
    // Visits the nodes and runs the renderer, buffer uploads included, but leaves out the draw calls.
    void render();
    std::vector<unsigned char> pixels();

private:
    cc::RefPtr<cc::Scheduler> scheduler_;
    cc::RefPtr<cc::ActionManager> actions_;
    cc::RefPtr<cc::Node> root_;
};

// Whether both draw something, and differ in at most `share` of those pixels.
bool lookAlike(Side& one, Side& other, double share);

// Eight frames at 12 fps on one of four textures, under the same name for the engine and for Celfray.
std::string clipName(int texture);
cc::Animation* engineClip(int texture);
// Where in its clip a sprite starts: between two ticks, so that rounding cannot move a change of frame.
float stagger(int index);
// Runs an endless action from that point.
void runStaggered(cc::Node* node, cc::Action* action, int index);
