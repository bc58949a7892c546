// Chooses what a bone shows, under the names of cocostudio::DisplayManager.
#pragma once

#include "decorative_display.hpp"

namespace celfray {
namespace studio {

class DisplayManager : public engine::Ref {
public:
    static DisplayManager* create(Bone* bone) {
        DisplayManager* manager = engine::autoreleased(new DisplayManager);
        return manager->init(bone) ? manager : nullptr;
    }
    bool init(Bone* bone);
    inline virtual void initDisplayList(BoneData* data);

    // In place of the display at `index`; if there is none, as the last.
    void addDisplay(DisplayData* data, int index);
    void addDisplay(engine::Node* display, int index);
    void removeDisplay(int index);
    const engine::cc::Vector<DecorativeDisplay*>& getDecorativeDisplayList() const { return displays_; }
    virtual DecorativeDisplay* getDecorativeDisplayByIndex(int index) const {
        return engine::itemOrNull(displays_, index);
    }

    // A negative index shows nothing. Without `force`, the bone's next key chooses again.
    void changeDisplayWithIndex(int index, bool force);
    void changeDisplayWithName(const std::string& name, bool force);
    void changeDisplayByIndex(int index, bool force) { changeDisplayWithIndex(index, force); }
    void changeDisplayByName(const std::string& name, bool force) { changeDisplayWithName(name, force); }
    virtual void setForceChangeDisplay(bool force) { isForced_ = force; }
    virtual bool isForceChangeDisplay() const { return isForced_; }

    int getCurrentDisplayIndex() const { return index_; }
    inline virtual void setCurrentDecorativeDisplay(DecorativeDisplay* display);
    virtual DecorativeDisplay* getCurrentDecorativeDisplay() const { return current_; }
    engine::Node* getDisplayRenderNode() const { return current_ ? current_->getDisplay() : nullptr; }
    DisplayType getDisplayRenderNodeType() const { return node() ? current_->data_->displayType : CS_DISPLAY_MAX; }

    // As in the engine, this does nothing while the bone shows nothing.
    virtual void setVisible(bool visible) {
        if (!node()) return;
        isVisible_ = visible;
        node()->setVisible(visible);
    }
    virtual bool isVisible() const { return isVisible_; }

    engine::Size getContentSize() const { return node() ? node()->getContentSize() : engine::Size::ZERO; }
    engine::Rect getBoundingBox() const { return node() ? node()->getBoundingBox() : engine::Rect::ZERO; }
    engine::Vec2 getAnchorPoint() const { return node() ? node()->getAnchorPoint() : engine::Vec2::ZERO; }
    engine::Vec2 getAnchorPointInPoints() const {
        return node() ? node()->getAnchorPointInPoints() : engine::Vec2::ZERO;
    }

    // Whether a point of the world lies in the untrimmed box of the picture on show.
    inline virtual bool containPoint(const engine::Vec2& point);
    virtual bool containPoint(float x, float y) { return containPoint(engine::Vec2(x, y)); }

private:
    friend class celfray::Armature;
    friend class celfray::Bone;
    friend class DecorativeDisplay;

    engine::Node* node() const { return current_ ? current_->node() : nullptr; }
    // Null if the picture has none yet.
    engine::Node* madeNode() const { return current_ ? static_cast<engine::Node*>(current_->node_) : nullptr; }
    // Null if the manager draws what the bone shows.
    engine::Node* nodeToDraw() const;
    void describeTo(cfy_override& changes) const;

    DecorativeDisplay* displayFor(int index);
    void showAgainIfCurrent(int index);
    void showIndex(int index);
    void dressSkin(Skin* skin, DecorativeDisplay* display);
    TextureData* textureDataOf(const std::string& displayName) const;
    void takeFromFile();
    void followReload();
    void leaveArmature();
    void leaveBone();
    void update(float dt);
    void updateCollider();
    void draw(engine::cc::Renderer* renderer, const engine::cc::Mat4& transform, uint32_t flags);

    Bone* bone_ = nullptr;
    engine::cc::Vector<DecorativeDisplay*> displays_;
    engine::Retained<DecorativeDisplay> current_;
    int index_ = -1;
    bool isForced_ = false;
    bool isVisible_ = true;
};

}  // namespace studio
}  // namespace celfray
