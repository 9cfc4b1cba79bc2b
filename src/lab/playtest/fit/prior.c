#include "lab/playtest/fit/prior.h"

#include "lab/dataset/cast_file.h"
#include "lab/playtest/fit/fit.h"

#include <string.h>

bool us_prior_read(us_inputs *inputs, const char *path, const us_work *work, const us_cast **out,
                   us_error *error) {
    *out = NULL;
    if (path && strcmp(path, "none") == 0)
        return true;
    us_cast *prior = US_NEW(&inputs->pool, us_cast, 1, error);
    if (!prior)
        return false;
    us_builtin_cast(inputs->dataset.rules, prior);
    if (path && !us_cast_file_read(path, prior, error))
        return false;
    for (int i = 1; i < prior->count; i++)
        if (!isnan(prior->roles[i].persona.traits.patience) !=
            !isnan(prior->roles[0].persona.traits.patience)) {
            us_warn(work,
                    "%s: only some personas have a patience, so patience comes from the runs alone",
                    path);
            break;
        }
    *out = prior;
    return true;
}

bool us_inputs_fit(us_inputs *inputs, const us_cast *prior, uint64_t seed, const us_work *work,
                   us_cast *out, us_error *error) {
    us_fit_plan plan = {us_fit_data_of(&inputs->dataset, NULL, &inputs->pool, error), prior, 1,
                        seed, work};
    return plan.data && us_fit_cast(&plan, out, error);
}

const us_option us_prior_option[] = {
    {"prior", "FILE|none", "The cast that a fit leans on when runs are few (the built-in one)",
     us_take_text, .kinds = US_INPUT, .needs = "people"},
    {0},
};
