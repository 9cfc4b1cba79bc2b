#include "lab/jobs/material/material.h"

#include "lab/formats/runs/file.h"
#include "lab/formats/runs/table.h"
#include "lab/jobs/material/steps.h"
#include "lab/jobs/shards/merge.h"
#include "lab/parallel/loop.h"
#include "lab/store/runs.h"
#include "runtime/games/explore/check.h"
#include "runtime/games/explore/match.h"

static bool list_files(us_material *m, const us_request *request, us_error *error) {
    const char *const given[] = {request->rules, request->cast, request->prior, request->surveys,
                                 request->hmm.model};
    size_t most = US_COUNT(given) + m->recordings.log_count;
    for (int i = 0; i < m->study.site_count; i++)
        most += m->level_files[i].files.count;
    m->files.items = US_NEW(&m->pool, const char *, most, error);
    if (!m->files.items)
        return false;
    for (int i = 0; i < US_COUNT(given); i++)
        if (given[i])
            m->files.items[m->files.count++] = given[i];
    for (size_t i = 0; i < m->recordings.log_count; i++)
        m->files.items[m->files.count++] = m->recordings.logs[i].path;
    for (int i = 0; i < m->study.site_count; i++)
        for (int file = 0; file < m->level_files[i].files.count; file++)
            m->files.items[m->files.count++] = m->level_files[i].files.items[file];
    m->read = m->files;
    return !request->merge || us_paths_add(&m->files, request->merge->originals, &m->pool, error);
}

/* Studies' databases are read first, and then the logs. */
static bool read_runs(us_material *m, const us_request *request, us_paths paths, us_error *error) {
    us_paths logs = {US_NEW(&m->pool, const char *, paths.count, error), 0};
    for (int i = 0; logs.items && i < paths.count; i++) {
        if (!us_is_store(paths.items[i]))
            logs.items[logs.count++] = paths.items[i];
        else if (!us_store_read_runs(paths.items[i], &m->recordings, &request->work, error))
            return false;
    }
    return logs.items && us_runs_read(logs, &request->log, &m->recordings, &request->work, error);
}

bool us_material_load(us_material *m, const us_request *request, us_paths levels, us_paths runs,
                      bool as_logged, us_error *error) {
    *m = (us_material){.named_count = levels.count};
    return read_runs(m, request, runs, error) && us_material_add_sites(m, request, levels, error) &&
           us_material_settle_rules(m, request, error) &&
           us_material_place_runs(m, request, as_logged, error) && list_files(m, request, error);
}

us_study_settings us_study_settings_of(const us_request *request) {
    us_study_settings settings = request->study;
    if (settings.sampling.every == 0)
        settings.sampling = (us_sampling){US_BY_DISTANCE, 1};
    return settings;
}

bool us_material_analyse(us_material *m, const us_request *request, us_error *error) {
    us_study_settings settings = m->study.settings = us_study_settings_of(request);
    return m->study.run_count == 0 ||
           us_study_analyse(&m->study, &settings, &request->work, &m->pool, error);
}

bool us_material_check_one_level(const us_material *m, const char *why, us_error *error) {
    const us_study *study = &m->study;
    return study->site_count <= 1 ||
           US_FAIL(
               error, "%s, and the runs are on %d: \"%s\"%s\"%s\"%s; choose one with --level NAME",
               why, study->site_count, study->sites[0].name, study->site_count > 2 ? ", " : " and ",
               study->sites[1].name, study->site_count > 2 ? " and more" : "");
}

bool us_material_check_whole(const us_material *m, us_error *error) {
    for (const us_log_file *log = m->recordings.logs;
         log && log < m->recordings.logs + m->recordings.log_count; log++)
        if (log->empty_run)
            return US_FAIL(error,
                           "%s:%d: run \"%s\" has no position in any sample, so its path is empty; "
                           "take it out",
                           log->path, log->empty_line, log->empty_run);
    return true;
}

bool us_material_check_style(const us_material *m, int style, us_error *error) {
    int count = m->study.styles->count;
    return style <= count ||
           US_FAIL(error, "--style %d: the runs fall into only %d; ask for more with --styles N",
                   style, count);
}

void us_material_drop_runs(us_material *m, int index) {
    us_study *study = &m->study;
    us_site *site = &study->sites[index];
    int count = site->count;
    for (int i = site->first; i < study->run_count; i++) {
        m->bot_runs -= i < site->first + count && us_is_bot_run(&study->runs[i]);
        if (i + count < study->run_count)
            study->runs[i] = study->runs[i + count];
    }
    study->run_count -= count;
    for (us_site *later = site + 1; later < study->sites + study->site_count; later++)
        later->first -= count;
    site->count = 0;
    site->interruptions = (us_interruptions){0};
}

void us_material_free(us_material *m) {
    for (int i = 0; i < m->study.site_count; i++)
        us_level_file_free(&m->level_files[i]);
    us_run_list_free(&m->recordings);
    us_pool_free(&m->pool);
}

bool us_material_work(const us_material *m, const us_request *request, us_work *work,
                      us_error *error) {
    /* A bot's maps and searches; and each waiting run's samples, with their rows of text. */
    const double bytes_a_cell = 76, bytes_a_sample = 200;
    double cells = 0, samples = 0;
    for (const us_site *site = m->study.sites; site < m->study.sites + m->study.site_count;
         site++) {
        const us_explore_rules *rules = &site->rules;
        cells = fmax(cells, (double)us_grid_size(&site->level->grid));
        samples =
            fmax(samples, rules->time_limit * (rules->move == US_MOVE_GRID ? rules->speed : 4));
    }
    *work = request->work;
    double slots = (double)us_loop_slots(work) / US_MAX(work->threads, 1);
    return us_work_fit_memory(work, cells * bytes_a_cell + slots * samples * bytes_a_sample,
                              "playing so large a level for so long", error);
}

bool us_site_can_start(const us_site *site, us_error *error) {
    const us_level *level = site->level;
    const char *lacking = level->has_start ? "target" : "start";
    if (!level->has_start || !us_level_has_goal(level))
        return US_FAIL(error,
                       "the level has no %s; mark one in it, or give --%s X,Y. \"understudy level "
                       "FILE -o preview.svg\" shows the cells",
                       lacking, lacking);
    return us_explore_can_start(level, &site->rules, &(us_explore_rules){0}, error);
}

bool us_site_check_way(const us_site *site, us_error *error) {
    return (us_site_can_start(site, error) &&
            us_explore_check_walls(site->level, &site->rules, error)) ||
           US_FAIL_AT(error, "%s", site->source);
}

bool us_material_check_playable(const us_material *m, us_error *error) {
    for (int i = 0; i < m->study.site_count; i++)
        if (!us_site_check_way(&m->study.sites[i], error))
            return false;
    return true;
}
