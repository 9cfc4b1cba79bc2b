/* What a command works on: the rules, the levels and the recorded runs, checked against each other.
 */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/levels/file.h"
#include "lab/logs/rows/record.h"
#include "runtime/playtest/persona/cast.h"

typedef enum us_units { US_UNITS_THAT_FIT, US_UNITS_CELLS, US_UNITS_WORLD } us_units;

/* Where the rules and further levels are, and how levels and logs are read. {0} is valid. */
typedef struct us_input_settings {
    const char *levels;       /* A folder in which to find those that recordings name. */
    const char *rules, *cast; /* Files. */
    json_t *stated_rules;     /* In place of a file of them. */
    us_given_choices choices;
    json_t *own_choices, *offers; /* These three as a us_level_reading has them. */
    bool with_art;
    us_log_choices log;
    us_units units;
    bool named_only; /* A database's other levels are left out. */
    bool versions;   /* The levels are versions of one, and so may share a name. */
} us_input_settings;

/* Whether any file states a rule for a level, so that it is more than the default. */
typedef struct us_stated_rules {
    bool speed, time_limit;
} us_stated_rules;

typedef struct us_inputs {
    us_input_settings settings;
    us_work work;
    /* Its levels are those that were named, in order, and then those found in the folder of levels.
     * Its runs are the recordings whose level is among them; it is not analysed yet. */
    us_dataset dataset;
    us_level_file *level_files; /* One for each level. */
    us_stated_rules *stated;    /* Likewise. */
    bool states_view; /* Whether any file or a preset gives the dataset's rule `field_of_view`. */
    int named_count;
    us_cast *cast;          /* The one that was given, or NULL. */
    us_run_list recordings; /* In the order read. */
    int bot_runs;           /* How many of the dataset's runs this program's bots made. */
    int worked_out;         /* How many have an ending that their log does not give. */
    us_paths read;          /* All the files that were. */
    us_paths files;         /* That no output may replace: those, and in a merge their originals. */
    us_pool pool;
} us_inputs;

/* Counts one more file among those that were read, unless `path` is NULL. */
bool us_inputs_add_file(us_inputs *inputs, const char *path, us_error *error);

/* The level that a run is on, or -1. */
int us_inputs_level_of(const us_inputs *inputs, const char *level);

/* The same level itself, or NULL. */
const us_level *us_inputs_level_under(const us_inputs *inputs, const us_run *run);

/* Gives the dataset its settings and, if it has runs, measures them and finds their styles. */
bool us_inputs_analyse(us_inputs *inputs, us_style_settings settings, const us_work *work,
                       us_error *error);

/* `why` begins the message: "a model is of one level". */
bool us_inputs_check_one_level(const us_inputs *inputs, const char *why, us_error *error);

/* Fails if a run was left out for having no position. */
bool us_inputs_check_whole(const us_inputs *inputs, us_error *error);

/* Whether an analysed dataset has a style of this number, counted from 1. */
bool us_inputs_check_style(const us_inputs *inputs, int style, us_error *error);

/* Takes a level's runs out of the dataset, which must not be analysed yet. */
void us_inputs_drop_runs(us_inputs *inputs, int index);

void us_inputs_free(us_inputs *inputs);

/* Takes threads away until there is memory for bots to play the levels on them all. */
bool us_inputs_limit_threads(const us_inputs *inputs, us_work *work, us_error *error);

/* Whether it has a start that the body fits, and something to find. The error has no path. */
bool us_level_entry_can_start(const us_level_entry *entry, us_error *error);

/* That, and whether walls leave a way to finish. */
bool us_level_entry_check_way(const us_level_entry *entry, us_error *error);

/* The same for each of the levels. */
bool us_inputs_check_playable(const us_inputs *inputs, us_error *error);
