/* Who plays a series of matches, and in which seats. */
#pragma once

#include "lab/programs/external_bot.h"
#include "lab/recordings/scene.h"

/* Lists are by player, in the order given. Starts as {game, scene}. */
typedef struct us_seating {
    const char *game;
    json_t *scene;
    int count;
    us_span players[2];
    us_external_bot externals[2]; /* Those without a path are built in. */
    bool programs;                /* Some have one. */
    bool swapped;                 /* The first player has the second seat. */
    us_sandbox sandbox;
    us_pool pool;
} us_seating;

/* `players` is as "hard,quick:speed=2", or NULL for the game's usual bots. */
bool us_seating_fill(us_seating *s, const char *players, us_error *error);

/* Readies the programs, if there are any, in a sandbox. */
bool us_seating_prepare(us_seating *s, const us_sandbox_choices *choices, const us_work *work,
                        us_error *error);

/* Frees the scene too. */
void us_seating_free(us_seating *s);
