// The engine's textures.
#pragma once

#include "files.hpp"
#include "pixel_formats.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2

inline cocos2d::CCTextureCache* textureCache() { return cocos2d::CCTextureCache::sharedTextureCache(); }
inline Texture2D* cachedTexture(const std::string& path) { return textureCache()->textureForKey(path.c_str()); }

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

// Before 3.10, only the cache knows where a texture came from.
#if CELFRAY_ENGINE == 2
struct TextureCacheInsides : cocos2d::CCTextureCache {
    static std::string keyOf(Texture2D* texture) {
        cocos2d::CCArray* keys = (textureCache()->*&TextureCacheInsides::m_pTextures)->allKeysForObject(texture);
        return keys && keys->count() > 0 ? static_cast<cocos2d::CCString*>(keys->objectAtIndex(0))->getCString() : "";
    }
};
#else
struct TextureCacheInsides : cc::TextureCache {
    static std::string keyOf(Texture2D* texture) {
        for (const auto& cached : textureCache()->*&TextureCacheInsides::_textures) {
            if (cached.second == texture) return cached.first;
        }
        return std::string();
    }
};
#endif

// The file that a texture was loaded from; empty if it has none.
template <class Texture>
auto fileOf(Texture* texture, int) -> decltype(texture->getPath()) {
    return texture->getPath();
}
inline std::string fileOf(Texture2D* texture, long) {
    const std::string key = TextureCacheInsides::keyOf(texture);
    // One that was made in memory has any key that the game gave it.
    return !key.empty() && files()->isFileExist(key) ? key : std::string();
}

}  // namespace engine
}  // namespace celfray
