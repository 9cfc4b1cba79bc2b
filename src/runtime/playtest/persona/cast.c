#include "runtime/playtest/persona/cast.h"

#include "runtime/base/field.h"

#include <stdlib.h>

/* It is made from assets/cast.json at build time. */
static const us_cast builtin =
#include "cast.inc"
    ;

void us_builtin_cast(us_explore_rules rules, us_cast *out) {
    *out = builtin;
    out->rules = rules;
}

const us_provenance *us_builtin_provenance(void) {
    return &builtin.fitted;
}

us_cast *us_cast_create(const us_explore_rules *rules, us_error *error) {
    us_explore_rules own = us_explore_defaults();
    us_cast *cast = !rules || us_sized_take(us_explore()->rules, rules, &own, error)
                        ? us_alloc(1, sizeof *cast, error)
                        : NULL;
    if (cast)
        us_builtin_cast(own, cast);
    return cast;
}

void us_cast_free(us_cast *cast) {
    free(cast);
}

const us_explore_rules *us_cast_rules(const us_cast *cast) {
    return &cast->rules;
}

const char *us_cast_name(const us_cast *cast, int32_t persona) {
    return persona >= 0 && persona < cast->count ? cast->roles[persona].name : NULL;
}

/* A trait of 0 counts as one too small to matter. */
static float logarithm_of(const us_role *role, int trait) {
    float value = us_trait(&role->persona.traits, trait),
          least = (float)us_trait_fields.fields[trait].max / 1e4f;
    return us_log(value > 0 ? value : least);
}

us_persona us_cast_pooled(const us_cast *cast) {
    us_persona pooled;
    const us_role *end = cast->roles + cast->count;
    for (int trait = 0; trait < US_TRAIT_COUNT; trait++) {
        float total = 0, mean = 0, variance = 0;
        bool given = true;
        for (const us_role *role = cast->roles; role < end; role++) {
            given &= !isnan(us_trait(&role->persona.traits, trait));
            total += role->share;
            mean += role->share * logarithm_of(role, trait);
        }
        mean /= total;
        for (const us_role *role = cast->roles; role < end; role++) {
            float off = logarithm_of(role, trait) - mean,
                  spread = us_trait(&role->persona.spread, trait);
            variance += role->share / total * (off * off + spread * spread);
        }
        us_trait_set(&pooled.traits, trait, given ? us_exp(mean) : NAN);
        us_spread_set(&pooled.spread, trait,
                      given && variance > 1e-4f ? US_MIN(sqrtf(variance), US_LARGEST_SPREAD) : 0);
    }
    return pooled;
}
