// BattleLayer: keeping a figure for each unit and prop of the view. Include battle_layer.hpp, not this.
#pragma once

namespace celfray {

inline bool BattleLayer::play(cfy_unit_id unit, const std::string& action) {
    if (!units_.count(unit)) return false;
    detail::UnitFigure& figure = units_[unit];
    if (action.empty()) {
        figure.followBattle();
    } else {
        figure.play(Clip(*battle_.findClip(figure.art, action), action), ticksRun_);
    }
    return true;
}

inline FrameAnimation* BattleLayer::createStill(cfy_unit_id unit, const std::string& action) {
    if (!getSprite(unit)) return nullptr;
    const cfy_picture picture = *battle_.findClip(units_[unit].art, action);
    if (*picture.clip && !getSprite(unit)->hasAction(picture.clip)) return nullptr;
    const std::shared_ptr<Posable> still = makeArt(units_[unit].art, picture.file);
    FrameAnimation* sprite = still ? dynamic_cast<FrameAnimation*>(still->getNode()) : nullptr;
    if (sprite) still->pose(Clip(picture, action), 0);
    return sprite;
}

inline std::shared_ptr<Posable> BattleLayer::makeArt(const std::string& art, const std::string& file) {
    const auto make = hooks.makeArt;
    const std::shared_ptr<Posable> own = make && !art.empty() ? make(art) : nullptr;
    return own ? own : artFiles_.make(art, file, hooks.artPath);
}

inline void BattleLayer::noteUnits(double ahead) {
    const View view = battle_.view(ahead);
    for (auto& unit : units_) unit.second.isPresent = false;
    // Copied, because a hook may ask the battle for another view.
    for (const cfy_unit& unit : std::vector<cfy_unit>(view.units.begin(), view.units.end())) {
        const bool isNew = !units_.count(unit.id);
        if (isNew) units_[unit.id] = detail::UnitFigure(this, actions_);
        detail::UnitFigure& figure = units_[unit.id];
        const bool isDressed = !isNew && figure.battleArt == unit.art;
        figure.unit = unit;
        figure.isPresent = true;
        if (!isDressed) {
            const auto choose = hooks.unitArt;
            figure.battleArt = unit.art;
            figure.art = choose ? choose(unit) : unit.art;
            figure.dress(makeArt(figure.art, battle_.findClip(figure.art, "")->file));
        }
        if (figure.art != unit.art) figure.takeClipOf(*battle_.findClip(figure.art, unit.action));
    }
}

inline void BattleLayer::showView() {
    const double ahead = clock_.ahead() + ticksSinceEnd_;
    noteUnits(ahead);
    const View view = battle_.view(ahead);
    const std::vector<cfy_prop> props(view.props.begin(), view.props.end());
    for (auto& unit : units_) showUnit(unit.second);
    for (const cfy_prop& prop : props) showProp(prop);
    removeDepartedProps();
}

inline void BattleLayer::showUnit(detail::UnitFigure& figure) {
    const cfy_unit unit = figure.unit;
    const float faded =
        unit.state != CFY_UNIT_DEAD ? 0 : (static_cast<float>(unit.seconds) - corpseSeconds) / fadeSeconds;
    const uint8_t opacity = static_cast<uint8_t>(faded >= 1 ? 0 : faded > 0 ? 255 * (1 - faded) : 255);
    const float scale = unit.picture.scale * classicLook(unit.art, unit.action).x;
    figure.place(unit.picture.position, -static_cast<int>(unit.position.y));
    figure.shape(scale, (unit.picture.mirrored != 0) == artFacesRight, 0, opacity);
    figure.pose(ticksRun_ + clock_.ahead(), endTold_);
    const bool isNew = !figure.isAnnounced;
    figure.isAnnounced = true;
    if (isNew) call(hooks.unitAdded, unit, figure.holder());
    call(hooks.unitUpdated, unit, figure.holder());
}

inline void BattleLayer::showProp(const cfy_prop& prop) {
    const auto touched = props_.touch(prop.id);
    detail::Figure& figure = touched.first->second;
    if (touched.second) {
        *touched.first = std::make_pair(prop.id, detail::Figure(this, actions_));
        if (prop.kind != CFY_PROP_AREA) figure.dress(makeArt(prop.art, prop.picture.file));
    }
    const cfy_vec2 classic = classicLook(prop.art, "default");
    const bool mirrored = classicLooks_.empty() && (prop.picture.mirrored != 0) == artFacesRight;
    figure.place(prop.picture.position, prop.kind == CFY_PROP_AREA ? -1000000 : 1000000);
    figure.shape(prop.picture.scale * classic.x, mirrored, classic.y, 255);
    if (figure.posable())
        figure.posable()->pose(Clip(prop.picture, prop.kind == CFY_PROP_SHOT ? "idle" : ""), prop.seconds);
    call(hooks.propUpdated, prop, figure.holder(), figure.sprite());
}

inline void BattleLayer::removeDepartedUnits() {
    std::vector<cfy_unit_id> departed;
    for (const auto& unit : units_) {
        if (!unit.second.isPresent) departed.push_back(unit.first);
    }
    for (const cfy_unit_id id : departed) {
        const auto found = units_.find(id);
        if (found == units_.end()) continue;
        const detail::UnitFigure figure = found->second;
        units_.erase(found);
        if (figure.isAnnounced) {
            lastPlaces_[id] = figure.unit.picture.position;
            call(hooks.unitRemoved, id, figure.holder());
        }
        figure.holder()->removeFromParent();
    }
}

inline void BattleLayer::removeDepartedProps() {
    props_.sweep([this](const std::pair<uint32_t, detail::Figure>& prop) {
        call(hooks.propRemoved, prop.first, prop.second.holder());
        prop.second.holder()->removeFromParent();
    });
}

inline cfy_vec2 BattleLayer::classicLook(const char* art, const char* action) const {
    const auto found = classicLooks_.find(std::make_pair(art, action));
    return found == classicLooks_.end() ? cfy_vec2{1, 0} : found->second;
}

}  // namespace celfray
