#include "lab/playtest/fit/parameters.h"

#include "runtime/base/maths.h"

#include <assert.h>

/* The traits in which one player's runs can be told from another's. */
static const struct {
    int trait;
    float first_guess;
} personal[] = {
    {US_TRAIT(memory), 1},           {US_TRAIT(pace), 0.02f},    {US_TRAIT(unevenness), 0.5f},
    {US_TRAIT(turn_rate), 0.4f},     {US_TRAIT(berth), 0.3f},    {US_TRAIT(wobble), 0.3f},
    {US_TRAIT(first_thought), 0.7f}, {US_TRAIT(thought), 0.7f},  {US_TRAIT(pauses), 0.7f},
    {US_TRAIT(nook), 0.7f},          {US_TRAIT(learning), 0.7f}, {US_TRAIT(greed), 1},
    {US_TRAIT(agility), 0.4f},       {US_TRAIT(caution), 0.3f}};

static const double least_spread = 0.02, most_spread = 1.5;

us_persona us_unfitted_persona(void) {
    us_persona persona = {0};
    us_fields_defaults(&us_trait_fields, &persona.traits);
    for (int i = 0; i < US_COUNT(personal); i++)
        us_spread_set(&persona.spread, personal[i].trait, personal[i].first_guess);
    return persona;
}

bool us_fit_level_shows(const us_fit_level *level, int trait) {
    const int *of_kind = level->reader.level->of_kind;
    return us_trait_applies(trait, &level->rules) &&
           (trait != US_TRAIT(memory) || level->mean_seconds >= 20 * US_BEAT) &&
           (trait != US_TRAIT(pace) || us_controls_of(&level->rules) != US_FOUR_KEYS) &&
           (trait != US_TRAIT(tidiness) || of_kind[US_FIND_TARGET] > 1) &&
           (trait != US_TRAIT(greed) || of_kind[US_FIND_PICKUP] > 0) &&
           (trait != US_TRAIT(learning) || of_kind[US_FIND_TARGET] + of_kind[US_FIND_KEY] > 1);
}

/* Its moves are timed one by one, so `pace` says all that `caution` would guess. */
static bool is_one_grid_game(const us_fit_data *data) {
    return data->game_count == 1 && data->rules.move == US_MOVE_GRID;
}

static bool can_show(const us_fit_data *data, int trait) {
    /* Several games each have a pace of their own. */
    if (trait == US_TRAIT(pace) && data->game_count > 1)
        return false;
    if (trait == US_TRAIT(caution) && is_one_grid_game(data))
        return false;
    for (int i = 0; i < data->level_count; i++)
        if (us_fit_level_shows(&data->levels[i], trait))
            return true;
    return false;
}

/* How far each trait is nudged, and how far it may lie from a prior cast's or from a mere guess, as
 * logarithms. Choices show only through the luck of whole runs, and so need wide nudges. No prior
 * knows much of patience, or of what a game calls its speed. */
static const struct {
    int trait;
    double nudge, from_a_prior, from_a_guess;
} searches[] = {{US_TRAIT(randomness), 0.4, 0.35, 0.4},    {US_TRAIT(curiosity), 0.7, 0.5, 0.7},
                {US_TRAIT(foresight), 0.5, 0.4, 0.5},      {US_TRAIT(persistence), 0.7, 0.5, 0.7},
                {US_TRAIT(side_liking), 0.7, 0.5, 0.7},    {US_TRAIT(wall_liking), 0.7, 0.4, 0.4},
                {US_TRAIT(follow_through), 0.6, 0.4, 0.6}, {US_TRAIT(memory), 0.8, 0.6, 0.8},
                {US_TRAIT(pace), 0.08, 1.2, 1.2},          {US_TRAIT(unevenness), 0.3, 0.4, 0.5},
                {US_TRAIT(turn_rate), 0.3, 0.3, 0.4},      {US_TRAIT(berth), 0.4, 0.4, 0.5},
                {US_TRAIT(wobble), 0.3, 0.4, 0.5},         {US_TRAIT(first_thought), 0.3, 0.6, 0.7},
                {US_TRAIT(thought), 0.3, 0.4, 0.5},        {US_TRAIT(pauses), 0.4, 0.7, 0.7},
                {US_TRAIT(pause_length), 0.3, 0.5, 0.4},   {US_TRAIT(patience), 0.3, 2, 2},
                {US_TRAIT(tidiness), 0.5, 0.4, 0.5},       {US_TRAIT(nook), 0.7, 0.5, 0.7},
                {US_TRAIT(learning), 0.6, 0.5, 0.7},       {US_TRAIT(greed), 0.7, 0.8, 0.8},
                {US_TRAIT(agility), 0.3, 0.3, 0.4},        {US_TRAIT(caution), 0.15, 0.3, 0.4},
                {US_TRAIT(key_pace), 0.08, 1.2, 1.2}};
_Static_assert(US_COUNT(searches) == US_TRAIT_COUNT, "each trait needs its search");

static us_fit_parameter parameter_of(int trait, bool guessed) {
    const us_field *field = &us_trait_fields.fields[trait];
    assert(searches[trait].trait == trait);
    return (us_fit_parameter){
        .trait = trait,
        .low = us_log((float)(field->min > 0 ? field->min : field->max / 2000)),
        .high = us_log((float)field->max),
        .leeway = guessed ? searches[trait].from_a_guess : searches[trait].from_a_prior,
        .nudge = searches[trait].nudge};
}

us_fit_parameters us_fit_parameters_for(const us_persona *base, bool guessed,
                                        const us_fit_data *data) {
    us_fit_parameters parameters = {.base = *base};
    if (is_one_grid_game(data))
        parameters.base.traits.caution = 0;
    /* Under four keys `key_pace` is what is fitted, and a prior's `pace` must not cap it. */
    if (data->game_count == 1 && us_controls_of(&data->rules) == US_FOUR_KEYS)
        parameters.base.traits.pace = 1;
    for (int trait = 0; trait < US_TRAIT_COUNT; trait++)
        if (can_show(data, trait) && !isnan(us_trait(&base->traits, trait)))
            parameters.of[parameters.count++] = parameter_of(trait, guessed);
    for (int i = 0; i < US_COUNT(personal); i++)
        if (can_show(data, personal[i].trait))
            parameters.of[parameters.count++] =
                (us_fit_parameter){.trait = personal[i].trait,
                                   .of_spread = true,
                                   .low = us_log((float)least_spread),
                                   .high = us_log((float)most_spread),
                                   .leeway = personal[i].trait == US_TRAIT(pace) ? 1.8
                                             : guessed                           ? 0.4
                                                                                 : 0.25,
                                   .nudge = 0.4};
    return parameters;
}

void us_fit_parameters_read(const us_fit_parameters *parameters, const us_persona *persona,
                            double *settings) {
    for (int i = 0; i < parameters->count; i++) {
        const us_fit_parameter *parameter = &parameters->of[i];
        float value =
            us_trait(parameter->of_spread ? &persona->spread : &persona->traits, parameter->trait);
        /* A `caution` of 0 says only that the prior's own game had no use for it. */
        if (parameter->trait == US_TRAIT(caution) && !parameter->of_spread && value == 0)
            value = us_unfitted_persona().traits.caution;
        double setting = value > 0 ? us_log(value) : parameter->low;
        settings[i] = US_CLAMP(setting, parameter->low, parameter->high);
    }
}

us_persona us_fit_parameters_persona(const us_fit_parameters *parameters, const double *settings) {
    us_persona persona = parameters->base;
    for (int i = 0; i < parameters->count; i++) {
        float value = us_exp((float)settings[i]);
        if (parameters->of[i].of_spread)
            us_spread_set(&persona.spread, parameters->of[i].trait, value);
        else
            us_trait_set(&persona.traits, parameters->of[i].trait, value);
    }
    return persona;
}

void us_equations_add(us_equations *equations, const double *slopes, double gap, double weight) {
    for (int row = 0; row < equations->count; row++) {
        equations->vector[row] += weight * slopes[row] * gap;
        for (int column = 0; column < equations->count; column++)
            equations->matrix[row][column] += weight * slopes[row] * slopes[column];
    }
}

void us_equations_pull(us_equations *equations, int parameter, double gap, double deviation) {
    equations->matrix[parameter][parameter] += 1 / (deviation * deviation);
    equations->vector[parameter] += gap / (deviation * deviation);
}

/* Projected Gauss-Seidel, which unlike a factorisation respects the bounds. */
void us_equations_solve(const us_equations *equations, const double *low, const double *high,
                        double *change) {
    enum { SWEEPS = 300 };
    for (int row = 0; row < equations->count; row++)
        change[row] = 0;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int row = 0; row < equations->count; row++) {
            assert(equations->matrix[row][row] > 0);
            double rest = equations->vector[row];
            for (int column = 0; column < equations->count; column++)
                rest -= equations->matrix[row][column] * change[column];
            double best = change[row] + rest / equations->matrix[row][row];
            change[row] = US_CLAMP(best, low[row], high[row]);
        }
}
