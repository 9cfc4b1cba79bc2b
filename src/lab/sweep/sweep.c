#include "lab/sweep/sweep.h"

#include "runtime/base/random.h"

#include <assert.h>
#include <stdlib.h>

const char *const us_search_names[] = {"grid", "anneal", "explore", NULL};

/* Several chains anneal side by side, so that threads can share the work and not change it. */
enum { CHAINS = 4, EXPLORING_ROUNDS = 3, OFFSPRING = 5 };
/* In shares of a range, and in distances between features. */
static const double first_stride = 0.3, last_stride = 0.03, exploring_stride = 0.04;
static const double first_heat = 0.2, last_heat = 0.005;

typedef struct searcher {
    us_sweep *sweep;
    const us_work *work;
    us_random random;
    int settings, trials;      /* So far. */
    int played;                /* Also counts the play-off, whose trials are not kept. */
    const us_setting **ranked; /* Room for all of the settings. */
} searcher;

static bool take_norm_from_bots(const searcher *s, us_error *error) {
    us_measures *all = us_alloc(s->trials, sizeof *all, error);
    for (int i = 0; all && i < s->trials; i++)
        all[i] = s->sweep->trials[i].measures;
    if (all)
        s->sweep->plan.level->norm =
            us_dataset_norm(s->sweep->plan.dataset, s->sweep->plan.level, all, s->trials);
    free(all);
    return all != NULL;
}

/* Plays the next `count` settings, which have their values. The people's norm never changes, so
 * neither do old distances. */
static bool play(searcher *s, int count, int runs, const char *label, us_error *error) {
    us_sweep *sweep = s->sweep;
    const us_sweep_plan *plan = &sweep->plan;
    us_round round = {sweep->settings, s->settings, count, runs, sweep->trials + s->trials};
    bool is_first = s->trials == 0;
    /* A grid is laid out already, and shards may have played it. */
    if (!is_first || plan->method != US_SEARCH_GRID)
        us_round_lay_out(&sweep->search, round, plan->dataset->settings.seed, s->played);
    s->trials += count * runs;
    s->played += count * runs;
    if (!us_round_play(&sweep->search, round, label, s->work, error) ||
        (is_first && plan->level->count == 0 && !take_norm_from_bots(s, error)))
        return false;
    us_round_score(&sweep->search, round);
    for (; count > 0; count--, s->settings++)
        sweep->settings[s->settings].distance =
            plan->aim ? us_feature_distance(&sweep->settings[s->settings].mean, plan->aim) : NAN;
    return true;
}

static void lay_out_grid(us_sweep *sweep) {
    const us_sweep_plan *plan = &sweep->plan;
    for (int i = 0; i < sweep->setting_count; i++)
        us_space_grid_point(&plan->space, i, sweep->settings[i].values);
    us_round round = {sweep->settings, 0, sweep->setting_count, plan->runs, sweep->trials};
    us_round_lay_out(&sweep->search, round, plan->dataset->settings.seed, 0);
}

/* Near a parent, or without one anywhere. A step past an end comes back from it. */
static void propose(searcher *s, int place, const us_setting *parent, double stride, int round) {
    const us_sweep_plan *plan = &s->sweep->plan;
    us_setting *setting = &s->sweep->settings[s->settings + place];
    setting->round = round;
    for (int r = 0; r < plan->space.range_count; r++) {
        double share = parent ? us_range_share(&plan->space.ranges[r], parent->values[r]) +
                                    stride * us_random_bell(&s->random)
                              : us_random_unit(&s->random);
        setting->values[r] =
            us_range_value(&plan->space.ranges[r], fmax(1 - fabs(1 - fabs(share)), 0));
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

/* The thesis's robot distribution exploration: each round scatters five settings about each of the
 * best so far. */
static bool explore(searcher *s, us_error *error) {
    us_sweep *sweep = s->sweep;
    bool ok = true;
    for (int round = 0; ok && round < EXPLORING_ROUNDS; round++) {
        int rounds_left = EXPLORING_ROUNDS - round,
            count = (sweep->setting_count - s->settings + rounds_left - 1) / rounds_left;
        us_rank_settings(sweep->settings, s->settings, sweep->plan.aim, s->ranked);
        for (int i = 0; i < count; i++)
            propose(s, i, round > 0 ? s->ranked[i / OFFSPRING] : NULL, exploring_stride, round);
        ok = play(s, count, sweep->plan.runs, "Exploring", error);
    }
    return ok;
}

/* The best of many is often only the luckiest, so the best few play again. It uses the room of the
 * repeats. */
static bool play_off(searcher *s, us_error *error) {
    enum { FINALISTS = 5, RUNS = US_REPEATED_SETTINGS * US_REPEATS / FINALISTS };
    us_sweep *sweep = s->sweep;
    us_setting *finals = &sweep->settings[sweep->setting_count];
    us_rank_settings(sweep->settings, sweep->setting_count, sweep->plan.aim, s->ranked);
    int count = US_MIN(FINALISTS, sweep->setting_count), winner = 0;
    for (int i = 0; i < count; i++)
        finals[i] = *s->ranked[i];
    bool ok = play(s, count, RUNS, "Playing off the best", error);
    for (int i = 1; i < count; i++)
        winner = finals[i].distance < finals[winner].distance ? i : winner;
    sweep->best = (int)(s->ranked[winner] - sweep->settings);
    s->settings = sweep->setting_count;
    s->trials = sweep->trial_count;
    return ok;
}

/* The thesis picks by eye one from each part of the plane. Here each is the furthest from those
 * before. */
static bool repeat(searcher *s, us_error *error) {
    us_sweep *sweep = s->sweep;
    for (int pick = US_MAX(sweep->best, 0);
         pick >= 0 && sweep->repeat_count < US_REPEATED_SETTINGS;) {
        sweep->settings[s->settings + sweep->repeat_count] = sweep->settings[pick];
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
    double size = plan->method == US_SEARCH_GRID ? us_space_grid_size(&plan->space) : plan->tries;
    if (size * plan->runs > US_MOST_TRIALS)
        return US_FAIL(
            error, "%.0f settings of %d runs each are over the limit of %d runs; take fewer steps",
            size, plan->runs, US_MOST_TRIALS);
    *sweep = (us_sweep){
        .plan = *plan,
        .search = {plan->dataset, plan->space, {{plan->level, plan->level->rules}}, 1, INFINITY},
        .setting_count = (int)size,
        .trial_count = (int)size * plan->runs,
        .best = -1};
    sweep->settings = US_NEW(pool, us_setting, sweep->setting_count + US_REPEATED_SETTINGS, error);
    sweep->trials =
        US_NEW(pool, us_trial, sweep->trial_count + US_REPEATED_SETTINGS * US_REPEATS, error);
    if (!sweep->settings || !sweep->trials)
        return false;
    if (plan->method == US_SEARCH_GRID)
        lay_out_grid(sweep);
    return true;
}

static bool search(searcher *s, us_error *error) {
    const us_sweep *sweep = s->sweep;
    switch (sweep->plan.method) {
    case US_SEARCH_ANNEAL:
        return anneal(s, error);
    case US_SEARCH_EXPLORE:
        return explore(s, error);
    default:
        return play(s, sweep->setting_count, sweep->plan.runs, "Sweeping", error);
    }
}

bool us_sweep_run(us_sweep *sweep, const us_work *work, us_error *error) {
    const us_sweep_plan *plan = &sweep->plan;
    assert(plan->aim || plan->method == US_SEARCH_GRID);
    searcher s = {.sweep = sweep,
                  .work = work,
                  .random = {~plan->dataset->settings.seed},
                  .ranked = us_alloc(sweep->setting_count, sizeof(const us_setting *), error)};
    bool ok =
        s.ranked && search(&s, error) && (!plan->aim || play_off(&s, error)) && repeat(&s, error);
    free(s.ranked);
    return ok;
}

void us_put_setting(us_text *out, const us_sweep *sweep, int setting) {
    for (int i = 0; i < sweep->plan.space.range_count; i++) {
        us_text_print(out, "%s%s=", i ? "," : "", sweep->plan.space.ranges[i].field->name);
        us_text_number(out, sweep->settings[setting].values[i], 6);
    }
}
