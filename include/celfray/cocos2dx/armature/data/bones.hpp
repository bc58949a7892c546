// What a file says of an armature's bones and pictures, under the names of the engine's data classes.
#pragma once

#include "../../../library.hpp"
#include "poses.hpp"

namespace celfray {
namespace studio {

enum DisplayType { CS_DISPLAY_SPRITE, CS_DISPLAY_ARMATURE, CS_DISPLAY_PARTICLE, CS_DISPLAY_MAX };

class DisplayData : public engine::Ref {
public:
    static DisplayData* create() { return engine::autoreleased(new DisplayData); }

    // The name of its TextureData.
    static std::string changeDisplayToTexture(const std::string& name) { return name.substr(0, name.rfind('.')); }

    virtual void copy(DisplayData* other) {
        displayType = other->displayType;
        displayName = other->displayName;
    }

    DisplayType displayType = CS_DISPLAY_MAX;
    std::string displayName;
};

class SpriteDisplayData : public DisplayData {
public:
    static SpriteDisplayData* create() { return engine::autoreleased(new SpriteDisplayData); }
    SpriteDisplayData() { displayType = CS_DISPLAY_SPRITE; }

    void copy(DisplayData* other) override {
        DisplayData::copy(other);
        if (const SpriteDisplayData* sprite = dynamic_cast<SpriteDisplayData*>(other)) skinData.copy(&sprite->skinData);
    }

    BaseData skinData;
};

class ArmatureDisplayData : public DisplayData {
public:
    static ArmatureDisplayData* create() { return engine::autoreleased(new ArmatureDisplayData); }
    ArmatureDisplayData() { displayType = CS_DISPLAY_ARMATURE; }
};

class ParticleDisplayData : public DisplayData {
public:
    static ParticleDisplayData* create() { return engine::autoreleased(new ParticleDisplayData); }
    ParticleDisplayData() { displayType = CS_DISPLAY_PARTICLE; }
};

class BoneData : public BaseData {
public:
    static BoneData* create() { return engine::autoreleased(new BoneData); }
    virtual bool init() { return true; }

    void addDisplayData(DisplayData* display) { displayDataList.pushBack(display); }
    DisplayData* getDisplayData(int index) { return engine::itemOrNull(displayDataList, index); }

    std::string name, parentName;
    engine::cc::Vector<DisplayData*> displayDataList;
    engine::cc::AffineTransform boneDataTransform = engine::cc::AffineTransform::IDENTITY;
};

class ArmatureData : public engine::Ref {
public:
    static ArmatureData* create() { return engine::autoreleased(new ArmatureData); }
    bool init() { return true; }

    void addBoneData(BoneData* bone) { boneDataDic.insert(bone->name, bone); }
    BoneData* getBoneData(const std::string& bone) { return boneDataDic.at(bone); }

    std::string name;
    engine::ByName<BoneData> boneDataDic;
    float dataVersion = 0.1f;
    // Not in the engine: what plays it. Empty for data that the game has built.
    Animation animation;
};

class ContourData : public engine::Ref {
public:
    static ContourData* create() { return engine::autoreleased(new ContourData); }
    virtual bool init() { return true; }

    virtual void addVertex(const engine::Vec2& vertex) { vertexList.push_back(vertex); }

    std::vector<engine::Vec2> vertexList;
};

class TextureData : public engine::Ref {
public:
    static TextureData* create() { return engine::autoreleased(new TextureData); }
    virtual bool init() { return true; }

    void addContourData(ContourData* contour) { contourDataList.pushBack(contour); }
    ContourData* getContourData(int index) { return engine::itemOrNull(contourDataList, index); }

    float height = 0, width = 0;
    float pivotX = 0.5f, pivotY = 0.5f;
    std::string name;
    engine::cc::Vector<ContourData*> contourDataList;
};

}  // namespace studio
}  // namespace celfray
