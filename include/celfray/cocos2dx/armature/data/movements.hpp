// What a file says of an armature's movements, under the names of the engine's data classes.
#pragma once

#include "poses.hpp"

namespace celfray {
namespace studio {

class MovementBoneData : public engine::Ref {
public:
    static MovementBoneData* create() { return engine::autoreleased(new MovementBoneData); }
    virtual bool init() { return true; }

    void addFrameData(FrameData* key) { frameList.pushBack(key); }
    FrameData* getFrameData(int index) { return engine::itemOrNull(frameList, index); }

    float delay = 0, scale = 1, duration = 0;
    std::string name;
    engine::cc::Vector<FrameData*> frameList;
};

// The next play takes a change of `scale`, `durationTo`, `durationTween` or `loop`.
class MovementData : public engine::Ref {
public:
    static MovementData* create() { return engine::autoreleased(new MovementData); }

    void addMovementBoneData(MovementBoneData* track) { movBoneDataDic.insert(track->name, track); }
    MovementBoneData* getMovementBoneData(const std::string& bone) { return movBoneDataDic.at(bone); }

    std::string name;
    int duration = 0;
    float scale = 1;
    int durationTo = 0, durationTween = 0;
    bool loop = true;
    engine::cc::tweenfunc::TweenType tweenEasing = engine::cc::tweenfunc::Linear;
    engine::ByName<MovementBoneData> movBoneDataDic;
};

class AnimationData : public engine::Ref {
public:
    static AnimationData* create() { return engine::autoreleased(new AnimationData); }

    void addMovement(MovementData* movement) {
        movementDataDic.insert(movement->name, movement);
        movementNames.push_back(movement->name);
    }
    MovementData* getMovement(const std::string& movement) { return movementDataDic.at(movement); }
    ssize_t getMovementCount() { return movementDataDic.size(); }

    std::string name;
    engine::ByName<MovementData> movementDataDic;
    std::vector<std::string> movementNames;
};

}  // namespace studio
}  // namespace celfray
