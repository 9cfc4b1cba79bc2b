#include "lab/playtest/fit/budget.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/persona.h"

enum { MOST_ROUNDS = 16, LEAST_ROUNDS = 4, LEAST_RUNS = 8, TRIAL_RUNS = 3 };
static const double runs_a_level_is_worth = 40, runs_a_game_is_worth = 40;
/* In seconds of a core, as measured on one of 2021: for a tick, for a floor in a view and all the
 * thinking that goes with it, and for each floor of the level in setting up a run. */
static const double tick_cost = 9e-7, seen_cost = 7e-8, floor_cost = 1e-8;
/* For each game: the seconds, and the bots in a round for each run's worth of people. */
static const double most_seconds = 25, runs_for_each = 32, least_runs_a_round = 320;

static double worth_alone(const us_fit_level *level) {
    return level->count / (1 + level->count / runs_a_level_is_worth);
}

double us_fit_worth(const us_fit_data *data, int level) {
    double game = 0;
    for (int i = 0; data->game_count > 1 && i < data->level_count; i++)
        game +=
            data->levels[i].game == data->levels[level].game ? worth_alone(&data->levels[i]) : 0;
    return worth_alone(&data->levels[level]) / (1 + game / runs_a_game_is_worth);
}

typedef struct meter {
    double seconds;
    int viewed_at;
} meter;

static void count_work(void *self, us_explore_match *match) {
    meter *m = self;
    m->seconds +=
        tick_cost +
        (match->viewed_at != m->viewed_at ? seen_cost * us_floor_set_count(&match->viewed) : 0);
    m->viewed_at = match->viewed_at;
}

static bool cost_of_a_run(const us_fit_level *level, const us_persona *persona, const us_work *work,
                          double *seconds, us_error *error) {
    meter m = {0, -1};
    us_playthrough run = {.watch = count_work, .watcher = &m};
    us_playthrough_plan plan = {
        level->reader.level, &level->rules, {.kind = &us_persona_player, .settings = persona}, 0,
        us_work_may_go_on,   work};
    bool ok = true;
    double played = 0;
    for (; ok && plan.seed < TRIAL_RUNS; plan.seed++) {
        ok = us_playthrough_play(&plan, &run, error);
        played += ok ? us_path_duration(&run.path) : 0;
    }
    us_path_free(&run.path);
    /* The bots will come to play for as long as the people did. */
    *seconds = m.seconds / TRIAL_RUNS * fmax(TRIAL_RUNS * level->mean_seconds / (played + 1), 1) +
               floor_cost * (double)us_grid_size(&level->reader.level->grid);
    return ok;
}

bool us_fit_budget_for(const us_fit_data *data, const us_persona *persona, double effort,
                       const us_work *work, us_fit_budget *out, us_pool *pool, us_error *error) {
    if (!(out->runs = US_NEW(pool, int, data->level_count, error)))
        return false;
    double worth = 0, cost = 0, least_cost = 0;
    for (int i = 0; i < data->level_count; i++) {
        double seconds;
        if (!cost_of_a_run(&data->levels[i], persona, work, &seconds, error))
            return false;
        double own = us_fit_worth(data, i);
        worth += own;
        cost += own * seconds;
        least_cost += LEAST_RUNS * seconds;
    }
    double seconds = effort * most_seconds * data->game_count;
    out->rounds = (int)US_CLAMP(seconds / least_cost / 2, LEAST_ROUNDS, MOST_ROUNDS);
    double for_each = fmin(effort * fmax(runs_for_each, least_runs_a_round / worth),
                           seconds / out->rounds / cost);
    for (int i = 0; i < data->level_count; i++)
        out->runs[i] = (int)fmax(for_each * us_fit_worth(data, i), LEAST_RUNS);
    return true;
}
