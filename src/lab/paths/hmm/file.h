/* A model of paths as a JSON file. */
#pragma once

#include "lab/paths/hmm/preparation.h"
#include "lab/text/json.h"

typedef struct us_path_model {
    us_hmm hmm;
    bool final[US_MOST_STATES]; /* A run that it was fitted to finished there. */
    const char *level;
    int width, height;
    bool voronoi;
    us_sampling sampling;
} us_path_model;

json_t *us_path_model_json(const us_path_model *model);
bool us_path_model_read(const char *path, us_path_model *model, us_pool *pool, us_error *error);
