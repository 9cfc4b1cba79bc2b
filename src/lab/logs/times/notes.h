/* Times that cannot be settled until the whole log is read: unclear dates, and pauses. */
#pragma once

#include "lab/logs/list.h"

/* For the sample that was added to the run last. */
bool us_time_note_add(us_run_list *list, const us_run *run, us_time_note note, us_error *error);

/*
 * Reads the dates of the last log with the day first or with the month first. `fits` says which
 * gave a day of the calendar in every row. Fails if either could be meant and it matters.
 */
bool us_dates_settle(us_run_list *list, const bool fits[2], us_error *error);

/* Takes the time for which the game was paused off a run's clock, which is in seconds. */
void us_pauses_remove(us_run *run, us_run_space *space);
