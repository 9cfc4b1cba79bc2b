#include "lab/sweep/analysis.h"

static int most_typical(const us_dataset *dataset, const us_run_subset *subset, int style) {
    const us_measures *centre = &dataset->styles->styles[style].centre;
    int best = subset->runs[0];
    for (int i = 1; i < subset->count; i++)
        if (us_feature_distance(&dataset->features[subset->runs[i]], centre) <
            us_feature_distance(&dataset->features[best], centre))
            best = subset->runs[i];
    return best;
}

static bool find_stand_ins(us_sweep_analysis *s, const us_work *work, us_pool *pool,
                           us_error *error) {
    const us_sweep *sweep = &s->sweep;
    const us_dataset *dataset = sweep->plan.dataset;

    us_describe_styles(dataset, s->descriptions);
    for (int style = 0; style < dataset->styles->count; style++) {
        us_run_subset subset =
            us_run_subset_of(dataset, sweep->plan.level->first, sweep->plan.level->count, style);
        if (subset.count == 0)
            continue;
        us_stand_in *stand_in = &s->stand_ins[s->stand_in_count++];
        stand_in->style = style;
        stand_in->typical_run = most_typical(dataset, &subset, style);
        stand_in->likeness = us_nearest_trials(sweep, &subset);
        if (!us_trial_replay(&sweep->search, sweep->settings,
                             &sweep->trials[stand_in->likeness.trial], &stand_in->nearest, work,
                             error) ||
            !us_trial_replay(&sweep->search, sweep->settings,
                             &sweep->trials[stand_in->likeness.twin_trial], &stand_in->twin, work,
                             error))
            return false;
    }
    s->random = US_NEW(pool, us_random_check, 1, error);
    if (s->random)
        us_check_against_random(sweep, s->random);
    return s->random != NULL;
}

static bool project(us_sweep_analysis *s, us_pool *pool, us_error *error) {
    const us_sweep *sweep = &s->sweep;
    const us_level_entry *level = sweep->plan.level;

    int count = sweep->trial_count + sweep->repeat_count * US_REPEATS;
    us_measures *bots = US_NEW(pool, us_measures, count, error);
    if (!bots)
        return false;
    for (int i = 0; i < count; i++)
        bots[i] = sweep->trials[i].features;
    /* One person's run spans no plane. */
    bool on_people = level->count > 1;
    int columns = sweep->plan.dataset->list.count;
    us_cloud people = us_feature_cloud(
                 level->count > 0 ? sweep->plan.dataset->features + level->first : NULL,
                 level->count, columns),
             searched = us_feature_cloud(bots, sweep->trial_count, columns);
    return us_pca_fit(&s->pca, on_people ? &people : &searched, pool, error) &&
           (s->people_points = us_pca_plane(&s->pca, people, pool, error)) &&
           (s->trial_points =
                us_pca_plane(&s->pca, us_feature_cloud(bots, count, columns), pool, error)) &&
           (!s->random ||
            (s->random_points = us_pca_plane(
                 &s->pca, us_feature_cloud(s->random->features, US_RANDOM_FEATURES, columns), pool,
                 error)));
}

bool us_sweep_analyse(us_sweep_analysis *s, const us_work *work, us_pool *pool, us_error *error) {
    return (!s->sweep.plan.aim || find_stand_ins(s, work, pool, error)) && project(s, pool, error);
}

void us_sweep_analysis_free(us_sweep_analysis *s) {
    for (int i = 0; i < s->stand_in_count; i++) {
        us_path_free(&s->stand_ins[i].nearest.path);
        us_path_free(&s->stand_ins[i].twin.path);
    }
}
