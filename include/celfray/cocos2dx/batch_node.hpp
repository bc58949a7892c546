// Level 3: one node that draws thousands of instances, with no node for each.
#pragma once

#include "../manager.hpp"
#include "assets.hpp"
#include "render_engine.hpp"

namespace celfray {

// It has a manager of its own, which it advances while it is on the scene. Positions are in the node's space.
class BatchNode : public engine::Node {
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
        const Result<cfy_instance> id = manager_.spawn(animation);
        const bool added = detail::check(id) &&
                           detail::check(manager_.setPosition(*id, cfy_vec2{position.x, position.y})) &&
                           detail::check(manager_.play(*id, play));
        if (id && !added) manager_.despawn(*id);
        loadNewTextures();
        return added ? *id : 0;
    }

    void onEnter() override {
        engine::Node::onEnter();
        scheduleUpdate();
    }

    void update(float dt) override {
        // A handler may remove this node.
        const engine::Retained<BatchNode> alive(this);
        detail::check(manager_.advance(seconds(std::max(dt, 0.0f))));
    }

    void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) override {
        loadNewTextures();
        DrawOptions options;
        options.tint =
            cfy_color{getDisplayedColor().r, getDisplayedColor().g, getDisplayedColor().b, getDisplayedOpacity()};
        const Result<cfy_draw_list> list = manager_.draw(options);
        if (detail::check(list)) renderer_.submit(renderer, getGlobalZOrder(), textures_, *list, transform, flags);
    }

protected:
    BatchNode() { manager_.setContentScale(engine::contentScale()); }

private:
    void loadNewTextures() {
        const Range<cfy_texture> used = manager_.textures();
        for (uint32_t index = static_cast<uint32_t>(textures_.size()); index < used.size(); ++index) {
            textures_.push_back(Assets::getInstance()->texture(used[index].path));
            manager_.describeTexture(index, engine::pixelSize(textures_.back()),
                                     textures_.back()->hasPremultipliedAlpha());
        }
    }

    Manager manager_;
    engine::Textures textures_;
    engine::ListRenderer renderer_;
};

}  // namespace celfray
