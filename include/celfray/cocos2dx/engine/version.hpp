// Which engine this is. This folder holds every difference between engine versions.
//
// Games patch their engines, so the other files detect members and headers where they can.
#pragma once

#ifdef __has_include
#define CELFRAY_HAS_INCLUDE(header, orElse) __has_include(header)
#else
#define CELFRAY_HAS_INCLUDE(header, orElse) (orElse)
#endif

// 2, 3 or 4 for cocos2d-x, and 5 for Axmol.
#if CELFRAY_HAS_INCLUDE("axmol.h", 0)
#include "axmol.h"
#define CELFRAY_ENGINE 5
#else
#include "cocos2d.h"
#define CELFRAY_ENGINE (COCOS2D_VERSION >> 16)
#endif

// Whether its renderer takes triangles, which node trees and the batch node need.
#if CELFRAY_ENGINE > 3 || \
    (CELFRAY_ENGINE == 3 && CELFRAY_HAS_INCLUDE("renderer/CCTrianglesCommand.h", COCOS2D_VERSION >= 0x00030300))
#define CELFRAY_DRAWS_TRIANGLES 1
#else
#define CELFRAY_DRAWS_TRIANGLES 0
#endif

// Stands in for a class that this engine cannot support, so that only a game that creates one fails to compile.
#define CELFRAY_UNSUPPORTED(Class, sentence)                                                    \
    class Class : public engine::Node {                                                         \
    public:                                                                                     \
        template <class... Arguments>                                                           \
        static Class* create(const Arguments&...) {                                             \
            static_assert(sizeof...(Arguments) == ~size_t(0), "celfray::" #Class " " sentence); \
            return nullptr;                                                                     \
        }                                                                                       \
    }
