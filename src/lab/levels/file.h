/* Levels in files of any format, recognised by content, each with the NAME.level.json beside it. */
#pragma once

#include "lab/levels/places.h"
#include "lab/levels/rules.h"
#include "lab/platform/work.h"

/* {0} reads a level as its files have it. */
typedef struct us_level_reading {
    us_given_choices given_choices;
    const char *part; /* A level within a project, in place of the choice "level". */
    us_leniency leniency;
    const char *more_choices; /* The text of a NAME.level.json, to lay over the file's own. */
    us_outer_rules rules;     /* They may say what body its floors are for. */
    /* NULL, or a start and a target to put on a scene in place of its own, and of its doors. A
     * level of cells only gets the maps that they name. */
    const us_place *ends;
    json_t *own_choices; /* NULL, or what to read in place of its NAME.level.json. */
    /* NULL, or an object that gets what the choices may name, even if reading fails: "layers",
     * "objects" and "levels", each from names to what is made of them; and "choices", the keys that
     * are for its format alone. */
    json_t *offers;
    bool with_art;
} us_level_reading;

typedef struct us_level_file {
    const char *name;
    const char *part;   /* Its name within a project, or NULL. */
    const char *path;   /* Of the file that holds its cells. */
    const char *format; /* Such as "Tiled map". */
    us_level *level;
    const char *art; /* Its own picture over all its cells, as a data URL; or NULL. */
    us_frame frame;  /* As the file and the choices state it. */
    bool scaled;     /* Whether they state its scale: a picture's pixels are no world's units. */
    /* Of a log that is in a scene's columns and rows (baking/cells.h). {0} if there are none. */
    us_frame ruled_frame;
    us_choices choices;
    us_input beside;  /* The NAME.level.json; its path is NULL without one. */
    json_t *shared;   /* The choices that its folder gave, or NULL. */
    json_t *notes;    /* Sentences on what was understood. */
    json_t *warnings; /* Those that reading it gave. */
    us_paths files;   /* All that were read. */
    /* These two hold after a failure too. */
    us_paths sought;    /* Those, and the files that it names but lacks. */
    bool looked_beside; /* Whether reading got as far as its NAME.level.json, if it has one. */
    us_pool pool;
} us_level_file;

/* The level keeps its rules, for us_level_apply_rules(). Free it even after a failure. */
bool us_level_file_read(us_level_file *file, const char *path, const us_level_reading *reading,
                        const us_work *work, us_error *error);
void us_level_file_free(us_level_file *file);

/* The level alone. NULL on failure. */
us_level *us_level_of_file(const char *path, const us_work *work, us_error *error);

/* The same for level text that is built in. */
us_level *us_level_of_text(const char *path, us_span text, us_error *error);

/* Whether the file is a project that has a level of this name. */
bool us_level_file_has_part(const char *path, const char *name);

/* As level text, which has no doors, keys or pickups, and in which an exit is a target. Each of
 * several maps comes under its name. */
void us_level_write(us_text *text, const us_level *level);
