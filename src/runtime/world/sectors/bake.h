/* From a map of sectors to a level. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/sectors/map.h"

/* What the level leaves out, and a player might need. */
typedef struct us_sector_losses {
    bool ways;   /* Some, where too many sectors move in one place. */
    int enemies; /* That have effects, and are in sight of no floor. */
    int keys;    /* That the body can get near nowhere. */
} us_sector_losses;

/*
 * The level has one storey, and a scene of triangles that is only for drawing. Its logic is made
 * anew, with only what bears on a way. Keeps no pointer to what it is given. NULL on failure.
 */
us_level *us_level_bake_sectors(const us_sector_source *source, us_sector_losses *losses,
                                us_error *error);
