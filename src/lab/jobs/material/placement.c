/* Sets recorded runs on the levels that they name, and takes them through each check. */
#include "lab/formats/runs/table.h"
#include "lab/jobs/material/steps.h"
#include "lab/report/words.h"

static void warn_of_interruptions(const us_interruptions *found, const us_work *work) {
    if (!found->run)
        return;
    us_text text = {0};
    us_text_put(&text, found->source);
    if (found->line > 0)
        us_text_print(&text, ":%d", found->line);
    us_text_put(&text, ": ");
    us_put_interruptions(&text, found);
    us_warn(work, "%s, not counted as walking; the first is in run \"%s\" at %g s",
            us_text_string(&text), found->run, found->time);
    us_text_free(&text);
}

/* One warning for all the levels, with the place of the first. */
static void warn_of_sites(const us_study *study, const us_work *work) {
    us_interruptions all = {0};
    for (const us_site *site = study->sites; site < study->sites + study->site_count; site++)
        if (!all.run)
            all = site->interruptions;
        else
            for (int kind = 0; kind < US_INTERRUPTION_KINDS; kind++)
                all.counts[kind] += site->interruptions.counts[kind];
    warn_of_interruptions(&all, work);
}

static void find_interruptions(us_material *m, const int *site_of, const us_work *work) {
    us_interruptions elsewhere = {0};
    for (size_t i = 0; i < m->recordings.count; i++) {
        us_run *run = &m->recordings.runs[i];
        us_site *site = site_of[i] >= 0 ? &m->study.sites[site_of[i]] : NULL;
        if (site)
            site->interruptions.counts[US_PAUSE] += m->recordings.spaces[i].pauses;
        if (!us_is_bot_run(run) && (site || m->study.site_count == 0))
            us_interruptions_find(run, (site ? site->rules : m->study.rules).speed,
                                  site ? &site->interruptions : &elsewhere);
    }
    warn_of_interruptions(&elsewhere, work);
}

/* On a grid every move is a whole step, so no wait can pass for slow walking. */
static bool mark_standing(us_material *m, const int *site_of, us_error *error) {
    for (size_t i = 0; m->study.rules.move == US_MOVE_FREE && i < m->recordings.count; i++) {
        us_run *run = &m->recordings.runs[i];
        if (site_of[i] >= 0 && !us_is_bot_run(run) && !us_path_mark_standing(&run->path, error))
            return false;
    }
    return true;
}

/* Fills `site_of` with each recording's site, or -1. */
static bool match_runs(us_material *m, const us_request *request, int *site_of, us_error *error) {
    const us_run *stray = NULL;
    for (size_t i = 0; i < m->recordings.count; i++) {
        const us_run *run = &m->recordings.runs[i];
        site_of[i] = us_material_site_of(m, run->level);
        m->study.run_count += site_of[i] >= 0;
        m->bot_runs += site_of[i] >= 0 && us_is_bot_run(run);
        stray = stray || site_of[i] >= 0 ? stray : run;
    }
    if (stray && m->named_count > 0 && m->study.run_count == 0)
        return US_FAIL(
            error,
            "%s: no run is on the levels given (the first is on \"%s\"); add --levels with "
            "the folder of the levels that people played or, if it is this level under "
            "another name, --columns level=",
            stray->source, stray->level);
    if (stray && m->named_count > 0)
        us_warn(
            &request->work,
            "left out the runs on other levels (%zu), such as \"%s\"; --levels DIR brings them in",
            m->recordings.count - m->study.run_count, stray->level);
    return true;
}

/* The study's runs are copies, so this is done again after the recordings change. */
static void gather(us_material *m, const int *site_of) {
    us_study *study = &m->study;
    for (int i = 0; i < study->site_count; i++)
        study->sites[i].count = 0;
    for (size_t i = 0; i < m->recordings.count; i++)
        if (site_of[i] >= 0)
            study->sites[site_of[i]].count++;
    for (int i = 0, first = 0; i < study->site_count; i++) {
        study->sites[i].first = first;
        first += study->sites[i].count;
        study->sites[i].count = 0;
    }
    for (size_t i = 0; i < m->recordings.count; i++)
        if (site_of[i] >= 0) {
            us_site *site = &study->sites[site_of[i]];
            study->runs[site->first + site->count++] = m->recordings.runs[i];
        }
}

bool us_material_place_runs(us_material *m, const us_request *request, bool as_logged,
                            us_error *error) {
    us_study *study = &m->study;
    const us_work *work = &request->work;
    int *site_of = US_NEW(&m->pool, int, m->recordings.count, error);
    us_bearings *bearings = US_NEW(&m->pool, us_bearings, study->site_count, error);
    study->runs = US_NEW(&m->pool, us_run, m->recordings.count, error);
    if (!site_of || !bearings || !study->runs || !match_runs(m, request, site_of, error) ||
        !us_material_take_bearings(m, request, site_of, bearings, error))
        return false;
    gather(m, site_of);
    for (int i = 0; i < study->site_count; i++)
        if (!us_material_check_floor(m, i, &bearings[i], work, error))
            return false;
    if (!us_material_infer_speed(m, work, error))
        return false;
    find_interruptions(m, site_of, work);
    warn_of_sites(study, work);
    if (!us_material_check_speeds(m, work, error) ||
        !us_material_settle_endings(m, site_of, work, error) ||
        (!as_logged && !mark_standing(m, site_of, error)))
        return false;
    gather(m, site_of);
    return us_material_infer_time_limits(m, work, error) &&
           us_material_check_times(m, work, error) && us_material_check_outcomes(m, work, error);
}
