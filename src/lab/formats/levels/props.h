/* What stands in a level: from an editor's objects, or from the choices. */
#pragma once

#include "lab/formats/levels/draft.h"

/* After the kinds of target. */
enum { US_ROLE_START = US_FIND_KINDS, US_ROLE_DOOR, US_ROLE_WALL, US_ROLE_NONE };

/* "target", "start" and so on; -1 for any other word. */
int us_role_called(const char *word);
const char *us_role_name(int role);

typedef enum us_latch { US_LATCH_BY_NAME, US_LATCH_LOCKED, US_LATCH_OPEN } us_latch;

typedef struct us_prop {
    int role;
    us_box box; /* In cells. */
    const char *name;
    bool hidden; /* In its editor. */
    bool exact;  /* Someone typed its cell, so it is not moved out of a wall. */

    /* A key and a door go together if one links to the other's id, or else if their tags agree. */
    us_plain tag;
    const char *id, *links; /* The second has spaces between ids. */
    us_latch latch;         /* Of a door. By name, it is locked if some key goes with it. */
} us_prop;

bool us_props_add(us_draft *draft, const us_prop *prop, us_error *error);

/* An editor's object. Its properties are an object of plain values, or of {"ref": IDS}. */
typedef struct us_editor_object {
    const char *kind, *name, *id;
    json_t *properties;
    us_box box;
    bool hidden;
} us_editor_object;

/* As the choices have it, or else by the usual names. */
int us_object_role(const us_draft *draft, const us_editor_object *object);

/* Adds a prop for an object whose role is neither wall nor none; notes one that has none. */
bool us_props_add_object(us_draft *draft, const us_editor_object *object, us_error *error);

/* Adds the start, targets, exits, keys, doors and pickups that the choices list. */
bool us_props_add_chosen(us_draft *draft, us_error *error);
