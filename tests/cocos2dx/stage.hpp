// A running engine for the tests: a fresh scene, a clock, files of their own making, and screenshots.
#pragma once

#include <celfray/cocos2dx/studio.hpp>

#include <doctest/doctest.h>

namespace cc = cocos2d;

namespace stage {

const int SIZE = 256;

// A few tests use calls, or compare with behaviour, that the engine got late.
#define ENGINE_IS_AT_LEAST(version) (COCOS2D_VERSION >= (version))
// Skips a test on older engines.
inline doctest::skip needsEngine(int version) { return doctest::skip(!ENGINE_IS_AT_LEAST(version)); }

// Each test's fixture: an empty scene before it, and empty caches after it.
struct Fresh {
    Fresh();
    ~Fresh();
};

cc::Scene* scene();
// What the adapter has reported during this test. A test must take whatever it expects.
std::vector<std::string>& errors();
// One update, and the end of its frame.
void tick(float dt);
// One frame in which no time passes.
void drawFrame();
void write(const std::string& name, const std::string& content);
// A square of RGBA pixels.
void writePng(const std::string& name, const std::vector<unsigned char>& pixels, int size);
// Makes "files/patch" the first search path, or takes it out again.
void usePatchFolder(bool used);
// Director::restart, and what a game then does to get an empty scene.
void restart();
// What games call on a memory warning.
void purge();
// The keys of TextureCache, without the test's own folder, in order and with spaces between.
std::string cachedTextures();
bool isCached(const std::string& image);
// Gives a node the engine's grey shader, or its usual one.
void setGrey(cc::Node* node, bool grey);

// Draws the scene, and returns its pixels from the top row down.
std::vector<unsigned char> pixels();
// The same for one pixel, from the bottom left, as "r g b".
std::string colorAt(int x = SIZE / 2, int y = SIZE / 2);
void saveScreenshot(const std::string& name, const std::vector<unsigned char>& pixels);
// Draws the scene, keeps the picture as screenshots/NAME.png, and returns its pixels.
std::vector<unsigned char> screenshot(const std::string& name);
// The number of pixels that differ by more than rounding.
int differences(const std::vector<unsigned char>& one, const std::vector<unsigned char>& other);

template <class T>
T* add(T* node) {
    REQUIRE(node);
    scene()->addChild(node);
    return node;
}

template <class T>
T* centred(T* node) {
    add(node)->setPosition(SIZE / 2, SIZE / 2);
    return node;
}

void clear();

// The number of the frame of row.plist that a sprite shows.
inline int frameOf(cc::Sprite* sprite) {
    return static_cast<int>(sprite->getTextureRect().origin.x * celfray::engine::contentScale()) / 8;
}

// Writes and loads `name`: "attack" over the first `frames` of row.plist, marked "hit" at `marked`; "idle" loops over
// 10 and 11.
void writeClips(const std::string& name, int frames, const std::vector<int>& marked,
                const std::string& attributes = "mode='once'");

}  // namespace stage
