// C++ values that Lua's collector owns.
#pragma once

#include <memory>
#include <new>

#include "call.hpp"

namespace celfray {
namespace lua {

template <class T>
class Box {
public:
    // The collector goes by a value's size, so `unseenBytes` tells it of the memory that the value owns.
    static T& push(lua_State* state, T value, size_t unseenBytes = 0) {
        Slot* slot = new (lua_newuserdata(state, sizeof(Slot) + unseenBytes)) Slot(new T(std::move(value)));
        pushMetatable(state);
        lua_setmetatable(state, -2);
        return **slot;
    }

    // Null if something else is there, or it has been collected.
    static T* at(lua_State* state, int index) {
        Slot* slot = slotAt(state, index);
        return slot ? slot->get() : nullptr;
    }

    static void pushMetatable(lua_State* state) {
        lua_pushlightuserdata(state, key());
        lua_rawget(state, LUA_REGISTRYINDEX);
        if (!lua_isnil(state, -1)) return;
        lua_pop(state, 1);
        lua_newtable(state);
        lua_pushcfunction(state, collect);
        lua_setfield(state, -2, "__gc");
        lua_pushlightuserdata(state, key());
        lua_pushvalue(state, -2);
        lua_rawset(state, LUA_REGISTRYINDEX);
    }

private:
    using Slot = std::unique_ptr<T>;

    static void* key() {
        static char unique;
        return &unique;
    }

    static Slot* slotAt(lua_State* state, int index) {
        if (lua_type(state, index) != LUA_TUSERDATA || !lua_getmetatable(state, index)) return nullptr;
        pushMetatable(state);
        const bool isOurs = lua_rawequal(state, -1, -2) != 0;
        lua_pop(state, 2);
        return isOurs ? static_cast<Slot*>(lua_touserdata(state, index)) : nullptr;
    }

    static int collect(lua_State* state) {
        if (Slot* slot = slotAt(state, 1)) slot->reset();
        return 0;
    }
};

// Pushes the table that lives as long as the box at `index` does.
inline void pushCompanion(lua_State* state, int index) {
    const char* const all = "celfray.companions";
    if (luaL_newmetatable(state, all)) {
        lua_pushliteral(state, "k");
        lua_setfield(state, -2, "__mode");
        lua_pushvalue(state, -1);
        lua_setmetatable(state, -2);
    }
    lua_pushvalue(state, index);
    lua_rawget(state, -2);
    if (lua_isnil(state, -1)) {
        lua_pop(state, 1);
        lua_newtable(state);
        lua_pushvalue(state, index);
        lua_pushvalue(state, -2);
        lua_rawset(state, -4);
    }
    lua_remove(state, -2);
}

}  // namespace lua
}  // namespace celfray
