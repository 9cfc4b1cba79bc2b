/* An object of a level editor's. */
#pragma once

#include "lab/levels/draft/draft.h"
#include "lab/levels/name_words.h"

/* An editor's object. Its properties are an object of plain values, or of {"ref": IDS}. */
typedef struct us_editor_object {
    const char *kind, *name, *id;
    const char *layer; /* NULL if its name says nothing. */
    json_t *properties;
    us_box box; /* In cells. */
    bool hidden;
    bool upright; /* It is a figure that stands on its lower edge, and not an area. */
} us_editor_object;

/* As us_property_called(). */
json_t *us_object_property(const us_editor_object *object, const char *names);

/* What a property such as "type" says of it, or "". */
const char *us_object_sort(const us_editor_object *object);

/* Its box or, as a tall figure is where its feet are, the lowest tile of that. */
us_box us_object_footing(const us_draft *draft, const us_editor_object *object);
