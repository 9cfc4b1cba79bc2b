/* Where an object takes the player, as its properties say. */
#pragma once

#include "lab/levels/draft/object.h"

/* It leads to a point, else to an object, else to wherever its map is entered. */
typedef struct us_warp {
    us_span map;  /* A name or a path. Empty for its own. */
    us_span mark; /* An object's name, or its id; or empty. */
    bool by_id, has_point;
    us_point point; /* In the game's units. */
} us_warp;

/* Whether it is a warp. Its spans are the object's, and all are empty if it does not say where. */
bool us_warp_read(const us_draft *draft, const us_editor_object *object, us_warp *warp);

static inline bool us_object_is_warp(const us_draft *draft, const us_editor_object *object) {
    return us_warp_read(draft, object, &(us_warp){0});
}

static inline bool us_warp_says_where(const us_warp *warp) {
    return warp->map.length > 0 || warp->mark.length > 0 || warp->has_point;
}
