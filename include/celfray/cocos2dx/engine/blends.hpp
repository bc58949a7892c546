// The engine's blend functions.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline cocos2d::ccBlendFunc usualBlend(Texture2D* texture) {
    return {GLenum(texture->hasPremultipliedAlpha() ? CC_BLEND_SRC : GL_SRC_ALPHA), GL_ONE_MINUS_SRC_ALPHA};
}
#else
inline cc::BlendFunc usualBlend(Texture2D* texture) {
    return texture->hasPremultipliedAlpha() ? cc::BlendFunc::ALPHA_PREMULTIPLIED
                                            : cc::BlendFunc::ALPHA_NON_PREMULTIPLIED;
}
#endif

inline bool hasUsualBlend(Sprite* sprite) {
    const auto usual = usualBlend(sprite->getTexture());
    return sprite->getBlendFunc().src == usual.src && sprite->getBlendFunc().dst == usual.dst;
}

// From and to OpenGL's numbers.
#if CELFRAY_ENGINE == 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) { return cc::BlendFunc{source, destination}; }
inline uint16_t glNumber(uint32_t factor) { return static_cast<uint16_t>(factor); }
#elif CELFRAY_ENGINE > 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) {
    const auto factor = [](uint32_t number) { return cc::utils::toBackendBlendFactor(static_cast<int>(number)); };
    return cc::BlendFunc{factor(source), factor(destination)};
}
inline uint16_t glNumber(cc::backend::BlendFactor factor) {
    return static_cast<uint16_t>(cc::utils::toGLBlendFactor(factor));
}
#endif

}  // namespace engine
}  // namespace celfray
