#include "lab/playtest/fit/parameters.h"

#include "runtime/base/maths.h"

#include <assert.h>

/* The traits in which one player's runs can be told from another's. */
static const struct {
    int trait;
    float first_guess;
} personal[] = {
    {US_TRAIT(memory), 0.3f},        {US_TRAIT(pace), 0.05f},   {US_TRAIT(unevenness), 0.7f},
    {US_TRAIT(turn_rate), 0.7f},     {US_TRAIT(berth), 0.3f},   {US_TRAIT(wobble), 0.3f},
    {US_TRAIT(first_thought), 0.7f}, {US_TRAIT(thought), 0.7f}, {US_TRAIT(pauses), 0.7f}};

static const double least_spread = 0.02, most_spread = 1.5;

us_persona us_unfitted_persona(int move) {
    us_persona persona = {0};
    us_fields_defaults(&us_trait_fields, &persona.traits);
    for (int i = 0; i < US_COUNT(personal); i++)
        if (us_trait_applies(personal[i].trait, move))
            us_spread_set(&persona.spread, personal[i].trait, personal[i].first_guess);
    return persona;
}

/* In a run too short to forget anything, a poor memory would only stand in for other slips, and
 * then lead bots astray on larger levels. */
static bool can_show(int trait, int move, double beats) {
    return us_trait_applies(trait, move) && (trait != US_TRAIT(memory) || beats >= 20);
}

us_fit_parameters us_fit_parameters_for(const us_persona *base, int move, double beats) {
    us_fit_parameters parameters = {.base = *base};
    for (int trait = 0; trait < US_TRAIT_COUNT; trait++) {
        const us_field *field = &us_trait_fields.fields[trait];
        if (can_show(trait, move, beats) && !isnan(us_trait(&base->traits, trait)))
            parameters.of[parameters.count++] = (us_fit_parameter){
                trait, false, us_log((float)(field->min > 0 ? field->min : field->max / 2000)),
                us_log((float)field->max), trait == US_TRAIT(pace) ? 0.08 : 0.3};
    }
    for (int i = 0; i < US_COUNT(personal); i++)
        if (can_show(personal[i].trait, move, beats))
            parameters.of[parameters.count++] =
                (us_fit_parameter){personal[i].trait, true, us_log((float)least_spread),
                                   us_log((float)most_spread), 0.4};
    return parameters;
}

void us_fit_parameters_read(const us_fit_parameters *parameters, const us_persona *persona,
                            double *settings) {
    for (int i = 0; i < parameters->count; i++) {
        const us_fit_parameter *parameter = &parameters->of[i];
        float value =
            us_trait(parameter->of_spread ? &persona->spread : &persona->traits, parameter->trait);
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
