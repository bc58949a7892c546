// Level 3: one node that draws thousands of instances, with no node for each.
#pragma once

#include "../../detail/flicks.hpp"
#include "../assets/assets.hpp"
#include "batch_sprites.hpp"

namespace celfray {

// It has a manager of its own, which it advances while it is on the scene. Positions are in the node's space.
class BatchNode : public engine::Node, public engine::cc::BlendProtocol {
public:
    static BatchNode* create() {
        BatchNode* node = engine::autoreleased(new BatchNode);
        return node->init() ? node : nullptr;
    }

    // Everything that celfray::Manager can do, handlers included.
    Manager& manager() { return manager_; }

    // Spawns, places and plays an instance of a file or a definition. 0, after a report, if that fails.
    cfy_instance add(const std::string& nameOrPath, const engine::Vec2& position, Play play = Play()) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? add(*animation, position, play) : 0;
    }

    cfy_instance add(const Animation& animation, const engine::Vec2& position, Play play = Play()) {
        const std::shared_ptr<const detail::Frames> frames = sprites_.prepare(manager_, animation);
        const Result<cfy_instance> id = manager_.spawn(animation);
        const bool added = detail::check(id) &&
                           detail::check(manager_.setPosition(*id, cfy_vec2{position.x, position.y})) &&
                           detail::check(manager_.play(*id, play));
        if (id && !added) manager_.despawn(*id);
        updateSprites();
        return added ? *id : 0;
    }

    // Takes the place of the usual blend. An instance or a bone with another blend keeps that.
    void setBlendFunc(const engine::cc::BlendFunc& blend) override { blend_ = blend; }
    const engine::cc::BlendFunc& getBlendFunc() const override { return blend_; }

    void onEnter() override {
        engine::Node::onEnter();
        scheduleUpdate();
    }

    void onExit() override {
        engine::Node::onExit();
        unscheduleUpdate();
    }

    void update(float dt) override {
        // A handler may remove this node.
        const engine::Retained<BatchNode> alive(this);
        detail::check(manager_.advance(detail::flicks(dt)));
        updateSprites();
        renderer_.releaseFinished();
    }

    // Only what the camera at work can see.
    void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) override {
        updateSprites();
        renderer_.releaseFinished();
        DrawOptions options;
        options.tint =
            cfy_color{getDisplayedColor().r, getDisplayedColor().g, getDisplayedColor().b, getDisplayedOpacity()};
        options.culls = engine::findVisibleArea(transform, options.cull);
        const Result<cfy_draw_list> list = manager_.draw(options);
        if (!detail::check(list)) return;
        renderer_.drawAll(
            engine::ListRenderer::Call{renderer, transform, flags, this, blend_, sprites_.textures(), *list});
    }

protected:
    BatchNode() { manager_.setContentScale(engine::contentScale()); }

private:
    void updateSprites() {
        if (sprites_.update(manager_)) renderer_.forgetTextures();
    }

    Manager manager_;
    detail::BatchSprites sprites_;
    engine::ListRenderer renderer_;
    engine::cc::BlendFunc blend_ = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
};

}  // namespace celfray
