// A battle on the scene: a fixed step from the engine's dt, and sprites that follow the view.
#pragma once

#include "../../battle.hpp"
#include "../../detail/mirror.hpp"
#include "../nodes/frame_animation.hpp"
#if CELFRAY_ENGINE >= 3
#include "../armature/armature.hpp"
#endif

namespace celfray {

// Reads a content file through FileUtils.
inline Result<Content> loadContent(const std::string& path) {
    std::string json;
    Result<Content> content = engine::readFile(engine::resolve(path.c_str()), json)
                                  ? Content::parse(path, json)
                                  : Result<Content>(Status(CFY_ERROR_IO, path + ": there is no such file"));
    detail::check(content);
    return content;
}

// Imports the classic fight through FileUtils, and defines its clips from the frames that are loaded by then.
inline Result<Content> loadClassicContent(const std::string& spriteConfig, const std::string& magicConfig) {
    std::string sprites, magic;
    for (const auto& file : {std::make_pair(&spriteConfig, &sprites), std::make_pair(&magicConfig, &magic)}) {
        const Status missing(CFY_ERROR_IO, *file.first + ": there is no such file");
        if (!engine::readFile(engine::resolve(file.first->c_str()), *file.second)) {
            detail::check(missing);
            return missing;
        }
    }
    Result<Content> content = Content::parseClassic(sprites, magic);
    detail::check(content);
    std::map<std::string, Builder> builders;
    for (const cfy_classic_clip& clip : content->classicClips()) {
        ActionOptions options;
        options.fps = static_cast<float>(clip.fps);
        options.loops = clip.looping ? CFY_FOREVER : 1;
        Builder& builder = builders.insert(std::make_pair(std::string(clip.art), Builder(clip.art))).first->second;
        builder.pattern(clip.action, clip.pattern, 1, clip.frames, true).action(clip.action, options);
    }
    for (const auto& builder : builders) Assets::getInstance()->define(builder.second);
    return content;
}

// Each unit is a holder node at the unit's position, with its sprite inside: add bars to the holder, which is
// never scaled or flipped. Set the hooks before the layer enters the scene. A hook may do anything but update().
class BattleLayer : public engine::Node {
public:
    struct Hooks {
        // The file or definition that draws an `art` name. Default: the definition of that name, else name + ".xml".
        std::function<std::string(const std::string& art)> artPath;
        std::function<void(const cfy_unit&, engine::Node* holder)> unitAdded;
        // Every frame, after the sprite has been posed.
        std::function<void(const cfy_unit&, engine::Node* holder)> unitUpdated;
        // The sprite is null for an area, and for a prop without art.
        std::function<void(const cfy_prop&, engine::Node* holder, FrameAnimation* sprite)> propUpdated;
        std::function<void(const cfy_battle_event&)> event;
        // Every frame, last: for clocks, buff icons and the like.
        std::function<void(const cfy_battle_state&, const View&)> updated;
        std::function<void(const cfy_battle_state&)> ended;
    };

    Hooks hooks;
    // Which way the art is drawn. A classic fight's faces left.
    bool artFacesRight = true;
    // How long the dead lie after their clip's start, and how long they then take to fade.
    float corpseSeconds = 1;
    float fadeSeconds = 2;

    // Null, after a report, if the stage or the line-up does not fit the content.
    static BattleLayer* create(const Content& content, const cfy_battle_options& options = BattleOptions()) {
        Result<Battle> battle = Battle::create(content, options);
        if (!detail::check(battle)) return nullptr;
        BattleLayer* layer = engine::autoreleased(new BattleLayer);
        layer->battle_ = std::move(*battle);
        for (const cfy_classic_clip& clip : content.classicClips()) {
            layer->classicLooks_[std::make_pair(clip.art, clip.action)] = cfy_vec2{clip.scale, clip.rotation};
            layer->artFacesRight = false;
        }
        return layer->init() ? layer : nullptr;
    }

    // For commands, totals and recording: battle().cast(hero), battle().setAuto(true), battle().record().
    Battle& battle() { return battle_; }

    // Goes on from another battle, such as a snapshot or a verified replay, at the next update.
    void setBattle(Battle battle) { next_ = std::move(battle), replay_ = Replay(); }

    // Plays a replay from `tick`, in place of the player's commands.
    bool watch(Replay replay, const Content& content, uint32_t tick = 0) {
        Result<Battle> start = replay.start(content);
        if (!detail::check(start) || (tick > 0 && !detail::check(replay.playTo(*start, tick)))) return false;
        setBattle(std::move(*start));
        replay_ = std::move(replay);
        return true;
    }

    // 0 pauses, 2 is double speed. The battle is the same at any speed.
    void setSpeed(float speed) { speed_ = speed; }

    // Null if the unit is not on the field; the sprite also if its art is not frames.
    engine::Node* getHolder(cfy_unit_id unit) {
        return units_.find(unit) ? static_cast<engine::Node*>(units_.find(unit)->holder) : nullptr;
    }
    FrameAnimation* getSprite(cfy_unit_id unit) {
        return units_.find(unit) ? static_cast<FrameAnimation*>(units_.find(unit)->sprite) : nullptr;
    }

    void onEnter() override {
        engine::Node::onEnter();
        scheduleUpdate();
        showView(battle_.view(clock_.ahead() + ticksSinceEnd_));
    }

    void onExit() override {
        engine::Node::onExit();
        unscheduleUpdate();
    }

    void update(float dt) override {
        const engine::Retained<BattleLayer> alive(this);
        if (next_) takeNextBattle();
        const bool wasOver = battle_.isOver();
        const uint32_t ticks = clock_.add(static_cast<double>(dt) * speed_);
        std::vector<cfy_battle_event> events;
        if (wasOver) {
            ticksSinceEnd_ += ticks;
        } else {
            const Range<cfy_battle_event> lent =
                replay_ ? *replay_.playTo(battle_, battle_.state().tick + ticks) : battle_.advance(ticks);
            events.assign(lent.begin(), lent.end());
        }
        // Sprites first, so that an event's hook finds the units it names.
        showView(battle_.view(clock_.ahead() + ticksSinceEnd_));
        for (const cfy_battle_event& event : events) call(hooks.event, event);
        if (isRunning() && hooks.updated)
            call(hooks.updated, battle_.state(), battle_.view(clock_.ahead() + ticksSinceEnd_));
        // Also if the game has run the battle to its end itself.
        const bool ends = battle_.isOver() && !endTold_;
        endTold_ = battle_.isOver();
        if (ends) call(hooks.ended, battle_.state());
    }

protected:
    BattleLayer() = default;

private:
    struct Figure {
        engine::Retained<engine::Node> holder;
        engine::Retained<FrameAnimation> sprite;
        // In place of the sprite, for art that is an armature or a timeline.
        engine::Retained<engine::Node> tree;
        std::string art;
    };

    // Calls a copy, so that a hook may replace itself; none once a hook has taken the layer off the scene.
    template <class Hook, class... Arguments>
    void call(const Hook& hook, const Arguments&... arguments) {
        if (!hook || !isRunning()) return;
        const Hook running = hook;
        running(arguments...);
    }

    static void remove(Figure& figure) { figure.holder->removeFromParent(); }

    void takeNextBattle() {
        battle_ = std::move(next_);
        endTold_ = false;
        ticksSinceEnd_ = 0;
        units_.sweep(remove);
        props_.sweep(remove);
    }

    void showView(const View& view) {
        // Copied, because a hook may ask the battle for another view.
        const std::vector<cfy_prop> props(view.props.begin(), view.props.end());
        for (const cfy_unit& unit : std::vector<cfy_unit>(view.units.begin(), view.units.end())) showUnit(unit);
        for (const cfy_prop& prop : props) showProp(prop);
        units_.sweep(remove);
        props_.sweep(remove);
    }

    Figure makeFigure(const std::string& art) {
        Figure figure;
        figure.holder = engine::Node::create();
        addChild(figure.holder);
        dress(figure, art);
        return figure;
    }

    // What the game has hung on the holder stays.
    void dress(Figure& figure, const std::string& art) {
        if (figure.sprite) figure.sprite->removeFromParent();
        if (figure.tree) figure.tree->removeFromParent();
        figure.sprite = nullptr;
        figure.tree = nullptr;
        figure.art = art;
        if (art.empty() || unloadable_.count(art)) return;
        Assets* assets = Assets::getInstance();
        if (!artPaths_.count(art))
            artPaths_[art] = hooks.artPath ? hooks.artPath(art) : assets->library().animation(art) ? art : art + ".xml";
        const Result<Animation> animation = assets->animation(artPaths_[art]);
        if (!animation) unloadable_.insert(art);
        if (animation) figure.tree = makeTree(*animation);
        if (animation && !figure.tree) figure.sprite = FrameAnimation::create(*animation);
        if (figure.sprite || figure.tree)
            figure.holder->addChild(figure.sprite ? figure.sprite : static_cast<engine::Node*>(figure.tree),
                                    figure.holder->getChildrenCount() > 0 ? -1 : 0);
    }

#if CELFRAY_ENGINE >= 3
    static engine::Node* makeTree(const Animation& art) {
        return art.info().kind == CFY_KIND_CLIPS ? nullptr : Armature::create(art);
    }

    void poseTree(engine::Node* tree, const char* action, double time, float scale, bool facesRight) const {
        if (!tree) return;
        ArmatureAnimation* armature = static_cast<Armature*>(tree)->getAnimation();
        armature->pose(action && armature->hasMovement(action) ? action : nullptr, time);
        tree->setScale(facesRight == artFacesRight ? scale : -scale, scale);
    }
#else
    static engine::Node* makeTree(const Animation&) { return nullptr; }
    void poseTree(engine::Node*, const char*, double, float, bool) const {}
#endif

    // The scale and the rotation that the classic game gives a clip.
    cfy_vec2 look(const char* art, const char* action) const {
        const auto found = classicLooks_.find(std::make_pair(art, action));
        return found == classicLooks_.end() ? cfy_vec2{1, 0} : found->second;
    }

    void showUnit(const cfy_unit& unit) {
        const std::pair<Figure*, bool> touched = units_.touch(unit.id);
        if (touched.second) *touched.first = makeFigure(unit.art);
        if (touched.first->art != unit.art) dress(*touched.first, unit.art);
        const Figure figure = *touched.first;
        figure.holder->setPosition(engine::Vec2(unit.position.x, unit.position.y));
        engine::setZ(figure.holder, -static_cast<int>(unit.position.y));
        const float faded =
            unit.state != CFY_UNIT_DEAD ? 0 : (static_cast<float>(unit.seconds) - corpseSeconds) / fadeSeconds;
        const uint8_t opacity = static_cast<uint8_t>(faded >= 1 ? 0 : faded > 0 ? 255 * (1 - faded) : 255);
        poseTree(figure.tree, unit.action, unit.seconds, unit.scale, unit.faces_right != 0);
#if CELFRAY_ENGINE >= 3
        if (figure.tree) figure.tree->setOpacity(opacity);
#endif
        if (FrameAnimation* sprite = figure.sprite) {
            engine::setFlippedX(sprite, (unit.faces_right != 0) != artFacesRight);
            sprite->pose(sprite->hasAction(unit.action) ? unit.action : nullptr, unit.seconds);
            sprite->setScale(unit.scale * look(unit.art, unit.action).x);
            sprite->setOpacity(opacity);
        }
        if (touched.second) call(hooks.unitAdded, unit, figure.holder);
        call(hooks.unitUpdated, unit, figure.holder);
    }

    void showProp(const cfy_prop& prop) {
        const std::pair<Figure*, bool> touched = props_.touch(prop.id);
        const Figure figure =
            touched.second ? (*touched.first = makeFigure(prop.kind == CFY_PROP_AREA ? "" : prop.art)) : *touched.first;
        figure.holder->setPosition(engine::Vec2(prop.position.x, prop.position.y));
        engine::setZ(figure.holder, prop.kind == CFY_PROP_AREA ? -1000000 : 1000000);
        if (FrameAnimation* sprite = figure.sprite) {
            const cfy_vec2 classic = look(prop.art, "default");
            engine::setFlippedX(sprite, classicLooks_.empty() && (prop.faces_right != 0) != artFacesRight);
            sprite->pose(nullptr, prop.seconds);
            sprite->setScale(classic.x);
            sprite->setRotation(classic.y);
        }
        poseTree(figure.tree, nullptr, prop.seconds, 1, prop.faces_right != 0);
        call(hooks.propUpdated, prop, figure.holder, figure.sprite);
    }

    Battle battle_;
    Battle next_;
    Replay replay_;
    TickClock clock_;
    double ticksSinceEnd_ = 0;
    bool endTold_ = false;
    float speed_ = 1;
    detail::Mirror<Figure> units_;
    detail::Mirror<Figure> props_;
    std::map<std::string, std::string> artPaths_;
    // Each is reported once.
    std::set<std::string> unloadable_;
    std::map<std::pair<std::string, std::string>, cfy_vec2> classicLooks_;
};

}  // namespace celfray
