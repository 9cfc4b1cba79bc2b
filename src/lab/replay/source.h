/* Finding one run in whatever holds it: a database, recordings, or a log. */
#pragma once

#include "lab/dataset/inputs.h"

typedef struct us_replay_source {
    const char *path;
    const char *run;                /* Its name; NULL if there should be only one. */
    const us_input_settings *input; /* For a log. */
    const us_work *work;
} us_replay_source;

/* Every run, as an object with its "run", "player", "game", "level" and "status". NULL on failure.
 */
json_t *us_replay_list(const us_replay_source *source, us_inputs *inputs, us_error *error);

/* The run as a recording; NULL on failure. A log is read into `inputs`, for the caller to free. */
json_t *us_replay_find(const us_replay_source *source, us_inputs *inputs, us_error *error);
