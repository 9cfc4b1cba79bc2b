#include "runtime/bots/persona/cast.h"

/* The two lists are made from assets/casts at build time. */
static const us_cast builtin[] = {
#include "free_cast.inc"
    ,
#include "grid_cast.inc"
};

void us_builtin_cast(int move, us_cast *out) {
    *out = builtin[move == US_MOVE_GRID];
    out->rules = us_explore_defaults();
    out->rules.move = move;
}

us_persona us_cast_pooled(const us_cast *cast) {
    us_persona pooled;
    for (int trait = 0; trait < US_TRAIT_COUNT; trait++) {
        float mean = 0, squares = 0;
        bool given = true;
        for (const us_role *role = cast->roles; role < cast->roles + cast->count; role++) {
            float value = us_trait(&role->persona.traits, trait),
                  spread = us_trait(&role->persona.spread, trait);
            float logarithm = us_log(value > 1e-4f ? value : 1e-4f);
            given &= !isnan(value);
            mean += role->share * logarithm;
            squares += role->share * (logarithm * logarithm + spread * spread);
        }
        float variance = squares - mean * mean;
        us_trait_set(&pooled.traits, trait, given ? us_exp(mean) : NAN);
        us_spread_set(&pooled.spread, trait, given && variance > 1e-4f ? sqrtf(variance) : 0);
    }
    return pooled;
}
