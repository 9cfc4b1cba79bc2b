/* What the readers of a study's steps share. */
#pragma once

#include "lab/study/design/options.h"
#include "lab/text/files/input.h"
#include "lab/text/json.h"

typedef struct us_study_reader {
    const us_serve_options *options;
    us_input input;
    json_t *root;
    json_t *levels;    /* From each name to its level, as saved. */
    json_t *questions; /* The ids that a participant may have met so far, as keys. */
    bool grouped;
    us_pool pool;
} us_study_reader;

/* Copies a member that is text, or with `paragraphs` text or a list of texts, which becomes a list.
 */
bool us_copy_text(const json_t *from, const char *key, bool paragraphs, bool needed, json_t *to,
                  us_error *error);

/* Sets `path` to the file that a member names, from the study's folder. */
bool us_study_path(us_study_reader *reader, const json_t *object, const char *key,
                   const char **path, us_error *error);
