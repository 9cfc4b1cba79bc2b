/*
 * Plays the thesis's grid of 484 robots under the original's constants, times it, and sets the
 * results beside the original's own.
 *
 * usage: classic_grid FIRST_PERSON_FOLDER
 */
#include "clock.h"
#include "lab/dataset/checks/resolution.h"
#include "lab/levels/file.h"
#include "lab/logs/file.h"
#include "lab/maths/statistics.h"
#include "lab/platform/loop.h"
#include "lab/styles/measures/measures.h"
#include "runtime/base/random.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/explore/playthrough.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const us_work two_cores = {.threads = 2};
static const us_sampling each_cell = {US_BY_DISTANCE, 1};

typedef struct experiment {
    const char *level;
    float scan_every, decide_every;
    double thesis_hours;
} experiment;

static const experiment experiments[] = {{"open1", 0.1f, 1, 4}, {"uffici1", 2, 7, 9}};

/* Alpha and beta go from 0 to 1 in tenths. */
enum { STEPS = 11, MEMORIES = 4, GRID_SIZE = STEPS * STEPS * MEMORIES };

typedef struct grid {
    us_measures measures[GRID_SIZE];
    bool light[GRID_SIZE]; /* Whether alpha + beta is under 1. */
} grid;

typedef struct bench {
    const us_level *level;
    const us_skeleton *skeleton;
    us_explore_rules rules;
    us_classic_settings base;
    float memories[MEMORIES];
    grid *results;
} bench;

/* The runs are recorded as the original's were: whole cells, once a second. */
static bool play(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const bench *b = context;
    us_classic_settings settings = b->base;
    int alpha_tenths = (int)(index % STEPS), beta_tenths = (int)(index / STEPS % STEPS);
    settings.alpha = (float)alpha_tenths / 10;
    settings.beta = (float)beta_tenths / 10;
    settings.memory = b->memories[index / STEPS / STEPS];
    us_playthrough_plan plan = {
        b->level, &b->rules, {.kind = &us_classic, .settings = &settings}, us_seed_for(1, index),
        NULL,     NULL};
    us_playthrough run = {0};
    us_path recorded = {0};
    b->results->light[index] = settings.alpha + settings.beta < 0.99f;
    bool ok = us_playthrough_play(&plan, &run, error) &&
              us_resolution_apply((us_resolution){1, true}, &run.path, &recorded, error) &&
              us_measure_path(b->skeleton, &recorded, each_cell, run.finished,
                              &b->results->measures[index], error);
    us_path_free(&run.path);
    us_path_free(&recorded);
    return ok;
}

static bool measure_published(const us_run_list *runs, const char *level,
                              const us_skeleton *skeleton, grid *out, us_error *error) {
    int count = 0;
    for (const us_run *run = runs->runs; run < runs->runs + runs->count; run++) {
        if (strcmp(run->level, level) != 0)
            continue;
        /* A player is named like "a0.3-b0.5-d60". */
        const char *beta = strchr(run->player, 'b');
        if (count == GRID_SIZE || !beta)
            return US_FAIL(error, "%s is not the published grid", run->source);
        out->light[count] = strtod(run->player + 1, NULL) + strtod(beta + 1, NULL) < 0.99;
        if (!us_measure_path(skeleton, &run->path, each_cell, run->ending == US_ENDING_FINISHED,
                             &out->measures[count++], error))
            return false;
    }
    return count == GRID_SIZE || US_FAIL(error, "the published grid lacks runs on %s", level);
}

static void print_finished(const grid *g, const char *label, int light) {
    int finished = 0, count = 0;
    for (int i = 0; i < GRID_SIZE; i++)
        if (light < 0 || g->light[i] == light) {
            finished += g->measures[i].of[US_ALL_FOUND] == 1;
            count++;
        }
    printf("%s | %.0f%% (%d) ", label, 100.0 * finished / count, finished);
}

static void print_quartiles(const grid *g, int measure) {
    double values[GRID_SIZE];
    size_t count = 0;
    for (int i = 0; i < GRID_SIZE; i++)
        if (!isnan(g->measures[i].of[measure]))
            values[count++] = g->measures[i].of[measure];
    us_sort(values, count);
    int decimals = us_reached_by(values, count, 1) < 10 ? 2 : 0;
    printf("| %.*f (%.*f to %.*f) ", decimals, us_reached_by(values, count, 0.5), decimals,
           us_reached_by(values, count, 0.25), decimals, us_reached_by(values, count, 0.75));
}

static void print_comparison(const char *level, const grid grids[3]) {
    static const char *const subsets[] = {"| finished", "| ... with alpha + beta of 1 or more",
                                          "| ... with alpha + beta under 1"};
    printf("\n| %s | original | ours | ours, inertia=0 |\n|---|---|---|---|\n", level);
    for (int subset = 0; subset < 3; subset++) {
        for (int i = 0; i < 3; i++)
            print_finished(&grids[i], i == 0 ? subsets[subset] : "", subset - 1);
        puts("|");
    }
    for (int measure = 0; measure < US_THESIS_MEASURES; measure++) {
        if (measure == US_ALL_FOUND)
            continue;
        printf("| %s ", us_measure_names[measure]);
        for (int i = 0; i < 3; i++)
            print_quartiles(&grids[i], measure);
        puts("|");
    }
}

static bool time_grid(const experiment *e, bench *b, grid *results, us_error *error) {
    b->results = results;
    double start = now();
    if (!us_loop_run(&two_cores, &(us_loop){"", GRID_SIZE, b, play, NULL}, error))
        return false;
    double seconds = now() - start, ratio = e->thesis_hours * 3600 / seconds;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    double megabytes = (double)usage.ru_maxrss / 1024;
    printf("%s, inertia=%g: 484 runs in %.2f s on two threads, in %.0f MB; the thesis reports %.0f "
           "hours, %.0f times as long (the aim of 1,000 times in 200 MB is %s)\n",
           e->level, b->base.inertia, seconds, megabytes, e->thesis_hours, ratio,
           ratio >= 1000 && megabytes < 200 ? "met" : "MISSED");
    return true;
}

/* Fills grids 1 and 2. */
static bool play_grids(const experiment *e, bench *b, grid grids[3], us_error *error) {
    b->rules = us_explore_defaults();
    b->rules.speed = b->rules.sight = 4.54f;
    b->rules.reach = 2.27f;
    b->rules.start_heading = 0;
    b->rules.time_limit = 480;
    b->base = us_classic_defaults();
    b->base.scan_every = e->scan_every;
    b->base.decide_every = e->decide_every;
    /* The original counted its memory in scans. */
    const float scans[MEMORIES] = {30, 60, 120, 180};
    for (int i = 0; i < MEMORIES; i++)
        b->memories[i] = scans[i] * e->scan_every;

    if (!time_grid(e, b, &grids[1], error))
        return false;
    b->base.inertia = 0;
    return time_grid(e, b, &grids[2], error);
}

int main(int count, char **words) {
    if (count != 2) {
        fputs("usage: classic_grid FIRST_PERSON_FOLDER\n", stderr);
        return 2;
    }
    enum { LEVELS = US_COUNT(experiments) };
    static grid grids[LEVELS][3];
    bench benches[LEVELS] = {0};
    us_pool pool = {0};
    us_error error;
    char path[4096];
    bool ok = true;
    for (int i = 0; ok && i < LEVELS; i++) {
        snprintf(path, sizeof path, "%s/levels/%s.txt", words[1], experiments[i].level);
        benches[i].level = us_level_of_file(path, &two_cores, &error);
        if (benches[i].level)
            benches[i].skeleton = us_skeleton_create(benches[i].level, &pool, &error);
        ok = benches[i].skeleton && play_grids(&experiments[i], &benches[i], grids[i], &error);
    }

    us_run_list published = {0};
    snprintf(path, sizeof path, "%s/published-robot.csv", words[1]);
    ok = ok && us_runs_read((us_paths){(const char *[]){path}, 1}, &(us_log_choices){0}, &published,
                            &two_cores, &error);
    for (int i = 0; ok && i < LEVELS; i++) {
        ok = measure_published(&published, experiments[i].level, benches[i].skeleton, &grids[i][0],
                               &error);
        if (ok)
            print_comparison(experiments[i].level, grids[i]);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    us_run_list_free(&published);
    us_pool_free(&pool);
    for (int i = 0; i < LEVELS; i++)
        us_level_free((us_level *)benches[i].level);
    return !ok;
}
