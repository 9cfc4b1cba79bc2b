#include "lab/styles/surveys/source.h"

#include "lab/study/store/tables.h"
#include "lab/styles/surveys/table.h"
#include "lab/text/tables/totals.h"

#include <string.h>

static bool has_run(const us_dataset *dataset, const char *player) {
    for (int i = 0; i < dataset->run_count; i++)
        if (strcmp(dataset->runs[i].player, player) == 0)
            return true;
    return false;
}

/* "Mean" heads a row of totals, unless someone played under that name. */
static void drop_totals(us_responses *responses, const us_dataset *dataset) {
    size_t kept = 0;
    for (const us_response *r = responses->of; r < responses->of + responses->count; r++)
        if (!us_is_totals_label(us_span_of(r->player)) || has_run(dataset, r->player))
            responses->of[kept++] = *r;
    responses->count = kept;
}

bool us_survey_source_read(us_survey_source *source, const char *given, const char *runs_path,
                           const us_dataset *dataset, const us_work *work, us_pool *pool,
                           us_error *error) {
    const char *path = given ? given : runs_path;
    us_responses *responses = &source->responses;
    /* A database that gave the runs has had its warnings. */
    const us_work *warned = given ? work : &(us_work){0};
    bool ok = us_is_store(path) ? us_store_read_responses(path, responses, warned, pool, error)
                                : !given || us_surveys_read(path, responses, pool, error);
    if (ok && given)
        drop_totals(responses, dataset);
    source->path = responses->count > 0 ? path : NULL;
    source->was_given = given != NULL;
    return ok;
}

bool us_survey_source_sort(us_survey_source *source, const us_dataset *dataset, us_surveys *surveys,
                           const us_work *work, us_pool *pool, us_error *error) {
    if (!source->path || us_surveys_of(dataset, &source->responses, surveys, pool, error))
        return true;
    us_error_locate(error, "%s", source->path);
    if (source->was_given)
        return false;
    us_warn(work, "the study's surveys are left out: %s", error->message);
    source->path = NULL;
    *surveys = (us_surveys){0};
    return true;
}
