// A Cocos Studio 1.x armature as one node, under the names of cocostudio::Armature. It plays scenes and layouts too.
#pragma once

#include "../nodes/shared_manager.hpp"
#include "armature_animation.hpp"

namespace celfray {

namespace studio {
class BatchNode;
}

class Armature : public engine::Node, public engine::cc::BlendProtocol {
public:
    // With no bones, for addBone.
    static Armature* create() { return create(std::string()); }
    // By its name once its file is loaded, or by that file. Null, after a report, if there is none.
    static Armature* create(const std::string& nameOrPath, Bone* parentBone = nullptr) {
        Armature* node = engine::autoreleased(new Armature);
        return node->init(nameOrPath, parentBone) ? node : nullptr;
    }
    static Armature* create(const Animation& animation) {
        Armature* node = engine::autoreleased(new Armature);
        return node->initWithAnimation(animation) ? node : nullptr;
    }

    Armature() : shared_(detail::SharedManager::get()) {}
    ~Armature() override { clear(); }

    bool init() override { return init(std::string()); }
    inline virtual bool init(const std::string& nameOrPath);
    virtual bool init(const std::string& nameOrPath, Bone* parentBone) {
        _parentBone = parentBone;
        return init(nameOrPath);
    }
    bool initWithAnimation(const Animation& animation);

    virtual ArmatureAnimation* getAnimation() const { return _animation; }
    inline virtual void setAnimation(ArmatureAnimation* animation);
    virtual studio::ArmatureData* getArmatureData() const { return _armatureData; }
    virtual void setArmatureData(studio::ArmatureData* data) {
        heldData_ = data;
        _armatureData = data;
    }

    // Null if there is no such bone. In a scene, every node counts as one, and `arm/hand` is a path.
    inline virtual Bone* getBone(const std::string& name) const;
    const engine::ByName<Bone>& getBoneDic() const { return _boneDic; }
    // The topmost whose picture covers that point of the world.
    Bone* getBoneAtPoint(float x, float y) const;
    inline virtual void addBone(Bone* bone, const std::string& parentName);
    inline virtual void changeBoneParent(Bone* bone, const std::string& parentName);
    inline virtual void removeBone(Bone* bone, bool recursion);
    // The bone that shows this armature.
    inline virtual void setParentBone(Bone* bone);
    virtual Bone* getParentBone() const { return _parentBone; }

    inline engine::Rect getBoundingBox() const override;
    // The content size and the anchor refer to the box round the pose at this call, and the node's own space stays the
    // armature's.
    inline virtual void updateOffsetPoint();
    virtual const engine::Vec2& getOffsetPoints() const { return _offsetPoint; }
    inline void setAnchorPoint(const engine::Vec2& anchor) override;
    const engine::Vec2& getAnchorPointInPoints() const override { return _realAnchorPointInPoints; }
    virtual bool getArmatureTransformDirty() const { return _transformDirty; }

    // Takes the place of the usual blend. A bone with another blend keeps that.
    void setBlendFunc(const engine::cc::BlendFunc& blend) override { _blendFunc = blend; }
    const engine::cc::BlendFunc& getBlendFunc() const override { return _blendFunc; }
    virtual void setVersion(float version) { _version = version; }
    virtual float getVersion() const { return _version; }
    virtual void setBatchNode(studio::BatchNode* batch) { _batchNode = batch; }
    virtual studio::BatchNode* getBatchNode() const { return _batchNode; }

    void onEnter() override {
        engine::Node::onEnter();
        scheduleUpdate();
    }
    void onExit() override {
        engine::Node::onExit();
        unscheduleUpdate();
    }
    inline void update(float dt) override;

    // Its children take their turns among the bones, so `draw` visits them.
    using engine::Node::visit;
    inline void visit(engine::cc::Renderer* renderer, const engine::cc::Mat4& parentTransform,
                      uint32_t parentFlags) override;
    using engine::Node::draw;
    inline void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags) override;
#if CELFRAY_ENGINE == 3
    inline virtual void drawContour();
#endif

protected:
    // Subclasses of the engine's use these.
    ArmatureAnimation* _animation = nullptr;
    studio::ArmatureData* _armatureData = nullptr;
    studio::BatchNode* _batchNode = nullptr;
    Bone* _parentBone = nullptr;
    float _version = 0;
    engine::ByName<Bone> _boneDic;
    engine::cc::BlendFunc _blendFunc = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
    engine::Vec2 _offsetPoint, _realAnchorPointInPoints;

private:
    friend class ArmatureAnimation;
    friend class Bone;
    friend class studio::DecorativeDisplay;
    friend class studio::DisplayManager;
    friend class studio::Skin;

    using Bones = std::vector<engine::Retained<Bone>>;

    Manager& manager() const { return shared_->manager(); }
    Armature* outermost();

    bool initFromData(studio::ArmatureData* data);
    void clear();
    // Brings its instance to the present, and to the latest version of its file.
    void catchUp() const;
    void followReload();
    void setPosed(bool posed);
    void takeParentJoint();

    void addStatedBone(const detail::ArmatureModel::Bone& stated);
    void addBoneFromData(studio::BoneData* data, studio::ArmatureData* all);
    void adopt(Bone* bone);
    void bind(Bone* bone, uint32_t node);
    void unbind(Bone* bone);
    void rebindBones();
    // Null for a node that has none. A scene's are made when they are asked for.
    Bone* boneAt(uint32_t node) const { return node < byNode_.size() ? byNode_[node] : nullptr; }
    Bone* sceneBoneAt(uint32_t node);
    void followKeys();
    void restartKeys();
    void handOverChanges() const;

    // What multiplies the colour of every picture.
    cfy_color tint() const;
    void drawAmongNodes(const engine::ListRenderer::Call& call);

    std::shared_ptr<detail::SharedManager> shared_;
    cfy_instance id_ = 0;
    // Of detail::Frames, and of the shared manager's textures, when it last looked.
    unsigned framesRevision_ = 0, texturesRevision_ = 0;
    // Whether `pose` has set it, and not `play`.
    bool isPosed_ = false;
    bool wasDrawn_ = false;
    // Those of its bones that are its children.
    ssize_t childBones_ = 0;
    Bones followed_;
    std::vector<Bone*> byNode_;
    // Those of the file that the game has removed, which a reload does not bring back.
    std::set<std::string> removedBones_;
    std::shared_ptr<detail::ArmatureModel> model_;
    std::shared_ptr<const detail::Frames> frames_;
    engine::Retained<ArmatureAnimation> heldAnimation_;
    engine::Retained<studio::ArmatureData> heldData_;
    engine::ListRenderer renderer_;
};

namespace studio {

// Neighbouring armatures share their draw calls anyway, so this is a plain node.
class BatchNode : public engine::Node {
public:
    static BatchNode* create() {
        BatchNode* node = engine::autoreleased(new BatchNode);
        return node->init() ? node : nullptr;
    }

    using engine::Node::addChild;
    void addChild(engine::Node* child, int z, int tag) override { engine::Node::addChild(told(child, this), z, tag); }
    void addChild(engine::Node* child, int z, engine::NameArgument name) override {
        engine::Node::addChild(told(child, this), z, name);
    }
    void removeChild(engine::Node* child, bool cleanup = true) override {
        engine::Node::removeChild(told(child, nullptr), cleanup);
    }

private:
    static engine::Node* told(engine::Node* child, BatchNode* batch) {
        if (Armature* armature = dynamic_cast<Armature*>(child)) armature->setBatchNode(batch);
        return child;
    }
};

}  // namespace studio
}  // namespace celfray

// These classes call each other, so their methods come after all of them.
#include "methods/armature_bones.hpp"
#include "methods/armature_drawing.hpp"
#include "methods/armature_life.hpp"
#include "methods/bone_pose.hpp"
#include "methods/bone_tree.hpp"
#include "methods/display_choice.hpp"
#include "methods/display_nodes.hpp"
#include "methods/events.hpp"
#include "methods/playing.hpp"
