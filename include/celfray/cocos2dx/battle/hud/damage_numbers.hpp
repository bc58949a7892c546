// Numbers that rise from whoever is hit or healed.
#pragma once

#include "parts.hpp"

namespace celfray {

class DamageNumbers : public BattleWidget {
public:
    static DamageNumbers* addTo(BattleLayer* layer) { return detail::addWidget(layer, new DamageNumbers); }

    void onBattleEvent(BattleLayer& layer, const cfy_battle_event& event) override {
        const auto unit = units_.find(event.target);
        if (unit == units_.end() || getChildrenCount() >= MOST) return;
        const std::string amount = std::to_string(event.amount64);
        const bool isHero = unit->second.side == CFY_SIDE_HEROES;
        // The smallest ticks would only bury the rest.
        const bool isSmall = 100 * event.amount64 < std::min<int64_t>(unit->second.max_life64, 1500);
        const auto rise = [&](const std::string& text, float size, engine::cc::Color3B color) {
            const float side = static_cast<float>((event.tick + 3 * event.source + event.kind) % 7) - 3;
            const engine::Vec2 from = detail::headOf(layer, unit->second) + engine::Vec2(10 * side, 30);
            launch(detail::addLabel(this, text, size, from), color, engine::Vec2(10 * side, 44), layer);
        };
        if (event.kind == CFY_BATTLE_DAMAGE && !isSmall && event.critical) {
            rise(amount + "!", 32, detail::gold());
        } else if (event.kind == CFY_BATTLE_DAMAGE && !isSmall) {
            rise(amount, 21, isHero ? detail::red() : detail::paper());
        } else if (event.kind == CFY_BATTLE_HEAL && !isSmall) {
            rise("+" + amount, 19, detail::green());
        } else if (event.kind == CFY_BATTLE_DODGE) {
            rise(missText, 18, engine::cc::Color3B(110, 190, 255));
        }
    }

    void onBattleUpdated(BattleLayer&, const cfy_battle_state&, const std::vector<cfy_unit>& units) override {
        units_.clear();
        for (const cfy_unit& unit : units) units_[unit.id] = unit;
    }

    std::string missText = "Miss";

private:
    // More could not be read, and a long frame would make thousands.
    static const int MOST = 64;

    static void launch(engine::cc::Label* label, engine::cc::Color3B color, const engine::Vec2& way,
                       BattleLayer& layer) {
        namespace cc = engine::cc;
        label->setColor(color);
        label->setActionManager(layer.getBattleActions());
        label->runAction(cc::EaseSineOut::create(cc::MoveBy::create(0.9f, way)));
        label->runAction(cc::Sequence::create(cc::DelayTime::create(0.6f), cc::FadeOut::create(0.3f),
                                              cc::RemoveSelf::create(), nullptr));
    }

    std::map<cfy_unit_id, cfy_unit> units_;
};

}  // namespace celfray
