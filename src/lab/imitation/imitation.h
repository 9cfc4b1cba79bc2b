/* An imitator in the making: what it has watched, its model, and how it has fared. */
#pragma once

#include "lab/imitation/primitives/demonstrations.h"
#include "lab/page/words.h"
#include "lab/platform/work.h"
#include "lab/recordings/scene.h"

typedef struct us_imitation_settings {

    const char *player, *opponent;
    bool practice;
    int games; /* Of practice; 0 for the usual. */
    us_paths mazes;
    uint64_t seed;
} us_imitation_settings;

/* How the imitator fares against one opponent, or on one maze. */
typedef struct us_imitator_trial {
    json_t *scene; /* With the first seat empty. */
    const char *name;
    bool watched;
    double shares[2]; /* Of points won or runs finished: as it learnt, and after practice. */
    int count;        /* Of the first. */
} us_imitator_trial;

enum { US_MOST_IMITATOR_TRIALS = 40 };

typedef struct us_imitation {
    const us_imitation_settings *settings;
    const us_work *work;
    const char *game;
    bool hockey;
    us_demonstrations shown;
    json_t *runs;    /* Each watched recording's name, */
    json_t *players; /* and as keys whose they are. */
    json_t *others;  /* The same of those who were not to be watched. */
    int finished, other_games;
    double points[2]; /* That the player won and lost. */
    us_hockey_rules rules;
    us_imitator_trial trials[US_MOST_IMITATOR_TRIALS];
    int trial_count;
    int own_counts[US_PRIMITIVES]; /* In the imitator's games of hockey, cut in the same way. */
    us_bytes model;

    us_pool pool;
} us_imitation;

/* Fails unless the game is one that can be imitated, and the settings are for it. Free it even
 * then. */
bool us_imitation_start(us_imitation *im, const char *game, const us_imitation_settings *settings,
                        const us_work *work, us_error *error);

/* The first keys of `players` or `others`, as a list in words. */
us_words us_names_in(json_t *names);

/* Takes over the scene, which is NULL after a failure. One that is there already is dropped. */
bool us_imitation_add_trial(us_imitation *im, json_t *scene, bool watched, us_error *error);

void us_imitation_free(us_imitation *im);

static inline const char *const *us_primitive_names(const us_imitation *im) {
    return im->hockey ? us_stroke_names : us_roll_names;
}
