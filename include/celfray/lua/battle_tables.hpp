// What a battle gives, as Lua tables. The names are those of the command's JSON.
#pragma once

#include <cstdio>

#include "../battle.hpp"
#include "record.hpp"

namespace celfray {
namespace lua {

// 64 bits go to Lua as text, since a double would round them.
inline std::string hashText(uint64_t hash) {
    char digits[17];
    std::snprintf(digits, sizeof digits, "%08x%08x", static_cast<unsigned>(hash >> 32), static_cast<unsigned>(hash));
    return digits;
}

inline Optional<cfy_unit_id> unitOrNil(cfy_unit_id unit) { return onlyIf(unit != 0, unit); }
inline const char* sideName(int32_t side) { return nameOf(side, {"heroes", "enemies"}); }
inline const char* outcomeName(int32_t outcome) {
    return nameOf(outcome, {nullptr, "win", "loss", "draw", "time_out"});
}

inline const char* refusalName(int32_t refusal) {
    return nameOf(refusal,
                  {nullptr, "over", "not_fighting", "no_such_hero", "dead", "no_ultimate", "not_enough_energy",
                   "controlled", "silenced", "already_casting", "no_target", "out_of_range", "too_many_commands"});
}

template <>
struct Convert<cfy_battle_event> : ConvertRecord<cfy_battle_event> {
    static const char* name(int32_t kind) {
        return nameOf(kind,
                      {"wave",   "action",      "ultimate",  "damage", "dodge",  "immune", "heal",      "shield",
                       "energy", "buff_gained", "buff_lost", "shot",   "fizzle", "push",   "interrupt", "death",
                       "summon", "revive",      "no_room",   "end",    "move",   "value",  "capped",    "stacks_lost"});
    }

    static void fill(Record& table, const cfy_battle_event& event) {
        table.set("event", name(event.kind))
            .set("tick", event.tick)
            .set("source", unitOrNil(event.source))
            .set("target", unitOrNil(event.target))
            .set("amount", event.amount64)
            .set("life", event.life64)
            .set("cause", unlessEmpty(event.cause))
            .set("buff", unlessEmpty(event.buff));
        if (event.kind != CFY_BATTLE_DAMAGE) return;
        table.set("kind", nameOf(event.damage_kind, {"physical", "magic", "pure"}))
            .set("absorbed", event.absorbed64)
            .set("critical", event.critical != 0);
    }
};

template <>
struct Convert<cfy_battle_state> : ConvertRecord<cfy_battle_state> {
    static void fill(Record& table, const cfy_battle_state& state) {
        table.set("tick", state.tick)
            .set("ticks_left", state.ticks_left)
            .set("wave", state.wave)
            .set("waves", state.wave_count)
            .set("outcome", outcomeName(state.outcome))
            .set("stars", state.stars)
            .set("fighting", state.fighting != 0)
            .set("auto", state.auto_cast != 0)
            .set("frozen_by", unitOrNil(state.frozen_by))
            .set("ended_by", nameOf(state.ended_by, {nullptr, "work", "ticks"}))
            .set("rules", state.rules);
    }
};

template <>
struct Convert<cfy_picture> {
    static void fill(Record& table, const cfy_picture& picture) {
        table.set("file", unlessEmpty(picture.file))
            .set("clip", unlessEmpty(picture.clip))
            .set("x", picture.position.x)
            .set("y", picture.position.y)
            .set("scale", picture.scale)
            .set("mirrored", picture.mirrored != 0)
            .set("first_frame", onlyIf(picture.first_frame >= 0, picture.first_frame))
            .set("last_frame", onlyIf(picture.last_frame >= 0, picture.last_frame))
            .set("loops", onlyIf(picture.loops >= 0, picture.loops > 0))
            .set("bar_height", picture.bar_height);
    }
};

template <>
struct Convert<cfy_unit> : ConvertRecord<cfy_unit> {
    static void fill(Record& table, const cfy_unit& unit) {
        table.set("id", unit.id)
            .set("name", unit.name)
            .set("title", unit.title)
            .set("side", sideName(unit.side))
            .set("state", nameOf(unit.state,
                                 {"idle", "walk", "attack", "cast", "hurt", "stunned", "frozen", "airborne", "dead"}))
            .set("art", unit.art)
            .set("action", unit.action)
            .set("seconds", unit.seconds)
            .set("x", unit.position.x)
            .set("y", unit.position.y)
            .set("scale", unit.scale)
            .set("faces_right", unit.faces_right != 0)
            .set("life", unit.life64)
            .set("max_life", unit.max_life64)
            .set("shield", unit.shield64)
            .set("energy", unit.energy)
            .set("max_energy", unit.max_energy)
            .set("can_cast", unit.can_cast != 0)
            .set("in_ultimate", unit.in_ultimate != 0)
            .set("summoned", unit.summoned != 0)
            .fill("picture", unit.picture);
    }
};

template <>
struct Convert<cfy_prop> : ConvertRecord<cfy_prop> {
    static void fill(Record& table, const cfy_prop& prop) {
        table.set("id", prop.id)
            .set("kind", nameOf(prop.kind, {"shot", "visual", "area"}))
            .set("art", prop.art)
            .set("seconds", prop.seconds)
            .set("x", prop.position.x)
            .set("y", prop.position.y)
            .set("to_x", prop.destination.x)
            .set("to_y", prop.destination.y)
            .set("faces_right", prop.faces_right != 0)
            .set("progress", prop.progress)
            .set("radius", prop.radius)
            .fill("picture", prop.picture);
    }
};

template <>
struct Convert<cfy_buff> {
    static void fill(Record& table, const cfy_buff& buff) {
        table.set("name", buff.name)
            .set("title", buff.title)
            .set("art", buff.art)
            .set("holder", buff.holder)
            .set("stacks", buff.stacks)
            .set("ticks_left", onlyIf(buff.ticks_left >= 0, buff.ticks_left))
            .set("value", buff.value);
    }
};

struct StateAndView {
    cfy_battle_state state;
    View view;
};

template <>
struct Convert<StateAndView> {
    static void fill(Record& table, const StateAndView& shown) {
        Convert<cfy_battle_state>::fill(table, shown.state);
        table.fillList("units", shown.view.units)
            .fillList("props", shown.view.props)
            .fillList("buffs", shown.view.buffs);
    }
};

template <>
struct Convert<cfy_totals> : ConvertRecord<cfy_totals> {
    static void fill(Record& table, const cfy_totals& totals) {
        table.set("unit", totals.unit)
            .set("name", totals.name)
            .set("side", sideName(totals.side))
            .set("damage", totals.damage)
            .set("healing", totals.healing)
            .set("damage_taken", totals.damage_taken)
            .set("kills", totals.kills)
            .set("alive", totals.alive != 0);
    }
};

template <>
struct Convert<cfy_unit_info> : ConvertRecord<cfy_unit_info> {
    static void fill(Record& table, const cfy_unit_info& unit) {
        table.set("name", unit.name)
            .set("title", unit.title)
            .set("role", unit.role)
            .set("art", unit.art)
            .set("scale", unit.scale);
    }
};

template <>
struct Convert<cfy_stage_info> : ConvertRecord<cfy_stage_info> {
    static void fill(Record& table, const cfy_stage_info& stage) {
        table.set("name", stage.name)
            .set("title", stage.title)
            .set("art", stage.art)
            .set("waves", stage.waves)
            .set("width", stage.width);
    }
};

}  // namespace lua
}  // namespace celfray
