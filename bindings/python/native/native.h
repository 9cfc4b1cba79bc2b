/*
 * What the Python package calls through ctypes. It ships with this library, so the two always
 * match; understudy/_native.py repeats these declarations. Python has checked the arrays' shapes,
 * and that their numbers are finite. Arrays go row after row.
 */
#pragma once

#include "lab/platform/work.h"

/* How one call meets Python. */
typedef struct us_py_call {
    atomic_int stop; /* Another thread sets it, at Ctrl-C. */
    int32_t threads; /* 0 is all cores. */
    void (*warn)(void *context, const char *message);
    us_error error;
} us_py_call;

us_work us_py_work(us_py_call *call);

/* Spells a failure's parameters as Python's keywords, and returns `ok`. */
bool us_py_end(us_py_call *call, bool ok);

/* The place of a word in a list that ends in NULL. Else -1, and an error that lists them. */
int us_py_choose(us_py_call *call, const char *what, const char *word, const char *const *words);

US_API const char *us_py_version(void);

/* Runs playtest, check, compare or fit, on `count` pairs of an option's name and its value. An
 * argument has an empty name, and a switch an empty value. */
US_API bool us_py_command(us_py_call *call, const char *name, const char *const *pairs,
                          int32_t count);

typedef enum us_py_option_kind {
    US_PY_UNKNOWN,
    US_PY_SWITCH,
    US_PY_ONCE,
    US_PY_REPEATED
} us_py_option_kind;
US_API us_py_option_kind us_py_option(const char *command, const char *name);

/* Paths lie end to end in `points`, and in `heights` unless that is NULL. `out` gets SciPy's
 * condensed distances. */
US_API bool us_py_distances(us_py_call *call, const us_vec *points, const float *heights,
                            const int64_t *lengths, int32_t count, const char *metric, int32_t band,
                            double tolerance, double *out);

/* These two take `count` rows or, with no columns, condensed distances. */
US_API bool us_py_linkage(us_py_call *call, const double *numbers, int32_t count, int32_t columns,
                          const char *method, double *out);
US_API bool us_py_tsne(us_py_call *call, const double *numbers, int32_t count, int32_t columns,
                       double perplexity, uint64_t seed, double *out);

/* Sequences that lie end to end. */
typedef struct us_py_sequences {
    const double *samples;
    const int64_t *lengths;
    int32_t count;
} us_py_sequences;

struct us_hmm;
struct us_training;

/* Fills a model that has room for its `states`, and lowers those to the number that BIC chose,
 * which is at least `fewest`. */
US_API bool us_py_hmm_fit(us_py_call *call, struct us_hmm *model, const us_py_sequences *sequences,
                          int32_t fewest, double least_variance, uint64_t seed);
US_API bool us_py_hmm_train(us_py_call *call, struct us_hmm *model,
                            const us_py_sequences *sequences, const struct us_training *training);
US_API bool us_py_hmm_score(us_py_call *call, const struct us_hmm *model,
                            const us_py_sequences *sequences, double *out);
US_API bool us_py_hmm_decode(us_py_call *call, const struct us_hmm *model,
                             const us_py_sequences *sequences, int32_t *out);

/* A method, and the numbers of us_rating_settings in their order. NAN takes the default. */
typedef struct us_py_rating_settings {
    const char *method;
    double numbers[6];
} us_py_rating_settings;

struct us_rating;

/* `shape` counts the matches, their sides and the players of a side, where -1 is nobody. A rating
 * whose `mu` is NAN is a newcomer's. */
US_API bool us_py_rate(us_py_call *call, const us_py_rating_settings *settings,
                       const int32_t *players, const int32_t *ranks, const int64_t shape[3],
                       struct us_rating *ratings, int32_t player_count);
US_API bool us_py_odds(us_py_call *call, const us_py_rating_settings *settings,
                       struct us_rating *first, struct us_rating *second, int64_t count,
                       double *out);

/* Matches of one game, in each of which the caller has one seat. */
typedef struct us_py_games us_py_games;

typedef struct us_py_game_choices {
    const char *game, *level, *rules, *opponent; /* The last three may be NULL. */
    const char *controls; /* The names of the input's fields that an action sets, with spaces. */
    int32_t seat, whiskers, count;
} us_py_game_choices;

/* The caller's, with a row for each match. */
typedef struct us_py_game_arrays {
    const float *actions;
    float *observations;
    double *rewards;
    bool *terminated, *truncated;
} us_py_game_arrays;

/* Apart from starting, so that Python owns them before anything can interrupt it. NULL on failure.
 */
US_API us_py_games *us_py_games_create(void);
US_API bool us_py_games_start(us_py_call *call, us_py_games *games,
                              const us_py_game_choices *choices);
US_API void us_py_games_free(us_py_games *games);
/* Of an observation's numbers, a line each. */
US_API const char *us_py_games_names(const us_py_games *games);
US_API bool us_py_games_reset(us_py_call *call, us_py_games *games, int32_t index, uint64_t seed,
                              const us_py_game_arrays *arrays);
/* Steps each match. One that had ended starts afresh instead, on a seed that follows from its last.
 */
US_API bool us_py_games_step(us_py_call *call, us_py_games *games, const us_py_game_arrays *arrays);
