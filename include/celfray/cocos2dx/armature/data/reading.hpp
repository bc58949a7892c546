// Fills the data classes from an animation.
#pragma once

#include "bones.hpp"
#include "movements.hpp"

namespace celfray {
namespace detail {

// From this version of a file, keys have an index and are relative to their bone.
const float RELATIVE_KEYS = 0.3f;

// `folder` is that of the armature's file, which particle files are relative to.
inline studio::DisplayData* readDisplay(const cfy_display_data& stated, const std::string& folder, float version) {
    studio::DisplayData* display = nullptr;
    if (stated.kind == CFY_DISPLAY_IMAGE) {
        studio::SpriteDisplayData* sprite = studio::SpriteDisplayData::create();
        // Before that, the file's pictures lie as their bone does, and a skin that replaces one does not.
        if (version >= RELATIVE_KEYS) sprite->skinData.setPlace(stated.place);
        display = sprite;
    } else if (stated.kind == CFY_DISPLAY_ARMATURE) {
        display = studio::ArmatureDisplayData::create();
    } else {
        display = studio::ParticleDisplayData::create();
    }
    display->displayName = stated.kind == CFY_DISPLAY_PARTICLES ? folder + stated.name : stated.name;
    return display;
}

inline studio::FrameData* readKey(const cfy_key_data& stated) {
    studio::FrameData* key = studio::FrameData::create();
    key->setPlace(stated.place);
    key->setColor(engine::cc::Color4B(stated.color.r, stated.color.g, stated.color.b, stated.color.a));
    key->isUseColorInfo = key->getColor() != engine::cc::Color4B::WHITE;
    key->frameID = stated.frame;
    key->tweenEasing = static_cast<engine::cc::tweenfunc::TweenType>(stated.easing);
    const Range<float> curve(stated.curve);
    key->setCurve(std::vector<float>(curve.begin(), curve.end()));
    key->isTween = stated.tweens != 0;
    key->displayIndex = stated.display;
    key->blendFunc = engine::blendFunc(stated.blend_source, stated.blend_destination);
    key->strEvent = stated.event;
    key->strMovement = stated.movement;
    key->strSound = stated.sound;
    key->strSoundEffect = stated.sound_effect;
    return key;
}

inline studio::MovementBoneData* readTrack(const Animation& armature, uint32_t movement, uint32_t index) {
    const cfy_track_data stated = *armature.trackData(movement, index);
    const bool keysHaveLengths = armature.armatureData()->version < RELATIVE_KEYS;
    studio::MovementBoneData* track = studio::MovementBoneData::create();
    track->name = armature.boneData(stated.bone)->name;
    track->delay = stated.delay;
    track->scale = stated.length;
    track->duration = static_cast<float>(armature.movementData(movement)->frames);
    for (uint32_t number = 0; number < stated.key_count; ++number) {
        studio::FrameData* key = readKey(*armature.keyData(movement, index, number));
        if (keysHaveLengths && number > 0)
            track->frameList.back()->duration = key->frameID - track->frameList.back()->frameID;
        track->addFrameData(key);
    }
    return track;
}

// It has no movements unless `armature` is one.
inline studio::AnimationData* readMovements(const Animation& armature) {
    studio::AnimationData* all = studio::AnimationData::create();
    const Result<cfy_armature_data> about = armature.armatureData();
    if (about) all->name = about->name;
    for (uint32_t index = 0; index < about->movement_count; ++index) {
        const cfy_movement_data stated = *armature.movementData(index);
        if (all->getMovement(stated.name)) continue;
        studio::MovementData* movement = studio::MovementData::create();
        movement->name = stated.name;
        movement->duration = stated.frames;
        movement->scale = stated.speed;
        movement->durationTo = stated.blend_frames;
        movement->durationTween = stated.pass_frames;
        movement->loop = stated.loops != 0;
        movement->tweenEasing = static_cast<engine::cc::tweenfunc::TweenType>(stated.easing);
        for (uint32_t track = 0; track < stated.track_count; ++track)
            movement->addMovementBoneData(readTrack(armature, index, track));
        all->addMovement(movement);
    }
    return all;
}

inline studio::TextureData* readTexture(const Animation& armature, uint32_t index) {
    const cfy_texture_data stated = *armature.textureData(index);
    studio::TextureData* texture = studio::TextureData::create();
    texture->name = stated.name;
    texture->width = stated.size.x;
    texture->height = stated.size.y;
    texture->pivotX = stated.pivot.x;
    texture->pivotY = stated.pivot.y;
    for (uint32_t contour = 0; contour < stated.contour_count; ++contour) {
        texture->addContourData(studio::ContourData::create());
        for (const cfy_vec2& corner : armature.contour(index, contour))
            texture->contourDataList.back()->addVertex(engine::Vec2(corner.x, corner.y));
    }
    return texture;
}

}  // namespace detail
}  // namespace celfray
