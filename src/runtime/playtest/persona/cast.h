/* A cast: the personas that stand in for a population of players. */
#pragma once

#include "runtime/playtest/persona/persona.h"
#include "runtime/playtest/persona/scope.h"
#include "understudy/cast.h"

enum { US_MOST_PERSONAS = 20, US_LONGEST_PERSONA_NAME = 63, US_LARGEST_SPREAD = 3 };

typedef struct us_role {
    char name[US_LONGEST_PERSONA_NAME + 1];
    float share; /* Of the runs; a cast's shares add up to 1. */
    us_persona persona;
} us_role;

/* What a cast was fitted to; all 0 for one written by hand. */
typedef struct us_provenance {
    int32_t runs, players, levels;
    bool patience; /* Whether some of the runs were given up. */
    /* People's median time over the bots', four times in five, on a level that it has not seen. */
    float time_low, time_high;
    us_scope scope;
} us_provenance;

enum { US_PROVENANCE_COUNT = 17 };
extern const us_fields us_provenance_fields;

struct us_cast {
    us_explore_rules rules; /* Under which the people played. */
    us_provenance fitted;
    int32_t count;
    us_role roles[US_MOST_PERSONAS];
};

/* With these rules as its own. Its personas are the same under any. */
void us_builtin_cast(us_explore_rules rules, us_cast *out);

const us_provenance *us_builtin_provenance(void);

/* One persona with the whole cast's typical traits, and its whole spread. */
us_persona us_cast_pooled(const us_cast *cast);
