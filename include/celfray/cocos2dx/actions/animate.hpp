// Level 1: write celfray::Animate where you wrote the engine's.
#pragma once

#include <cfloat>

#include "../../detail/flicks.hpp"
#include "../../detail/frame_sequence.hpp"
#include "../../detail/handlers.hpp"
#include "../assets/assets.hpp"
#include "../engine/actions.hpp"
#include "../engine/animations.hpp"
#include "../engine/shaders.hpp"

namespace celfray {

// Works wherever the engine's Animate does, and is one. It keeps integer time, so no frame, marker or
// notification is lost at any frame rate.
class Animate : public engine::AnimateBase {
public:
    // Null, after a report, if `animation` is null or has more than 65,535 frames.
    static Animate* create(engine::Animation* animation) {
        if (!animation) {
            detail::report("Animate::create: the animation is null");
            return nullptr;
        }
        Clip clip;
        // The engine runs through an animation of no loops at once, and shows nothing of one with no delay.
        const cfy_time unit =
            animation->getLoops() == 0 ? 0 : std::max<cfy_time>(seconds(animation->getDelayPerUnit()), 0);
        const uint32_t count = animation->getDelayPerUnit() == 0 ? 0 : engine::frameCount(animation);
        for (uint32_t frame = 0; frame < count; ++frame) {
            const double length = static_cast<double>(unit) * engine::frameAt(animation, frame)->getDelayUnits();
            clip.sequence.entries.push_back({entryLength(length), frame, {}});
        }
        clip.sequence.loops = loopsOf(animation);
        clip.sequence.marksAnywhere = true;
        Animate* action = make(shared(clip), clip.sequence.loops);
        if (action) action->setAnimation(animation);
        return action;
    }

    // A clip that Assets has loaded or, failing that, one in AnimationCache. Null, after a report, if there is none.
    static Animate* create(const std::string& clipName) {
        const Result<Animation> found = Assets::getInstance()->library().findAction(clipName);
        if (engine::Animation* cached = found ? nullptr : engine::cachedAnimation(clipName.c_str()))
            return create(cached);
        return detail::check(found) ? create(found->info().path, clipName) : nullptr;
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
        calls_ = true;
        onMarker_ = std::move(callback);
        return this;
    }

    // Called when the last frame's time is up. An Animate that it runs on the same node gets the time left over.
    Animate* onFinished(std::function<void()> callback) {
        calls_ = true;
        onFinished_ = std::move(callback);
        return this;
    }

#if CELFRAY_ENGINE >= 3
    Animate* clone() const override { return makeCopy(); }
    Animate* reverse() const override { return makeReversed(); }
#endif

    void startWithTarget(engine::Node* target) override {
        engine::ActionInterval::startWithTarget(target);
        overshoot_ = clock_.isFinished() ? time_ - clock_.entered() : 0;
        engine::Animation* animation = engineAnimation();
        if (animation && loopsOf(animation) != clip_->sequence.loops) fitLoops(loopsOf(animation));
        const bool restores = animation ? animation->getRestoreOriginalFrame() : clip_->restores;
        original_ = restores ? engine::shownFrame(sprite()) : nullptr;
        if (!clip_->anchor.empty()) target->setAnchorPoint(engine::Vec2(clip_->anchor[0], clip_->anchor[1]));
        clock_.start(clip_->timing, clip_->sequence.passes(loops_));
        time_ = 0;
        ++run_;
        discardsDt_ = true;
        ended_ = false;
        if (handover().target == target) takeOver();
    }

    void stop() override {
        if (sprite()) restore();
        engine::ActionInterval::stop();
    }

    // When it runs alone, in Speed or in RepeatForever.
    void step(float dt) override {
        if (isStretched()) dt /= stretch();
        if (discardsDt_) {
            discardsDt_ = false;
        } else {
            time_ += overshoot_ == 0 ? detail::flicks(dt) : exactCarry(detail::flicks(dt));
        }
        setElapsed(static_cast<float>(time_) * (1.0f / CFY_SECOND) * stretch());
        if (clock_.isDue(time_)) playTo(true);
    }

    // When it runs inside another interval action, whose clock is a float.
    void update(float fraction) override {
        const cfy_time time =
            fraction >= 1 ? length_ : static_cast<cfy_time>((fraction + 2e-7) * static_cast<double>(length_));
        time_ = std::max(time_, fraction >= 1 ? time : std::min(time, length_ - 1));
        if (clock_.isDue(time_) && !clock_.isFinished()) playTo(false);
    }

private:
    // Of an engine animation it has only the timing: like the engine, we read the rest as it plays.
    struct Clip {
        detail::FrameSequence sequence;
        // The rest is for an action of a file.
        std::shared_ptr<const detail::Frames> frames;
        // By frame number.
        std::vector<uint32_t> sprites;
        // Its x and y, or nothing.
        std::vector<float> anchor;
        bool restores = false;

        bool operator==(const Clip& other) const {
            return sequence == other.sequence && frames == other.frames && sprites == other.sprites &&
                   anchor == other.anchor && restores == other.restores;
        }
    };

    struct TimedClip : Clip {
        TimedClip(const Clip& clip, Timing timing) : Clip(clip), timing(std::move(timing)) {}
        Timing timing;
    };

    // An equal clip that is in use already, or else this one. A crowd that shares its clip keeps it in the cache.
    // Null, after a report, if it has too many frames.
    static std::shared_ptr<const TimedClip> shared(const Clip& clip) {
        static std::weak_ptr<const TimedClip> recent[64];
        uint64_t mixed = clip.sequence.entries.size() + reinterpret_cast<uintptr_t>(clip.frames.get());
        for (const auto& entry : clip.sequence.entries) mixed += static_cast<uint64_t>(entry.duration);
        std::weak_ptr<const TimedClip>& place = recent[mixed * 0x9E3779B97F4A7C15u >> 58];
        const std::shared_ptr<const TimedClip> known = place.lock();
        if (known && *known == clip) return known;
        Result<Timing> timing = clip.sequence.timing();
        if (!detail::check(timing)) return nullptr;
        const auto made = std::make_shared<const TimedClip>(clip, std::move(*timing));
        place = made;
        return made;
    }

    static cfy_time entryLength(double flicks) {
        return flicks > 0 ? static_cast<cfy_time>(std::min(flicks, 3600.0 * CFY_SECOND) + 0.5) : 0;
    }

    // Games write -1 for "endless", which is 0 here.
    static uint32_t loopsOf(engine::Animation* animation) {
        return animation->getLoops() > 0xFFFFFF ? 0 : std::max(animation->getLoops(), 1u);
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
        const cfy_action_info info = *animation.action(action);
        Clip clip;
        clip.frames = detail::Frames::current(animation, action);
        clip.sequence = detail::FrameSequence::of(animation, action);
        bool composed = false;
        for (uint32_t frame = 0; frame <= info.last_frame; ++frame) {
            const cfy_frame_info shown = *animation.frame(action, frame);
            clip.sprites.push_back(shown.sprite);
            composed = composed || shown.part_count > 0;
        }
        if (composed)
            detail::report("warning: " + std::string(animation.info().path) + ": Animate cannot show the parts of `" +
                           info.name + "`; use FrameAnimation");
        if (info.has_anchor) clip.anchor = {info.anchor.x, info.anchor.y};
        clip.restores = info.ending == CFY_ENDING_RESTORE;
        return make(shared(clip), std::max(clip.sequence.loops, 1u));
    }

    static Animate* make(std::shared_ptr<const TimedClip> clip, uint32_t loops) {
        if (!clip) return nullptr;
        Animate* action = engine::autoreleased(new Animate);
        action->clip_ = std::move(clip);
        action->setLoops(loops);
        return action;
    }

    void setLoops(uint32_t loops) {
        const detail::FrameSequence& sequence = clip_->sequence;
        loops_ = loops == 0 && *clip_->timing.length(sequence.passes(1)) == 0 ? 1 : loops;
        // An endless action inside another is as good as a very long one.
        length_ = *clip_->timing.length(sequence.passes(loops_ == 0 ? UINT32_MAX : loops_));
        initWithDuration(static_cast<float>(static_cast<double>(length_) / CFY_SECOND));
        ownDuration_ = getDuration();
    }

    // The game has changed its animation's loops since `create`. The engine fits them into the same time.
    void fitLoops(uint32_t loops) {
        Clip clip = *clip_;
        const bool fits = loops != 0 && loops_ != 0;
        for (detail::FrameSequence::Entry& entry : clip.sequence.entries) {
            if (fits) entry.duration = entryLength(static_cast<double>(entry.duration) * loops_ / loops);
        }
        clip.sequence.loops = loops;
        clip_ = shared(clip);
        if (loops_ != 0) setLoops(loops);
    }

    // As in the engine, setDuration stretches the frames.
    bool isStretched() { return getDuration() != ownDuration_; }
    float stretch() {
        return isStretched() ? std::max(getDuration(), FLT_EPSILON) / std::max(ownDuration_, FLT_EPSILON) : 1;
    }

    // Null for an action of a file.
    engine::Animation* engineAnimation() const {
        return clip_->frames ? nullptr : const_cast<Animate*>(this)->getAnimation();
    }

    Animate* withOurSettings(Animate* action) const {
        if (!action) return nullptr;
        if (loops_ == 0) action->setLoops(0);
        action->calls_ = calls_;
        action->onMarker_ = onMarker_;
        action->onFinished_ = onFinished_;
        return action;
    }

    Animate* makeCopy() const override {
        return withOurSettings(engineAnimation() ? create(engine::copyOf(engineAnimation())) : make(clip_, loops_));
    }

    Animate* makeReversed() const override {
        if (engineAnimation()) return withOurSettings(create(engine::reverseOf(engineAnimation())));
        Clip clip = *clip_;
        clip.sequence = clip_->sequence.reversed();
        return withOurSettings(make(shared(clip), loops_));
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
        Clock preview = clock_;
        while (hasEnteredFrame(preview.run(clip_->timing, time_))) {
        }
        show(entryOf(preview));
    }

    static bool hasEnteredFrame(int stop) { return stop == CFY_STOP_FRAME || stop == CFY_STOP_LOOP; }

    // Null if the clip has no entries.
    const detail::FrameSequence::Entry* entryOf(const Clock& clock) const {
        const std::vector<detail::FrameSequence::Entry>& entries = clip_->sequence.entries;
        return entries.empty() ? nullptr : &entries[clock.frame()];
    }

    // Returns the engine's frame, if there is one and it has a notification.
    engine::AnimationFrame* show(const detail::FrameSequence::Entry* entry) {
        if (!entry) return nullptr;
        setFrameIndex(entry->frame);
        engine::Animation* animation = engineAnimation();
        if (clip_->frames) engine::showFrameOfAnyTexture(sprite(), clip_->frames->at(clip_->sprites[entry->frame]));
        if (!animation || entry->frame >= engine::frameCount(animation)) return nullptr;
        engine::AnimationFrame* frame = engine::frameAt(animation, entry->frame);
        engine::showFrame(sprite(), frame->getSpriteFrame());
        return engine::hasNotification(frame) ? frame : nullptr;
    }

    void restore() {
        if (!original_) return;
        clip_->frames ? engine::showFrameOfAnyTexture(sprite(), original_) : engine::showFrame(sprite(), original_);
    }

    void playTo(bool ownsClock) {
        if (ended_ || !sprite()) return;
        engine::prefetch(&clock_, 64, sizeof clock_ + sizeof clip_ + 63);
        engine::prefetchFrame(sprite());
        const engine::Retained<engine::Ref> alive(calls_ ? this : nullptr);
        while (hasEnteredFrame(clock_.run(clip_->timing, time_))) {
            engine::AnimationFrame* notifier = show(entryOf(clock_));
            const bool isMarked = notifier || !entryOf(clock_)->markers.empty();
            if (isMarked && !fireMarkers(notifier, ownsClock)) return;
        }
        if (!clip_->sequence.marksAnywhere) show(entryOf(clock_));
        if (!clock_.isFinished()) return;
        // Inside another action, only that one says when this is done: an ease may come back from 1.
        ended_ = ownsClock;
        setElapsed(static_cast<float>(static_cast<double>(time_) / CFY_SECOND) * stretch());
        if (onFinished_ && !engine::SteppedAction(sprite()).isStopped()) finish();
    }

    // Says whether to go on: a callback may have stopped, restarted or paused the action.
    bool fireMarkers(engine::AnimationFrame* notifier, bool ownsClock) {
        const unsigned run = run_;
        const engine::SteppedAction stepped(sprite());
        const auto goesOn = [&] { return run_ == run && sprite() && !stepped.isStopped(); };
        std::vector<Marker> markers = entryOf(clock_)->markers;
        if (notifier && onMarker_) markers.push_back(Marker{engine::notificationName(notifier), std::string()});
        if (notifier && goesOn()) engine::notify(sprite(), notifier);
        for (const Marker& marker : markers) {
            if (goesOn()) onMarker_(marker);
        }
        if (goesOn() && ownsClock && stepped.isPaused()) time_ = clock_.entered();
        return goesOn() && !(ownsClock && stepped.isPaused());
    }

    void finish() {
        // The engine would restore after the callback, over whatever that has started.
        restore();
        original_ = nullptr;
        const Handover outer = handover();
        handover() = Handover{sprite(), time_ - clock_.entered()};
        onFinished_();
        handover() = outer;
    }

    // What an idle step reads comes first, and lies together.
    bool discardsDt_ = true;
    // Whether it has been given a callback; those lie in another cache line.
    bool calls_ = false;
    // What getDuration gives, until the game sets another.
    float ownDuration_ = 0;
    cfy_time time_ = 0;
    cfy_time overshoot_ = 0;
    Clock clock_;
    std::shared_ptr<const TimedClip> clip_;
    uint32_t loops_ = 1;
    unsigned run_ = 0;
    cfy_time length_ = 0;
    engine::Retained<engine::SpriteFrame> original_;
    detail::Callback<const Marker&> onMarker_;
    detail::Callback<> onFinished_;
};

}  // namespace celfray
