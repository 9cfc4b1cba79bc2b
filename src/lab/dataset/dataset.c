#include "lab/dataset/dataset.h"

#include "lab/maths/statistics.h"
#include "lab/paths/geometry/trace.h"
#include "lab/platform/loop.h"

static bool measure_run(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    us_dataset *dataset = context;
    const us_run *run = &dataset->runs[index];
    const us_level_entry *entry = &dataset->levels[dataset->level_of_run[index]];
    us_measures *measures = &dataset->measures[index];
    if (!us_measure_path(entry->skeleton, &run->path, entry->sampling,
                         run->ending == US_ENDING_FINISHED, measures, error))
        return US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
    int own = dataset->settings.features.own_count;
    for (int i = 0; i < own; i++)
        measures->of[dataset->list.built_in + i] = dataset->settings.own_values[index * own + i];
    return true;
}

static bool has_heights(const us_dataset *dataset) {
    for (int i = 0; i < dataset->level_count; i++)
        if (dataset->levels[i].level->grid.floors)
            return true;
    return false;
}

us_norm us_dataset_norm(const us_dataset *dataset, const us_level_entry *entry,
                        const us_measures *runs, int count) {
    return us_norm_of(&dataset->list, runs, count,
                      us_level_stride(entry->level) * us_level_unit(entry->level));
}

void us_dataset_take_settings(us_dataset *dataset, const us_style_settings *settings) {
    bool given = settings->sampling.every > 0;
    dataset->settings = *settings;
    dataset->list = us_measure_list_of(&settings->features, has_heights(dataset));
    if (!given)
        dataset->settings.sampling = (us_sampling){US_BY_DISTANCE, 1};
    for (int i = dataset->level_count - 1; i >= 0; i--) {
        us_level_entry *entry = &dataset->levels[i];
        entry->sampling = given ? us_sampling_in_cells(entry->level, settings->sampling)
                                : (us_sampling){US_BY_DISTANCE, us_level_stride(entry->level)};
        if (entry->count > 0)
            dataset->settings.metric = us_metric_on(entry->level, settings);
        if (!given && entry->count > 0)
            dataset->settings.sampling.every = entry->sampling.every * us_level_unit(entry->level);
    }
}

bool us_dataset_prepare(us_dataset *dataset, const us_work *work, us_pool *pool, us_error *error) {
    if (dataset->level_of_run)
        return true;
    dataset->level_of_run = US_NEW(pool, int, dataset->run_count, error);
    if (!dataset->level_of_run)
        return false;
    for (int s = 0; s < dataset->level_count; s++) {
        us_level_entry *entry = &dataset->levels[s];
        if (entry->count == 0)
            continue;
        for (int i = 0; i < entry->count; i++)
            dataset->level_of_run[entry->first + i] = s;
        entry->skeleton = us_skeleton_create(entry->level, pool, error);
        if (!entry->skeleton)
            return US_FAIL_AT(error, "%s", entry->source);
        if (!us_resolution_of(dataset->runs + entry->first, entry->count, &entry->resolution,
                              error) ||
            !us_work_may_go_on(work, error))
            return false;
    }
    return true;
}

/* Under a metric there is only one level. */
static bool trace_run(const us_dataset *dataset, const us_run *run, us_trace *trace, us_pool *pool,
                      us_error *error) {
    const us_level_entry *entry = &dataset->levels[dataset->level_of_run[0]];
    const us_skeleton *skeleton =
        dataset->settings.paths == US_PATHS_VORONOI ? entry->skeleton : NULL;
    return us_trace_of(run, entry->sampling, skeleton, us_level_unit(entry->level), trace, pool,
                       error);
}

static us_trace *trace_runs(const us_dataset *dataset, us_pool *pool, us_error *error) {
    us_trace *traces = US_NEW(pool, us_trace, dataset->run_count, error);
    for (int i = 0; traces && i < dataset->run_count; i++)
        if (!trace_run(dataset, &dataset->runs[i], &traces[i], pool, error))
            return NULL;
    return traces;
}

bool us_dataset_nearest_style(const us_dataset *dataset, const us_run *run,
                              const us_measures *features, int *style, const us_work *work,
                              us_error *error) {
    *style = us_nearest_style(dataset->styles, features);
    if (!dataset->settings.by_metric)
        return true;
    us_pool pool = {0};
    us_trace trace;
    us_work alone = us_work_within(work);
    bool ok =
        trace_run(dataset, run, &trace, &pool, error) &&
        us_nearest_traces(&trace, 1, dataset->styles->clustroid_traces, dataset->styles->count,
                          dataset->settings.metric, style, &alone, error);
    us_pool_free(&pool);
    return ok;
}

bool us_dataset_measure(const us_dataset *dataset, const us_level_entry *entry, const us_path *path,
                        bool finished, us_measures *measures, us_measures *features,
                        us_error *error) {
    if (!us_measure_path(entry->skeleton, path, entry->sampling, finished, measures, error))
        return false;
    *features = us_features(&entry->norm, &dataset->list, measures);
    return true;
}

static void normalise(us_dataset *dataset) {
    for (int s = 0; s < dataset->level_count; s++) {
        us_level_entry *entry = &dataset->levels[s];
        if (entry->count > 0)
            entry->norm =
                us_dataset_norm(dataset, entry, dataset->measures + entry->first, entry->count);
        for (int i = entry->first; i < entry->first + entry->count; i++)
            dataset->features[i] = us_features(&entry->norm, &dataset->list, &dataset->measures[i]);
    }
}

/* Two runs on a level are always at opposite ends of its range, whatever they are like. */
static void discount_thin_levels(const us_dataset *dataset, us_styles *styles) {
    int trusted = 0;
    for (int i = 0; i < dataset->level_count; i++)
        trusted += dataset->levels[i].count >= US_LEAST_RUNS_A_LEVEL ? dataset->levels[i].count : 0;
    if (trusted >= US_LEAST_RUNS_TO_TRUST)
        return;
    styles->verdict = US_STYLES_THIN;
    for (int i = 0; i < styles->count; i++)
        styles->styles[i].clear = false;
}

bool us_dataset_analyse(us_dataset *dataset, const us_style_settings *settings, const us_work *work,
                        us_pool *pool, us_error *error) {
    int count = dataset->run_count;
    if (us_feature_choice_has_height(&settings->features) && !has_heights(dataset))
        return US_FAIL(error, US_PARAM "features has a measure of height, and every level is flat");
    us_dataset_take_settings(dataset, settings);
    dataset->measures = US_NEW(pool, us_measures, count, error);
    dataset->features = US_NEW(pool, us_measures, count, error);
    us_loop loop = {"Measuring the runs", count, dataset, measure_run, NULL};
    if (!dataset->measures || !dataset->features ||
        !us_dataset_prepare(dataset, work, pool, error) || !us_loop_run(work, &loop, error))
        return false;
    normalise(dataset);
    us_style_plan plan = {&dataset->list,           dataset->features,  count,         NULL,
                          dataset->settings.metric, settings->grouping, settings->seed};
    if (settings->by_metric && !(plan.traces = trace_runs(dataset, pool, error)))
        return false;
    us_styles *styles = us_styles_find(&plan, work, pool, error);
    if (!styles)
        return false;
    discount_thin_levels(dataset, styles);
    dataset->styles = styles;
    dataset->level_agreement = NAN;
    return dataset->level_of_run[0] == dataset->level_of_run[count - 1] ||
           us_adjusted_rand(dataset->styles->of_run, dataset->level_of_run, count,
                            &dataset->level_agreement, error);
}
