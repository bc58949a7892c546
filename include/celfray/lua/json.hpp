// Lua tables as the JSON that the C header takes and gives.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <locale>
#include <map>
#include <sstream>

#include "convert.hpp"

namespace celfray {
namespace lua {

// From Lua, JSON text or a table of the same shape. To Lua, a table.
struct Json {
    std::string text;
};

class JsonWriter {
public:
    explicit JsonWriter(const Argument& source) : source_(source), state_(source.state()) {}

    // `path` is where the value lies in the source.
    std::string write(int index, const std::string& path, int depth = 0) {
        switch (lua_type(state_, index)) {
            case LUA_TBOOLEAN:
                return lua_toboolean(state_, index) ? "true" : "false";
            case LUA_TNUMBER:
                return number(lua_tonumber(state_, index), path);
            case LUA_TSTRING:
                return quoted(text(index));
            case LUA_TTABLE:
                return table(index, path, depth);
            // JSON libraries stand a null pointer for null.
            case LUA_TLIGHTUSERDATA:
                if (!lua_touserdata(state_, index)) return "null";
        }
        return refuse(std::string("a ") + luaL_typename(state_, index), path);
    }

private:
    static const int MOST_DEPTH = 100;
    // As for a file. Tables that share their parts could come to any size.
    static const size_t MOST_BYTES = 16 << 20;

    std::string refuse(const std::string& what, const std::string& path) {
        source_.fail("has " + what + " at " + (path.empty() ? "its top" : path.substr(0, 200)));
        return std::string();
    }

    std::string text(int index) { return Convert<std::string>::read(Argument{source_.call, index, nullptr}); }

    std::string number(double value, const std::string& path) {
        if (!std::isfinite(value)) return refuse("a number that is not finite", path);
        char digits[32];
        std::snprintf(digits, sizeof digits, "%.17g", value);
        // The locale may write a comma.
        std::replace(digits, digits + std::char_traits<char>::length(digits), ',', '.');
        return digits;
    }

    static std::string quoted(const std::string& text) {
        std::string json = "\"";
        for (const char letter : text) {
            char escape[8];
            const bool isPlain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
            json += isPlain ? std::string(1, letter) : std::string(escape, std::snprintf(escape, 8, "\\u%04x", letter));
        }
        return json + '"';
    }

    std::string table(int index, const std::string& path, int depth) {
        if (depth == MOST_DEPTH || !lua_checkstack(state_, 4))
            return refuse("a table inside itself, or too deep,", path);
        // In order, so that every Lua gives the same text.
        std::map<std::string, std::string> members;
        std::map<double, std::string> items;
        size_t bytes = 0;
        const int top = lua_gettop(state_);
        for (lua_pushnil(state_); !source_.call.hasFailed() && lua_next(state_, index); lua_pop(state_, 1)) {
            const bool isNamed = lua_type(state_, -2) == LUA_TSTRING;
            const double place = isNamed ? 0 : lua_tonumber(state_, -2);
            const std::string key = isNamed ? text(top + 1) : number(place, path);
            const std::string inner = !isNamed ? path + "[" + key + "]" : path.empty() ? key : path + "." + key;
            std::string& json = isNamed ? members[key] : items[place];
            json = write(top + 2, inner, depth + 1);
            bytes += json.size() + 1;
            if (bytes > MOST_BYTES) refuse("more than 16 MiB", path);
        }
        lua_settop(state_, top);

        std::string json;
        for (const auto& member : members)
            json += (json.empty() ? "" : ",") + quoted(member.first) + ":" + member.second;
        if (items.empty() && !members.empty()) return "{" + json + "}";
        double count = 0;
        for (const auto& item : items) {
            if (!members.empty() || item.first != ++count)
                return refuse("a table with gaps, or with mixed keys,", path);
            json += (count == 1 ? "" : ",") + item.second;
        }
        return "[" + json + "]";
    }

    Argument source_;
    lua_State* state_;
};

// Reads only what Celfray has written: valid, compact, and with \u for control characters alone.
class JsonPusher {
public:
    JsonPusher(lua_State* state, const std::string& json) : state_(state), text_(json) {
        text_.imbue(std::locale::classic());
    }

    void pushValue() {
        switch (text_.peek()) {
            case '{':
                return pushTable('}');
            case '[':
                return pushTable(']');
            case '"':
                return pushString();
            case 't':
                lua_pushboolean(state_, true);
                return skip(4);
            case 'f':
                lua_pushboolean(state_, false);
                return skip(5);
            case 'n':
                lua_pushnil(state_);
                return skip(4);
            default:
                return pushNumber();
        }
    }

private:
    void skip(int count) { text_.ignore(count); }

    void pushNumber() {
        double value = 0;
        text_ >> value;
        value == std::floor(value) && std::fabs(value) < 1e15 ? push(state_, static_cast<int64_t>(value))
                                                              : push(state_, value);
    }

    char escaped() {
        const char letter = static_cast<char>(text_.get());
        const size_t control = std::string("bfnrt").find(letter);
        if (control != std::string::npos) return "\b\f\n\r\t"[control];
        if (letter != 'u') return letter;
        char digits[5] = {0};
        text_.read(digits, 4);
        return static_cast<char>(std::strtol(digits, nullptr, 16));
    }

    void pushString() {
        std::string text;
        skip(1);
        for (char letter; text_.get(letter) && letter != '"';) text += letter == '\\' ? escaped() : letter;
        push(state_, text);
    }

    void pushKey() {
        pushString();
        skip(1);
    }

    void pushTable(char closing) {
        // A replay's own line-up can be of any depth.
        if (!lua_checkstack(state_, 4)) text_.setstate(std::ios::failbit);
        lua_newtable(state_);
        skip(1);
        for (int count = 1; text_ && text_.peek() != closing; ++count) {
            if (count > 1) skip(1);
            closing == ']' ? push(state_, count) : pushKey();
            pushValue();
            lua_rawset(state_, -3);
        }
        skip(1);
    }

    lua_State* state_;
    std::istringstream text_;
};

template <>
struct Convert<Json> {
    static Json read(const Argument& from) {
        if (from.type() == LUA_TSTRING) return Json{Convert<std::string>::read(from)};
        if (from.type() != LUA_TTABLE) from.expected("a table or JSON text");
        return Json{JsonWriter(from).write(from.index, "")};
    }
    static void push(lua_State* state, const Json& json) { JsonPusher(state, json.text).pushValue(); }
};

}  // namespace lua
}  // namespace celfray
