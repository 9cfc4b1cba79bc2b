/* Playing any game: seats, players, and the loop between them. */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/game.h"

/* A player's only way to the match: what its seat observes and senses. */
typedef struct us_seat us_seat;

void us_seat_observe(const us_seat *seat, void *observation);
/* Asks one of the game's senses. The reply is empty for a sense that the game lacks. */
us_list us_seat_sense(const us_seat *seat, int sense, const void *request);
/* The seconds in one tick. */
double us_seat_tick(const us_seat *seat);

/* A kind of player: something that turns observations into inputs. */
typedef struct us_player_kind {
    const char *name;
    const us_fields *settings;
    /* Sits down before the first tick. All the player's memory comes from `pool`. */
    void *(*create)(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error);
    /* Fills an input that arrives zeroed. */
    void (*act)(void *player, const us_seat *seat, void *input);
} us_player_kind;

typedef struct us_player {
    const us_player_kind *kind;
    const void *settings;
} us_player;

typedef struct us_match_plan {
    const us_game *game;
    const void *rules, *level;
    uint64_t seed;
    const us_player *players; /* One for each seat. */
    int player_count;
    /* Shown the match before the first tick and after each. Returning false ends it as failed. */
    bool (*watch)(void *watcher, const void *match, us_error *error);
    void *watcher;
} us_match_plan;

/* Plays one match to its end. */
bool us_play(const us_match_plan *plan, us_error *error);
