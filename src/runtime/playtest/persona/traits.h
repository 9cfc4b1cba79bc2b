/* A persona's traits, and the units that they are in. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "understudy/explore.h"

#include <string.h>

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
    /* A packed cast lists traits in this order, so new ones go last. */
    float tidiness, nook, learning, greed, agility, caution, key_pace;
} us_traits;

enum { US_TRAIT_COUNT = sizeof(us_traits) / sizeof(float) };

extern const us_fields us_trait_fields;

/* The place of a trait among the fields. */
#define US_TRAIT(member) ((int)(offsetof(us_traits, member) / sizeof(float)))

static inline float us_trait(const us_traits *traits, int index) {
    float value;
    memcpy(&value, (const char *)traits + index * sizeof value, sizeof value);
    return value;
}

/* Keeps the value within the trait's range. */
void us_trait_set(us_traits *traits, int index, float value);

void us_spread_set(us_traits *spread, int index, float value);

/* How someone plays under some rules: with a mouse or a stick, with four keys under a camera above,
 * or from cell to cell. */
typedef enum us_controls { US_STEERING, US_FOUR_KEYS, US_STEPPING } us_controls;

static inline us_controls us_controls_of(const us_explore_rules *rules) {
    return rules->move == US_MOVE_GRID            ? US_STEPPING
           : rules->sight_rule == US_SIGHT_WINDOW ? US_FOUR_KEYS
                                                  : US_STEERING;
}

/* In the rules' units a second: along an axis, under a camera above. */
static inline float us_top_speed(const us_traits *traits, const us_explore_rules *rules) {
    bool by_keys = us_controls_of(rules) == US_FOUR_KEYS;
    return US_MIN(traits->pace, by_keys ? traits->key_pace : 1) * rules->speed;
}

/* In seconds. People's hands and wits are as quick in one game as in another. */
#define US_BEAT 2.0f

/* How much less even moves on a grid are, each with a tap of its own, than a key that is held. */
#define US_TAPPING 2.5f

/* From 1 for no sight at all to 0 for a sight of two and a half beats at full speed, or more. */
static inline float us_fog(const us_explore_rules *rules) {
    return US_MAX(1 - rules->sight / (2.5f * US_BEAT * rules->speed), 0);
}

/* On a grid with a map, where walls alone hide things, a player can work out from which cell each
 * room will show, and plans in cells. Any other goes by eye. */
static inline bool us_plans_in_cells(const us_explore_rules *rules) {
    return rules->move == US_MOVE_GRID && rules->layout_known && rules->field_of_view >= 360 &&
           us_fog(rules) == 0;
}

/* Whether a trait has any effect under these rules. */
bool us_trait_applies(int index, const us_explore_rules *rules);

/* The first member is the settings of us_persona_player; the whole is what it is given. */
typedef struct us_persona {
    us_traits traits;
    /* How players of this persona differ: the standard deviation of each trait's logarithm. */
    us_traits spread;
} us_persona;

/* Of cast files and packed casts. */
enum { US_CAST_VERSION = 2 };

/*
 * Keeps the meaning of a persona from a cast of version 1, which had these rules. `given` has a bit
 * for each trait that the cast states; the others must be today's already.
 */
void us_persona_upgrade(us_persona *persona, uint32_t given, const us_explore_rules *rules);

/* The two ways in which players differ most, as the correlation of each trait with them. */
enum { US_HESITANCY, US_THOROUGHNESS, US_LEANING_COUNT };
extern const us_traits us_leanings[US_LEANING_COUNT];

us_traits us_persona_draw(const us_persona *persona, us_random *random);

/* A span, in cells: a beat at full speed, but no further than a player sees. */
static inline float us_span_cells(const us_explore_rules *rules) {
    return US_MAX(US_MIN(rules->sight, US_BEAT * rules->speed), 1);
}
