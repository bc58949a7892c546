// An engine's dt as integer time.
#pragma once

#include <algorithm>

#include "../library.hpp"

namespace celfray {
namespace detail {

// All actions get the same dt in one frame, so it is converted once. A negative dt is none.
inline cfy_time flicks(float dt) {
    static float lastDt = 0;
    static cfy_time lastFlicks = 0;
    if (dt != lastDt) {
        lastDt = dt;
        lastFlicks = std::max<cfy_time>(seconds(std::min(dt, 1e6f)), 0);
    }
    return lastFlicks;
}

}  // namespace detail
}  // namespace celfray
