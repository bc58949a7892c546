// Every difference between engine versions. The rest of the adapter is written against this file.
#pragma once

// 2, 3 or 4 for cocos2d-x, and 5 for Axmol.
#if defined(__has_include)
#if __has_include("axmol.h")
#include "axmol.h"
#define CELFRAY_ENGINE 5
#endif
#endif
#ifndef CELFRAY_ENGINE
#include "cocos2d.h"
#define CELFRAY_ENGINE (COCOS2D_VERSION >> 16)
#endif

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "../core.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
using Ref = cocos2d::CCObject;
using Node = cocos2d::CCNode;
using Sprite = cocos2d::CCSprite;
using SpriteFrame = cocos2d::CCSpriteFrame;
using Texture2D = cocos2d::CCTexture2D;
using Animation = cocos2d::CCAnimation;
using AnimationFrame = cocos2d::CCAnimationFrame;
using Animate = cocos2d::CCAnimate;
using ActionInterval = cocos2d::CCActionInterval;
using ActionManager = cocos2d::CCActionManager;
using Vec2 = cocos2d::CCPoint;
using Size = cocos2d::CCSize;
using Rect = cocos2d::CCRect;
#else
#if CELFRAY_ENGINE == 5
namespace cc = ax;
using Ref = cc::Object;
#else
namespace cc = cocos2d;
using Ref = cc::Ref;
#endif
using Node = cc::Node;
using Sprite = cc::Sprite;
using SpriteFrame = cc::SpriteFrame;
using Texture2D = cc::Texture2D;
using Animation = cc::Animation;
using AnimationFrame = cc::AnimationFrame;
using Animate = cc::Animate;
using ActionInterval = cc::ActionInterval;
using ActionManager = cc::ActionManager;
using Vec2 = cc::Vec2;
using Size = cc::Size;
using Rect = cc::Rect;
#endif

// Holds one reference to an engine object.
template <class T>
class Retained {
public:
    Retained(T* object = nullptr) : object_(object) {
        if (object_) object_->retain();
    }
    Retained(const Retained& other) : Retained(other.object_) {}
    Retained& operator=(Retained other) { return std::swap(object_, other.object_), *this; }
    ~Retained() {
        if (object_) object_->release();
    }
    operator T*() const { return object_; }
    T* operator->() const { return object_; }

private:
    T* object_;
};

template <class T>
T* autoreleased(T* object) {
    object->autorelease();
    return object;
}

#if CELFRAY_ENGINE == 2

// Its FileUtils changes a cache on every read.
const bool CAN_READ_ON_ANY_THREAD = false;

inline cocos2d::CCDirector* director() { return cocos2d::CCDirector::sharedDirector(); }
inline cocos2d::CCFileUtils* files() { return cocos2d::CCFileUtils::sharedFileUtils(); }
inline cocos2d::CCTextureCache* textureCache() { return cocos2d::CCTextureCache::sharedTextureCache(); }
inline cocos2d::CCSpriteFrameCache* frameCache() { return cocos2d::CCSpriteFrameCache::sharedSpriteFrameCache(); }
inline void log(const std::string& message) { cocos2d::CCLog("%s", message.c_str()); }

template <class Take>
bool readBytes(const std::string& path, Take take) {
    unsigned long size = 0;
    const std::unique_ptr<unsigned char[]> data(files()->getFileData(path.c_str(), "rb", &size));
    return data && take(data.get(), static_cast<size_t>(size));
}

inline SpriteFrame* cachedFrame(const char* name) { return frameCache()->spriteFrameByName(name); }
inline Animation* cachedAnimation(const char* name) {
    return cocos2d::CCAnimationCache::sharedAnimationCache()->animationByName(name);
}
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->displayFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setDisplayFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlipX(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlipX() ? -1.0f : 1.0f, sprite->isFlipY() ? -1.0f : 1.0f);
}
inline Rect toParent(Node* node, const Rect& rect) {
    return cocos2d::CCRectApplyAffineTransform(rect, node->nodeToParentTransform());
}
inline void setZ(Node* node, int z) { node->setZOrder(z); }
inline bool isSoleReference(Ref* object) { return object->retainCount() == 1; }
inline void startUpdating(Ref* target, int priority) {
    director()->getScheduler()->scheduleUpdateForTarget(target, priority, false);
}
inline void stopUpdating(Ref* target) { director()->getScheduler()->unscheduleUpdateForTarget(target); }

inline std::vector<AnimationFrame*> framesOf(Animation* animation) {
    std::vector<AnimationFrame*> frames;
    for (unsigned index = 0; index < animation->getFrames()->count(); ++index) {
        frames.push_back(static_cast<AnimationFrame*>(animation->getFrames()->objectAtIndex(index)));
    }
    return frames;
}

// 2.x never sends notifications.
inline std::string notificationName(AnimationFrame*) { return std::string(); }
inline void notify(Node*, AnimationFrame*) {}

class TextureWaiter : public Ref {
public:
    std::function<void(Texture2D*)> done;
    void loaded(Ref* texture) { done(static_cast<Texture2D*>(texture)); }
};

inline void loadTextureAsync(const std::string& path, std::function<void(Texture2D*)> done) {
    TextureWaiter* waiter = autoreleased(new TextureWaiter);
    waiter->done = std::move(done);
    textureCache()->addImageAsync(path.c_str(), waiter, static_cast<cocos2d::SEL_CallFuncO>(&TextureWaiter::loaded));
}

#else

const bool CAN_READ_ON_ANY_THREAD = true;

inline cc::Director* director() { return cc::Director::getInstance(); }
inline cc::FileUtils* files() { return cc::FileUtils::getInstance(); }
inline cc::TextureCache* textureCache() { return director()->getTextureCache(); }
inline cc::SpriteFrameCache* frameCache() { return cc::SpriteFrameCache::getInstance(); }
#if CELFRAY_ENGINE == 5
inline void log(const std::string& message) { cc::print("%s", message.c_str()); }
#else
inline void log(const std::string& message) { cc::log("%s", message.c_str()); }
#endif

// Through getDataFromFile, which is what games with packed or encrypted assets override.
template <class Take>
bool readBytes(const std::string& path, Take take) {
    const cc::Data data = files()->getDataFromFile(path);
    return data.isNull() ? files()->isFileExist(path) : take(data.getBytes(), static_cast<size_t>(data.getSize()));
}

inline SpriteFrame* cachedFrame(const char* name) { return frameCache()->getSpriteFrameByName(name); }
inline Animation* cachedAnimation(const char* name) { return cc::AnimationCache::getInstance()->getAnimation(name); }
inline SpriteFrame* shownFrame(Sprite* sprite) { return sprite->getSpriteFrame(); }
inline void setFrame(Sprite* sprite, SpriteFrame* frame) { sprite->setSpriteFrame(frame); }
inline void setFlippedX(Sprite* sprite, bool flipped) { sprite->setFlippedX(flipped); }
inline Vec2 mirrorOf(Sprite* sprite) {
    return Vec2(sprite->isFlippedX() ? -1.0f : 1.0f, sprite->isFlippedY() ? -1.0f : 1.0f);
}
inline Rect toParent(Node* node, const Rect& rect) {
    return cc::RectApplyAffineTransform(rect, node->getNodeToParentAffineTransform());
}
inline void setZ(Node* node, int z) { node->setLocalZOrder(z); }
inline bool isSoleReference(Ref* object) { return object->getReferenceCount() == 1; }
inline void stopUpdating(void* target) { director()->getScheduler()->unscheduleUpdate(target); }
template <class T>
void startUpdating(T* target, int priority) {
    director()->getScheduler()->scheduleUpdate(target, priority, false);
}

inline std::vector<AnimationFrame*> framesOf(Animation* animation) {
    return std::vector<AnimationFrame*>(animation->getFrames().begin(), animation->getFrames().end());
}

// The marker name for a frame's notification: its `name` or `event`, else its least key. Empty if it has none.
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

inline void loadTextureAsync(const std::string& path, std::function<void(Texture2D*)> done) {
    textureCache()->addImageAsync(path, done);
}

#endif

inline float contentScale() { return director()->getContentScaleFactor(); }

// The full path of a file; empty if there is none. Only for the engine's own thread.
inline std::string resolve(const char* path) {
    const std::string full = files()->fullPathForFilename(path);
    // A path that comes back as it went in has not been looked for.
    return full != path || files()->isFileExist(full) ? full : std::string();
}

inline bool readFile(const std::string& path, std::string& content) {
    return readBytes(path, [&](const void* data, size_t size) {
        return content.assign(static_cast<const char*>(data), size), true;
    });
}

inline Texture2D* loadTexture(const std::string& path) { return textureCache()->addImage(path.c_str()); }

inline cfy_vec2 pixelSize(Texture2D* texture) {
    return cfy_vec2{static_cast<float>(texture->getPixelsWide()), static_cast<float>(texture->getPixelsHigh())};
}

// Starts to fetch a node's first bytes and those from `begin` to `end`. Waiting for each node's memory in turn
// takes longer than changing it.
inline void prefetch(const void* node, size_t begin = 0, size_t end = 0) {
#ifdef __GNUC__
    // Without this, GCC takes a function that only prefetches to do nothing, and drops the calls.
    __asm__ __volatile__("");
    if (node) __builtin_prefetch(node);
    for (; node && begin < end; begin += 64) __builtin_prefetch(static_cast<const char*>(node) + begin);
#else
    (void)node, (void)begin, (void)end;
#endif
}

// What a change of frame touches: the node's size, and the sprite's own fields.
inline void prefetchFrame(const Sprite* sprite) {
    prefetch(sprite, 64, 256), prefetch(sprite, sizeof(Node), sizeof(Sprite) + 63);
}

// Changes a sprite's frame, keeping its blend.
inline void showFrame(Sprite* sprite, SpriteFrame* frame) {
    if (sprite->getTexture() == frame->getTexture()) return setFrame(sprite, frame);
    const auto blend = sprite->getBlendFunc();
    setFrame(sprite, frame);
    sprite->setBlendFunc(blend);
}

// Anchors and meshes on sprite frames came with 3.10.
#if CELFRAY_ENGINE == 5 || COCOS2D_VERSION >= 0x00031000
// A mesh's points are measured from the bottom left of the untrimmed box there, and from its centre here.
inline void copyOutlineTo(SpriteFrame* frame, const cfy_sprite& sprite) {
    if (sprite.has_anchor) frame->setAnchorPoint(Vec2(sprite.anchor.x, sprite.anchor.y));
    if (sprite.vertex_count == 0) return;
    const cfy_vec2 size = pixelSize(frame->getTexture());
    cc::PolygonInfo polygon;
    polygon.triangles.verts = new cc::V3F_C4B_T2F[sprite.vertex_count];
    polygon.triangles.vertCount = sprite.vertex_count;
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const cfy_vec2 at = sprite.positions[index], texel = sprite.texels[index];
        cc::V3F_C4B_T2F& vertex = polygon.triangles.verts[index];
        vertex.vertices =
            cc::Vec3(at.x + sprite.source_size.x / 2, at.y + sprite.source_size.y / 2, 0) * (1 / contentScale());
        vertex.colors = cc::Color4B::WHITE;
        vertex.texCoords = cc::Tex2F(texel.x / size.x, texel.y / size.y);
    }
    polygon.triangles.indices = new unsigned short[sprite.index_count];
    polygon.triangles.indexCount = static_cast<unsigned>(sprite.index_count);
    std::copy(sprite.indices, sprite.indices + sprite.index_count, polygon.triangles.indices);
    frame->setPolygonInfo(polygon);
}

// `points` holds the mesh's positions and texels for as long as `sprite` is used.
inline void copyOutlineFrom(SpriteFrame* frame, cfy_sprite& sprite, std::vector<cfy_vec2>& points) {
    sprite.has_anchor = frame->hasAnchorPoint();
    if (sprite.has_anchor) sprite.anchor = cfy_vec2{frame->getAnchorPoint().x, frame->getAnchorPoint().y};
    if (!frame->hasPolygonInfo()) return;
    const auto& triangles = frame->getPolygonInfo().triangles;
    sprite.vertex_count = static_cast<uint32_t>(triangles.vertCount);
    points.resize(2 * sprite.vertex_count);
    for (uint32_t index = 0; index < sprite.vertex_count; ++index) {
        const cc::V3F_C4B_T2F& vertex = triangles.verts[index];
        const cc::Vec3 at = vertex.vertices * contentScale();
        points[index] = cfy_vec2{at.x - sprite.source_size.x / 2, at.y - sprite.source_size.y / 2};
        points[sprite.vertex_count + index] =
            cfy_vec2{vertex.texCoords.u * sprite.texture_size.x, vertex.texCoords.v * sprite.texture_size.y};
    }
    sprite.positions = points.data();
    sprite.texels = points.data() + sprite.vertex_count;
    sprite.indices = triangles.indices;
    sprite.index_count = static_cast<size_t>(triangles.indexCount);
}
#else
inline void copyOutlineTo(SpriteFrame*, const cfy_sprite&) {}
inline void copyOutlineFrom(SpriteFrame*, cfy_sprite&, std::vector<cfy_vec2>&) {}
#endif

// The action that the engine is stepping. No public call tells whether a callback has stopped or paused it, so
// this reads the action manager's own record, whose first fields have been the same from 2.x to 4.0.
class SteppedAction {
public:
    explicit SteppedAction(Node* target) : record_(Access::current(target->getActionManager())) {}

    bool isStopped() const { return record_ && record_->currentActionSalvaged; }
    bool isPaused() const { return record_ && record_->paused; }
    // The same, for an action that also runs callbacks outside its own step.
    bool isStopped(const void* action) const { return isStopped() && record_->currentAction == action; }
    bool isPaused(const void* action) const { return isPaused() && record_->currentAction == action; }
    // Whether an action that has just been added to the same node gets its first step in this same update.
    bool reachesNewestAction() const { return record_ && record_->actionIndex + 1 < Access::count(*record_); }

private:
#if CELFRAY_ENGINE == 5
    using Record = ax::ActionHandle;
#else
    struct Record {
        cocos2d::ccArray* actions;
        void* target;
        int actionIndex;
        void* currentAction;
        bool currentActionSalvaged;
        bool paused;
    };
#endif

    struct Access : ActionManager {
#if CELFRAY_ENGINE == 2
        static const Record* current(ActionManager* manager) {
            return reinterpret_cast<const Record*>(manager->*&Access::m_pCurrentTarget);
        }
#else
        static const Record* current(ActionManager* manager) {
            return reinterpret_cast<const Record*>(manager->*&Access::_currentTarget);
        }
#endif
#if CELFRAY_ENGINE == 5
        static int count(const Record& record) { return static_cast<int>(record.actions.size()); }
#else
        static int count(const Record& record) { return static_cast<int>(record.actions->num); }
#endif
    };

    const Record* record_;
};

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
    void setFrameIndex(uint32_t index) { _currFrameIndex = static_cast<int>(index); }
#endif

    bool ended_ = false;
};

// A sprite that is told when the engine pauses and resumes it.
class PausableSprite : public Sprite {
public:
#if CELFRAY_ENGINE == 2
    void onEnter() override { Sprite::onEnter(), pausedByEngine(false); }
    void onExit() override { pausedByEngine(true), Sprite::onExit(); }
#else
    void pause() override { Sprite::pause(), pausedByEngine(true); }
    void resume() override { Sprite::resume(), pausedByEngine(false); }
#endif

protected:
    virtual void pausedByEngine(bool paused) = 0;
};

#if CELFRAY_ENGINE == 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) { return cc::BlendFunc{source, destination}; }
#elif CELFRAY_ENGINE > 3
inline cc::BlendFunc blendFunc(uint32_t source, uint32_t destination) {
    const auto factor = [](uint32_t number) { return cc::utils::toBackendBlendFactor(static_cast<int>(number)); };
    return cc::BlendFunc{factor(source), factor(destination)};
}
#endif

}  // namespace engine
}  // namespace celfray
