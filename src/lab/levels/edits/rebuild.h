/* An edited level, built anew from what its kind is made of. Each gives NULL on failure. */
#pragma once

#include "lab/levels/edits/edit.h"

us_level *us_edit_cells(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                        us_error *error);
/* These two open and shut, and move nothing. */
us_level *us_edit_triangles(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                            us_error *error);
us_level *us_edit_sectors(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                          us_error *error);
