/* A level as a reader puts it together: cells, things that stand on them, and notes on how. */
#pragma once

#include "lab/analysis/point_tree.h"
#include "lab/formats/levels/choices.h"
#include "lab/parallel/work.h"

/* What the readers of Tiled and LDtk take for walls unasked, as us_plain_of() leaves it. */
#define US_WALL_WORDS                                                                              \
    "wall walls collision collisions collider colliders collides collidable solid solids "         \
    "obstacle obstacles blocked blocking blockers impassable"

typedef struct us_box {
    us_point low, high;
} us_box;

typedef struct us_draft {
    const us_input *input;
    const us_choices *choices;
    const us_work *work;
    us_pool *pool;

    int width, height;
    char *symbols;
    us_frame frame; /* From the file's own units. */
    bool in_world;  /* Those are the game's. */
    const char *format;
    const char *part; /* Which of the file's levels it is, if they have names. */

    us_span relief;  /* The text of its heights and fittings, which may be empty. */
    int relief_line; /* Of the file, at which that begins. */

    struct us_prop *props;
    size_t prop_count, prop_capacity;
    json_t *unused; /* The kinds of object that have no role, as keys. */
    json_t *notes;  /* Sentences on what was understood. */
    json_t *files;  /* The paths of all that were read. */
    double effort;  /* What is left of the work that one file may cause. */
} us_draft;

/* Every cell gets the symbol. Refuses a size past the limits before it allocates. */
bool us_draft_size(us_draft *draft, double width, double height, char symbol, us_error *error);

/* The same for an area in the file's units, at the chosen cell size or else at `usual`. */
bool us_draft_cover(us_draft *draft, us_box area, us_point usual, char symbol, us_error *error);

/* From the file's units, for a format whose y grows downwards. */
static inline us_point us_draft_point(const us_draft *draft, us_point point) {
    return (us_point){(point.x - draft->frame.origin[0]) / draft->frame.scale[0],
                      (point.y - draft->frame.origin[1]) / draft->frame.scale[1]};
}

static inline char *us_draft_cell(const us_draft *draft, int x, int y) {
    return &draft->symbols[(size_t)y * draft->width + x];
}

/* Fails once the file has caused far more work than a level of its size needs. */
bool us_draft_spend(us_draft *draft, double effort, us_error *error);

/* With `warn`, it is also a warning: for a choice that was made unasked. */
void us_draft_note(us_draft *draft, bool warn, const char *format, ...) US_PRINTF(3);

/* Reads whole a file that the one at `from` names, and that is its `what`. Close it in any case. */
bool us_draft_open(us_draft *draft, const char *from, const char *name, const char *what,
                   us_input *input, us_error *error);

/* Paints what one choice such as "Walls" picks. */
typedef bool us_choice_painter(void *context, const char *choice, char symbol, us_error *error);

/* Paints each choice of floor, then of walls, then of bridges. */
bool us_draft_paint_chosen(us_draft *draft, us_choice_painter *paint, void *context,
                           us_error *error);

/* Whether neither floor nor walls were chosen. */
bool us_draft_is_unchosen(const us_draft *draft);

/* Adds to a list for a message, which ends in "..." once it is long. */
void us_put_listed(us_text *list, const char *format, ...) US_PRINTF(2);
