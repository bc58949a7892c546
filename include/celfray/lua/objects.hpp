// Contents, battles and replays as Lua's userdata.
#pragma once

#include "../battle.hpp"
#include "functions.hpp"
#include "json.hpp"

namespace celfray {
namespace lua {

template <class T>
T* expectBox(const Argument& from, const char* what) {
    T* found = Box<T>::at(from.state(), from.index);
    if (!found) from.expected(what);
    return found;
}

template <>
struct Convert<Content> {
    // A unit takes about 8 kB, with its skills and its text.
    static void push(lua_State* state, Content content) {
        const size_t bytes = 8192 * content.units().size();
        Box<Content>::push(state, std::move(content), bytes);
    }
};

template <>
struct Convert<Content*> {
    static Content* read(const Argument& from) { return expectBox<Content>(from, "a content"); }
};

// A replay keeps its text, since a BattleLayer takes a replay of its own.
struct ReplayObject {
    Replay replay;
    std::string text;
};

template <>
struct Convert<ReplayObject> {
    static void push(lua_State* state, ReplayObject object) {
        const size_t bytes = 2 * object.text.size();
        Box<ReplayObject>::push(state, std::move(object), bytes);
    }
};

template <>
struct Convert<ReplayObject*> {
    static ReplayObject* read(const Argument& from) { return expectBox<ReplayObject>(from, "a replay"); }
};

// The text of a replay object, or a replay as JSON or a table.
inline std::string replayText(const Argument& from) {
    const ReplayObject* object = Box<ReplayObject>::at(from.state(), from.index);
    return object ? object->text : Convert<Json>::read(from).text;
}

// A battle of its own, or that of a BattleLayer. It gives null once that layer is gone.
using BattleObject = std::function<Battle*()>;

template <>
struct Convert<Battle> {
    static void push(lua_State* state, Battle battle) {
        const size_t usualBytes = 32768;
        const std::shared_ptr<Battle> own = std::make_shared<Battle>(std::move(battle));
        Box<BattleObject>::push(
            state, [own] { return own.get(); }, usualBytes);
    }
};

template <>
struct Convert<Battle*> {
    static Battle* read(const Argument& from) {
        const BattleObject* object = expectBox<BattleObject>(from, "a battle");
        Battle* battle = object ? (*object)() : nullptr;
        if (!battle) from.fail("is the battle of a layer that is gone");
        return battle;
    }
};

}  // namespace lua
}  // namespace celfray
