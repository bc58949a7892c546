// Sets up the render commands of 3.x, which in 3.3 take no flags.
#pragma once

#include "types.hpp"

namespace celfray {
namespace engine {

template <class Command, class... Values>
auto initWithFlags(Command& command, uint32_t flags, int, const Values&... values)
    -> decltype(command.init(values..., flags)) {
    command.init(values..., flags);
}
template <class Command, class... Values>
void initWithFlags(Command& command, uint32_t, long, const Values&... values) {
    command.init(values...);
}

template <class Command>
auto initCustom(Command& command, float z, const cc::Mat4& transform, uint32_t flags, int)
    -> decltype(command.init(z, transform, flags)) {
    command.init(z, transform, flags);
}
inline void initCustom(cc::CustomCommand& command, float z, const cc::Mat4&, uint32_t, long) { command.init(z); }

}  // namespace engine
}  // namespace celfray
