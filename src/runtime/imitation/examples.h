/* Imitation from examples, after Bentivegna and Atkeson. A primitive is a small action, such as a
 * bank shot, and its subgoal is what it should achieve. The primitive is drawn from the nearest
 * situations that were watched, and the subgoal is found by regression. */
#pragma once

#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "runtime/base/saved.h"

enum {
    US_FEATURES = 9,
    US_GOALS = 5,
    US_PRIMITIVES = 5,
    US_FACTS = 4,
    US_EXAMPLE_SETS = 2,
    US_DRAWN_FROM = 20
};

/* Features are scaled so that a difference of 1 in any is about as telling. Unused ones are 0.
 * Models hold them as scaled, so other features take a new version, and the old ones must stay. */
typedef struct us_example {
    int primitive;
    float preference; /* What practice has added to its log odds of being chosen. */
    float features[US_FEATURES], goals[US_GOALS];
} us_example;

typedef struct us_examples {
    us_example *of;
    int count;
    float *columns,
        *distances; /* The features again, one after another, to be searched at speed. */
} us_examples;

/* A game's imitator says what the facts and the sets are. */
typedef struct us_model {
    float facts[US_FACTS];
    us_examples sets[US_EXAMPLE_SETS];
} us_model;

size_t us_model_save(const us_saved_kind *kind, const us_model *model, double *scratch, void *bytes,
                     size_t capacity);
/* The doubles that saving needs as scratch. */
size_t us_model_numbers(const us_model *model);
bool us_model_load(const us_saved_kind *kind, us_bytes bytes, us_model *model, us_pool *pool,
                   us_error *error);

typedef struct us_decision {
    us_example *example; /* NULL if there are none. */
    float nearest;       /* The distance to the nearest situation. */
    float goals[US_GOALS];
    /* Those that it was drawn from, and their chances. */
    int count;
    us_example *rivals[US_DRAWN_FROM];
    float chances[US_DRAWN_FROM];
} us_decision;

/* Draws one of the nearest, so that habits keep their mix. Its subgoal is moved along a locally
 * weighted regression, and so keeps its error too. `ridge` holds the slopes to 0 where the
 * neighbours say little. */
us_decision us_examples_decide(us_examples *set, const float features[US_FEATURES], float ridge,
                               us_random *random);

typedef struct us_imitator_settings {
    float practice;
} us_imitator_settings;

extern const us_fields us_imitator_fields;

/* What every game's imitator has. */
enum { US_CHOICES_REMEMBERED = 8 };
typedef struct us_imitator {
    const us_saved_kind *kind;
    us_model model;
    float practice;
    double *scratch;
    us_decision recent[US_CHOICES_REMEMBERED]; /* The latest first. */
} us_imitator;

bool us_imitator_load(us_imitator *imitator, us_bytes bytes, us_pool *pool, us_error *error);
/* Nothing, unless it is practising. */
size_t us_imitator_save(const us_imitator *imitator, void *bytes, size_t capacity);

void us_imitator_remember(us_imitator *imitator, const us_decision *decision);
/* Credits the recent choices, each `fading` times the one after it: a step along Williams's policy
 * gradient. */
void us_imitator_reward(us_imitator *imitator, float reward, float fading);
