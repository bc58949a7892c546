// Lua functions that the engine's objects call later.
#pragma once

#include "../../lua/functions.hpp"
#include "../../lua/record.hpp"
#include "../assets/errors.hpp"

namespace celfray {
namespace lua {

// A Lua value that C++ holds. It may outlive Lua: the engine closes that before it frees its last nodes.
class Kept {
public:
    // Call this once, with the main state: a coroutine may be dead by the time a callback is due.
    static void attach(lua_State* main) {
        Box<Main>::push(main, std::make_shared<lua_State*>(main));
        lua_setfield(main, LUA_REGISTRYINDEX, mainKey());
    }

    Kept(lua_State* state, int index) {
        lua_pushvalue(state, index);
        reference_ = luaL_ref(state, LUA_REGISTRYINDEX);
        lua_getfield(state, LUA_REGISTRYINDEX, mainKey());
        if (const Main* main = Box<Main>::at(state, -1)) main_ = *main;
        lua_pop(state, 1);
    }
    Kept(const Kept&) = delete;
    Kept& operator=(const Kept&) = delete;

    ~Kept() {
        if (lua_State* main = state()) luaL_unref(main, LUA_REGISTRYINDEX, reference_);
    }

    // Null once Lua is closed.
    lua_State* state() const { return main_.expired() ? nullptr : *main_.lock(); }
    void push(lua_State* onto) const { lua_rawgeti(onto, LUA_REGISTRYINDEX, reference_); }

private:
    using Main = std::shared_ptr<lua_State*>;
    static const char* mainKey() { return "celfray.main"; }

    std::weak_ptr<lua_State*> main_;
    int reference_ = LUA_NOREF;
};

// A value that is handed over every frame, and so in the same table each time.
template <class T>
struct Refilled {
    const Kept& table;
    const T& value;
};

template <class T>
struct Convert<Refilled<T>> {
    static void push(lua_State* state, const Refilled<T>& refilled) {
        refilled.table.push(state);
        Record record(state);
        Convert<T>::fill(record, refilled.value);
    }
};

inline std::shared_ptr<Kept> keepNewTable(lua_State* state) {
    lua_newtable(state);
    const std::shared_ptr<Kept> table = std::make_shared<Kept>(state, -1);
    lua_pop(state, 1);
    return table;
}

// An error in it stops here, and goes to the game's __G__TRACKBACK__ or else to errorHandler().
class Function {
public:
    Function() = default;
    Function(lua_State* state, int index) : kept_(std::make_shared<Kept>(state, index)) {}
    explicit operator bool() const { return kept_ != nullptr; }

    // Gives its result if that is a string.
    template <class... Values>
    std::string operator()(const Values&... values) const {
        lua_State* state = kept_->state();
        if (!state || !lua_checkstack(state, LUA_MINSTACK)) return std::string();
        const int top = lua_gettop(state);
        lua_pushliteral(state, "__G__TRACKBACK__");
        lua_rawget(state, LUA_GLOBALSINDEX);
        const int handler = lua_isfunction(state, -1) ? top + 1 : 0;
        kept_->push(state);
        const int inOrder[] = {0, (push(state, values), 0)...};
        (void)inOrder;
        const bool hasFailed = lua_pcall(state, sizeof...(values), 1, handler) != 0;
        const std::string text = lua_type(state, -1) == LUA_TSTRING ? lua_tostring(state, -1) : "";
        lua_settop(state, top);
        if (hasFailed && !handler) detail::report("a Lua callback failed: " + text);
        return hasFailed ? std::string() : text;
    }

private:
    std::shared_ptr<Kept> kept_;
};

template <>
struct Convert<Function> {
    static Function read(const Argument& from) {
        if (from.type() == LUA_TFUNCTION) return Function(from.state(), from.index);
        if (!from.isAbsent()) from.expected("a function");
        return Function();
    }
};

// Empty for nil.
template <class... Values>
struct Convert<std::function<void(Values...)>> {
    static std::function<void(Values...)> read(const Argument& from) {
        const Function function = Convert<Function>::read(from);
        if (!function) return nullptr;
        return [function](Values... values) { function(values...); };
    }
};

}  // namespace lua
}  // namespace celfray
