// The engine's cache of sprite frames.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

// A name that is not in the cache is usual here, and a debug build logs each one that it is asked for. So where
// it can, this looks for itself.
#if CELFRAY_ENGINE == 2
inline cocos2d::CCSpriteFrameCache* frameCache() { return cocos2d::CCSpriteFrameCache::sharedSpriteFrameCache(); }

struct FrameCacheInsides : cocos2d::CCSpriteFrameCache {
    static SpriteFrame* find(const std::string& name) {
        const bool isKnown = (frameCache()->*&FrameCacheInsides::m_pSpriteFrames)->objectForKey(name) ||
                             (frameCache()->*&FrameCacheInsides::m_pSpriteFramesAliases)->objectForKey(name);
        return isKnown ? frameCache()->spriteFrameByName(name.c_str()) : nullptr;
    }
};
#else
inline cc::SpriteFrameCache* frameCache() { return cc::SpriteFrameCache::getInstance(); }

struct FrameCacheInsides : cc::SpriteFrameCache {
#if CELFRAY_ENGINE == 5
    static SpriteFrame* find(const std::string& name) { return frameCache()->findFrame(name); }
#else
    using ByName = cc::Map<std::string, SpriteFrame*>;

    // From 3.17, the map is the first member of a private index.
    template <class Self = FrameCacheInsides>
    static auto byName(int) -> decltype(reinterpret_cast<const ByName&>(frameCache()->*&Self::_spriteFramesCache)) {
        return reinterpret_cast<const ByName&>(frameCache()->*&Self::_spriteFramesCache);
    }
    template <class Self = FrameCacheInsides>
    static const ByName& byName(...) {
        return frameCache()->*&Self::_spriteFrames;
    }

    static SpriteFrame* find(const std::string& name) {
        if (SpriteFrame* frame = byName(0).at(name)) return frame;
        const bool isAlias = (frameCache()->*&FrameCacheInsides::_spriteFramesAliases).count(name) > 0;
        return isAlias ? frameCache()->getSpriteFrameByName(name) : nullptr;
    }
#endif
};
#endif

inline SpriteFrame* cachedFrame(const std::string& name) { return FrameCacheInsides::find(name); }

}  // namespace engine
}  // namespace celfray
