// What changes from one frame of a scene to another. It is the same for every copy of the scene, so it is worked
// out once and shared. No engine type appears here.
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
    using Changes = std::vector<Change>;

    // In place of a frame to come from: every value that keys drive is listed.
    enum { UNKNOWN = -1 };
    // Changes that one scene remembers, about a megabyte. Past that, they are worked out each time.
    enum { BUDGET = 16384 };

    explicit Transitions(const Animation& scene) : pose_(*Pose::create(scene)), known_(scene.action(0)->frame_count) {}

    // The list lives until the next call.
    const Changes& between(float from, float to) {
        const size_t frame =
            to >= 0 && to < static_cast<float>(known_.size()) ? static_cast<size_t>(to) : known_.size();
        if (frame == known_.size() || static_cast<float>(frame) != to || from < 0) return sample(from, to);
        Known& known = known_[frame];
        if (known.from == from) return known.changes;
        if (remembered_ >= BUDGET) return sample(from, to);
        remembered_ -= known.changes.capacity();
        known.from = from, known.changes = sample(from, to);
        remembered_ += known.changes.capacity();
        return known.changes;
    }

private:
    // The last way in which a frame was reached.
    struct Known {
        float from = UNKNOWN;
        Changes changes;
    };

    const Changes& sample(float from, float to) {
        if (from >= 0) pose_.sample(0, from);
        const cfy_sample sampled = *pose_.sample(0, to, from < 0);
        const Range<cfy_node_pose> nodes = sampled.nodes;
        scratch_.clear();
        for (uint32_t node = 0; node < nodes.size(); ++node) {
            if (sampled.changed[node]) scratch_.push_back(Change{node, sampled.changed[node], nodes[node]});
        }
        return scratch_;
    }

    Pose pose_;
    std::vector<Known> known_;
    Changes scratch_;
    size_t remembered_ = 0;
};

}  // namespace detail
}  // namespace celfray
