/* understudy playtest: how players will fare on levels. */
#include "lab/jobs/playtest/playtest.h"

static const char *const file_names[US_PLAYTEST_FILES] = {"report.html", "summary.json",
                                                          "runs.csv"};

static bool check_levels(const us_playtest *playtest, us_error *error) {
    const us_study *study = &playtest->material.study;
    for (int i = 0; i < playtest->level_count; i++)
        if (!us_explore_check(study->sites[i].level, &study->rules, error))
            return US_FAIL_AT(error, "%s", study->sites[i].source);
    return true;
}

static void put_digest(us_text *out, const us_playtest *playtest) {
    for (int i = 0; i < playtest->level_count; i++) {
        const us_level_result *level = &playtest->levels[i];
        us_text_put_printable(out, level->site->name);
        for (int answer = 0; answer < level->answer_count; answer++)
            us_text_print(out, "\n  %s", level->answers[answer]);
        us_text_put(out, "\n");
    }
    if (playtest->styles)
        us_text_print(out, "\n%s", playtest->styles->answers[0]);
    us_text_print(out, "\n%s\n\nReport: %s\n", us_playtest_caveat(playtest),
                  playtest->output.files[US_PLAYTEST_REPORT].path);
}

static bool write_results(us_playtest *playtest, us_error *error) {
    const us_request *request = playtest->request;
    for (int i = 0; i < playtest->level_count; i++)
        if (!us_playtest_answer(playtest, &playtest->levels[i], error))
            return false;
    us_text report = {0}, summary = {0}, digest = {0};
    us_playtest_put_report(&report, playtest);
    us_json_write(&summary, us_playtest_json(playtest), true);
    if (!request->quiet)
        put_digest(&digest, playtest);
    bool ok = us_output_write(&playtest->output, US_PLAYTEST_REPORT, &report, error) &&
              us_output_write(&playtest->output, US_PLAYTEST_SUMMARY, &summary, error) &&
              us_work_may_go_on(&request->work, error) &&
              us_output_commit(&playtest->output, error) &&
              us_print(request->results, request->format == US_AS_JSON ? &summary : &digest, error);
    us_text_free(&report);
    us_text_free(&summary);
    us_text_free(&digest);
    return ok;
}

bool us_playtest_job(const us_request *request, us_error *error) {
    us_request fitted = *request;
    us_playtest playtest = {.request = &fitted, .level_count = request->inputs.count};
    bool ok =
        us_material_load(&playtest.material, request, request->inputs, request->people, error) &&
        check_levels(&playtest, error) &&
        us_material_work(&playtest.material, request, &fitted.work, error) &&
        us_output_open(&playtest.output, request->output, file_names, US_PLAYTEST_FILES,
                       playtest.material.files, error) &&
        us_playtest_cast(&playtest, error) && us_playtest_play(&playtest, error) &&
        write_results(&playtest, error);
    us_output_close(&playtest.output);
    us_material_free(&playtest.material);
    return ok;
}
