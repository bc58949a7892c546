// An armature's box, and its pictures among the nodes that are drawn with it.
#pragma once

#include "../armature.hpp"

namespace celfray {

inline engine::Rect Armature::getBoundingBox() const {
    catchUp();
    handOverChanges();
    const cfy_rect own = *manager().untrimmedBounds(id_);
    engine::Rect all(own.x, own.y, own.width, own.height);
    for (const Bone* bone : followed_) {
        const engine::Node* node = bone->isShown() ? bone->displays_->nodeToDraw() : nullptr;
        const engine::Rect box = node ? node->getBoundingBox() : engine::Rect::ZERO;
        if (!box.equals(engine::Rect::ZERO)) all = all.equals(engine::Rect::ZERO) ? box : all.unionWithRect(box);
    }
    return engine::toParent(const_cast<Armature*>(this), all);
}

inline void Armature::updateOffsetPoint() {
    const engine::Rect box = getBoundingBox();
    setContentSize(box.size);
    _offsetPoint = -box.origin;
    if (box.size.width == 0 || box.size.height == 0) return;
    setAnchorPoint(engine::Vec2(_offsetPoint.x / box.size.width, _offsetPoint.y / box.size.height));
}

inline void Armature::setAnchorPoint(const engine::Vec2& anchor) {
    if (anchor.equals(getAnchorPoint())) return;
    engine::Node::setAnchorPoint(anchor);
    _realAnchorPointInPoints = _anchorPointInPoints;
    _anchorPointInPoints -= _offsetPoint;
}

// The engine's bones are children, which get these only by the cascade.
inline cfy_color Armature::tint() const {
    const engine::cc::Color3B color = _cascadeColorEnabled ? _displayedColor : engine::cc::Color3B::WHITE;
    return cfy_color{color.r, color.g, color.b, _cascadeOpacityEnabled ? _displayedOpacity : uint8_t(255)};
}

inline void Armature::visit(engine::cc::Renderer* renderer, const engine::cc::Mat4& parentTransform,
                            uint32_t parentFlags) {
    if (!_visible) return;
    const uint32_t flags = processParentFlags(parentTransform, parentFlags);
    if (!isVisitableByVisitingCamera()) return;
    const auto modelView = engine::cc::MATRIX_STACK_TYPE::MATRIX_STACK_MODELVIEW;
    engine::cc::Director* director = engine::director();
    director->pushMatrix(modelView);
    director->loadMatrix(modelView, _modelViewTransform);
    sortAllChildren();
    draw(renderer, _modelViewTransform, flags);
    director->popMatrix(modelView);
}

inline void Armature::draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) {
    if (!id_) return;
    shared_->step();
    catchUp();
    handOverChanges();
    if (texturesRevision_ != shared_->texturesRevision()) renderer_.forgetTextures();
    texturesRevision_ = shared_->texturesRevision();
    wasDrawn_ = true;

    const auto drawsNodes = [](const Bone* bone) { return bone->hasNodesToDraw(); };
    const bool hasNodes = _children.size() > childBones_ || std::any_of(followed_.begin(), followed_.end(), drawsNodes);
    static const DrawOptions defaults;
    cfy_draw_options options = defaults;
    options.tint = tint();
    options.culls = engine::findVisibleArea(transform, options.cull);
    options.lists_nodes = hasNodes;
    const Result<cfy_draw_list> list = manager().drawInstance(id_, options);
    if (!detail::check(list)) return;
    const auto callFor = [&](const cfy_draw_list& triangles) {
        return engine::ListRenderer::Call{renderer,   transform,           flags,    outermost(),
                                          _blendFunc, shared_->textures(), triangles};
    };
    renderer_.begin();
    if (hasNodes) {
        // Another armature may be among the nodes.
        const detail::KeptList kept(*list);
        drawAmongNodes(callFor(kept.get()));
    } else {
        renderer_.draw(callFor(*list), 0, static_cast<uint32_t>(list->index_count));
    }
    renderer_.releaseFinished();
}

// Each child that is no bone comes before the first bone with a greater z.
inline void Armature::drawAmongNodes(const engine::ListRenderer::Call& call) {
    sortAllChildren();
    engine::cc::Vector<engine::Node*> children;
    for (ssize_t index = 0; _children.size() > childBones_ && index < _children.size(); ++index) {
        const Bone* bone = dynamic_cast<Bone*>(_children.at(index));
        if (!bone || bone->_armature != this) children.pushBack(_children.at(index));
    }
    auto child = children.begin();
    uint32_t drawn = 0, passed = 0;
    const auto drawPassedBones = [&] {
        renderer_.draw(call, drawn, passed);
        drawn = passed;
    };
    for (const cfy_drawn_node& node : Range<cfy_drawn_node>(call.list.nodes)) {
        Bone* bone = boneAt(node.node);
        const auto comesFirst = [&](const engine::Node* other) {
            if (!model_->isArmature()) return other->getLocalZOrder() < 0;
            return bone && other->getLocalZOrder() < bone->getLocalZOrder();
        };
        for (; child != children.end() && comesFirst(*child); ++child) {
            drawPassedBones();
            (*child)->visit(call.renderer, call.transform, call.flags);
        }
        passed = node.indices_drawn;
        if (!bone || !bone->hasNodesToDraw()) continue;
        drawPassedBones();
        bone->drawNodes(call.renderer, call.transform, call.flags);
    }
    drawPassedBones();
    for (; child != children.end(); ++child) (*child)->visit(call.renderer, call.transform, call.flags);
}

#if CELFRAY_ENGINE == 3
inline void Armature::drawContour() {
    for (const auto& bone : _boneDic) {
        studio::ColliderDetector* detector = bone.second->getColliderDetector();
        if (!detector) continue;
        for (const studio::ColliderBody* body : detector->getColliderBodyList())
            engine::drawOutline(body->getCalculatedVertexList());
    }
}
#endif

}  // namespace celfray
