// BattleLayer: running the battle, and telling the game. Include battle_layer.hpp, not this.
#pragma once

namespace celfray {

inline BattleLayer* BattleLayer::create(const Content& content, const cfy_battle_options& options) {
    Result<Battle> battle = Battle::create(content, options);
    if (!detail::check(battle)) return nullptr;
    BattleLayer* layer = engine::autoreleased(new BattleLayer);
    layer->battle_ = std::move(*battle);
    for (const cfy_classic_clip& clip : content.classicClips()) {
        layer->classicLooks_[std::make_pair(clip.art, clip.action)] = cfy_vec2{clip.scale, clip.rotation};
        layer->artFacesRight = false;
    }
    if (!layer->init()) return nullptr;
    engine::cascadeTint(layer);
    return layer;
}

inline bool BattleLayer::watch(Replay replay, const Content& content, uint32_t tick) {
    Result<Battle> start = replay.start(content);
    if (!detail::check(start) || (tick > 0 && !detail::check(replay.playTo(*start, tick)))) return false;
    setBattle(std::move(*start));
    replay_ = std::move(replay);
    return true;
}

inline void BattleLayer::onEnter() {
    engine::TintedNode::onEnter();
    scheduleUpdate();
    const engine::Retained<BattleLayer> alive(this);
    showView();
    removeDepartedUnits();
    tellUpdated();
}

inline void BattleLayer::onExit() {
    engine::TintedNode::onExit();
    unscheduleUpdate();
}

inline void BattleLayer::update(float dt) {
    const engine::Retained<BattleLayer> alive(this);
    const double seconds = isPaused_ || !(dt * speed_ > 0) ? 0 : static_cast<double>(dt) * speed_;
    runActions(seconds);
    while (next_) takeNextBattle();
    std::vector<Notice> notices;
    runTicks(clock_.add(seconds), notices);
    // Units come before the events that name them, and go after those.
    showView();
    const auto listeners = notices.empty() ? std::vector<engine::Retained<BattleWidget>>() : widgets();
    for (const Notice& notice : notices) tell(notice, listeners);
    removeDepartedUnits();
    tellUpdated();
    if (isRunning() && hooks.updated)
        call(hooks.updated, battle_.state(), battle_.view(clock_.ahead() + ticksSinceEnd_));
    // Also if the game has run the battle to its end itself.
    const bool ends = battle_.isOver() && !endTold_;
    endTold_ = battle_.isOver();
    if (ends) call(hooks.ended, battle_.state());
}

inline void BattleLayer::takeNextBattle() {
    battle_ = std::move(next_);
    endTold_ = false;
    ticksSinceEnd_ = 0;
    markedTick_ = -1;
    for (auto& unit : units_) unit.second.isPresent = false;
    removeDepartedUnits();
    removeDepartedProps();
    lastPlaces_.clear();
}

inline void BattleLayer::runActions(double seconds) {
    for (auto& unit : units_) unit.second.returnToPlace();
    engine::stepActions(actions_, static_cast<float>(seconds));
    for (auto& unit : units_) unit.second.noteMoveByActions();
}

// One tick at a time, so that no unit and no marker falls between two frames.
inline void BattleLayer::runTicks(uint32_t ticks, std::vector<Notice>& notices) {
    // What follows the end is only looked at. A minute of it is as much as one frame need tell.
    const uint32_t mostAfterEnd = 60 * CFY_TICKS_PER_SECOND;
    uint32_t tick = battle_.state().tick;
    if (hooks.marker && markedTick_ != tick) passMarkers(tick > 0, notices);
    for (uint32_t step = ticks > 0 ? 1 : 0, left = ticks + 1 - step; left > 0; --left) {
        const bool isOver = battle_.isOver();
        if (isOver && (!hooks.marker || left > mostAfterEnd)) {
            ticksSinceEnd_ += step * static_cast<double>(left);
            ticksRun_ += step * static_cast<double>(left);
            if (hooks.marker) passMarkers(true, notices);
            break;
        }
        const size_t known = notices.size();
        ticksRun_ += step;
        if (isOver) {
            ticksSinceEnd_ += step;
        } else {
            tick += step;
            for (const cfy_battle_event& event : replay_ ? *replay_.playTo(battle_, tick) : battle_.advance(step))
                notices.push_back(Notice{event, false, TimedMarker()});
        }
        if (hooks.marker && step > 0) {
            passMarkers(false, notices);
        } else if (notices.size() > known) {
            noteUnits(ticksSinceEnd_);
        }
    }
    markedTick_ = hooks.marker ? int64_t(battle_.state().tick) : -1;
}

inline void BattleLayer::passMarkers(bool isSeek, std::vector<Notice>& notices) {
    noteUnits(ticksSinceEnd_);
    for (auto& unit : units_) {
        cfy_battle_event from = cfy_battle_event();
        from.source = unit.first;
        const auto note = [&](const TimedMarker& marker) { notices.push_back(Notice{from, true, marker}); };
        if (unit.second.isPresent) unit.second.passMarkers(ticksRun_, isSeek, note);
    }
}

inline void BattleLayer::tell(const Notice& notice, const std::vector<engine::Retained<BattleWidget>>& listeners) {
    if (notice.isMarker)
        return call(hooks.marker, notice.event.source, Marker{notice.marker.name, notice.marker.payload});
    for (const cfy_unit_id id : {notice.event.source, notice.event.target}) {
        if (id == 0 || units_.count(id)) continue;
        units_[id] = detail::UnitFigure(this, actions_);
        units_[id].place(lastPlaces_[id], 0);
    }
    for (BattleWidget* widget : listeners) widget->onBattleEvent(*this, notice.event);
    call(hooks.event, notice.event);
}

inline void BattleLayer::tellUpdated() {
    const auto listeners = widgets();
    if (listeners.empty()) return;
    std::vector<cfy_unit> units;
    for (const auto& unit : units_) units.push_back(unit.second.unit);
    for (BattleWidget* widget : listeners) widget->onBattleUpdated(*this, battle_.state(), units);
}

inline std::vector<engine::Retained<BattleWidget>> BattleLayer::widgets() {
    std::vector<engine::Retained<BattleWidget>> found;
    for (engine::Node* child : engine::childrenOf(this)) {
        if (BattleWidget* widget = dynamic_cast<BattleWidget*>(child)) found.push_back(widget);
    }
    return found;
}

}  // namespace celfray
