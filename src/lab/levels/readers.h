/* The reader of each format. An error gets the file's name put before it, and the draft's
 * `error_line`. */
#pragma once

#include "lab/levels/draft/draft.h"

/* Level text, the maps of Zini's thesis, and Moving AI maps. */
bool us_text_level_read(us_draft *draft, us_error *error);

bool us_is_floor_plan(us_span bytes);
bool us_floor_plan_read(us_draft *draft, us_error *error);

bool us_is_ros_map(us_span text);
bool us_ros_map_read(us_draft *draft, us_error *error);

bool us_is_mesh(us_span text);
bool us_mesh_read(us_draft *draft, us_error *error);

bool us_is_ldtk(const json_t *root);
bool us_ldtk_read(us_draft *draft, json_t *root, us_error *error);
/* Whether the project has a level of that name. */
bool us_ldtk_has_level(json_t *root, const char *name);

/* Both take a map as us_tiled_parse() gives it. */
bool us_is_tiled(const json_t *root);
bool us_tiled_read(us_draft *draft, json_t *root, us_error *error);
