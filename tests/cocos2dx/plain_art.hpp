// Files of flat colour, for tests that look at one pixel. Each image is 64 by 64, and each frame 32 by 32.
#pragma once

#include "stage.hpp"

namespace stage {

const cc::Color4B RED(255, 0, 0, 255), GREEN(0, 255, 0, 255), BLUE(0, 0, 255, 255);

inline void writeImage(const std::string& name, cc::Color4B left, cc::Color4B right) {
    std::vector<unsigned char> pixels;
    for (int at = 0; at < 64 * 64; ++at) {
        const cc::Color4B& color = at % 64 < 32 ? left : right;
        pixels.insert(pixels.end(), {color.r, color.g, color.b, color.a});
    }
    writePng(name, pixels, 64);
}

inline void writeImage(const std::string& name, cc::Color4B color) { writeImage(name, color, color); }

// ETC1 with one colour, whose channels are the bytes of `rgb`.
inline void writeEtc(const std::string& name, const std::string& rgb) {
    std::string file = std::string("PKM 10\0\0\0@\0@\0@\0@", 16);
    for (int block = 0; block < 256; ++block) file += rgb + std::string(5, '\0');
    write(name, file);
}

inline std::string plistText(const std::string& key, const std::string& value) {
    return "<key>" + key + "</key><string>" + value + "</string>";
}

// Every frame lies at `x`.
inline void writeSheet(const std::string& name, const std::string& image, const std::vector<std::string>& frames,
                       int x = 0, const std::string& metadata = "", const std::string& ofEachFrame = "") {
    std::string text = "<plist><dict><key>frames</key><dict>";
    for (const std::string& frame : frames) {
        text += "<key>" + frame + "</key><dict><key>aliases</key><array/>" +
                plistText("textureRect", "{{" + std::to_string(x) + ",0},{32,32}}") +
                plistText("spriteSize", "{32,32}") + plistText("spriteOffset", "{0,0}") +
                plistText("spriteSourceSize", "{32,32}") + ofEachFrame + "</dict>";
    }
    write(name, text + "</dict><key>metadata</key><dict><key>format</key><integer>3</integer>" +
                    plistText("size", "{64,64}") + plistText("textureFileName", image) + metadata +
                    "</dict></dict></plist>");
}

// One action at 10 frames a second. `sheet` may be empty.
inline void writeAction(const std::string& name, const std::string& sheet, const std::string& frames) {
    const std::string atlas = sheet.empty() ? "" : "<atlas file='" + sheet + "'/>";
    write(name, "<animation name='a' fps='10'>" + atlas + "<action name='go'>" + frames + "</action></animation>");
}

// STEM.png and STEM.plist, with the frames STEM0 and STEM1. STEM.xml plays those, STEM_parts.xml shows the first as a
// part, and STEM_lent.xml names no sheet.
inline void writeSet(const std::string& stem, cc::Color4B color) {
    writeImage(stem + ".png", color);
    writeSheet(stem + ".plist", stem + ".png", {stem + "0", stem + "1"});
    const std::string frames = "<frame name='" + stem + "0'/><frame name='" + stem + "1'/>";
    writeAction(stem + ".xml", stem + ".plist", frames);
    writeAction(stem + "_lent.xml", "", frames);
    writeAction(stem + "_parts.xml", stem + ".plist", "<frame><part name='" + stem + "0'/></frame>");
}

inline cc::SpriteFrameCache* frameCache() { return cc::SpriteFrameCache::getInstance(); }

inline celfray::BatchNode* batchOf(const std::string& file, int count = 1) {
    celfray::BatchNode* batch = celfray::BatchNode::create();
    while (count-- > 0) REQUIRE(batch->add(file, cc::Vec2::ZERO));
    return batch;
}

inline cc::Sprite* spritePlaying(const std::string& file) {
    cc::Sprite* sprite = cc::Sprite::create();
    sprite->runAction(celfray::Animate::createForever(file, "go"));
    return sprite;
}

// Calls `test` with each way of showing a clip file. A batch of 300 takes another way to the renderer than one of 1.
template <class Test>
void atEachLevel(Test test) {
    using Make = std::function<cc::Node*(const std::string& file)>;
    const std::pair<const char*, Make> levels[] = {
        {"Animate", spritePlaying},
        {"FrameAnimation", [](const std::string& file) { return celfray::FrameAnimation::create(file); }},
        {"a batch of 1", [](const std::string& file) { return batchOf(file); }},
        {"a batch of 300", [](const std::string& file) { return batchOf(file, 300); }}};
    for (const auto& level : levels) {
        std::fprintf(stderr, "  %s\n", level.first);
        test(level.second);
        clear();
        frameCache()->removeSpriteFrames();
        usePatchFolder(false);
        purge();
    }
}

}  // namespace stage
