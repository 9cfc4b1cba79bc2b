/* The steps of loading inputs, in order. */
#pragma once

#include "lab/dataset/checks/misfit.h"
#include "lab/dataset/inputs.h"

/* Reads the levels that were named, and those under --levels that the recordings are on. */
bool us_inputs_add_levels(us_inputs *inputs, us_paths named, us_error *error);

/* Gives each level its rules: the defaults, under a database's or the cast's, under the level's,
 * under --rules. */
bool us_inputs_settle_rules(us_inputs *inputs, us_error *error);

/* How the runs on one level were laid on it, kept in case they turn out not to fit. */
typedef struct us_coordinates {
    us_frame frame;
    us_soundings soundings;
    us_up up;            /* Unknown unless the logs have three axes. */
    const char *axes[2]; /* As a us_log_file has them. */
    us_misfit misfit;
    bool settled;          /* --units and --flip together say that they are right as they lie. */
    const us_run *example; /* Of those in the soundings. */
} us_coordinates;

/* Turns the recordings' coordinates into cells. `coordinates` has an item for each level. */
bool us_inputs_convert_coordinates(us_inputs *inputs, const int *level_of,
                                   us_coordinates *coordinates, us_error *error);

/* Fails if a level's runs, once they are gathered, miss its floor or lie on it the wrong way. */
bool us_inputs_check_floor(const us_inputs *inputs, int entry, const us_coordinates *coordinates,
                           const us_work *work, us_error *error);

/* Where nothing states the rule "speed", runs that are faster raise it. */
bool us_inputs_infer_speed(us_inputs *inputs, const us_work *work, us_error *error);

/* The same for "time_limit", which runs that all stop at one time also reveal. Needs the endings.
 */
bool us_inputs_infer_time_limits(us_inputs *inputs, const us_work *work, us_error *error);

/* Each fails if most runs on a level break its rule. */
bool us_inputs_check_speeds(const us_inputs *inputs, const us_work *work, us_error *error);
bool us_inputs_check_times(const us_inputs *inputs, const us_work *work, us_error *error);

/* Gives each recording on a level its ending. */
bool us_inputs_settle_endings(us_inputs *inputs, const int *level_of, const us_work *work,
                              us_error *error);

/* Tells of runs that are taken as given up, and of those that pass locked doors. */
bool us_inputs_check_outcomes(const us_inputs *inputs, const us_work *work, us_error *error);

/* Gathers the recordings into the dataset level by level, and checks each against its level. */
bool us_inputs_place_runs(us_inputs *inputs, bool as_logged, us_error *error);
