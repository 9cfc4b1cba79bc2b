/* Runs that can be played back with a time slider. web/report/replay.js brings them to life. */
#pragma once

#include "lab/levels/maps/level_map.h"
#include "runtime/playtest/figures/tally.h"

/* One map of the playback, with the tally's replays on it. */
typedef struct us_stage {
    const char *label;
    us_map map;
    const us_tally *tally;
    const char *const *group_names;
} us_stage;

/* Stages side by side, under one slider. */
void us_replay_player(us_text *out, const us_stage *stages, int count);
