/*
 * Plays the levels of a set with bots, and puts people's logged paths through the same code for
 * events, so that an event means the same for both. Prints a line of JSON for each level, which
 * findings.py scores. usage: findings_replay RUNS PEOPLE.csv LEVELS RULES.json [CAST]
 */
#include "lab/dataset/load.h"
#include "lab/text/json.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/outcome.h"
#include "runtime/playtest/stages.h"

#include <stdio.h>
#include <stdlib.h>

/* Between samples a player is taken to go straight, and with no heading to face that way. */
static void put_player(us_explore_match *match, const us_sample *from, const us_sample *to,
                       double time) {
    float part = to->t > from->t && !to->jumped ? (float)((time - from->t) / (to->t - from->t)) : 1;
    us_vec at = us_between(from->at, to->at, US_MIN(part, 1));
    if (us_flat_open(&match->visit.level.grid, us_cell_at(at)))
        match->state.position = at;
    if (!isnan(from->heading) && !isnan(to->heading))
        match->state.heading =
            us_wrap_degrees(from->heading + part * us_turn_between(from->heading, to->heading));
    else if (us_distance(from->at, to->at) > 0)
        match->state.heading = us_heading(us_subtract(to->at, from->at));
}

static void follow(us_explore_match *match, us_event_watcher *watcher, const us_path *path,
                   const float *found_at) {
    const us_sample *first = path->samples, *last = first + path->count - 1, *to = first;
    for (bool over = false; !over; match->state.ticks++) {
        double time = fmin(first->t + match->state.ticks * match->tick, last->t);
        while (to->t < time)
            match->teleports += (int)(++to)->jumped;
        put_player(match, to > first ? to - 1 : to, to, time);
        for (int i = 0; i < match->visit.level.target_count; i++)
            if (match->visit.found_at[i] < 0 && found_at[i] <= time - first->t)
                us_visit_take(&match->visit, i, match->state.ticks);
        over = time == last->t;
        us_event_watcher_tick(watcher, match);
    }
}

static bool count_person(const us_level_entry *entry, const us_run *run, us_tally *tally,
                         us_event_counts *counts, us_error *error) {
    float found_at[US_MOST_TARGETS];
    bool finished = us_run_outcome(entry->level, &entry->rules, run, found_at);
    us_run_events events = {0};
    us_event_watcher watcher = {0};
    us_explore_match *match = us_explore()->create(&entry->rules, entry->level, 0, error);
    bool ok =
        match && us_event_watcher_create(&watcher, &events, counts->tiling, &counts->gaps, error);
    if (ok) {
        follow(match, &watcher, &run->path, found_at);
        us_tally_add(tally, &(us_tallied_run){0, &run->path, finished, found_at});
        us_event_counts_add(counts, &events, 0, finished);
    }
    us_event_watcher_free(&watcher);
    us_run_events_free(&events);
    us_explore()->destroy(match);
    return ok;
}

static json_t *counts_json(const int *counts, int length) {
    json_t *list = json_array();
    for (int i = 0; i < length; i++)
        list = us_json_push(list, json_integer(counts[i]));
    return list;
}

static json_t *event_json(const us_event_counts *counts, us_event event, int places) {
    return counts_json(counts->totals + us_event_slot(counts->tiling, event, 0), places);
}

static json_t *players_json(us_tally *tally, const us_event_counts *counts) {
    const us_figures *figures = us_figures_update(tally);
    int targets = tally->level->target_count, tiles = counts->tiling->count;
    json_t *found_at = json_array();
    for (int i = 0; i < tally->count * targets; i++)
        found_at = us_json_push(found_at, us_json_number(tally->found_at[i]));
    return json_pack("{si so si so so so so so so}", "runs", tally->count, "median",
                     us_json_number(figures->finish.by[US_HALF]), "hardest",
                     figures->clearly_hardest ? figures->hardest : -1, "found_at", found_at,
                     "passed", counts_json(us_heat_map_of(&tally->heat).passed, tiles), "saw",
                     event_json(counts, US_EVENT_SAW, tiles), "turn_back",
                     event_json(counts, US_EVENT_TURNED_BACK, tiles), "lost",
                     event_json(counts, US_EVENT_OLD_GROUND, tiles), "through",
                     event_json(counts, US_EVENT_THROUGH_GAP, counts->gaps.count));
}

static json_t *findings_json(const us_playtest *test) {
    static const char *const kinds[US_FINDING_KIND_COUNT] = {"lost",       "turn_back", "unseen",
                                                             "chokepoint", "trapped",   "death"};
    json_t *list = json_array();
    for (const us_kept_finding *f = test->findings.kept;
         f < test->findings.kept + test->findings.count; f++)
        list = us_json_push(
            list, json_pack("{ss si si sf}", "kind", kinds[f->finding.kind], "tile",
                            us_tile_at(test->tiling, (us_cell){f->finding.x, f->finding.y}), "gap",
                            f->slot - us_event_slot(test->tiling, US_EVENT_THROUGH_GAP, 0), "share",
                            f->finding.share));
    return list;
}

/* The floor with its doors open, each cell's tile, and the cells of the targets and the start. */
static json_t *layout_json(const us_playtest *test) {
    const us_level *level = test->level;
    const us_tiling *tiling = test->tiling;
    int width = level->grid.width;
    us_cell start = us_grid_cell(&level->grid, level->start_floor);
    json_t *floor = json_array(), *tiles = json_array(), *targets = json_array();
    for (int i = 0; i < width * level->grid.height; i++) {
        floor = us_json_push(floor, json_integer(test->result.reachable[i]));
        tiles =
            us_json_push(tiles, json_integer(us_tile_at(tiling, (us_cell){i % width, i / width})));
    }
    for (const us_target *t = level->targets; t < level->targets + level->target_count; t++)
        targets = us_json_push(
            targets, json_pack("[si]", us_target_kinds[t->kind], t->cell.y * width + t->cell.x));
    return json_pack("{si so so so si sf}", "width", width, "floor", floor, "tiles", tiles,
                     "targets", targets, "start", start.y * width + start.x, "place_radius",
                     (double)tiling->place_radius);
}

static bool print_level(us_inputs *inputs, const us_level_entry *entry, int runs, us_error *error) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.game_rules = &entry->rules;
    settings.runs = runs;
    us_playtest *test = us_playtest_create(entry->level, inputs->cast, &settings, error);
    if (!test)
        return false;
    us_event_counts counts;
    us_tally *tally = us_tally_create(test->tiling, entry->count, &inputs->pool, error);
    bool ok = tally &&
              us_event_counts_create(&counts, test->tiling, 1, entry->count, &inputs->pool, error);
    for (int i = 0; ok && i < entry->count; i++)
        ok = count_person(entry, &inputs->dataset.runs[entry->first + i], tally, &counts, error);
    if (ok && !(ok = us_playtest_step(test, runs)))
        *error = *test->result.error;
    if (ok) {
        const us_explore_rules *rules = &test->rules;
        json_t *json =
            json_pack("{ss sb sf sf sf sf so so so so}", "name", entry->name, "on_grid",
                      rules->move == US_MOVE_GRID, "speed", (double)rules->speed, "reach",
                      (double)rules->reach, "find_time", (double)rules->find_time, "time_limit",
                      (double)rules->time_limit, "layout", layout_json(test), "findings",
                      findings_json(test), "bots", players_json(test->tally, &test->counts),
                      "people", players_json(tally, &counts));
        ok = json_dumpf(json, stdout, JSON_COMPACT) == 0 && puts("") >= 0;
        json_decref(json);
    }
    us_playtest_free(test);
    return ok;
}

int main(int count, char **words) {
    if (count < 5 || count > 6) {
        fputs("usage: findings_replay RUNS PEOPLE.csv LEVELS RULES.json [CAST]\n", stderr);
        return 2;
    }
    static us_inputs inputs;
    us_error error = {.message = "Only flat levels can be replayed."};
    us_input_settings settings = {.levels = words[3], .rules = words[4], .cast = words[5]};
    bool ok = us_inputs_load(&inputs, &settings, (us_paths){0},
                             (us_paths){(const char **)words + 2, 1}, false, &(us_work){0}, &error);
    for (int i = 0; ok && i < inputs.dataset.level_count; i++) {
        const us_level_entry *entry = &inputs.dataset.levels[i];
        ok = !entry->level->grid.floors &&
             (entry->count == 0 ||
              print_level(&inputs, entry, (int)strtol(words[1], NULL, 10), &error));
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    us_inputs_free(&inputs);
    return !ok;
}
