// A bone's list of displays, and which of them it shows.
#pragma once

#include "../armature.hpp"

namespace celfray {
namespace studio {

inline bool DisplayManager::init(Bone* bone) {
    bone_ = bone;
    initDisplayList(bone->getBoneData());
    return true;
}

inline void DisplayManager::initDisplayList(BoneData* data) {
    displays_.clear();
    if (!data) return;
    for (DisplayData* stated : data->displayDataList) displayFor(-1)->describe(stated);
}

// The armature can then draw the file's pictures itself, and what it makes comes from its own file.
inline void DisplayManager::takeFromFile() {
    const ssize_t count = std::min(displays_.size(), static_cast<ssize_t>(bone_->stated_->displays.size()));
    for (ssize_t index = 0; index < count; ++index) {
        DecorativeDisplay* display = displays_.at(index);
        if (display->data_ != bone_->stated_->data->displayDataList.at(index)) continue;
        display->isFromFile_ = true;
        display->stated_ = bone_->stated_->displays[static_cast<size_t>(index)];
        display->frame_ = bone_->_armature->frames_->at(display->stated_.sprite);
    }
}

// Displays that the game has put in stay.
inline void DisplayManager::followReload() {
    const engine::cc::Vector<DisplayData*>& stated = bone_->stated_->data->displayDataList;
    const bool showsFromFile = current_ && current_->isFromFile_;
    if (showsFromFile) setCurrentDecorativeDisplay(nullptr);
    for (ssize_t index = 0; index < std::max(displays_.size(), stated.size()); ++index) {
        if (index < displays_.size() && !displays_.at(index)->isFromFile_) continue;
        displayFor(static_cast<int>(index))->describe(index < stated.size() ? stated.at(index) : DisplayData::create());
    }
    takeFromFile();
    if (showsFromFile) setCurrentDecorativeDisplay(getDecorativeDisplayByIndex(index_));
}

inline void DisplayManager::leaveArmature() {
    for (DecorativeDisplay* display : displays_) {
        display->isFromFile_ = false;
        if (display->node_ && display->node_->getParent() == bone_->_armature) display->node_->setParent(nullptr);
    }
    if (madeNode() && madeNode()->getParent() == bone_->_armature) madeNode()->setParent(nullptr);
}

// The game may hold on to any of them.
inline void DisplayManager::leaveBone() {
    if (current_) displays_.pushBack(current_);
    for (DecorativeDisplay* display : displays_) {
        display->setDisplay(nullptr);
        display->bone_ = nullptr;
    }
    displays_.clear();
    current_ = nullptr;
    bone_ = nullptr;
}

inline DecorativeDisplay* DisplayManager::displayFor(int index) {
    if (DecorativeDisplay* display = getDecorativeDisplayByIndex(index)) return display;
    displays_.pushBack(DecorativeDisplay::create());
    displays_.back()->bone_ = bone_;
    return displays_.back();
}

inline void DisplayManager::showAgainIfCurrent(int index) {
    if (index != index_) return;
    index_ = -1;
    changeDisplayWithIndex(index, false);
}

inline void DisplayManager::addDisplay(DisplayData* data, int index) {
    DisplayData* copy = data->displayType == CS_DISPLAY_SPRITE ? SpriteDisplayData::create() : DisplayData::create();
    copy->copy(data);
    displayFor(index)->describe(copy);
    showAgainIfCurrent(index);
}

inline void DisplayManager::addDisplay(engine::Node* node, int index) {
    const engine::Retained<engine::Node> alive(node);
    DecorativeDisplay* display = displayFor(index);
    // As in the engine, it keeps the outlines of the picture that it replaces.
    display->getColliderDetector();
    display->setDisplay(node);
    if (Skin* skin = dynamic_cast<Skin*>(node)) {
        dressSkin(skin, display);
    } else if (dynamic_cast<engine::cc::ParticleSystemQuad*>(node)) {
        // The armature updates and draws it, in its own space.
        node->removeFromParent();
        node->cleanup();
        display->setDisplayData(ParticleDisplayData::create());
    } else if (Armature* armature = dynamic_cast<Armature*>(node)) {
        armature->setParentBone(bone_);
        display->setDisplayData(ArmatureDisplayData::create());
        display->data_->displayName = armature->getName();
    } else {
        display->setDisplayData(DisplayData::create());
    }
    showAgainIfCurrent(index);
}

// It hangs as the picture that it replaces did; a new one, as the last picture before it.
inline void DisplayManager::dressSkin(Skin* skin, DecorativeDisplay* display) {
    SpriteDisplayData* data = SpriteDisplayData::create();
    const ssize_t nearest = display->data_ ? displays_.getIndex(display) : displays_.size() - 2;
    for (ssize_t index = nearest; index >= 0; --index) {
        const SpriteDisplayData* earlier = dynamic_cast<SpriteDisplayData*>(displays_.at(index)->getDisplayData());
        if (!earlier) continue;
        data->skinData.copy(&earlier->skinData);
        break;
    }
    display->setDisplayData(data);
    if (TextureData* texture = textureDataOf(skin->getDisplayName())) {
        skin->setAnchorPoint(engine::Vec2(texture->pivotX, texture->pivotY));
        display->takeOutlines(texture);
    }
    skin->setBone(bone_);
    skin->setSkinData(data->skinData);
}

inline TextureData* DisplayManager::textureDataOf(const std::string& displayName) const {
    const std::string name = DisplayData::changeDisplayToTexture(displayName);
    TextureData* registered = ArmatureDataManager::getInstance()->getTextureData(name);
    return registered || !bone_->_armature ? registered : bone_->_armature->model_->textures().at(name);
}

inline void DisplayManager::removeDisplay(int index) {
    DecorativeDisplay* display = getDecorativeDisplayByIndex(index);
    if (!display)
        return detail::report("bone `" + std::string(bone_->getName()) + "` has no display " + std::to_string(index));
    if (index == index_) showIndex(-1);
    // As in the engine, the index on show stays as it is, though the displays have moved.
    if (display != current_) display->unlinkNode();
    displays_.erase(index);
}

inline void DisplayManager::changeDisplayWithIndex(int index, bool force) {
    if (index >= displays_.size())
        return detail::report("bone `" + std::string(bone_->getName()) + "` has no display " + std::to_string(index));
    isForced_ = force;
    showIndex(index);
}

inline void DisplayManager::changeDisplayWithName(const std::string& name, bool force) {
    for (int index = 0; index < displays_.size(); ++index) {
        if (displays_.at(index)->data_->displayName == name) return changeDisplayWithIndex(index, force);
    }
}

inline void DisplayManager::showIndex(int index) {
    if (index == index_) return;
    index_ = index;
    setCurrentDecorativeDisplay(getDecorativeDisplayByIndex(index));
}

inline void DisplayManager::setCurrentDecorativeDisplay(DecorativeDisplay* display) {
    if (current_ && current_->detector_) current_->detector_->setActive(false);
    bone_->setChildArmature(nullptr);
    current_ = display;
    if (!display) return;
    if (!display->bone_) display->bone_ = bone_;
    if (display->detector_) display->detector_->setActive(true);
    engine::Node* shown = display->isPlainPicture() && isVisible_ ? madeNode() : node();
    if (!shown) return;
    if (Armature* armature = dynamic_cast<Armature*>(shown)) {
        bone_->setChildArmature(armature);
        armature->setParentBone(bone_);
    }
    if (auto* particles = dynamic_cast<engine::cc::ParticleSystemQuad*>(shown)) particles->resetSystem();
    shown->setVisible(isVisible_);
    bone_->updateColor();
}

inline engine::Node* DisplayManager::nodeToDraw() const {
    if (!current_ || (current_->isPlainPicture() && isVisible_)) return nullptr;
    const bool isPosedWithin =
        current_->isFromFile_ && current_->stated_.holder != CFY_NONE && bone_->_armature->isPosed_;
    return isPosedWithin ? nullptr : node();
}

inline void DisplayManager::describeTo(cfy_override& changes) const {
    const bool isSceneNode = bone_->isKeyed() && !bone_->stated_;
    if (isSceneNode && !current_) return;
    changes.show = CFY_SHOW_NOTHING;
    if (!current_ || !current_->isFromFile_ || !bone_->isShown() || nodeToDraw()) return;
    // A posed armature shows the armatures that its file nests, so that they are posed with it.
    if (current_->stated_.holder != CFY_NONE) changes.show = CFY_SHOW_KEYED;
    if (current_->stated_.image == CFY_NONE) return;
    changes.show = CFY_SHOW_OWN;
    changes.image = current_->stated_.image;
}

inline bool DisplayManager::containPoint(const engine::Vec2& point) {
    if (!isVisible_ || getDisplayRenderNodeType() != CS_DISPLAY_SPRITE) return false;
    const engine::Node* child = node()->getChildByTag(0);
    const engine::Node* picture = child ? child : node();
    const engine::Size size = picture->getContentSize();
    return engine::Rect(0, 0, size.width, size.height).containsPoint(picture->convertToNodeSpace(point));
}

}  // namespace studio
}  // namespace celfray
