/* The steps of loading material, in order. */
#pragma once

#include "lab/analysis/misfit.h"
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
    us_misfit misfit;
    bool settled;          /* --units and --flip together say that they are right as they lie. */
    const us_run *example; /* Of those in the soundings. */
} us_bearings;

/* Turns the recordings' coordinates into cells. `bearings` has an item for each site. */
bool us_material_take_bearings(us_material *material, const us_request *request, const int *site_of,
                               us_bearings *bearings, us_error *error);

/* Fails if a site's runs, once they are gathered, miss its floor or lie on it the wrong way. */
bool us_material_check_floor(const us_material *material, int site, const us_bearings *bearings,
                             const us_work *work, us_error *error);

/* Where nothing states the rule "speed", runs that are faster raise it. */
bool us_material_infer_speed(us_material *material, const us_work *work, us_error *error);

/* The same for "time_limit", which runs that all stop at one time also reveal. Needs the endings.
 */
bool us_material_infer_time_limits(us_material *material, const us_work *work, us_error *error);

/* Each fails if most runs on a level break its rule. */
bool us_material_check_speeds(const us_material *material, const us_work *work, us_error *error);
bool us_material_check_times(const us_material *material, const us_work *work, us_error *error);

/* Gives each recording on a level its ending. */
bool us_material_settle_endings(us_material *material, const int *site_of, const us_work *work,
                                us_error *error);

/* Tells of runs that are taken as given up, and of those that pass locked doors. */
bool us_material_check_outcomes(const us_material *material, const us_work *work, us_error *error);

/* Gathers the recordings into the study site by site, and checks each against its level. */
bool us_material_place_runs(us_material *material, const us_request *request, bool as_logged,
                            us_error *error);
