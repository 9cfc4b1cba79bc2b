/* An animat on a terrain, for the tests of both. */
#pragma once

#include "runtime/world/terrain/terrain.h"
#include "support/support.h"
#include "understudy/animat.h"

/* From level text with a relief, with "/" between lines. It is the caller's to free. */
us_level *relief_of(const char *lines, us_error *error);

typedef struct walker {
    us_level *level;
    us_terrain terrain;
    us_animat *animat;
    us_thing
        things[4]; /* With their places in the level. It sees each that is near and in sight. */
    int thing_count;
    int ticks, collisions;
    double length;
} walker;

/* Places it at the level's start. `settings` may be NULL. */
void start_walker(walker *w, const char *lines, const us_animat_settings *settings);
void end_walker(walker *w);

void step_walker(walker *w);
/* Until its order is done, which must be within the time. */
void walk_until_done(walker *w, float seconds);
/* Explores, and then comes back to the start and forgets how far it has walked. */
void learn_the_level(walker *w);

static inline float walker_gap(const walker *w, us_vec3 place) {
    return us_distance3(w->terrain.body.position, place);
}
