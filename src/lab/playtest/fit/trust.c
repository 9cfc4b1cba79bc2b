#include "lab/playtest/fit/trust.h"

#include "lab/platform/loop.h"
#include "lab/playtest/fit/calibration.h"
#include "lab/playtest/fit/moments.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/figures/forecast.h"

#include <string.h>

const char *const us_holdout_names[] = {"none", "levels", "players", "given cast"};

enum { BOTS = 100, MOST_OTHERS = 100, LEAST_RUNS = 4 };
static const double fold_effort = 0.3;

typedef struct sums {
    double route, time, pace, weight;
} sums;

typedef struct validation {
    const us_cast *cast;
    const us_trust_plan *plan;
    int cut; /* The first run of the second half of the levels. */
    const us_fit_level *level;
    uint64_t seed;
    const us_work *work;
    us_signature bots[BOTS];
    sums with_bots, with_people;
    us_trust *trust;
    us_time_gap *gaps; /* For each level. */
} validation;

static bool play_bot(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    validation *a = context;
    const us_role *role = a->cast->roles;
    for (float left = ((float)index + 0.5f) / BOTS;
         left > role->share && role + 1 < a->cast->roles + a->cast->count; role++)
        left -= role->share;
    us_playthrough_plan plan = {a->level->reader.level,
                                &a->level->reader.rules,
                                {.kind = &us_persona_player, .settings = &role->persona},
                                us_seed_for(a->seed, index),
                                us_work_may_go_on,
                                a->work};
    us_playthrough run = {0};
    us_path recorded = {0};
    bool ok = us_playthrough_play(&plan, &run, error) &&
              us_fit_level_signature(a->level, &run.path, run.finished, &recorded, &a->bots[index],
                                     error);
    us_path_free(&run.path);
    us_path_free(&recorded);
    return ok;
}

static void add_pair(sums *s, const us_signature *a, const us_signature *b, double weight) {
    int both = 0, either = 0;
    for (int word = 0; word < US_COUNT(a->route); word++) {
        both += __builtin_popcountll(a->route[word] & b->route[word]);
        either += __builtin_popcountll(a->route[word] | b->route[word]);
    }
    double time = a->value[US_SIGN_TIME] - b->value[US_SIGN_TIME];
    s->route += weight * both / either;
    s->time += weight * fabs(time);
    s->pace += weight * fabs(a->value[US_SIGN_LENGTH] - b->value[US_SIGN_LENGTH] - time);
    s->weight += weight;
}

static us_agreement agreement_of(sums s) {
    return (us_agreement){s.route / s.weight, us_exp((float)(s.time / s.weight)),
                          us_exp((float)(s.pace / s.weight))};
}

/* Sets each left-out run on one level beside the bots, and beside other players' runs there. */
static void compare_runs(validation *a, const us_fit_data *all, const bool *left_out) {
    double times[BOTS];
    double finished = 0;
    for (int bot = 0; bot < BOTS; bot++) {
        times[bot] = a->bots[bot].value[US_SIGN_TIME];
        finished += a->bots[bot].value[US_SIGN_FINISHED] / BOTS;
    }
    us_sort(times, BOTS);
    int first = a->level->first, count = a->level->count, stride = 1 + count / MOST_OTHERS;
    for (int run = first; run < first + count; run++) {
        const us_signature *own = &all->signatures[run];
        int others = 0;
        for (int other = first; other < first + count; other += stride)
            others += all->player_of_run[other] != all->player_of_run[run];
        if (!left_out[run] || others == 0)
            continue;
        for (int other = first; other < first + count; other += stride)
            if (all->player_of_run[other] != all->player_of_run[run])
                add_pair(&a->with_people, own, &all->signatures[other], 1.0 / others);
        for (int bot = 0; bot < BOTS; bot++)
            add_pair(&a->with_bots, own, &a->bots[bot], 1.0 / BOTS);
        a->trust->runs++;
        a->trust->finished += own->value[US_SIGN_FINISHED] > 0;
        a->trust->bots_finished += (finished - a->trust->bots_finished) / a->trust->runs;
        a->trust->covered += own->value[US_SIGN_TIME] >= us_reached_by(times, BOTS, 0.1) &&
                             own->value[US_SIGN_TIME] <= us_reached_by(times, BOTS, 0.9);
    }
}

static void note_time_gap(validation *a, const us_fit_data *all) {
    us_moments bots, people;
    us_moments_of(a->bots, BOTS, 0, &bots);
    us_moments_of(all->signatures + a->level->first, a->level->count, 0, &people);
    double gap = people.mean[US_SIGN_TIME] - bots.mean[US_SIGN_TIME];
    a->gaps[a->level - all->levels] =
        (us_time_gap){gap, gap, fmax(people.variance[US_SIGN_TIME], bots.variance[US_SIGN_TIME])};
}

static bool validate_cast(validation *a, const us_fit_data *all, const bool *left_out,
                          us_error *error) {
    for (a->level = all->levels; a->level < all->levels + all->level_count; a->level++) {
        bool any = false;
        for (int run = 0; run < a->level->count; run++)
            any |= left_out[a->level->first + run];
        if (!any)
            continue;
        if (!us_loop_run(a->work, &(us_loop){"Checking the bots", BOTS, a, play_bot, NULL}, error))
            return false;
        compare_runs(a, all, left_out);
        note_time_gap(a, all);
    }
    return true;
}

/* The most even cut that parts no level from one named as its variant, such as hall and hall_b;
 * 0 if every such cut leaves a side with under a fifth of the runs. */
static int choose_cut(const us_dataset *dataset) {
    int best = 0, most = dataset->run_count / 5;
    const char *before = NULL;
    for (const us_level_entry *recorded = dataset->levels;
         recorded < dataset->levels + dataset->level_count; recorded++) {
        if (recorded->count == 0)
            continue;
        int smaller = US_MIN(recorded->first, dataset->run_count - recorded->first);
        if (before && smaller > most &&
            strncmp(before, recorded->name, US_MIN(strlen(before), strlen(recorded->name))) != 0) {
            most = smaller;
            best = recorded->first;
        }
        before = recorded->name;
    }
    return best;
}

static bool validate_folds(validation *a, const us_dataset *dataset, const us_fit_data *all,
                           us_pool *pool, us_error *error) {
    bool *used = US_NEW(pool, bool, all->run_count, error),
         *left_out = US_NEW(pool, bool, all->run_count, error);
    us_cast *fitted = US_NEW(pool, us_cast, 1, error);
    if (!used || !left_out || !fitted)
        return false;
    us_holdout holdout = a->trust->holdout;
    for (int fold = 0; fold < (holdout == US_HOLDOUT_CAST ? 1 : 2); fold++) {
        for (int run = 0; run < all->run_count; run++) {
            int side = holdout == US_HOLDOUT_LEVELS ? run >= a->cut : all->player_of_run[run] % 2;
            used[run] = holdout != US_HOLDOUT_CAST && side == fold;
            left_out[run] = !used[run];
        }
        if (holdout != US_HOLDOUT_CAST) {
            us_fit_plan plan = {us_fit_data_of(dataset, used, pool, error), a->plan->prior,
                                fold_effort, a->seed, a->work};
            if (!plan.data || !us_fit_cast(&plan, fitted, error))
                return false;
            for (int i = 0; i < fitted->count * US_TRAIT_COUNT; i++)
                if (!isnan(us_trait(a->plan->set_by_hand, i % US_TRAIT_COUNT)))
                    us_trait_set(&fitted->roles[i / US_TRAIT_COUNT].persona.traits,
                                 i % US_TRAIT_COUNT,
                                 us_trait(a->plan->set_by_hand, i % US_TRAIT_COUNT));
            a->cast = fitted;
        }
        if (!validate_cast(a, all, left_out, error))
            return false;
    }
    return true;
}

bool us_trust_of(const us_trust_plan *plan, us_trust *out, us_error *error) {
    const us_dataset *dataset = plan->dataset;
    us_pool pool = {0};
    const us_fit_data *all = us_fit_data_of(dataset, NULL, &pool, error);
    validation a = {.cast = plan->given,
                    .plan = plan,
                    .cut = choose_cut(dataset),
                    .seed = ~plan->seed,
                    .work = plan->work,
                    .trust = out};
    *out = (us_trust){0};
    bool ok = all && (a.gaps = US_NEW(&pool, us_time_gap, all->level_count, error));
    if (ok && all->run_count >= LEAST_RUNS && all->player_count > 1) {
        out->holdout = plan->given ? US_HOLDOUT_CAST
                       : a.cut > 0 ? US_HOLDOUT_LEVELS
                                   : US_HOLDOUT_PLAYERS;
        ok = validate_folds(&a, dataset, all, &pool, error);
        if (ok && plan->given) {
            *plan->tested = *us_forecast_basis(&plan->given->fitted);
            plan->tested->runs = all->run_count;
            us_set_time_range(all, a.gaps, plan->tested);
        }
    }
    us_pool_free(&pool);
    if (!ok || out->runs < LEAST_RUNS) {
        *out = (us_trust){0};
        return ok;
    }
    out->bots = agreement_of(a.with_bots);
    out->people = agreement_of(a.with_people);
    us_interval finished = us_share_interval(out->finished, out->runs);
    out->good = out->bots_finished >= finished.low - 0.1 &&
                out->bots_finished <= finished.high + 0.1 &&
                out->bots.route >= 0.85 * out->people.route &&
                out->bots.time_factor <= 1.15 * out->people.time_factor &&
                out->bots.pace_factor <= 1.15 * out->people.pace_factor &&
                us_share_interval(out->covered, out->runs).high >= 0.7;
    return true;
}
