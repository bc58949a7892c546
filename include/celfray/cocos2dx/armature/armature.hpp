// A Cocos Studio 1.x armature as one node, under the names of cocostudio::Armature. It plays scenes and layouts too.
#pragma once

#include <cmath>

#include "../engine/armatures.hpp"
#include "../nodes/batch_node.hpp"
#include "armature_animation.hpp"

namespace celfray {

class Armature : public BatchNode {
public:
    // By its file, or by its name once Assets has loaded that. Null, after a report, if there is none.
    static Armature* create(const std::string& nameOrPath) {
        const Result<Animation> animation = Assets::getInstance()->animation(nameOrPath);
        return animation ? create(*animation) : nullptr;
    }

    static Armature* create(const Animation& animation) {
        Armature* node = engine::autoreleased(new Armature);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    ArmatureAnimation* getAnimation() { return &verbs_; }
    // For all that manager() can do with it.
    cfy_instance getInstance() const { return verbs_.id_; }

    // Null if there is no such bone.
    Bone* getBone(const std::string& name) {
        const Result<uint32_t> node = verbs_.animation_.findNode(name);
        return node ? boneAt(*node) : nullptr;
    }

    engine::Rect getBoundingBox() const override {
        Armature* self = const_cast<Armature*>(this);
        const cfy_rect box = *self->manager().untrimmedBounds(verbs_.id_);
        return engine::toParent(self, engine::Rect(box.x, box.y, box.width, box.height));
    }

    // As in the engine, the content size and the anchor refer to the box round the first pose, and the node's own
    // space stays the armature's.
    void setAnchorPoint(const engine::Vec2& anchor) override {
        if (anchor.equals(getAnchorPoint())) return;
        engine::Node::setAnchorPoint(anchor);
        anchorInBox_ = _anchorPointInPoints;
        _anchorPointInPoints += boxCorner_;
    }
    const engine::Vec2& getAnchorPointInPoints() const override { return anchorInBox_; }

    void update(float dt) override {
        const engine::Retained<Armature> alive(this);
        wasRunning_ = isRunning();
        isSilent_ = false;
        verbs_.announceStart();
        BatchNode::update(dt);
        followBones();
        for (const auto& bone : bones_) bone.second->updateParticles(dt);
    }

    // Its children take their turns among the bones, so `draw` visits them.
    using engine::Node::visit;
    void visit(engine::cc::Renderer* renderer, const engine::cc::Mat4& parentTransform, uint32_t parentFlags) override {
        if (!isVisible()) return;
        const uint32_t flags = processParentFlags(parentTransform, parentFlags);
        if (!isVisitableByVisitingCamera()) return;
        const auto modelView = engine::cc::MATRIX_STACK_TYPE::MATRIX_STACK_MODELVIEW;
        engine::director()->pushMatrix(modelView);
        engine::director()->loadMatrix(modelView, _modelViewTransform);
        sortAllChildren();
        draw(renderer, _modelViewTransform, flags);
        engine::director()->popMatrix(modelView);
    }

    void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) override {
        std::vector<engine::Node*> children;
        bool bonesDraw = false;
        for (engine::Node* child : getChildren()) {
            const Bone* bone = dynamic_cast<Bone*>(child);
            if (!bone) children.push_back(child);
            bonesDraw = bonesDraw || (bone && bone->hasThingsToDraw());
        }
        if (children.empty() && !bonesDraw) return BatchNode::draw(renderer, transform, flags);
        const Result<cfy_draw_list> list = listTriangles(transform, true);
        drawAmongBones(drawCall(renderer, transform, flags, *list), children);
    }

protected:
    Armature() : verbs_(*this, manager()) {}

    bool initWithAnimation(const Animation& animation) {
        if (!init() || !detail::check(animation.node(0)) || !(verbs_.id_ = add(animation, engine::Vec2(0, 0))))
            return false;
        verbs_.animation_ = animation.share();
        setCascadeColorEnabled(true);
        setCascadeOpacityEnabled(true);
        manager().pose(verbs_.id_, nullptr, 0);
        manager().advance(0);
        manager().setArmatureQuirks(verbs_.id_, engine::ARMATURE_QUIRKS);
        for (uint32_t image = 0; image < animation.info().image_count; ++image)
            hasParticles_ = hasParticles_ || animation.image(image)->is_particles;
        takeBoxOfFirstPose();
        followBones();
        return detail::check(manager().on(verbs_.id_, [this](const cfy_event& event) { handle(event); }));
    }

    // The engine's bones are children, which get these only by the cascade.
    cfy_color tint() const override {
        const engine::cc::Color3B color = isCascadeColorEnabled() ? getDisplayedColor() : engine::cc::Color3B::WHITE;
        return cfy_color{color.r, color.g, color.b, isCascadeOpacityEnabled() ? getDisplayedOpacity() : uint8_t(255)};
    }

private:
    friend class ArmatureAnimation;

    void handle(const cfy_event& event) {
        if (isSilent_) return;
        followBones();
        const int frame = static_cast<int>(event.frame);
        if (event.kind == CFY_EVENT_MARKER && verbs_.onFrame_ && !isInNestedArmature(event.node))
            verbs_.onFrame_(boneAt(event.node), event.marker, frame, frame);
        if (event.kind == CFY_EVENT_LOOP) verbs_.onMovement_(this, LOOP_COMPLETE, event.action_name);
        if (event.kind == CFY_EVENT_FINISHED) verbs_.onMovement_(this, COMPLETE, event.action_name);
        // Once a callback has taken the node off the scene, the engine still tells of the rest of that pass.
        const bool endsPass = event.kind == CFY_EVENT_LOOP || event.kind == CFY_EVENT_FINISHED;
        isSilent_ = endsPass && wasRunning_ && !isRunning();
        if (!isSilent_) verbs_.announceStart();
    }

    // The engine gives such a bone's events to the nested armature's own listener.
    bool isInNestedArmature(uint32_t node) const {
        const uint32_t armature = node == CFY_NONE ? CFY_NONE : armatureOf(node);
        return armature != 0 && armature != CFY_NONE;
    }

    void takeBoxOfFirstPose() {
        const engine::Rect box = getBoundingBox();
        setContentSize(box.size);
        boxCorner_ = box.origin;
        if (box.size.width == 0 || box.size.height == 0) return;
        setAnchorPoint(engine::Vec2(-box.origin.x / box.size.width, -box.origin.y / box.size.height));
        // Exactly, which the division does not give back.
        _anchorPointInPoints = engine::Vec2::ZERO;
    }

    // `children` are sorted by z. Each comes before the first of the armature's own bones with a greater z.
    void drawAmongBones(const engine::ListRenderer::Call& call, const std::vector<engine::Node*>& children) {
        const Range<cfy_node_pose> poses = manager().nodes(verbs_.id_);
        const bool isArmature = verbs_.animation_.info().kind == CFY_KIND_ARMATURE;
        auto child = children.begin();
        uint32_t drawn = 0, passed = 0;
        const auto drawPassedBones = [&] {
            renderer_.draw(call, drawn, passed);
            drawn = passed;
        };
        renderer_.begin();
        for (const cfy_drawn_node& node : Range<cfy_drawn_node>(call.list.nodes)) {
            if (node.instance != verbs_.id_) continue;
            const int z = isArmature ? poses[node.node].z : 0;
            while (child != children.end() && (*child)->getLocalZOrder() < z && (!isArmature || isOwnBone(node.node))) {
                drawPassedBones();
                (*child++)->visit(call.renderer, call.transform, call.flags);
            }
            passed = node.indices_drawn;
            const auto bone = bones_.find(node.node);
            if (bone == bones_.end() || !bone->second->hasThingsToDraw()) continue;
            drawPassedBones();
            bone->second->drawThings(call.renderer, call.transform, call.flags);
        }
        passed = static_cast<uint32_t>(call.list.index_count);
        drawPassedBones();
        for (; child != children.end(); ++child) (*child)->visit(call.renderer, call.transform, call.flags);
    }

    // The armature that has a node as a bone: the root, which is 0, or a nested one. CFY_NONE for the root itself.
    uint32_t armatureOf(uint32_t node) const {
        do {
            node = verbs_.animation_.node(node)->parent;
        } while (node != CFY_NONE && node != 0 && verbs_.animation_.node(node)->role != CFY_NODE_ARMATURE);
        return node;
    }

    bool isOwnBone(uint32_t node) const {
        return verbs_.animation_.node(node)->role == CFY_NODE_JOINT && armatureOf(node) == 0;
    }

    Bone* boneAt(uint32_t node) {
        if (node == CFY_NONE) return nullptr;
        engine::Retained<Bone>& bone = bones_[node];
        if (!bone) {
            bone = engine::autoreleased(new Bone);
            bone->setName(verbs_.animation_.node(node)->name);
            bone->setCascadeColorEnabled(true);
            bone->setCascadeOpacityEnabled(true);
            bone->setCameraMask(getCameraMask());
        }
        // Also if the game has removed all children.
        if (!bone->getParent()) {
            addChild(bone);
            follow(node, bone);
        }
        return bone;
    }

    void followBones() {
        const Range<cfy_node_pose> poses = manager().nodes(verbs_.id_);
        for (uint32_t node = 0; hasParticles_ && node < poses.size(); ++node) {
            if (poses[node].image != CFY_NONE && verbs_.animation_.image(poses[node].image)->is_particles) boneAt(node);
        }
        for (const auto& entry : bones_) follow(entry.first, entry.second);
    }

    void follow(uint32_t node, Bone* bone) {
        const Result<cfy_affine> m = manager().nodeTransform(verbs_.id_, node);
        if (!m) return;
        bone->setPosition(m->tx, m->ty);
        bone->setScale(std::hypot(m->a, m->b), std::hypot(m->c, m->d));
        bone->setRotationSkewX(std::atan2(m->c, m->d) * 57.29578f);
        bone->setRotationSkewY(-std::atan2(m->b, m->a) * 57.29578f);
        const cfy_node_pose& pose = manager().nodes(verbs_.id_)[node];
        const engine::cc::Color3B color(pose.color.r, pose.color.g, pose.color.b);
        if (bone->getColor() != color) bone->setColor(color);
        if (bone->getOpacity() != pose.color.a) bone->setOpacity(pose.color.a);
        bone->showImage(pose.image, verbs_.animation_);
    }

    ArmatureAnimation verbs_;
    std::map<uint32_t, engine::Retained<Bone>> bones_;
    // The bottom left of the box round the first pose, and the anchor from there.
    engine::Vec2 boxCorner_, anchorInBox_;
    bool hasParticles_ = false;
    // At the start of the present update.
    bool wasRunning_ = false;
    bool isSilent_ = false;
};

inline bool ArmatureAnimation::moved(const Status& status) {
    node_.followBones();
    return detail::check(status);
}

}  // namespace celfray
