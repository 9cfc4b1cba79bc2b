/* Evolves one of the animat's behaviours, by its recipe. */
#pragma once

#include "lab/evolution/animat/recipe.h"
#include "lab/maths/point_tree.h"

enum { US_SCHOOLING_PERIODS = 50 };

/* Means over the steps of a drill. */
typedef struct us_drill_marks {
    double fitness, collisions, speed;
} us_drill_marks;

typedef struct us_schooling {
    /* By the candidates tried: the mean fitness of the latest, and the best so far. */
    us_point mean[US_SCHOOLING_PERIODS], best[US_SCHOOLING_PERIODS];
    us_drill_marks trained, fresh; /* Of the best: on its own drill, and on levels new to it. */
} us_schooling;

/* Replaces the recipe's behaviour among the behaviours, and leaves the others as they are. */
bool us_school(const us_recipe *recipe, const us_optimiser *optimiser, uint64_t seed,
               us_behaviours *behaviours, us_schooling *schooling, const us_work *work,
               us_error *error);
