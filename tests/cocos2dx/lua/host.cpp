// Runs each test of scripts.lua on cocos2d-lua.
#include "../stage.hpp"

#include <celfray/cocos2dx/lua.hpp>

#include "scripting/lua-bindings/manual/CCLuaEngine.h"
#include "scripting/lua-bindings/manual/cocostudio/lua_cocos2dx_coco_studio_manual.hpp"

using namespace stage;

static lua_State* startLua() {
    cc::LuaEngine* engine = cc::LuaEngine::getInstance();
    cc::ScriptEngineManager::getInstance()->setScriptEngine(engine);
    lua_State* state = engine->getLuaStack()->getLuaState();
    register_cocostudio_module(state);
    celfray::registerLua(state);

    lua_newtable(state);
    celfray::lua::Functions(state, "stage.")
        .add("tick", [](float dt) { tick(dt); })
        .add("picture",
             [](std::string name) {
                 const std::vector<unsigned char> drawn = screenshot(name);
                 return std::string(drawn.begin(), drawn.end());
             })
        .add("take_errors", [] { return std::vector<std::string>(std::move(errors())); });
    lua_setglobal(state, "stage");
    return state;
}

static void run(const char* name) {
    static lua_State* state = startLua();
    REQUIRE_EQ(luaL_dofile(state, SCRIPTS), 0);
    lua_getfield(state, -1, name);
    const bool passes = lua_pcall(state, 0, 0, 0) == 0;
    CHECK_EQ(std::string(passes ? "" : lua_tostring(state, -1)), "");
    lua_settop(state, 0);
}

TEST_CASE_FIXTURE(Fresh, "one script plays our armature and the engine's alike") { run("armatures"); }
TEST_CASE_FIXTURE(Fresh, "the drop-in actions go where the engine's do") {
    writeClips("clips.xml", 4, {2});
    run("actions");
}
TEST_CASE_FIXTURE(Fresh, "nodes play, and say why they cannot") { run("nodes"); }
TEST_CASE_FIXTURE(Fresh, "an error in a callback stops there") { run("failing_callbacks"); }
TEST_CASE_FIXTURE(Fresh, "a freed node is an error, and lets go of its callbacks") { run("lifetimes"); }
TEST_CASE_FIXTURE(Fresh, "a layer fights the battle that a server verifies") { run("battle"); }
