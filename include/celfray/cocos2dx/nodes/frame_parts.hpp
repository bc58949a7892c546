// The parts of a composed frame. They are not children: the node draws them as pieces of itself, so they have its
// shader, blend, colour, global z and cameras.
#pragma once

#include <cmath>

#include "../assets/frames.hpp"
#include "../engine/parts.hpp"

namespace celfray {
namespace detail {

class FrameParts {
public:
    void show(const Frames& frames, uint32_t action, uint32_t frame) {
        parts_.resize(frames.animation().frame(action, frame)->part_count);
        for (uint32_t index = 0; index < parts_.size(); ++index) {
            parts_[index] = *frames.animation().part(action, frame, index);
            const cfy_part& part = parts_[index];
            if (index == sprites_.size())
                sprites_.push_back(engine::Sprite::createWithSpriteFrame(frames.at(part.sprite)));
            engine::Sprite* sprite = sprites_[index];
            sprite->setAnchorPoint(engine::Vec2(0.5f, 0.5f));
            engine::showAnyFrame(sprite, frames.at(part.sprite));
            engine::setFlippedX(sprite, part.flip_x != 0);
            engine::setFlippedY(sprite, part.flip_y != 0);
        }
    }

    bool isEmpty() const { return parts_.empty(); }

    // `centre` is that of the owner's own picture, in its space.
    void draw(engine::Sprite* owner, const engine::Vec2& centre, const engine::HookedSprite::DrawCall& call) {
        place(owner, centre);
        for (size_t index = 0; index < parts_.size(); ++index) engine::drawAsPartOf(sprites_[index], owner, call);
    }

    // The upright rectangle round them and the owner's own picture, in its space.
    engine::Rect box(engine::Sprite* owner, const engine::Size& own) {
        place(owner, engine::Vec2(own.width / 2, own.height / 2));
        const bool isBlank = own.width == 0 && own.height == 0;
        engine::Rect all = isBlank ? boxOf(sprites_[0]) : engine::Rect(0, 0, own.width, own.height);
        for (size_t index = 0; index < parts_.size(); ++index) {
            const engine::Rect part = boxOf(sprites_[index]);
            const float left = std::min(all.getMinX(), part.getMinX()),
                        bottom = std::min(all.getMinY(), part.getMinY());
            all = engine::Rect(left, bottom, std::max(all.getMaxX(), part.getMaxX()) - left,
                               std::max(all.getMaxY(), part.getMaxY()) - bottom);
        }
        return all;
    }

private:
    static engine::Rect boxOf(engine::Sprite* sprite) {
        const engine::Size size = sprite->getContentSize();
        return engine::toParent(sprite, engine::Rect(0, 0, size.width, size.height));
    }

    // The engine tells no one of a new flip, so this is done whenever their place is needed.
    void place(engine::Sprite* owner, const engine::Vec2& centre) {
        const engine::Vec2 mirror = engine::mirrorOf(owner);
        const float pixel = 1 / engine::contentScale();
        for (size_t index = 0; index < parts_.size(); ++index) {
            const cfy_part& part = parts_[index];
            engine::Sprite* sprite = sprites_[index];
            sprite->setPosition(engine::Vec2(centre.x + part.position.x * mirror.x * pixel,
                                             centre.y + part.position.y * mirror.y * pixel));
            sprite->setRotation(part.rotation * mirror.x * mirror.y);
            sprite->setScaleX(mirror.x);
            sprite->setScaleY(mirror.y);
        }
    }

    std::vector<cfy_part> parts_;
    // As many as any frame has needed.
    std::vector<engine::Retained<engine::Sprite>> sprites_;
};

}  // namespace detail
}  // namespace celfray
