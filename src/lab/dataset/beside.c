#include "lab/dataset/beside.h"

#include "lab/dataset/load.h"
#include "lab/logs/table.h"

bool us_beside_load(us_beside *g, us_inputs *host, us_paths runs, us_error *error) {
    if (runs.count == 0)
        return true;
    us_inputs *m = &g->inputs;
    if (!us_inputs_load(m, &host->settings, (us_paths){0}, runs, false, &host->work, error) ||
        !us_paths_add(&host->files, m->files, &host->pool, error))
        return false;
    g->runs = m->dataset.runs;
    g->count = m->dataset.run_count;
    g->level_of = US_NEW(&m->pool, int, g->count, error);
    for (int i = 0; g->level_of && i < g->count; i++)
        if ((g->level_of[i] = us_inputs_level_of(host, g->runs[i].level)) < 0)
            return US_FAIL(error,
                           "%s: run \"%s\" is on \"%s\", where there is no run to set it beside; "
                           "choose a level with " US_PARAM "level NAME",
                           g->runs[i].source, g->runs[i].name, g->runs[i].level);
    return g->level_of != NULL;
}

bool us_features_as_recorded(const us_dataset *dataset, const us_level_entry *entry,
                             const us_run *run, us_measures *features, us_error *error) {
    us_path recorded = {0};
    bool bot = us_is_bot_run(run);
    bool ok =
        (!bot || us_resolution_apply(entry->resolution, &run->path, &recorded, error)) &&
        us_dataset_measure(dataset, entry, bot ? &recorded : &run->path,
                           run->ending == US_ENDING_FINISHED, &(us_measures){0}, features, error);
    us_path_free(&recorded);
    return ok;
}

bool us_beside_measure(us_beside *g, const us_dataset *dataset, const us_work *work,
                       us_error *error) {
    g->features = US_NEW(&g->inputs.pool, us_measures, g->count, error);
    for (int i = 0; g->features && i < g->count; i++) {
        if (!us_features_as_recorded(dataset, &dataset->levels[g->level_of[i]], &g->runs[i],
                                     &g->features[i], error))
            return US_FAIL_AT(error, "%s: run \"%s\"", g->runs[i].source, g->runs[i].name);
        if (!us_work_may_go_on(work, error))
            return false;
    }
    return g->features != NULL;
}
