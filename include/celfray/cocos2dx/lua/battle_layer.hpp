// BattleLayer in Lua.
#pragma once

#include "../../lua/replays.hpp"
#include "engine_values.hpp"

namespace celfray {
namespace lua {

template <>
struct Convert<BattleHud> : ConvertRecord<BattleHud> {
    static void fill(Record& table, const BattleHud& hud) {
        table.set<engine::Node*>("bars", hud.bars)
            .set<engine::Node*>("numbers", hud.numbers)
            .set<engine::Node*>("portraits", hud.portraits)
            .set<engine::Node*>("buttons", hud.buttons);
    }
};

// Changes the hooks that the table names.
inline void setHooks(BattleLayer* layer, const Argument& table) {
    BattleLayer::Hooks hooks = layer->hooks;
    Function unitArt, artPath, unitUpdated, propUpdated, updated;
    Fields(table)
        .take("unitArt", unitArt)
        .take("artPath", artPath)
        .take("unitAdded", hooks.unitAdded)
        .take("unitUpdated", unitUpdated)
        .take("unitRemoved", hooks.unitRemoved)
        .take("propUpdated", propUpdated)
        .take("propRemoved", hooks.propRemoved)
        .take("marker", hooks.marker)
        .take("event", hooks.event)
        .take("updated", updated)
        .take("ended", hooks.ended)
        .refuseOthers();
    if (table.call.hasFailed()) return;
    const auto unitTable = keepNewTable(table.state());
    const auto propTable = keepNewTable(table.state());
    const auto viewTable = keepNewTable(table.state());
    if (unitArt)
        hooks.unitArt = [unitArt](const cfy_unit& unit) {
            const std::string art = unitArt(unit);
            return art.empty() ? unit.art : art;
        };
    if (artPath) hooks.artPath = artPath;
    if (unitUpdated)
        hooks.unitUpdated = [=](const cfy_unit& unit, engine::Node* holder) {
            unitUpdated(Refilled<cfy_unit>{*unitTable, unit}, holder);
        };
    if (propUpdated)
        hooks.propUpdated = [=](const cfy_prop& prop, engine::Node* holder, FrameAnimation* sprite) {
            propUpdated(Refilled<cfy_prop>{*propTable, prop}, holder, sprite);
        };
    if (updated)
        hooks.updated = [=](const cfy_battle_state& state, const View& view) {
            updated(Refilled<StateAndView>{*viewTable, StateAndView{state, view}});
        };
    layer->hooks = hooks;
}

// It does not keep the layer alive, or a hook that uses it would do so for good.
inline Pushed pushBattleOf(const Argument& layer) {
    lua_State* state = layer.state();
    BattleLayer* owner = Convert<BattleLayer*>::read(layer);
    if (!owner) return Pushed{0};
    pushCompanion(state, layer.index);
    lua_rawgeti(state, -1, 1);
    if (!lua_isnil(state, -1)) return Pushed{1};
    const std::weak_ptr<Battle> battle = owner->weakBattle();
    Box<BattleObject>::push(state, [battle] { return battle.lock().get(); });
    lua_pushvalue(state, -1);
    lua_rawseti(state, -4, 1);
    return Pushed{1};
}

inline Reported<bool> watch(BattleLayer* layer, const Argument& source, const Content& content, uint32_t tick) {
    Result<Replay> replay = Replay::parse("replay", replayText(source));
    if (source.call.hasFailed()) return {false, ""};
    return reported([&] { return detail::check(replay) && layer->watch(std::move(*replay), content, tick); });
}

inline void addBattleLayer(lua_State* state) {
    addEngineClass<BattleLayer>(state, "cc.Node", [](Functions& methods) {
        methods
            .add("create",
                 [](ClassTable, Content* content, Terms terms) {
                     return reported([&] { return BattleLayer::create(*content, terms.options()); });
                 })
            .add("getBattle", [](Argument self) { return pushBattleOf(self); })
            .add("setBattle", [](BattleLayer* self, Battle* battle) { self->setBattle(battle->snapshot()); })
            .add("watch", [](BattleLayer* self, Argument replay, Content* content,
                             Optional<uint32_t> tick) { return watch(self, replay, *content, tick.value); })
            .add("setHooks", [](BattleLayer* self, Argument hooks) { setHooks(self, hooks); })
            .add("addHud", [](BattleLayer* self) { return BattleHud::addTo(self); })
            .add("setArtFacesRight", [](BattleLayer* self, bool facesRight) { self->artFacesRight = facesRight; })
            .add("setCorpseSeconds",
                 [](BattleLayer* self, float lying, float fading) {
                     self->corpseSeconds = lying;
                     self->fadeSeconds = fading;
                 })
            .add("isWatching", &BattleLayer::isWatching)
            .add("setSpeed", &BattleLayer::setSpeed)
            .add("getSpeed", &BattleLayer::getSpeed)
            .add("setPaused", &BattleLayer::setPaused)
            .add("isPaused", &BattleLayer::isPaused)
            .add("getBattleActions", &BattleLayer::getBattleActions)
            .add("play", &BattleLayer::play)
            .add("getHolder", &BattleLayer::getHolder)
            .add("getArtNode", &BattleLayer::getArtNode)
            .add("getSprite", &BattleLayer::getSprite)
            .add("createStill", &BattleLayer::createStill);
    });
}

}  // namespace lua
}  // namespace celfray
