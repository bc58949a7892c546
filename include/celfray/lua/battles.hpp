// The methods of a battle in Lua.
#pragma once

#include "battle_tables.hpp"
#include "objects.hpp"

namespace celfray {
namespace lua {

// True; or false and why not.
struct Refusal {
    int32_t constant;
};

inline int pushResult(Call& call, Refusal refusal) {
    push(call.state, refusal.constant == CFY_REFUSAL_NONE);
    if (refusal.constant == CFY_REFUSAL_NONE) return 1;
    push(call.state, refusalName(refusal.constant));
    return 2;
}

inline Pushed pushView(const Argument& self, double ahead) {
    Battle* battle = Convert<Battle*>::read(self);
    if (!battle) return Pushed{0};
    pushCompanion(self.state(), self.index);
    Record table(self.state());
    Convert<StateAndView>::fill(table, StateAndView{battle->state(), battle->view(ahead)});
    return Pushed{1};
}

inline void addBattleClass(lua_State* state) {
    addClass<BattleObject>(state, "Battle", [](Functions& methods) {
        methods
            .add("advance", [](Battle* battle, Optional<uint32_t> ticks) { return battle->advance(ticks.orElse(1)); })
            .add("run_to_end", &Battle::runToEnd)
            .add("cast", [](Battle* battle, cfy_unit_id hero) { return Refusal{*battle->cast(hero)}; })
            .add("can_cast", [](Battle* battle, cfy_unit_id hero) { return Refusal{battle->refusal(hero)}; })
            .add("set_auto", [](Battle* battle, bool on) { return static_cast<bool>(battle->setAuto(on)); })
            .add("is_over", &Battle::isOver)
            .add("state", &Battle::state)
            .add("view", [](Argument self, Optional<double> ahead) { return pushView(self, ahead.orElse(0)); })
            .add("stat", [](Battle* battle, cfy_unit_id unit, std::string name) { return battle->stat(unit, name); })
            .add("totals", &Battle::totals)
            .add("hash", [](Battle* battle) { return hashText(battle->hash()); })
            .add("clone", &Battle::snapshot)
            .add("set_explaining", &Battle::setExplaining)
            .add("explain", [](Battle* battle, uint32_t event) { return battle->explain(event - 1); })
            .add("record", &Battle::record)
            .add("record_with_content", &Battle::recordWithContent);
    });
}

}  // namespace lua
}  // namespace celfray
