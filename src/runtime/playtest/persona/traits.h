/* A persona's traits, and the units that they are in. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "understudy/explore.h"

/*
 * us_trait_fields has the units, ranges and meanings. No trait is in cells or seconds. Lengths are
 * in spans and times in beats, so that a persona is at home in a game of any scale.
 */
typedef struct us_traits {
    float randomness, curiosity, foresight, persistence, side_liking, wall_liking, follow_through;
    float memory;
    float pace, unevenness, turn_rate, berth, wobble;
    float first_thought, thought, pauses, pause_length;
    float patience; /* NAN never gives up. */
} us_traits;

enum { US_TRAIT_COUNT = sizeof(us_traits) / sizeof(float) };

extern const us_fields us_trait_fields;

/* The place of a trait among the fields. */
#define US_TRAIT(member) ((int)(offsetof(us_traits, member) / sizeof(float)))

static inline float us_trait(const us_traits *traits, int index) {
    return *(const float *)((const char *)traits + index * sizeof(float));
}

/* Keeps the value within the trait's range. */
void us_trait_set(us_traits *traits, int index, float value);

void us_spread_set(us_traits *spread, int index, float value);

/* Whether a trait has any effect under this way of moving. */
bool us_trait_applies(int index, int move);

/* The first member is the settings of us_persona_player; the whole is what it is given. */
typedef struct us_persona {
    us_traits traits;
    /* How players of this persona differ: the standard deviation of each trait's logarithm. */
    us_traits spread;
} us_persona;

us_traits us_persona_draw(const us_persona *persona, int move, us_random *random);

/* A span, in cells: how far a player sees, but no further than two seconds at full speed. */
float us_span_cells(const us_explore_rules *rules);

/* A beat, in seconds: a span at full speed. */
float us_beat_seconds(const us_explore_rules *rules);
