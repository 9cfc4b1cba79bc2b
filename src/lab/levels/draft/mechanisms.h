/* Warps, switches and the like. A level cannot hold them, so a reader says what became of them. */
#pragma once

#include "lab/levels/draft/prop.h"

/* Counts one, and keeps where the first is. */
void us_mechanism_count(us_draft *draft, us_ignored kind, const char *name, us_box box);

/* Counts the object if it is one, and keeps what it is wired to. Returns whether it was counted. */
bool us_mechanism_notice(us_draft *draft, const us_editor_object *object, int role);

/* Whether another object than a key opens the door. If so, the door is counted. */
bool us_mechanism_works_door(us_draft *draft, const us_prop *door);

void us_mechanisms_warn(us_draft *draft);
