// Buttons for pause, double speed and auto, at the top right.
#pragma once

#include "parts.hpp"

namespace celfray {

class BattleButtons : public BattleWidget {
public:
    static BattleButtons* addTo(BattleLayer* layer, const std::string& pause = "Pause", const std::string& fast = "2x",
                                const std::string& automatic = "Auto") {
        BattleButtons* buttons = detail::addWidget(layer, new BattleButtons);
        buttons->add(pause, [layer] { layer->setPaused(!layer->isPaused()); });
        buttons->add(fast, [layer] { layer->setSpeed(layer->getSpeed() > 1 ? 1 : 2); });
        buttons->add(automatic, [layer] {
            if (!layer->isWatching()) layer->battle().setAuto(!layer->battle().state().auto_cast);
        });
        return buttons;
    }

    void onBattleUpdated(BattleLayer& layer, const cfy_battle_state& state, const std::vector<cfy_unit>&) override {
        const engine::Rect screen = detail::visibleArea(&layer);
        const bool lit[] = {layer.isPaused(), layer.getSpeed() > 1, state.auto_cast != 0};
        for (size_t index = 0; index < backs_.size(); ++index) {
            backs_[index]->setColor(lit[index] ? detail::bronze() : detail::slate());
            backs_[index]->getParent()->setPosition(screen.getMaxX() - 316 + 102.0f * index, screen.getMaxY() - 56);
        }
    }

private:
    void add(const std::string& text, std::function<void()> pressed) {
        const engine::Rect area(0, 0, 92, 38);
        engine::Node* button = detail::addButton(this, area, std::move(pressed));
        backs_.push_back(detail::addBox(button, area, detail::slate()));
        detail::addLabel(button, text, 16, engine::Vec2(area.getMidX(), area.getMidY()));
    }

    std::vector<engine::Node*> backs_;
};

}  // namespace celfray
