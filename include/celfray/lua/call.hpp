// One call from Lua. A mistake is only noted, and raised once no C++ or Rust frame is left to jump over.
#pragma once

#include <string>

extern "C" {
#include <lauxlib.h>
#include <lua.h>
}

namespace celfray {
namespace lua {

struct Call {
    Call(lua_State* state, const char* name) : state(state), name(name) {}

    // The first mistake stands.
    void fail(const std::string& message) {
        if (error.empty()) error = message;
    }
    bool hasFailed() const { return !error.empty(); }

    lua_State* state;
    // Such as "Battle:cast".
    const char* name;
    std::string error;
};

// A value on the stack that is being read: an argument, or a field of one.
struct Argument {
    Call& call;
    int index;
    const char* field;

    lua_State* state() const { return call.state; }
    int type() const { return lua_type(state(), index); }
    bool isAbsent() const { return lua_isnoneornil(state(), index); }

    void fail(const std::string& cause) const {
        const std::string function = call.name;
        const int number = function.find(':') == std::string::npos ? index : index - 1;
        const std::string subject = field        ? "`" + std::string(field) + "`"
                                    : number > 0 ? "argument " + std::to_string(number)
                                                 : "what is before the colon";
        call.fail(function + ": " + subject + " " + cause);
    }

    void expected(const std::string& what) const {
        fail("must be " + what + ", not " +
             (isAbsent() ? "nil" : "this " + std::string(lua_typename(state(), type()))));
    }
};

}  // namespace lua
}  // namespace celfray
