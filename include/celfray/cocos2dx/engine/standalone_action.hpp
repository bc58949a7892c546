// An action that needs no node of the game.
#pragma once

#include "actions.hpp"

namespace celfray {
namespace engine {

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
#if CELFRAY_ENGINE < 4 && COCOS2D_VERSION < 0x00030300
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
