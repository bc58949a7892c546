// The engine's own armature, to compare ours with.
#pragma once

#include <editor-support/cocostudio/CCArmature.h>
#include <editor-support/cocostudio/CCSkin.h>

#include "stage.hpp"

namespace stage {

// Calls `visit` with every picture that an armature's bones can show, nested ones too.
inline void forEachSkin(cocostudio::Armature* armature, const std::function<void(cocostudio::Skin*)>& visit) {
    for (const auto& bone : armature->getBoneDic()) {
        for (cocostudio::DecorativeDisplay* display : bone.second->getDisplayManager()->getDecorativeDisplayList()) {
            if (auto* skin = dynamic_cast<cocostudio::Skin*>(display->getDisplay())) visit(skin);
            if (auto* nested = dynamic_cast<cocostudio::Armature*>(display->getDisplay())) forEachSkin(nested, visit);
        }
    }
}

class StockArmature : public cocostudio::Armature {
public:
    static StockArmature* create(const std::string& name) {
        StockArmature* armature = celfray::engine::autoreleased(new StockArmature);
        REQUIRE(armature->init(name));
        return armature;
    }

#if CELFRAY_ENGINE == 4
    // 4.0 forgets to give a skin's command its program, and would crash.
    void draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t flags) override {
        forEachSkin(this, SkinInsides::giveProgram);
        cocostudio::Armature::draw(renderer, transform, flags);
    }

private:
    struct SkinInsides : cocostudio::Skin {
        static void giveProgram(cocostudio::Skin* skin) {
            (skin->*&SkinInsides::setMVPMatrixUniform)();
            (skin->*&SkinInsides::_quadCommand).getPipelineDescriptor().programState = skin->getProgramState();
        }
    };
#endif
};

// Until its bone next moves, the engine leaves a skin where it last was, and without the colour of the keys.
inline void refreshSkins(cocostudio::Armature* armature) {
    armature->getBoundingBox();
    for (const auto& bone : armature->getBoneDic()) {
        bone.second->setTransformDirty(true);
        bone.second->updateColor();
        if (bone.second->getChildArmature()) refreshSkins(bone.second->getChildArmature());
    }
}

struct ClockInsides : cocostudio::ProcessBase {
    static bool isBlending(cocostudio::ProcessBase* clock) {
        return clock->*&ClockInsides::_loopType <= cocostudio::ANIMATION_TO_LOOP_BACK;
    }

    // Until the next blend or pass ends, in it or in an armature that it shows.
    static float secondsLeft(cocostudio::Armature* armature) {
        cocostudio::ProcessBase* clock = armature->getAnimation();
        const float frames =
            static_cast<float>(clock->*&ClockInsides::_nextFrameIndex) - clock->*&ClockInsides::_currentFrame;
        float left = clock->isComplete() || clock->isPause() ? 1 : frames / (60 * clock->getProcessScale());
        for (const auto& bone : armature->getBoneDic()) {
            if (bone.second->getChildArmature()) left = std::min(left, secondsLeft(bone.second->getChildArmature()));
        }
        return left;
    }
};

// The fixture's text with `from` changed to `to`, and without the nested movement that the engine reads only from XML.
inline std::string puppetWith(const std::string& from = "", const std::string& to = "") {
    std::string json = cc::FileUtils::getInstance()->getStringFromFile("puppet.ExportJson");
    json.replace(json.find("\"spin\""), 6, "\"\"");
    REQUIRE(json.find(from) != std::string::npos);
    return json.replace(json.find(from), from.size(), to);
}

}  // namespace stage
