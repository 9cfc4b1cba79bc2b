/* The steps of loading material, in order. */
#pragma once

#include "lab/jobs/material/material.h"

/* Reads the levels that were named, and those under --levels that the recordings are on. */
bool us_material_add_sites(us_material *material, const us_request *request, us_paths named,
                           us_error *error);

/* Gives each site its rules: the defaults, under a database's or the cast's, under the level's,
 * under --rules. */
bool us_material_settle_rules(us_material *material, const us_request *request, us_error *error);

/* How the runs on one site were laid on it, kept in case they turn out not to fit. */
typedef struct us_bearings {
    us_frame frame;
    us_soundings soundings;
    us_up up;            /* Unknown unless the logs have three axes. */
    const char *axes[2]; /* As a us_log_file has them. */
} us_bearings;

/* Turns the recordings' coordinates into cells. `bearings` has an item for each site. */
bool us_material_take_bearings(us_material *material, const us_request *request, const int *site_of,
                               us_bearings *bearings, us_error *error);

/* What to do about samples that miss the floor: the flags that fit, if any do. */
us_error us_bearings_advice(const us_bearings *bearings, const us_level_file *file, bool *found);

/* Gathers the recordings into the study site by site, and checks each against its level. */
bool us_material_place_runs(us_material *material, const us_request *request, bool keep_clock,
                            us_error *error);
