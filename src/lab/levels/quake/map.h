/* The text of a Quake map: entities, each with keys and perhaps brushes. */
#pragma once

#include "lab/levels/draft/draft.h"

enum { US_MOST_ENTITIES = 50000, US_MOST_FACES = 256 };

/* The brush lies behind its plane. */
typedef struct us_map_face {
    double normal[3], distance;
    us_span texture;
} us_map_face;

typedef struct us_map_brush {
    const us_map_face *faces;
    int face_count, line;
    const struct us_map_brush *next;
} us_map_brush;

/* Listed from the last, which is the one that counts if a key is repeated. */
typedef struct us_map_pair {
    const char *key, *value;
    const struct us_map_pair *next;
} us_map_pair;

typedef struct us_map_entity {
    const us_map_pair *pairs;
    const us_map_brush *brushes;
    int line;
} us_map_entity;

/* Whether it opens an entity, and has a key in it with no colon after, as JSON would. */
bool us_is_quake_map(us_span text);

/* Of the draft's input. `entities` is for free(), even after a failure. */
bool us_map_parse(us_draft *draft, us_map_entity **entities, int *count, us_error *error);

/* "" if it has none. */
const char *us_map_text(const us_map_entity *entity, const char *key);

/* As the game has it, a key that is missing or 0 takes its `usual` value. */
double us_map_number(const us_map_entity *entity, const char *key, double usual);

void us_map_vector(const us_map_entity *entity, const char *key, double vector[3]);
