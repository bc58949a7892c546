// The adapter for cocos2d-lua. It needs the engine's Lua bindings and its cocostudio library.
#pragma once

#include "../lua.hpp"
#include "lua/actions.hpp"
#include "lua/armature_data.hpp"
#include "lua/armatures.hpp"
#include "lua/battle_layer.hpp"
#include "lua/nodes.hpp"

namespace celfray {

// Makes the global `celfray`, which `require "celfray"` gives too. Call it after lua_module_register.
inline void registerLua(lua_State* state) {
    lua::Kept::attach(state);
    lua::open(state);
    lua::Functions(state, "celfray.")
        .add("load", [](std::string path) { return loadContent(path); })
        .add("load_classic",
             [](std::string folder) {
                 return loadClassicContent(folder + "/spriteConfig.json", folder + "/magicConfig.json");
             })
        .add("createNode", [](std::string file) { return lua::reported([&] { return createNode(file); }); });
    lua::addActions(state);
    lua::addNodes(state);
    lua::addArmatures(state);
    lua::addArmatureData(state);
    lua::addBattleLayer(state);

    lua_getfield(state, LUA_REGISTRYINDEX, "_LOADED");
    lua_pushvalue(state, -2);
    lua_setfield(state, -2, "celfray");
    lua_pop(state, 1);
    lua_pushliteral(state, "celfray");
    lua_insert(state, -2);
    lua_rawset(state, LUA_GLOBALSINDEX);
}

}  // namespace celfray
