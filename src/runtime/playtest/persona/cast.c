#include "runtime/playtest/persona/cast.h"

#include "runtime/base/field.h"

#include <stdlib.h>

/* A packed cast has them in this order, so a new one goes last. */
static const us_field provenance_list[] = {
    US_SETTING(WHOLE, us_provenance, runs, "", 0, 2e9, 0, "Recorded"),
    US_SETTING(WHOLE, us_provenance, players, "", 0, 2e9, 0, "Who made them"),
    US_SETTING(WHOLE, us_provenance, levels, "", 0, 2e9, 0, "That they were on"),
    US_SETTING(FLAG, us_provenance, patience, "", 0, 1, 0, "Whether some were given up"),
    US_SETTING(REAL, us_provenance, time_low, "", 0, 1000, 0,
               "People's time over the bots', at least"),
    US_SETTING(REAL, us_provenance, time_high, "", 0, 1000, 0, "And at most, four times in five"),
    US_SETTING(REAL, us_provenance, scope.seconds, "s", 0, 1e6, 0, "Of the longest level"),
    US_SETTING(REAL, us_provenance, scope.area, "square seconds", 0, 1e12, 0, "Of the largest"),
    US_SETTING(REAL, us_provenance, scope.openness, "s", 0, 1e6, 0, "The most floor for its walls"),
    US_SETTING(WHOLE, us_provenance, scope.targets, "", 0, 1e6, 0, "The most on a level"),
    US_SETTING(WHOLE, us_provenance, scope.keys, "", 0, 1e6, 0, "The same"),
    US_SETTING(FLAG, us_provenance, scope.heights, "", 0, 1, 0, "Whether any level had them"),
    US_SETTING(FLAG, us_provenance, scope.first_person, "", 0, 1, 0, "Whether any was played so"),
    US_SETTING(FLAG, us_provenance, scope.all_round, "", 0, 1, 0, "The same"),
    US_SETTING(FLAG, us_provenance, scope.from_above, "", 0, 1, 0, "The same"),
    US_SETTING(FLAG, us_provenance, scope.grid_with_map, "", 0, 1, 0, "The same"),
    US_SETTING(FLAG, us_provenance, scope.grid_without_map, "", 0, 1, 0, "The same"),
};
const us_fields us_provenance_fields = US_FIELDS(us_provenance, provenance_list);
_Static_assert(US_COUNT(provenance_list) == US_PROVENANCE_COUNT, "the count is that of the table");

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
