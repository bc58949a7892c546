// Battle content, read through FileUtils.
#pragma once

#include "../../battle.hpp"
#include "../assets/assets.hpp"

namespace celfray {

// Reads a content file through FileUtils.
inline Result<Content> loadContent(const std::string& path) {
    std::string json;
    Result<Content> content = engine::readFile(engine::resolve(path.c_str()), json)
                                  ? Content::parse(path, json)
                                  : Result<Content>(Status(CFY_ERROR_IO, path + ": there is no such file"));
    detail::check(content);
    return content;
}

// Imports the classic fight through FileUtils, and defines its clips from the frames that are loaded by then.
inline Result<Content> loadClassicContent(const std::string& spriteConfig, const std::string& magicConfig) {
    std::string sprites, magic;
    for (const auto& file : {std::make_pair(&spriteConfig, &sprites), std::make_pair(&magicConfig, &magic)}) {
        const Status missing(CFY_ERROR_IO, *file.first + ": there is no such file");
        if (!engine::readFile(engine::resolve(file.first->c_str()), *file.second)) {
            detail::check(missing);
            return missing;
        }
    }
    Result<Content> content = Content::parseClassic(sprites, magic);
    detail::check(content);
    std::map<std::string, Builder> builders;
    for (const cfy_classic_clip& clip : content->classicClips()) {
        ActionOptions options;
        options.fps = static_cast<float>(clip.fps);
        options.loops = clip.looping ? CFY_FOREVER : 1;
        Builder& builder = builders.insert(std::make_pair(std::string(clip.art), Builder(clip.art))).first->second;
        builder.pattern(clip.action, clip.pattern, 1, clip.frames, true).action(clip.action, options);
    }
    for (const auto& builder : builders) Assets::getInstance()->define(builder.second);
    return content;
}

}  // namespace celfray
