/* summary.json: the report's figures, for programs. */
#include "lab/check/report.h"
#include "lab/dataset/cast_file.h"
#include "lab/levels/baking/points.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/report/report.h"
#include "lab/playtest/trends.h"
#include "lab/text/settings.h"

static const char *const finding_kinds[] = {
    [US_FINDING_LOST] = "lost",     [US_FINDING_TURN_BACK] = "turn_back",
    [US_FINDING_UNSEEN] = "unseen", [US_FINDING_TRAPPED] = "trapped",
    [US_FINDING_DEATH] = "death",   [US_FINDING_CHOKEPOINT] = "chokepoint"};
_Static_assert(US_COUNT(finding_kinds) == US_FINDING_KIND_COUNT, "each kind needs a key");

/* `verb` is "finished" or "found". */
static json_t *arrivals_json(const us_arrivals *arrivals, const char *verb) {
    static const char *const keys[US_MILESTONE_COUNT] = {"25%", "50%", "75%", "90%"};
    if (arrivals->runs == 0)
        return json_pack("{si}", "runs", 0);
    json_t *by = json_object();
    for (int i = 0; i < US_MILESTONE_COUNT; i++)
        by = us_json_with(by, keys[i], us_json_number(arrivals->by[i]));
    return json_pack(
        "{si so s[oo] so s[oo] so}", "runs", arrivals->runs, verb, us_json_number(arrivals->share),
        "interval", us_json_number(arrivals->interval.low), us_json_number(arrivals->interval.high),
        "seconds_by", by, "median_interval", us_json_number(arrivals->median.low),
        us_json_number(arrivals->median.high), "mean_seconds", us_json_number(arrivals->mean));
}

static json_t *figures_json(const us_figures *figures, int target_count) {
    if (!figures)
        return json_null();
    json_t *targets = json_array();
    for (int i = 0; i < target_count; i++)
        targets = us_json_push(targets, arrivals_json(&figures->targets[i], "found"));
    json_t *json = arrivals_json(&figures->finish, "finished");
    json = us_json_with(json, "gave_up",
                        us_json_number((double)figures->gave_up / figures->finish.runs));
    json = us_json_with(json, "seldom_visited", us_json_number(figures->seldom_visited));
    json = us_json_with(json, "hardest_target", json_integer(figures->hardest + 1));
    json = us_json_with(json, "clearly_hardest", json_boolean(figures->clearly_hardest));
    return us_json_with(json, "targets", targets);
}

static json_t *share_json(int hits, int runs) {
    if (runs == 0)
        return json_null();
    us_interval interval = us_share_interval(hits, runs);
    return json_pack("{so s[oo]}", "share", us_json_number((double)hits / runs), "interval",
                     us_json_number(interval.low), us_json_number(interval.high));
}

/* Adds where a floor of a scene or of a map is, in the file's own coordinates. */
static json_t *with_point(json_t *json, const us_level *level, us_cell cell, float height) {
    if (us_submaps_differ(level->maps)) {
        us_map_tile own = us_map_tile_at(level->maps, cell);
        json = us_json_with(json, "x", json_integer(own.tile.x));
        json = us_json_with(json, "y", json_integer(own.tile.y));
        return own.map ? us_json_with(json, "map", json_string(own.map)) : json;
    }
    if (!level->scene)
        return json;
    double at[3];
    us_level_to_scene(level, us_raised(us_cell_centre(cell), height), at);
    json = us_json_with(
        json, "at",
        json_pack("[ooo]", us_json_number(at[0]), us_json_number(at[1]), us_json_number(at[2])));
    return us_json_with(json, "storey", json_integer(us_storey_at(level->grid.floors, height) + 1));
}

/* Where each lies in the cells that runs are written in. */
static json_t *maps_json(us_submaps maps) {
    json_t *list = json_array();
    for (const us_submap *m = maps.of; m < maps.of + maps.count; m++)
        list = us_json_push(list, json_pack("{ss si si si si}", "name", m->name, "x", m->from.x,
                                            "y", m->from.y, "width", m->to.x - m->from.x, "height",
                                            m->to.y - m->from.y));
    return list;
}

static json_t *scene_json(const us_level *level) {
    const us_floors *floors = level->grid.floors;
    double side = level->placement.cell_size;
    json_t *storeys = json_array();
    for (const us_storey *s = floors->storeys; s < floors->storeys + floors->storey_count; s++)
        storeys = us_json_push(storeys,
                               json_pack("{s[oo] so}", "heights",
                                         us_json_number(us_height_in_scene(level, s->least.height)),
                                         us_json_number(us_height_in_scene(level, s->most.height)),
                                         "area", us_json_number(s->floor_count * side * side)));
    return json_pack("{ss so so}", "up", level->placement.up == US_UP_Z ? "z" : "y", "cell_size",
                     us_json_number(side), "storeys", storeys);
}

/* "order" is always empty. Programs that follow release 1.0 may still read it. */
static json_t *finding_json(const us_batch_level *level, int index) {
    const us_finding *finding = level->result->findings[index];
    json_t *parts = json_array();
    for (int i = 0; i < level->result->persona_count; i++)
        parts = us_json_push(
            parts, share_json(finding->runs_in[i], level->result->personas[i]->finish.runs));
    json_t *json =
        json_pack("{ss ss si si so so s[] ss? so}", "kind", finding_kinds[finding->kind],
                  "sentence", finding->sentence, "x", finding->x, "y", finding->y, "all",
                  share_json(finding->runs, level->result->runs_played), "parts", parts, "order",
                  "run", level->examples ? level->examples[index] : NULL, "seconds",
                  us_json_number(level->examples ? finding->example_time : 0));
    json = us_json_with(json, "cost", us_json_number(finding->seconds));
    return with_point(json, level->result->level, (us_cell){finding->x, finding->y}, finding->z);
}

static json_t *suggestion_json(const us_batch_level *level) {
    static const char *const kinds[] = {
        [US_OPEN_WALL] = "open", [US_SHUT_WAY] = "shut", [US_MOVE_THING] = "move"};
    const us_suggestion *s = &level->suggestion;
    const us_grid *grid = &level->result->level->grid;
    json_t *edit = json_null();
    if (s->helps) {
        us_cell cell = us_grid_cell(grid, s->idea.edit.floor);
        edit = with_point(json_pack("{ss si si si so}", "kind", kinds[s->idea.edit.kind], "finding",
                                    s->idea.finding + 1, "x", cell.x, "y", cell.y, "changes",
                                    us_lines_json(&s->changes)),
                          level->result->level, cell, us_grid_height(grid, s->idea.edit.floor));
    }
    return json_pack("{ss si so}", "sentence", us_suggestion_sentence(s, level->result).text,
                     "tried", s->tried, "edit", edit);
}

static json_t *sight_json(const us_level *level, const us_goal *goal) {
    json_t *from = json_null();
    if (goal->seen_name) {
        us_cell cell = us_cell_at(us_flat(goal->seen_from));
        from =
            with_point(json_pack("{ss si si}", "name", goal->seen_name, "x", cell.x, "y", cell.y),
                       level, cell, goal->seen_from.z);
    }
    return json_pack("{so so so so}", "seen", us_json_number(goal->seen), "passed_unseen",
                     us_json_number(goal->passed), "distance",
                     us_json_number(goal->seen_distance * us_level_unit(level)), "from", from);
}

static json_t *pacing_json(const us_playtest_summary *result) {
    static const char *const kinds[] = {[US_GOAL_START] = "start",
                                        [US_GOAL_FIND] = "find",
                                        [US_GOAL_DOOR] = "door",
                                        [US_GOAL_SECRET] = "secret"};
    json_t *goals = json_array();
    for (int i = 0; i < result->pacing->goal_count; i++) {
        const us_goal *g = result->pacing->goals[i];
        goals = us_json_push(
            goals,
            json_pack("{ss ss so so s{so so so} so so}", "kind", kinds[g->kind], "name", g->name,
                      "target", g->target < 0 ? json_null() : json_integer(g->target + 1),
                      "reached", us_json_number(g->share), "seconds_by", "25%",
                      us_json_number(g->by[0]), "50%", us_json_number(g->by[1]), "75%",
                      us_json_number(g->by[2]), "lull", us_json_number(g->lull), "first_sight",
                      g->kind == US_GOAL_FIND ? sight_json(result->level, g) : json_null()));
    }
    return json_pack("{so s{so so} so}", "longest_lull",
                     us_json_number(result->pacing->longest_lull), "stray", "50%",
                     us_json_number(result->pacing->stray), "90%",
                     us_json_number(result->pacing->far_stray), "goals", goals);
}

static json_t *agreement_json(us_agreement agreement) {
    return json_pack("{so so so}", "route", us_json_number(agreement.route), "time_factor",
                     us_json_number(agreement.time_factor), "speed_factor",
                     us_json_number(agreement.pace_factor));
}

static json_t *trust_json(const us_trust *trust) {
    if (trust->holdout == US_HOLDOUT_NONE)
        return json_null();
    return json_pack("{ss si so so so sb}", "left_out", us_holdout_names[trust->holdout], "runs",
                     trust->runs, "with_bots", agreement_json(trust->bots), "with_people",
                     agreement_json(trust->people), "times_covered",
                     share_json(trust->covered, trust->runs), "good", trust->good);
}

static json_t *warnings_json(const us_batch_level *played) {
    json_t *list = us_lines_json(&played->fault);
    json_t *rest = us_lines_json(&played->warnings);
    bool ok = json_array_extend(list, rest) == 0;
    json_decref(rest);
    return ok ? list : us_json_push(list, NULL);
}

static json_t *unplayed_json(const us_batch *batch) {
    json_t *list = json_array();
    for (int i = 0; i < batch->unplayed_count; i++)
        list = us_json_push(list, json_string(batch->unplayed[i].entry->name));
    return list;
}

static json_t *targets_json(const us_playtest_summary *result) {
    json_t *list = json_array();
    for (int i = 0; i < result->target_count; i++) {
        const us_playtest_target *t = result->targets[i];
        json_t *json =
            json_pack("{si ss ss? si si sb}", "target", i + 1, "kind", us_target_kinds[t->kind],
                      "name", t->name, "x", t->x, "y", t->y, "reachable", t->reachable);
        list = us_json_push(list, with_point(json, result->level, (us_cell){t->x, t->y}, t->z));
    }
    return list;
}

static json_t *personas_json(const us_playtest_summary *result) {
    json_t *list = json_array();
    for (int i = 0; i < result->persona_count; i++) {
        const us_persona_figures *persona = result->personas[i];
        json_t *found = json_array();
        for (int target = 0; target < result->target_count; target++)
            found = us_json_push(found, arrivals_json(&persona->targets[target], "found"));
        json_t *json = us_json_with(arrivals_json(&persona->finish, "finished"), "targets", found);
        list = us_json_push(
            list,
            persona->danger ? us_json_with(json, "danger", us_danger_json(persona->danger)) : json);
    }
    return list;
}

static json_t *danger_json(const us_playtest_summary *result) {
    const us_heat_map *heat = result->heat;
    const us_grid *grid = &result->level->grid;
    json_t *places = json_array();
    for (int tile = 0; heat->died && tile < heat->columns * heat->rows * heat->storeys; tile++) {
        if (heat->died[tile] == 0)
            continue;
        int floor = us_floor_of_tile(grid, heat, tile);
        us_cell cell = us_grid_cell(grid, floor);
        json_t *place = json_pack("{si si si}", "x", cell.x, "y", cell.y, "runs", heat->died[tile]);
        places = us_json_push(places,
                              with_point(place, result->level, cell, us_grid_height(grid, floor)));
    }
    json_t *json =
        us_json_with(us_danger_json(result->danger), "secrets", json_integer(result->secret_count));
    json = us_json_with(json, "died_at", places);
    return us_json_with(json, "assumed", json_string(us_danger_assumptions(result->rules).text));
}

static json_t *level_json(const us_batch_level *played) {
    const us_playtest_summary *result = played->result;
    const us_level *level = result->level;
    json_t *findings = json_array(),
           *bots = us_json_with(figures_json(result->figures, level->target_count), "seen",
                                us_json_number(result->seen));
    for (int i = 0; i < result->finding_count; i++)
        findings = us_json_push(findings, finding_json(played, i));
    us_kept_times kept = us_keep_times(result->figures);
    json_t *times = json_array();
    for (int i = 0; i < kept.count; i++)
        times = us_json_push(times, us_json_number(kept.of[i]));
    bots = us_json_with(bots, "times", times);
    const int *counts = played->entry->interruptions.counts;
    us_explore_rules rules = us_batch_level_rules(played);
    json_t *json = json_pack(
        "{ss si si sb so so so s{si si si} so so so so so}", "name", played->entry->name, "width",
        level->grid.width, "height", level->grid.height, "can_be_finished", result->can_be_finished,
        "cut_off", us_json_number(result->cut_off), "rules",
        us_settings_json(us_explore()->rules, &rules), "warnings", warnings_json(played),
        "interruptions", "gaps", counts[US_GAP], "pauses", counts[US_PAUSE], "teleports",
        counts[US_TELEPORT], "answers", us_json_strings(played->answers, played->answer_count),
        "findings", findings, "targets", targets_json(result), "bots",
        us_json_with(bots, "parts", personas_json(result)), "people",
        figures_json(played->people, level->target_count));
    json = us_json_with(json, "check", us_proof_json(played->entry->name, level, result->proof));
    json = us_json_with(json, "forecast", us_batch_forecast_json(played));
    json = us_json_with(json, "pacing", pacing_json(result));
    if (played->suggestion.done)
        json = us_json_with(json, "suggestion", suggestion_json(played));
    if (played->before)
        json = us_json_with(json, "baseline", us_level_shifts_json(played));
    if (result->danger)
        json = us_json_with(json, "danger", danger_json(result));
    if (level->maps.count > 1)
        return us_json_with(json, "maps", maps_json(level->maps));
    return level->scene ? us_json_with(json, "scene", scene_json(level)) : json;
}

static json_t *part_json(const us_batch *batch, int index) {
    const us_part *part = &batch->lineup.parts[index];
    const us_player_kind *kind = part->player.kind;
    json_t *json =
        json_pack("{ss so ss so}", "name", part->name, "share", us_json_number(part->share), "bot",
                  kind->name, "settings", us_settings_json(kind->settings, part->player.settings));
    if (batch->cast)
        return us_json_with(json, "spread",
                            us_spread_json(&batch->cast->roles[index].persona.spread));
    if (!batch->reproductions)
        return json;
    const us_reproduction *fit = &batch->reproductions[index];
    json = us_json_with(json, "match", json_string(us_match_names[fit->match]));
    json = us_json_with(json, "gap_to_style", us_json_number(fit->gap));
    return us_json_with(json, "spread_in_style", us_json_number(fit->spread));
}

json_t *us_batch_json(const us_batch *batch) {
    json_t *levels = json_array(), *cast = json_array();
    for (int i = 0; i < batch->level_count; i++) {
        json_t *level = level_json(&batch->levels[i]);
        if (batch->options.heat)
            level = us_json_with(level, "heat", us_batch_heat_json(&batch->levels[i]));
        levels = us_json_push(levels, level);
    }
    for (int i = 0; i < batch->lineup.count; i++)
        cast = us_json_push(cast, part_json(batch, i));
    us_explore_rules rules = us_batch_rules(batch);
    return json_pack("{si sI so ss ss so so so so so so si so}", "format_version", 1, "seed",
                     (json_int_t)batch->options.seed, "rules",
                     us_settings_json(us_explore()->rules, &rules), "caveat",
                     us_batch_caveat(batch).text, "patience", us_batch_patience(batch), "warnings",
                     us_lines_json(&batch->warnings), "unplayed", unplayed_json(batch), "checks",
                     us_batch_checks_json(batch), "trust", trust_json(&batch->trust), "levels",
                     levels, "cast", cast, "bot_runs", batch->inputs.bot_runs, "styles",
                     batch->styles ? us_style_findings_json(batch->styles) : json_null());
}
