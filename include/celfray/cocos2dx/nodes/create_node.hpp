// Engine nodes for the Cocos Studio files that CSLoader cannot read: csd, published JSON and legacy csb.
#pragma once

#include "../actions/action_timeline.hpp"

namespace celfray {
namespace detail {

// What is left of a widget: its box and its picture. Its flips negate its scale, whatever that is set to.
class WidgetStandIn : public engine::Node {
public:
    WidgetStandIn(const cfy_node_info& info, engine::SpriteFrame* picture) : flipX_(info.flip_x), flipY_(info.flip_y) {
        if (!picture) return;
        engine::Sprite* sprite = engine::Sprite::createWithSpriteFrame(picture);
        const engine::Size own = sprite->getContentSize();
        sprite->setAnchorPoint(engine::Vec2(0.5f, 0.5f));
        sprite->setPosition(info.size.x / 2, info.size.y / 2);
        if (info.role == CFY_NODE_WIDGET && info.size.x > 0 && own.width > 0 && own.height > 0)
            sprite->setScale(info.size.x / own.width, info.size.y / own.height);
        addChild(sprite);
    }

    void setScale(float scale) override { setScale(scale, scale); }
    void setScale(float x, float y) override {
        setScaleX(x);
        setScaleY(y);
    }
    void setScaleX(float scale) override { engine::Node::setScaleX(flipX_ ? -scale : scale); }
    void setScaleY(float scale) override { engine::Node::setScaleY(flipY_ ? -scale : scale); }

private:
    bool flipX_, flipY_;
};

inline engine::Node* makeBareNode(const cfy_node_info& info, engine::SpriteFrame* picture) {
    if (info.role == CFY_NODE_BONE) return engine::BoneNode::create();
    if (info.role == CFY_NODE_SKELETON) return engine::SkeletonNode::create();
    if (info.role == CFY_NODE_WIDGET || info.role == CFY_NODE_PANEL)
        return engine::autoreleased(new WidgetStandIn(info, picture));
    if (info.role == CFY_NODE_SPRITE) {
        engine::Sprite* sprite = picture ? engine::Sprite::createWithSpriteFrame(picture) : engine::Sprite::create();
        sprite->setFlippedX(info.flip_x != 0);
        sprite->setFlippedY(info.flip_y != 0);
        return sprite;
    }
    const bool isParticles = std::string(info.class_name) == "Particle" && !engine::resolve(info.file).empty();
    engine::Node* particles = isParticles ? engine::cc::ParticleSystemQuad::create(info.file) : nullptr;
    return particles ? particles : engine::Node::create();
}

// Null for none.
inline engine::SpriteFrame* pictureOf(const Animation& scene, const cfy_node_info& info, FrameMaker& maker) {
    const Result<cfy_image_info> image = scene.image(info.rest->image);
    if (!image || image->sprite == CFY_NONE) return nullptr;
    const cfy_sprite sprite = *scene.sprite(image->sprite);
    engine::SpriteFrame* cached = cachedFrameFor(sprite);
    return cached ? cached : maker.make(sprite);
}

inline engine::Node* makeNode(const cfy_node_info& info, engine::SpriteFrame* picture) {
    engine::Node* node = makeBareNode(info, picture);
    node->setName(info.name);
    node->setTag(info.tag);
    if (info.role != CFY_NODE_SPRITE) node->setContentSize(engine::Size(info.size.x, info.size.y));
    node->setCascadeColorEnabled(true);
    node->setCascadeOpacityEnabled(true);
    // With the usual blend, a sprite keeps the one that suits its texture.
    const bool isUsual = info.rest->blend_source == 1 && info.rest->blend_destination == 771;
    engine::setPose(node, *info.rest, isUsual ? ~uint32_t(CFY_PROPERTY_BLEND) : ~0u);
    engine::setActionTag(node, info.action_tag);
    return node;
}

}  // namespace detail

// The tree of any scene or 1.x layout, ready for celfray::ActionTimeline. Widgets become plain nodes with their
// picture, and do not react. Null, after a report, if the file cannot be loaded.
inline engine::Node* createNode(const std::string& file) {
    const Result<Animation> scene = Assets::getInstance()->animation(file);
    if (!scene) return nullptr;
    const cfy_animation_info about = scene->info();
    if (about.kind != CFY_KIND_TIMELINE && about.kind != CFY_KIND_LAYOUT) {
        detail::report(file + ": this is not a scene or a layout");
        return nullptr;
    }
    Assets::getInstance()->addSheetsToEngine(file);
    detail::FrameMaker maker;
    std::vector<engine::Node*> nodes;
    for (uint32_t index = 0; index < about.node_count; ++index) {
        const cfy_node_info info = *scene->node(index);
        nodes.push_back(detail::makeNode(info, detail::pictureOf(*scene, info, maker)));
        if (info.parent != CFY_NONE) nodes[info.parent]->addChild(nodes.back());
    }
    // As CSLoader does, each nested root gets its timeline, paused on frame 0; the innermost first.
    for (uint32_t index = about.node_count; index-- > 0;) {
        float speed = 1;
        const Result<Animation> nested =
            scene->node(index)->nests ? scene->nested(index, &speed) : Result<Animation>(Status());
        ActionTimeline* timeline = nested->info().kind == CFY_KIND_TIMELINE ? ActionTimeline::create(*nested) : nullptr;
        if (!timeline) continue;
        timeline->setTimeSpeed(speed);
        nodes[index]->runAction(timeline);
        timeline->gotoFrameAndPause(0);
    }
    return nodes[0];
}

}  // namespace celfray
