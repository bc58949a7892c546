// Celfray for C++11: move-only owners over celfray.h. It needs neither exceptions nor RTTI.
// SPDX-License-Identifier: MIT OR Apache-2.0
#pragma once

#include "celfray/battle.hpp"
#include "celfray/clip.hpp"
#include "celfray/clock.hpp"
#include "celfray/library.hpp"
#include "celfray/manager.hpp"
