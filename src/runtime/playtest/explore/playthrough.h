/* One player's match of explore, logged as a run. */
#pragma once

#include "runtime/game/entry.h"
#include "runtime/game/play.h"
#include "runtime/playtest/explore/danger.h"
#include "runtime/world/run.h"
#include "understudy/explore.h"

struct us_explore_match;

/* A lock opens or shuts. */
typedef struct us_turn {
    float seconds;
    int32_t lock;
} us_turn;

enum { US_MOST_TURNS = 500 };

/* Starts as {0}, and can be played into again and again. */
typedef struct us_playthrough {
    us_path path; /* Four samples a second, or one a move on a grid; always the first and last. */
    bool finished;
    float found_at[US_MOST_TARGETS]; /* Seconds; INFINITY for a target that was never found. */
    us_toll toll;
    us_turn turns[US_MOST_TURNS]; /* The first so many, of doors on a level with logic. */
    int turn_count;
    /* If the caller sets it, it is shown the match before the first tick and after each. It may
     * look through the player's eyes, and must change no state. */
    void (*watch)(void *watcher, struct us_explore_match *match);
    void *watcher;
} us_playthrough;

typedef struct us_playthrough_plan {
    const us_level *level;
    const us_explore_rules *rules;
    us_player player;
    uint64_t seed;
    /* Optional, and asked at each sample. Returning false ends the match as failed. */
    bool (*may_go_on)(const void *context, us_error *error);
    const void *context;
} us_playthrough_plan;

bool us_playthrough_play(const us_playthrough_plan *plan, us_playthrough *out, us_error *error);

/* Its recordings are sampled as a playthrough is. */
extern const us_game_entry us_explore_entry;
