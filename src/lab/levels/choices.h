/* How a level is to be read: what its NAME.level.json says, with the caller's choices on top. */
#pragma once

#include "lab/levels/frame.h"
#include "lab/text/json.h"

/* One choice as it was typed, such as "walls" and "Collision". */
typedef struct us_given_choice {
    const char *name, *value;
} us_given_choice;

typedef struct us_given_choices {
    us_given_choice *items;
    int count;
} us_given_choices;

/* How much may be amiss in a level that is only looked at. */
typedef enum us_leniency {
    US_STRICT,
    US_LENIENT, /* A start or target that is in a wall, or a start in doubt, is left out. */
    US_PREVIEW  /* So is all else that is in doubt. */
} us_leniency;

/* Of a NAME.level.json. Those of version 1 were saved with guesses made, which therefore stand. */
enum { US_CHOICES_VERSION = 2 };

enum { US_USUAL_COLOUR = -1, US_NO_COLOUR = -2 };

/* Sets of rules for a kind of game. The words are in the order of the values. */
typedef enum us_preset { US_NO_PRESET, US_FIRST_PERSON, US_TOP_DOWN, US_QUAKE, US_DOOM } us_preset;
#define US_PRESET_WORDS "first-person top-down quake doom"

/* Numbers that were not given are NAN. Texts and lists are in `json`. */
typedef struct us_choices {
    json_t *json;
    double cell_size, threshold;
    double heights[2];
    int32_t colours[2]; /* Of the start and of targets, as 0xRRGGBB. */
    double metres;      /* To a unit of a scene. */
    int32_t mesh;       /* US_MESH_EITHER if not given. */
    us_preset preset;
    us_up up;
    double origin[2], scale[2];
    bool guesses; /* The file is of version 1. */
    /* They were written when a mesh was laid on cells of `cell_size`, which its rules are in. */
    bool in_cells;
    int flip; /* 1 for x, 2 for y; -1 if not given. */
} us_choices;

/* Whether a choice's value is well formed. */
bool us_choice_check(us_given_choice choice, us_error *error);

/* `file` is what a NAME.level.json holds, or NULL. Free the choices even after a failure. */
bool us_choices_read(us_choices *choices, json_t *file, us_given_choices given_choices,
                     us_error *error);
/* What a NAME.level.json holds, or NULL, with the keys of `over` in place of its own. "rules" and
 * "objects" are joined key by key. Returns a new object, or NULL on failure. */
json_t *us_choices_lay_over(json_t *file, json_t *over, us_error *error);

/* The file with the choices for all the editors' maps in its folder, and the keys that it takes. */
#define US_FOLDER_CHOICES "understudy.json"
#define US_FOLDER_KEYS                                                                             \
    "format_version walls floor bridges objects cell_size maps conventions preset rules"

/* A level's own choices, or NULL, with those of its folder that it lacks. Objects are joined key by
 * key. Returns a new object, or NULL on failure. The second takes them out again. */
json_t *us_choices_share(json_t *own, json_t *folder, us_error *error);
void us_choices_unshare(json_t *own, json_t *folder);

void us_choices_free(us_choices *choices);

/* The last value of a choice, or NULL. */
const char *us_given_choice_value(us_given_choices given_choices, const char *name);

/* A choice such as "walls", which is one text or a list of them: the `index`th, or NULL. */
const char *us_choices_text(const us_choices *choices, const char *key, size_t index);

/* Puts those of up, origin, scale and flip that were given over the frame's own. */
void us_choices_adjust(const us_choices *choices, us_frame *frame);

/* A pair of numbers, as [3, 4], "3,4" or {"x": 3, "y": 4}. */
bool us_json_pair(const json_t *json, double pair[2]);
