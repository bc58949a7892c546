// The engine's log, also in release builds.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

inline void log(const std::string& message) {
#if CELFRAY_ENGINE == 2
    cocos2d::CCLog("%s", message.c_str());
#elif CELFRAY_ENGINE < 5
    cc::log("%s", message.c_str());
#elif defined(AXLOGW)
    // Under AX_CORE_PROFILE, there is no ax::print.
    AXLOGW("{}", message);
#else
    cc::print("%s", message.c_str());
#endif
}

}  // namespace engine
}  // namespace celfray
