// The engine nodes that a timeline moves. Like the engine's timeline, it keeps none of them alive.
#pragma once

#include "../../detail/timeline_data.hpp"
#include "../assets/frames.hpp"
#include "../engine/action_tags.hpp"
#include "../engine/poses.hpp"
#include "../engine/timelines.hpp"

namespace celfray {
namespace detail {

class SceneNodes {
public:
    void bind(const TimelineData& data, engine::Node* root) {
        nodes_.assign(data.nodeCount, engine::WeakNode());
        engine::forEachTaggedNode(root, nodes_.size(), [&](int tag, const engine::WeakNode& node) {
            const uint32_t index = data.nodeWithTag(tag);
            if (index != CFY_NONE) nodes_[index] = node;
        });
    }

    // Null if the tree has no such node, or no longer.
    engine::Node* at(uint32_t index) const { return index < nodes_.size() ? nodes_[index].get() : nullptr; }

    // The timeline that runs on a nested scene's root, as the engine finds it; else null.
    engine::StockTimeline* timelineAt(uint32_t index) const {
        engine::Node* root = at(index);
        if (!root || root->getTag() == engine::Action::INVALID_TAG) return nullptr;
        return dynamic_cast<engine::StockTimeline*>(root->getActionByTag(root->getTag()));
    }

    // Call it early in a step that will move them.
    void prefetch() const {
        engine::prefetch(nodes_.data(), 64, std::min<size_t>(nodes_.size() * sizeof nodes_[0], 512));
    }

    void apply(const TimelineData& data, const Transitions::Transition& transition) const {
        if (nodes_.empty()) return;
        if (transition.changes.size() > 1) {
            for (const Transitions::Change& change : transition.changes) nodes_[change.node].prefetchPose();
        }
        for (const Transitions::Change& change : transition.changes) {
            engine::Node* node = at(change.node);
            if (!node) continue;
            engine::setPose(node, change.pose, change.properties);
            if (change.properties & CFY_PROPERTY_IMAGE) showImage(data, node, change.pose.image);
        }
        for (const cfy_cue& cue : transition.cues) give(cue);
    }

private:
    // As in the engine, a key looks its frame up when it is reached.
    static void showImage(const TimelineData& data, engine::Node* node, uint32_t index) {
        auto* sprite = dynamic_cast<engine::Sprite*>(node);
        if (!sprite) return;
        if (index >= data.images.size()) return engine::showImageFile(sprite, std::string());
        const TimelineData::Image& image = data.images[index];
        if (engine::SpriteFrame* frame = engine::cachedFrame(image.name)) return engine::showFrame(sprite, frame);
        // No engine loader has put this file's sheets into the cache, so no game knows to do it again after a purge.
        const bool usesOwnSheet = !data.isEngineFormat && image.sprite != CFY_NONE;
        if (usesOwnSheet) return engine::showFrame(sprite, FrameMaker().make(*data.scene.sprite(image.sprite)));
        engine::showImageFile(sprite, image.name);
    }

    void give(const cfy_cue& cue) const {
        const engine::Retained<engine::StockTimeline> nested = timelineAt(cue.node);
        const int first = static_cast<int>(cue.first_frame), last = static_cast<int>(cue.last_frame);
        if (!nested) return;
        cue.loops < 0 ? nested->gotoFrameAndPause(first)
                      : nested->gotoFrameAndPlay(first, last, cue.loops == CFY_FOREVER);
    }

    std::vector<engine::WeakNode> nodes_;
};

}  // namespace detail
}  // namespace celfray
