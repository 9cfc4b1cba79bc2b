/* The animat's body (Champandard, 3.3): its senses with their errors, in paces and on the map's
 * axes. A whisker is a ray along the floor. The cache holds where the latest ones ended, all
 * round. */
#pragma once

#include "runtime/base/random.h"
#include "runtime/navigation/animat/units.h"

/* The cache has a whisker for each bearing, and renews a third of them in each tick. */
enum { US_BEARINGS = 48, US_MOST_SEEN = 16 };

/* The defaults, with which the behaviours are evolved. The range is in radii. */
#define US_USUAL_RANGE 24
#define US_USUAL_NOISE 0.015f

/* Points, from the body's centre. */
typedef struct us_outline {
    int count;
    float x[US_BEARINGS + 1], y[US_BEARINGS + 1];
} us_outline;

/* Where a whisker ended, from where the body is now. */
typedef struct us_touch {
    us_vec3 end;
    int32_t stop;
} us_touch;

typedef struct us_animat_body {
    us_animat_senses senses;
    float pace;  /* In the host's units. */
    float range; /* Of the whiskers. */
    float noise, drift;
    us_random random;

    double x, y, z, heading; /* Summed for hours, which a float would blur. */
    us_spot spot;
    us_vec facing, moved;
    float spread; /* The variance of the position. */
    int medium;
    bool collided, teleported, stepped_down, sank;
    /* The host has reported a gap or a carrier. In any other world it never leaps on a guess. */
    bool adventurous;

    int turn; /* Which third of the bearings is next; -1 if the cache is empty. */
    us_touch touches[US_BEARINGS];
    us_vec meant; /* The move that it last asked for. */
    us_vec bump; /* What last stopped that, which whiskers can miss: the end of a thin wall, say. */
    int bump_ticks;     /* For how many more ticks the bump counts as an obstacle. */
    us_outline outline; /* Of all the touches. Other bodies count, as they may hide a wall. */
} us_animat_body;

/* Reads the odometry and the medium. */
void us_body_track(us_animat_body *body);
void us_body_put(us_animat_body *body, us_spot spot);

/* Renews the cache. */
void us_body_sense(us_animat_body *body);

us_whisker us_body_whisker(us_animat_body *body, us_vec direction, float range);
/* One that ends at an offset. If that is underfoot, none is cast, and nothing is in the way. */
us_whisker us_body_whisker_to(us_animat_body *body, us_vec offset);

/* Offsets are on the map's axes. */
int us_body_look(us_animat_body *body, us_thing things[US_MOST_SEEN]);

/* The touches within a distance, but for those whose stop has its bit in `ignored`. */
void us_body_outline(const us_animat_body *body, uint32_t ignored, float within, us_outline *out);

/* Whether it feels something of a kind within a distance. */
bool us_body_is_near(const us_animat_body *body, int stop, float within);

/* From a place to the nearest point. */
float us_outline_clearance(const us_outline *outline, us_vec from);

/* How far a circle goes from the centre along a direction before it meets a point. */
float us_outline_room(const us_outline *outline, us_vec direction, float radius, float most);

/* Whether no point is within a radius of the segment, other than one beside its start. */
bool us_outline_clear(const us_outline *outline, us_vec from, us_vec to, float radius);

/* From the body, on the flat. */
static inline us_vec us_offset_of(const us_animat_body *body, us_vec3 place) {
    return us_flat(us_subtract3(place, body->spot.at));
}

static inline float us_gap_to(const us_animat_body *body, us_vec3 place) {
    return us_length(us_offset_of(body, place));
}

/* By the cache alone: from the body to an offset, for something of this radius. */
static inline bool us_way_is_clear(const us_animat_body *body, us_vec offset, float radius) {
    return us_outline_clear(&body->outline, (us_vec){0}, offset, radius);
}

/* Whether it could walk straight to a place, by the cache and by a whisker cast for the purpose. */
bool us_body_reaches(us_animat_body *body, us_vec3 place, bool any_height);
