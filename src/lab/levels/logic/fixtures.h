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

/* Assumed where the designer gives no figure: health, health a second, and an enemy's range. */
enum { US_USUAL_ENEMY_STRENGTH = 10, US_USUAL_HAZARD_STRENGTH = 10 };
enum { US_USUAL_ENEMY_TILES = 3, US_USUAL_ENEMY_METRES = 6 };

/* Before a name, the flag of those that say that they open it. */
#define US_OPENING "@+"

/* Before the tag of a thing whose name says more, as "Red lever" does: it sends "redlever" and
 * "~red". So a name in full means only those that have it. */
#define US_LOOSELY "~"

/* The tag of a name: "switch_red", "Red lever" and "Red door" all have "red". */
us_plain us_flag_called(const char *name);

/* Adds the flags that a thing sends by its name, and those that a door hears by its tag. */
void us_put_name_sent(us_text *flags, const char *name, us_plain tag);
void us_put_name_heard(us_text *flags, us_plain tag);

/* A word of a list of needs, such as "power", "!alarm", "seal*3" or "#red". */
typedef struct us_need {
    us_span flag;
    bool on;     /* Without "!". */
    bool of_key; /* With "#". Any other is a key's too, if nothing sends it and a key has that tag.
                  */
    int count;   /* Of those that send it and have worked, or of the keys. */
} us_need;

bool us_take_need(us_span *list, us_need *need);

/* Start from zeros. */
typedef struct us_fixture {
    /* But for its lock and effects. What a switch or a plate sends lasts for its `seconds`. */
    us_mechanism mechanism;

    const char *sends; /* Of a switch, a plate, an enemy or a relay. */
    bool toggles;
    bool optional; /* It is left out unless something that stays listens to it. */

    /* It opens, or works, with its key or any one flag that it hears; if there is either. */
    const char *hears;      /* Those that nothing sends do not count. */
    bool has_key, uses_key; /* Only a door uses its key up. */
    int key;                /* Below US_KEY_LOCKS. */
    bool starts_open;       /* What it hears shuts it instead. */
    const char *needs;      /* Besides, all of these must hold. */
    bool secret;            /* A switch, or a door that nothing else opens, must be tried. */
    bool strict;            /* It is an error if it needs or opens what the level does not have. */

    /* These are filled in. */
    int lock;        /* Of a door. */
    us_span missing; /* A flag that it needs and that nothing sends, so it stays shut. */
    bool idle;       /* Nothing listens to what it sends. */
} us_fixture;

/* A new object, whose keys are the flags that some fixture can send, and those in `on`. NULL on
 * failure. */
json_t *us_fixtures_sent(us_fixture *const *fixtures, size_t count, const char *on,
                         us_error *error);

/* Whether any flag of a list is among those. */
bool us_flags_are_sent(const json_t *sent, const char *flags);

/* What a level has beside its fixtures. */
typedef struct us_givens {
    const char *on;       /* The flags that are so from the start. */
    const us_plain *keys; /* Their tags, by lock. */
    int key_count;
} us_givens;

/* Adds the fixtures to the logic. */
bool us_fixtures_wire(us_fixture *const *fixtures, size_t count, us_givens givens,
                      us_logic_draft *logic, us_pool *pool, us_error *error);
