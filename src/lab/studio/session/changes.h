/* Changes to what a NAME.level.json holds. */
#pragma once

#include "lab/levels/places.h"
#include "understudy/explore.h"

/* Sets a choice or, if `key` is "rules" or "objects", the member `name` of it. A null removes it.
 */
bool us_set_choice(json_t *choices, const char *key, const char *name, json_t *value,
                   us_error *error);

/* Something that was pointed at. Places and rules are in the level's cells. */
typedef struct us_pointed_place {
    const us_level *level;
    const us_explore_rules *rules;
    const char *kind; /* "start", "target", "exit", "key", "door" or "region". */
    const char *name; /* Of a door, its key's. It may be "". */
    us_vec3 at, to;   /* The second is a region's other corner. */
} us_pointed_place;

/* In the file's own coordinates. A start replaces any other. */
bool us_add_place(json_t *choices, const us_pointed_place *place, us_error *error);
/* By its number in the order of us_places_visit(), from 0. */
bool us_remove_place(json_t *choices, int number, us_error *error);

/* The floor that was pointed at. */
bool us_pointed_floor(const us_level *level, us_vec3 at, int *floor, us_error *error);
