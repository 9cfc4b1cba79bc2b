/*
 * A batch in words, as report.html and as summary.json. What these say of the bots' runs comes from
 * each level's us_playtest_summary, which is what a host has.
 */
#pragma once

#include "lab/playtest/batch.h"
#include "runtime/playtest/words.h"

/* Puts each level's figures into sentences, for all that follows. */
bool us_batch_answer(us_batch *batch, us_error *error);

/* Sentences on how far the bots can be taken for people, and on whether they give up. */
us_sentence us_batch_caveat(const us_batch *batch);
const char *us_batch_patience(const us_batch *batch);

/* "People", unless the recordings were made by bots. */
const char *us_batch_recorded_label(const us_batch *batch);

/* What a level's lengths are given in: "cell", or on a scene "unit". */
static inline const char *us_length_unit(const us_level *level) {
    return level->scene ? "unit" : "cell";
}

/* The rules that a level was played by, with its body's, in those units. */
us_explore_rules us_batch_level_rules(const us_batch_level *level);

/* The same for the whole batch, from which a level's own may differ. */
us_explore_rules us_batch_rules(const us_batch *batch);

/* By kind: "Old ground" and so on. */
extern const char *const us_finding_headings[];

void us_batch_put_report(us_text *out, const us_batch *batch);
/* Parts of that report. */
void us_batch_put_levels_table(us_text *out, const us_batch *batch);
void us_batch_put_level(us_text *out, const us_batch *batch, int index);
void us_batch_put_findings(us_text *out, const us_batch *batch, const us_batch_level *level);
void us_batch_put_trust(us_text *out, const us_batch *batch);
void us_batch_put_checks(us_text *out, const us_batch *batch);
void us_batch_put_rules(us_text *out, const us_batch *batch);
void us_batch_put_own_rules(us_text *out, const us_batch *batch, const us_batch_level *level);

/* Pacing and signposting: an answer for each, which may be nothing, and a part of the report. */
void us_put_pacing_answer(us_text *text, const us_playtest_summary *result);
void us_put_signposting_answer(us_text *text, const us_playtest_summary *result);
void us_batch_put_pacing(us_text *out, const us_batch_level *level);

/* Deaths, fights and secrets: an answer, a part of the report, and the figures of some runs. Each
 * is nothing, or null, on a level with none of those. */
void us_put_danger_answer(us_text *text, const us_playtest_summary *result);
void us_batch_put_danger(us_text *out, const us_batch_level *level);
json_t *us_danger_json(const us_danger_figures *danger);
/* Says what those figures rest on. */
us_sentence us_danger_assumptions(const us_explore_rules *rules);

/* A short summary, as for a pull request. */
void us_batch_put_markdown(us_text *out, const us_batch *batch);

json_t *us_batch_json(const us_batch *batch);
json_t *us_batch_heat_json(const us_batch_level *level);
/* The first floor in a tile of the heat map. */
int us_floor_of_tile(const us_grid *grid, const us_heat_map *heat, int tile);

/* Gives a level its forecast, and the lines that say it. */
bool us_batch_forecast(us_batch *batch, us_batch_level *level, us_error *error);
/* Those lines as a report's paragraph; and for the terminal, each indented on a new line. */
void us_batch_put_forecast(us_text *out, const us_batch_level *level);
void us_batch_print_forecast(us_text *digest, const us_batch_level *level);
json_t *us_batch_forecast_json(const us_batch_level *level);
/* The range of its time alone: "40 s to 1 min 40 s". */
us_words us_forecast_brief(const us_batch_level *level);
