// A sprite that hangs on a bone, under the names of cocostudio::Skin.
#pragma once

#include "../../assets/errors.hpp"
#include "../../engine/frames.hpp"
#include "../../engine/shaders.hpp"
#include "../data/poses.hpp"

namespace celfray {

class Bone;

namespace studio {

// As in the engine, its place on the bone is what setSkinData last gave it, with the anchor that it had then.
class Skin : public engine::Sprite {
public:
    static Skin* create() {
        return ifMade([](Skin* skin) { return skin->init(); });
    }
    static Skin* create(const std::string& file) {
        return ifMade([&](Skin* skin) { return skin->initWithFile(file); });
    }
    static Skin* createWithSpriteFrameName(const std::string& name) {
        return ifMade([&](Skin* skin) { return skin->initWithSpriteFrameName(name); });
    }
    // Not in the engine.
    static Skin* createWithFrameAndName(engine::SpriteFrame* frame, const std::string& name) {
        Skin* made = ifMade([&](Skin* skin) { return skin->initWithSpriteFrame(frame); });
        if (made) made->displayName_ = name;
        return made;
    }

    bool initWithSpriteFrameName(engine::NameArgument name) override {
        displayName_ = std::string(name);
        engine::SpriteFrame* frame = engine::cachedFrame(displayName_);
        if (!frame) detail::report("there is no frame `" + displayName_ + "` in SpriteFrameCache for a skin");
        return frame && initWithSpriteFrame(frame);
    }

    using engine::Sprite::initWithFile;
    bool initWithFile(engine::NameArgument file) override {
        displayName_ = std::string(file);
        return engine::Sprite::initWithFile(file);
    }

    virtual void setSkinData(const BaseData& data) {
        skinData_.copy(&data);
        setScale(data.scaleX, data.scaleY);
        setRotationSkewX(data.skewX * engine::DEGREES_PER_RADIAN);
        setRotationSkewY(-data.skewY * engine::DEGREES_PER_RADIAN);
        setPosition(data.x, data.y);
        _transformDirty = true;
        onBone_ = engine::Sprite::getNodeToParentTransform();
    }
    virtual const BaseData& getSkinData() const { return skinData_; }

    virtual void setBone(Bone* bone) { bone_ = bone; }
    virtual Bone* getBone() const { return bone_; }
    virtual const std::string& getDisplayName() const { return displayName_; }

    // On a bone, these count from its armature.
    using engine::Sprite::getNodeToParentTransform;
    inline const engine::cc::Mat4& getNodeToParentTransform() const override;
    inline engine::cc::Mat4 getNodeToWorldTransform() const override;
    // With its anchor as origin.
    engine::cc::Mat4 getNodeToWorldTransformAR() const {
        engine::cc::Mat4 transform = getNodeToWorldTransform();
        transform.translate(_anchorPointInPoints.x, _anchorPointInPoints.y, 0);
        return transform;
    }
    void updateArmatureTransform() { getNodeToParentTransform(); }

    // Not in the engine. It takes the shader and the global z of `armature`, unless it has its own.
    void drawFor(engine::Node* armature, engine::cc::Renderer* renderer, const engine::cc::Mat4& transform,
                 uint32_t flags) {
        if (!isVisible()) return;
        const bool borrowsProgram =
            engine::customProgram(armature) && (borrowsProgram_ || !engine::customProgram(this));
        if (borrowsProgram || borrowsProgram_) engine::takeProgram(this, armature);
        borrowsProgram_ = borrowsProgram;
        const float ownZ = _globalZOrder;
        if (ownZ == 0) _globalZOrder = armature->getGlobalZOrder();
        draw(renderer, transform * getNodeToParentTransform(), flags | FLAGS_TRANSFORM_DIRTY);
        _globalZOrder = ownZ;
    }

private:
    template <class Init>
    static Skin* ifMade(Init init) {
        Skin* skin = engine::autoreleased(new Skin);
        return init(skin) ? skin : nullptr;
    }

    BaseData skinData_;
    Bone* bone_ = nullptr;
    std::string displayName_;
    engine::cc::Mat4 onBone_;
    mutable engine::cc::Mat4 inArmature_;
    bool borrowsProgram_ = false;
};

}  // namespace studio
}  // namespace celfray
