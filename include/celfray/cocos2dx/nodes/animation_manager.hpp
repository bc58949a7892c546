// The groups of all FrameAnimations.
#pragma once

#include <map>
#include <set>

#include "../../manager.hpp"
#include "../assets/errors.hpp"

namespace celfray {

class AnimationManager {
public:
    // Never destroyed: a node may outlive the program's statics.
    static AnimationManager* getInstance() {
        static AnimationManager* instance = new AnimationManager;
        return instance;
    }

    // Puts every group back to speed 1, not paused.
    static void destroyInstance() {
        AnimationManager* self = getInstance();
        for (const auto& group : Groups(self->groups_)) self->set(group.first, Group());
    }

    // Groups are 0 to 255; see FrameAnimation::setGroup.
    void setGroupPaused(uint32_t group, bool paused) { set(group, Group(find(group).speed, paused)); }
    void setGroupSpeed(uint32_t group, double speed) { set(group, Group(speed, find(group).paused)); }

    // For the adapter: keeps a manager's groups in step with these.
    void attach(Manager& manager) {
        managers_.insert(&manager);
        for (const auto& group : groups_) apply(manager, group.first, group.second);
    }
    void detach(Manager& manager) { managers_.erase(&manager); }

private:
    struct Group {
        explicit Group(double speed = 1, bool paused = false) : speed(speed), paused(paused) {}
        double speed;
        bool paused;
    };
    using Groups = std::map<uint32_t, Group>;

    AnimationManager() = default;

    Group find(uint32_t number) const { return groups_.count(number) ? groups_.at(number) : Group(); }

    static Status apply(Manager& manager, uint32_t number, const Group& group) {
        const Status status = manager.setGroupSpeed(number, group.speed);
        return status ? manager.setGroupPaused(number, group.paused) : status;
    }

    void set(uint32_t number, const Group& group) {
        // The values are checked even when there is no node yet.
        Manager trial;
        if (!detail::check(apply(trial, number, group))) return;
        groups_[number] = group;
        for (Manager* manager : managers_) apply(*manager, number, group);
    }

    Groups groups_;
    std::set<Manager*> managers_;
};

}  // namespace celfray
