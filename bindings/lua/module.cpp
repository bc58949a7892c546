// What `require "celfray"` loads outside a game.
#include <celfray/lua.hpp>

extern "C" __attribute__((visibility("default"))) int luaopen_celfray(lua_State* state) {
    return celfray::lua::open(state);
}
