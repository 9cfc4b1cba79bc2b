#include "lab/jobs/placement.h"

/* The most samples in walls: of all on a level, and of one run. */
static const double most_of_level = 0.15, most_of_run = 0.5;

static const char *const remedy =
    "check that this is the level that was played, that x is the column and y the row from the "
    "top, and that both are in cells";

static bool locate(const us_run *run, const us_sample *sample, us_error *error) {
    if (sample->line > 0)
        return US_FAIL_AT(error, "%s:%u", run->source, sample->line);
    return US_FAIL_AT(error, "%s", run->source);
}

bool us_check_on_level(const us_site *site, const us_run *run, us_error *error) {
    const us_grid *grid = &site->level->grid;
    for (size_t i = 0; i < run->path.count; i++) {
        const us_sample *sample = &run->path.samples[i];
        if (us_grid_holds(grid, us_cell_at(sample->at)))
            continue;
        us_error_set(error, "run \"%s\" is at (%g, %g), off the level \"%s\" of %d x %d cells; %s",
                     run->name, sample->at.x, sample->at.y, site->name, grid->width, grid->height,
                     remedy);
        return locate(run, sample, error);
    }
    return true;
}

bool us_check_out_of_walls(const us_site *site, const us_run *study_runs, const us_work *work,
                           us_error *error) {
    size_t samples = 0, in_walls = 0;
    const us_run *worst = NULL;
    const us_sample *example = NULL;
    double worst_share = 0;
    for (int r = site->first; r < site->first + site->count; r++) {
        const us_run *run = &study_runs[r];
        const us_sample *first = NULL;
        size_t count = 0;
        for (size_t i = run->path.count; i-- > 0;)
            if (!us_grid_open(&site->level->grid, us_cell_at(run->path.samples[i].at))) {
                first = &run->path.samples[i];
                count++;
            }
        samples += run->path.count;
        in_walls += count;
        double share = (double)count / (double)run->path.count;
        if (first && share > worst_share) {
            worst_share = share;
            worst = run;
            example = first;
        }
    }
    if (!worst)
        return true;
    if (worst_share <= most_of_run && (double)in_walls <= most_of_level * (double)samples) {
        us_warn(work, "%zu of %zu samples on \"%s\" lie in walls, most of all in run \"%s\"",
                in_walls, samples, site->name, worst->name);
        return true;
    }
    us_error_set(error,
                 "%.0f%% of run \"%s\", and %.0f%% of all samples on \"%s\", lie in walls; %s",
                 100 * worst_share, worst->name, 100 * (double)in_walls / (double)samples,
                 site->name, remedy);
    return locate(worst, example, error);
}

void us_warn_of_broken_rules(const us_study *study, const us_work *work) {
    const us_explore_rules *rules = &study->rules;
    const us_run *fast = NULL, *slow = NULL;
    for (const us_run *run = study->runs; run < study->runs + study->run_count; run++) {
        /* Whole cells make a path look longer than it was. */
        double seconds = us_path_duration(&run->path);
        if (!fast && us_path_length(&run->path) > 1.25 * rules->speed * seconds + 2)
            fast = run;
        if (!slow && seconds > rules->time_limit + 2)
            slow = run;
    }
    if (fast)
        us_warn(work,
                "%s: run \"%s\" covers %.1f cells in %g s, and the rule \"speed\" is %g; check the "
                "units, and give the game's --rules",
                fast->source, fast->name, us_path_length(&fast->path),
                us_path_duration(&fast->path), rules->speed);
    if (slow)
        us_warn(work,
                "%s: run \"%s\" lasts %g s, and the rule \"time_limit\" is %g; check that t is in "
                "seconds, and give the game's --rules",
                slow->source, slow->name, us_path_duration(&slow->path), rules->time_limit);
}
