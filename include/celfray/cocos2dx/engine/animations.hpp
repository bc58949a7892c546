// The engine's Animation and Animate.
#pragma once

#include "director.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2

inline Animation* cachedAnimation(const char* name) {
    return cocos2d::CCAnimationCache::sharedAnimationCache()->animationByName(name);
}
inline uint32_t frameCount(Animation* animation) { return animation->getFrames()->count(); }
inline AnimationFrame* frameAt(Animation* animation, uint32_t index) {
    return static_cast<AnimationFrame*>(animation->getFrames()->objectAtIndex(index));
}
inline Animation* copyOf(Animation* animation) { return autoreleased(static_cast<Animation*>(animation->copy())); }

#else

inline Animation* cachedAnimation(const char* name) { return cc::AnimationCache::getInstance()->getAnimation(name); }
inline uint32_t frameCount(Animation* animation) { return static_cast<uint32_t>(animation->getFrames().size()); }
inline AnimationFrame* frameAt(Animation* animation, uint32_t index) { return animation->getFrames().at(index); }
inline Animation* copyOf(Animation* animation) { return animation->clone(); }

#endif

#if CELFRAY_ENGINE < 4 && COCOS2D_VERSION < 0x00030100

// These never send notifications.
inline bool hasNotification(AnimationFrame*) { return false; }
inline std::string notificationName(AnimationFrame*) { return std::string(); }
inline void notify(Node*, AnimationFrame*) {}

#else

inline bool hasNotification(AnimationFrame* frame) { return !frame->getUserInfo().empty(); }

// The marker name for a frame's notification: its `name` or `event`, else its least key.
inline std::string notificationName(AnimationFrame* frame) {
    std::string least;
    for (const auto& entry : frame->getUserInfo()) {
        const bool isName = entry.first == "name" || entry.first == "event";
        if (isName && entry.second.getType() == cc::Value::Type::STRING) return entry.second.asString();
        if (least.empty() || entry.first < least) least = entry.first;
    }
    return least;
}

// Sends what the engine's Animate sends for a frame with a notification.
inline void notify(Node* target, AnimationFrame* frame) {
    AnimationFrame::DisplayedEventInfo info = {target, &frame->getUserInfo()};
    director()->getEventDispatcher()->dispatchCustomEvent(AnimationFrameDisplayedNotification, &info);
}

#endif

inline Animation* reverseOf(Animation* animation) {
    return static_cast<Animate*>(Animate::create(animation)->reverse())->getAnimation();
}

// The engine's Animate with none of its behaviour, and one spelling of its fields.
class AnimateBase : public Animate {
public:
    virtual AnimateBase* makeCopy() const = 0;
    virtual AnimateBase* makeReversed() const = 0;

#if CELFRAY_ENGINE == 2
    Ref* copyWithZone(cocos2d::CCZone*) override {
        AnimateBase* copy = makeCopy();
        copy->retain();
        return copy;
    }
    ActionInterval* reverse() override { return makeReversed(); }
    bool isDone() override { return ended_; }

protected:
    void setElapsed(float seconds) { m_elapsed = seconds; }
    void setFrameIndex(uint32_t) {}
#else
    bool isDone() const override { return ended_; }

protected:
    void setElapsed(float seconds) { _elapsed = seconds; }
    void setFrameIndex(uint32_t index) { noteFrameIndex(static_cast<int>(index), 0); }

private:
    // Early 3.x has no getCurrentFrameIndex.
    template <class Self = AnimateBase>
    auto noteFrameIndex(int index, int) -> decltype(void(std::declval<Self&>().getCurrentFrameIndex())) {
        static_cast<Self*>(this)->_currFrameIndex = index;
    }
    void noteFrameIndex(int, long) {}

protected:
#endif

    bool ended_ = false;
};

}  // namespace engine
}  // namespace celfray
