// One of the things that a bone can show, under the names of cocostudio::DecorativeDisplay.
#pragma once

#include "../data/manager.hpp"
#include "colliders.hpp"
#include "skin.hpp"

namespace celfray {

class Armature;

namespace studio {

// A picture from the file has no node, and is drawn with the rest of its armature, until the game asks for one.
class DecorativeDisplay : public engine::Ref {
public:
    static DecorativeDisplay* create() { return engine::autoreleased(new DecorativeDisplay); }
    ~DecorativeDisplay() override { unlinkNode(); }
    virtual bool init() { return true; }

    virtual void setDisplay(engine::Node* display) {
        if (display != node_) unlinkNode();
        node_ = display;
        isMade_ = true;
        isLent_ = true;
        isFromFile_ = false;
        frame_ = nullptr;
    }
    virtual engine::Node* getDisplay() const {
        isLent_ = true;
        return node();
    }

    virtual void setDisplayData(DisplayData* data) { data_ = data; }
    virtual DisplayData* getDisplayData() const { return data_; }

    virtual void setColliderDetector(ColliderDetector* detector) {
        detector_ = detector;
        outlines_ = nullptr;
    }
    inline virtual ColliderDetector* getColliderDetector() const;

private:
    friend class DisplayManager;

    // Forgets its node, and will make one from `data`.
    void describe(DisplayData* data) {
        setDisplay(nullptr);
        data_ = data;
        isMade_ = false;
        isLent_ = false;
    }

    bool isPlainPicture() const { return isFromFile_ && !isLent_ && data_->displayType == CS_DISPLAY_SPRITE; }

    engine::Node* node() const;
    engine::Node* makeNode() const;
    Skin* makeSkin() const;
    engine::Node* makeParticles() const;
    void takeOutlines(TextureData* texture);
    // Clears the pointers that its node has to the bone or the armature.
    void unlinkNode();

    Bone* bone_ = nullptr;
    engine::Retained<DisplayData> data_;
    mutable engine::Retained<engine::Node> node_;
    mutable bool isMade_ = true;
    // Whether the game may have changed the node.
    mutable bool isLent_ = false;
    // Whether `stated_` refers to the animation of the bone's armature.
    bool isFromFile_ = false;
    detail::ArmatureModel::Display stated_ = {CFY_NONE, CFY_NONE, CFY_NONE};
    engine::Retained<engine::SpriteFrame> frame_;
    // What the detector is to be made from.
    mutable engine::Retained<TextureData> outlines_;
    mutable engine::Retained<ColliderDetector> detector_;
};

}  // namespace studio
}  // namespace celfray
