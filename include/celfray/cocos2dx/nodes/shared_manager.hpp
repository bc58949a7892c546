// The one manager behind every Armature and Skeleton.
#pragma once

#include "../assets/errors.hpp"
#include "batch_sprites.hpp"

namespace celfray {
namespace detail {

// Each node has its own update, as in the engine, so pausing and scheduling work as they do there. One that nothing
// watches only notes its time here, and all such time passes in one step before the first is drawn.
class SharedManager {
public:
    // It lives for as long as a node holds it.
    static std::shared_ptr<SharedManager> get() {
        static auto* known = new std::weak_ptr<SharedManager>;
        std::shared_ptr<SharedManager> shared = known->lock();
        if (shared) return shared;
        shared = std::make_shared<SharedManager>();
        *known = shared;
        return shared;
    }

    // While one lives, an instance is half way through its time, and a step would take events that are due to it.
    class Dispatch {
    public:
        explicit Dispatch(std::shared_ptr<SharedManager> shared) : shared_(std::move(shared)) {
            ++shared_->dispatches_;
        }
        Dispatch(const Dispatch&) = delete;
        ~Dispatch() { --shared_->dispatches_; }

    private:
        std::shared_ptr<SharedManager> shared_;
    };

    Manager& manager() { return manager_; }
    const engine::Textures& textures() const { return sprites_.textures(); }
    // Goes up whenever those may have changed.
    unsigned texturesRevision() const { return texturesRevision_; }

    // 0, after a report, if that fails. `frames` gets what it is drawn with.
    cfy_instance spawn(const Animation& animation, std::shared_ptr<const Frames>& frames) {
        frames = sprites_.prepare(manager_, animation);
        if (contentScale_ != engine::contentScale()) manager_.setContentScale(engine::contentScale());
        contentScale_ = engine::contentScale();
        const Result<cfy_instance> id = manager_.spawn(animation);
        if (!check(id)) return 0;
        owed_.resize(std::max(owed_.size(), indexOf(*id) + 1));
        updateSprites();
        return *id;
    }

    void despawn(cfy_instance id) {
        takeOwed(id);
        manager_.despawn(id);
        updateSprites();
    }

    void owe(cfy_instance id, cfy_time time) {
        Owed& owed = owed_[indexOf(id)];
        owed = Owed{id, owed.time + time};
        noteUpdate();
    }

    cfy_time takeOwed(cfy_instance id) {
        const cfy_time time = owed_[indexOf(id)].time;
        owed_[indexOf(id)].time = 0;
        return time;
    }

    // Time is owed only while nothing watches, so its events are for no one.
    void catchUp(cfy_instance id) {
        cfy_time left = takeOwed(id);
        for (cfy_array events = cfy_array(); left > 0 || events.count > 0;) {
            cfy_time passed = 0;
            if (cfy_manager_advance_to_event(manager_.get(), id, left, &passed, &events) != CFY_OK) return;
            left -= passed;
        }
    }

    // Steps also clear the manager's lists, so there must be some while nothing is drawn.
    void noteUpdate() {
        if (++updates_ > MOST_UPDATES_WITHOUT_STEP * owed_.size()) step();
    }

    // Lets all time that is owed pass.
    void step() {
        if (updates_ == 0 || dispatches_ > 0) return;
        updates_ = 0;
        ids_.clear();
        times_.clear();
        for (Owed& owed : owed_) {
            if (owed.time == 0) continue;
            ids_.push_back(owed.id);
            times_.push_back(owed.time);
            owed.time = 0;
        }
        check(cfy_manager_advance_each(manager_.get(), ids_.data(), times_.data(), ids_.size()));
        updateSprites();
    }

    void updateSprites() {
        if (sprites_.update(manager_)) ++texturesRevision_;
    }

private:
    // For each instance.
    enum { MOST_UPDATES_WITHOUT_STEP = 4 };

    struct Owed {
        cfy_instance id;
        cfy_time time;
    };

    Manager manager_;
    BatchSprites sprites_;
    unsigned texturesRevision_ = 0;
    float contentScale_ = 1;
    // By the index of the instance.
    std::vector<Owed> owed_;
    std::vector<cfy_instance> ids_;
    std::vector<cfy_time> times_;
    size_t updates_ = 0;
    unsigned dispatches_ = 0;
};

}  // namespace detail
}  // namespace celfray
