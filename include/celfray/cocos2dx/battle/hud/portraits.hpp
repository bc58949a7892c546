// A card for each hero, with its life and energy. It lights up when the hero can cast, and a tap casts.
#pragma once

#include "parts.hpp"

namespace celfray {

class Portraits : public BattleWidget {
public:
    static Portraits* addTo(BattleLayer* layer) { return detail::addWidget(layer, new Portraits); }

    void onBattleUpdated(BattleLayer& layer, const cfy_battle_state&, const std::vector<cfy_unit>& units) override {
        std::vector<cfy_unit> heroes;
        std::vector<std::string> arts;
        for (const cfy_unit& unit : units) {
            if (unit.side != CFY_SIDE_HEROES || unit.summoned) continue;
            heroes.push_back(unit);
            arts.push_back(std::string(unit.name) + "/" + unit.art);
        }
        if (arts != arts_) layOut(layer, heroes);
        arts_ = arts;
        for (size_t index = 0; index < heroes.size(); ++index) {
            const cfy_unit& hero = heroes[index];
            const Card& card = cards_[index];
            const bool isLit = hero.can_cast && !layer.isWatching();
            card.button->setEnabled(isLit);
            card.frame->setColor(isLit ? detail::gold() : engine::cc::Color3B(24, 22, 38));
            card.back->setColor(isLit ? detail::bronze() : detail::slate());
            card.veil->setOpacity(hero.state == CFY_UNIT_DEAD ? 180 : 0);
            card.life->show(hero.life64, hero.max_life64, hero.shield64);
            card.energy->show(hero.energy, hero.max_energy);
        }
    }

private:
    struct Card {
        engine::cc::MenuItem* button;
        engine::Node *frame, *back, *veil;
        detail::Bar *life, *energy;
    };

    void layOut(BattleLayer& layer, const std::vector<cfy_unit>& heroes) {
        removeAllChildren();
        cards_.clear();
        const engine::Rect screen = detail::visibleArea(&layer);
        const float count = static_cast<float>(heroes.size());
        const float pitch = std::min(122.0f, screen.size.width / std::max(count, 1.0f));
        const float size = pitch * 96 / 122;
        for (const cfy_unit& hero : heroes) {
            const float middle = screen.getMidX() + pitch * (static_cast<float>(cards_.size()) - (count - 1) / 2);
            cards_.push_back(addCard(layer, hero, engine::Rect(middle - size / 2, screen.getMinY() + 50, size, size)));
        }
    }

    Card addCard(BattleLayer& layer, const cfy_unit& hero, const engine::Rect& area) {
        const float size = area.size.width;
        const cfy_unit_id id = hero.id;
        BattleLayer* const owner = &layer;
        Card card;
        card.button = detail::addButton(this, area, [owner, id] { owner->battle().cast(id); });
        card.frame = detail::addBox(card.button, engine::Rect(-4, -4, size + 8, size + 8), detail::slate());
        card.back = detail::addBox(card.button, engine::Rect(0, 0, size, size), detail::slate());
        engine::Node* face = layer.createStill(id, "portrait");
        if (face) {
            const engine::Size own = face->getBoundingBox().size;
            face->setScale(size / std::max(1.0f, std::max(own.width, own.height)));
            face->setPosition(size / 2, size / 2);
            card.button->addChild(face);
        } else {
            detail::addLabel(card.button, hero.title, 16, engine::Vec2(size / 2, size / 2));
        }
        card.veil = detail::addBox(card.button, engine::Rect(0, 0, size, size), engine::cc::Color3B(24, 22, 38));
        card.life = detail::Bar::add(card.button, engine::Rect(0, -20, size, 8), detail::green());
        card.energy = detail::Bar::add(card.button, engine::Rect(0, -33, size, 8), detail::gold());
        return card;
    }

    std::vector<std::string> arts_;
    std::vector<Card> cards_;
};

}  // namespace celfray
