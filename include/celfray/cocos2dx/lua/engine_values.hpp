// The engine's plain values, in the tables that its own binding uses.
#pragma once

#include "engine_objects.hpp"

namespace celfray {
namespace lua {

template <class T, void (*Push)(lua_State*, const T&)>
struct PushedByEngine {
    static void push(lua_State* state, const T& value) { Push(state, value); }
};

template <>
struct Convert<engine::Rect> : PushedByEngine<engine::Rect, rect_to_luaval> {};
template <>
struct Convert<engine::Size> : PushedByEngine<engine::Size, size_to_luaval> {};
template <>
struct Convert<engine::cc::Mat4> : PushedByEngine<engine::cc::Mat4, mat4_to_luaval> {};
template <>
struct Convert<engine::cc::Color4B> : PushedByEngine<engine::cc::Color4B, color4b_to_luaval> {};
template <>
struct Convert<engine::cc::AffineTransform> : PushedByEngine<engine::cc::AffineTransform, affinetransform_to_luaval> {};

template <>
struct Convert<engine::Vec2> : PushedByEngine<engine::Vec2, vec2_to_luaval> {
    static engine::Vec2 read(const Argument& from) {
        engine::Vec2 point;
        Fields(from).take("x", point.x).take("y", point.y);
        return point;
    }
};

template <>
struct Convert<engine::cc::BlendFunc> : ConvertRecord<engine::cc::BlendFunc> {
    static engine::cc::BlendFunc read(const Argument& from) {
        uint32_t source = 0, destination = 0;
        Fields(from).take("src", source).take("dst", destination).refuseOthers();
        using Factor = decltype(engine::cc::BlendFunc::src);
        return engine::cc::BlendFunc{static_cast<Factor>(source), static_cast<Factor>(destination)};
    }
    static void fill(Record& table, const engine::cc::BlendFunc& blend) {
        table.set("src", blend.src).set("dst", blend.dst);
    }
};

template <class T>
struct Convert<engine::cc::Map<std::string, T*>> : ConvertRecord<engine::cc::Map<std::string, T*>> {
    static void fill(Record& table, const engine::cc::Map<std::string, T*>& objects) {
        for (const auto& named : objects) table.set(named.first.c_str(), named.second);
    }
};

template <>
struct Convert<Marker> : ConvertRecord<Marker> {
    static void fill(Record& table, const Marker& marker) {
        table.set("name", marker.name).set("payload", marker.payload);
    }
};

}  // namespace lua
}  // namespace celfray
