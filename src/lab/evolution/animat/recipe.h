/* A behaviour's parameter file, with its script. docs/behaviours.md has the format. */
#pragma once

#include "lab/evolution/animat/script.h"
#include "lab/evolution/genetic.h"

typedef struct us_recipe {
    int32_t behaviour, hidden, evaluations;
    us_genetic_settings genetic;
    us_script_source script;
    us_behaviour net; /* With its inputs, and no weights. */

    json_t *json;
    us_input script_file;
    us_pool pool;
} us_recipe;

bool us_is_recipe_path(const char *path);

/* Free it even after a failure. */
bool us_recipe_read(us_recipe *recipe, const char *path, us_error *error);
bool us_recipe_built_in(us_recipe *recipe, int role, us_error *error);
void us_recipe_free(us_recipe *recipe);

/* What a recipe and its script may say. */
void us_recipe_put_reference(us_text *out);
