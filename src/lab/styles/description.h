/* A style in plain words, from its measures. */
#pragma once

#include "lab/dataset/dataset.h"

enum { US_MOST_TRAITS = 4 };

typedef struct us_style_description {
    char name[128];                   /* Such as "Quick and direct". No two styles share one. */
    char traits[US_MOST_TRAITS][200]; /* Sentences, the most marked first; at least one. */
    int trait_count;
    us_measures mean;  /* Of the style's runs. */
    us_measures usual; /* Of all runs, with the levels mixed as in this style. */
} us_style_description;

/* One for each of the dataset's styles. */
void us_describe_styles(const us_dataset *dataset, us_style_description *descriptions);
