/* What a recorded run achieved, worked out from its samples. */
#pragma once

#include "runtime/world/level.h"
#include "runtime/world/run.h"
#include "understudy/explore.h"

/*
 * Fills `found_at` with the seconds from the run's start to each target, or INFINITY, and returns
 * whether the run finished. A log that says how the run ended is believed.
 *
 * A target can be found between two samples, or just after the last, so reach is widened by how
 * far the player could have strayed from them, at the speed that they had there. Under the rule
 * `find_time` the player must also have spent time there, and finds it at the end of that.
 */
bool us_run_outcome(const us_level *level, const us_explore_rules *rules, const us_run *run,
                    float *found_at);

/* The first sample that is past a door whose key the run has not come near; NULL if there is none.
 */
const us_sample *us_run_trespass(const us_level *level, const us_explore_rules *rules,
                                 const us_run *run);

/* False if the run never got any nearer to a target or an exit, so that no reach explains a finish.
 */
bool us_run_could_finish(const us_level *level, const us_explore_rules *rules, const us_run *run);

/* Whether an unfinished run was left before the time limit ended it. */
bool us_gave_up(const us_explore_rules *rules, const us_path *path);
