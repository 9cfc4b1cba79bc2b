#include "lab/playtest/fit/fitting.h"

#include "lab/dataset/cast_file.h"
#include "lab/playtest/fit/fit.h"

#include <string.h>

bool us_inputs_fit(us_inputs *inputs, const us_request *request, us_cast *out, us_error *error) {
    us_cast prior;
    us_builtin_cast(inputs->dataset.rules, &prior);
    bool none = request->prior && strcmp(request->prior, "none") == 0;
    if (request->prior && !none && !us_cast_file_read(request->prior, &prior, error))
        return false;
    if (prior.rules.move != inputs->dataset.rules.move)
        return US_FAIL(error,
                       "%s: is for another way of moving than the recordings' rules; give --rules, "
                       "or another prior",
                       request->prior);
    for (int i = 1; i < prior.count; i++)
        if (isnan(prior.roles[i].persona.traits.patience) !=
            isnan(prior.roles[0].persona.traits.patience)) {
            us_warn(&request->work,
                    "%s: only some personas have a patience, so patience comes from the runs alone",
                    request->prior);
            break;
        }
    us_fit_plan plan = {us_evidence_of(&inputs->dataset, NULL, &inputs->pool, error),
                        none ? NULL : &prior, 1, request->study.seed, &request->work};
    return plan.evidence && us_fit_cast(&plan, out, error);
}
