#include "lab/jobs/material.h"

#include "lab/analysis/outcome.h"
#include "lab/formats/cast_file.h"
#include "lab/formats/level_file.h"
#include "lab/formats/runs_file.h"
#include "lab/formats/runs_table.h"
#include "lab/formats/settings.h"
#include "lab/jobs/placement.h"
#include "lab/parallel/loop.h"

#include <string.h>

/* Of two with one name, the later: that on which people played. */
static int find_site(const us_study *study, const char *name) {
    for (int i = study->site_count - 1; i >= 0; i--)
        if (strcmp(study->sites[i].name, name) == 0)
            return i;
    return -1;
}

static bool same_level(const us_level *a, const us_level *b) {
    return a->grid.width == b->grid.width && strcmp(a->symbols, b->symbols) == 0;
}

/* One found under --levels may be an earlier version of a level that was named. */
static bool add_site(us_material *m, const char *path, const us_request *request, us_error *error) {
    const us_work *work = &request->work;
    const char *name = us_level_name(path, &m->pool, error);
    us_level *level = name ? us_level_read(path, work, error) : NULL;
    if (!level)
        return false;
    int namesake = find_site(&m->study, name);
    m->study.sites[m->study.site_count++] = (us_site){.name = name, .source = path, .level = level};
    m->files.items[m->files.count++] = path;
    if (namesake >= 0 && namesake < m->named_count && m->study.site_count > m->named_count) {
        if (same_level(level, m->study.sites[namesake].level))
            us_level_free((us_level *)m->study.sites[--m->study.site_count].level);
        else
            us_warn(work, "%s differs from %s, so the recordings count as made on another level",
                    m->study.sites[namesake].source, path);
    } else if (namesake >= 0 && !request->versions)
        return US_FAIL(error, "%s and %s are both called \"%s\"; rename one or leave it out",
                       m->study.sites[namesake].source, path, name);
    return us_work_may_go_on(work, error);
}

/* Names in a log are only ever compared with the folder's, so they cannot lead to other files. */
static bool add_sites_in_use(us_material *m, const us_request *request, us_paths candidates,
                             us_error *error) {
    json_t *in_use = json_object();
    for (size_t i = 0; i < m->recordings.count; i++)
        json_object_set_new(in_use, m->recordings.runs[i].level, json_null());
    bool ok = true;
    for (int i = 0; ok && i < candidates.count; i++) {
        const char *name = us_level_name(candidates.items[i], &m->pool, error);
        ok = name != NULL;
        if (ok && json_object_get(in_use, name))
            ok = add_site(m, candidates.items[i], request, error);
    }
    json_decref(in_use);
    return ok;
}

/* Counts each site's runs, and fills `site_of` with each recording's site, or -1. */
static bool match_runs(us_material *m, const us_request *request, int *site_of, us_error *error) {
    const us_run *stray = NULL;
    for (size_t i = 0; i < m->recordings.count; i++) {
        const us_run *run = &m->recordings.runs[i];
        site_of[i] = find_site(&m->study, run->level);
        if (site_of[i] >= 0) {
            m->study.sites[site_of[i]].count++;
            m->study.run_count++;
        } else if (!stray) {
            stray = run;
        }
    }
    if (stray && request->levels)
        return US_FAIL(error,
                       "%s: run \"%s\" is on the level \"%s\", which is not in %s; add it there",
                       stray->source, stray->name, stray->level, request->levels);
    if (stray && m->named_count > 0 && m->study.run_count == 0)
        return US_FAIL(error,
                       "%s: no run is on the levels given (the first is on \"%s\"); add --levels "
                       "with the folder of the levels that people played",
                       stray->source, stray->level);
    if (stray && m->named_count > 0)
        us_warn(
            &request->work,
            "left out the runs on other levels (%zu), such as \"%s\"; --levels DIR brings them in",
            m->recordings.count - m->study.run_count, stray->level);
    return true;
}

static bool place_runs(us_material *m, const us_request *request, us_error *error) {
    us_study *study = &m->study;
    int *site_of = US_NEW(&m->pool, int, m->recordings.count, error);
    int *placed = US_NEW(&m->pool, int, study->site_count, error);
    study->runs = US_NEW(&m->pool, us_run, m->recordings.count, error);
    if (!site_of || !placed || !study->runs || !match_runs(m, request, site_of, error))
        return false;
    int presumed_quit = 0;
    for (int i = 1; i < study->site_count; i++)
        study->sites[i].first = study->sites[i - 1].first + study->sites[i - 1].count;
    for (size_t i = 0; i < m->recordings.count; i++) {
        if (site_of[i] < 0)
            continue;
        us_run *run = &m->recordings.runs[i];
        const us_site *site = &study->sites[site_of[i]];
        float found_at[US_MOST_TARGETS];
        if (!us_check_on_level(site, run, error))
            return false;
        if (run->ending == US_ENDING_UNKNOWN) {
            bool finished = us_run_outcome(site->level, &study->rules, run, found_at);
            run->ending = finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED;
            presumed_quit += !finished && us_gave_up(&study->rules, &run->path);
        }
        study->runs[site->first + placed[site_of[i]]++] = *run;
        m->bot_runs += us_is_bot_run(run);
    }
    for (int i = 0; i < study->site_count; i++)
        if (!us_check_out_of_walls(&study->sites[i], study->runs, &request->work, error))
            return false;
    if (presumed_quit > 0)
        us_warn(&request->work,
                "%d of %d runs end short of a target, and count as given up; if they "
                "were finished between samples, add a column \"finished\"",
                presumed_quit, study->run_count);
    us_warn_of_broken_rules(study, &request->work);
    return true;
}

/* A cast brings the rules that it was fitted under, and --rules overrides those that it names. */
static bool settle_rules(us_material *m, const us_request *request, const us_input *input,
                         json_t *given, us_error *error) {
    /* They are read once, as they may come through a pipe, and applied before the cast too: one
     * without rules takes its way of moving from them. */
    if (given &&
        !us_settings_from_json(input, given, us_explore()->rules, "rule", &m->study.rules, error))
        return false;
    if (!request->cast)
        return true;
    m->cast = US_NEW(&m->pool, us_cast, 1, error);
    if (!m->cast)
        return false;
    m->cast->rules = m->study.rules;
    if (!us_cast_read(request->cast, m->cast, error))
        return false;
    m->study.rules = m->cast->rules;
    if (given &&
        !us_settings_from_json(input, given, us_explore()->rules, "rule", &m->study.rules, error))
        return false;
    if (m->study.rules.move != m->cast->rules.move)
        us_warn(&request->work,
                "%s is for another way of moving than %s gives, so its pace may be far off",
                request->cast, request->rules);
    return true;
}

static bool read_rules(us_material *m, const us_request *request, us_error *error) {
    const double largest_file = 1e6;
    us_input input = {0};
    json_t *given = NULL;
    if (request->rules && us_input_open(&input, request->rules, largest_file, error))
        given = us_json_parse(&input, error);
    bool ok = (given || !request->rules) && settle_rules(m, request, &input, given, error);
    json_decref(given);
    us_input_close(&input);
    return ok;
}

bool us_material_load(us_material *m, const us_request *request, us_paths levels, us_paths runs,
                      us_error *error) {
    *m = (us_material){.study.rules = us_explore_defaults(), .named_count = levels.count};
    us_paths candidates = {0};
    if (!read_rules(m, request, error) ||
        (request->levels && !us_list_folder(request->levels, &candidates, &m->pool, error)) ||
        !us_runs_read(runs, &m->recordings, &request->work, error))
        return false;

    size_t most_sites = (size_t)levels.count + candidates.count;
    m->study.sites = US_NEW(&m->pool, us_site, most_sites, error);
    m->files.items = US_NEW(&m->pool, const char *, most_sites + m->recordings.count + 3, error);
    if (!m->study.sites || !m->files.items)
        return false;
    if (request->rules)
        m->files.items[m->files.count++] = request->rules;
    if (request->cast)
        m->files.items[m->files.count++] = request->cast;
    if (request->prior)
        m->files.items[m->files.count++] = request->prior;
    for (size_t i = 0; i < m->recordings.count; i++)
        if (i == 0 || m->recordings.runs[i].source != m->recordings.runs[i - 1].source)
            m->files.items[m->files.count++] = m->recordings.runs[i].source;

    for (int i = 0; i < levels.count; i++)
        if (!add_site(m, levels.items[i], request, error))
            return false;
    return add_sites_in_use(m, request, candidates, error) && place_runs(m, request, error);
}

bool us_material_analyse(us_material *m, const us_request *request, us_error *error) {
    us_study_settings settings = request->study;
    if (settings.sampling.every == 0)
        settings.sampling = (us_sampling){US_BY_DISTANCE, 1};
    return us_study_analyse(&m->study, &settings, &request->work, &m->pool, error);
}

void us_material_free(us_material *m) {
    for (int i = 0; i < m->study.site_count; i++)
        us_level_free((us_level *)m->study.sites[i].level);
    us_run_list_free(&m->recordings);
    us_pool_free(&m->pool);
}

bool us_material_work(const us_material *m, const us_request *request, us_work *work,
                      us_error *error) {
    /* A bot's maps and searches; and each waiting run's samples, with their rows of text. */
    const double bytes_a_cell = 64, bytes_a_sample = 200;
    const us_explore_rules *rules = &m->study.rules;
    double cells = 0,
           samples = rules->time_limit * (rules->move == US_MOVE_GRID ? rules->speed : 4);
    for (int i = 0; i < m->study.site_count; i++)
        cells = fmax(cells, (double)us_grid_size(&m->study.sites[i].level->grid));
    *work = request->work;
    double slots = (double)us_loop_slots(work) / US_MAX(work->threads, 1);
    return us_work_fit_memory(work, cells * bytes_a_cell + slots * samples * bytes_a_sample,
                              "playing so large a level for so long", error);
}

bool us_material_check_playable(const us_material *m, us_error *error) {
    for (int i = 0; i < m->study.site_count; i++)
        if (!us_explore_check(m->study.sites[i].level, &m->study.rules, error))
            return US_FAIL_AT(error, "%s", m->study.sites[i].source);
    return true;
}
