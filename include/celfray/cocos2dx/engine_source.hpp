// Gives a library the engine's files, textures and sprite frames, and turns its sprites back into frames.
#pragma once

#include <map>

#include "../library.hpp"
#include "engine.hpp"

namespace celfray {

using ErrorHandler = std::function<void(const std::string& message)>;

// Gets every error and warning of the adapter. By default they go to the engine's log, also in release builds.
inline ErrorHandler& errorHandler() {
    static ErrorHandler handler = [](const std::string& message) { engine::log("celfray: " + message); };
    return handler;
}

namespace detail {

inline void report(const std::string& message) {
    if (errorHandler()) errorHandler()(message);
}

// Reports a failure, and says whether all went well.
inline bool check(const Status& status) {
    if (!status) report(status.message());
    return static_cast<bool>(status);
}

class EngineSource {
public:
    // Points `options` at this object, which must then outlive the library.
    void serve(cfy_library_options& options) {
        options.user = this;
        options.use_thread = options.use_thread && engine::CAN_READ_ON_ANY_THREAD;
        options.resolve = [](void*, const char* path, cfy_sink* sink) -> bool {
            const std::string full = engine::resolve(path);
            return !full.empty() && cfy_sink_write(sink, full.data(), full.size()) == CFY_OK;
        };
        options.read = [](void*, const char* path, cfy_sink* sink) -> bool {
            return engine::readBytes(
                path, [sink](const void* data, size_t size) { return cfy_sink_write(sink, data, size) == CFY_OK; });
        };
        options.image_size = [](void*, const char* path, cfy_vec2* size) -> bool {
            engine::Texture2D* texture = engine::loadTexture(path);
            if (texture) *size = engine::pixelSize(texture);
            return texture != nullptr;
        };
        options.sprite = [](void* self, const char* key, cfy_sink* sink) {
            static_cast<EngineSource*>(self)->lendFrame(key, sink);
        };
    }

    // The texture that a library's path stands for. A missing one is reported, and a placeholder takes its place.
    engine::Texture2D* texture(const std::string& path) {
        const auto lent = lent_.find(path);
        engine::Texture2D* texture =
            lent != lent_.end() ? static_cast<engine::Texture2D*>(lent->second.texture) : engine::loadTexture(path);
        if (!texture) report(path + ": the engine cannot load this texture");
        return texture ? texture : placeholder();
    }

    // Whether `path` stands for a texture that the engine had already.
    bool isLent(const std::string& path) const { return lent_.count(path) > 0; }

    // The engine's own frame if the sprite came from its cache, else a new one.
    engine::SpriteFrame* frame(const cfy_sprite& sprite) {
        const auto lent = lent_.find(sprite.texture);
        if (lent != lent_.end() && lent->second.frames.count(sprite.key)) return lent->second.frames[sprite.key];
        // The engine takes these in pixels, and divides by the content scale itself.
        const engine::Rect rect(sprite.rect.x, sprite.rect.y, sprite.rect.width, sprite.rect.height);
        const engine::Size size(sprite.source_size.x, sprite.source_size.y);
        engine::SpriteFrame* frame = engine::SpriteFrame::createWithTexture(
            texture(sprite.texture), rect, sprite.rotated != 0, engine::Vec2(sprite.offset.x, sprite.offset.y), size);
        engine::copyOutlineTo(frame, sprite);
        return frame;
    }

    // A frame that shows nothing.
    engine::SpriteFrame* blankFrame() {
        return engine::SpriteFrame::createWithTexture(placeholder(), engine::Rect(0, 0, 0, 0));
    }

    // Lets go of the engine's frames and textures that nothing else holds.
    void releaseUnused() {
        for (auto lent = lent_.begin(); lent != lent_.end();) {
            auto& frames = lent->second.frames;
            for (auto frame = frames.begin(); frame != frames.end();)
                frame = engine::isSoleReference(frame->second) ? frames.erase(frame) : ++frame;
            lent = frames.empty() ? lent_.erase(lent) : ++lent;
        }
    }

private:
    struct Lent {
        engine::Retained<engine::Texture2D> texture;
        std::map<std::string, engine::Retained<engine::SpriteFrame>> frames;
    };

    // The engine's own stand-in: two by two white texels.
    static engine::Texture2D* placeholder() {
        engine::Sprite* sprite = engine::Sprite::create();
        return sprite->getTexture();
    }

    void lendFrame(const char* key, cfy_sink* sink) {
        engine::SpriteFrame* frame = engine::cachedFrame(key);
        if (!frame || !frame->getTexture()) return;
        // A texture may have no file, so it is named by its address, which stays its own while it is held here.
        const std::string path =
            "<engine texture " + std::to_string(reinterpret_cast<uintptr_t>(frame->getTexture())) + ">";
        lent_[path].texture = frame->getTexture();
        lent_[path].frames[key] = frame;

        Defaulted<cfy_sprite, cfy_sprite_init> sprite;
        const engine::Rect rect = frame->getRectInPixels();
        sprite.texture = path.c_str();
        sprite.texture_size = engine::pixelSize(frame->getTexture());
        sprite.rect = cfy_rect{rect.origin.x, rect.origin.y, rect.size.width, rect.size.height};
        sprite.rotated = frame->isRotated();
        sprite.offset = cfy_vec2{frame->getOffsetInPixels().x, frame->getOffsetInPixels().y};
        sprite.source_size = cfy_vec2{frame->getOriginalSizeInPixels().width, frame->getOriginalSizeInPixels().height};
        std::vector<cfy_vec2> points;
        engine::copyOutlineFrom(frame, sprite, points);
        check(cfy_sink_sprite(sink, &sprite));
    }

    std::map<std::string, Lent> lent_;
};

}  // namespace detail
}  // namespace celfray
