/* The figures of a run that a fit matches, each called a sign. They are the same for people and
 * bots. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/run.h"
#include "understudy/explore.h"

typedef enum us_sign {
    /* Of the whole run; these depend on the level. Times and lengths are logarithms. */
    US_SIGN_TIME,
    US_SIGN_LENGTH,
    US_SIGN_GAVE_UP,
    US_SIGN_FINISHED,
    US_SIGN_TARGETS, /* The shares of each that it passed. */
    US_SIGN_PICKUPS,
    /* Of its manner. */
    US_SIGN_FIRST_WAIT,
    US_SIGN_PACE,      /* Free: cells a sample when moving. Grid: the mean logarithm of a wait. */
    US_SIGN_CRUISING,  /* Free: its speed over a few moves without a stop or a sharp turn. */
    US_SIGN_TOP_SPEED, /* Free: that of its quickest moves. */
    US_SIGN_UNEVENNESS,
    US_SIGN_STOPS,
    US_SIGN_LONG_STOPS,
    US_SIGN_STANDING, /* Free: the share of its time after the first move. */
    US_SIGN_TURNING,
    US_SIGN_STRAIGHT_ON,
    US_SIGN_TURNING_BACK,
    US_SIGN_WAIT_TO_TURN, /* How much slower it is where it turns sharply. */
    US_SIGN_SWINGS,       /* In first person: how far its view turns, where that is fast. */
    US_SIGN_DIRECTNESS,
    US_SIGN_CLEARANCE,
    US_SIGN_BY_WALLS,
    US_SIGN_RETREADING,
    US_SIGN_COUNT,
    US_FIRST_SIGN_OF_MANNER = US_SIGN_FIRST_WAIT
} us_sign;

enum { US_MOST_ROUTE_TILES = 256 };

typedef struct us_signature {
    float value[US_SIGN_COUNT];
    float weight[US_SIGN_COUNT];              /* From 0, where the run does not show it, to 1. */
    uint64_t route[US_MOST_ROUTE_TILES / 64]; /* A bit for each tile that it entered. */
} us_signature;

/* What signatures on one level share. */
typedef struct us_sign_reader {
    const us_level *level;
    us_explore_rules rules; /* In cells. */
    int tile, columns, tile_count;
    int layers; /* Of tiles: one for each storey or, in a tower, for several. */
} us_sign_reader;

us_sign_reader us_sign_reader_for(const us_level *level, const us_explore_rules *rules);

/* In free movement the path must have samples at a steady rate. */
bool us_signature_of(const us_sign_reader *reader, const us_path *path, bool finished, bool gave_up,
                     us_signature *out, us_error *error);

static inline bool us_signature_entered(const us_signature *signature, int tile) {
    return signature->route[tile / 64] >> tile % 64 & 1;
}
