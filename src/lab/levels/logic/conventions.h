/*
 * What a game's properties mean. Each meaning has some usual words, and the choice "conventions"
 * adds a game's own. A word is a property's name, or the verb that begins its value.
 */
#pragma once

#include "lab/text/json.h"
#include "lab/text/scan.h"

typedef enum us_meaning {
    US_MEANS_WARP,
    US_MEANS_TO,
    US_MEANS_TO_MAP,
    US_MEANS_TO_X,
    US_MEANS_TO_Y,
    US_MEANS_ENTER_FROM,
    US_MEANS_EXIT_FROM,
    US_MEANS_BLOCKED,
    US_MEANS_ONE_WAY,
    US_MEANS_CONDITION,
    US_MEANS_SETS,
    US_MEANS_LIFTS,
    US_MEANS_NOTHING,
    US_MEANINGS
} us_meaning;

/* All take what a NAME.level.json holds. */
bool us_conventions_check(json_t *choices, us_error *error);

/* A number at the word's end does not count, so "cond2" is "cond". */
bool us_word_means(const json_t *choices, us_span word, us_meaning meaning);

/* The first of some properties whose name has the meaning; or NULL. */
json_t *us_property_meaning(const json_t *choices, json_t *properties, us_meaning meaning);

/* If a property's name or verb has the meaning, gives the rest of its text. */
bool us_action_means(const json_t *choices, const char *name, const json_t *value,
                     us_meaning meaning, us_span *arguments);

/* Whether warps give their places in pixels, and not in tiles. */
bool us_warps_are_in_pixels(const json_t *choices);

/* Adds a name or a value, such as "Gate open" or "weather:rain", to a list of flags. */
void us_put_flag(us_text *flags, const char *prefix, us_span name);

/* Adds those that are on from the start. */
void us_put_given_flags(us_text *flags, const json_t *choices);
