/* A match that is fed recorded inputs. */
#pragma once

#include "lab/recordings/scene.h"

/* By us_status. */
extern const char *const us_status_names[];

typedef struct us_rerun {
    const us_setup *setup;
    us_game_loop game_loop;
} us_rerun;

/* Free it even after a failure. */
bool us_rerun_start(us_rerun *rerun, const us_setup *setup, uint64_t seed, us_error *error);
void us_rerun_free(us_rerun *rerun);

typedef struct us_feeding {
    int most_ticks;
    json_t *kept;    /* If not NULL, gets the inputs that were played, as the game took them. */
    json_t *states;  /* If not NULL, gets those that the game samples, */
    bool every_tick; /* or all. */
} us_feeding;

/* Each row is a number of ticks and then the input of each seat that has no bot. What comes after
 * the end is passed over. */
bool us_rerun_feed(us_rerun *rerun, const json_t *inputs, us_feeding feeding, us_error *error);

/* The seconds, and then the state's row, to four decimals. */
json_t *us_rerun_state(const us_rerun *rerun);

typedef struct us_hash_text {
    char text[17];
} us_hash_text;

us_hash_text us_rerun_hash(const us_rerun *rerun);

static inline us_status us_rerun_status(const us_rerun *rerun) {
    return rerun->setup->game->status(rerun->game_loop.match);
}
