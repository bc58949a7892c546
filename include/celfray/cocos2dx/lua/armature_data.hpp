// ArmatureDataManager and what it holds, in Lua.
#pragma once

#include "engine_values.hpp"

namespace celfray {
namespace lua {

// The engine's background loads tell an object, not a function.
class ProgressListener : public engine::Ref {
public:
    explicit ProgressListener(Function function) : function_(std::move(function)) {}
    void tell(float share) {
        if (function_) function_(share);
    }

private:
    Function function_;
};

// Its arguments are a file and a callback, or an image, a plist, a file and a callback.
inline void addFileAsync(studio::ArmatureDataManager* manager, const Argument& first) {
    const auto argument = [&](int later) { return Argument{first.call, first.index + later, nullptr}; };
    const int count = argument(1).type() == LUA_TSTRING ? 3 : 1;
    std::vector<std::string> files;
    for (int index = 0; index < count; ++index) files.push_back(Convert<std::string>::read(argument(index)));
    engine::Ref* listener = engine::autoreleased(new ProgressListener(Convert<Function>::read(argument(count))));
    const auto tell = static_cast<engine::cc::SEL_SCHEDULE>(&ProgressListener::tell);
    if (first.call.hasFailed()) return;
    if (count == 1) return manager->addArmatureFileInfoAsync(files[0], listener, tell);
    manager->addArmatureFileInfoAsync(files[0], files[1], files[2], listener, tell);
}

inline void addDataManagerMethods(Functions& methods) {
    using Manager = studio::ArmatureDataManager;
    using Name = Optional<std::string>;
    methods.add("getInstance", [] { return Manager::getInstance(); })
        .add("destroyInstance", [] { Manager::destroyInstance(); })
        .add("addArmatureFileInfo",
             [](Manager* self, std::string first, Name plist, Name config) {
                 config.isGiven ? self->addArmatureFileInfo(first, plist.value, config.value)
                                : self->addArmatureFileInfo(first);
             })
        .add("addArmatureFileInfoAsync", [](Manager* self, Argument first) { addFileAsync(self, first); })
        .add("addSpriteFrameFromFile", [](Manager* self, std::string plist, std::string image,
                                          Name config) { self->addSpriteFrameFromFile(plist, image, config.value); })
        .add("addArmatureData", [](Manager* self, std::string id, studio::ArmatureData* data,
                                   Name config) { self->addArmatureData(id, data, config.value); })
        .add("addAnimationData", [](Manager* self, std::string id, studio::AnimationData* data,
                                    Name config) { self->addAnimationData(id, data, config.value); })
        .add("addTextureData", [](Manager* self, std::string id, studio::TextureData* data,
                                  Name config) { self->addTextureData(id, data, config.value); })
        .add("removeArmatureFileInfo", &Manager::removeArmatureFileInfo)
        .add("isAutoLoadSpriteFile", &Manager::isAutoLoadSpriteFile)
        .add("getArmatureData", &Manager::getArmatureData)
        .add("removeArmatureData", &Manager::removeArmatureData)
        .add("getArmatureDatas", &Manager::getArmatureDatas)
        .add("getAnimationData", &Manager::getAnimationData)
        .add("removeAnimationData", &Manager::removeAnimationData)
        .add("getAnimationDatas", &Manager::getAnimationDatas)
        .add("getTextureData", &Manager::getTextureData)
        .add("removeTextureData", &Manager::removeTextureData)
        .add("getTextureDatas", &Manager::getTextureDatas);
}

inline void addArmatureData(lua_State* state) {
    addEngineClass<studio::ArmatureDataManager>(state, "cc.Ref", addDataManagerMethods);
    addEngineClass<studio::ArmatureData>(
        state, "cc.Ref", [](Functions& methods) { methods.add("getBoneData", &studio::ArmatureData::getBoneData); });
    addEngineClass<studio::AnimationData>(state, "cc.Ref", [](Functions& methods) {
        methods.add("getMovement", &studio::AnimationData::getMovement)
            .add("getMovementCount", &studio::AnimationData::getMovementCount);
    });
    addEngineClass<studio::BaseData>(state, "cc.Ref",
                                     [](Functions& methods) { methods.add("getColor", &studio::BaseData::getColor); });
    const auto none = [](Functions&) {};
    addEngineClass<studio::BoneData>(state, className<studio::BaseData>(), none);
    addEngineClass<studio::FrameData>(state, className<studio::BaseData>(), none);
    addEngineClass<studio::MovementData>(state, "cc.Ref", none);
    addEngineClass<studio::TextureData>(state, "cc.Ref", none);
}

}  // namespace lua
}  // namespace celfray
