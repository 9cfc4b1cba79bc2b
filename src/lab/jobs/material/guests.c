#include "lab/jobs/material/guests.h"

#include "lab/formats/runs/table.h"

bool us_guests_load(us_guests *g, us_material *host, const us_request *request, us_error *error) {
    if (request->beside.count == 0)
        return true;
    us_material *m = &g->material;
    if (!us_material_load(m, request, (us_paths){0}, request->beside, false, error) ||
        !us_paths_add(&host->files, m->files, &host->pool, error))
        return false;
    g->runs = m->study.runs;
    g->count = m->study.run_count;
    g->site_of = US_NEW(&m->pool, int, g->count, error);
    for (int i = 0; g->site_of && i < g->count; i++)
        if ((g->site_of[i] = us_material_site_of(host, g->runs[i].level)) < 0)
            return US_FAIL(error,
                           "%s: run \"%s\" is on \"%s\", where there is no run to set it beside; "
                           "choose a level with --level NAME",
                           g->runs[i].source, g->runs[i].name, g->runs[i].level);
    return g->site_of != NULL;
}

bool us_features_as_recorded(const us_study *study, const us_site *site, const us_run *run,
                             us_measures *features, us_error *error) {
    us_path recorded = {0};
    bool bot = us_is_bot_run(run);
    bool ok =
        (!bot || us_grain_apply(site->grain, &run->path, &recorded, error)) &&
        us_study_measure(study, site, bot ? &recorded : &run->path,
                         run->ending == US_ENDING_FINISHED, &(us_measures){0}, features, error);
    us_path_free(&recorded);
    return ok;
}

bool us_guests_measure(us_guests *g, const us_study *study, const us_work *work, us_error *error) {
    g->features = US_NEW(&g->material.pool, us_measures, g->count, error);
    for (int i = 0; g->features && i < g->count; i++) {
        if (!us_features_as_recorded(study, &study->sites[g->site_of[i]], &g->runs[i],
                                     &g->features[i], error))
            return US_FAIL_AT(error, "%s: run \"%s\"", g->runs[i].source, g->runs[i].name);
        if (!us_work_may_go_on(work, error))
            return false;
    }
    return g->features != NULL;
}
