// The table that says which battle to fight, or which one a server has dealt.
#pragma once

#include <cerrno>

#include "../battle.hpp"
#include "json.hpp"

namespace celfray {
namespace lua {

struct Seed {
    uint64_t value;
};

template <>
struct Convert<Seed> {
    static Seed read(const Argument& from) {
        if (from.type() == LUA_TSTRING) return parse(from);
#if LUA_VERSION_NUM >= 503
        const lua_Integer whole = lua_tointeger(from.state(), from.index);
        if (lua_isinteger(from.state(), from.index) && whole >= 0) return Seed{static_cast<uint64_t>(whole)};
#endif
        const double number = Convert<double>::read(from);
        if (number >= 0 && number < 9007199254740992.0 && number == std::floor(number))
            return Seed{static_cast<uint64_t>(number)};
        from.fail("must be a whole number from 0. From 2^53, where Lua rounds numbers, give it as a string");
        return Seed{0};
    }

private:
    static Seed parse(const Argument& from) {
        const std::string digits = Convert<std::string>::read(from);
        errno = 0;
        const uint64_t value = std::strtoull(digits.c_str(), nullptr, 10);
        if (errno || digits.empty() || digits.find_first_not_of("0123456789") != std::string::npos)
            from.fail("must be the decimal digits of a number below 2^64");
        return Seed{value};
    }
};

struct Terms {
    Optional<Seed> seed = {false, {0}};
    Optional<std::string> stage = {false, ""};
    Optional<Json> lineup = {false, {""}};
    bool isAuto = false;
    Optional<uint32_t> rules = {false, 0};

    // It borrows from this.
    BattleOptions options() const {
        BattleOptions options;
        if (seed.isGiven) options.seed = seed.value.value;
        if (stage.isGiven) options.stage = stage.value.c_str();
        if (lineup.isGiven) options.lineup = lineup.value.text.c_str();
        options.auto_cast = isAuto;
        options.rules = rules.value;
        return options;
    }
};

template <>
struct Convert<Terms> {
    static Terms read(const Argument& from) {
        Terms terms;
        if (from.isAbsent()) return terms;
        Fields(from)
            .take("seed", terms.seed)
            .take("stage", terms.stage)
            .take("lineup", terms.lineup)
            .take("auto", terms.isAuto)
            .take("rules", terms.rules)
            .refuseOthers();
        // In C, 0 demands nothing.
        if (terms.rules.isGiven && terms.rules.value == 0) from.fail("has `rules` 0, but versions count from 1");
        return terms;
    }
};

}  // namespace lua
}  // namespace celfray
