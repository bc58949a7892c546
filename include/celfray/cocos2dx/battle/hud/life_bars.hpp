// A bar of life and shield over each living unit.
#pragma once

#include "parts.hpp"

namespace celfray {

class LifeBars : public BattleWidget {
public:
    static LifeBars* addTo(BattleLayer* layer) { return detail::addWidget(layer, new LifeBars); }

    void onBattleUpdated(BattleLayer& layer, const cfy_battle_state&, const std::vector<cfy_unit>& units) override {
        for (const cfy_unit& unit : units) {
            if (unit.state == CFY_UNIT_DEAD || !layer.getHolder(unit.id)->isVisible()) continue;
            // Another battle may give the id to the other side.
            const bool isHero = unit.side == CFY_SIDE_HEROES;
            const auto touched = bars_.touch(2 * unit.id + isHero);
            if (touched.second)
                *touched.first =
                    detail::Bar::add(this, engine::Rect(0, 0, 64, 6), isHero ? detail::green() : detail::red());
            (*touched.first)->setPosition(detail::headOf(layer, unit) - engine::Vec2(32, 0));
            (*touched.first)->show(unit.life64, unit.max_life64, unit.shield64);
        }
        bars_.sweep([](detail::Bar* bar) { bar->removeFromParent(); });
    }

private:
    detail::Mirror<engine::Retained<detail::Bar>> bars_;
};

}  // namespace celfray
