#include "runtime/playtest/stages.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/findings/trap.h"
#include "runtime/playtest/warnings.h"

#include <assert.h>
#include <stdlib.h>

void us_run_record_free(us_run_record *record) {
    us_path_free(&record->playthrough.path);
    us_run_events_free(&record->events);
    free(record->visits.of);
    record->visits = (us_goal_visits){0};
}

static bool list_reachable(us_playtest *test, us_error *error) {
    const us_grid *floor = &test->reach.floor;
    bool *cells = US_NEW(&test->pool, bool, (size_t)floor->width * floor->height, error);
    for (int y = 0; cells && y < floor->height; y++)
        for (int x = 0; x < floor->width; x++)
            cells[y * floor->width + x] = us_grid_open(floor, (us_cell){x, y});
    test->result.reachable = cells;
    return cells != NULL;
}

/* The proof knows of ways that the reach does not, such as by dying. */
static bool prove(us_playtest *test, us_error *error) {
    const us_level *level = test->level;
    const us_prover *prover = &test->prover;
    if (!us_prove(&test->prover, level, &test->rules, 1, &test->pool, error) ||
        !(test->reachable = US_NEW(&test->pool, bool, level->target_count, error)))
        return false;
    bool is_told =
        prover->proof.all_unreachable || (prover->proof.completable == US_PROVED_YES &&
                                          us_explore_obstacle(level, test->reach.targets) >= 0);
    for (int i = 0; i < level->target_count; i++)
        test->reachable[i] = is_told ? prover->reached[i] : test->reach.targets[i];
    test->result.proof = &prover->proof;
    test->result.can_be_finished =
        !prover->has_no_way && us_explore_obstacle(level, test->reachable) < 0;
    return true;
}

/* A level that nobody can finish is still played, as bots show how players would fare there. */
static bool examine_level(us_playtest *test, const us_level *level, const us_explore_rules *rules,
                          us_error *error) {
    us_playtest_summary *result = &test->result;
    test->level = result->level = level;
    result->rules = &test->rules;
    if (!us_explore_can_start(level, rules, &test->rules, error) ||
        !us_reach_find(&test->reach, level, &test->rules, 0, &test->pool, error) ||
        !prove(test, error))
        return false;
    result->cut_off = 1 - (double)test->reach.floor_count / level->floor_count;
    test->scope = us_scope_of(level, &test->rules);
    test->tiling = us_tiling_create(level, &test->rules, &test->reach, &test->pool, error);
    return test->tiling && list_reachable(test, error) &&
           us_least_seconds(level, &test->rules, &result->least_seconds, error);
}

us_playtest *us_playtest_open(const us_level *level, const us_explore_rules *rules,
                              us_error *error) {
    us_playtest *test = us_alloc(1, sizeof *test, error);
    if (test && examine_level(test, level, rules, error))
        return test;
    us_playtest_free(test);
    return NULL;
}

static bool list_targets(us_playtest *test, us_error *error) {
    const us_level *level = test->level;
    us_playtest_target *targets =
        US_NEW(&test->pool, us_playtest_target, level->target_count, error);
    const us_playtest_target **list =
        US_NEW(&test->pool, const us_playtest_target *, level->target_count, error);
    if (!targets || !list)
        return false;
    for (int i = 0; i < level->target_count; i++) {
        const us_target *t = &level->targets[i];
        targets[i] = (us_playtest_target){t->kind,
                                          t->number,
                                          t->name,
                                          t->cell.x,
                                          t->cell.y,
                                          test->reachable[i],
                                          us_grid_height(&level->grid, t->floor),
                                          us_grid_storey(&level->grid, t->floor)};
        list[i] = &targets[i];
    }
    test->result.targets = list;
    test->result.target_count = level->target_count;
    return true;
}

static bool list_warnings(us_playtest *test, us_error *error) {
    const us_level *level = test->level;
    us_level_warnings own;
    if (!us_level_warnings_of(level, &test->rules, test->reachable, test->prover.has_no_way, &own,
                              &test->pool, error))
        return false;
    int count = own.count + level->warning_count;
    const char **warnings = US_NEW(&test->pool, const char *, count, error);
    for (int i = 0; warnings && i < count; i++)
        warnings[i] = i < own.count ? own.of[i] : level->warnings[i - own.count];
    test->result.warnings = warnings;
    test->result.warning_count = count;
    return warnings != NULL;
}

/* The result points at the sums themselves, so that summing up has nothing to copy. */
static void lay_out_result(us_playtest *test) {
    us_playtest_summary *result = &test->result;
    result->secret_count = us_count_mechanisms(test->level, US_SECRET);
    if (test->tiling->is_dangerous || result->secret_count > 0)
        result->danger = &test->tolls.means;
    for (int i = 0; i < test->lineup->count; i++) {
        const us_part *part = &test->lineup->parts[i];
        test->parts[i] =
            (us_persona_figures){.name = part->name,
                                 .share = part->share,
                                 .targets = test->part_targets + (size_t)i * result->target_count,
                                 .danger = result->danger ? &test->part_tolls[i].means : NULL};
        test->listed_parts[i] = &test->parts[i];
    }
    test->heat = us_heat_map_of(&test->tally->heat);
    test->heat.saw = test->counts.totals + us_event_slot(test->tiling, US_EVENT_SAW, 0);
    if (test->tiling->is_dangerous)
        test->heat.died = test->counts.totals + us_event_slot(test->tiling, US_EVENT_DIED, 0);
    test->heat.mostly_unseen = test->findings.mostly_unseen;
    result->runs_wanted = test->tally->most_runs;
    result->figures = &test->tally->figures;
    result->personas = test->listed_parts;
    result->persona_count = test->lineup->count;
    result->heat = &test->heat;
    result->findings = test->findings.listed;
}

bool us_playtest_begin(us_playtest *test, const us_lineup *lineup, uint64_t seed, int most_runs,
                       us_error *error) {
    assert(lineup->count > 0 && most_runs > 0);
    us_pool *pool = &test->pool;
    test->lineup = lineup;
    test->seed = seed;
    test->part_of_run = US_NEW(pool, int, most_runs, error);
    test->part_targets =
        US_NEW(pool, us_arrivals, (size_t)lineup->count * test->level->target_count, error);
    test->tally = us_tally_create(test->tiling, most_runs, pool, error);
    if (!test->part_of_run || !test->part_targets || !test->tally ||
        !us_event_counts_create(&test->counts, test->tiling, lineup->count, most_runs, pool,
                                error) ||
        !us_findings_create(&test->findings, test->tiling, pool, error) ||
        !us_pacing_tally_create(&test->pacing, test->tiling, pool, error) ||
        !list_targets(test, error) || !list_warnings(test, error))
        return false;
    us_lineup_deal(lineup, most_runs, test->part_of_run);
    lay_out_result(test);
    return true;
}

typedef struct watchers {
    us_event_watcher events;
    us_goal_watcher goals;
    us_trap_watcher traps;
} watchers;

static void watch(void *context, us_explore_match *match) {
    watchers *w = context;
    us_event_watcher_tick(&w->events, match);
    us_goal_watcher_tick(&w->goals, match);
    us_trap_watcher_tick(&w->traps, match);
}

/* The seed takes nothing from the level, so it plays the same under any name and in any company. */
us_playthrough_plan us_playtest_plan(const us_playtest *test, int run) {
    assert(run >= 0 && run < test->tally->most_runs);
    return (us_playthrough_plan){.level = test->level,
                                 .rules = &test->rules,
                                 .player = test->lineup->parts[test->part_of_run[run]].player,
                                 .seed = us_seed_for(test->seed, run)};
}

bool us_playtest_play(const us_playtest *test, int run, us_run_record *record,
                      bool (*may_go_on)(const void *context, us_error *error), const void *context,
                      us_error *error) {
    us_playthrough_plan plan = us_playtest_plan(test, run);
    plan.may_go_on = may_go_on;
    plan.context = context;
    watchers w = {
        .goals = {.goals = &test->pacing.goals, .visits = &record->visits, .events = &w.events}};
    record->playthrough.watch = watch;
    record->playthrough.watcher = &w;
    bool ok = us_event_watcher_create(&w.events, &record->events, test->tiling, &test->counts.gaps,
                                      error) &&
              us_goal_visits_clear(&record->visits, &test->pacing.goals, error) &&
              us_trap_watcher_create(&w.traps, &test->prover, error) &&
              us_playthrough_play(&plan, &record->playthrough, error) &&
              (record->playthrough.finished || us_note_trap(&w.traps, &record->events)) &&
              /* Nothing in a trap is new for long, and that time is the trap's doing. */
              us_event_watcher_sum_lulls(&w.events, w.traps.trapped_at, error);
    record->playthrough.watcher = NULL;
    us_event_watcher_free(&w.events);
    us_trap_watcher_free(&w.traps);
    return ok;
}

void us_playtest_count(us_playtest *test, int run, const us_run_record *record) {
    assert(run == test->result.runs_played);
    const us_playthrough *played = &record->playthrough;
    int part = test->part_of_run[run];
    us_tally_add(test->tally,
                 &(us_tallied_run){part, &played->path, played->finished, played->found_at});
    us_event_counts_add(&test->counts, &record->events, part, played->finished);
    const us_proof_way *way = test->result.proof->way;
    us_pacing_tally_add(&test->pacing, &record->visits,
                        played->finished && way && way->length >= 1
                            ? test->tally->lengths[run] / (float)way->length
                            : INFINITY);
    us_tolls_add(&test->tolls, played->toll);
    us_tolls_add(&test->part_tolls[part], played->toll);
    test->result.runs_played++;
}

void us_playtest_sum_up(us_playtest *test) {
    us_playtest_summary *result = &test->result;
    if (result->runs_played == 0)
        return;
    us_figures_update(test->tally);
    test->heat.runs = result->runs_played;
    result->seen = us_mean_seen(&test->counts);
    us_arrivals *next = test->part_targets;
    for (int part = 0; part < result->persona_count; part++) {
        test->parts[part].finish = us_arrivals_of(test->tally, part, US_THE_FINISH);
        for (int target = 0; target < result->target_count; target++)
            *next++ = us_arrivals_of(test->tally, part, target);
    }
    us_findings_update(&test->findings, test->tally, &test->counts);
    result->finding_count = test->findings.count;
    result->pacing = us_pacing_tally_update(&test->pacing);
    if (!test->lineup->fitted)
        return;
    us_forecast_make(result, test->lineup->fitted, test->scope, NULL, &test->forecast);
    result->forecast = &test->forecast.forecast;
}
