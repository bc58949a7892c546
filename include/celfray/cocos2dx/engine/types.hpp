// The engine's types under one spelling.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "../../core.hpp"
#include "version.hpp"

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
using NameArgument = std::string_view;
#else
namespace cc = cocos2d;
using NameArgument = const std::string&;
#endif
// Axmol calls it Object from 2.1.3.
template <class Base>
Base baseWith(void (Base::*)());
using Ref = decltype(baseWith(&cc::Node::retain));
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
// 3.0 calls it Point.
using Vec2 = decltype(cc::Rect::origin);
using Size = cc::Size;
using Rect = cc::Rect;
#endif

}  // namespace engine
}  // namespace celfray
