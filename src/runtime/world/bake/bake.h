/* Baking, with what only the library's own callers ask for. */
#pragma once

#include "runtime/world/bake/markers.h"

typedef struct us_bake_options {
    /* For a caller that would rather lose a marker than the level. The level's scene still has it.
     */
    us_marker_excuse excuse;
    /*
     * NULL, or the `origin` of an earlier baking of this scene. Stored runs are in that one's
     * cells, so these must lie the same, even if baking has since come to keep other floors.
     */
    const double *origin;
} us_bake_options;

/* As us_level_bake(), but it needs an `error`. */
us_level *us_level_bake_with(const us_scene *scene, us_bake_options options, us_error *error);

/* Bakes a level again without its markers, and so with the floors that its start does not lead to.
 */
us_level *us_level_bake_whole(const us_level *level, us_error *error);
