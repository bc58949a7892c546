// Animate and ActionTimeline in Lua. They inherit the methods of cc.Animate and ccs.ActionTimeline.
#pragma once

#include "engine_values.hpp"

namespace celfray {
namespace lua {

// From a cc.Animation, a clip's name, or a file and one of its actions.
inline Reported<Animate*> createAnimate(const Argument& source, const Optional<std::string>& action, bool isEndless) {
    if (source.type() != LUA_TSTRING) {
        engine::Animation* animation = Convert<engine::Animation*>::read(source);
        if (!animation) return {nullptr, ""};
        return reported([&] { return isEndless ? Animate::createForever(animation) : Animate::create(animation); });
    }
    const std::string name = Convert<std::string>::read(source);
    if (!action.isGiven)
        return reported([&] { return isEndless ? Animate::createForever(name) : Animate::create(name); });
    return reported(
        [&] { return isEndless ? Animate::createForever(name, action.value) : Animate::create(name, action.value); });
}

inline void addActions(lua_State* state) {
    addEngineClass<Animate>(state, "cc.Animate", [](Functions& methods) {
        methods
            .add("create", [](ClassTable, Argument source,
                              Optional<std::string> action) { return createAnimate(source, action, false); })
            .add("createForever", [](ClassTable, Argument source,
                                     Optional<std::string> action) { return createAnimate(source, action, true); })
            .add("onMarker", &Animate::onMarker)
            .add("onFinished", &Animate::onFinished);
    });

    // A game may have left the engine's Cocos Studio binding out.
    luaL_getmetatable(state, "ccs.ActionTimeline");
    const char* base = lua_isnil(state, -1) ? "cc.Action" : "ccs.ActionTimeline";
    lua_pop(state, 1);
    addEngineClass<ActionTimeline>(state, base, [](Functions& methods) {
        methods
            .add("create",
                 [](ClassTable, std::string file) { return reported([&] { return ActionTimeline::create(file); }); })
            .add("setSmooth", &ActionTimeline::setSmooth)
            // The engine's binding of this one only asserts.
            .add("setLastFrameCallFunc",
                 [](ActionTimeline* self, std::function<void()> callback) { self->setLastFrameCallFunc(callback); });
    });
}

}  // namespace lua
}  // namespace celfray
