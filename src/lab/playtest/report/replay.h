/* Runs that can be played back with a time slider. web/report/replay.js brings them to life. */
#pragma once

#include "lab/levels/maps/level_map.h"
#include "lab/playtest/replays.h"

/* One map of the playback, with its runs. */
typedef struct us_stage {
    const char *label;
    us_map map;
    const us_replays *replays;
    const char *const *group_names;
} us_stage;

/* Stages side by side, under one slider. */
void us_replay_player(us_text *out, const us_stage *stages, int count);
