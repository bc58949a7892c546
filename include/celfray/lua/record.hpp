// Fills Lua tables. Filling one again with the same fields allocates nothing.
#pragma once

#include <cstring>

#include "convert.hpp"

namespace celfray {
namespace lua {

// The table on top of the stack.
class Record {
public:
    explicit Record(lua_State* state) : state_(state) {}

    template <class T>
    Record& set(const char* key, const T& value) {
        lua_pushstring(state_, key);
        push(state_, value);
        lua_rawset(state_, -3);
        return *this;
    }

    // Lua 5.4 makes a long string anew each time that it is pushed.
    Record& set(const char* key, const char* text) {
        get(key);
        const bool isSame = text && lua_type(state_, -1) == LUA_TSTRING && !std::strcmp(lua_tostring(state_, -1), text);
        lua_pop(state_, 1);
        return isSame ? *this : set<const char*>(key, text);
    }

    // Fills the table that is in a field, or a new one.
    template <class T>
    Record& fill(const char* key, const T& value) {
        enter(key);
        Convert<T>::fill(*this, value);
        lua_pop(state_, 1);
        return *this;
    }

    // The same for a list. Its metatable keeps the items that it has no need of at present.
    template <class T>
    Record& fillList(const char* key, const Range<T>& items) {
        enter(key);
        if (!lua_getmetatable(state_, -1)) {
            lua_newtable(state_);
            lua_pushvalue(state_, -1);
            lua_setmetatable(state_, -3);
        }
        int count = 0;
        for (const T& item : items) {
            enterItem(++count);
            Convert<T>::fill(*this, item);
            lua_rawseti(state_, -3, count);
        }
        lua_pop(state_, 1);
        while (clearItem(count + 1)) ++count;
        lua_pop(state_, 1);
        return *this;
    }

private:
    void get(const char* key) {
        lua_pushstring(state_, key);
        lua_rawget(state_, -2);
    }

    void enter(const char* key) {
        get(key);
        if (lua_istable(state_, -1)) return;
        lua_pop(state_, 1);
        lua_newtable(state_);
        lua_pushstring(state_, key);
        lua_pushvalue(state_, -2);
        lua_rawset(state_, -4);
    }

    void enterItem(int number) {
        lua_rawgeti(state_, -1, number);
        if (lua_istable(state_, -1)) return;
        lua_pop(state_, 1);
        lua_newtable(state_);
        lua_pushvalue(state_, -1);
        lua_rawseti(state_, -3, number);
    }

    // Whether there was one.
    bool clearItem(int number) {
        lua_rawgeti(state_, -1, number);
        const bool wasThere = !lua_isnil(state_, -1);
        lua_pop(state_, 1);
        if (!wasThere) return false;
        lua_pushnil(state_);
        lua_rawseti(state_, -2, number);
        return true;
    }

    lua_State* state_;
};

// The base of a Convert that has `static void fill(Record&, const T&)`.
template <class T>
struct ConvertRecord {
    static void push(lua_State* state, const T& value) {
        lua_newtable(state);
        Record record(state);
        Convert<T>::fill(record, value);
    }
};

// Null, which is nil, for a constant that this header does not know.
template <size_t Count>
const char* nameOf(int32_t constant, const char* const (&names)[Count]) {
    return static_cast<size_t>(constant) < Count ? names[constant] : nullptr;
}

inline const char* unlessEmpty(const char* text) { return *text ? text : nullptr; }

}  // namespace lua
}  // namespace celfray
