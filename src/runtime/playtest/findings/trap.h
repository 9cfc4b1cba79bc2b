/* A trap is a place that a run got to, and from which the level can no longer be finished. */
#pragma once

#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/findings/events.h"

/*
 * If a run ended in one, gives it that event at the time when it went in. What it did in there says
 * nothing of old ground or turning back, so those events are taken off. Fails only for want of
 * memory.
 */
bool us_note_trap(us_run_events *events, const us_playthrough *run, us_error *error);
