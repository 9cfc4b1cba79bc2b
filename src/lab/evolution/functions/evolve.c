#include "lab/evolution/functions/evolve.h"

#include "lab/evolution/functions/functions.h"

bool us_evolve_functions(us_evolution *e, us_error *error) {
    const us_evolution_settings *settings = e->settings;
    if (settings->rules)
        return US_FAIL(error, US_PARAM "rules is for soccer; functions has none");
    us_text *table = &e->results.files[US_TABLE_FILE];
    json_t *rows = json_array();
    int evaluations = settings->evaluations ? settings->evaluations : US_FUNCTION_EVALUATIONS,
        missed = 0;
    bool ok = true;
    us_text_put(table, "function,genes,solved,cost,needed\n");
    for (int i = 0; ok && i < US_TEST_FUNCTIONS; i++) {
        const us_test_function *f = &us_test_functions[i];
        double least;
        ok = us_try_function(&e->optimiser, f, evaluations, us_seed_for(settings->seed, i), &least,
                             e->work, error);
        bool solved = least < f->solved;
        missed += !solved;
        us_results_answer(
            &e->results, "%-10s  %s: its best cost is %.3g, and under %g solves it. %d genes; %s.",
            f->name, solved ? "solved" : "MISSED", least, f->solved, f->genes, f->kind);
        us_text_print(table, "%s,%d,%d", f->name, f->genes, solved);
        us_put_figure_cell(table, least);
        us_put_figure_cell(table, f->solved);
        us_text_put(table, "\n");
        rows = us_json_push(rows, json_pack("{ss sb so}", "function", f->name, "solved", solved,
                                            "cost", us_json_figure(least)));
    }
    us_results_summarise(&e->results,
                         json_pack("{si so}", "evaluations", evaluations, "functions", rows));
    e->missed = missed;
    e->evaluations = evaluations;
    return ok;
}
