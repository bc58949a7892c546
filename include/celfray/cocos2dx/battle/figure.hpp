// The nodes of one unit or prop. The holder and the art are the game's to change; the mount between them is ours.
#pragma once

#include "../engine/tinting.hpp"
#include "posable.hpp"

namespace celfray {
namespace detail {

// What is added to it with no action yet runs its actions on the battle's clock.
class Holder : public engine::TintedNode {
public:
    explicit Holder(engine::ActionManager* actions) {
        setActionManager(actions);
        engine::cascadeTint(this);
    }

    using engine::Node::addChild;
    void addChild(engine::Node* child, int z, int tag) override {
        adopt(child);
        engine::Node::addChild(child, z, tag);
    }
#if CELFRAY_ENGINE > 3 || COCOS2D_VERSION >= 0x00030200
    void addChild(engine::Node* child, int z, engine::NameArgument name) override {
        adopt(child);
        engine::Node::addChild(child, z, name);
    }
#endif

private:
    // A change of manager would stop what is running.
    void adopt(engine::Node* node) {
        if (!node) return;
        FrameAnimation* sprite = dynamic_cast<FrameAnimation*>(node);
        if (engine::runningActions(node) == 0 && !(sprite && sprite->isPlaying()))
            node->setActionManager(getActionManager());
        for (engine::Node* child : engine::childrenOf(node)) adopt(child);
    }
};

class Figure {
public:
    Figure() = default;
    explicit Figure(engine::Node* layer, engine::ActionManager* actions)
        : holder_(engine::autoreleased(new Holder(actions))), mount_(engine::autoreleased(new Holder(actions))) {
        holder_->addChild(mount_);
        layer->addChild(holder_);
    }

    engine::Node* holder() const { return holder_; }
    Posable* posable() const { return posable_.get(); }
    engine::Node* node() const { return posable_ ? posable_->getNode() : nullptr; }
    FrameAnimation* sprite() const { return dynamic_cast<FrameAnimation*>(node()); }

    // What the game has hung on the holder stays.
    void dress(std::shared_ptr<Posable> posable) {
        if (node() && posable) engine::takeAppearance(posable->getNode(), node());
        if (node()) node()->removeFromParent();
        posable_ = std::move(posable);
        if (node()) mount_->addChild(node());
    }

    void place(cfy_vec2 position, int z) {
        place_ = engine::Vec2(position.x, position.y);
        returnToPlace();
        engine::setZ(holder_, z);
    }

    // These two stand round a step of the holders' actions, whose moves add to the battle's.
    void returnToPlace() { holder_->setPosition(place_ + movedByActions_); }
    void noteMoveByActions() {
        const engine::Vec2 now = holder_->getPosition();
        if (!now.equals(place_ + movedByActions_)) movedByActions_ = now - place_;
    }

    void shape(float scale, bool mirrored, float rotation, uint8_t opacity) {
        // A sprite's flip leaves readable what the game has written on it.
        if (sprite()) engine::setFlippedX(sprite(), mirrored);
        mount_->setScaleX(mirrored && !sprite() ? -scale : scale);
        mount_->setScaleY(scale);
        mount_->setRotation(rotation);
        if (mount_->getOpacity() != opacity) mount_->setOpacity(opacity);
    }

private:
    engine::Retained<Holder> holder_;
    engine::Retained<Holder> mount_;
    std::shared_ptr<Posable> posable_;
    engine::Vec2 place_;
    engine::Vec2 movedByActions_;
};

}  // namespace detail
}  // namespace celfray
