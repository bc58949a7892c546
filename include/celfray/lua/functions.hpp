// Makes Lua functions of lambdas and methods, by the types of their parameters and results.
#pragma once

#include <functional>
#include <tuple>

#include "box.hpp"
#include "convert.hpp"

namespace celfray {
namespace lua {

// The result of a function that has pushed its own.
struct Pushed {
    int count;
};

template <class T>
int pushResult(Call& call, T value) {
    push(call.state, std::move(value));
    return 1;
}

inline int pushResult(Call&, Pushed pushed) { return pushed.count; }

inline int pushResult(Call& call, Status status) {
    if (!status) call.fail(status.message());
    return 0;
}

template <class T>
int pushResult(Call& call, Result<T> result) {
    return result ? pushResult(call, std::move(*result)) : pushResult(call, Status(result));
}

template <size_t...>
struct Indices {};
template <size_t Count, size_t... Later>
struct CountTo : CountTo<Count - 1, Count - 1, Later...> {};
template <size_t... All>
struct CountTo<0, All...> : Indices<All...> {};

template <class Returned, class... Parameters>
struct Signature {
    template <class Function>
    static std::function<int(Call&)> bind(Function function) {
        return [function](Call& call) { return run(call, function, CountTo<sizeof...(Parameters)>()); };
    }

private:
    template <class Function, size_t... Index>
    static int run(Call& call, const Function& function, Indices<Index...>) {
        std::tuple<typename std::decay<Parameters>::type...> values{
            Convert<typename std::decay<Parameters>::type>::read(Argument{call, Index + 1, nullptr})...};
        (void)values;
        return call.hasFailed() ? 0 : finish(call, std::is_void<Returned>(), function, std::get<Index>(values)...);
    }

    template <class Function, class... Values>
    static int finish(Call&, std::true_type, const Function& function, Values&... values) {
        function(values...);
        return 0;
    }

    template <class Function, class... Values>
    static int finish(Call& call, std::false_type, const Function& function, Values&... values) {
        return pushResult(call, function(values...));
    }
};

// Adds functions to the table on top of the stack.
class Functions {
public:
    // `prefix`, such as "Battle:", is for messages.
    Functions(lua_State* state, std::string prefix) : state_(state), prefix_(std::move(prefix)) {}

    template <class Lambda>
    Functions& add(const char* name, Lambda lambda) {
        return addLambda(name, lambda, &Lambda::operator());
    }

    template <class Returned, class Class, class... Parameters>
    Functions& add(const char* name, Returned (Class::*method)(Parameters...)) {
        return addBound(name, Signature<Returned, Class*, Parameters...>::bind(std::mem_fn(method)));
    }

    template <class Returned, class Class, class... Parameters>
    Functions& add(const char* name, Returned (Class::*method)(Parameters...) const) {
        return addBound(name, Signature<Returned, Class*, Parameters...>::bind(std::mem_fn(method)));
    }

private:
    struct Bound {
        std::string name;
        std::function<int(Call&)> run;
    };

    template <class Lambda, class Returned, class... Parameters>
    Functions& addLambda(const char* name, Lambda lambda, Returned (Lambda::*)(Parameters...) const) {
        return addBound(name, Signature<Returned, Parameters...>::bind(lambda));
    }

    Functions& addBound(const char* name, std::function<int(Call&)> run) {
        lua_pushstring(state_, name);
        Box<Bound>::push(state_, Bound{prefix_ + name, std::move(run)});
        lua_pushcclosure(state_, enter, 1);
        lua_rawset(state_, -3);
        return *this;
    }

    // The number of results; negative, with a message on the stack, after a mistake.
    static int attempt(lua_State* state, const Bound& bound) {
        Call call(state, bound.name.c_str());
        const int results = bound.run(call);
        if (!call.hasFailed()) return results;
        luaL_where(state, 1);
        push(state, call.error);
        lua_concat(state, 2);
        return -1;
    }

    static int enter(lua_State* state) {
        const Bound* bound = Box<Bound>::at(state, lua_upvalueindex(1));
        if (!bound) return luaL_error(state, "Lua is closing");
        const int results = attempt(state, *bound);
        return results < 0 ? lua_error(state) : results;
    }

    lua_State* state_;
    std::string prefix_;
};

// Gives the boxes of T the methods that `addMethods` adds.
template <class T>
void addClass(lua_State* state, const std::string& name, void (*addMethods)(Functions&)) {
    Box<T>::pushMetatable(state);
    push(state, "celfray." + name);
    lua_setfield(state, -2, "__name");
    lua_newtable(state);
    Functions methods(state, name + ":");
    addMethods(methods);
    lua_setfield(state, -2, "__index");
    lua_pop(state, 1);
}

}  // namespace lua
}  // namespace celfray
