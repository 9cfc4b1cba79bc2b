#include "lab/evolution/optimiser.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <assert.h>
#include <stdlib.h>

bool us_optimise(const us_optimiser *optimiser, const us_problem *problem, us_judge *judge,
                 void *context, const us_work *work, us_error *error) {
    double *costs = us_alloc(problem->evaluations, sizeof *costs, error);
    bool ok = costs && optimiser->begin(optimiser->self, problem, error);
    us_candidates next = {0};
    for (int spent = 0; ok && spent < problem->evaluations; spent += next.count) {
        ok = us_work_may_go_on(work, error) &&
             optimiser->propose(optimiser->self, spent ? costs : NULL, &next, error);
        assert(!ok || next.count > 0);
        next.count = US_MIN(next.count, problem->evaluations - spent);
        ok = ok && judge(context, next, costs, error);
        if (ok)
            us_show_progress(work, "Evolving", spent + next.count, problem->evaluations);
    }
    free(costs);
    return ok;
}
