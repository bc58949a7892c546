// What all armatures of one version of an animation share.
#pragma once

#include <map>
#include <unordered_map>

#include "reading.hpp"

namespace celfray {
namespace detail {

class ArmatureModel {
public:
    struct Display {
        // Both are CFY_NONE for what is not a picture. A missing picture has no sprite.
        uint32_t image, sprite;
        // For a nested armature, the node that stands for it.
        uint32_t holder;
    };

    struct Bone {
        engine::Retained<studio::BoneData> data;
        uint32_t node;
        // Its parent's index here, or CFY_NONE.
        uint32_t parent;
        std::vector<Display> displays;
        // Whether it can show particles or an armature, which are engine nodes.
        bool showsNodes;
    };

    // For a scene or a layout, an action.
    struct Movement {
        std::string name;
        uint32_t action;
        int frames, blendFrames, passFrames;
        float speed;
        bool loops;
    };

    static std::shared_ptr<ArmatureModel> of(const Animation& animation) {
        std::weak_ptr<ArmatureModel>& known = live()[animation.info().identity];
        std::shared_ptr<ArmatureModel> model = known.lock();
        if (model) return model;
        model.reset(new ArmatureModel(animation));
        known = model;
        return model;
    }

    ~ArmatureModel() { live().erase(identity_); }

    const Animation& animation() const { return data_->animation; }
    // Whether its file has been reloaded.
    bool isOutdated() const { return animation().info().identity != identity_; }
    bool isArmature() const { return isArmature_; }
    // Each after its parent. A scene has none.
    const std::vector<Bone>& bones() const { return bones_; }
    const std::vector<Movement>& movements() const { return movements_; }
    studio::ArmatureData* armatureData() const { return data_; }

    // Null if there is none.
    const Bone* bone(const std::string& name) const {
        const auto found = boneByName_.find(name);
        return found == boneByName_.end() ? nullptr : &bones_[found->second];
    }

    // By its file's bytes or in UTF-8. With the failure, if there is none.
    Result<const Movement*> movement(const std::string& name) const {
        const Result<uint32_t> action = animation().findAction(name);
        if (!action) return Status(action);
        if (*action >= movements_.size()) return Status(CFY_ERROR_NOT_FOUND, data_->name + ": it has no movements");
        return Result<const Movement*>(Status(), &movements_[*action]);
    }

    // This holds every key, so it is made only when a game asks.
    studio::AnimationData* animationData() {
        if (!animationData_) animationData_ = readMovements(animation());
        return animationData_;
    }
    studio::AnimationData* animationDataIfMade() const { return animationData_; }

    // Those of its whole file.
    const engine::ByName<studio::TextureData>& textures() {
        const uint32_t count = textures_.empty() ? animation().armatureData()->texture_count : 0;
        for (uint32_t index = 0; index < count; ++index) {
            studio::TextureData* texture = readTexture(animation(), index);
            textures_.insert(texture->name, texture);
        }
        return textures_;
    }

private:
    explicit ArmatureModel(const Animation& animation) : data_(studio::ArmatureData::create()) {
        const cfy_animation_info info = animation.info();
        const Result<cfy_armature_data> about = animation.armatureData();
        identity_ = info.identity;
        isArmature_ = static_cast<bool>(about);
        data_->animation = animation.share();
        data_->name = about ? about->name : info.name;
        if (!about) {
            addActions(info.action_count);
            return;
        }
        data_->dataVersion = about->version;
        const std::string path = info.path;
        // The path of a later armature ends in its name, which may have slashes.
        const std::string file = path.substr(0, path.rfind("#" + std::string(info.name)));
        for (uint32_t bone = 0; bone < about->bone_count; ++bone) addBone(bone, file.substr(0, file.rfind('/') + 1));
        for (uint32_t movement = 0; movement < about->movement_count; ++movement) addMovement(movement);
    }

    // Never destroyed: a node may outlive the program's statics.
    static std::map<uint64_t, std::weak_ptr<ArmatureModel>>& live() {
        static auto* models = new std::map<uint64_t, std::weak_ptr<ArmatureModel>>;
        return *models;
    }

    void addBone(uint32_t index, const std::string& folder) {
        const cfy_bone_data stated = *animation().boneData(index);
        const auto parent = boneByName_.find(stated.parent);
        Bone bone = {studio::BoneData::create(), stated.node, CFY_NONE, {}, false};
        if (*stated.parent && parent != boneByName_.end()) bone.parent = parent->second;
        bone.data->name = stated.name;
        bone.data->parentName = stated.parent;
        bone.data->setPlace(stated.place);
        uint32_t holder = stated.node;
        for (uint32_t number = 0; number < stated.display_count; ++number) {
            const cfy_display_data display = *animation().displayData(index, number);
            Display shown = {CFY_NONE, CFY_NONE, CFY_NONE};
            if (display.kind == CFY_DISPLAY_IMAGE && display.image != CFY_NONE) {
                shown.image = display.image;
                shown.sprite = animation().image(display.image)->sprite;
            } else if (display.kind == CFY_DISPLAY_ARMATURE) {
                holder = nextChild(stated.node, holder);
                shown.holder = holder;
            }
            bone.data->addDisplayData(readDisplay(display, folder, animation().armatureData()->version));
            bone.displays.push_back(shown);
            bone.showsNodes = bone.showsNodes || display.kind != CFY_DISPLAY_IMAGE;
        }
        data_->addBoneData(bone.data);
        boneByName_[stated.name] = index;
        bones_.push_back(bone);
    }

    // The nodes that stand for a bone's nested armatures are its first children.
    uint32_t nextChild(uint32_t bone, uint32_t after) const {
        uint32_t node = after + 1;
        while (animation().node(node) && animation().node(node)->parent != bone) ++node;
        return node;
    }

    void addMovement(uint32_t index) {
        const cfy_movement_data stated = *animation().movementData(index);
        const uint32_t action = *animation().findAction(stated.name);
        // Of two with one name, only the first is an action.
        if (action != movements_.size()) return;
        movements_.push_back(Movement{stated.name, action, stated.frames, stated.blend_frames, stated.pass_frames,
                                      stated.speed, stated.loops != 0});
    }

    void addActions(uint32_t count) {
        for (uint32_t index = 0; index < count; ++index) {
            const cfy_action_info action = *animation().action(index);
            const int frames = static_cast<int>(action.last_frame) + 1;
            movements_.push_back(Movement{action.name, index, frames, 0, 0, 1, action.loops == CFY_FOREVER});
        }
    }

    engine::Retained<studio::ArmatureData> data_;
    uint64_t identity_ = 0;
    bool isArmature_ = false;
    std::vector<Bone> bones_;
    std::unordered_map<std::string, uint32_t> boneByName_;
    // By action.
    std::vector<Movement> movements_;
    engine::Retained<studio::AnimationData> animationData_;
    engine::ByName<studio::TextureData> textures_;
};

}  // namespace detail
}  // namespace celfray
