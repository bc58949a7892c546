// Gives a library the engine's files, and tells it of the engine's textures and frames. It keeps none of them.
#pragma once

#include "../engine/frames.hpp"
#include "errors.hpp"

namespace celfray {
namespace detail {

// For a list that lives only until the next call on its library.
inline std::vector<std::string> copyOf(const Range<const char*>& lent) {
    return std::vector<std::string>(lent.begin(), lent.end());
}

inline bool resolveForLibrary(void*, const char* path, cfy_sink* sink) {
    const std::string full = engine::resolve(path);
    return !full.empty() && cfy_sink_write(sink, full.data(), full.size()) == CFY_OK;
}

inline bool readForLibrary(void*, const char* path, cfy_sink* sink) {
    return engine::readBytes(
        path, [sink](const void* data, size_t size) { return cfy_sink_write(sink, data, size) == CFY_OK; });
}

// It makes no texture, since the engine would not until the image is shown.
inline bool measureForLibrary(void*, const char* path, cfy_vec2* size) {
    if (engine::Texture2D* texture = engine::cachedTexture(path)) {
        const engine::Size pixels = texture->getContentSizeInPixels();
        *size = cfy_vec2{pixels.width, pixels.height};
        return true;
    }
    const auto readHeader = [size](const void* data, size_t length) {
        return cfy_measure_image(data, length, size) == CFY_OK;
    };
    if (engine::readStart(path, readHeader)) return true;
    // FileUtils calls an empty file read, with no bytes.
    *size = cfy_vec2{0, 0};
    return (engine::readBytes(path, readHeader) && size->x > 0) || engine::measureByDecoding(path, *size);
}

// With its texture's file, so that the frame can be made again after the game has purged it.
inline void describeFrameForLibrary(void*, const char* key, cfy_sink* sink) {
    engine::SpriteFrame* frame = engine::cachedFrame(key);
    if (!frame) return;
    SpriteData sprite;
    std::vector<cfy_vec2> points;
    engine::Texture2D* texture = engine::describeFrame(frame, sprite, points);
    const std::string file(engine::fileOf(texture, 0));
    sprite.texture = file.c_str();
    sprite.pixel_format = engine::pixelFormatOf(texture);
    check(cfy_sink_sprite(sink, &sprite));
}

inline void useEngineAsSource(cfy_library_options& options) {
    options.use_thread = options.use_thread && engine::canReadOnAnyThread();
    options.resolve = resolveForLibrary;
    options.read = readForLibrary;
    options.image_size = measureForLibrary;
    options.sprite = describeFrameForLibrary;
}

// A sprite's texture as the engine would ask for it, so that its search paths and lookup dictionary apply afresh.
inline engine::TextureFile textureFileOf(const cfy_sprite& sprite) {
    const std::string asked =
        sprite.origin == CFY_ORIGIN_SHEET ? engine::besideSheet(sprite.image, sprite.sheet) : sprite.image;
    // The library also makes sense of backslashes.
    const bool isFound = !asked.empty() && !engine::resolve(asked.c_str()).empty();
    return engine::TextureFile{isFound ? asked : sprite.texture, sprite.pixel_format ? sprite.pixel_format : ""};
}

// The textures of a loaded file and of those under it, but for frames from SpriteFrameCache.
inline std::vector<engine::TextureFile> textureFilesOf(Library& library, const std::string& path) {
    std::map<std::string, engine::TextureFile> found;
    const auto add = [&](const cfy_sprite& sprite) {
        if (sprite.origin != CFY_ORIGIN_HOST && !found.count(sprite.texture))
            found[sprite.texture] = textureFileOf(sprite);
    };
    for (const std::string& file : copyOf(library.files(path))) {
        const Range<cfy_sprite> sheet = library.sprites(file);
        if (!sheet.empty()) add(sheet[0]);
        const Animation animation = *library.animation(file);
        for (uint32_t index = 0, count = animation.info().sprite_count; index < count; ++index)
            add(*animation.sprite(index));
    }
    std::vector<engine::TextureFile> files;
    for (const auto& texture : found) files.push_back(texture.second);
    return files;
}

}  // namespace detail
}  // namespace celfray
