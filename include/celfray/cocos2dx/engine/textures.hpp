// The engine's textures.
#pragma once

#include <map>

#include "files.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2

inline cocos2d::CCTextureCache* textureCache() { return cocos2d::CCTextureCache::sharedTextureCache(); }
inline Texture2D* cachedTexture(const std::string& path) { return textureCache()->textureForKey(path.c_str()); }

// 2.x passes over a sheet's pixel format.
struct PixelFormatScope {
    explicit PixelFormatScope(const std::string&) {}
};
inline const char* pixelFormatOf(Texture2D*) { return nullptr; }

class TextureWaiter : public Ref {
public:
    std::function<void(Texture2D*)> done;
    void loaded(Ref* texture) { done(static_cast<Texture2D*>(texture)); }
};

inline void addImageAsync(const std::string& path, std::function<void(Texture2D*)> done) {
    TextureWaiter* waiter = autoreleased(new TextureWaiter);
    waiter->done = std::move(done);
    textureCache()->addImageAsync(path.c_str(), waiter, static_cast<cocos2d::SEL_CallFuncO>(&TextureWaiter::loaded));
}

// Only TextureCache knows every format here.
inline bool measureByDecoding(const std::string& path, cfy_vec2& size) {
    Texture2D* texture = textureCache()->addImage(path.c_str());
    if (texture) size = cfy_vec2{texture->getContentSizeInPixels().width, texture->getContentSizeInPixels().height};
    return texture != nullptr;
}

#else

inline cc::TextureCache* textureCache() { return director()->getTextureCache(); }
inline Texture2D* cachedTexture(const std::string& path) { return textureCache()->getTextureForKey(path); }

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

inline void addImageAsync(const std::string& path, std::function<void(Texture2D*)> done) {
    textureCache()->addImageAsync(path, done);
}

// It makes no texture.
inline bool measureByDecoding(const std::string& path, cfy_vec2& size) {
    cc::Image image;
    if (!image.initWithImageFile(path)) return false;
    size = cfy_vec2{static_cast<float>(image.getWidth()), static_cast<float>(image.getHeight())};
    return true;
}

#endif

// By a manager's texture numbers. What has a null one is not drawn.
using Textures = std::vector<Retained<Texture2D>>;

// An image as the engine is asked for it.
struct TextureFile {
    std::string path;
    std::string pixelFormat;
};

inline Texture2D* loadTexture(const TextureFile& file) {
    const PixelFormatScope format(file.pixelFormat);
    return textureCache()->addImage(file.path.c_str());
}

// `done` gets null if it cannot be loaded.
inline void loadTextureAsync(const TextureFile& file, std::function<void(Texture2D*)> done) {
    // Some versions never call back for a file that does not exist.
    if (resolve(file.path.c_str()).empty()) return done(nullptr);
    const PixelFormatScope format(file.pixelFormat);
    // A cached texture is handed over from inside the scope, so `done` must load nothing.
    addImageAsync(file.path, std::move(done));
}

// The engine's own stand-in: two by two white texels.
inline Texture2D* whiteTexture() { return Sprite::create()->getTexture(); }

inline cfy_vec2 pixelSize(Texture2D* texture) {
    return cfy_vec2{static_cast<float>(texture->getPixelsWide()), static_cast<float>(texture->getPixelsHigh())};
}

// The file that a texture was loaded from; empty if it has none, or the engine does not say.
template <class Texture>
auto fileOf(Texture* texture, int) -> decltype(texture->getPath()) {
    return texture->getPath();
}
inline std::string fileOf(Texture2D*, ...) { return std::string(); }

}  // namespace engine
}  // namespace celfray
