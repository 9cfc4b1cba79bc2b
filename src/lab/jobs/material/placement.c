/* Whether recorded runs fit the level that they name, and its rules. */
#include "lab/analysis/outcome.h"
#include "lab/formats/runs/table.h"
#include "lab/jobs/material/steps.h"
#include "lab/report/words.h"

/* The most samples in walls: of all on a level, and of a run that is not lost in them. */
static const double most_of_level = 0.15, most_of_run = 0.5;
/* Of a level's runs: in a large log, the odd player does get stuck in a wall. */
static const double most_lost = 0.01;

static bool locate(const us_run *run, const us_sample *sample, us_error *error) {
    if (sample && sample->line > 0)
        return US_FAIL_AT(error, "%s:%d", run->source, sample->line);
    return US_FAIL_AT(error, "%s", run->source);
}

typedef struct strays {
    size_t samples, in_walls;
    int lost;
    const us_run *worst;
    const us_sample *example;
    double worst_share;
    bool off_level; /* Then `example` is the first sample that is. */
} strays;

static strays find_strays(const us_site *site, const us_run *runs) {
    strays s = {0};
    for (const us_run *run = runs + site->first; run < runs + site->first + site->count; run++) {
        const us_sample *first = NULL;
        size_t count = 0;
        for (const us_sample *at = run->path.samples; at < run->path.samples + run->path.count;
             at++) {
            if (!us_grid_holds(&site->level->grid, us_cell_at(at->at)))
                return (strays){.worst = run, .example = at, .off_level = true};
            if (!us_grid_open(&site->level->grid, us_cell_at(at->at)) && count++ == 0)
                first = at;
        }
        s.samples += run->path.count;
        s.in_walls += count;
        s.lost += (double)count > most_of_run * (double)run->path.count;
        if ((double)count / (double)run->path.count > s.worst_share) {
            s.worst_share = (double)count / (double)run->path.count;
            s.worst = run;
            s.example = first;
        }
    }
    return s;
}

/* Rounding puts a few samples in walls, which gets a warning. Many mean another level or axes. */
static bool check_floor(const us_material *m, int index, const us_bearings *bearings,
                        const us_work *work, us_error *error) {
    const us_site *site = &m->study.sites[index];
    strays s = find_strays(site, m->study.runs);
    if (!s.worst)
        return true;
    double share = s.off_level ? 1 : (double)s.in_walls / (double)s.samples;
    bool fits = false, few = share <= most_of_level && s.lost <= most_lost * site->count;
    us_error advice = few && share < 0.05
                          ? (us_error){0}
                          : us_bearings_advice(bearings, &m->level_files[index], &fits);
    if (few) {
        us_warn(work, "%zu of %zu samples on \"%s\" lie in walls, most of all in run \"%s\"%s%s",
                s.in_walls, s.samples, site->name, s.worst->name, fits ? "; " : "",
                fits ? advice.message : "");
        return true;
    }
    if (s.off_level)
        us_error_set(error,
                     "run \"%s\" is in cell (%g, %g), off the level \"%s\" of %d x %d cells; %s",
                     s.worst->name, s.example->at.x, s.example->at.y, site->name,
                     site->level->grid.width, site->level->grid.height, advice.message);
    else
        us_error_set(error,
                     "%.0f%% of run \"%s\", and %.0f%% of all samples on \"%s\", lie in walls; %s",
                     100 * s.worst_share, s.worst->name, 100 * share, site->name, advice.message);
    return locate(s.worst, s.example, error);
}

/* Runs that the rules could not have made point to wrong units, or to rules that were not given. */
static void warn_of_broken_rules(const us_study *study, const us_work *work) {
    bool fast = false, slow = false;
    for (const us_site *site = study->sites; site < study->sites + study->site_count; site++)
        for (const us_run *run = study->runs + site->first;
             run < study->runs + site->first + site->count; run++) {
            double seconds = us_path_duration(&run->path), cells = us_path_length(&run->path);
            /* Whole cells make a path look longer than it was. */
            if (!fast && (fast = cells > 1.25 * site->rules.speed * seconds + 2))
                us_warn(
                    work,
                    "%s: run \"%s\" covers %.1f cells in %g s, and the rule \"speed\" is %g; check "
                    "the units, and give the game's --rules",
                    run->source, run->name, cells, seconds, site->rules.speed);
            if (!slow && (slow = seconds > site->rules.time_limit + 2))
                us_warn(work,
                        "%s: run \"%s\" lasts %g s, and the rule \"time_limit\" is %g; check "
                        "--time-unit, and give the game's --rules",
                        run->source, run->name, seconds, site->rules.time_limit);
        }
}

static void warn_of_trespass(const us_study *study, const us_site *site, const us_work *work) {
    for (const us_run *run = study->runs + site->first;
         site->level->door_count > 0 && run < study->runs + site->first + site->count; run++) {
        const us_sample *past = us_run_trespass(site->level, &site->rules, run);
        if (past) {
            us_warn(work,
                    "%s: run \"%s\" passes a locked door near (%.0f, %.0f) without its key; check "
                    "the doors and keys of \"%s\"",
                    run->source, run->name, floorf(past->at.x), floorf(past->at.y), site->name);
            return;
        }
    }
}

static void warn_of_interruptions(const us_interruptions *found, const us_work *work) {
    if (us_interruptions_total(found) == 0)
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
        if (us_interruptions_total(&all) == 0)
            all = site->interruptions;
        else
            for (int kind = 0; kind < US_INTERRUPTION_KINDS; kind++)
                all.counts[kind] += site->interruptions.counts[kind];
    warn_of_interruptions(&all, work);
}

static void find_interruptions(us_material *m, const int *site_of, bool keep_clock,
                               const us_work *work) {
    us_interruptions elsewhere = {0};
    for (size_t i = 0; i < m->recordings.count; i++) {
        us_run *run = &m->recordings.runs[i];
        us_site *site = site_of[i] >= 0 ? &m->study.sites[site_of[i]] : NULL;
        if (!us_is_bot_run(run) && (site || m->study.site_count == 0))
            us_interruptions_find(run, (site ? site->rules : m->study.rules).speed, !keep_clock,
                                  site ? &site->interruptions : &elsewhere);
    }
    warn_of_interruptions(&elsewhere, work);
}

static void settle_endings(us_material *m, const int *site_of, const us_work *work) {
    int presumed_quit = 0;
    for (size_t i = 0; i < m->recordings.count; i++) {
        us_run *run = &m->recordings.runs[i];
        const us_site *site = site_of[i] >= 0 ? &m->study.sites[site_of[i]] : NULL;
        if (!site || run->ending != US_ENDING_UNKNOWN || !us_level_has_goal(site->level))
            continue;
        float found_at[US_MOST_TARGETS];
        bool finished = us_run_outcome(site->level, &site->rules, run, found_at);
        run->ending = finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED;
        presumed_quit += !finished && us_gave_up(&site->rules, &run->path);
    }
    if (presumed_quit > 0)
        us_warn(work,
                "%d of %d runs end short of a target, and count as given up; if they "
                "were finished between samples, add a column \"finished\"",
                presumed_quit, m->study.run_count);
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

bool us_material_place_runs(us_material *m, const us_request *request, bool keep_clock,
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
        if (!check_floor(m, i, &bearings[i], work, error))
            return false;
    find_interruptions(m, site_of, keep_clock, work);
    warn_of_sites(study, work);
    settle_endings(m, site_of, work);
    gather(m, site_of);
    warn_of_broken_rules(study, work);
    for (int i = 0; i < study->site_count; i++)
        warn_of_trespass(study, &study->sites[i], work);
    return true;
}
