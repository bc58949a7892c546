// Ready-made widgets for a BattleLayer. Each is a child of the layer, so move, hide or remove it like any node.
#pragma once

#include "hud/battle_buttons.hpp"
#include "hud/damage_numbers.hpp"
#include "hud/life_bars.hpp"
#include "hud/portraits.hpp"

namespace celfray {

struct BattleHud {
    static BattleHud addTo(BattleLayer* layer) {
        return BattleHud{LifeBars::addTo(layer), DamageNumbers::addTo(layer), Portraits::addTo(layer),
                         BattleButtons::addTo(layer)};
    }

    LifeBars* bars;
    DamageNumbers* numbers;
    Portraits* portraits;
    BattleButtons* buttons;
};

}  // namespace celfray
