// A picture's collision outlines, under the names of the engine's classes.
#pragma once

#include "../data/bones.hpp"

namespace celfray {

class Bone;

namespace studio {

class ColliderBody : public engine::Ref {
public:
    explicit ColliderBody(ContourData* contour) : contour_(contour), corners_(contour->vertexList.size()) {}

    ContourData* getContourData() { return contour_; }
    // In the space of the armature's parent, as of the armature's last update.
    virtual const std::vector<engine::Vec2>& getCalculatedVertexList() const { return corners_; }

private:
    friend class ColliderDetector;

    engine::Retained<ContourData> contour_;
    std::vector<engine::Vec2> corners_;
};

class ColliderDetector : public engine::Ref {
public:
    static ColliderDetector* create(Bone* bone = nullptr) {
        ColliderDetector* detector = engine::autoreleased(new ColliderDetector);
        detector->init(bone);
        return detector;
    }

    virtual bool init(Bone* bone = nullptr) {
        bodies_.clear();
        bone_ = bone;
        return true;
    }

    void addContourData(ContourData* contour) { bodies_.pushBack(engine::autoreleased(new ColliderBody(contour))); }
    void addContourDataList(const engine::cc::Vector<ContourData*>& contours) {
        for (ContourData* contour : contours) addContourData(contour);
    }
    void removeContourData(ContourData* contour) {
        for (ssize_t index = bodies_.size(); index-- > 0;) {
            if (bodies_.at(index)->getContourData() == contour) bodies_.erase(index);
        }
    }
    void removeAll() { bodies_.clear(); }
    const engine::cc::Vector<ColliderBody*>& getColliderBodyList() { return bodies_; }

    void updateTransform(const engine::cc::Mat4& transform) {
        if (!isActive_) return;
        for (ColliderBody* body : bodies_) {
            body->corners_ = body->contour_->vertexList;
            for (engine::Vec2& corner : body->corners_) corner = engine::cc::PointApplyTransform(corner, transform);
        }
    }

    void setActive(bool active) { isActive_ = active; }
    bool getActive() { return isActive_; }
    virtual void setBone(Bone* bone) { bone_ = bone; }
    virtual Bone* getBone() const { return bone_; }

private:
    engine::cc::Vector<ColliderBody*> bodies_;
    Bone* bone_ = nullptr;
    bool isActive_ = false;
};

}  // namespace studio
}  // namespace celfray
