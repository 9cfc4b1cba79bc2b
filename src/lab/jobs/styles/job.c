/* understudy styles: the styles of play in recorded runs. */
#include "lab/formats/csv.h"
#include "lab/formats/output.h"
#include "lab/jobs/material/material.h"
#include "lab/jobs/styles/sections.h"
#include "lab/report/level_map.h"
#include "lab/report/page.h"
#include "lab/report/words.h"

enum { REPORT, SUMMARY, STYLES, PLAYERS, FILE_COUNT };
static const char *const file_names[FILE_COUNT] = {"report.html", "summary.json", "styles.csv",
                                                   "players.csv"};

static void put_styles_table(us_text *out, const us_style_findings *findings) {
    const us_study *study = findings->study;
    us_text_put(out, "run,player,level,style,style_name");
    for (int m = 0; m < US_MEASURE_COUNT; m++)
        us_text_print(out, ",%s", us_measure_names[m]);
    for (int i = 0; i < study->run_count; i++) {
        const char *names[] = {study->runs[i].name, study->runs[i].player, study->runs[i].level};
        for (int name = 0; name < US_COUNT(names); name++) {
            us_text_put(out, name ? "," : "\n");
            us_csv_put_name(out, names[name]);
        }
        int style = study->styles->of_run[i];
        us_text_print(out, ",%d,%s", style + 1, findings->portraits[style].name);
        for (int m = 0; m < US_MEASURE_COUNT; m++) {
            us_text_put(out, ",");
            if (!isnan(study->measures[i].of[m]))
                us_text_number(out, study->measures[i].of[m], 6);
        }
    }
    us_text_put(out, "\n");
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

static void put_report(us_text *out, const us_style_findings *findings, int bot_runs) {
    const us_study *study = findings->study;
    char facts[320];
    snprintf(facts, sizeof facts, "%s by %s on %s", us_counted(study->run_count, "run").text,
             us_counted(findings->habits.count, "player").text,
             us_counted(study->site_count, "level").text);
    us_page_begin(out, "Styles", "Styles of play", facts);
    us_markup(out, "<section class=\"answers\"><ul>");
    for (int i = 0; i < findings->answer_count; i++)
        us_markup(out, "<li>%s</li>", findings->answers[i]);
    us_markup(out, "</ul>");
    if (bot_runs > 0)
        us_markup(out, "<p class=\"caveat\">Bots, not people, made %d of these runs.</p>",
                  bot_runs);
    us_markup(out, "</section>\n<section><h2>Styles</h2>");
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
    us_page_end(out);
}

static void put_digest(us_text *out, const us_style_findings *findings, const char *report) {
    for (int i = 0; i < findings->answer_count; i++)
        us_text_print(out, "%s\n", findings->answers[i]);
    us_text_print(out, "\nReport: %s\n", report);
}

static bool write_results(const us_request *request, us_material *material, us_output *output,
                          us_error *error) {
    const us_style_findings *findings =
        us_style_findings_of(&material->study, &material->pool, error);
    if (!findings)
        return false;
    us_text files[FILE_COUNT] = {0}, digest = {0};
    put_report(&files[REPORT], findings, material->bot_runs);
    us_json_write(&files[SUMMARY],
                  json_pack("{si si so}", "format_version", 1, "bot_runs", material->bot_runs,
                            "styles", us_style_findings_json(findings)),
                  true);
    put_styles_table(&files[STYLES], findings);
    put_players_table(&files[PLAYERS], findings);
    if (!request->quiet)
        put_digest(&digest, findings, output->files[REPORT].path);

    bool ok = true;
    for (int file = 0; ok && file < FILE_COUNT; file++)
        ok = us_output_write(output, file, &files[file], error);
    const us_text *printed[] = {
        [US_AS_TEXT] = &digest, [US_AS_CSV] = &files[STYLES], [US_AS_JSON] = &files[SUMMARY]};
    ok = ok && us_work_may_go_on(&request->work, error) && us_output_commit(output, error) &&
         us_print(request->results, printed[request->format], error);
    for (int file = 0; file < FILE_COUNT; file++)
        us_text_free(&files[file]);
    us_text_free(&digest);
    return ok;
}

bool us_styles_job(const us_request *request, us_error *error) {
    us_material material;
    us_output output = {0};
    bool ok =
        us_material_load(&material, request, (us_paths){0}, request->inputs, false, error) &&
        us_output_open(&output, request->output, file_names, FILE_COUNT, material.files, error) &&
        us_material_analyse(&material, request, error) &&
        write_results(request, &material, &output, error);
    us_output_close(&output);
    us_material_free(&material);
    return ok;
}
