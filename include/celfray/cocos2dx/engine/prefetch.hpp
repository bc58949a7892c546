// Asks for a node's memory ahead of its use.
#pragma once

#include <cstddef>

namespace celfray {
namespace engine {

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
