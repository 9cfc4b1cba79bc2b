/* The level as its files were at one moment, with its playtest. */
#pragma once

#include "lab/playtest/edits/search.h"
#include "lab/studio/options.h"

typedef struct us_studio_version {
    const us_level_file *file; /* NULL if there is nothing to show. */
    us_explore_rules rules;    /* Of that, in cells. */
    bool playable;
    us_error problem;         /* Why it is not. */
    json_t *offers;           /* As a us_level_reading has them. */
    const char *choices_path; /* Where choices for it are to be kept. */
    json_t *choices; /* What is there now, or else what to begin with; NULL if they are `frozen`. */
    us_error frozen; /* Why they may not be changed. */

    us_batch batch; /* Of this one level, as `playtest` would have it. */
    us_edit_search search;
    us_level_file preview; /* Read more leniently, if the batch could not read it. */
    us_warnings warnings;
    us_given_choice part;
} us_studio_version;

/* Its `file`, or else what is left of the attempt to read one. */
static inline const us_level_file *us_studio_reading(const us_studio_version *version) {
    return version->file ? version->file : &version->preview;
}

/* `part` names a level of a project, or is "". `choices` is NULL, or takes the place of its
 * NAME.level.json. Files that cannot be read are only its `problem`. NULL if memory runs out, or
 * the work is stopped. */
us_studio_version *us_studio_version_read(const us_studio_options *options, const char *part,
                                          json_t *choices, us_error *error);
/* Takes NULL. */
void us_studio_version_free(us_studio_version *version);
