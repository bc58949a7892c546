// Changes to one node of one instance. celfray.h documents each field.
#pragma once

#include "library.hpp"

namespace celfray {

// Such as Override().from(weapons, "axe.png").turn(15). It borrows the animation and the name.
struct Override : detail::Defaulted<cfy_override, cfy_override_init> {
    Override& nothing() {
        show = CFY_SHOW_NOTHING;
        return *this;
    }
    Override& own(uint32_t index) {
        show = CFY_SHOW_OWN;
        image = index;
        return *this;
    }
    Override& from(const Animation& animation, Text picture) {
        show = CFY_SHOW_FROM;
        source = animation.get();
        name = picture;
        return *this;
    }
    Override& hide() {
        visible = 0;
        return *this;
    }
    Override& move(float x, float y) {
        position = cfy_vec2{x, y};
        return *this;
    }
    Override& resize(float x, float y) {
        scale = cfy_vec2{x, y};
        return *this;
    }
    Override& turn(float degrees) {
        rotation = cfy_vec2{degrees, degrees};
        return *this;
    }
    Override& atZ(int32_t order) {
        has_z = 1;
        z = order;
        return *this;
    }
    Override& tinted(cfy_color color) {
        tint = color;
        return *this;
    }
};

}  // namespace celfray
