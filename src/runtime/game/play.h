/* Playing any game: seats, players, and the loop between them. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/base/flat.h"
#include "runtime/base/saved.h"
#include "understudy/game.h"

/* Into a player's own struct. */
void us_seat_copy_observation(const us_seat *seat, void *observation);
/* The game's own struct, for a bot that is built in beside it. */
void *us_seat_match(const us_seat *seat);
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

    /* The rest may be NULL. This one lets it see the end. */
    void (*finish)(void *player, const us_seat *seat);
    /* What is on its mind, for spectators. */
    const us_fields *shown;
    const void *(*show)(void *player);
    /* What it takes from one match to the next. Saving returns the size, which is 0 for nothing,
     * and writes only if `capacity` holds it. */
    size_t (*save)(const void *player, void *bytes, size_t capacity);
    bool (*load)(void *player, us_bytes learnt, us_pool *pool, us_error *error);
} us_player_kind;

typedef struct us_player {
    const us_player_kind *kind; /* NULL for a seat whose inputs the caller gives. */
    const void *settings;
    us_bytes learnt;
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

/* A match with its players seated, for a caller that moves it on a tick at a time. */
typedef struct us_game_loop {
    const us_game *game;
    void *match;
    int ticks, count;
    struct us_seat *seats;
    char *inputs;
    us_pool pool;
} us_game_loop;

/* Does not use the plan's `watch`. Free it even after a failure. */
bool us_game_loop_start(us_game_loop *game_loop, const us_match_plan *plan, us_error *error);
void us_game_loop_free(us_game_loop *game_loop);

/* The same in two steps. The first leaves every seat empty, and the second fills one. */
bool us_game_loop_open(us_game_loop *game_loop, const us_game *game, const void *rules,
                       const void *level, uint64_t seed, us_error *error);
bool us_game_loop_seat(us_game_loop *game_loop, int seat, const us_player *player,
                       const void *rules, uint64_t seed, us_error *error);

/* For a seat with no player, the input that it gives until it is changed. Else NULL. */
void *us_game_loop_input(const us_game_loop *game_loop, int seat);

/* Sets those inputs, from a row of numbers for each such seat in turn. */
bool us_game_loop_give(const us_game_loop *game_loop, const double *numbers, us_error *error);

/* Does nothing once the match is over. */
void us_game_loop_step(us_game_loop *game_loop);

/* What its kind's `create` gave. */
void *us_game_loop_mind(const us_game_loop *game_loop, int seat);

/* What a seat's player shows, and saves; NULL and 0 if it does not. */
const void *us_game_loop_shown(const us_game_loop *game_loop, int seat);
size_t us_game_loop_save(const us_game_loop *game_loop, int seat, void *bytes, size_t capacity);

/* Appends the state, and then what each player shows. */
bool us_game_loop_flatten(const us_game_loop *game_loop, us_numbers *out, us_error *error);

/* Plays one match to its end. */
bool us_play(const us_match_plan *plan, us_error *error);
