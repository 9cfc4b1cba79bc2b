/* The inside of a us_animat. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/bots/animat/orders.h"

struct us_animat {
    us_animat_settings settings;
    us_instincts instincts;
    us_animat_body body;
    us_stride stride;
    us_topography map;
    us_mapping mapping;
    us_objects objects;
    us_journey journey;
    us_wishes wishes;
    us_orders orders;

    bool placed, facing_a_place; /* The first is until the next tick. */
    us_vec3 told, faced;
    float told_heading;
    float until_look; /* In paces that it could have gone. */
    float decay_owed; /* In pebbles. */
    us_pool pool;
};

extern const us_fields us_animat_fields;

/* From the host's units to paces. False for a place that is not finite, or absurdly far. */
static inline bool us_in_paces(const us_animat *animat, us_vec3 place, us_vec3 *paces) {
    *paces = us_scale3(place, 1 / animat->body.pace);
    return us_distance3(*paces, (us_vec3){0}) < US_FARTHEST;
}
