/* understudy sweep: a search of a bot's settings on one level. */
#include "lab/command/command.h"
#include "lab/dataset/options.h"
#include "lab/shards/merge.h"
#include "lab/shards/options.h"
#include "lab/statistics/clusters/options.h"
#include "lab/styles/options.h"
#include "lab/sweep/sweeping.h"

static const char *const tables[] = {"trials.csv", "settings.csv", "runs.csv"};

/* The centre of the people's runs on the level, or of those in the style that was asked for. */
static bool take_aim(us_sweeping *s, us_sweep_plan *plan, us_error *error) {
    const us_dataset *dataset = plan->dataset;
    us_level_entry *level = plan->level;
    int style = s->options->style, count = 0;
    if (level->count == 0) {
        if (s->options->people.count > 0)
            return US_FAIL(error,
                           "%s: none of the people played this level, so there is nothing to come "
                           "near; leave out --people",
                           level->source);
        level->skeleton = us_skeleton_create(level->level, &s->inputs.pool, error);
        return level->skeleton || US_FAIL_AT(error, "%s", level->source);
    }
    if (!us_inputs_check_style(&s->inputs, style, error))
        return false;
    for (int i = level->first; i < level->first + level->count; i++)
        if (style == 0 || dataset->styles->of_run[i] == style - 1) {
            count++;
            for (int m = 0; m < US_MEASURE_COUNT; m++)
                s->aim.of[m] += (dataset->features[i].of[m] - s->aim.of[m]) / count;
        }
    plan->aim = &s->aim;
    return count > 0 ||
           US_FAIL(error, "--style %d: nobody played \"%s\" in that style; choose another", style,
                   level->name);
}

static int most_typical(const us_dataset *dataset, const us_run_subset *subset, int style) {
    const us_measures *centre = &dataset->styles->styles[style].centre;
    int best = subset->runs[0];
    for (int i = 1; i < subset->count; i++)
        if (us_feature_distance(&dataset->features[subset->runs[i]], centre) <
            us_feature_distance(&dataset->features[best], centre))
            best = subset->runs[i];
    return best;
}

static bool find_stand_ins(us_sweeping *s, us_error *error) {
    const us_sweep *sweep = &s->sweep;
    const us_dataset *dataset = sweep->plan.dataset;
    const us_work *work = &s->options->call.work;
    us_portray_styles(dataset, s->portraits);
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
    s->random = US_NEW(&s->inputs.pool, us_random_check, 1, error);
    if (s->random)
        us_check_against_random(sweep, s->random);
    return s->random != NULL;
}

static bool project(us_sweeping *s, us_error *error) {
    const us_sweep *sweep = &s->sweep;
    const us_level_entry *level = sweep->plan.level;
    us_pool *pool = &s->inputs.pool;
    int count = sweep->trial_count + sweep->repeat_count * US_REPEATS;
    us_measures *bots = US_NEW(pool, us_measures, count, error);
    if (!bots)
        return false;
    for (int i = 0; i < count; i++)
        bots[i] = sweep->trials[i].features;
    /* One person's run spans no plane. */
    bool on_people = level->count > 1;
    const double *people =
        level->count > 0 ? (const double *)(sweep->plan.dataset->features + level->first) : NULL;
    us_cloud fitted = {on_people ? level->count : sweep->trial_count,
                       on_people ? people : (const double *)bots, US_MEASURE_COUNT, NULL, NULL};
    return us_pca_fit(&s->pca, &fitted, pool, error) &&
           (s->people_points = us_pca_plane(&s->pca, people, level->count, pool, error)) &&
           (s->trial_points = us_pca_plane(&s->pca, (const double *)bots, count, pool, error)) &&
           (!s->random ||
            (s->random_points = us_pca_plane(&s->pca, (const double *)s->random->features,
                                             US_RANDOM_FEATURES, pool, error)));
}

static bool finish(us_sweeping *s, us_error *error) {
    if ((s->options->call.merge && !us_sweeping_take_shards(s, error)) ||
        !us_sweep_run(&s->sweep, &s->work, error) ||
        (s->sweep.plan.aim && !find_stand_ins(s, error)) || !project(s, error))
        return false;
    us_sweeping_answer(s);
    us_sweeping_report(s);
    us_sweeping_tabulate(s);
    return us_results_deliver(&s->results, error);
}

static bool run_sweep(const void *given, us_error *error) {
    const us_sweep_options *options = given;
    us_sweeping s = {.options = options, .work = options->call.work};
    us_inputs *inputs = &s.inputs;
    us_sweep_plan plan;
    bool ok = us_inputs_load(inputs, &options->input, options->call.arguments, options->people,
                             false, &options->call.work, error) &&
              us_inputs_check_playable(inputs, error) && us_sweeping_plan(&s, &plan, error) &&
              us_merger_protect(options->call.merge, &inputs->files, &inputs->pool, error) &&
              us_inputs_limit_threads(inputs, &s.work, error) &&
              (options->shard.count || us_results_open(&s.results, &options->call, tables,
                                                       US_COUNT(tables), inputs->files, error)) &&
              us_inputs_analyse(inputs, options->styles, &options->call.work, error) &&
              take_aim(&s, &plan, error) &&
              us_sweep_lay_out(&s.sweep, &plan, &inputs->pool, error) &&
              (options->shard.count ? us_sweeping_play_shard : finish)(&s, error);
    for (int i = 0; i < s.stand_in_count; i++) {
        us_path_free(&s.stand_ins[i].nearest.path);
        us_path_free(&s.stand_ins[i].twin.path);
    }
    us_results_close(&s.results);
    us_inputs_free(inputs);
    return ok;
}

static bool check_options(const void *given, us_error *error) {
    const us_sweep_options *options = given;
    const us_call *call = &options->call;
    bool grid = options->search == US_SEARCH_GRID;
    return us_grouping_options_check(call, &options->styles.grouping, error) &&
           us_option_needs(call, "shard", grid,
                           "--search grid, as the other searches depend on earlier results",
                           error) &&
           us_option_needs(call, "evaluations", !grid, "--search anneal or explore", error) &&
           us_option_needs(call, "search", grid || options->people.count > 0,
                           "--people to come near, unless it is grid", error);
}

#define US_OPTIONS us_sweep_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_people_option, people)},
    {US_SHARED(us_levels_option, input)},
    {US_SHARED(us_rules_option, input.rules)},
    {US_SHARED(us_cast_option, input)},
    {"bot", "BOT",
     "persona, classic or animat, then perhaps :KEY=VALUE,...; see \"understudy help NAME\"",
     US_TAKE(us_take_text, bot), .suggestions = "persona classic animat"},
    {"vary", "RANGE", "A setting and its values: alpha=0:1:11 or memory=30,90; up to four times",
     US_TAKE(us_take_another, ranges), .kinds = US_REPEATED},
    {"search", "NAME", "grid; or, with --people, anneal or explore (grid)",
     US_TAKE(us_take_word, search), .words = us_search_names},
    {"evaluations", "N", "Settings for anneal or explore to try (150)",
     US_TAKE_WHOLE(tries, 3, US_MOST_TRIALS), .initial = "150"},
    {"runs", "N", "Runs of each setting (10, or 2 for classic)",
     US_TAKE_WHOLE(runs, 1, US_MOST_TRIALS)},
    {US_SHARED(us_one_style_option, style)},
    {US_SHARED(us_grouping_options, styles.grouping)},
    {US_SHARED(us_style_options, styles)},
    {US_SHARED(us_shard_option, shard)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_sweep_command = {
    .name = "sweep",
    .argument = "LEVEL",
    .summary = "Search a bot's settings, and show what each one does",
    .details =
        "DIR gets report.html, summary.json, settings.csv, trials.csv (a row a run) and runs.csv.\n"
        "With --people, it finds the setting and the runs that are most like theirs. Unless told\n"
        "otherwise it varies a persona's randomness, curiosity and memory, or classic's alpha, "
        "beta\n"
        "and memory.",
    .options = option_table,
    .size = sizeof(us_sweep_options),
    .check = check_options,
    .run = run_sweep,
};
