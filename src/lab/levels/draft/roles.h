/* What an editor's object is in a level, and how sure its names make that. */
#pragma once

#include "lab/levels/draft/draft.h"
#include "lab/levels/role.h"

typedef enum us_certainty {
    US_SURE,
    US_CHOSEN,         /* By the choice "objects". */
    US_SURE_IF_ALONE,  /* A bare "spawn" is the player's only if there is no other. */
    US_SURE_IF_PAIRED, /* "Door red" is a door if there is a "Key red". */
    US_DOUBTFUL
} us_certainty;

typedef struct us_reading {
    int role;
    us_certainty certainty;
} us_reading;

/* An editor's object. Its properties are an object of plain values, or of {"ref": IDS}. */
typedef struct us_editor_object {
    const char *kind, *name, *id;
    const char *layer; /* NULL if its name says nothing. */
    json_t *properties;
    us_box box; /* In cells. */
    bool hidden;
    bool upright; /* It is a figure that stands on its lower edge, and not an area. */
} us_editor_object;

/* As the choices have it, or else by the usual names. */
us_reading us_object_reading(const us_draft *draft, const us_editor_object *object);

static inline int us_object_role(const us_draft *draft, const us_editor_object *object) {
    return us_object_reading(draft, object).role;
}

/* The first property with one of the names, in their order; NULL if there is none. */
json_t *us_object_property(const us_editor_object *object, const char *names);

/* What a property such as "type" says of it, or "". */
const char *us_object_sort(const us_editor_object *object);

/* Whether it takes the player to another place or map. */
bool us_object_is_warp(const us_editor_object *object);

/* Whether a name such as "KeyA", "red key" or "door_2" has one of the words at an end. */
bool us_name_has_word(const char *name, const char *words);
