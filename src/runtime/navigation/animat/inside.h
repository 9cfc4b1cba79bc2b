/* The inside of a us_animat. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/navigation/animat/planning/orders.h"

struct us_animat {
    us_animat_settings settings;
    us_behaviours behaviours;
    us_animat_body body;
    us_steering_state steering;
    us_pebble_map map;
    us_mapping mapping;
    us_objects objects;
    us_follower follower;
    us_incentives incentives;
    us_orders orders;

    bool placed, facing_a_place; /* `placed` holds only until the next tick. */
    us_vec3 told, faced;
    float told_heading;
    float until_look; /* In paces that it could have gone. */
    float decay_owed; /* The fraction of a pebble that is still to be aged. */
    us_pool pool;
};

enum { US_LEAST_RANGE = 16, US_FEWEST_PEBBLES = 16, US_MOST_PEBBLES = 65000 };

/* The settings that are the same for a game's player as for the library's animat. */
#define US_ANIMAT_TRAITS(type)                                                                     \
    US_SETTING(REAL, type, noise, "", 0, 0.1, US_USUAL_NOISE,                                      \
               "The error of its senses, as a share of the distance"),                             \
        US_SETTING(REAL, type, drift, "", 0, 0.5, 0,                                               \
                   "The error of odometry, as a share of each step"),                              \
        US_SETTING(REAL, type, memory, "s", 1, 1e6, 30,                                            \
                   "How long it believes that a way is still barred"),                             \
        US_SETTING(WHOLE, type, thought, "", 3, US_MOST_PEBBLES, 48,                               \
                   "The places whose distances it corrects in a tick"),                            \
        US_SETTING(FLAG, type, flinch, "", 0, 1, 1,                                                \
                   "Whether it holds back from what it is about to touch")

/* Sets up a zeroed animat, whose memory comes from the caller's pool. */
bool us_animat_start(us_animat *animat, const us_animat_settings *settings,
                     const us_animat_senses *senses, us_pool *pool, us_error *error);

/* Where it stands, or has just been told that it does. */
static inline us_spot us_animat_spot(const us_animat *animat) {
    return animat->placed ? (us_spot){animat->told, 0} : animat->body.spot;
}

/* From the host's units to paces. False for a place that is not finite, or absurdly far. */
static inline bool us_in_paces(const us_animat *animat, us_vec3 place, us_vec3 *paces) {
    *paces = us_scale3(place, 1 / animat->body.pace);
    return us_length3(*paces) < US_FARTHEST;
}
