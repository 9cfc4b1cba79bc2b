/* Training the weights of a soccer player, against ever stronger opponents. */
#pragma once

#include "lab/evolution/optimiser.h"
#include "runtime/games/soccer/players.h"

enum { US_RUNGS = 4, US_TRAINING_PERIOD = 50, US_TRIAL_GAMES = 100 };

/* The opponents, from the weakest. */
extern const char *const us_rungs[US_RUNGS];

/* Of US_TRAINING_PERIOD evaluations. */
typedef struct us_training_period {
    int rung;
    int evaluations;                  /* By its end. */
    double best, mean;                /* Goals a game, less the opponent's. */
    double genes[US_SOCCER_FEATURES]; /* Of the best. */
} us_training_period;

typedef struct us_game_record {
    int wins, draws, losses;
    int goals, conceded;
} us_game_record;

typedef struct us_soccer_training {
    double weights[US_SOCCER_FEATURES];
    us_training_period *periods;
    int period_count;
    us_game_record
        trials[US_RUNGS]; /* On seeds that neither training nor the choice of weights used. */
} us_soccer_training;

bool us_train_footballer(const us_optimiser *optimiser, const us_soccer_rules *rules,
                         int evaluations, uint64_t seed, us_soccer_training *training,
                         const us_work *work, us_pool *pool, us_error *error);
