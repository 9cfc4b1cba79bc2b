#include "lab/sweep/sweep.h"

#include "lab/platform/loop.h"
#include "runtime/base/field.h"
#include "runtime/base/random.h"

#include <stdlib.h>

const char *const us_search_names[] = {"grid", "anneal", "explore", NULL};

/* Several chains anneal side by side, so that threads can share the work and not change it. */
enum { CHAINS = 4, EXPLORING_ROUNDS = 3, OFFSPRING = 5 };
/* In shares of a range, and in distances between features. */
static const double first_stride = 0.3, last_stride = 0.03, exploring_stride = 0.04;
static const double first_heat = 0.2, last_heat = 0.005;

static bool is_in_ratios(const us_range *range) {
    return range->values[0] > 0 && range->values[range->count - 1] >= 10 * range->values[0];
}

double us_range_value(const us_range *range, double share) {
    double low = range->values[0], high = range->values[range->count - 1];
    double value = is_in_ratios(range) ? low * us_exp((float)share * us_log((float)(high / low)))
                                       : low + share * (high - low);
    /* As few digits as a user would type. */
    double scale = range->field->type == US_FIELD_WHOLE ? 1 : value >= 100 ? 10 : 1e4;
    return US_CLAMP(round(value * scale) / scale, low, high);
}

double us_range_share(const us_range *range, double value) {
    double low = range->values[0], high = range->values[range->count - 1];
    return high == low           ? 0
           : is_in_ratios(range) ? us_log((float)(value / low)) / us_log((float)(high / low))
                                 : (value - low) / (high - low);
}

static double size_of(const us_sweep_plan *plan) {
    double size = 1;
    for (int i = 0; i < plan->range_count; i++)
        size *= plan->ranges[i].count;
    return plan->search == US_SEARCH_GRID ? size : plan->tries;
}

static us_bot_settings settings_of(const us_sweep *sweep, int setting) {
    us_bot_settings settings = sweep->plan.base;
    for (int i = 0; i < sweep->plan.range_count; i++)
        us_field_set(sweep->plan.ranges[i].field, &settings, sweep->settings[setting].values[i],
                     NULL);
    return settings;
}

bool us_sweep_replay(const us_sweep *sweep, int trial, us_playthrough *out, const us_work *work,
                     us_error *error) {
    const us_sweep_plan *p = &sweep->plan;
    us_bot_settings settings = settings_of(sweep, sweep->trials[trial].setting);
    us_playthrough_plan plan = {
        p->entry->level,           &p->entry->rules,  {.kind = p->kind, .settings = &settings},
        sweep->trials[trial].seed, us_work_may_go_on, work};
    return us_playthrough_play(&plan, out, error);
}

bool us_sweep_play(const us_sweep *sweep, int index, const us_work *work, us_error *error) {
    const us_sweep_plan *plan = &sweep->plan;
    us_trial *trial = &sweep->trials[index];
    us_playthrough run = {0};
    us_path recorded = {0};
    trial->played =
        us_sweep_replay(sweep, index, &run, work, error) &&
        us_resolution_apply(plan->entry->resolution, &run.path, &recorded, error) &&
        us_measure_path(plan->entry->skeleton, &recorded, plan->dataset->settings.sampling,
                        run.finished, &trial->measures, error);
    trial->finished = run.finished;
    us_path_free(&run.path);
    us_path_free(&recorded);
    return trial->played;
}

/* `number` counts all the runs that the sweep has played. */
static us_trial trial_of(const us_sweep_plan *plan, int setting, int number) {
    return (us_trial){.setting = setting,
                      .seed = us_seed_for(plan->dataset->settings.seed, number)};
}

typedef struct searcher {
    us_sweep *sweep;
    const us_work *work;
    us_random random;
    int settings, trials; /* So far. */
    int played;           /* Also counts the play-off, whose trials are not kept. */
    int first;            /* Of the trials being played. */
} searcher;

static bool play_trial(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const searcher *s = context;
    int trial = s->first + (int)index;
    return s->sweep->trials[trial].played || us_sweep_play(s->sweep, trial, s->work, error);
}

static bool take_norm_from_bots(const searcher *s, us_error *error) {
    us_measures *all = us_alloc(s->trials, sizeof *all, error);
    for (int i = 0; all && i < s->trials; i++)
        all[i] = s->sweep->trials[i].measures;
    if (all)
        s->sweep->plan.entry->norm = us_norm_of(all, s->trials);
    free(all);
    return all != NULL;
}

/* Plays the next `count` settings, which have their values. The people's norm never changes, so
 * neither do old distances. */
static bool play(searcher *s, int count, int runs, const char *label, us_error *error) {
    us_sweep *sweep = s->sweep;
    const us_sweep_plan *plan = &sweep->plan;
    us_work work = *s->work;
    work.progress = label ? work.progress : NULL;
    s->first = s->trials;
    for (int i = 0; i < count * runs; i++, s->trials++, s->played++)
        if (plan->search != US_SEARCH_GRID || s->trials >= sweep->trial_count)
            sweep->trials[s->trials] = trial_of(plan, s->settings + i / runs, s->played);
    if (!us_loop_run(&work, &(us_loop){label, (size_t)count * runs, s, play_trial, NULL}, error) ||
        (plan->entry->count == 0 && s->first == 0 && !take_norm_from_bots(s, error)))
        return false;
    for (us_trial *trial = sweep->trials + s->first; trial < sweep->trials + s->trials; trial++) {
        trial->features =
            us_features(&plan->entry->norm, plan->dataset->settings.features, &trial->measures);
        for (int m = 0; m < US_MEASURE_COUNT; m++)
            sweep->settings[trial->setting].mean.of[m] += trial->features.of[m] / runs;
    }
    for (; count > 0; count--, s->settings++)
        sweep->settings[s->settings].distance =
            plan->aim ? us_feature_distance(&sweep->settings[s->settings].mean, plan->aim) : NAN;
    return true;
}

static void lay_out_grid(us_sweep *sweep) {
    const us_sweep_plan *plan = &sweep->plan;
    for (int i = 0; i < sweep->setting_count; i++)
        for (int r = 0, rest = i; r < plan->range_count; rest /= plan->ranges[r++].count)
            sweep->settings[i].values[r] = plan->ranges[r].values[rest % plan->ranges[r].count];
    for (int i = 0; i < sweep->trial_count; i++)
        sweep->trials[i] = trial_of(plan, i / plan->runs, i);
}

/* Near a parent, or without one anywhere. A step past an end comes back from it. */
static void propose(searcher *s, int place, const us_setting *parent, double stride, int round) {
    const us_sweep_plan *plan = &s->sweep->plan;
    us_setting *setting = &s->sweep->settings[s->settings + place];
    setting->round = round;
    for (int r = 0; r < plan->range_count; r++) {
        double share = parent ? us_range_share(&plan->ranges[r], parent->values[r]) +
                                    stride * us_random_bell(&s->random)
                              : us_random_unit(&s->random);
        setting->values[r] = us_range_value(&plan->ranges[r], fmax(1 - fabs(1 - fabs(share)), 0));
    }
}

static double cooled(double first, double last, double share) {
    return first * us_exp((float)share * us_log((float)(last / first)));
}

static bool anneal(searcher *s, us_error *error) {
    us_sweep *sweep = s->sweep;
    const us_setting *current[CHAINS] = {NULL};
    for (int round = 0; s->settings < sweep->setting_count; round++) {
        double share = (double)s->settings / sweep->setting_count,
               heat = cooled(first_heat, last_heat, share);
        int count = US_MIN(CHAINS, sweep->setting_count - s->settings);
        const us_setting *proposals = &sweep->settings[s->settings];
        for (int chain = 0; chain < count; chain++)
            propose(s, chain, current[chain], cooled(first_stride, last_stride, share), round);
        if (!play(s, count, sweep->plan.runs, NULL, error))
            return false;
        for (int chain = 0; chain < count; chain++)
            if (!current[chain] || proposals[chain].distance - current[chain]->distance <
                                       heat * us_random_exponential(&s->random))
                current[chain] = &proposals[chain];
        us_show_progress(s->work, "Annealing", s->settings, sweep->setting_count);
    }
    return true;
}

static int nearest_first(const void *first, const void *second) {
    const us_setting *a = *(const us_setting *const *)first,
                     *b = *(const us_setting *const *)second;
    return a->distance != b->distance ? (a->distance > b->distance) - (a->distance < b->distance)
                                      : (a > b) - (a < b);
}

/* The thesis's robot distribution exploration: each round scatters five settings about each of the
 * best so far. */
static bool explore(searcher *s, us_error *error) {
    us_sweep *sweep = s->sweep;
    const us_setting **ranked = us_alloc(sweep->setting_count, sizeof(const us_setting *), error);
    bool ok = ranked != NULL;
    for (int round = 0; ok && round < EXPLORING_ROUNDS; round++) {
        int rounds_left = EXPLORING_ROUNDS - round,
            count = (sweep->setting_count - s->settings + rounds_left - 1) / rounds_left;
        for (int i = 0; i < s->settings; i++)
            ranked[i] = &sweep->settings[i];
        qsort(ranked, s->settings, sizeof(const us_setting *), nearest_first);
        for (int i = 0; i < count; i++)
            propose(s, i, round > 0 ? ranked[i / OFFSPRING] : NULL, exploring_stride, round);
        ok = play(s, count, sweep->plan.runs, "Exploring", error);
    }
    free(ranked);
    return ok;
}

/* The best of many is often only the luckiest, so the best few play again. It uses the room of the
 * repeats. */
static bool play_off(searcher *s, us_error *error) {
    enum { FINALISTS = 5, RUNS = US_REPEATED_SETTINGS * US_REPEATS / FINALISTS };
    us_sweep *sweep = s->sweep;
    us_setting *finals = &sweep->settings[sweep->setting_count];
    const us_setting **ranked = us_alloc(sweep->setting_count, sizeof(const us_setting *), error);
    if (!ranked)
        return false;
    for (int i = 0; i < sweep->setting_count; i++)
        ranked[i] = &sweep->settings[i];
    qsort(ranked, sweep->setting_count, sizeof(const us_setting *), nearest_first);
    int count = US_MIN(FINALISTS, sweep->setting_count), winner = 0;
    for (int i = 0; i < count; i++) {
        finals[i] = *ranked[i];
        finals[i].mean = (us_measures){0};
    }
    bool ok = play(s, count, RUNS, "Playing off the best", error);
    for (int i = 1; i < count; i++)
        winner = finals[i].distance < finals[winner].distance ? i : winner;
    sweep->best = (int)(ranked[winner] - sweep->settings);
    s->settings = sweep->setting_count;
    s->trials = sweep->trial_count;
    free(ranked);
    return ok;
}

/* The thesis picks by eye one from each part of the plane. Here each is the furthest from those
 * before. */
static bool repeat(searcher *s, us_error *error) {
    us_sweep *sweep = s->sweep;
    for (int pick = US_MAX(sweep->best, 0);
         pick >= 0 && sweep->repeat_count < US_REPEATED_SETTINGS;) {
        us_setting *copy = &sweep->settings[s->settings + sweep->repeat_count];
        *copy = sweep->settings[pick];
        copy->mean = (us_measures){0};
        sweep->repeated[sweep->repeat_count++] = pick;
        double furthest = 0;
        pick = -1;
        for (int i = 0; i < sweep->setting_count; i++) {
            double least = INFINITY;
            for (int r = 0; r < sweep->repeat_count; r++)
                least = fmin(least, us_feature_distance(&sweep->settings[i].mean,
                                                        &sweep->settings[sweep->repeated[r]].mean));
            pick = least > furthest ? i : pick;
            furthest = fmax(least, furthest);
        }
    }
    return play(s, sweep->repeat_count, US_REPEATS, "Repeating on fresh seeds", error);
}

bool us_sweep_lay_out(us_sweep *sweep, const us_sweep_plan *plan, us_pool *pool, us_error *error) {
    double size = size_of(plan);
    if (size * plan->runs > US_MOST_TRIALS)
        return US_FAIL(
            error, "%.0f settings of %d runs each are over the limit of %d runs; take fewer steps",
            size, plan->runs, US_MOST_TRIALS);
    *sweep = (us_sweep){.plan = *plan,
                        .setting_count = (int)size,
                        .trial_count = (int)size * plan->runs,
                        .best = -1};
    sweep->settings = US_NEW(pool, us_setting, sweep->setting_count + US_REPEATED_SETTINGS, error);
    sweep->trials =
        US_NEW(pool, us_trial, sweep->trial_count + US_REPEATED_SETTINGS * US_REPEATS, error);
    if (!sweep->settings || !sweep->trials)
        return false;
    if (plan->search == US_SEARCH_GRID)
        lay_out_grid(sweep);
    return true;
}

bool us_sweep_run(us_sweep *sweep, const us_work *work, us_error *error) {
    const us_sweep_plan *plan = &sweep->plan;
    searcher s = {.sweep = sweep, .work = work, .random = {~plan->dataset->settings.seed}};
    if (!(plan->search == US_SEARCH_GRID
              ? play(&s, sweep->setting_count, plan->runs, "Sweeping", error)
          : plan->search == US_SEARCH_ANNEAL ? anneal(&s, error)
                                             : explore(&s, error)))
        return false;
    return (!plan->aim || play_off(&s, error)) && repeat(&s, error);
}
