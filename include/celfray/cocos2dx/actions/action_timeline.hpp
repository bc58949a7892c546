// Level 1 for Cocos Studio: write celfray::ActionTimeline::create where you wrote CSLoader::createTimeline.
#pragma once

#include "../../detail/flicks.hpp"
#include "../../detail/timeline_clock.hpp"
#include "../assets/assets.hpp"
#include "../engine/actions.hpp"
#include "scene_nodes.hpp"

namespace celfray {

// It is the engine's ActionTimeline, with all its methods, but shares its keys and loses no frame or event.
class ActionTimeline : public engine::TimelineBase {
public:
    // From a csb, csd, JSON or ExportJson scene. Null, after a report, if it cannot be loaded.
    static ActionTimeline* create(const std::string& file) {
        const Result<Animation> scene = Assets::getInstance()->animation(file);
        return scene ? create(*scene) : nullptr;
    }

    static ActionTimeline* create(const Animation& scene) {
        const cfy_animation_info info = scene.info();
        if (info.kind == CFY_KIND_TIMELINE)
            return engine::autoreleased(new ActionTimeline(Assets::getInstance()->timelineData(scene)));
        detail::report(std::string(scene ? info.path : "") + ": this is not a Cocos Studio scene with a timeline");
        return nullptr;
    }

    // Samples between frames too, for slow motion and fast screens. Nested timelines of ours follow.
    void setSmooth(bool smooth) {
        smooth_ = smooth;
        for (const uint32_t root : data_->nestedRoots) {
            if (auto* nested = dynamic_cast<ActionTimeline*>(nodes_.timelineAt(root))) nested->smooth_ = smooth;
        }
    }

    ActionTimeline* clone() const override {
        ActionTimeline* copy = engine::autoreleased(new ActionTimeline(data_));
        copy->_duration = _duration;
        copy->_timeSpeed = _timeSpeed;
        copy->smooth_ = smooth_;
        copy->sharesKeys_ = sharesKeys_;
        for (cocostudio::timeline::Timeline* keys : _timelineList) copy->addTimeline(keys->clone());
        copy->takeClipsOf(static_cast<const engine::TimelineBase&>(*this), 0);
        return copy;
    }

    // A game that asks for the keys may change them, so from then on the timeline plays the engine's own copy.
    const engine::cc::Vector<cocostudio::timeline::Timeline*>& getTimelines() const override {
        if (sharesKeys_ && data_->isEngineFormat) const_cast<ActionTimeline*>(this)->takeEngineKeys();
        return _timelineList;
    }

    void startWithTarget(engine::Node* target) override {
        engine::Action::startWithTarget(target);
        setTag(target->getTag());
        nodes_.bind(*data_, target);
        if (!_timelineList.empty()) engine::StockTimeline::startWithTarget(target);
        if (smooth_) setSmooth(true);
    }

    void setCurrentFrame(int frame) override {
        if (frame < _startFrame || frame > _endFrame) return;
        _currentFrame = frame;
        moved();
    }

    void step(float dt) override {
        engine::prefetch(&clock_, 64, sizeof clock_ + 128);
        if (revision_ != detail::Frames::revision()) followReload();
        if (!_playing || _duration == 0 || (!data_->advances && _timelineList.empty())) return;
        clock_.beginStep(place(), _timeSpeed, detail::flicks(dt));
        if (clock_.isDue() || smooth_) runFrames();
    }

protected:
    void gotoFrame(int) override {
        moved();
        owesFirstEvents_ = !_target;
        if (_target) seek();
    }

private:
    using Events = std::vector<const detail::TimelineData::Event*>;

    explicit ActionTimeline(std::shared_ptr<const detail::TimelineData> data) : data_(std::move(data)) {
        _duration = data_->duration;
        _timeSpeed = data_->speed;
        _loop = false;
        nameClips();
    }

    void nameClips() {
        for (const detail::TimelineData::Clip& clip : data_->clips) nameClip(clip.name, clip.first, clip.last, 0);
    }

    void takeEngineKeys() {
        engine::StockTimeline* stock = engine::cc::CSLoader::createTimeline(data_->scene.info().path);
        if (!stock) return;
        sharesKeys_ = false;
        for (cocostudio::timeline::Timeline* keys : stock->getTimelines()) addTimeline(keys);
        for (cocostudio::timeline::Timeline* keys : _timelineList) {
            if (engine::Node* node = nodes_.at(data_->nodeWithTag(keys->getActionTag()))) keys->setNode(node);
        }
        if (reached_ < 0) return;
        // The engine's keys must catch up, and their events have been heard.
        std::function<void(cocostudio::timeline::Frame*)> listener;
        std::swap(listener, _frameEventListener);
        engine::StockTimeline::gotoFrame(reached_);
        std::swap(listener, _frameEventListener);
    }

    void followReload() {
        revision_ = detail::Frames::revision();
        if (data_->scene.info().identity == data_->identity || data_->scene.info().kind != CFY_KIND_TIMELINE) return;
        data_ = Assets::getInstance()->timelineData(data_->scene);
        _duration = data_->duration;
        nameClips();
        nodes_.bind(*data_, _target);
        shown_ = detail::Transitions::UNKNOWN;
        if (reached_ >= 0) show(CFY_MOVE_SEEKS);
    }

    // What a callback starts gets the time left of the step.
    void moved() { stepping_ ? clock_.move() : clock_.reset(); }

    detail::TimelineClock::Place place() const { return {_currentFrame, _startFrame, _endFrame, _loop}; }

    void seek() {
        const engine::Retained<ActionTimeline> alive(this);
        const bool staysHeard = heard_ && reached_ == _currentFrame;
        const detail::TimelineData::Seek jump = {reached_, _currentFrame, _startFrame, _endFrame,
                                                 _playing && !staysHeard};
        const std::shared_ptr<const detail::TimelineData> data = data_;
        reached_ = _currentFrame;
        heard_ = staysHeard;
        show(CFY_MOVE_SEEKS);
        engine::StockTimeline::gotoFrame(jump.to);
        if (isListening()) send(data->eventsOf(jump));
    }

    // Enters each frame that is due.
    void runFrames() {
        nodes_.prefetch();
        const engine::Retained<ActionTimeline> alive(this);
        const bool wasStepping = stepping_;
        stepping_ = true;
        while (clock_.isDue()) {
            if (follow(clock_.next(place()))) continue;
            clock_.reset();
            break;
        }
        stepping_ = wasStepping;
        if (stale_ || smooth_) show(0);
    }

    // Does what the engine does where the clock has stopped. Says whether playback goes on.
    bool follow(int stop) {
        if (stop == CFY_STOP_FRAME) return arriveAt(clock_.frame());
        if (stop == CFY_STOP_LOOP) return beginPass();
        if (stop != CFY_STOP_FINISHED) return false;
        _playing = false;
        // The engine also comes here from a play that began beyond the end, and then goes back to that.
        if (!clock_.rewinds() && _currentFrame != _endFrame) arriveAt(_endFrame);
        return false;
    }

    bool beginPass() {
        const engine::SteppedAction stepped(_target);
        _currentFrame = clock_.rewinds() ? _endFrame : _startFrame;
        // The last pass may have begun outside the range.
        if (_currentFrame != clock_.frame()) clock_.move();
        seek();
        return goesOn(stepped);
    }

    // Steps to a frame and runs its callbacks. Says whether playback goes on.
    bool arriveAt(int frame) {
        const int firstUnheard = owesFirstEvents_ ? std::min(_startFrame, frame) : frame;
        _currentFrame = reached_ = frame;
        owesFirstEvents_ = heard_ = false;
        stale_ = true;
        const bool hasEvents = isListening() && (firstUnheard < frame || data_->hasEventOn(frame));
        const bool isLast = frame == _endFrame;
        if (!hasEvents && !(isLast && _lastFrameListener) && !hasCallbacksOn(frame, 0) && _timelineList.empty())
            return true;

        // As in the engine, all of one frame's callbacks run, whatever the first ones do.
        const engine::Retained<engine::Node> target(_target);
        const engine::SteppedAction stepped(_target);
        const std::shared_ptr<const detail::TimelineData> data = data_;
        show(0);
        engine::StockTimeline::stepToFrame(frame);
        if (hasEvents) send(data->eventsBetween(firstUnheard, frame));
        runCallbacksOn(_currentFrame, 0);
        // A copy, so that the callback may replace itself.
        if (isLast && _lastFrameListener) std::function<void()>{_lastFrameListener}();
        return goesOn(stepped);
    }

    bool goesOn(const engine::SteppedAction& stepped) const {
        return _playing && _target && !stepped.isStopped(this) && !stepped.isPaused(this);
    }

    bool isListening() const { return sharesKeys_ && _frameEventListener; }

    void send(const Events& events) {
        for (const detail::TimelineData::Event* event : events) {
            // An earlier callback may have changed the range, or the listener.
            if (event->frame < _startFrame || event->frame > _endFrame || !_frameEventListener) continue;
            heard_ = heard_ || event->frame == reached_;
            // EventFrame::setNode reaches for the action through a timeline.
            cocostudio::timeline::Timeline* timeline = cocostudio::timeline::Timeline::create();
            cocostudio::timeline::EventFrame* frame = cocostudio::timeline::EventFrame::create();
            timeline->setActionTimeline(this);
            timeline->addFrame(frame);
            timeline->setNode(nodes_.at(event->node));
            frame->setFrameIndex(static_cast<unsigned>(event->frame));
            frame->setEvent(event->name);
            std::function<void(cocostudio::timeline::Frame*)>{_frameEventListener}(frame);
        }
    }

    // Brings the nodes to the present frame. `how` is 0 or CFY_MOVE_SEEKS.
    void show(uint32_t how) {
        stale_ = false;
        if (!sharesKeys_) return;
        const float between = smooth_ && _playing && _currentFrame < _endFrame ? clock_.fraction() : 0;
        const float from = shown_;
        shown_ = static_cast<float>(std::max(_currentFrame, 0)) + between;
        const uint32_t move = how | (hasSought_ ? CFY_MOVE_HAS_SOUGHT : 0);
        hasSought_ = hasSought_ || how == CFY_MOVE_SEEKS;
        detail::Transitions& transitions = data_->transitions;
        const auto* known = between == 0 ? transitions.remembered(from, _currentFrame, move) : nullptr;
        if (!known) return nodes_.apply(*data_, *transitions.between(from, shown_, move));
        if (known->changes.empty() && known->cues.empty()) return;
        const detail::Transitions::Use use(transitions);
        nodes_.apply(*data_, *known);
    }

    detail::TimelineClock clock_;
    std::shared_ptr<const detail::TimelineData> data_;
    detail::SceneNodes nodes_;
    // The frame that the nodes have been given.
    float shown_ = detail::Transitions::UNKNOWN;
    // The last frame that was stepped to or sought; negative before the first.
    int reached_ = -1;
    unsigned revision_ = detail::Frames::revision();
    // Whether the listener has had the events of `reached_`.
    bool heard_ = false;
    // Whether it was played before it had a target. The engine then shows and fires nothing until its next frame.
    bool owesFirstEvents_ = false;
    // Whether the nodes are behind the present frame.
    bool stale_ = false;
    bool hasSought_ = false;
    bool stepping_ = false;
    bool sharesKeys_ = true;
    bool smooth_ = false;
};

}  // namespace celfray
