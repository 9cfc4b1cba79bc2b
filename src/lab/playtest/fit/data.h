/* The recordings, as a fit uses them. */
#pragma once

#include "lab/dataset/dataset.h"
#include "lab/playtest/fit/signature.h"

/* A level that people played. */
typedef struct us_fit_level {
    us_sign_reader reader;
    us_explore_rules rules;   /* With a time limit some way past the longest run. */
    us_resolution resolution; /* To which bots' runs are coarsened. */
    int game;                 /* From 0. The levels of one are together. */
    int first, count;         /* Its runs, among all. */
    double mean_seconds;
} us_fit_level;

typedef struct us_fit_data {
    us_explore_rules rules;
    us_fit_level *levels;
    int level_count, game_count;
    us_signature *signatures;
    int *player_of_run; /* Numbered from 0. */
    int run_count, player_count;
    bool some_gave_up;
} us_fit_data;

/* From the dataset's runs; with `used`, only from those that it marks. There must be one. */
us_fit_data *us_fit_data_of(const us_dataset *dataset, const bool *used, us_pool *pool,
                            us_error *error);

/* The recordings of several games, for one cast. Who gave up in them is not fitted. */
us_fit_data *us_fit_data_join(us_fit_data *const *games, int count, us_pool *pool, us_error *error);

/* Reads a bot's run as if it had been recorded as the people's were. `scratch` is overwritten. */
bool us_fit_level_signature(const us_fit_level *level, const us_path *path, bool finished,
                            us_path *scratch, us_signature *out, us_error *error);

/* The level after the last one of a level's game. */
int us_game_end(const us_fit_data *data, int level);
