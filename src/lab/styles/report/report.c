#include "lab/styles/report/report.h"

#include "lab/levels/maps/level_map.h"
#include "lab/page/page.h"
#include "lab/page/words.h"
#include "lab/styles/report/sections.h"
#include "lab/styles/report/tables.h"
#include "lab/styles/surveys/report.h"

enum { PLAYERS_FILE = US_TABLE_FILE + 1, FEATURES_FILE, PROJECTION_FILE, SURVEYS_FILE };
const char *const us_styles_tables[US_STYLES_TABLES] = {"styles.csv", "players.csv", "features.csv",
                                                        "projection.csv", "surveys.csv"};

static void put_page(us_results *results, const us_style_analysis *a) {
    const us_style_findings *findings = a->findings;
    const us_dataset *dataset = findings->dataset;
    us_words facts = us_phrase("%s by %s on %s", us_counted(dataset->run_count, "run").text,
                               us_counted(findings->habits.count, "player").text,
                               us_counted(dataset->level_count, "level").text);
    us_words caveat = us_phrase("Bots, not people, made %d of these runs.", a->bot_runs);
    us_text *out = us_results_begin_report(results, "Styles", "Styles of play", facts.text,
                                           a->bot_runs > 0 ? caveat.text : NULL);
    us_page_section(out, "Styles");
    for (int entry = 0; entry < dataset->level_count; entry++)
        us_map_define(out, (us_map){dataset->levels[entry].level, .id = entry});
    us_markup(out, "<div class=\"cards\">");
    for (int style = 0; style < dataset->styles->count; style++) {
        us_style_card_begin(out, findings, style);
        us_markup(out, "</div><div class=\"maps\">");
        us_style_typical_run(out, findings, style);
        us_markup(out, "</div></article>\n");
    }
    us_markup(out, "</div>");
    int first = dataset->level_of_run[dataset->styles->styles[0].typical];
    us_map_legend(out, (us_map){dataset->levels[first].level, .id = first});
    us_style_method(out, findings);
    us_style_players(out, findings);
    us_page_section_end(out);
    us_style_plane_section(out, &a->plane);
    if (a->surveys_path)
        us_surveys_section(out, &a->surveys, findings);
    us_page_end(out);
}

bool us_styles_report(us_results *results, const us_style_analysis *a, us_pool *pool,
                      us_error *error) {
    const us_style_findings *findings = a->findings;
    for (int i = 0; i < findings->answer_count; i++)
        us_results_answer(results, "%s", findings->answers[i]);
    json_t *summary = us_with_style_plane(
        json_pack("{si so}", "bot_runs", a->bot_runs, "styles", us_style_findings_json(findings)),
        &a->plane);
    if (a->surveys_path) {
        us_results_answer(results, "The surveys ask %s, and have answers for %s.",
                          us_counted(a->surveys.count, "question").text,
                          us_counted(findings->dataset->run_count - a->surveys.silent, "run").text);
        summary = us_json_with(summary, "surveys",
                               us_surveys_json(&a->surveys, findings->dataset->styles->count));
        for (int i = 0; i < a->surveys.count; i++)
            if (a->surveys.questions[i].answer_count == 0)
                us_warn(&results->call->work,
                        "%s: left out \"%.80s\", which has over %d different answers or none",
                        a->surveys_path, a->surveys.questions[i].text, US_MOST_ANSWERS);
    }
    us_surveys_table(&results->files[SURVEYS_FILE], &a->surveys);
    put_page(results, a);
    us_results_summarise(results, summary);
    us_styles_table(&results->files[US_TABLE_FILE], findings);
    us_players_table(&results->files[PLAYERS_FILE], findings);
    us_style_plane_table(&results->files[PROJECTION_FILE], &a->plane);
    return us_features_table(&results->files[FEATURES_FILE], findings->dataset, pool, error);
}
