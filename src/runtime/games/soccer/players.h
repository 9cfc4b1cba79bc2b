/* The ladder of soccer's bots. Each sees itself as side 0 of its own pitch. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/games/soccer/match.h"

typedef struct us_footballer_settings {
    float blunder;
    int32_t nodes; /* Only minimax has these in its table. */
} us_footballer_settings;

/* What the weigher sees in a move, each from about -1 to 1. */
enum { US_SOCCER_FEATURES = 12 };
extern const char *const us_soccer_feature_names[US_SOCCER_FEATURES];

extern const us_player_kind us_soccer_random, us_soccer_chaser, us_soccer_tactician,
    us_soccer_minimax, us_soccer_weigher;

/* The move whose features have the greatest sum, by these weights. */
int us_weigh_moves(us_pitch *pitch, const float *weights, us_random *random);

/* A model for us_soccer_weigher. Returns the size, and writes only if `capacity` holds it. */
size_t us_weights_save(const double *weights, void *bytes, size_t capacity);
bool us_weights_load(us_bytes bytes, float *weights, us_error *error);

enum { US_DEEPEST_SEARCH = 32 };

typedef struct us_search_result {
    int move, value;
    int depth;     /* In turns, of the deepest search that was finished. */
    int positions; /* Reached, at any depth. */
} us_search_result;

/* Searches ever deeper, up to `deepest` turns, until it has reached `nodes` positions. The first
 * turn is always searched. Among equal moves, `random` chooses. Leaves the pitch as it was. */
us_search_result us_search_moves(us_pitch *pitch, int nodes, int deepest, us_random *random);

/* To the search, a goal is worth this less the turns before it. */
enum { US_GOAL_VALUE = 1 << 20 };
