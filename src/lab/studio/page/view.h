/* The level that the studio shows, as web/studio/types.js describes it. */
#pragma once

#include "lab/studio/session/studio.h"
#include "runtime/world/logic/box.h"

/* What is drawn. The studio must have a level. */
json_t *us_studio_view_json(const us_studio *studio);
/* What the page needs to play it. NULL on failure. */
json_t *us_studio_play_json(const us_studio *studio, us_error *error);

/* A place in cells, as [x, y, z]. */
json_t *us_place_json(us_vec3 place);
/* A box, in units that hold from one version of a scene to the next. */
json_t *us_lasting_box_json(const us_level *level, us_cell_box box);
