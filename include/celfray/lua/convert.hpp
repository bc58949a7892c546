// Plain values, between Lua and C++. Tables are read raw, so no metamethod can run, or raise an error.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>
#include <vector>

#include "../core.hpp"
#include "call.hpp"

namespace celfray {
namespace lua {

// Has `static T read(const Argument&)`, `static void push(lua_State*, T)`, or both.
template <class T, class = void>
struct Convert;

template <class T>
void push(lua_State* state, T&& value) {
    Convert<typename std::decay<T>::type>::push(state, std::forward<T>(value));
}

template <>
struct Convert<Argument> {
    static Argument read(const Argument& from) { return from; }
};

template <>
struct Convert<bool> {
    static bool read(const Argument& from) {
        if (from.type() != LUA_TBOOLEAN) from.expected("true or false");
        return lua_toboolean(from.state(), from.index) != 0;
    }
    static void push(lua_State* state, bool value) { lua_pushboolean(state, value); }
};

template <class T>
struct Convert<T, typename std::enable_if<std::is_floating_point<T>::value>::type> {
    static T read(const Argument& from) {
        if (from.type() != LUA_TNUMBER) from.expected("a number");
        return static_cast<T>(lua_tonumber(from.state(), from.index));
    }
    static void push(lua_State* state, T value) { lua_pushnumber(state, value); }
};

template <class T>
struct Convert<T, typename std::enable_if<std::is_integral<T>::value && !std::is_same<T, bool>::value>::type> {
    static T read(const Argument& from) {
        static_assert(sizeof(T) <= 4, "a double would round it");
        const T least = (std::numeric_limits<T>::min)(), most = (std::numeric_limits<T>::max)();
        const double number = Convert<double>::read(from);
        if (number == std::floor(number) && number >= least && number <= most) return static_cast<T>(number);
        from.fail("must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
        return 0;
    }
    static void push(lua_State* state, T value) {
#if LUA_VERSION_NUM >= 503
        lua_pushinteger(state, static_cast<lua_Integer>(value));
#else
        lua_pushnumber(state, static_cast<lua_Number>(value));
#endif
    }
};

template <class T>
struct Convert<T, typename std::enable_if<std::is_enum<T>::value>::type> {
    static void push(lua_State* state, T value) { lua::push(state, static_cast<int>(value)); }
};

template <>
struct Convert<std::string> {
    static std::string read(const Argument& from) {
        if (from.type() != LUA_TSTRING) {
            from.expected("a string");
            return std::string();
        }
        size_t size = 0;
        const char* text = lua_tolstring(from.state(), from.index, &size);
        return std::string(text, size);
    }
    static void push(lua_State* state, const std::string& text) { lua_pushlstring(state, text.data(), text.size()); }
};

// Null is nil.
template <>
struct Convert<const char*> {
    static void push(lua_State* state, const char* text) { lua_pushstring(state, text); }
};

// What may be nil.
template <class T>
struct Optional {
    bool isGiven;
    T value;

    T orElse(T fallback) const { return isGiven ? value : fallback; }
};

template <class T>
Optional<T> onlyIf(bool condition, T value) {
    return Optional<T>{condition, value};
}

template <class T>
struct Convert<Optional<T>> {
    static Optional<T> read(const Argument& from) {
        return from.isAbsent() ? Optional<T>{false, T()} : Optional<T>{true, Convert<T>::read(from)};
    }
    static void push(lua_State* state, const Optional<T>& given) {
        given.isGiven ? lua::push(state, given.value) : lua_pushnil(state);
    }
};

template <class Items>
struct ConvertList {
    static void push(lua_State* state, const Items& items) {
        lua_createtable(state, static_cast<int>(items.size()), 0);
        int count = 0;
        for (const auto& item : items) {
            lua::push(state, item);
            lua_rawseti(state, -2, ++count);
        }
    }
};

template <class T>
struct Convert<Range<T>> : ConvertList<Range<T>> {};

template <class T>
struct Convert<std::vector<T>> : ConvertList<std::vector<T>> {
    static std::vector<T> read(const Argument& from) {
        std::vector<T> items;
        if (from.type() != LUA_TTABLE) from.expected("a list");
        for (bool isAtEnd = false; !isAtEnd && !from.call.hasFailed(); lua_pop(from.state(), 1)) {
            lua_rawgeti(from.state(), from.index, static_cast<int>(items.size() + 1));
            const std::string name = "item " + std::to_string(items.size() + 1);
            const Argument item = {from.call, lua_gettop(from.state()), name.c_str()};
            isAtEnd = item.isAbsent();
            if (!isAtEnd) items.push_back(Convert<T>::read(item));
        }
        return items;
    }
};

// Reads a table of options.
class Fields {
public:
    explicit Fields(const Argument& table) : table_(table) {
        if (table.type() != LUA_TTABLE) table.expected("a table");
    }

    // Leaves `value` as it is if the field is nil.
    template <class T>
    Fields& take(const char* key, T& value) {
        known_.push_back(key);
        if (table_.call.hasFailed()) return *this;
        lua_pushstring(table_.state(), key);
        lua_rawget(table_.state(), table_.index);
        const Argument field = {table_.call, lua_gettop(table_.state()), key};
        if (!field.isAbsent()) value = Convert<T>::read(field);
        lua_pop(table_.state(), 1);
        return *this;
    }

    // A misspelt option must not pass for a missing one.
    void refuseOthers() const {
        lua_State* state = table_.state();
        if (table_.call.hasFailed()) return;
        for (lua_pushnil(state); lua_next(state, table_.index); lua_pop(state, 1)) {
            const std::string key = lua_type(state, -2) == LUA_TSTRING ? lua_tostring(state, -2) : "[...]";
            if (std::find(known_.begin(), known_.end(), key) != known_.end()) continue;
            std::string names;
            for (const std::string& name : known_) names += (names.empty() ? "" : ", ") + name;
            table_.fail("has the unknown field `" + key + "`; its fields are " + names);
        }
    }

private:
    Argument table_;
    std::vector<std::string> known_;
};

}  // namespace lua
}  // namespace celfray
