#include "lab/studio/page/state.h"

#include "lab/check/report.h"
#include "lab/playtest/report/report.h"
#include "lab/studio/page/view.h"
#include "runtime/playtest/stages.h"

enum { MOST_TRAPS_TOLD = 3 };

/* It may hold a path, which need not be UTF-8. */
static json_t *text_json(const char *text) {
    us_text printable = {0};
    us_text_put_printable(&printable, text);
    json_t *json = json_string(us_text_string(&printable));
    us_text_free(&printable);
    return json;
}

/* Without the folder of the level's file. */
static json_t *message_json(const us_studio *studio, const char *message) {
    us_text line = {0};
    us_put_warning(&line, &studio->shown->batch.options.call, message);
    json_t *json = json_stringn(us_text_string(&line), line.length - (line.length > 0));
    us_text_free(&line);
    return json;
}

/* A byte for each tile: 0 if none of it can be reached, 1 if nobody passed, and then the shades. */
static json_t *shades_json(const us_heat_map *heat, double most_seconds) {
    us_text bytes = {0};
    for (int tile = 0; tile < heat->columns * heat->rows * heat->storeys; tile++)
        us_text_add(
            &bytes,
            &(char){
                (char)(heat->floor[tile] == 0 ? 0 : 2 + us_heat_shade(heat, tile, most_seconds))},
            1);
    return us_json_base64(&bytes);
}

static json_t *heat_json(const us_heat_map *heat) {
    return json_pack("{si si si so so so}", "columns", heat->columns, "rows", heat->rows, "side",
                     heat->tile_size, "passed", shades_json(heat, 0), "time",
                     shades_json(heat, us_map_most_seconds(heat)), "colours",
                     us_json_strings(us_heat_shades, US_HEAT_SHADES));
}

static json_t *findings_json(const us_playtest_summary *result) {
    json_t *list = json_array();
    for (int i = 0; i < result->finding_count; i++) {
        const us_finding *f = result->findings[i];
        list = us_json_push(
            list, json_pack("{ss ss so si si sf}", "heading", us_finding_headings[f->kind],
                            "sentence", f->sentence, "at",
                            us_place_json(us_raised(us_cell_centre((us_cell){f->x, f->y}), f->z)),
                            "storey", f->storey, "run", f->example, "time", f->example_time));
    }
    return list;
}

static json_t *runs_json(const us_playtest *test) {
    json_t *list = json_array();
    for (int run = 0; run < test->result.runs_played; run++)
        list =
            us_json_push(list, json_pack("{ss so}", "persona",
                                         test->result.personas[test->part_of_run[run]]->name,
                                         "seconds", us_json_number(test->tally->finished_at[run])));
    return list;
}

static json_t *way_json(const us_proof_way *way) {
    json_t *list = json_array();
    for (int i = 0; way && i < way->point_count; i++) {
        const us_way_point *point = &way->points[i];
        list = us_json_push(list, us_json_push(us_place_json(us_raised(point->position, point->z)),
                                               json_integer(point->jumped)));
    }
    return list;
}

static json_t *results_json(const us_studio *studio) {
    us_batch *batch = us_studio_batch(studio);
    if (!batch)
        return json_null();
    const us_batch_level *level = batch->levels;
    const us_playtest_summary *result = level->result;
    if (result->runs_played > 0 && !us_batch_answer(batch, NULL))
        return NULL;
    us_text verdict = {0};
    us_put_proof_verdict(&verdict, result->level, result->proof);
    for (int i = 0; i < US_MIN(result->proof->trap_count, MOST_TRAPS_TOLD); i++) {
        us_text_put(&verdict, "The way into a trap: ");
        us_put_way_steps(&verdict, &result->proof->traps[i]);
        us_text_put(&verdict, ".\n");
    }
    json_t *json = json_pack(
        "{si sb sf so so so so ss so so so}", "wanted", batch->options.runs, "can_be_finished",
        result->can_be_finished, "cut_off", result->cut_off, "runs", runs_json(level->test),
        "forecast", us_json_strings(level->forecast_lines, level->forecast_line_count), "answers",
        us_json_strings(level->answers, level->answer_count), "proof", us_lines_json(&verdict),
        "caveat", us_batch_caveat(&studio->shown->batch).text, "findings", findings_json(result),
        "heat", heat_json(result->heat), "way", way_json(result->proof->way));
    us_text_free(&verdict);
    return json;
}

static json_t *warnings_json(const us_studio *studio) {
    const us_batch *batch = us_studio_batch(studio);
    const us_level_file *file = studio->shown->file;
    json_t *list = file ? json_copy(file->warnings) : json_array();
    for (int i = batch ? batch->levels->result->warning_count : 0; i-- > 0;)
        json_array_insert_new(list, 0, message_json(studio, batch->levels->result->warnings[i]));
    return list;
}

static json_t *suggestion_json(const us_studio *studio) {
    const us_batch *batch = &studio->shown->batch;
    if (!studio->shown->playable || studio->what_if.variant || !us_batch_is_played(batch) ||
        batch->levels->result->finding_count == 0)
        return json_null();
    const us_suggestion *s = &batch->levels->suggestion;
    return json_pack("{sb sb ss so}", "done", s->done, "helps", s->helps, "sentence",
                     s->done ? us_suggestion_sentence(s, batch->levels->result).text : "",
                     "changes", us_lines_json(&s->changes));
}

static bool list_place(void *list, const us_chosen_place *place, us_error *error) {
    (void)error;
    const char *kind = place->kind == US_MARKER_START    ? "start"
                       : place->kind == US_DOOR          ? "door"
                       : place->kind == US_MARKER_LADDER ? "ladder"
                       : place->kind < US_FIND_KINDS
                           ? us_target_kinds[place->kind]
                           : us_mechanism_kinds[US_MIN(place->mechanism, US_LIFT)];
    us_words at = place->at.count == 3
                      ? us_words_of(us_point_text(place->at.at).text)
                      : us_phrase("%s%s%g,%g", place->at.map, *place->at.map ? ":" : "",
                                  place->at.at[0], place->at.at[1]);
    json_array_append_new(list, json_pack("{ss ss so}", "kind",
                                          place->mechanism == US_STATED_ONE_WAY ? "one way" : kind,
                                          "name", place->lock, "at", text_json(at.text)));
    return true;
}

static json_t *choices_json(const us_studio *studio) {
    const us_studio_version *v = us_studio_latest(studio);
    json_t *places = json_array();
    us_places_visit(v->choices, list_place, places, NULL);
    return json_pack("{si so sO? sO? so sO sb ss}", "reading", studio->reading, "file",
                     text_json(us_file_name((v->choices ? v : studio->shown)->choices_path)), "own",
                     v->choices, "shared", v->file ? v->file->shared : NULL, "places", places,
                     "offers", v->offers, "can_undo", json_array_size(studio->undo) > 0, "level",
                     v->part.value);
}

/* What the page can ask for in its own words: "start", "target" or "". */
static const char *lack_of(const us_studio_version *v) {
    return !v->file                            ? ""
           : !v->file->level->has_start        ? "start"
           : us_level_has_goal(v->file->level) ? ""
                                               : "target";
}

/* Whether it was read as a playtest reads it, and only that is wrong. */
static bool only_lacks(const us_studio_version *v) {
    return v->file != &v->preview && *lack_of(v);
}

static json_t *unfit_json(const us_studio *studio) {
    const us_studio_version *v = studio->unfit;
    return v && only_lacks(v) ? json_sprintf("the level has no %s", lack_of(v))
                              : message_json(studio, v ? v->problem.message : "");
}

json_t *us_studio_state_json(const us_studio *studio) {
    const us_studio_version *v = studio->shown;
    const us_what_if *what_if = &studio->what_if;
    return json_pack(
        "{si si so sb so so ss so sO so so so so so so}", "revision", studio->revision, "view",
        v->file ? studio->view : 0, "file",
        text_json(us_file_name(studio->options->playtest.call.arguments.items[0])), "saving",
        isfinite(studio->changed_at), "unfit", unfit_json(studio), "problem",
        message_json(studio, v->playable     ? studio->failure.message
                             : only_lacks(v) ? ""
                                             : v->problem.message),
        "lacks", lack_of(v), "warnings", warnings_json(studio), "notes",
        us_studio_reading(v)->notes, "choices", choices_json(studio), "results",
        results_json(studio), "changes",
        studio->before && v->playable ? json_true() : us_lines_json(&studio->changes), "what_if",
        what_if->variant ? json_pack("{sO so}", "edits", what_if->edits, "changes",
                                     us_lines_json(&what_if->changes))
                         : json_null(),
        "suggestion", suggestion_json(studio), "name", text_json(v->file ? v->file->name : ""));
}
