#include "lab/analysis/study.h"

#include "lab/analysis/paths/trace.h"
#include "lab/analysis/statistics.h"
#include "lab/parallel/loop.h"

static bool measure_run(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    us_study *study = context;
    const us_run *run = &study->runs[index];
    return us_measure_path(study->sites[study->site_of_run[index]].skeleton, &run->path,
                           study->settings.sampling, run->ending == US_ENDING_FINISHED,
                           &study->measures[index], error) ||
           US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
}

bool us_study_prepare(us_study *study, const us_work *work, us_pool *pool, us_error *error) {
    if (study->site_of_run)
        return true;
    study->site_of_run = US_NEW(pool, int, study->run_count, error);
    if (!study->site_of_run)
        return false;
    for (int s = 0; s < study->site_count; s++) {
        us_site *site = &study->sites[s];
        if (site->count == 0)
            continue;
        for (int i = 0; i < site->count; i++)
            study->site_of_run[site->first + i] = s;
        site->skeleton = us_skeleton_create(site->level, pool, error);
        if (!site->skeleton)
            return US_FAIL_AT(error, "%s", site->source);
        if (!us_grain_of(study->runs + site->first, site->count, &site->grain, error) ||
            !us_work_may_go_on(work, error))
            return false;
    }
    return true;
}

/* Under a metric there is only one site. */
static bool trace_run(const us_study *study, const us_run *run, us_trace *trace, us_pool *pool,
                      us_error *error) {
    const us_skeleton *skeleton = study->settings.paths == US_PATHS_VORONOI
                                      ? study->sites[study->site_of_run[0]].skeleton
                                      : NULL;
    return us_trace_of(run, study->settings.sampling, skeleton, trace, pool, error);
}

static us_trace *trace_runs(const us_study *study, us_pool *pool, us_error *error) {
    us_trace *traces = US_NEW(pool, us_trace, study->run_count, error);
    for (int i = 0; traces && i < study->run_count; i++)
        if (!trace_run(study, &study->runs[i], &traces[i], pool, error))
            return NULL;
    return traces;
}

bool us_study_nearest_style(const us_study *study, const us_run *run, const us_measures *features,
                            int *style, const us_work *work, us_error *error) {
    *style = us_nearest_style(study->styles, features);
    if (!study->settings.by_metric)
        return true;
    us_pool pool = {0};
    us_trace trace;
    us_work alone = us_work_within(work);
    bool ok = trace_run(study, run, &trace, &pool, error) &&
              us_nearest_traces(&trace, 1, study->styles->clustroid_traces, study->styles->count,
                                study->settings.metric, style, &alone, error);
    us_pool_free(&pool);
    return ok;
}

bool us_study_measure(const us_study *study, const us_site *site, const us_path *path,
                      bool finished, us_measures *measures, us_measures *features,
                      us_error *error) {
    if (!us_measure_path(site->skeleton, path, study->settings.sampling, finished, measures, error))
        return false;
    *features = us_features(&site->norm, study->settings.features, measures);
    return true;
}

static void normalise(us_study *study) {
    for (int s = 0; s < study->site_count; s++) {
        us_site *site = &study->sites[s];
        if (site->count > 0)
            site->norm = us_norm_of(study->measures + site->first, site->count);
        for (int i = site->first; i < site->first + site->count; i++)
            study->features[i] =
                us_features(&site->norm, study->settings.features, &study->measures[i]);
    }
}

/* Two runs on a level are always at opposite ends of its range, whatever they are like. */
static void discount_thin_levels(const us_study *study, us_styles *styles) {
    int trusted = 0;
    for (int i = 0; i < study->site_count; i++)
        trusted += study->sites[i].count >= US_LEAST_RUNS_A_LEVEL ? study->sites[i].count : 0;
    if (trusted >= US_LEAST_RUNS_TO_TRUST)
        return;
    styles->verdict = US_STYLES_THIN;
    for (int i = 0; i < styles->count; i++)
        styles->styles[i].clear = false;
}

bool us_study_analyse(us_study *study, const us_study_settings *settings, const us_work *work,
                      us_pool *pool, us_error *error) {
    int count = study->run_count;
    study->settings = *settings;

    study->measures = US_NEW(pool, us_measures, count, error);
    study->features = US_NEW(pool, us_measures, count, error);
    us_loop loop = {"Measuring the runs", count, study, measure_run, NULL};
    if (!study->measures || !study->features || !us_study_prepare(study, work, pool, error) ||
        !us_loop_run(work, &loop, error))
        return false;
    normalise(study);
    us_style_plan plan = {study->features,    count,         NULL, settings->metric,
                          settings->grouping, settings->seed};
    if (settings->by_metric && !(plan.traces = trace_runs(study, pool, error)))
        return false;
    us_styles *styles = us_styles_find(&plan, work, pool, error);
    if (!styles)
        return false;
    discount_thin_levels(study, styles);
    study->styles = styles;
    study->level_agreement = NAN;
    return study->site_of_run[0] == study->site_of_run[count - 1] ||
           us_adjusted_rand(study->styles->of_run, study->site_of_run, count,
                            &study->level_agreement, error);
}
