// Level 1 for Cocos Studio: write celfray::ActionTimeline::create where you wrote CSLoader::createTimeline.
#pragma once

#include "assets.hpp"
#include "studio_engine.hpp"

namespace celfray {

// It is the engine's ActionTimeline, with all its methods, but shares its keys and loses no frame or event.
class ActionTimeline : public engine::StockTimeline {
public:
    // From a csb, csd, JSON or ExportJson scene. Null, after a report, if it cannot be loaded.
    static ActionTimeline* create(const std::string& file) {
        const Result<Animation> scene = Assets::getInstance()->animation(file);
        return scene ? create(*scene) : nullptr;
    }

    static ActionTimeline* create(const Animation& scene) {
        std::shared_ptr<const detail::Art> art = Assets::getInstance()->art(scene);
        if (!art->score)
            return detail::report(std::string(scene.info().path) +
                                  ": this is not a Cocos Studio scene with a timeline"),
                   nullptr;
        return engine::autoreleased(new ActionTimeline(std::move(art)));
    }

    // Samples between frames too, for slow motion and fast screens. Nested timelines follow.
    void setSmooth(bool smooth) {
        smooth_ = smooth;
        for (ActionTimeline* nested : nested_) {
            if (nested) nested->setSmooth(smooth);
        }
    }

    ActionTimeline* clone() const override {
        ActionTimeline* copy = engine::autoreleased(new ActionTimeline(art_));
        copy->_duration = _duration, copy->_timeSpeed = _timeSpeed, copy->smooth_ = smooth_;
        copy->_animationInfos.clear();
        for (const auto& clip : _animationInfos) copy->addAnimationInfo(clip.second);
        return copy;
    }

    void startWithTarget(engine::Node* target) override {
        engine::cc::Action::startWithTarget(target);
        setTag(target->getTag());
        bind();
        // The engine shows nothing for a play that came before runAction until its next frame.
        if (_playing) gotoFrame(_currentFrame);
    }

    void setCurrentFrame(int frame) override {
        if (frame >= _startFrame && frame <= _endFrame) _currentFrame = frame, moved();
    }

    void step(float dt) override {
        // The game may still hold, and play, the timeline that this one replaced.
        if (replaced_ && replaced_->isPlaying()) return _playing = false, replaced_->step(dt);
        if (art_->score != score_) followReload();
        if (!_playing || !score_->advances) return;
        clock_.add(detail::flicks(dt), _timeSpeed);
        const int shown = _currentFrame;
        int direction = 0;
        if (!announced_ || (direction = nextFrame()) != 0 || smooth_) runFrames(direction, shown);
    }

protected:
    void gotoFrame(int) override {
        moved();
        if (!_target) return;
        if (replaced_) replaced_->pause();
        show(true);
        giveCues(true);
        announced_ = !_playing;
        // As in the engine, the first frame's events come at once; from a callback, once that has returned.
        if (!announced_ && !calling_) runFrames(0, _currentFrame);
    }

private:
    explicit ActionTimeline(std::shared_ptr<const detail::Art> art) : art_(std::move(art)), score_(art_->score) {
        _duration = score_->duration, _timeSpeed = score_->speed, _loop = false;
        nameClips();
    }

    // Not by addAnimationInfo, which also files an empty callback for each.
    void nameClips() {
        for (const detail::Score::Clip& clip : score_->clips) {
            cocostudio::timeline::AnimationInfo& known = _animationInfos[clip.name];
            known.name = clip.name, known.startIndex = clip.first, known.endIndex = clip.last;
        }
    }

    // What a callback starts gets the time left of the step.
    void moved() {
        ++run_;
        if (!calling_) clock_.clear();
    }

    int nextFrame() { return clock_.take(std::max(_endFrame - _startFrame, 0) + 1); }

    void bind() {
        shown_ = detail::Transitions::UNKNOWN;
        nodes_.assign(score_->nodeCount, nullptr);
        rootIndex_ = CFY_NONE;
        engine::forEachTaggedNode(_target, nodes_.size(), [this](engine::Node* node, int tag) {
            const uint32_t index = score_->nodeWithTag(tag);
            // The target is not retained: it may own this action.
            if (index != CFY_NONE && node == _target) rootIndex_ = index;
            if (index != CFY_NONE && node != _target) nodes_[index] = node;
        });
        nested_.clear();
        for (const detail::Score::Nested& nested : score_->nested) nested_.push_back(adopt(nested));
    }

    engine::Node* nodeAt(uint32_t index) const {
        engine::Node* node = index < nodes_.size() ? static_cast<engine::Node*>(nodes_[index]) : nullptr;
        return node || index != rootIndex_ || index == CFY_NONE ? node : _target;
    }

    // Takes the place, and the tag, of the timeline that CSLoader has run on a nested root.
    ActionTimeline* adopt(const detail::Score::Nested& nested) {
        engine::Node* root = nodes_[nested.node];
        if (!root || root->getTag() == engine::cc::Action::INVALID_TAG) return nullptr;
        auto* running = dynamic_cast<engine::StockTimeline*>(root->getActionByTag(root->getTag()));
        ActionTimeline* ours = dynamic_cast<ActionTimeline*>(running);
        if (ours || !(ours = create(nested.animation))) return ours;
        ours->_timeSpeed = running ? running->getTimeSpeed() : nested.speed;
        // Adding first keeps the node's place in the engine's order of updates.
        root->runAction(ours);
        ours->setSmooth(smooth_);
        if (!running) return ours->gotoFrameAndPause(0), ours;
        ours->replaced_ = running;
        ours->_frameEventListener = running->*&ActionTimeline::_frameEventListener;
        ours->_lastFrameListener = running->*&ActionTimeline::_lastFrameListener;
        ours->_frameEndCallFuncs = running->*&ActionTimeline::_frameEndCallFuncs;
        root->stopAction(running);
        return ours;
    }

    void followReload() {
        if (!art_->score) return;
        score_ = art_->score;
        _duration = score_->duration;
        nameClips();
        bind();
        show(true);
    }

    // Enters each frame that is due, beginning with one in `direction` unless that is 0.
    void runFrames(int direction, int shown) {
        const engine::Retained<ActionTimeline> alive(this);
        for (;; direction = 0) {
            if (direction == 0 && !announced_ && !call(false)) return;
            if (direction == 0 && announced_ && (direction = nextFrame()) == 0) break;
            if (direction != 0 && !enterNextFrame(direction)) return;
        }
        if (_currentFrame != shown || smooth_ || stale_) show(false);
    }

    // Says whether playback goes on.
    bool enterNextFrame(int direction) {
        const bool wraps = direction > 0 ? _currentFrame >= _endFrame : _currentFrame <= _startFrame;
        // A range of one frame has no later frame on which to say that it has ended.
        const bool endsUnheard = wraps && _startFrame == _endFrame;
        if (wraps && !_loop) {
            _playing = false;
            clock_.clear();
            show(false);
            if (endsUnheard) call(true, false);
            return false;
        }
        _currentFrame = !wraps ? _currentFrame + direction : direction > 0 ? _startFrame : _endFrame;
        stale_ = true;
        const bool busy = score_->isBusy(_currentFrame), ends = !wraps || endsUnheard;
        if (wraps || busy) giveCues(wraps);
        const bool isHeard =
            (busy && _frameEventListener) ||
            (ends && (_frameEndCallFuncs.count(_currentFrame) || (_lastFrameListener && _currentFrame == _endFrame)));
        return !isHeard || call(ends);
    }

    // Runs the present frame's callbacks, and says whether playback goes on.
    bool call(bool endCallbacks, bool events = true) {
        announced_ = true;
        if (stale_) show(false);
        const unsigned run = run_;
        const int frame = _currentFrame;
        const engine::Retained<engine::Node> target(_target);
        const engine::SteppedAction stepped(_target);
        const auto isAlive = [&] { return _target && !stepped.isStopped(this); };
        const bool nestedCall = calling_;
        calling_ = true;
        const std::shared_ptr<const detail::Score> score = score_;
        auto event = std::lower_bound(score->events.begin(), score->events.end(), frame,
                                      [](const detail::Score::Event& one, int at) { return one.frame < at; });
        for (; events && event != score->events.end() && event->frame == frame && run == run_ && isAlive(); ++event)
            send(*event);
        if (endCallbacks && run == run_ && isAlive()) emitFrameEndCallFuncs(frame);
        if (endCallbacks && run == run_ && isAlive() && frame == _endFrame && _lastFrameListener)
            std::function<void()>{_lastFrameListener}();
        calling_ = nestedCall;
        const bool goesOn = _playing && isAlive() && !stepped.isPaused(this);
        if (!goesOn) clock_.clear();
        return goesOn;
    }

    void send(const detail::Score::Event& event) {
        if (!_frameEventListener) return;
        // EventFrame::setNode reaches for the action through a timeline.
        cocostudio::timeline::Timeline* timeline = cocostudio::timeline::Timeline::create();
        cocostudio::timeline::EventFrame* frame = cocostudio::timeline::EventFrame::create();
        timeline->setActionTimeline(this);
        timeline->addFrame(frame);
        timeline->setNode(nodeAt(event.node));
        frame->setFrameIndex(static_cast<unsigned>(event.frame));
        frame->setEvent(event.name);
        // A copy, so that the callback may replace itself.
        std::function<void(cocostudio::timeline::Frame*)>{_frameEventListener}(frame);
    }

    // Gives the cues on the present frame or, `afresh`, those in force there.
    void giveCues(bool afresh) {
        for (size_t index = 0; index < nested_.size(); ++index) {
            const std::vector<cfy_cue>& cues = score_->nested[index].cues;
            if (cues.empty() || !nested_[index]) continue;
            const auto isAfter = [](int frame, const cfy_cue& cue) { return frame < static_cast<int>(cue.frame); };
            const cfy_cue cue = *(std::upper_bound(cues.begin() + 1, cues.end(), _currentFrame, isAfter) - 1);
            const int first = static_cast<int>(cue.first_frame), last = static_cast<int>(cue.last_frame);
            if (!afresh && static_cast<int>(cue.frame) != _currentFrame) continue;
            // Its events wait for its own step, so that no callback runs from here.
            ActionTimeline* nested = nested_[index];
            const bool wasCalling = nested->calling_;
            nested->calling_ = true;
            nested->clock_.clear();
            cue.loops < 0 ? nested->gotoFrameAndPause(first)
                          : nested->gotoFrameAndPlay(first, last, cue.loops == CFY_FOREVER);
            nested->calling_ = wasCalling;
        }
    }

    void show(bool all) {
        stale_ = false;
        const float between = smooth_ && _playing && _currentFrame < _endFrame ? clock_.fraction() : 0;
        const float from = all ? static_cast<float>(detail::Transitions::UNKNOWN) : shown_;
        shown_ = static_cast<float>(_currentFrame) + between;
        const detail::Transitions::Changes& changes = score_->transitions.between(from, shown_);
        for (const auto& change : changes) engine::prefetchPose(nodeAt(change.node));
        for (size_t index = 0; index < changes.size(); ++index) {
            // A copy, because a game's own setter may move another timeline of this scene.
            const detail::Transitions::Change change = changes[index];
            engine::Node* node = nodeAt(change.node);
            if (node && change.properties & CFY_PROPERTY_IMAGE) showImage(node, change.pose.image);
            if (node) engine::setPose(node, change.pose, change.properties);
        }
    }

    void showImage(engine::Node* node, uint32_t image) {
        const uint32_t picture = image < score_->sprites.size() ? score_->sprites[image] : CFY_NONE;
        if (auto* sprite = dynamic_cast<engine::Sprite*>(node)) engine::showFrame(sprite, art_->frame(picture));
    }

    detail::FrameClock clock_;
    std::shared_ptr<const detail::Art> art_;
    std::shared_ptr<const detail::Score> score_;
    // Retained, so that a node which the game takes out is not written to after its end.
    std::vector<engine::Retained<engine::Node>> nodes_;
    std::vector<engine::Retained<ActionTimeline>> nested_;
    engine::Retained<engine::StockTimeline> replaced_;
    // The frame that the nodes have been given.
    float shown_ = detail::Transitions::UNKNOWN;
    uint32_t rootIndex_ = CFY_NONE;
    unsigned run_ = 0;
    // Whether the events of the frame that playback started on have been sent.
    bool announced_ = true;
    // Whether the nodes are behind the present frame.
    bool stale_ = false;
    bool calling_ = false;
    bool smooth_ = false;
};

}  // namespace celfray
