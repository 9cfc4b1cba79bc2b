/*
 * From doors, switches and other **fixtures** that name each other, to counters and locks. It knows
 * no format.
 *
 * Fixtures speak through **flags**, which are words: a switch sends some, and a door hears them. A
 * reader makes them from names, ids or variables. "weather=rain" is a value, and sending it takes
 * back "weather=sun". Lists of flags have spaces between them, and NULL is an empty one.
 */
#pragma once

#include "lab/levels/logic/draft.h"
#include "lab/text/json.h"

/* After the kinds of mechanism. A relay has no place, and sends its flags when it hears any. */
enum { US_FIXTURE_DOOR = US_MECHANISM_KINDS, US_FIXTURE_RELAY };

/* The kind of mechanism that a word such as "switch" gives an object as its role; or -1. */
int us_mechanism_called(const char *word);

/* Assumed where the designer gives no figure: health, and health a second. */
enum { US_USUAL_ENEMY_STRENGTH = 10, US_USUAL_HAZARD_STRENGTH = 10 };

/* Start from zeros. */
typedef struct us_fixture {
    /* But for its lock and effects. What a switch or a plate sends lasts for its `seconds`. */
    us_mechanism mechanism;

    const char *sends; /* Of a switch, a plate, an enemy or a relay. */
    bool toggles;
    bool optional; /* It is left out unless something that stays listens to it. */

    /* It opens, or works, with its key or any one flag that it hears; if there is either. */
    const char *hears; /* Those that nothing sends do not count. */
    bool has_key, uses_key; /* Only a door uses its key up. */
    int key;                /* Below US_KEY_LOCKS. */
    bool starts_open;       /* What it hears shuts it instead. */
    const char *needs;      /* Besides, all of these must be on, or off where they begin with "!". */
    bool secret;            /* A door that nothing else opens must be tried. */

    /* These are filled in. */
    int lock;        /* Of a door. */
    us_span missing; /* A flag that it needs and that nothing sends, so it stays shut. */
    bool idle;       /* Nothing listens to what it sends. */
} us_fixture;

/* A new object, whose keys are the flags that some fixture can send, and those in `on`. NULL on failure. */
json_t *us_fixtures_sent(us_fixture *const *fixtures, size_t count, const char *on, us_error *error);

/* Whether any flag of a list is among those. */
bool us_flags_are_sent(const json_t *sent, const char *flags);

/* Adds the fixtures to the logic. The flags in `on` are so from the start. */
bool us_fixtures_wire(us_fixture *const *fixtures, size_t count, const char *on, us_logic_draft *logic,
                    us_pool *pool, us_error *error);
