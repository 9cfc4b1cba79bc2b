/* The game `hockey`, as the catalogue lists it. */
#pragma once

#include "runtime/game/entry.h"

extern const us_game_entry us_hockey_entry;
