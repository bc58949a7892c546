#define DOCTEST_CONFIG_IMPLEMENT
#include "stage.hpp"

#include <unistd.h>

#include <fstream>
#if CELFRAY_ENGINE == 4
#include <renderer/backend/ProgramCache.h>
#endif

namespace stage {
namespace {

std::string& folder() {
    static std::string path;
    return path;
}

struct TextureCacheInsides : cc::TextureCache {
    static std::set<std::string> keys() {
        std::set<std::string> all;
        for (const auto& entry : cc::Director::getInstance()->getTextureCache()->*&TextureCacheInsides::_textures)
            all.insert(entry.first);
        return all;
    }
};

void savePng(const std::string& path, const std::vector<unsigned char>& pixels, int size) {
    cc::Image image;
    REQUIRE(image.initWithRawData(pixels.data(), static_cast<ssize_t>(pixels.size()), size, size, 8));
    REQUIRE(image.saveToFile(path, false));
}

// No two texels are alike, and alpha varies, so any slip in geometry or blending shows.
void writeArt() {
    std::vector<unsigned char> pixels;
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) {
            for (const int channel : {x * 16, y * 16, (x / 16 + y / 16 * 8) * 4, 255 - x % 4 * 40})
                pixels.push_back(static_cast<unsigned char>(channel));
        }
    }
    savePng(folder() + "art.png", pixels, 128);
    std::reverse(pixels.begin(), pixels.end());
    savePng(folder() + "other.png", pixels, 128);

    const auto frame = [](const std::string& name, const std::string& rect, const std::string& size,
                          const std::string& more) {
        return "<key>" + name + "</key><dict><key>aliases</key><array/><key>textureRect</key><string>{" + rect + "," +
               size + "}</string><key>spriteSize</key><string>" + size + "</string>" + more + "</dict>";
    };
    const auto text = [](const std::string& key, const std::string& value) {
        return "<key>" + key + "</key><string>" + value + "</string>";
    };
    const auto sheet = [&](const std::string& frames) {
        return "<plist><dict><key>frames</key><dict>" + frames +
               "</dict><key>metadata</key><dict><key>format</key><integer>3</integer>" + text("size", "{128,128}") +
               text("textureFileName", "art.png") + "</dict></dict></plist>";
    };
    std::string row;
    for (int index = 0; index < 16; ++index) {
        row += frame("f" + std::to_string(index), "{" + std::to_string(8 * index) + ",0}", "{8,8}",
                     text("spriteOffset", "{0,0}") + text("spriteSourceSize", "{8,8}"));
    }
    write("row.plist", sheet(row));
    std::string limbs, puppet;
    for (const auto& limb : {std::make_pair("torso.png", "{4,4}"), std::make_pair("sleeve.png", "{40,20}"),
                             std::make_pair("fist.png", "{80,70}")})
        limbs += frame(limb.first, limb.second, "{24,16}",
                       text("spriteOffset", "{1,-2}") + text("spriteSourceSize", "{30,24}"));
    // The engine looks for an armature's atlas beside it, and for a texture of the same name.
    REQUIRE(celfray::engine::readFile(FIXTURES "/puppet.ExportJson", puppet));
    write("puppet.ExportJson", puppet);
    write("puppet.plist", sheet(limbs));
    std::reverse(pixels.begin(), pixels.end());
    savePng(folder() + "puppet.png", pixels, 128);
    const std::string trim = text("spriteOffset", "{-6,3}") + text("spriteSourceSize", "{56,40}");
    write("shapes.plist",
          sheet(frame("trimmed", "{4,20}", "{32,18}", trim) +
                frame("rotated", "{50,20}", "{32,18}", trim + "<key>textureRotated</key><true/>") +
                frame("anchored", "{4,60}", "{32,18}", trim + text("anchor", "{0.25,0.75}")) +
                frame("mesh", "{80,60}", "{32,18}",
                      trim + text("vertices", "6 8 38 12 30 26 6 20") +
                          text("verticesUV", "80 60 112 64 104 78 80 72") + text("triangles", "0 1 2 0 2 3"))));
}

class Host : public cc::Application {
    bool applicationDidFinishLaunching() override { return true; }
    void applicationDidEnterBackground() override {}
    void applicationWillEnterForeground() override {}
};

}  // namespace

static void makeFiles() {
    cc::FileUtils* files = cc::FileUtils::getInstance();
    char here[4096];
    const std::string base = std::string(getcwd(here, sizeof here)) + "/";
    folder() = base + "files/";
    files->removeDirectory(folder());
    for (const char* made : {"files/patch", "files/sub", "screenshots"}) REQUIRE(files->createDirectory(base + made));
    usePatchFolder(false);
    writeArt();
}

Fresh::Fresh() {
    if (folder().empty()) makeFiles();
    cc::Director* director = cc::Director::getInstance();
    director->replaceScene(cc::Scene::create());
    drawFrame();
}

Fresh::~Fresh() {
    cc::Director* director = cc::Director::getInstance();
    CHECK_EQ(errors().empty() ? std::string() : errors().front(), "");
    errors().clear();
    scene()->removeAllChildren();
    celfray::shutDown();
    cc::SpriteFrameCache::getInstance()->removeSpriteFrames();
    cc::AnimationCache::destroyInstance();
    tick(0);
    director->getTextureCache()->removeUnusedTextures();
    director->setContentScaleFactor(1);
    director->getScheduler()->setTimeScale(1);
    cc::FileUtils::getInstance()->setFilenameLookupDictionary(cc::ValueMap());
    usePatchFolder(false);
}

cc::Scene* scene() { return cc::Director::getInstance()->getRunningScene(); }

std::vector<std::string>& errors() {
    static std::vector<std::string> all;
    return all;
}

void tick(float dt) {
    cc::Director::getInstance()->getScheduler()->update(dt);
    cc::PoolManager::getInstance()->getCurrentPool()->clear();
}

void drawFrame() {
    cc::Director::getInstance()->setNextDeltaTimeZero(true);
    cc::Director::getInstance()->mainLoop();
}

void write(const std::string& name, const std::string& content) {
    REQUIRE((std::ofstream(folder() + name, std::ios::binary) << content).good());
}

void writePng(const std::string& name, const std::vector<unsigned char>& pixels, int size) {
    savePng(folder() + name, pixels, size);
}

void clear() {
    for (cc::Node* child : cc::Vector<cc::Node*>(scene()->getChildren())) {
        if (child != scene()->getDefaultCamera()) child->removeFromParent();
    }
    tick(0);
}

void usePatchFolder(bool used) {
    std::vector<std::string> paths = {folder(), DEMO_ASSETS, FIXTURES};
    if (used) paths.insert(paths.begin(), folder() + "patch");
    cc::FileUtils::getInstance()->setSearchPaths(paths);
}

void restart() {
    cc::Director* director = cc::Director::getInstance();
#if CELFRAY_ENGINE == 4
    // Else 4.0 keeps pointers to the programs that a restart frees, and its own sprites crash.
    cc::backend::ProgramCache::getInstance()->removeAllPrograms();
#endif
    director->restart();
    drawFrame();
    usePatchFolder(false);
    director->runWithScene(cc::Scene::create());
    drawFrame();
}

void purge() {
    tick(0);
    // Director::purgeCachedData does the same, and prints a list.
    cc::SpriteFrameCache::getInstance()->removeUnusedSpriteFrames();
    cc::Director::getInstance()->getTextureCache()->removeUnusedTextures();
    cc::FileUtils::getInstance()->purgeCachedEntries();
}

std::string cachedTextures() {
    std::string names;
    for (const std::string& key : TextureCacheInsides::keys()) {
        if (key.find(folder()) == 0) names += key.substr(folder().size()) + " ";
    }
    return names;
}

bool isCached(const std::string& image) {
    return cc::Director::getInstance()->getTextureCache()->getTextureForKey(image);
}

#if CELFRAY_ENGINE == 3
// Early versions have none of their own.
static const char* greyProgram() {
    const char* const source = R"(varying vec4 v_fragmentColor; varying vec2 v_texCoord;
        void main() {
            vec4 color = v_fragmentColor * texture2D(CC_Texture0, v_texCoord);
            gl_FragColor = vec4(vec3(dot(color.rgb, vec3(0.2126, 0.7152, 0.0722))), color.a);
        })";
    cc::GLProgramCache* cache = cc::GLProgramCache::getInstance();
    if (!cache->getGLProgram("grey"))
        cache->addGLProgram(cc::GLProgram::createWithByteArrays(cc::ccPositionTextureColor_noMVP_vert, source), "grey");
    return "grey";
}
#endif

void setGrey(cc::Node* node, bool grey) {
#if CELFRAY_ENGINE == 3
    node->setGLProgramState(cc::GLProgramState::getOrCreateWithGLProgramName(
        grey ? greyProgram() : cc::GLProgram::SHADER_NAME_POSITION_TEXTURE_COLOR_NO_MVP));
#else
    using Type = cc::backend::ProgramType;
    auto* state = new cc::backend::ProgramState(
        cc::backend::Program::getBuiltinProgram(grey ? Type::GRAY_SCALE : Type::POSITION_TEXTURE_COLOR));
    node->setProgramState(state);
    state->release();
#endif
}

void writeClips(const std::string& name, int frames, const std::vector<int>& marked, const std::string& attributes) {
    std::string xml = "<animation name='a' fps='10'><atlas file='row.plist'/><action name='attack' " + attributes + ">";
    for (int frame = 0; frame < frames; ++frame) {
        const bool hits = std::count(marked.begin(), marked.end(), frame) > 0;
        xml += "<frame name='f" + std::to_string(frame) + "'>" + (hits ? "<marker name='hit'/>" : "") + "</frame>";
    }
    write(name, xml + "</action><action name='idle'><frame name='f10'/><frame name='f11'/></action></animation>");
    celfray::Assets* assets = celfray::Assets::getInstance();
    REQUIRE(assets->load(name));
    REQUIRE(assets->reload(name));
}

std::vector<unsigned char> pixels() {
    std::vector<unsigned char> pixels(SIZE * SIZE * 4);
    cc::Director* director = cc::Director::getInstance();
    cc::EventListener* listener = director->getEventDispatcher()->addCustomEventListener(
        cc::Director::EVENT_AFTER_DRAW,
        [&](cc::EventCustom*) { glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data()); });
    drawFrame();
    director->getEventDispatcher()->removeEventListener(listener);
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4) pixels[alpha] = 255;
    for (int y = 0; y < SIZE / 2; ++y)
        std::swap_ranges(&pixels[y * SIZE * 4], &pixels[(y + 1) * SIZE * 4], &pixels[(SIZE - 1 - y) * SIZE * 4]);
    return pixels;
}

std::string colorAt(int x, int y) {
    const std::vector<unsigned char> all = pixels();
    const unsigned char* pixel = &all[((SIZE - 1 - y) * SIZE + x) * 4];
    return std::to_string(pixel[0]) + " " + std::to_string(pixel[1]) + " " + std::to_string(pixel[2]);
}

void saveScreenshot(const std::string& name, const std::vector<unsigned char>& pixels) {
    savePng(folder() + "../screenshots/" + name + ".png", pixels, SIZE);
}

std::vector<unsigned char> screenshot(const std::string& name) {
    const std::vector<unsigned char> drawn = pixels();
    saveScreenshot(name, drawn);
    return drawn;
}

int differences(const std::vector<unsigned char>& one, const std::vector<unsigned char>& other) {
    int count = 0;
    for (size_t at = 0; at < one.size(); at += 4) {
        count += !std::equal(&one[at], &one[at] + 3, &other[at], [](int a, int b) { return std::abs(a - b) <= 3; });
    }
    return count;
}

}  // namespace stage

static int runTests(int argc, char** argv) {
    const int status = doctest::Context(argc, argv).run();
    std::cout.flush();
    return status;
}

int main(int argc, char** argv) {
    new stage::Host;
    cc::Director* director = cc::Director::getInstance();
    // With a stencil, for clipping.
    GLContextAttrs attributes = cc::GLView::getGLContextAttrs();
    attributes.redBits = attributes.greenBits = attributes.blueBits = attributes.alphaBits = attributes.stencilBits = 8;
    attributes.depthBits = 24;
    cc::GLView::setGLContextAttrs(attributes);
    director->setOpenGLView(cc::GLViewImpl::createWithRect("tests", cc::Rect(0, 0, stage::SIZE, stage::SIZE)));
    director->runWithScene(cc::Scene::create());
    stage::drawFrame();

    celfray::errorHandler() = [](const std::string& message) { stage::errors().push_back(message); };
    // The engine's singletons do not survive being destroyed in order.
    std::_Exit(runTests(argc, argv));
}
