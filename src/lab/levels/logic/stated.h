/*
 * Mechanisms as a designer states them: in a NAME.level.json, or in the properties of a scene's
 * object. Each has a name, by which others say that they need it or open it.
 */
#pragma once

#include "lab/levels/logic/fixtures.h"

/* Beside the kinds of fixture. */
enum { US_STATED_ONE_WAY = US_FIXTURE_RELAY + 1 };

/* An enemy's range until the level says what is usual there. */
#define US_NO_RANGE (-1.0f)

/* The flag that a door or the like hears from those that say they open it. */
void us_put_opening(us_text *flags, const char *name);

/* Fills in all but its places and its key. `said` may be anything but an object, and says nothing
 * then. */
bool us_fixture_state(us_fixture *fixture, int kind, const char *name, json_t *said, us_pool *pool,
                      us_error *error);

/* Only the figures and flags of a switch, a plate, an enemy or a hazard, over those that it has. */
bool us_fixture_read_figures(us_fixture *fixture, json_t *said, us_error *error);

/* Whether a door that is stated so waits for a key, if only for one of its own name. */
bool us_door_is_locked(const us_fixture *door, json_t *said);

/* Whether a teleporter or a lift that is stated so leads back too. */
bool us_leads_back(int kind, json_t *said);
