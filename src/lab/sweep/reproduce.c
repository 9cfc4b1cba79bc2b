/*
 * The thesis plays each point of its grid once and takes the nearest run, which rewards a lucky
 * run as much as good settings. Here that round only draws up a shortlist. A second plays the
 * shortlist on several seeds, with other rates of turning and deciding, since 5.9 blames those
 * for the styles that it missed. A third measures the winners on seeds that had no say.
 *
 * Candidates are ranked by how near their mean features lie to a style's centre. The mean distance
 * between runs would favour whichever robot varies least, whatever the style.
 */
#include "lab/sweep/reproduce.h"

#include "lab/platform/loop.h"
#include "lab/sweep/classic_grid.h"
#include "runtime/base/random.h"
#include "runtime/playtest/explore/playthrough.h"

#include <stdlib.h>

enum {
    MOST_SITES = 6,     /* The search plays the levels with the most runs. */
    MOST_MEMBERS = 200, /* Of a style, to measure distances to. */
    SHORTLIST = 4,
    FINAL_RUNS = 12, /* For each candidate, over all levels. */
    CHECK_RUNS = 24
};

const char *const us_match_names[] = {"unknown", "close", "rough", "poor"};

static const float turn_rates[] = {60, 360}, decision_times[] = {1, 7};
/* Times the style's own mean speed: the robot loses more or less of it to turning. */
static const float paces[] = {1.1f, 1.7f};

typedef struct candidate {
    us_classic_settings settings;
    us_measures mean;
    double gap[US_MOST_STYLES]; /* The mean distance from its runs to each style's. */
    uint32_t taken;             /* The styles that have picked it already. */
} candidate;

typedef struct trial {
    us_playthrough playthrough;
    us_path recorded;
    us_measures features;
} trial;

typedef struct search {
    const us_dataset *dataset;
    const us_work *work;
    const us_level_entry *levels[MOST_SITES];
    us_explore_rules rules[MOST_SITES];
    int level_count;
    const us_measures *members[US_MOST_STYLES][MOST_MEMBERS];
    int member_count[US_MOST_STYLES];
    trial *trials;

    /* The round under way. */
    candidate *candidates;
    int runs_each;
    uint64_t seed;
} search;

static void choose_levels(search *s) {
    const us_dataset *dataset = s->dataset;
    for (const us_level_entry *entry = dataset->levels;
         entry < dataset->levels + dataset->level_count; entry++) {
        if (entry->count == 0)
            continue;
        int place = US_MIN(s->level_count, MOST_SITES - 1);
        if (s->level_count == MOST_SITES && s->levels[place]->count >= entry->count)
            continue;
        for (; place > 0 && s->levels[place - 1]->count < entry->count; place--)
            s->levels[place] = s->levels[place - 1];
        s->levels[place] = entry;
        s->level_count = US_MIN(s->level_count + 1, MOST_SITES);
    }
    /* A run that goes on much longer than anyone's is already like no style. */
    for (int i = 0; i < s->level_count; i++) {
        double longest = 1;
        for (int run = 0; run < s->levels[i]->count; run++)
            longest = fmax(longest, dataset->measures[s->levels[i]->first + run].of[US_TIME]);
        s->rules[i] = s->levels[i]->rules;
        s->rules[i].time_limit = (float)fmin(s->rules[i].time_limit, 1.5 * longest);
    }
}

/* Spread evenly over each style's runs. */
static void choose_members(search *s) {
    const us_styles *styles = s->dataset->styles;
    int64_t passed[US_MOST_STYLES] = {0};
    for (int run = 0; run < styles->run_count; run++) {
        int style = styles->of_run[run];
        if (passed[style]++ * MOST_MEMBERS >=
            (int64_t)s->member_count[style] * styles->styles[style].size)
            s->members[style][s->member_count[style]++] = &s->dataset->features[run];
    }
}

static double summed_distance(const search *s, int style, const us_measures *features) {
    double sum = 0;
    for (int i = 0; i < s->member_count[style]; i++)
        sum += us_feature_distance(features, s->members[style][i]);
    return sum;
}

static bool play_trial(void *context, size_t index, int slot, us_error *error) {
    const search *s = context;

    int place = (int)(index % s->runs_each) % s->level_count;
    const us_level_entry *entry = s->levels[place];
    trial *t = &s->trials[slot];
    us_playthrough_plan plan = {
        .level = entry->level,
        .rules = &s->rules[place],
        .player = {.kind = &us_classic, .settings = &s->candidates[index / s->runs_each].settings},
        .seed = us_seed_for(s->seed, index),
        .may_go_on = us_work_may_go_on,
        .context = s->work};
    us_measures measures;
    return us_playthrough_play(&plan, &t->playthrough, error) &&
           us_resolution_apply(entry->resolution, &t->playthrough.path, &t->recorded, error) &&
           us_dataset_measure(s->dataset, entry, &t->recorded, t->playthrough.finished, &measures,
                              &t->features, error);
}

static bool score_trial(void *context, size_t index, int slot, us_error *error) {
    (void)error;
    search *s = context;
    candidate *c = &s->candidates[index / s->runs_each];
    const us_measures *features = &s->trials[slot].features;
    /* Where a few people happen to agree closely, one measure would otherwise drown the rest. */
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        c->mean.of[m] += US_CLAMP(features->of[m], -1, 1) / s->runs_each;
    for (int style = 0; style < s->dataset->styles->count; style++)
        c->gap[style] +=
            summed_distance(s, style, features) / s->member_count[style] / s->runs_each;
    return true;
}

/* Plays each candidate at least `runs` times, and equally often on each level. */
static bool play_round(search *s, const char *label, candidate *candidates, int count, int runs,
                       us_error *error) {
    s->candidates = candidates;
    s->runs_each = ((runs - 1) / s->level_count + 1) * s->level_count;
    s->seed = us_seed_for(s->seed, 0);
    us_loop loop = {label, (size_t)count * s->runs_each, s, play_trial, score_trial};
    return us_loop_run(s->work, &loop, error);
}

/* The candidate nearest a style, which is then passed over for that style. */
static us_classic_settings take_best(const search *s, candidate *candidates, int count, int style) {
    int best = 0;
    double least = INFINITY;
    for (int i = 0; i < count; i++) {
        double distance =
            us_feature_distance(&candidates[i].mean, &s->dataset->styles->styles[style].centre);
        if (distance < least && !(candidates[i].taken >> style & 1)) {
            least = distance;
            best = i;
        }
    }
    candidates[best].taken |= 1u << style;
    return candidates[best].settings;
}

enum { VARIANTS = US_COUNT(turn_rates) * US_COUNT(decision_times) * US_COUNT(paces) };

/* As a share of the rules' speed. */
static float pace_of(const us_dataset *dataset, int style) {
    double cells = 0, seconds = 1e-9;
    for (int i = 0; i < dataset->run_count; i++)
        if (dataset->styles->of_run[i] == style) {
            cells += us_path_length(&dataset->runs[i].path);
            seconds += us_path_duration(&dataset->runs[i].path);
        }
    return (float)(cells / seconds / dataset->rules.speed);
}

static int add_variants(candidate *finalists, int count, us_classic_settings settings,
                        float own_pace) {
    for (int turn = 0; turn < US_COUNT(turn_rates); turn++)
        for (int decision = 0; decision < US_COUNT(decision_times); decision++)
            for (int pace = 0; pace < US_COUNT(paces); pace++) {
                settings.turn_rate = turn_rates[turn];
                settings.decide_every = decision_times[decision];
                settings.pace = US_CLAMP(roundf(100 * paces[pace] * own_pace) / 100, 0.01f, 1);
                finalists[count++].settings = settings;
            }
    return count;
}

static bool play_rounds(search *s, us_reproduction *out, us_pool *pool, us_error *error) {
    int styles = s->dataset->styles->count, count = 0;
    candidate *grid = US_NEW(pool, candidate, US_GRID_SIZE, error);
    candidate *finalists = US_NEW(pool, candidate, (size_t)styles * SHORTLIST * VARIANTS, error);
    candidate *winners = US_NEW(pool, candidate, styles, error);
    if (!grid || !finalists || !winners)
        return false;

    /* Deciding often suits one end of the grid and seldom the other, so neighbours take turns. */
    for (int i = 0; i < US_GRID_SIZE; i++) {
        grid[i].settings = us_classic_grid_point(us_classic_defaults(), us_grid_memories, i);
        grid[i].settings.turn_rate = turn_rates[i % 2];
        grid[i].settings.decide_every = decision_times[i % 2];
    }
    if (!play_round(s, "Trying the robot's settings", grid, US_GRID_SIZE, 1, error))
        return false;

    for (int i = 0; i < styles * SHORTLIST; i++)
        count = add_variants(finalists, count, take_best(s, grid, US_GRID_SIZE, i % styles),
                             pace_of(s->dataset, i % styles));
    if (!play_round(s, "Refining the best settings", finalists, count, FINAL_RUNS, error))
        return false;

    for (int style = 0; style < styles; style++)
        winners[style].settings = take_best(s, finalists, count, style);
    if (!play_round(s, "Checking the chosen settings", winners, styles, CHECK_RUNS, error))
        return false;

    for (int style = 0; style < styles; style++) {
        int members = s->member_count[style];
        double sum = 0;
        for (int i = 0; i < members; i++)
            sum += summed_distance(s, style, s->members[style][i]);
        double gap = winners[style].gap[style],
               spread = members > 1 ? sum / (members * (members - 1)) : NAN;
        us_closeness match = gap <= 1.25 * spread ? US_MATCH_CLOSE
                             : gap <= 2 * spread  ? US_MATCH_ROUGH
                                                  : US_MATCH_POOR;
        out[style] = (us_reproduction){winners[style].settings, gap, spread,
                                       spread > 0 ? match : US_MATCH_UNKNOWN};
    }
    return true;
}

bool us_reproduce_styles(const us_dataset *dataset, const us_work *work, us_reproduction *out,
                         us_error *error) {
    us_pool pool = {0};
    int slots = us_loop_slots(work);
    search *s = US_NEW(&pool, search, 1, error);
    trial *trials = US_NEW(&pool, trial, slots, error);
    bool ok = s && trials;
    if (ok) {
        s->dataset = dataset;
        s->work = work;
        s->trials = trials;
        s->seed = ~dataset->settings.seed;
        choose_levels(s);
        choose_members(s);
        ok = s->level_count > 0 ? play_rounds(s, out, &pool, error)
                                : US_FAIL(error, "there are no runs to reproduce");
    }
    for (int i = 0; trials && i < slots; i++) {
        us_path_free(&trials[i].playthrough.path);
        us_path_free(&trials[i].recorded);
    }
    us_pool_free(&pool);
    return ok;
}
