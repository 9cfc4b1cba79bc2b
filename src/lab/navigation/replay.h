/* A trip as a replay: its states, and what was on the animat's mind. web/games/walk/mind.js has
 * the layout of the second. */
#pragma once

#include "lab/text/json.h"
#include "runtime/navigation/walkers/walkers.h"

typedef enum us_act { US_ACT_EXPLORING, US_ACT_GOAL, US_ACT_COURSE } us_act;

/* Starts as {with_mind, exploring, going}. */
typedef struct us_trip_replay {
    bool with_mind;   /* It shows the exploring, and the animat's map and whiskers. */
    double exploring; /* The most seconds that this can take. */
    double going;     /* The seconds that it shows of what follows. */

    json_t *states, *acts, *whiskers, *links, *flows;
    json_t *open_links; /* The row of each link that is there now, by its ends and state. */
    int every, since;   /* In ticks, between states. */
    int64_t frames;
    double time, until;
    bool cut;
} us_trip_replay;

void us_trip_replay_begin_act(us_trip_replay *replay, us_act act, int number,
                              const us_game_loop *game_loop, const us_walker *walker);
/* After each step. */
void us_trip_replay_step(us_trip_replay *replay, const us_game_loop *game_loop,
                         const us_walker *walker);
void us_trip_replay_end(us_trip_replay *replay, const us_game_loop *game_loop,
                        const us_walker *walker);

/* Gives a scene its "states" and, if it has one, its "mind". NULL after a failure. */
json_t *us_trip_replay_json(us_trip_replay *replay, json_t *scene);
void us_trip_replay_free(us_trip_replay *replay);
