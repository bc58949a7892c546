// What the ready-made widgets are built from. They need no files.
#pragma once

#include "../battle_layer.hpp"

namespace celfray {
namespace detail {

inline engine::cc::Color3B green() { return engine::cc::Color3B(104, 214, 92); }
inline engine::cc::Color3B red() { return engine::cc::Color3B(238, 84, 72); }
inline engine::cc::Color3B gold() { return engine::cc::Color3B(255, 208, 84); }
inline engine::cc::Color3B paper() { return engine::cc::Color3B(244, 238, 222); }
inline engine::cc::Color3B slate() { return engine::cc::Color3B(58, 60, 86); }
inline engine::cc::Color3B bronze() { return engine::cc::Color3B(150, 104, 52); }

inline engine::Node* addBox(engine::Node* parent, const engine::Rect& area, engine::cc::Color3B color) {
    engine::Node* box = engine::cc::LayerColor::create(engine::cc::Color4B(color), area.size.width, area.size.height);
    box->setPosition(area.origin);
    parent->addChild(box);
    return box;
}

inline engine::cc::Label* addLabel(engine::Node* parent, const std::string& text, float size,
                                   const engine::Vec2& position) {
    engine::cc::Label* label = engine::cc::Label::createWithSystemFont(text, "sans", size);
    label->setPosition(position);
    parent->addChild(label);
    return label;
}

class Bar : public engine::Node {
public:
    static Bar* add(engine::Node* parent, const engine::Rect& area, engine::cc::Color3B color) {
        Bar* bar = engine::autoreleased(new Bar);
        const engine::Size size = area.size;
        bar->setCascadeOpacityEnabled(true);
        bar->setPosition(area.origin);
        addBox(bar, engine::Rect(-2, -2, size.width + 4, size.height + 4), engine::cc::Color3B(10, 8, 18));
        addBox(bar, engine::Rect(0, 0, size.width, size.height), slate());
        bar->filled_ = addBox(bar, engine::Rect(0, 0, size.width, size.height), color);
        bar->extra_ = addBox(bar, engine::Rect(0, 0, 0, size.height / 2), paper());
        bar->width_ = size.width;
        parent->addChild(bar);
        return bar;
    }

    // `extra` is a shield.
    void show(int64_t part, int64_t whole, int64_t extra = 0) {
        for (const auto& box : {std::make_pair(filled_, part), std::make_pair(extra_, extra)}) {
            const double share = whole > 0 ? std::fmin(1, static_cast<double>(box.second) / whole) : 0;
            box.first->setContentSize(
                engine::Size(width_ * static_cast<float>(share), box.first->getContentSize().height));
        }
    }

private:
    engine::Node* filled_ = nullptr;
    engine::Node* extra_ = nullptr;
    float width_ = 0;
};

// An empty item of that size, in a menu of its own. Its children's origin is its bottom left.
inline engine::cc::MenuItem* addButton(engine::Node* parent, const engine::Rect& area, std::function<void()> pressed) {
    engine::cc::MenuItem* item = engine::cc::MenuItem::create([pressed](engine::Ref*) { pressed(); });
    item->setContentSize(area.size);
    item->setAnchorPoint(engine::Vec2(0, 0));
    engine::cc::Menu* menu = engine::cc::Menu::createWithItem(item);
    menu->setPosition(area.origin);
    parent->addChild(menu);
    return item;
}

// The part of the layer that is on the screen.
inline engine::Rect visibleArea(engine::Node* layer) {
    const engine::Vec2 origin = engine::director()->getVisibleOrigin();
    const engine::Size size = engine::director()->getVisibleSize();
    return engine::cc::RectApplyAffineTransform(engine::Rect(origin.x, origin.y, size.width, size.height),
                                                layer->getWorldToNodeAffineTransform());
}

// Where a unit's bars hang, in the layer.
inline engine::Vec2 headOf(BattleLayer& layer, const cfy_unit& unit) {
    const engine::Node* holder = layer.getHolder(unit.id);
    return holder->getPosition() + engine::Vec2(0, unit.picture.bar_height * holder->getScaleY());
}

template <class Widget>
Widget* addWidget(BattleLayer* layer, Widget* widget) {
    engine::autoreleased(widget)->setCascadeOpacityEnabled(true);
    layer->addChild(widget, BattleWidget::Z);
    return widget;
}

}  // namespace detail
}  // namespace celfray
