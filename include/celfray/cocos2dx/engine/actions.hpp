// The engine's actions, and what its action manager knows of them.
#pragma once

#include "types.hpp"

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

// An action that is only ever stepped, on a node of its own that is in no scene.
class StandaloneAction : public Action {
public:
    void runOn(ActionManager* manager) {
        host_ = new Host(manager);
        host_->release();
        manager->addAction(this, host_, false);
        record_ = ActionManagerInsides::find(manager, host_);
    }

    bool isPaused() const { return record_->paused; }
    // Whether it has been removed in the middle of its own step.
    bool isRemoved() const { return ActionManagerInsides::count(*record_) == 0; }

    // Has the manager remove it at its next update. Doing so at once could free what the manager is iterating over.
    void end() {
        ended_ = true;
        host_->resume();
    }

#if CELFRAY_ENGINE == 2
    bool isDone() override { return ended_; }
#else
    bool isDone() const override { return ended_; }
    Action* clone() const override { return nullptr; }
    Action* reverse() const override { return nullptr; }
#endif

private:
    class Host : public Node {
    public:
        // A node holds its action manager, which would then never be freed.
        explicit Host(ActionManager* manager) : manager_(manager) {
            ActionManager* unused = new ActionManager;
            setActionManager(unused);
            unused->release();
        }

        // Some games call this on each node that pauseAllRunningActions has listed.
#if CELFRAY_ENGINE == 2
        void resume() { manager_->resumeTarget(this); }
#else
        void resume() override { manager_->resumeTarget(this); }
#endif

    private:
        ActionManager* manager_;
    };

    Retained<Host> host_;
    const ActionRecord* record_ = nullptr;
    bool ended_ = false;
};

}  // namespace engine
}  // namespace celfray
