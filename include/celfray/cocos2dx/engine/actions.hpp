// What the engine's action manager knows of its actions.
#pragma once

#include "director.hpp"

namespace celfray {
namespace engine {

// What an action manager keeps for one node. No public call tells whether an action has been paused or stopped, so
// this repeats the manager's private struct, whose fields have been the same from 2.x to 4.0.
#if CELFRAY_ENGINE == 5
using ActionRecord = ax::ActionHandle;
#else
struct ActionRecord {
    cocos2d::ccArray* actions;
    void* target;
    int actionIndex;
    void* currentAction;
    bool currentActionSalvaged;
    bool paused;
    // The start of a UT_hash_handle.
    void* table;
    const ActionRecord* previous;
    const ActionRecord* next;
};
#endif

struct ActionManagerInsides : ActionManager {
    // Of the node that is being stepped; else null.
    static const ActionRecord* current(ActionManager* manager) {
#if CELFRAY_ENGINE == 2
        return reinterpret_cast<const ActionRecord*>(manager->*&ActionManagerInsides::m_pCurrentTarget);
#else
        return reinterpret_cast<const ActionRecord*>(manager->*&ActionManagerInsides::_currentTarget);
#endif
    }

#if CELFRAY_ENGINE == 5
    static const ActionRecord* find(ActionManager* manager, Node* node) {
        return &(manager->*&ActionManagerInsides::_targets).at(node);
    }
    static int count(const ActionRecord& record) { return static_cast<int>(record.actions.size()); }
#else
    // Of a node that has an action. It lasts until the node has none.
    static const ActionRecord* find(ActionManager* manager, Node* node) {
#if CELFRAY_ENGINE == 2
        auto* record = reinterpret_cast<const ActionRecord*>(manager->*&ActionManagerInsides::m_pTargets);
#else
        auto* record = reinterpret_cast<const ActionRecord*>(manager->*&ActionManagerInsides::_targets);
#endif
        while (record->target != node) record = record->next;
        return record;
    }
    static int count(const ActionRecord& record) { return static_cast<int>(record.actions->num); }
#endif
};

// It is protected in 2.x's manager, and public in its base.
inline void stepActions(ActionManager* manager, float dt) {
#if CELFRAY_ENGINE == 2
    static_cast<Ref*>(manager)->update(dt);
#else
    manager->update(dt);
#endif
}

// The action that the engine is stepping, which a callback may stop or pause.
class SteppedAction {
public:
    explicit SteppedAction(Node* target) : record_(ActionManagerInsides::current(target->getActionManager())) {}

    bool isStopped() const { return record_ && record_->currentActionSalvaged; }
    bool isPaused() const { return record_ && record_->paused; }
    // The same, for an action that also runs callbacks outside its own step.
    bool isStopped(const void* action) const { return isStopped() && record_->currentAction == action; }
    bool isPaused(const void* action) const { return isPaused() && record_->currentAction == action; }
    // Whether an action that has just been added to the same node gets its first step in this same update.
    bool reachesNewestAction() const {
        return record_ && record_->actionIndex + 1 < ActionManagerInsides::count(*record_);
    }

private:
    const ActionRecord* record_;
};

}  // namespace engine
}  // namespace celfray
