/* Who plays whom, and the standings that follow. Given the same results, a schedule asks for the
 * same matches, which is how a league resumes. */
#pragma once

#include "lab/league/schedules/placing.h"

/* Then NULL. */
extern const char *const us_schedule_names[];

int us_usual_rounds(us_schedule_kind kind, int bot_count);

/* Fills a standing for each bot, from the best. A schedule that is cut short ranks by rating. */
bool us_schedule_run(const us_schedule *schedule, us_fixtures *fixtures, us_placing *standings,
                     us_error *error);
