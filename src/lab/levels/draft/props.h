/* What stands in a level: from an editor's objects, or from the choices. */
#pragma once

#include "lab/levels/draft/roles.h"

typedef enum us_latch { US_LATCH_BY_NAME, US_LATCH_LOCKED, US_LATCH_OPEN } us_latch;

typedef struct us_prop {
    int role;
    us_box box; /* In cells. */
    us_certainty certainty;
    const char *name;
    const char *label; /* By which the choice "objects" knows it. */
    bool hidden;       /* In its editor. */
    bool exact;        /* Someone typed its cell, so it is not moved out of a wall. */

    /* A key and a door go together if one links to the other's id, or else if their tags agree. */
    us_plain tag;
    const char *id, *links; /* The second has spaces between ids. */
    us_latch latch;         /* Of a door. By name, it is locked if some key goes with it. */
    bool shut;              /* Its name or a property says that it is not open. */
} us_prop;

bool us_props_add(us_draft *draft, const us_prop *prop, us_error *error);

/* Adds a prop for an object whose role is neither wall nor none; notes one that has none. */
bool us_props_add_object(us_draft *draft, const us_editor_object *object, us_error *error);

/* Adds the start, targets, exits, keys, doors and pickups that the choices list. */
bool us_props_add_chosen(us_draft *draft, us_error *error);

/* Asks whether it has its role or none, for a `reason` such as "may be a door". */
bool us_prop_ask(us_draft *draft, const us_prop *prop, const char *reason, us_error *error);

/* Fails for one that is `where` it cannot be, unless it may be left out. */
bool us_prop_misplaced(us_draft *draft, const us_prop *prop, const char *where, us_error *error);
