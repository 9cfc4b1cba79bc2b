/* A level as a reader puts it together: cells, things that stand on them, and notes on how. */
#pragma once

#include "lab/levels/art/stamps.h"
#include "lab/levels/choices.h"
#include "lab/levels/logic/draft.h"
#include "lab/maths/point_tree.h"
#include "lab/platform/work.h"

/* Unpacked. The largest level as JSON with indents, in a few layers. */
#define US_LARGEST_LEVEL_FILE 512e6

/* What the readers of Tiled and LDtk take for walls unasked, as us_plain_of() leaves it. */
#define US_WALL_WORDS                                                                              \
    "wall walls collision collisions collider colliders collides collidable solid solids "         \
    "obstacle obstacles blocked blocking blockers impassable"

typedef struct us_box {
    us_point low, high;
} us_box;

static inline us_point us_box_centre(us_box box) {
    return (us_point){(box.low.x + box.high.x) / 2, (box.low.y + box.high.y) / 2};
}

typedef struct us_draft {
    const us_input *input;
    json_t *root; /* Its tree, if it is XML or JSON; else NULL. */
    const us_choices *choices;
    const us_work *work;
    us_pool *pool;
    us_leniency leniency;

    int width, height;
    bool by_steps; /* Its tiles are those of a game that moves from tile to tile. */
    bool slanted;  /* The editor does not show it straight from above. */
    char *symbols;
    us_frame frame;       /* From the file's own units. */
    bool in_world;        /* Those are the game's. */
    us_frame ruled_frame; /* As a us_level_file has it. */
    const char *format;
    const char *part; /* Which of the file's levels it is, if they have names. */

    us_point tile;    /* The size of the file's own tile or pixel, in cells. */
    uint8_t *fences;  /* For each cell, a bit for each side that is shut; or NULL. */
    int32_t *regions; /* Cells that the file joins share a number; NULL if cells lose nothing. */
    uint8_t *avoided; /* As a us_level has them. */
    const char *guessed_layer; /* Taken for walls or floor only because there is no other. */

    struct us_scene_draft *scene; /* In place of cells, or NULL. The draft's owner frees it. */

    us_span relief;  /* The text of its heights and fittings, which may be empty. */
    int relief_line; /* Of the file, at which that begins. */

    us_submaps maps;    /* Once they are joined. */
    us_lattice lattice; /* Of one map, with the cell that it counts from. */
    us_cell origin;
    us_point first_tile;         /* The corner of the editor's tile (0, 0), in cells. */
    int scope;                   /* Maps with the same one share their objects' ids. */
    const struct us_place *ends; /* As a us_level_reading has them. */

    us_logic_draft logic; /* In cells. */
    struct us_device *devices;
    size_t device_count, device_capacity;
    json_t *marks; /* Where a warp may lead: from objects' ids and names to their cells. */
    struct us_prop *props;
    size_t prop_count, prop_capacity;
    json_t *own_places; /* From a linked map's name to the places of its own choices; or NULL. */
    json_t *wired;      /* The ids that objects refer to, as keys. */
    json_t *unused;     /* The kinds of object that have no role, as keys. */
    int error_line;     /* Of the input, where a reader failed; 0 if no line is to blame. */
    json_t *notes;      /* Sentences on what was understood. */
    json_t *warnings;   /* And on what a designer should know or decide. */
    json_t *unknowns;   /* As a us_level has them; NULL while there are none. */
    json_t *files;      /* The paths of all that were read. */
    json_t *offers;     /* As a us_level_reading has them. */
    json_t *pictures;   /* That its `art` is made from. NULL if none is wanted. */
    us_stamps art;
    double effort; /* What is left of the work that one file may cause. */
} us_draft;

/* Frees what is its own, and not in its pool. Its notes, warnings and files are its owner's. */
void us_draft_free_parts(us_draft *draft);

/* For a message: "\"Gate\" at (3, 4)" or, for what has no name, "at (3, 4)". */
typedef struct us_whereabouts {
    char text[160];
} us_whereabouts;

us_whereabouts us_whereabouts_of(const us_draft *draft, const char *name, us_box box);

/* A cell as us_map_tile_words() has it, or as us_map_tile_text(). */
us_place_words us_draft_words(const us_draft *draft, us_cell cell);
us_place_words us_draft_text(const us_draft *draft, us_cell cell);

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

/* Lists something that a choice may name, under "layers", "objects" or "levels". `use` is what is
 * made of it now, such as "walls" or "target"; or "", which leaves an earlier use as it is. */
void us_draft_offer(const us_draft *draft, const char *list, const char *name, const char *use);

/* With `warn`, it is a warning, which designers read in the report. */
void us_draft_note(us_draft *draft, bool warn, const char *format, ...) US_PRINTF(3);

/* Warns of something that was not understood and might open a way, and lists it for the proof. */
void us_draft_unknown(us_draft *draft, const char *format, ...) US_PRINTF(2);

/* Only lists it, as the two texts joined. */
void us_draft_list_unknown(us_draft *draft, const char *where, const char *what);

/*
 * For a doubt whose answer changes the level: fails with the question. It is only a warning in a
 * preview, and under choices that allow guesses.
 */
bool us_draft_ask(us_draft *draft, us_error *error, const char *format, ...) US_PRINTF(3);

/* Reads whole a file that the one at `from` names, and that is its `what`. Close it in any case. */
bool us_draft_open(us_draft *draft, const char *from, const char *name, const char *what,
                   us_input *input, us_error *error);

/* Paints what one choice such as "Walls" picks. */
typedef bool us_choice_painter(void *context, const char *choice, char symbol, us_error *error);

/* Paints each choice under a key: "floor", "walls" or "bridges", which go in that order. */
bool us_draft_paint_chosen(us_draft *draft, const char *key, us_choice_painter *paint,
                           void *context, us_error *error);

/* Whether neither floor nor walls were chosen. */
bool us_draft_is_unchosen(const us_draft *draft);

/* Adds to a list for a message, which ends in "..." once it is long. */
void us_put_listed(us_text *list, const char *format, ...) US_PRINTF(2);

/* Returns false, having noted the line that the error is about. */
static inline bool us_draft_blame_line(us_draft *draft, int line) {
    draft->error_line = line;
    return false;
}
