// One bone of an armature, under the names of cocostudio::Bone.
#pragma once

#include "../../override.hpp"
#include "displays/display_manager.hpp"

namespace celfray {

// As in the engine, its position, scale, rotation and colour add to what its keys give it. Nodes that are added as its
// children hang on it: they are drawn over its picture, in its colour.
//
// A bone costs nothing in a frame until the game changes it or asks for its displays. From then on it is *followed*:
// its armature tells it of each key, and hands its changes to the manager.
class Bone : public engine::Node {
public:
    static Bone* create() { return create(std::string()); }
    static Bone* create(const std::string& name) {
        Bone* bone = engine::autoreleased(new Bone);
        return bone->init(name) ? bone : nullptr;
    }
    inline ~Bone() override;

    bool init() override { return init(std::string()); }
    virtual bool init(const std::string& name) {
        setName(name);
        return true;
    }

    inline virtual void setBoneData(studio::BoneData* data);
    inline virtual studio::BoneData* getBoneData() const;
    // Armature::addBone and removeBone call this.
    inline virtual void setArmature(Armature* armature);
    virtual Armature* getArmature() const { return _armature; }

    // Displays.
    inline virtual studio::DisplayManager* getDisplayManager() const;
    void addDisplay(studio::DisplayData* data, int index) { getDisplayManager()->addDisplay(data, index); }
    void addDisplay(engine::Node* display, int index) { getDisplayManager()->addDisplay(display, index); }
    void removeDisplay(int index) { getDisplayManager()->removeDisplay(index); }
    void changeDisplayWithIndex(int index, bool force) { getDisplayManager()->changeDisplayWithIndex(index, force); }
    void changeDisplayWithName(const std::string& name, bool force) {
        getDisplayManager()->changeDisplayWithName(name, force);
    }
    void changeDisplayByIndex(int index, bool force) { changeDisplayWithIndex(index, force); }
    void changeDisplayByName(const std::string& name, bool force) { changeDisplayWithName(name, force); }
    engine::Node* getDisplayRenderNode() { return getDisplayManager()->getDisplayRenderNode(); }
    studio::DisplayType getDisplayRenderNodeType() { return getDisplayManager()->getDisplayRenderNodeType(); }
    inline virtual studio::ColliderDetector* getColliderDetector() const;
    inline virtual void setChildArmature(Armature* armature);
    inline virtual Armature* getChildArmature() const;
    // Whether it keeps its display when a movement has no track for it.
    inline virtual void setIgnoreMovementBoneData(bool ignore);
    virtual bool isIgnoreMovementBoneData() const { return keepsDisplay_; }
    virtual bool getIgnoreMovementBoneData() const { return isIgnoreMovementBoneData(); }
    // These two are not in the engine: the frame or the particle file on show; else empty.
    std::string getDisplayName() const { return shownName(studio::CS_DISPLAY_SPRITE); }
    std::string getParticleFile() const { return shownName(studio::CS_DISPLAY_PARTICLE); }

    // Other bones.
    void addChildBone(Bone* child);
    // That bone then shows nothing until it gets a parent again; with `recursion`, neither do those under it.
    void removeChildBone(Bone* child, bool recursion);
    using engine::Node::removeFromParent;
    void removeFromParent(bool recursion) {
        if (_parentBone) _parentBone->removeChildBone(this, recursion);
    }
    void setParentBone(Bone* parent);
    Bone* getParentBone() { return _parentBone; }

    // Where it is. In a nested armature, that is in the space of the outermost.
    virtual engine::cc::Mat4 getNodeToArmatureTransform() const { return engine::matrixOf(joint().transform); }
    using engine::Node::getNodeToParentTransform;
    inline const engine::cc::Mat4& getNodeToParentTransform() const override;
    inline engine::cc::Mat4 getNodeToWorldTransform() const override;
    // Each call fills these afresh.
    inline virtual studio::BaseData* getWorldInfo() const;
    inline virtual studio::FrameData* getTweenData() const;

    // These last until its next key.
    inline void setLocalZOrder(int z) override;
    inline int getLocalZOrder() const override;
    inline virtual void setBlendFunc(const engine::cc::BlendFunc& blend);
    inline virtual engine::cc::BlendFunc getBlendFunc();
    // Gives it the z of its keys again.
    void updateZOrder() { hasOwnZ_ = !isKeyed(); }
    inline void updateColor() override;

    // The engine needs to be told of a change, and Celfray does not.
    virtual void setTransformDirty(bool dirty) { isTransformDirty_ = dirty; }
    virtual bool isTransformDirty() { return isTransformDirty_; }
    virtual void setBlendDirty(bool dirty) { isBlendDirty_ = dirty; }
    virtual bool isBlendDirty() { return isBlendDirty_; }

    // Moves what it shows on.
    inline void update(float dt) override;

    // Each of the node's other setters comes through one of these.
    using engine::Node::addChild;
    using engine::Node::setPosition;
    void setPosition(float x, float y) override { followed()->Node::setPosition(x, y); }
    void setScale(float scale) override { followed()->Node::setScale(scale); }
    void setScale(float x, float y) override { followed()->Node::setScale(x, y); }
    void setScaleX(float scale) override { followed()->Node::setScaleX(scale); }
    void setScaleY(float scale) override { followed()->Node::setScaleY(scale); }
    void setRotation(float degrees) override { followed()->Node::setRotation(degrees); }
    void setRotationSkewX(float degrees) override { followed()->Node::setRotationSkewX(degrees); }
    void setRotationSkewY(float degrees) override { followed()->Node::setRotationSkewY(degrees); }
    void setSkewX(float skew) override { followed()->Node::setSkewX(skew); }
    void setSkewY(float skew) override { followed()->Node::setSkewY(skew); }
    void addChild(engine::Node* child, int z, int tag) override { followed()->Node::addChild(child, z, tag); }
    void addChild(engine::Node* child, int z, engine::NameArgument name) override {
        followed()->Node::addChild(child, z, name);
    }
    inline void setParent(engine::Node* parent) override;
    // It keeps its child bones.
    inline void removeAllChildrenWithCleanup(bool cleanup) override;

protected:
    Armature* _armature = nullptr;
    Bone* _parentBone = nullptr;

private:
    friend class Armature;
    friend class ArmatureAnimation;
    friend class studio::DecorativeDisplay;
    friend class studio::DisplayManager;

    // In place of a key's index.
    enum { NO_KEY = -1, BLENDING = -2 };

    // Has its armature follow it from now on.
    Bone* followed() const;
    // Whether it is one of the file's nodes.
    bool isKeyed() const { return _armature && !isAdded_ && node_ != CFY_NONE; }
    // As its keys alone have it.
    cfy_node_pose keyedPose() const;
    cfy_joint joint() const;
    bool findKey(cfy_key_data& key) const;
    std::string shownName(studio::DisplayType type) const;

    void startMovement();
    void startPass(int frames);
    void followKeys(const cfy_state& state);
    cfy_override changes() const;
    void handOverChanges();
    void handOverParent();
    void cutOff(bool recursion);
    bool isShown() const;
    std::vector<engine::Node*> hungNodes() const;
    void tintHungNodes();
    cfy_color shownColor() const;
    bool hasNodesToDraw() const;
    void drawNodes(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags);

    uint32_t node_ = CFY_NONE;
    // Null for a bone that the game has added, and in a scene.
    const detail::ArmatureModel::Bone* stated_ = nullptr;
    bool isAdded_ = false;
    mutable bool isFollowed_ = false;
    // Whether it has been taken from its parent.
    bool isCutOff_ = false;
    bool keepsDisplay_ = false;
    bool hasOwnZ_ = false;
    bool hasOwnBlend_ = false;
    bool isTransformDirty_ = false;
    bool isBlendDirty_ = false;
    // The index of the key that it last came to.
    int key_ = NO_KEY;
    cfy_color keyedColor_ = {255, 255, 255, 255};
    engine::cc::BlendFunc blend_ = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
    // What the manager has; null for nothing.
    std::unique_ptr<cfy_override> handedOver_;
    engine::Retained<engine::Node> childArmature_;
    // These are made when they are first needed.
    mutable engine::Retained<studio::BoneData> data_;
    mutable engine::Retained<studio::DisplayManager> displays_;
    mutable engine::Retained<studio::BaseData> worldInfo_;
    mutable engine::Retained<studio::FrameData> tweenData_;
};

}  // namespace celfray
