/* The lines that a bot reads and prints. */
#pragma once

#include "soccer.h"

/* Plays a match. `choose` is given the state, and the seconds that a turn may take. */
void play(Move (*choose)(const State *state, double seconds));

/* From the first line, and from a turn's. */
Rules rules_of(const char *line);
State state_of(const Rules *rules, const char *line);
