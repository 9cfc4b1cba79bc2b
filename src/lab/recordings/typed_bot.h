/* A bot as it is typed: NAME, or NAME:KEY=VALUE,... */
#pragma once

#include "runtime/match/roster.h"

/* Gives a seat to one of the game's built-in bots. */
bool us_setup_seat_typed(us_setup *setup, int seat, const char *bot, us_error *error);
