// The engine's director.
#pragma once

#include "references.hpp"

namespace celfray {
namespace engine {

#if CELFRAY_ENGINE == 2
inline cocos2d::CCDirector* director() { return cocos2d::CCDirector::sharedDirector(); }
#else
inline cc::Director* director() { return cc::Director::getInstance(); }
#endif

inline float contentScale() { return director()->getContentScaleFactor(); }

}  // namespace engine
}  // namespace celfray
