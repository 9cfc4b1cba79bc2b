/* Evolves one of the animat's behaviours, by its recipe. */
#pragma once

#include "lab/evolution/animat/recipe.h"
#include "lab/maths/point_tree.h"

enum { US_TRAINING_POINTS = 50 };

/* Means over the steps of a drill. */
typedef struct us_drill_scores {
    double fitness, collisions, speed;
} us_drill_scores;

typedef struct us_behaviour_training {
    /* By the candidates tried: the mean fitness of the latest, and the best so far. */
    us_point mean[US_TRAINING_POINTS], best[US_TRAINING_POINTS];
    us_drill_scores trained, fresh; /* Of the best: on its own drill, and on levels new to it. */
} us_behaviour_training;

/* Replaces the recipe's behaviour among the behaviours, and leaves the others as they are. */
bool us_train_behaviour(const us_recipe *recipe, const us_optimiser *optimiser, uint64_t seed,
                        us_behaviours *behaviours, us_behaviour_training *training,
                        const us_work *work, us_error *error);
