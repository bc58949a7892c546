// What a timeline sets on its way from one frame of a scene to another. It is the same for every copy of the scene,
// so it is worked out once and shared. No engine type appears here.
#pragma once

#include <vector>

#include "../library.hpp"

namespace celfray {
namespace detail {

class Transitions {
public:
    struct Change {
        uint32_t node;
        // CFY_PROPERTY bits.
        uint32_t properties;
        cfy_node_pose pose;
    };

    struct Transition {
        std::vector<Change> changes;
        std::vector<cfy_cue> cues;
    };

    // In place of a frame to come from, for a timeline's first move.
    enum { UNKNOWN = -1 };
    // Changes that one scene remembers, about a megabyte. Past that, they are worked out each time.
    enum { BUDGET = 16384 };

    explicit Transitions(const Animation& scene) : pose_(*Pose::create(scene)), known_(scene.action(0)->frame_count) {}

    // While one lives, what `remembered` has given stays valid. A game's own setter may move another copy of the scene.
    class Use {
    public:
        explicit Use(Transitions& used) : used_(used) { ++used_.uses_; }
        Use(const Use&) = delete;
        ~Use() {
            if (--used_.uses_ == 0 && !used_.replaced_.empty()) used_.replaced_.clear();
        }

    private:
        Transitions& used_;
    };

    // As `between`, without the cost of sharing. Null if it has to be worked out.
    const Transition* remembered(float from, int to, uint32_t how) const {
        if (static_cast<size_t>(to) >= known_.size()) return nullptr;
        const Known& known = known_[static_cast<size_t>(to)];
        return known.from == from && known.how == how ? known.transition.get() : nullptr;
    }

    // `how` has CFY_MOVE bits.
    std::shared_ptr<const Transition> between(float from, float to, uint32_t how) {
        const bool isWhole = to >= 0 && to < static_cast<float>(known_.size()) && to == static_cast<int>(to);
        if (!isWhole || from < 0) return workOut(from, to, how);
        Known& known = known_[static_cast<size_t>(to)];
        if (known.from == from && known.how == how) return known.transition;
        if (remembered_ >= BUDGET) return workOut(from, to, how);
        if (known.transition) remembered_ -= known.transition->changes.capacity();
        if (uses_ > 0) replaced_.push_back(known.transition);
        known.from = from;
        known.how = how;
        known.transition = workOut(from, to, how);
        remembered_ += known.transition->changes.capacity();
        return known.transition;
    }

private:
    // The last way in which a frame was reached.
    struct Known {
        float from = UNKNOWN;
        uint32_t how = 0;
        std::shared_ptr<const Transition> transition;
    };

    std::shared_ptr<const Transition> workOut(float from, float to, uint32_t how) {
        const cfy_sample sample = *pose_.moveTimeline(from, to, how);
        const Range<cfy_node_pose> nodes = sample.nodes;
        const Range<cfy_cue> cues = sample.cues;
        scratch_.clear();
        for (uint32_t node = 0; node < nodes.size(); ++node) {
            if (sample.changed[node]) scratch_.push_back(Change{node, sample.changed[node], nodes[node]});
        }
        return std::make_shared<Transition>(Transition{scratch_, {cues.begin(), cues.end()}});
    }

    Pose pose_;
    std::vector<Known> known_;
    std::vector<Change> scratch_;
    std::vector<std::shared_ptr<const Transition>> replaced_;
    size_t remembered_ = 0;
    unsigned uses_ = 0;
};

}  // namespace detail
}  // namespace celfray
