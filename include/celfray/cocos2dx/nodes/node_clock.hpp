// Advances all the managed nodes of one action manager, as a single action of that manager. So whatever stops, pauses
// or speeds up a game's actions as a whole does the same to them, and only nodes whose frame has changed are touched.
#pragma once

#include "../../detail/flicks.hpp"
#include "../assets/frames.hpp"
#include "../engine/standalone_action.hpp"
#include "animation_manager.hpp"

namespace celfray {
namespace detail {

// `Managed` is FrameAnimation. The nodes own their clock.
template <class Managed>
class NodeClock : public std::enable_shared_from_this<NodeClock<Managed>> {
public:
    static std::shared_ptr<NodeClock> of(engine::ActionManager* actions) {
        const auto known = all().find(actions);
        return known != all().end() ? known->second->shared_from_this()
                                    : std::shared_ptr<NodeClock>(new NodeClock(actions));
    }

    ~NodeClock() {
        all().erase(actions_);
        AnimationManager::getInstance()->detach(core);
        while (!drivers_.empty()) retire(drivers_.back());
    }

    // Catches up with what the game has done to its actions. Call it before a node starts, pauses or resumes.
    void settle() {
        if (running_ && running_->isRemoved()) removed(running_);
        if (running_ && running_->isPaused()) hold();
        const auto isResumed = [this](Driver* driver) { return driver != running_ && !driver->isPaused(); };
        for (;;) {
            const auto resumed = std::find_if(drivers_.begin(), drivers_.end(), isResumed);
            if (resumed == drivers_.end()) return;
            Driver* driver = *resumed;
            forEachNode([&](Managed& node) { node.resumeIfListedBy(driver); });
            retire(driver);
            startDriver();
        }
    }

    // The same, for a node that is about to run.
    void run() {
        settle();
        startDriver();
    }

    Manager core;
    // Not retained: a node takes itself out when it is destroyed.
    InstanceMap<Managed*> nodes;

private:
    class Driver : public engine::StandaloneAction {
    public:
        explicit Driver(NodeClock* clock) : clock(clock) {}
        ~Driver() override {
            if (clock) clock->forget(this);
        }
        void step(float dt) override {
            if (!clock) return;
            if (clock->running_ != this) return clock->settle();
            if (!skipsStep) clock->advance(dt);
            skipsStep = false;
        }

        // Null once it has been retired.
        NodeClock* clock;
        bool skipsStep = false;
    };

    explicit NodeClock(engine::ActionManager* actions) : actions_(actions) {
        all()[actions] = this;
        AnimationManager::getInstance()->attach(core);
    }

    static std::map<engine::ActionManager*, NodeClock*>& all() {
        static auto* clocks = new std::map<engine::ActionManager*, NodeClock*>;
        return *clocks;
    }

    template <class Visit>
    void forEachNode(Visit visit) {
        for (const cfy_instance id : nodes.instances()) visit(*nodes.find(id));
    }

    void advance(float dt) {
        const std::shared_ptr<NodeClock> alive = this->shared_from_this();
        advancing_ = true;
        const Status status = core.advance(flicks(dt));
        advancing_ = false;
        if (!check(status)) return;
        noticeReloads();
        const Range<cfy_change> changes = core.changes();
        for (size_t index = 0; index < changes.size(); ++index) {
            if (index + 4 < changes.size())
                engine::prefetch(nodes.find(changes[index + 4].instance), sizeof(engine::Node),
                                 sizeof(engine::Sprite) + 96);
            const cfy_change& change = changes[index];
            if (Managed* node = nodes.find(change.instance)) node->show(change.sprite, change.action, change.frame);
        }
        if (revision_ == Frames::revision()) return;
        revision_ = Frames::revision();
        forEachNode([](Managed& node) { node.showPresentFrame(); });
    }

    // A reload straight through the library tells no one, but it starts a new sprite set.
    void noticeReloads() {
        const uint64_t known = newestSet_;
        for (const cfy_sprite_set& set : core.spriteSets()) newestSet_ = std::max(newestSet_, set.id);
        if (newestSet_ != known) Frames::markOutdated({});
    }

    // The game has paused its running actions, and what it starts afterwards must play. So the paused driver keeps
    // the nodes that it had, until the game resumes it, and others get a new one.
    void hold() {
        std::set<const void*> holding;
        forEachNode([&](Managed& node) { holding.insert(node.holdUnlessPaused(running_)); });
        running_ = nullptr;
        for (Driver* driver : std::vector<Driver*>(drivers_)) {
            if (!holding.count(driver)) retire(driver);
        }
    }

    void startDriver() {
        if (running_) return;
        running_ = new Driver(this);
        // Made by a callback, it will be reached in an update whose time has been spent.
        running_->skipsStep = advancing_;
        drivers_.push_back(running_);
        running_->runOn(actions_);
        running_->release();
    }

    void removed(Driver* driver) {
        forget(driver);
        driver->clock = nullptr;
    }

    // The game has removed all its actions.
    void forget(Driver* driver) {
        drivers_.erase(std::find(drivers_.begin(), drivers_.end(), driver));
        const bool wasRunning = driver == running_;
        if (wasRunning) running_ = nullptr;
        forEachNode([&](Managed& node) { node.stopIfDrivenBy(driver, wasRunning); });
    }

    void retire(Driver* driver) {
        drivers_.erase(std::find(drivers_.begin(), drivers_.end(), driver));
        driver->clock = nullptr;
        driver->end();
    }

    engine::Retained<engine::ActionManager> actions_;
    // Not retained, so that each is destroyed when its manager removes it.
    std::vector<Driver*> drivers_;
    Driver* running_ = nullptr;
    bool advancing_ = false;
    uint64_t newestSet_ = 0;
    unsigned revision_ = Frames::revision();
};

}  // namespace detail
}  // namespace celfray
