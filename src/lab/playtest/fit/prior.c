#include "lab/playtest/fit/prior.h"

#include "lab/dataset/cast_file.h"
#include "lab/playtest/fit/fit.h"

#include <string.h>

bool us_inputs_fit(us_inputs *inputs, const char *prior_path, uint64_t seed, const us_work *work,
                   us_cast *out, us_error *error) {
    us_cast prior;
    us_builtin_cast(inputs->dataset.rules, &prior);
    bool none = prior_path && strcmp(prior_path, "none") == 0;
    if (prior_path && !none && !us_cast_file_read(prior_path, &prior, error))
        return false;
    for (int i = 1; i < prior.count; i++)
        if (isnan(prior.roles[i].persona.traits.patience) !=
            isnan(prior.roles[0].persona.traits.patience)) {
            us_warn(work,
                    "%s: only some personas have a patience, so patience comes from the runs alone",
                    prior_path);
            break;
        }
    us_fit_plan plan = {us_fit_data_of(&inputs->dataset, NULL, &inputs->pool, error),
                        none ? NULL : &prior, 1, seed, work};
    return plan.data && us_fit_cast(&plan, out, error);
}

const us_option us_prior_option[] = {
    {"prior", "FILE|none", "The cast that a fit leans on when runs are few (the built-in one)",
     us_take_text, .kinds = US_INPUT, .needs = "people"},
    {0},
};
