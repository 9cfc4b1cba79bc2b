/* understudy styles: the styles of play in recorded runs. */
#include "lab/command/command.h"
#include "lab/command/results.h"
#include "lab/dataset/labels.h"
#include "lab/dataset/options.h"
#include "lab/levels/maps/level_map.h"
#include "lab/logs/table.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/paths/options.h"
#include "lab/statistics/clusters/options.h"
#include "lab/study/store/tables.h"
#include "lab/styles/options.h"
#include "lab/styles/report/plane.h"
#include "lab/styles/report/sections.h"
#include "lab/styles/report/surveys.h"
#include "lab/styles/surveys_table.h"
#include "lab/text/tables/csv.h"
#include "lab/text/tables/totals.h"

#include <stdlib.h>
#include <string.h>

typedef struct styles_options {
    us_call call;
    us_input_settings input;
    us_style_settings styles;
    const char *surveys;
    us_paths beside;
} styles_options;

enum { PLAYERS_FILE = US_TABLE_FILE + 1, FEATURES_FILE, PROJECTION_FILE, SURVEYS_FILE };
static const char *const tables[] = {"styles.csv", "players.csv", "features.csv", "projection.csv",
                                     "surveys.csv"};

typedef struct inquiry {
    const styles_options *options;
    us_inputs inputs;
    us_beside guests;
    const char *surveyed; /* The file of the responses, if there are any. */
    us_responses responses;
    us_results results;
    const us_style_findings *findings;
    us_style_plane plane;
    us_surveys surveys;
} inquiry;

static void put_styles_table(us_text *out, const us_style_findings *findings) {
    const us_dataset *dataset = findings->dataset;
    us_text_put(out, "run,player,level,style,style_name");
    us_put_measure_names(out);
    for (int i = 0; i < dataset->run_count; i++) {
        int style = dataset->styles->of_run[i];
        us_text_put(out, "\n");
        us_put_run_names(out, &dataset->runs[i]);
        us_text_print(out, ",%d,%s", style + 1, findings->portraits[style].name);
        us_put_measures(out, &dataset->measures[i]);
    }
    us_text_put(out, "\n");
}

static bool put_features_table(us_text *out, const us_dataset *dataset, us_pool *pool,
                               us_error *error) {
    const char **labels = us_run_labels(dataset->runs, dataset->run_count, pool, error);
    us_text_put(out, "run");
    us_put_measure_names(out);
    for (int i = 0; labels && i < dataset->run_count; i++) {
        us_text_put(out, "\n");
        us_csv_put_name(out, labels[i]);
        us_put_measures(out, &dataset->features[i]);
    }
    us_text_put(out, "\n");
    return labels != NULL;
}

static void put_players_table(us_text *out, const us_style_findings *findings) {
    int styles = findings->dataset->styles->count;
    us_text_put(out, "player,runs,levels,style,style_name");
    for (int style = 0; style < styles; style++)
        us_text_print(out, ",runs_in_style_%d", style + 1);
    for (int i = 0; i < findings->habits.count; i++) {
        const us_habit *habit = &findings->habits.players[i];
        us_text_put(out, "\n");
        us_csv_put_name(out, habit->player);
        us_text_print(out, ",%d,%d,%d,%s", habit->runs, habit->levels, habit->main_style + 1,
                      findings->portraits[habit->main_style].name);
        for (int style = 0; style < styles; style++)
            us_text_print(out, ",%d", habit->runs_in[style]);
    }
    us_text_put(out, "\n");
}

static void put_report(inquiry *q) {
    const us_style_findings *findings = q->findings;
    const us_dataset *dataset = findings->dataset;
    us_words facts = us_phrase("%s by %s on %s", us_counted(dataset->run_count, "run").text,
                               us_counted(findings->habits.count, "player").text,
                               us_counted(dataset->level_count, "level").text);
    us_words caveat = us_phrase("Bots, not people, made %d of these runs.", q->inputs.bot_runs);
    us_text *out = us_results_begin_report(&q->results, "Styles", "Styles of play", facts.text,
                                           q->inputs.bot_runs > 0 ? caveat.text : NULL);
    us_markup(out, "<section><h2>Styles</h2>");
    for (int entry = 0; entry < dataset->level_count; entry++)
        us_map_define(out, (us_map){dataset->levels[entry].level, entry});
    us_markup(out, "<div class=\"cards\">");
    for (int style = 0; style < dataset->styles->count; style++) {
        us_style_card_begin(out, findings, style);
        us_markup(out, "</div><div class=\"maps\">");
        us_style_typical_run(out, findings, style);
        us_markup(out, "</div></article>\n");
    }
    us_markup(out, "</div>");
    us_style_method(out, findings);
    us_style_players(out, findings);
    us_markup(out, "</section>\n");
    us_style_plane_section(out, &q->plane);
    if (q->surveyed)
        us_surveys_section(out, &q->surveys, findings);
    us_page_end(out);
}

static bool write_results(inquiry *q, us_error *error) {
    us_results *results = &q->results;
    const us_style_findings *findings = q->findings;
    for (int i = 0; i < findings->answer_count; i++)
        us_results_answer(results, "%s", findings->answers[i]);
    json_t *summary = us_with_style_plane(json_pack("{si so}", "bot_runs", q->inputs.bot_runs,
                                                    "styles", us_style_findings_json(findings)),
                                          &q->plane);
    if (q->surveyed) {
        us_results_answer(results, "The surveys ask %s, and have answers for %s.",
                          us_counted(q->surveys.count, "question").text,
                          us_counted(findings->dataset->run_count - q->surveys.silent, "run").text);
        summary = us_json_with(summary, "surveys",
                               us_surveys_json(&q->surveys, findings->dataset->styles->count));
        for (int i = 0; i < q->surveys.count; i++)
            if (q->surveys.questions[i].answer_count == 0)
                us_warn(&q->options->call.work,
                        "%s: left out \"%.80s\", which has over %d different answers or none",
                        q->surveyed, q->surveys.questions[i].text, US_MOST_ANSWERS);
    }
    us_surveys_table(&results->files[SURVEYS_FILE], &q->surveys);
    put_report(q);
    us_results_summarise(results, summary);
    put_styles_table(&results->files[US_TABLE_FILE], findings);
    put_players_table(&results->files[PLAYERS_FILE], findings);
    us_style_plane_table(&results->files[PROJECTION_FILE], &q->plane);
    return put_features_table(&results->files[FEATURES_FILE], findings->dataset, &q->inputs.pool,
                              error) &&
           us_results_deliver(results, error);
}

static bool has_run(const us_dataset *dataset, const char *player) {
    for (int i = 0; i < dataset->run_count; i++)
        if (strcmp(dataset->runs[i].player, player) == 0)
            return true;
    return false;
}

/* "Mean" heads a row of totals, unless someone played under that name. */
static void drop_totals(us_responses *responses, const us_dataset *dataset) {
    size_t kept = 0;
    for (const us_response *r = responses->of; r < responses->of + responses->count; r++)
        if (!us_is_totals_label(us_span_of(r->player)) || has_run(dataset, r->player))
            responses->of[kept++] = *r;
    responses->count = kept;
}

/* A study's database brings its own, unless others are given. */
static bool read_responses(inquiry *q, us_error *error) {
    const char *given = q->options->surveys,
               *path = given ? given : q->options->call.arguments.items[0];
    us_pool *pool = &q->inputs.pool;
    /* One that gave the runs has had its warnings. */
    const us_work *work = given ? &q->options->call.work : &(us_work){0};
    bool ok = us_is_store(path) ? us_store_read_responses(path, &q->responses, work, pool, error)
                                : !given || us_surveys_read(path, &q->responses, pool, error);
    if (ok && given)
        drop_totals(&q->responses, &q->inputs.dataset);
    q->surveyed = q->responses.count > 0 ? path : NULL;
    return ok;
}

static bool load(inquiry *q, us_error *error) {
    const styles_options *options = q->options;
    us_inputs *inputs = &q->inputs;
    return us_inputs_load(inputs, &options->input, (us_paths){0}, options->call.arguments, false,
                          &options->call.work, error) &&
           (!options->styles.by_metric ||
            us_inputs_check_one_level(inputs, "--metric compares paths on one level", error)) &&
           us_inputs_add_file(inputs, options->surveys, error) &&
           us_beside_load(&q->guests, inputs, options->beside, error) && read_responses(q, error) &&
           us_results_open(&q->results, &options->call, tables, US_COUNT(tables), inputs->files,
                           error);
}

static bool sort_responses(inquiry *q, us_error *error) {
    if (!q->surveyed ||
        us_surveys_of(&q->inputs.dataset, &q->responses, &q->surveys, &q->inputs.pool, error))
        return true;
    us_error_locate(error, "%s", q->surveyed);
    if (q->options->surveys)
        return false;
    us_warn(&q->options->call.work, "the study's surveys are left out: %s", error->message);
    q->surveyed = NULL;
    q->surveys = (us_surveys){0};
    return true;
}

static bool analyse(inquiry *q, us_error *error) {
    const styles_options *options = q->options;
    const us_dataset *dataset = &q->inputs.dataset;
    us_pool *pool = &q->inputs.pool;
    us_metric_kind metric = options->styles.metric.kind;
    if (metric == US_METRIC_LCSS_LIN || metric == US_METRIC_LCSS_INTER_LIN)
        us_warn(&options->call.work,
                "under %s a short run is far even from its own copy, so styles tell mostly of "
                "length; lcss has no such fault",
                us_metric_names[metric]);
    return us_inputs_analyse(&q->inputs, options->styles, &options->call.work, error) &&
           sort_responses(q, error) && (q->findings = us_style_findings_of(dataset, pool, error)) &&
           us_beside_measure(&q->guests, dataset, &options->call.work, error) &&
           us_style_plane_of(&q->plane, q->findings, &q->guests, &options->call.work, pool, error);
}

static bool run_styles(const void *given, us_error *error) {
    const styles_options *options = given;
    inquiry q = {.options = options};
    bool ok = load(&q, error) && analyse(&q, error) && write_results(&q, error);
    us_results_close(&q.results);
    free(q.responses.of);
    us_inputs_free(&q.guests.inputs);
    us_inputs_free(&q.inputs);
    return ok;
}

static void fill_defaults(void *given) {
    styles_options *options = given;
    options->styles.metric = us_usual_metric();
}

static bool check_options(const void *given, us_error *error) {
    const styles_options *options = given;
    const us_call *call = &options->call;
    return us_option_needs(call, "band", options->styles.by_metric, "--metric dtw", error) &&
           us_option_needs(call, "paths", options->styles.by_metric, "--metric", error) &&
           us_path_options_check(call, &options->styles, options->input.levels, error) &&
           us_grouping_options_check(call, &options->styles.grouping, error);
}

#define US_OPTIONS styles_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_levels_option, input), .kinds = US_REQUIRED},
    {US_SHARED(us_rules_option, input.rules)},
    {"surveys", "FILE", "The players' answers: CSV with player,question,answer",
     US_TAKE(us_take_text, surveys)},
    {US_SHARED(us_beside_option, beside)},
    {"metric", "NAME", "Group by the paths, not the measures; see \"understudy help distance\"",
     US_TAKE(us_take_metric, styles), .words = us_metric_names},
    {US_SHARED(us_metric_options, styles)},
    {US_SHARED(us_paths_option, styles)},
    {US_SHARED(us_grouping_options, styles.grouping)},
    {US_SHARED(us_style_options, styles)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_reading_options, input)},
    {0},
};

const us_command us_styles_command = {
    .name = "styles",
    .argument = "RUNS...",
    .summary = "Find the styles of play in recorded runs",
    .details = "DIR gets report.html, summary.json, styles.csv (a row a run), players.csv, "
               "features.csv and\n"
               "projection.csv. Unless told otherwise, runs are sampled at every cell walked, and "
               "paths are "
               "raw.",
    .options = option_table,
    .size = sizeof(styles_options),
    .fill_defaults = fill_defaults,
    .check = check_options,
    .run = run_styles,
};
