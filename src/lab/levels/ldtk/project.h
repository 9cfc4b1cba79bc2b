/* A level of an LDtk project, as the files of its reader share it. Lengths are in pixels. */
#pragma once

#include "lab/levels/draft/draft.h"

typedef struct us_ldtk {
    us_draft *draft;
    json_t *project, *layers;
    us_point corner; /* Of the level, in the world. */
} us_ldtk;

/* Of a layer, an entity or a field. */
static inline const char *us_ldtk_name(const json_t *instance) {
    return us_json_get_text(instance, "__identifier");
}

/* The first item of a list whose member `key` is the name; or NULL. */
json_t *us_ldtk_find(const json_t *list, const char *key, us_span name);

/* From pixels in a layer to cells. */
us_box us_ldtk_box(const us_ldtk *r, const json_t *layer, us_point at, us_point size);
