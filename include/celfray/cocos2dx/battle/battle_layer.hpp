// A battle on the scene: a fixed step from the engine's dt, and nodes that follow the view.
#pragma once

#include "../../detail/mirror.hpp"
#include "art_files.hpp"
#include "content_files.hpp"
#include "unit_figure.hpp"

namespace celfray {

class BattleLayer;

// A child of a BattleLayer that is told how the battle goes, as those in battle_hud.hpp are.
class BattleWidget : public engine::TintedNode {
public:
    // Above every unit and shot.
    static const int Z = 2000000;

    virtual void onBattleEvent(BattleLayer&, const cfy_battle_event&) {}
    // Every frame, last.
    virtual void onBattleUpdated(BattleLayer&, const cfy_battle_state&, const std::vector<cfy_unit>&) {}
};

// Each unit is a holder node at the unit's feet, with its art inside: add bars to the holder, which the layer never
// scales or flips. Set the hooks before the layer enters the scene. A hook may do anything but update().
class BattleLayer : public engine::TintedNode {
public:
    struct Hooks {
        // The art of one unit, such as a skin that the player owns. It is asked again when a form changes unit.art.
        std::function<std::string(const cfy_unit&)> unitArt;
        // A node of the game's own for an art, or null for the usual one.
        std::function<std::shared_ptr<Posable>(const std::string& art)> makeArt;
        // The file or definition that draws an art. Default: the content's `file`, else what is named after the art.
        std::function<std::string(const std::string& art)> artPath;
        std::function<void(const cfy_unit&, engine::Node* holder)> unitAdded;
        // Every frame, after the art has been posed.
        std::function<void(const cfy_unit&, engine::Node* holder)> unitUpdated;
        // Once for each unitAdded, also when another battle or a replay takes over.
        std::function<void(cfy_unit_id, engine::Node* holder)> unitRemoved;
        // The sprite is null for an area, and for a prop without art.
        std::function<void(const cfy_prop&, engine::Node* holder, FrameAnimation* sprite)> propUpdated;
        std::function<void(uint32_t prop, engine::Node* holder)> propRemoved;
        // Each marker of a unit's art, once, at any dt and speed, and not for what a seek passes over.
        std::function<void(cfy_unit_id, const Marker&)> marker;
        // getHolder is not null for the units that the event names.
        std::function<void(const cfy_battle_event&)> event;
        // Every frame, last: for clocks, buff icons and the like.
        std::function<void(const cfy_battle_state&, const View&)> updated;
        std::function<void(const cfy_battle_state&)> ended;
    };

    Hooks hooks;
    // False mirrors all art. A classic fight's faces left.
    bool artFacesRight = true;
    // How long the dead lie after their clip's start, and how long they then take to fade.
    float corpseSeconds = 1;
    float fadeSeconds = 2;

    // Null, after a report, if the stage or the line-up does not fit the content.
    static BattleLayer* create(const Content& content, const cfy_battle_options& options = BattleOptions());

    // For commands, totals and recording: battle().cast(hero), battle().setAuto(true), battle().record().
    Battle& battle() { return battle_; }
    // The same, for whoever may outlive the layer.
    std::weak_ptr<Battle> weakBattle() const { return sharedBattle_; }

    // Goes on from another battle, such as a snapshot or a verified replay, at the next update.
    void setBattle(Battle battle) {
        next_ = std::move(battle);
        replay_ = Replay();
    }

    // Plays a replay from `tick`, in place of the player's commands.
    bool watch(Replay replay, const Content& content, uint32_t tick = 0);
    bool isWatching() const { return static_cast<bool>(replay_); }

    // 0 pauses, and 2 is double speed. The battle is the same at any speed.
    void setSpeed(float speed) { speed_ = speed; }
    float getSpeed() const { return speed_; }
    // Pauses and keeps the speed.
    void setPaused(bool paused) { isPaused_ = paused; }
    bool isPaused() const { return isPaused_; }

    // Its actions pause and speed up with the battle. The holders have it, and so does what is added to one before it
    // runs an action. Give it to any other node with setActionManager.
    engine::ActionManager* getBattleActions() const { return actions_; }

    // Shows an action of the game's choice, such as "victory", in place of the battle's. "" gives the unit back.
    bool play(cfy_unit_id unit, const std::string& action);

    // Null if the unit is not on the field; the sprite also if its art is not frames.
    engine::Node* getHolder(cfy_unit_id unit) { return units_.count(unit) ? units_[unit].holder() : nullptr; }
    engine::Node* getArtNode(cfy_unit_id unit) { return units_.count(unit) ? units_[unit].node() : nullptr; }
    FrameAnimation* getSprite(cfy_unit_id unit) { return units_.count(unit) ? units_[unit].sprite() : nullptr; }

    // A new node that shows one of a unit's actions, such as "portrait". Null unless its art is frames, and has that.
    FrameAnimation* createStill(cfy_unit_id unit, const std::string& action);

    inline void onEnter() override;
    inline void onExit() override;
    inline void update(float dt) override;

    ~BattleLayer() override { actions_->removeAllActions(); }

protected:
    BattleLayer() : actions_(engine::autoreleased(new engine::ActionManager)) {}

private:
    // An event, or else a marker of `event.source`.
    struct Notice {
        cfy_battle_event event;
        bool isMarker;
        TimedMarker marker;
    };

    // Calls a copy, so that a hook may replace itself; none once a hook has taken the layer off the scene.
    template <class Hook, class... Arguments>
    void call(const Hook& hook, const Arguments&... arguments) {
        if (!hook || !isRunning()) return;
        const Hook running = hook;
        running(arguments...);
    }

    void takeNextBattle();
    void runActions(double seconds);
    void runTicks(uint32_t ticks, std::vector<Notice>& notices);
    void passMarkers(bool isSeek, std::vector<Notice>& notices);
    void tell(const Notice& notice, const std::vector<engine::Retained<BattleWidget>>& widgets);
    void tellUpdated();
    std::vector<engine::Retained<BattleWidget>> widgets();

    std::shared_ptr<Posable> makeArt(const std::string& art, const std::string& file);
    void noteUnits(double ahead);
    void showView();
    void showUnit(detail::UnitFigure& figure);
    void showProp(const cfy_prop& prop);
    void removeDepartedUnits();
    void removeDepartedProps();
    cfy_vec2 classicLook(const char* art, const char* action) const;

    const std::shared_ptr<Battle> sharedBattle_ = std::make_shared<Battle>();
    Battle& battle_ = *sharedBattle_;
    Battle next_;
    Replay replay_;
    TickClock clock_;
    engine::Retained<engine::ActionManager> actions_;
    // All that the layer has run, over all its battles.
    double ticksRun_ = 0;
    double ticksSinceEnd_ = 0;
    // The battle's tick up to which markers have fired, or -1.
    int64_t markedTick_ = -1;
    bool endTold_ = false;
    bool isPaused_ = false;
    float speed_ = 1;
    std::map<cfy_unit_id, detail::UnitFigure> units_;
    // An event can name a unit that has left, such as the giver of a poison.
    std::map<cfy_unit_id, cfy_vec2> lastPlaces_;
    detail::Mirror<std::pair<uint32_t, detail::Figure>> props_;
    detail::ArtFiles artFiles_;
    // The scale and the rotation that the classic game gives each clip.
    std::map<std::pair<std::string, std::string>, cfy_vec2> classicLooks_;
};

}  // namespace celfray

#include "layer_figures.hpp"
#include "layer_steps.hpp"
