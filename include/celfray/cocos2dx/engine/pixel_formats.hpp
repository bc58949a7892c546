// The pixel formats that a sheet may ask for.
#pragma once

#include <map>

#include "types.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2

// 2.x passes over a sheet's pixel format.
struct PixelFormatScope {
    explicit PixelFormatScope(const std::string&) {}
};
inline const char* pixelFormatOf(Texture2D*) { return nullptr; }

#else

using PixelFormat = decltype(Texture2D::getDefaultAlphaPixelFormat());

// The names that SpriteFrameCache knows.
inline const std::map<std::string, PixelFormat>& pixelFormats() {
    static const std::map<std::string, PixelFormat> formats = {
#if CELFRAY_ENGINE == 5
        {"RGBA8888", PixelFormat::RGBA8},
        {"RGBA4444", PixelFormat::RGBA4},
        {"RGB888", PixelFormat::RGB8},
        {"R8", PixelFormat::R8},
        {"RG8", PixelFormat::RG8},
#else
        {"RGBA8888", PixelFormat::RGBA8888},
        {"RGBA4444", PixelFormat::RGBA4444},
        {"RGB888", PixelFormat::RGB888},
        {"A8", PixelFormat::A8},
        {"ALPHA", PixelFormat::A8},
        {"I8", PixelFormat::I8},
        {"AI88", PixelFormat::AI88},
        {"ALPHA_INTENSITY", PixelFormat::AI88},
#endif
        {"RGB5A1", PixelFormat::RGB5A1},
        {"RGBA5551", PixelFormat::RGB5A1},
        {"RGB565", PixelFormat::RGB565}
    };
    return formats;
}

// While it lives, new textures get the pixel format of that name, if the engine knows it.
class PixelFormatScope {
public:
    explicit PixelFormatScope(const std::string& name) : before_(Texture2D::getDefaultAlphaPixelFormat()) {
        if (pixelFormats().count(name)) Texture2D::setDefaultAlphaPixelFormat(pixelFormats().at(name));
    }
    ~PixelFormatScope() { Texture2D::setDefaultAlphaPixelFormat(before_); }

private:
    PixelFormat before_;
};

// Null for one that no sheet can ask for.
inline const char* pixelFormatOf(Texture2D* texture) {
    for (const auto& known : pixelFormats()) {
        if (known.second == texture->getPixelFormat()) return known.first.c_str();
    }
    return nullptr;
}

#endif

}  // namespace engine
}  // namespace celfray
