/* What stands in a level, and how an editor's objects become it. */
#pragma once

#include "lab/levels/draft/prop.h"

bool us_props_add(us_draft *draft, const us_prop *prop, us_error *error);

/* Fills in what pairs a key with a door: the tag, the links, the latch and whether it is shut. */
void us_prop_read_lock(const us_editor_object *object, us_prop *prop);

/* Whether it is a wall that a key, a switch or an event may take away. A reader paints none such.
 */
bool us_object_lifts(const us_draft *draft, const us_editor_object *object, int role);

/* A key of a draft's marks. */
typedef struct us_mark {
    char text[72];
} us_mark;

us_mark us_mark_of(us_span name, bool is_id);

/* Adds a prop or a device for an object, unless it is a plain wall; notes one that has no role. */
bool us_props_add_object(us_draft *draft, const us_editor_object *object, us_error *error);

/* Asks whether it has its role or none, for a `reason` such as "may be a door". */
bool us_prop_ask(us_draft *draft, const us_prop *prop, const char *reason, us_error *error);

/* Fails for one that is `where` it cannot be, unless it may be left out. */
bool us_prop_misplaced(us_draft *draft, const us_prop *prop, const char *where, us_error *error);
