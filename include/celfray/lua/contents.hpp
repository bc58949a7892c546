// The methods of a content in Lua.
#pragma once

#include "replays.hpp"

namespace celfray {
namespace lua {

inline void addContentClass(lua_State* state) {
    addClass<Content>(state, "Content", [](Functions& methods) {
        methods.add("hash", [](Content* content) { return hashText(content->hash()); })
            .add("warnings", [](Content* content) { return linesOf(content->warnings()); })
            .add("units", &Content::units)
            .add("stages", &Content::stages)
            .add("battle", [](Content* content, Terms terms) { return Battle::create(*content, terms.options()); })
            .add("verify", [](Content* content, Argument replay, Argument terms) {
                return pushVerdict(*content, replay, terms);
            });
    });
}

}  // namespace lua
}  // namespace celfray
