// The values of a bone or a key, under the names of the engine's data classes.
#pragma once

#include "../../engine/armatures.hpp"

namespace celfray {
namespace studio {

class BaseData : public engine::Ref {
public:
    static BaseData* create() { return engine::autoreleased(new BaseData); }

    virtual void copy(const BaseData* other) {
        setPlace(other->place());
        tweenRotate = other->tweenRotate;
        isUseColorInfo = other->isUseColorInfo;
        a = other->a;
        r = other->r;
        g = other->g;
        b = other->b;
    }

    virtual void setColor(const engine::cc::Color4B& color) {
        r = color.r;
        g = color.g;
        b = color.b;
        a = color.a;
    }
    virtual engine::cc::Color4B getColor() {
        return engine::cc::Color4B(static_cast<uint8_t>(r), static_cast<uint8_t>(g), static_cast<uint8_t>(b),
                                   static_cast<uint8_t>(a));
    }

    // These two are not in the engine.
    cfy_bone_place place() const { return cfy_bone_place{{x, y}, {scaleX, scaleY}, {skewX, skewY}, zOrder}; }
    void setPlace(const cfy_bone_place& place) {
        x = place.position.x;
        y = place.position.y;
        scaleX = place.scale.x;
        scaleY = place.scale.y;
        skewX = place.angles.x;
        skewY = place.angles.y;
        zOrder = place.z;
    }

    float x = 0, y = 0;
    int zOrder = 0;
    // In radians.
    float skewX = 0, skewY = 0;
    float scaleX = 1, scaleY = 1;
    // Always 0 from a file, whose extra turns are in the angles.
    float tweenRotate = 0;
    bool isUseColorInfo = false;
    int a = 255, r = 255, g = 255, b = 255;
};

class FrameData : public BaseData {
public:
    static FrameData* create() { return engine::autoreleased(new FrameData); }

    // As in the engine, it leaves the frame and the names alone.
    void copy(const BaseData* other) override {
        BaseData::copy(other);
        const FrameData* key = dynamic_cast<const FrameData*>(other);
        if (!key) return;
        duration = key->duration;
        displayIndex = key->displayIndex;
        tweenEasing = key->tweenEasing;
        setCurve(std::vector<float>(key->easingParams, key->easingParams + key->easingParamNumber));
        isTween = key->isTween;
        blendFunc = key->blendFunc;
    }

    // Not in the engine. It sets easingParams.
    void setCurve(std::vector<float> points) {
        curve_ = std::move(points);
        easingParams = curve_.empty() ? nullptr : curve_.data();
        easingParamNumber = static_cast<int>(curve_.size());
    }

    int frameID = 0;
    int duration = 1;
    engine::cc::tweenfunc::TweenType tweenEasing = engine::cc::tweenfunc::Linear;
    int easingParamNumber = 0;
    float* easingParams = nullptr;
    bool isTween = true;
    int displayIndex = 0;
    engine::cc::BlendFunc blendFunc = engine::cc::BlendFunc::ALPHA_PREMULTIPLIED;
    std::string strEvent, strMovement, strSound, strSoundEffect;

private:
    std::vector<float> curve_;
};

}  // namespace studio
}  // namespace celfray
