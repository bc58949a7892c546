// Loads armature files and their sheets, under the names of cocostudio::ArmatureDataManager.
#pragma once

#include "../../assets/assets.hpp"
#include "model.hpp"

namespace celfray {
namespace studio {

class ArmatureDataManager : public engine::Ref {
public:
    static ArmatureDataManager* getInstance() {
        if (!instance()) instance() = new ArmatureDataManager;
        return instance();
    }

    // Forgets every file, and abandons background loads. The frames stay in SpriteFrameCache.
    static void destroyInstance() {
        ArmatureDataManager* manager = instance();
        instance() = nullptr;
        if (!manager) return;
        manager->forgetFiles();
        manager->release();
    }

    static ArmatureDataManager* sharedArmatureDataManager() { return getInstance(); }
    static void purge() { destroyInstance(); }

    virtual bool init() {
        armatures_.clear();
        animations_.clear();
        textures_.clear();
        unreadAnimations_.clear();
        unreadTextures_.clear();
        return true;
    }

    // With the sheets that the file names.
    void addArmatureFileInfo(const std::string& config) {
        loadsSheets_ = true;
        load(config, true);
    }

    void addArmatureFileInfo(const std::string& image, const std::string& plist, const std::string& config) {
        loadsSheets_ = false;
        addSpriteFrameFromFile(plist, image, config);
        load(config, false);
    }

    // `progress` is called once for each file, with the share of those asked for that have been loaded.
    void addArmatureFileInfoAsync(const std::string& config, engine::Ref* target, engine::cc::SEL_SCHEDULE progress) {
        loadsSheets_ = true;
        loadAsync(config, true, target, progress);
    }

    void addArmatureFileInfoAsync(const std::string& image, const std::string& plist, const std::string& config,
                                  engine::Ref* target, engine::cc::SEL_SCHEDULE progress) {
        loadsSheets_ = false;
        addSpriteFrameFromFile(plist, image, config);
        loadAsync(config, false, target, progress);
    }

    // The frames outlast purges until `config` is removed.
    void addSpriteFrameFromFile(const std::string& plist, const std::string& image, const std::string& config = "") {
        Assets* assets = Assets::getInstance();
        if (!assets->load(plist)) return;
        engine::frameCache()->addSpriteFramesWithFile(plist, image);
        std::vector<engine::Retained<engine::SpriteFrame>> frames;
        for (const cfy_sprite& sprite : assets->library().sprites(plist))
            frames.push_back(engine::cachedFrame(sprite.key));
        files_[config].sheets[plist] = frames;
    }

    // Armatures that exist play on.
    virtual void removeArmatureFileInfo(const std::string& config) {
        const auto found = files_.find(config);
        if (found == files_.end()) return;
        const File file = found->second;
        files_.erase(found);
        for (const std::string& id : file.armatures) removeArmatureData(id);
        for (const std::string& id : file.animations) removeAnimationData(id);
        for (const std::string& id : file.textures) removeTextureData(id);
        for (const auto& sheet : file.sheets) engine::frameCache()->removeSpriteFramesFromFile(sheet.first);
        unload(config, file);
    }

    bool isAutoLoadSpriteFile() { return loadsSheets_; }

    void addArmatureData(const std::string& id, ArmatureData* data, const std::string& config = "") {
        files_[config].armatures.push_back(id);
        armatures_.insert(id, data);
    }
    ArmatureData* getArmatureData(const std::string& id) { return armatures_.at(id); }
    void removeArmatureData(const std::string& id) { armatures_.erase(id); }
    const engine::ByName<ArmatureData>& getArmatureDatas() const { return armatures_; }

    void addAnimationData(const std::string& id, AnimationData* data, const std::string& config = "") {
        files_[config].animations.push_back(id);
        unreadAnimations_.erase(id);
        animations_.insert(id, data);
    }
    AnimationData* getAnimationData(const std::string& id) {
        const auto unread = unreadAnimations_.find(id);
        return unread == unreadAnimations_.end() ? animations_.at(id) : unread->second->animationData();
    }
    void removeAnimationData(const std::string& id) {
        unreadAnimations_.erase(id);
        animations_.erase(id);
    }
    const engine::ByName<AnimationData>& getAnimationDatas() const {
        for (const auto& unread : unreadAnimations_) animations_.insert(unread.first, unread.second->animationData());
        return animations_;
    }

    void addTextureData(const std::string& id, TextureData* data, const std::string& config = "") {
        files_[config].textures.push_back(id);
        unreadTextures_.erase(id);
        textures_.insert(id, data);
    }
    TextureData* getTextureData(const std::string& id) {
        const auto unread = unreadTextures_.find(id);
        return unread == unreadTextures_.end() ? textures_.at(id) : unread->second->textures().at(id);
    }
    void removeTextureData(const std::string& id) {
        unreadTextures_.erase(id);
        textures_.erase(id);
    }
    const engine::ByName<TextureData>& getTextureDatas() const {
        for (const auto& unread : unreadTextures_) {
            if (TextureData* texture = unread.second->textures().at(unread.first))
                textures_.insert(unread.first, texture);
        }
        return textures_;
    }

private:
    using Model = std::shared_ptr<detail::ArmatureModel>;

    struct File {
        bool isLoaded = false;
        // Of its background load, while that lasts.
        unsigned ticket = 0;
        std::vector<Model> models;
        std::vector<std::string> armatures, animations, textures;
        std::map<std::string, std::vector<engine::Retained<engine::SpriteFrame>>> sheets;
    };

    ArmatureDataManager() = default;

    static ArmatureDataManager*& instance() {
        static ArmatureDataManager* manager = nullptr;
        return manager;
    }

    void load(const std::string& config, bool withSheets) {
        Assets* assets = Assets::getInstance();
        if (files_[config].isLoaded) return;
        Result<Animation> first = assets->load(config);
        if (!first || !detail::check(first->armatureData())) return;
        files_[config].isLoaded = true;
        if (withSheets) addSheetsOf(config, first->info().format);
        for (uint32_t index = 0; const Result<Animation> armature = assets->library().animationAt(config, index);
             ++index)
            addModel(config, detail::ArmatureModel::of(*armature));
        for (uint32_t index = 0, count = first->armatureData()->texture_count; index < count; ++index) {
            const std::string id = first->textureData(index)->name;
            files_[config].textures.push_back(id);
            unreadTextures_[id] = files_[config].models.front();
        }
    }

    void addSheetsOf(const std::string& config, const std::string& format) {
        // Such a file names none.
        if (format.find("XML") != std::string::npos) return;
        for (const std::string& sheet : detail::copyOf(Assets::getInstance()->library().files(config))) {
            const std::string stem = DisplayData::changeDisplayToTexture(sheet);
            const bool isPlist = sheet == stem + ".plist";
            if (isPlist && !engine::resolve((stem + ".png").c_str()).empty())
                addSpriteFrameFromFile(sheet, stem + ".png", config);
        }
    }

    void addModel(const std::string& config, const Model& model) {
        const std::string& id = model->armatureData()->name;
        files_[config].models.push_back(model);
        addArmatureData(id, model->armatureData(), config);
        files_[config].animations.push_back(id);
        unreadAnimations_[id] = model;
    }

    void loadAsync(const std::string& config, bool withSheets, engine::Retained<engine::Ref> target,
                   engine::cc::SEL_SCHEDULE progress) {
        const auto tell = [target, progress](float share) {
            if (target && progress) (static_cast<engine::Ref*>(target)->*progress)(share);
        };
        if (files_[config].isLoaded || files_[config].ticket) return tell(shareLoaded());
        ++asked_;
        ++waiting_;
        // Where the game has named the image, the one that the sheet states may not exist.
        using Textures = detail::AsyncLoads::Textures;
        const Textures textures = withSheets ? Textures::LOADED : Textures::LEFT_OUT;
        files_[config].ticket =
            Assets::getInstance()->startLoad({config}, textures, [this, config, withSheets, tell](bool) {
                files_[config].ticket = 0;
                // A file that failed has been reported.
                if (Assets::getInstance()->library().animation(config)) load(config, withSheets);
                tell(endWait());
            });
    }

    float shareLoaded() const {
        return asked_ == 0 ? 1 : static_cast<float>(asked_ - waiting_) / static_cast<float>(asked_);
    }

    // Returns the share that has now been loaded.
    float endWait() {
        if (--waiting_ == 0) asked_ = 0;
        return shareLoaded();
    }

    void unload(const std::string& config, const File& file) {
        Assets* assets = Assets::getInstance();
        if (file.ticket) {
            assets->cancel(file.ticket);
            endWait();
        }
        if (file.isLoaded) assets->library().unload(config);
        for (const auto& sheet : file.sheets) assets->library().unload(sheet.first);
    }

    void forgetFiles() {
        for (const auto& file : files_) unload(file.first, file.second);
        files_.clear();
    }

    std::map<std::string, File> files_;
    engine::ByName<ArmatureData> armatures_;
    mutable engine::ByName<AnimationData> animations_;
    mutable engine::ByName<TextureData> textures_;
    // The models that make these when they are asked for. They win over the two above.
    std::map<std::string, Model> unreadAnimations_, unreadTextures_;
    bool loadsSheets_ = false;
    // Background loads since there last was none, and those of them that have not ended.
    unsigned asked_ = 0, waiting_ = 0;
};

}  // namespace studio
}  // namespace celfray
