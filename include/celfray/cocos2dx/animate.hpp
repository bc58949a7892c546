// Level 1: write celfray::Animate where you wrote the engine's.
#pragma once

#include "../detail/handlers.hpp"
#include "assets.hpp"

namespace celfray {

// Works wherever the engine's Animate does, and is one. It keeps integer time, so no frame, marker or
// notification is lost at any frame rate.
class Animate : public engine::AnimateBase {
public:
    // Null, after a report, if `animation` is null.
    static Animate* create(engine::Animation* animation) {
        if (!animation) return detail::report("Animate::create: the animation is null"), nullptr;
        const auto clip = std::make_shared<Clip>();
        const cfy_time unit = std::max<cfy_time>(seconds(animation->getDelayPerUnit()), 0);
        for (engine::AnimationFrame* frame : engine::framesOf(animation)) {
            const double length = std::min(static_cast<double>(unit) * frame->getDelayUnits(), 3600.0 * CFY_SECOND);
            clip->reel.beats.push_back(
                {length > 0 ? static_cast<cfy_time>(length + 0.5) : 0, static_cast<uint32_t>(clip->frames.size()), {}});
            clip->frames.push_back(frame->getSpriteFrame());
            const std::string marker = engine::notificationName(frame);
            clip->notifiers.push_back(marker.empty() ? nullptr : frame);
            if (!marker.empty()) clip->reel.beats.back().markers.push_back(Marker{marker, std::string()});
        }
        // Games write -1 for "endless".
        clip->reel.loops = animation->getLoops() > 0xFFFFFF ? 0 : std::max(animation->getLoops(), 1u);
        clip->restores = animation->getRestoreOriginalFrame();
        Animate* action = make(shared(clip), clip->reel.loops);
        action->setAnimation(animation);
        return action;
    }

    // A clip that Assets has loaded or, failing that, one in AnimationCache. Null, after a report, if there is none.
    static Animate* create(const std::string& clipName) {
        uint32_t action = 0;
        const Result<Animation> found = Assets::getInstance()->library().findAction(clipName, &action);
        if (engine::Animation* cached = found ? nullptr : engine::cachedAnimation(clipName.c_str()))
            return create(cached);
        return detail::check(found) ? create(*found, action) : nullptr;
    }

    // One action of a file or of a definition. Null, after a report, if there is none.
    static Animate* create(const std::string& file, const std::string& actionName) {
        const Result<Animation> animation = Assets::getInstance()->animation(file);
        const Result<uint32_t> action = animation->findAction(actionName);
        return animation && detail::check(action) ? create(*animation, *action) : nullptr;
    }

    // In place of RepeatForever, which discards whole passes of a long step. Run it alone or in Speed.
    template <class... Source>
    static Animate* createForever(const Source&... source) {
        Animate* action = create(source...);
        if (action) action->setLoops(0);
        return action;
    }

    // Called with each marker, at its own time: stopping or pausing the node there leaves the marker's frame showing.
    Animate* onMarker(std::function<void(const Marker&)> callback) {
        return calls_ = true, onMarker_ = std::move(callback), this;
    }

    // Called when the last frame's time is up. An Animate that it runs on the same node gets the time left over.
    Animate* onFinished(std::function<void()> callback) {
        return calls_ = true, onFinished_ = std::move(callback), this;
    }

#if CELFRAY_ENGINE >= 3
    Animate* clone() const override { return makeCopy(); }
    Animate* reverse() const override { return makeReversed(); }
#endif

    void startWithTarget(engine::Node* target) override {
        engine::ActionInterval::startWithTarget(target);
        overshoot_ = cursor_.isFinished() ? time_ - cursor_.reached() : 0;
        original_ = clip_->restores ? engine::shownFrame(sprite()) : nullptr;
        if (!clip_->anchor.empty()) target->setAnchorPoint(engine::Vec2(clip_->anchor[0], clip_->anchor[1]));
        cursor_.start(clip_->reel, loops_);
        time_ = 0;
        ++run_;
        discardsDt_ = true;
        ended_ = false;
        if (handover().target == target) takeOver();
    }

    void stop() override {
        if (original_ && sprite()) engine::showFrame(sprite(), original_);
        engine::ActionInterval::stop();
    }

    // When it runs alone, in Speed or in RepeatForever.
    void step(float dt) override {
        if (discardsDt_) {
            discardsDt_ = false;
        } else {
            time_ += overshoot_ == 0 ? detail::flicks(dt) : exactCarry(detail::flicks(dt));
        }
        setElapsed(static_cast<float>(time_) * (1.0f / CFY_SECOND));
        if (time_ >= cursor_.due()) playTo(true);
    }

    // When it runs inside another interval action, whose clock is a float.
    void update(float fraction) override {
        const cfy_time time =
            fraction >= 1 ? length_ : static_cast<cfy_time>((fraction + 2e-7) * static_cast<double>(length_));
        time_ = std::max(time_, fraction >= 1 ? time : std::min(time, length_ - 1));
        if (!cursor_.isWaitingAt(time_)) playTo(false);
    }

private:
    struct Clip {
        detail::Reel reel;
        // Both by frame number. Only an engine animation has notifiers.
        std::vector<engine::Retained<engine::SpriteFrame>> frames;
        std::vector<engine::Retained<engine::AnimationFrame>> notifiers;
        // Its x and y, or nothing.
        std::vector<float> anchor;
        bool restores = false;

        bool operator==(const Clip& other) const {
            return reel == other.reel && frames == other.frames && notifiers == other.notifiers &&
                   anchor == other.anchor && restores == other.restores;
        }
    };

    // An equal clip that is in use already, or else this one. A crowd that shares its clip keeps it in the cache.
    static std::shared_ptr<const Clip> shared(std::shared_ptr<const Clip> clip) {
        static std::weak_ptr<const Clip> recent[64];
        if (clip->frames.empty()) return clip;
        const auto address = reinterpret_cast<uintptr_t>(static_cast<engine::SpriteFrame*>(clip->frames.front()));
        std::weak_ptr<const Clip>& place = recent[static_cast<uint32_t>(address * 2654435761u) >> 26];
        const std::shared_ptr<const Clip> known = place.lock();
        if (known && *known == *clip) return known;
        place = clip;
        return clip;
    }

    // Set while a finished action's callback runs.
    struct Handover {
        engine::Node* target;
        cfy_time leftOver;
    };

    static Handover& handover() {
        static Handover current = {nullptr, 0};
        return current;
    }

    // A looping clip plays one pass, as an interval action must; createForever loops it.
    static Animate* create(const Animation& animation, uint32_t action) {
        if (!detail::hasFrames(animation)) return nullptr;
        const std::shared_ptr<const detail::Art> art = Assets::getInstance()->art(animation);
        const cfy_action_info info = *animation.action(action);
        const auto clip = std::make_shared<Clip>();
        clip->reel = detail::Reel::of(animation, action);
        clip->reel.closes = clip->reel.closes && info.loops != CFY_FOREVER;
        bool composed = false;
        for (uint32_t frame = 0; frame <= info.last_frame; ++frame) {
            const cfy_frame_info shown = *animation.frame(action, frame);
            clip->frames.push_back(art->frame(shown.sprite));
            composed = composed || shown.part_count > 0;
        }
        if (composed)
            detail::report("warning: " + std::string(animation.info().path) + ": Animate cannot show the parts of `" +
                           info.name + "`; use FrameAnimation");
        if (info.has_anchor) clip->anchor = {info.anchor.x, info.anchor.y};
        clip->restores = info.ending == CFY_ENDING_RESTORE;
        return make(shared(clip), std::max(clip->reel.loops, 1u));
    }

    static Animate* make(std::shared_ptr<const Clip> clip, uint32_t loops) {
        Animate* action = engine::autoreleased(new Animate);
        action->clip_ = std::move(clip);
        action->setLoops(loops);
        return action;
    }

    void setLoops(uint32_t loops) {
        const detail::Reel& reel = clip_->reel;
        const double pass = static_cast<double>(reel.passLength()),
                     closing = reel.closes ? static_cast<double>(reel.beats[0].duration) : 0;
        loops_ = loops == 0 && pass == 0 ? 1 : loops;
        // An endless action inside another is as good as a very long one.
        length_ = static_cast<cfy_time>(std::min(pass * (loops_ == 0 ? 0xFFFFFFFFu : loops_) + closing, 1e18));
        initWithDuration(static_cast<float>(static_cast<double>(length_) / CFY_SECOND));
    }

    Animate* makeLike(std::shared_ptr<const Clip> clip) const {
        Animate* action = make(std::move(clip), loops_);
        action->setAnimation(const_cast<Animate*>(this)->getAnimation());
        action->calls_ = calls_;
        action->onMarker_ = onMarker_;
        action->onFinished_ = onFinished_;
        return action;
    }

    Animate* makeCopy() const override { return makeLike(clip_); }

    Animate* makeReversed() const override {
        const auto clip = std::make_shared<Clip>(*clip_);
        clip->reel = clip_->reel.reversed();
        return makeLike(shared(clip));
    }

    engine::Sprite* sprite() { return static_cast<engine::Sprite*>(getTarget()); }

    // RepeatForever hands the time left over from a pass back as a float. This puts the exact value in its place.
    cfy_time exactCarry(cfy_time dt) {
        const cfy_time exact = overshoot_;
        if (dt != 0) overshoot_ = 0;
        return dt != 0 && std::abs(dt - exact) <= (length_ + exact) / 2000000 ? exact : dt;
    }

    // Shows at once where the time left over leads. Its markers fire on the first step, so callbacks never nest.
    void takeOver() {
        time_ = handover().leftOver;
        discardsDt_ = engine::SteppedAction(sprite()).reachesNewestAction();
        detail::ReelCursor preview = cursor_;
        for (uint32_t budget = detail::ReelCursor::BUDGET; preview.runToMarker(time_, budget);) {
        }
        show(preview.beat());
    }

    void show(const detail::Reel::Beat* beat) {
        if (!beat) return;
        setFrameIndex(beat->frame);
        engine::showFrame(sprite(), clip_->frames[beat->frame]);
    }

    void playTo(bool ownsClock) {
        if (ended_ || !sprite()) return;
        engine::prefetchFrame(sprite());
        uint32_t budget = detail::ReelCursor::BUDGET;
        const engine::Retained<engine::Ref> alive(calls_ ? this : nullptr);
        while (cursor_.runToMarker(time_, budget)) {
            show(cursor_.beat());
            if (!fireMarkers(*cursor_.beat(), ownsClock)) return;
        }
        show(cursor_.beat());
        if (!cursor_.isFinished()) return;
        // Inside another action, only that one says when this is done: an ease may come back from 1.
        ended_ = ownsClock;
        setElapsed(static_cast<float>(static_cast<double>(time_) / CFY_SECOND));
        if (onFinished_ && !engine::SteppedAction(sprite()).isStopped()) finish();
    }

    // Says whether to go on: a callback may have stopped, restarted or paused the action.
    bool fireMarkers(const detail::Reel::Beat& beat, bool ownsClock) {
        const unsigned run = run_;
        const engine::SteppedAction stepped(sprite());
        const auto goesOn = [&] { return run_ == run && sprite() && !stepped.isStopped(); };
        if (goesOn() && !clip_->notifiers.empty()) engine::notify(sprite(), clip_->notifiers[beat.frame]);
        for (const Marker& marker : beat.markers) {
            if (goesOn()) onMarker_(marker);
        }
        if (goesOn() && ownsClock && stepped.isPaused()) time_ = cursor_.reached();
        return goesOn() && !(ownsClock && stepped.isPaused());
    }

    void finish() {
        // The engine would restore after the callback, over whatever that has started.
        if (original_) engine::showFrame(sprite(), original_);
        original_ = nullptr;
        const Handover outer = handover();
        handover() = Handover{sprite(), time_ - cursor_.reached()};
        onFinished_();
        handover() = outer;
    }

    // What an idle step reads comes first, and lies together.
    bool discardsDt_ = true;
    // Whether it has been given a callback; those lie in another cache line.
    bool calls_ = false;
    cfy_time time_ = 0;
    cfy_time overshoot_ = 0;
    detail::ReelCursor cursor_;
    std::shared_ptr<const Clip> clip_;
    uint32_t loops_ = 1;
    unsigned run_ = 0;
    cfy_time length_ = 0;
    engine::Retained<engine::SpriteFrame> original_;
    detail::Callback<const Marker&> onMarker_;
    detail::Callback<> onFinished_;
};

}  // namespace celfray
