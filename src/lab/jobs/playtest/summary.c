/* summary.json: the report's figures, for programs. */
#include "lab/formats/settings.h"
#include "lab/jobs/playtest/playtest.h"

/* `verb` is "finished" or "found". */
static json_t *arrivals_json(const us_arrivals *arrivals, const char *verb) {
    static const char *const keys[US_MILESTONE_COUNT] = {"25%", "50%", "75%", "90%"};
    if (arrivals->runs == 0)
        return json_pack("{si}", "runs", 0);
    json_t *by = json_object();
    for (int i = 0; i < US_MILESTONE_COUNT; i++)
        by = us_json_with(by, keys[i], us_json_number(arrivals->by[i]));
    return json_pack(
        "{si so s[oo] so so}", "runs", arrivals->runs, verb, us_json_number(arrivals->share),
        "interval", us_json_number(arrivals->interval.low), us_json_number(arrivals->interval.high),
        "seconds_by", by, "mean_seconds", us_json_number(arrivals->mean));
}

static json_t *figures_json(const us_figures *figures) {
    if (!figures)
        return json_null();
    json_t *targets = json_array();
    for (int i = 0; i < figures->tally->level->target_count; i++)
        targets = us_json_push(targets, arrivals_json(&figures->targets[i], "found"));
    json_t *json = arrivals_json(&figures->finish, "finished");
    json = us_json_with(json, "seldom_visited", us_json_number(figures->seldom_visited));
    json = us_json_with(json, "hardest_target", json_integer(figures->hardest + 1));
    json = us_json_with(json, "clearly_hardest", json_boolean(figures->clearly_hardest));
    return us_json_with(json, "targets", targets);
}

static json_t *level_json(const us_playtest *playtest, const us_level_result *result) {
    const us_level *level = result->site->level;
    json_t *targets = json_array(), *parts = json_array();
    for (int i = 0; i < level->target_count; i++)
        targets = us_json_push(targets, json_pack("{si si si}", "target", i + 1, "x",
                                                  level->targets[i].x, "y", level->targets[i].y));
    for (int i = 0; i < playtest->cast.count; i++)
        parts = us_json_push(parts, arrivals_json(&result->parts[i], "finished"));
    return json_pack("{ss si si so so so so}", "name", result->site->name, "width",
                     level->grid.width, "height", level->grid.height, "answers",
                     us_json_strings(result->answers, result->answer_count), "targets", targets,
                     "bots", us_json_with(figures_json(result->bots), "parts", parts), "people",
                     figures_json(result->people));
}

static json_t *part_json(const us_playtest *playtest, int index) {
    const us_part *part = &playtest->cast.parts[index];
    const us_player_kind *kind = part->player.kind;
    json_t *json =
        json_pack("{ss so ss so}", "name", part->name, "share", us_json_number(part->share), "bot",
                  kind->name, "settings", us_settings_json(kind->settings, part->player.settings));
    if (!playtest->reproductions)
        return json;
    const us_reproduction *fit = &playtest->reproductions[index];
    json = us_json_with(json, "match", json_string(us_match_names[fit->match]));
    json = us_json_with(json, "gap_to_style", us_json_number(fit->gap));
    return us_json_with(json, "spread_in_style", us_json_number(fit->spread));
}

json_t *us_playtest_json(const us_playtest *playtest) {
    json_t *levels = json_array(), *cast = json_array();
    for (int i = 0; i < playtest->level_count; i++)
        levels = us_json_push(levels, level_json(playtest, &playtest->levels[i]));
    for (int i = 0; i < playtest->cast.count; i++)
        cast = us_json_push(cast, part_json(playtest, i));
    return json_pack("{si sI so ss so so si so}", "format_version", 1, "seed",
                     (json_int_t)playtest->request->study.seed, "rules",
                     us_settings_json(us_explore()->rules, &playtest->material.study.rules),
                     "caveat", us_playtest_caveat(playtest), "levels", levels, "cast", cast,
                     "bot_runs", playtest->material.bot_runs, "styles",
                     playtest->styles ? us_style_findings_json(playtest->styles) : json_null());
}
