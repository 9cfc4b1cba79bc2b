/* understudy styles: the styles of play in recorded runs. */
#include "lab/analysis/labels.h"
#include "lab/formats/csv.h"
#include "lab/formats/runs/table.h"
#include "lab/formats/surveys_table.h"
#include "lab/formats/totals.h"
#include "lab/jobs/results.h"
#include "lab/jobs/styles/plane.h"
#include "lab/jobs/styles/sections.h"
#include "lab/jobs/styles/surveys.h"
#include "lab/report/level_map.h"
#include "lab/report/page.h"
#include "lab/report/words.h"
#include "lab/store/tables.h"

#include <stdlib.h>
#include <string.h>

enum { PLAYERS_FILE = US_TABLE_FILE + 1, FEATURES_FILE, PROJECTION_FILE, SURVEYS_FILE };
static const char *const tables[] = {"styles.csv", "players.csv", "features.csv", "projection.csv",
                                     "surveys.csv"};

typedef struct inquiry {
    const us_request *request;
    us_material material;
    us_guests guests;
    const char *surveyed; /* The file of the responses, if there are any. */
    us_responses responses;
    us_results results;
    const us_style_findings *findings;
    us_style_plane plane;
    us_surveys surveys;
} inquiry;

static void put_styles_table(us_text *out, const us_style_findings *findings) {
    const us_study *study = findings->study;
    us_text_put(out, "run,player,level,style,style_name");
    us_put_measure_names(out);
    for (int i = 0; i < study->run_count; i++) {
        int style = study->styles->of_run[i];
        us_text_put(out, "\n");
        us_put_run_names(out, &study->runs[i]);
        us_text_print(out, ",%d,%s", style + 1, findings->portraits[style].name);
        us_put_measures(out, &study->measures[i]);
    }
    us_text_put(out, "\n");
}

static bool put_features_table(us_text *out, const us_study *study, us_pool *pool,
                               us_error *error) {
    const char **labels = us_run_labels(study->runs, study->run_count, pool, error);
    us_text_put(out, "run");
    us_put_measure_names(out);
    for (int i = 0; labels && i < study->run_count; i++) {
        us_text_put(out, "\n");
        us_csv_put_name(out, labels[i]);
        us_put_measures(out, &study->features[i]);
    }
    us_text_put(out, "\n");
    return labels != NULL;
}

static void put_players_table(us_text *out, const us_style_findings *findings) {
    int styles = findings->study->styles->count;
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
    const us_study *study = findings->study;
    us_words facts = us_phrase("%s by %s on %s", us_counted(study->run_count, "run").text,
                               us_counted(findings->habits.count, "player").text,
                               us_counted(study->site_count, "level").text);
    us_words caveat = us_phrase("Bots, not people, made %d of these runs.", q->material.bot_runs);
    us_text *out = us_results_begin_report(&q->results, "Styles", "Styles of play", facts.text,
                                           q->material.bot_runs > 0 ? caveat.text : NULL);
    us_markup(out, "<section><h2>Styles</h2>");
    for (int site = 0; site < study->site_count; site++)
        us_map_define(out, (us_map){study->sites[site].level, site});
    us_markup(out, "<div class=\"cards\">");
    for (int style = 0; style < study->styles->count; style++) {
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
    json_t *summary = us_with_style_plane(json_pack("{si so}", "bot_runs", q->material.bot_runs,
                                                    "styles", us_style_findings_json(findings)),
                                          &q->plane);
    if (q->surveyed) {
        us_results_answer(results, "The surveys ask %s, and have answers for %s.",
                          us_counted(q->surveys.count, "question").text,
                          us_counted(findings->study->run_count - q->surveys.silent, "run").text);
        summary = us_json_with(summary, "surveys",
                               us_surveys_json(&q->surveys, findings->study->styles->count));
        for (int i = 0; i < q->surveys.count; i++)
            if (q->surveys.questions[i].answer_count == 0)
                us_warn(&q->request->work,
                        "%s: left out \"%.80s\", which has over %d different answers or none",
                        q->surveyed, q->surveys.questions[i].text, US_MOST_ANSWERS);
    }
    us_surveys_table(&results->files[SURVEYS_FILE], &q->surveys);
    put_report(q);
    us_results_summarise(results, summary);
    put_styles_table(&results->files[US_TABLE_FILE], findings);
    put_players_table(&results->files[PLAYERS_FILE], findings);
    us_style_plane_table(&results->files[PROJECTION_FILE], &q->plane);
    return put_features_table(&results->files[FEATURES_FILE], findings->study, &q->material.pool,
                              error) &&
           us_results_deliver(results, error);
}

static bool has_run(const us_study *study, const char *player) {
    for (int i = 0; i < study->run_count; i++)
        if (strcmp(study->runs[i].player, player) == 0)
            return true;
    return false;
}

/* "Mean" heads a row of totals, unless someone played under that name. */
static void drop_totals(us_responses *responses, const us_study *study) {
    size_t kept = 0;
    for (const us_response *r = responses->of; r < responses->of + responses->count; r++)
        if (!us_is_totals_label(us_span_of(r->player)) || has_run(study, r->player))
            responses->of[kept++] = *r;
    responses->count = kept;
}

/* A study's database brings its own, unless others are given. */
static bool read_responses(inquiry *q, us_error *error) {
    const char *given = q->request->surveys, *path = given ? given : q->request->inputs.items[0];
    us_pool *pool = &q->material.pool;
    /* One that gave the runs has had its warnings. */
    const us_work *work = given ? &q->request->work : &(us_work){0};
    bool ok = us_is_store(path) ? us_store_read_responses(path, &q->responses, work, pool, error)
                                : !given || us_surveys_read(path, &q->responses, pool, error);
    if (ok && given)
        drop_totals(&q->responses, &q->material.study);
    q->surveyed = q->responses.count > 0 ? path : NULL;
    return ok;
}

static bool load(inquiry *q, us_error *error) {
    const us_request *request = q->request;
    us_material *material = &q->material;
    return us_material_load(material, request, (us_paths){0}, request->inputs, false, error) &&
           (!request->study.by_metric ||
            us_material_check_one_level(material, "--metric compares paths on one level", error)) &&
           us_guests_load(&q->guests, material, request, error) && read_responses(q, error) &&
           us_results_open(&q->results, request, tables, US_COUNT(tables), material->files, error);
}

static bool sort_responses(inquiry *q, us_error *error) {
    if (!q->surveyed ||
        us_surveys_of(&q->material.study, &q->responses, &q->surveys, &q->material.pool, error))
        return true;
    us_error_locate(error, "%s", q->surveyed);
    if (q->request->surveys)
        return false;
    us_warn(&q->request->work, "the study's surveys are left out: %s", error->message);
    q->surveyed = NULL;
    q->surveys = (us_surveys){0};
    return true;
}

static bool analyse(inquiry *q, us_error *error) {
    const us_request *request = q->request;
    const us_study *study = &q->material.study;
    us_pool *pool = &q->material.pool;
    us_metric_kind metric = request->study.metric.kind;
    if (metric == US_METRIC_LCSS_LIN || metric == US_METRIC_LCSS_INTER_LIN)
        us_warn(&request->work,
                "under %s a short run is far even from its own copy, so styles tell mostly of "
                "length; lcss has no such fault",
                us_metric_names[metric]);
    return us_material_analyse(&q->material, request, error) && sort_responses(q, error) &&
           (q->findings = us_style_findings_of(study, pool, error)) &&
           us_guests_measure(&q->guests, study, &request->work, error) &&
           us_style_plane_of(&q->plane, q->findings, &q->guests, &request->work, pool, error);
}

bool us_styles_job(const us_request *request, us_error *error) {
    inquiry q = {.request = request};
    bool ok = load(&q, error) && analyse(&q, error) && write_results(&q, error);
    us_results_close(&q.results);
    free(q.responses.of);
    us_material_free(&q.guests.material);
    us_material_free(&q.material);
    return ok;
}
