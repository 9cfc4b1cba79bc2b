/* The persona: a player of explore that chooses, forgets, moves and dawdles as people do. */
#pragma once

#include "runtime/game/play.h"
#include "runtime/playtest/persona/traits.h"

/* Each run draws one player from the persona. */
extern const us_player_kind us_persona_player;
