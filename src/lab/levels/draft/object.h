/* An object of a level editor's, and the words in its names. */
#pragma once

#include "lab/levels/draft/draft.h"

/* An editor's object. Its properties are an object of plain values, or of {"ref": IDS}. */
typedef struct us_editor_object {
    const char *kind, *name, *id;
    const char *layer; /* NULL if its name says nothing. */
    json_t *properties;
    us_box box; /* In cells. */
    bool hidden;
    bool upright; /* It is a figure that stands on its lower edge, and not an area. */
} us_editor_object;

/* The first property with one of the names, in their order; NULL if there is none. */
json_t *us_object_property(const us_editor_object *object, const char *names);

/* What a property such as "type" says of it, or "". */
const char *us_object_sort(const us_editor_object *object);

/* Its box or, as a tall figure is where its feet are, the lowest tile of that. */
us_box us_object_footing(const us_draft *draft, const us_editor_object *object);

/* Whether a name such as "KeyA", "red key" or "door_2" has one of the words at an end. */
bool us_name_has_word(const char *name, const char *words);
bool us_name_ends_with(const char *name, const char *word);

/* Whether it is one of the words, perhaps with a number. */
bool us_name_is(const char *name, const char *words);

/* Whether it is the word, an underscore and more, as "switch_red" is. */
bool us_name_is_tagged(const char *name, const char *word);
