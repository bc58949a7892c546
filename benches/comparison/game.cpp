// Loading every sheet, scene and armature of a game. Its textures are cached on both sides.
#include <editor-support/cocostudio/ActionTimeline/CCActionTimelineCache.h>
#include <editor-support/cocostudio/CCArmatureDataManager.h>
#include <malloc.h>

#include <fstream>

#include "side.hpp"

namespace {

struct Game {
    std::vector<std::string> sheets, scenes, armatures;

    explicit Game(const std::string& folder) {
        std::vector<std::string> files;
        cc::FileUtils::getInstance()->addSearchPath(folder);
        cc::FileUtils::getInstance()->listFilesRecursively(folder, &files);
        std::sort(files.begin(), files.end());
        celfray::Library library;
        for (const std::string& file : files) {
            const std::string extension = cc::FileUtils::getInstance()->getFileExtension(file);
            if (extension != ".plist" && extension != ".csb" && extension != ".exportjson") continue;
            const celfray::Result<celfray::Animation> loaded = library.load(file);
            if (extension == ".plist" && loaded && !library.sprites(file).empty()) sheets.push_back(file);
            if (!*loaded) continue;
            if (loaded->info().kind == CFY_KIND_ARMATURE) armatures.push_back(file);
            if (loaded->info().kind == CFY_KIND_TIMELINE && extension == ".csb") scenes.push_back(file);
        }
        std::fprintf(stderr, "load-game: %zu sheets, %zu scenes, %zu armatures\n", sheets.size(), scenes.size(),
                     armatures.size());
    }

    // Says whether all of it loaded.
    bool loadOurs() const {
        bool hasAll = true;
        for (const auto* files : {&sheets, &scenes, &armatures}) {
            for (const std::string& file : *files)
                hasAll &= static_cast<bool>(celfray::Assets::getInstance()->load(file));
        }
        return hasAll;
    }

    // A scene's timeline alone: its nodes are the engine's on both sides.
    void loadPeer() const {
        for (const std::string& file : sheets) cc::SpriteFrameCache::getInstance()->addSpriteFramesWithFile(file);
        for (const std::string& file : scenes) cc::CSLoader::createTimeline(file);
        for (const std::string& file : armatures)
            cocostudio::ArmatureDataManager::getInstance()->addArmatureFileInfo(file);
    }

    void forget(Side& side) const {
        celfray::shutDown();
        for (const std::string& file : armatures)
            cocostudio::ArmatureDataManager::getInstance()->removeArmatureFileInfo(file);
        cocostudio::timeline::ActionTimelineCache::getInstance()->purge();
        cc::SpriteFrameCache::getInstance()->removeSpriteFrames();
        side.update();
    }
};

double kilobytes(const std::string& field) {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != field) continue;
    status >> word;
    return std::stod(word);
}

// By the kernel's high-water mark, with the free heap given back first.
double peakGrowth(const std::function<void()>& work) {
    malloc_trim(0);
    require((std::ofstream("/proc/self/clear_refs") << "5" << std::flush).good(), "cannot reset the peak memory");
    const double before = kilobytes("VmRSS:");
    work();
    return kilobytes("VmHWM:") - before;
}

}  // namespace

void compareGameLoading() {
    if (options.game.empty()) return;
    const Game game(options.game);
    Side side;
    bool hasAll = false;
    const std::function<void()> ours = [&] { hasAll = game.loadOurs(); }, peer = [&] { game.loadPeer(); };
    const auto cold = [&](const std::function<void()>& load, bool isMemory) -> Round {
        return [&, isMemory] {
            game.forget(side);
            return isMemory ? peakGrowth(load) : nanoseconds(1, load) / 1e6;
        };
    };
    const auto same = [&] { return hasAll; };
    if (wanted("load-game")) measure("load-game", "ms", 1, cold(ours, false), cold(peer, false), same);
    if (wanted("load-game-memory")) measure("load-game-memory", "kB", 1, cold(ours, true), cold(peer, true), same);
}
