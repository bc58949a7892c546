// The engine's types under one spelling. This folder holds every difference between engine versions.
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

#include "../../core.hpp"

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
using Action = cocos2d::CCAction;
using ActionInterval = cocos2d::CCActionInterval;
using ActionManager = cocos2d::CCActionManager;
using Scheduler = cocos2d::CCScheduler;
using FileUtils = cocos2d::CCFileUtils;
using Vec2 = cocos2d::CCPoint;
using Size = cocos2d::CCSize;
using Rect = cocos2d::CCRect;
#else
#if CELFRAY_ENGINE == 5
namespace cc = ax;
using Ref = cc::Object;
using NameArgument = std::string_view;
#else
namespace cc = cocos2d;
using Ref = cc::Ref;
using NameArgument = const std::string&;
#endif
using Node = cc::Node;
using Sprite = cc::Sprite;
using SpriteFrame = cc::SpriteFrame;
using Texture2D = cc::Texture2D;
using Animation = cc::Animation;
using AnimationFrame = cc::AnimationFrame;
using Animate = cc::Animate;
using Action = cc::Action;
using ActionInterval = cc::ActionInterval;
using ActionManager = cc::ActionManager;
using Scheduler = cc::Scheduler;
using FileUtils = cc::FileUtils;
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
    Retained& operator=(Retained other) {
        std::swap(object_, other.object_);
        return *this;
    }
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
inline cocos2d::CCDirector* director() { return cocos2d::CCDirector::sharedDirector(); }
inline void log(const std::string& message) { cocos2d::CCLog("%s", message.c_str()); }
#else
inline cc::Director* director() { return cc::Director::getInstance(); }
#if CELFRAY_ENGINE == 5
inline void log(const std::string& message) { cc::print("%s", message.c_str()); }
#else
inline void log(const std::string& message) { cc::log("%s", message.c_str()); }
#endif
#endif

inline float contentScale() { return director()->getContentScaleFactor(); }

// Starts to fetch a node's first bytes and those from `begin` to `end`. Waiting for each node's memory in turn
// takes longer than changing it.
inline void prefetch(const void* node, size_t begin = 0, size_t end = 0) {
#ifdef __GNUC__
    // Without this, GCC takes a function that only prefetches to do nothing, and drops the calls.
    __asm__ __volatile__("");
    if (node) __builtin_prefetch(node);
    for (; node && begin < end; begin += 64) __builtin_prefetch(static_cast<const char*>(node) + begin);
#else
    (void)node;
    (void)begin;
    (void)end;
#endif
}

}  // namespace engine
}  // namespace celfray
