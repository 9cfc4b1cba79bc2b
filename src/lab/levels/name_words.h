/* The words in the names of objects and of their properties. */
#pragma once

#include "lab/text/json.h"
#include "lab/text/scan.h"

/* Whether a name such as "KeyA", "red key" or "door_2" has one of the words at an end. */
bool us_name_has_word(const char *name, const char *words);
bool us_name_ends_with(const char *name, const char *word);

/* Whether it is one of the words, perhaps with a number. */
bool us_name_is(const char *name, const char *words);

/* Whether it is the word, an underscore and more, as "switch_red" is. */
bool us_name_is_tagged(const char *name, const char *word);

/* The first with one of the names, which are plain, in their order; NULL if there is none. */
json_t *us_property_called(json_t *properties, const char *names);

/* The same, but NULL too for one that was left blank. */
json_t *us_property_given(json_t *properties, const char *names);

/* Some editors have only numbers or words for yes and no. */
bool us_says_yes(const json_t *value);
bool us_says_no(const json_t *value);
