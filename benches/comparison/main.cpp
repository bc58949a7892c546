// The command line of benches/compare.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>

#include "measure.hpp"

static const char* const HELP = R"(Usage: benches/compare [OPTIONS] [ROW...]
       benches/compare --folder DIR [--rounds N]

Measures Celfray beside the built cocos2d-x that COCOS2DX_ROOT names. The ratio is peer / ours.

  --folder DIR     Measure each animated file there, and print the geometric means and the worst files
  --game DIR       The resource folder of the load-game rows
  --json           Print a JSON object for each row
  --rounds N       The sides take at least N turns, for at least N tenths of a second [default: 21]
  --plist FILE     The atlas of load-plist
  --timeline FILE  The csb of the timeline rows and of load-csb
  --root DIR       The folder that the paths inside that csb start from [default: its own]
  --armature FILE  The ExportJson of the armature rows
  --rigid FILE     The DragonBones X_ske.json of the rigid rows, with X_tex.json beside it
  --skinned FILE   The same, with weighted meshes, for the skinned rows

The rigid and skinned rows need a built DragonBonesCPP: DRAGONBONES_ROOT is its checkout, and holds libdragonbones.a.

Rows:)";

static const std::vector<std::string> ROWS = {
    "clip-action",    "clip-action-repeat", "clip-nodes",      "clip-core",      "clip-memory",
    "frame-batch",    "frame-mixed",        "frame-offscreen", "armature-frame", "armature-nodes",
    "timeline-nodes", "timeline-spawn",     "timeline-memory", "load-plist",     "load-csb",
    "load-game",      "load-game-memory",   "rigid",           "rigid-memory",   "skinned",
    "skinned-memory", "battle-classic",     "battle-stage"};

static std::string absolute(const char* path) {
    const std::unique_ptr<char, void (*)(void*)> full(realpath(path, nullptr), std::free);
    require(full != nullptr, std::string(path) + ": no such file");
    return full.get();
}

int main(int argc, char** argv) {
    options.plist = CHECKOUT "/demo-sdl/assets/battle/figures.plist";
    options.timeline = CHECKOUT "/anim-core/tests/fixtures/hero.csb";
    options.armature = CHECKOUT "/benches/comparison/walker.ExportJson";
    const std::map<std::string, std::string*> files = {
        {"--plist", &options.plist},    {"--timeline", &options.timeline}, {"--game", &options.game},
        {"--root", &options.root},      {"--armature", &options.armature}, {"--rigid", &options.rigid},
        {"--skinned", &options.skinned}};
    for (int at = 1; at < argc; ++at) {
        const std::string word = argv[at];
        if (word == "--json") {
            options.json = true;
        } else if (word == "--rounds" && at + 1 < argc) {
            options.rounds = std::max(std::atoi(argv[++at]), 1);
        } else if (files.count(word) && at + 1 < argc) {
            *files.at(word) = absolute(argv[++at]);
        } else if (std::count(ROWS.begin(), ROWS.end(), word)) {
            options.rows.push_back(word);
        } else {
            std::string help = HELP;
            for (const std::string& row : ROWS) help += "\n  " + row;
            if (word == "--help") return say(help), 0;
            return std::fprintf(stderr, "compare: cannot make sense of %s\n\n%s\n", word.c_str(), help.c_str()), 2;
        }
    }
    if (options.root.empty()) options.root = options.timeline.substr(0, options.timeline.rfind('/'));

#ifdef WITH_ENGINE
    startEngine();
    compareClips();
    compareFrames();
    compareTimelines();
    compareLoading();
    compareGameLoading();
#else
    std::fputs("COCOS2DX_ROOT is not set, so the rows that need the engine do not run.\n", stderr);
#endif
#ifdef WITH_DRAGONBONES
    compareSkeletons();
#else
    require(options.rigid.empty() && options.skinned.empty(), "DRAGONBONES_ROOT is not set");
#endif
    compareBattles();
    // The engine's singletons do not survive being destroyed in order.
    std::_Exit(allSame() ? 0 : 1);
}
