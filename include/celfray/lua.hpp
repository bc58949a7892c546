// The Lua module "celfray", for Lua 5.1, LuaJIT and 5.4. It needs no engine. docs/lua.md has its calls.
#pragma once

#include "lua/battles.hpp"
#include "lua/contents.hpp"
#include "lua/replays.hpp"

namespace celfray {
namespace lua {

// Pushes the module's table, as a function for package.preload does.
inline int open(lua_State* state) {
    addContentClass(state);
    addBattleClass(state);
    addReplayClass(state);

    lua_newtable(state);
    Record(state)
        .set("version", cfy_version())
        .set("rules_version", CFY_RULES_VERSION)
        .set("ticks_per_second", CFY_TICKS_PER_SECOND);
    Functions(state, "celfray.")
        .add("sample", [] { return Content::sample(); })
        .add("load", [](std::string path) { return Content::load(path); })
        .add("load_classic", [](std::string folder) { return Content::loadClassic(folder); })
        .add("content",
             [](Json json, Optional<std::string> name) { return Content::parse(name.orElse("content"), json.text); })
        .add("replay",
             [](Json json, Optional<std::string> name) { return parseReplay(name.orElse("replay"), json.text); });
    return 1;
}

}  // namespace lua
}  // namespace celfray
