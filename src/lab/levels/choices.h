/* How a level is to be read: what its NAME.level.json says, with the command's flags on top. */
#pragma once

#include "lab/levels/frame.h"
#include "lab/text/json.h"

/* A flag such as --walls, without its dashes. */
typedef struct us_choice_flag {
    const char *name, *value;
} us_choice_flag;

typedef struct us_choice_flags {
    us_choice_flag *items;
    int count;
} us_choice_flags;

/* How much may be amiss in a level that is only looked at. */
typedef enum us_leniency {
    US_STRICT,
    US_LENIENT, /* A start or target that is in a wall, or a start in doubt, is left out. */
    US_PREVIEW  /* So is all else that is in doubt. */
} us_leniency;

/* Of a NAME.level.json. Those of version 1 were saved with guesses made, which therefore stand. */
enum { US_CHOICES_VERSION = 2 };

enum { US_USUAL_COLOUR = -1, US_NO_COLOUR = -2 };

/* Numbers that were not given are NAN. Texts and lists are in `json`. */
typedef struct us_choices {
    json_t *json;
    double cell_size, threshold;
    double heights[2];
    int32_t colours[2]; /* Of the start and of targets, as 0xRRGGBB. */
    us_up up;
    double origin[2], scale[2];
    bool guesses; /* The file is of version 1. */
    int flip;     /* 1 for x, 2 for y; -1 if not given. */
} us_choices;

/* Whether a flag's value is well formed. */
bool us_choice_check(us_choice_flag flag, us_error *error);

/* `file` is what a NAME.level.json holds, or NULL. Free the choices even after a failure. */
bool us_choices_read(us_choices *choices, json_t *file, us_choice_flags flags, us_error *error);
void us_choices_free(us_choices *choices);

/* The last value of a flag, or NULL. */
const char *us_choice_flag_value(us_choice_flags flags, const char *name);

/* A choice such as "walls", which is one text or a list of them: the `index`th, or NULL. */
const char *us_choices_text(const us_choices *choices, const char *key, size_t index);

/* Puts those of up, origin, scale and flip that were given over the frame's own. */
void us_choices_adjust(const us_choices *choices, us_frame *frame);

/* A pair of numbers, as [3, 4], "3,4" or {"x": 3, "y": 4}. */
bool us_json_pair(const json_t *json, double pair[2]);
