/* Maps that are read one by one, each into a draft of its own, and then joined into one level. */
#pragma once

#include "lab/levels/draft/draft.h"

typedef struct us_atlas_map {
    us_draft draft;
    const char *name;
    const char *path; /* NULL unless it is a file of its own. */
    /* Maps on one `plane`, from 1, have a place in it, in pixels. On 0 a map stands alone. */
    int plane;
    us_point position;

    /* These are filled in by us_atlas_lay_out(). */
    int ground; /* The first map of those that are walked between. */
    us_cell corner;
} us_atlas_map;

typedef struct us_atlas {
    us_draft *draft; /* Of the whole. */
    us_atlas_map *maps;
    int count;
    us_work quiet;
    json_t *named;    /* A list of the maps that the choices ask for. One may end in "*". */
    json_t *unchosen; /* As keys: the maps that warps lead to, and that are there but left out. */
} us_atlas;

/* Free it even after a failure. */
bool us_atlas_start(us_atlas *atlas, us_draft *draft, us_error *error);
void us_atlas_free(us_atlas *atlas);

/* Whether the choice "maps" was made, and whether it or a chosen place asks for a map. */
bool us_atlas_is_chosen(const us_atlas *atlas);
bool us_atlas_wants(const us_atlas *atlas, us_span name);

/* A map with an empty draft, for a reader to fill. NULL on failure. */
us_atlas_map *us_atlas_add(us_atlas *atlas, us_span name, us_error *error);
void us_atlas_drop_last(us_atlas *atlas);

/* NULL if there is none. */
us_atlas_map *us_atlas_find(const us_atlas *atlas, us_span name);
