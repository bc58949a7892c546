// Celfray's classes among those of the engine's binding, tolua++.
#pragma once

#include "../studio.hpp"
#include "callbacks.hpp"
#include "scripting/lua-bindings/manual/LuaBasicConversions.h"

namespace celfray {
namespace lua {

// What tolua++ calls T.
template <class T>
const char* className();

#define CELFRAY_LUA_CLASS(Type, name)      \
    template <>                            \
    inline const char* className<Type>() { \
        return name;                       \
    }

CELFRAY_LUA_CLASS(engine::Node, "cc.Node")
CELFRAY_LUA_CLASS(engine::Animation, "cc.Animation")
CELFRAY_LUA_CLASS(engine::ActionManager, "cc.ActionManager")
CELFRAY_LUA_CLASS(Animate, "celfray.Animate")
CELFRAY_LUA_CLASS(ActionTimeline, "celfray.ActionTimeline")
CELFRAY_LUA_CLASS(FrameAnimation, "celfray.FrameAnimation")
CELFRAY_LUA_CLASS(Skeleton, "celfray.Skeleton")
CELFRAY_LUA_CLASS(BattleLayer, "celfray.BattleLayer")
CELFRAY_LUA_CLASS(Armature, "celfray.Armature")
CELFRAY_LUA_CLASS(ArmatureAnimation, "celfray.ArmatureAnimation")
CELFRAY_LUA_CLASS(Bone, "celfray.Bone")
CELFRAY_LUA_CLASS(studio::Skin, "celfray.Skin")
CELFRAY_LUA_CLASS(studio::DisplayManager, "celfray.DisplayManager")
CELFRAY_LUA_CLASS(studio::BatchNode, "celfray.BatchNode")
CELFRAY_LUA_CLASS(studio::ArmatureDataManager, "celfray.ArmatureDataManager")
CELFRAY_LUA_CLASS(studio::ArmatureData, "celfray.ArmatureData")
CELFRAY_LUA_CLASS(studio::AnimationData, "celfray.AnimationData")
CELFRAY_LUA_CLASS(studio::MovementData, "celfray.MovementData")
CELFRAY_LUA_CLASS(studio::BoneData, "celfray.BoneData")
CELFRAY_LUA_CLASS(studio::BaseData, "celfray.BaseData")
CELFRAY_LUA_CLASS(studio::FrameData, "celfray.FrameData")
CELFRAY_LUA_CLASS(studio::TextureData, "celfray.TextureData")

#undef CELFRAY_LUA_CLASS

template <class T>
struct Convert<T*, typename std::enable_if<std::is_base_of<engine::Ref, T>::value>::type> {
    static T* read(const Argument& from) {
        tolua_Error unused;
        const int top = lua_gettop(from.state());
        const bool fits =
            from.type() == LUA_TUSERDATA && tolua_isusertype(from.state(), from.index, className<T>(), 0, &unused);
        // That leaves values behind when it fails.
        lua_settop(from.state(), top);
        if (!fits) from.expected(std::string("a ") + className<T>());
        T* object = fits ? static_cast<T*>(tolua_tousertype(from.state(), from.index, nullptr)) : nullptr;
        if (!object) from.fail("has been freed by the engine");
        return object;
    }
    static void push(lua_State* state, T* object) { object_to_luaval<T>(state, className<T>(), object); }
};

// What stands before the colon of `create`.
struct ClassTable {};

template <>
struct Convert<ClassTable> {
    static ClassTable read(const Argument& from) {
        if (from.type() != LUA_TTABLE) from.expected("the class");
        return ClassTable();
    }
};

// A result, and after it the message if that is nil or false.
template <class T>
struct Reported {
    T value;
    std::string message;
};

template <class Work>
auto reported(Work work) -> Reported<decltype(work())> {
    std::string message;
    const ErrorHandler usual = errorHandler();
    errorHandler() = [&](const std::string& text) {
        message = text;
        if (usual) usual(text);
    };
    const auto value = work();
    errorHandler() = usual;
    return {value, message};
}

template <class T>
int pushResult(Call& call, Reported<T> result) {
    push(call.state, result.value);
    if (result.value) return 1;
    push(call.state, result.message);
    return 2;
}

// Adds a class to the table on top of the stack, with the methods that `addMethods` adds.
template <class T>
void addEngineClass(lua_State* state, const char* base, void (*addMethods)(Functions&)) {
    const std::string name = className<T>();
    const std::string shortName = name.substr(name.find('.') + 1);
    tolua_usertype(state, name.c_str());
    tolua_cclass(state, shortName.c_str(), name.c_str(), base, nullptr);
    g_luaType[typeid(T).name()] = name;
    tolua_beginmodule(state, shortName.c_str());
    Functions methods(state, shortName + ":");
    addMethods(methods);
    tolua_endmodule(state);
}

}  // namespace lua
}  // namespace celfray
