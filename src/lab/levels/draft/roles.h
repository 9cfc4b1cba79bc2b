/* What an editor's object is in a level, and how sure its names make that. */
#pragma once

#include "lab/levels/draft/object.h"
#include "lab/levels/role.h"

typedef enum us_certainty {
    US_SURE,
    US_CHOSEN,         /* By the choice "objects". */
    US_SURE_IF_ALONE,  /* A bare "spawn" is the player's only if there is no other. */
    US_SURE_IF_PAIRED, /* "Door red" is a door if there is a "Key red". */
    US_DOUBTFUL
} us_certainty;

typedef struct us_role_reading {
    int role;
    us_certainty certainty;
} us_role_reading;

/* As the choices have it, or else by the usual names. */
us_role_reading us_object_reading(const us_draft *draft, const us_editor_object *object);

static inline int us_object_role(const us_draft *draft, const us_editor_object *object) {
    return us_object_reading(draft, object).role;
}

/* Lists its class, and its name, among the draft's offers. */
void us_object_offer(const us_draft *draft, const us_editor_object *object, int role);

/* What the choice "objects" makes of it, such as "target" or "switch"; or NULL. */
const char *us_object_chosen_word(const us_draft *draft, const us_editor_object *object);
