/* The steps of a playtest, in order. */
#include "lab/jobs/playtest/playtest.h"
#include "lab/jobs/playtest/requirement.h"

#include <string.h>

static const char *const file_names[US_PLAYTEST_FILES] = {"report.html", "summary.json",
                                                          "runs.csv"};

/* Of two versions, only the new one is checked. */
static int first_checked(const us_playtest *playtest) {
    return playtest->request.versions ? 1 : 0;
}

static bool list_checks(us_playtest *playtest, us_error *error) {
    us_paths texts = playtest->request.requirements;
    playtest->checks = US_NEW(&playtest->material.pool, us_check,
                              (size_t)texts.count * playtest->level_count, error);
    for (int level = first_checked(playtest); playtest->checks && level < playtest->level_count;
         level++)
        for (int i = 0; i < texts.count; i++) {
            const us_site *site = &playtest->material.study.sites[level];
            us_requirement requirement;
            if (!us_requirement_parse(texts.items[i], site->level, &requirement, error))
                return US_FAIL_AT(error, "%s", site->source);
            playtest->checks[playtest->check_count++] =
                (us_check){.text = texts.items[i], .level = level};
        }
    return playtest->checks != NULL;
}

static void warn_of_other_settings(const us_playtest *playtest, us_level_warnings *warnings) {
    const us_site *sites = playtest->material.study.sites;
    const us_level_file *files = playtest->material.level_files;
    const us_fields *rules = us_explore()->rules;
    if (us_fields_hash(rules, &sites[0].rules) != us_fields_hash(rules, &sites[1].rules))
        warnings->of[warnings->count++] =
            "The two versions have different rules in their NAME.level.json, so changes may come "
            "from those and not from the edit.";
    else if (!files[0].beside.path != !files[1].beside.path)
        warnings->of[warnings->count++] = "Only one of the two versions has a NAME.level.json, so "
                                          "changes may come from that and not from the edit.";
}

static bool judge(us_playtest *playtest, us_error *error) {
    for (int i = 0; i < playtest->level_count; i++) {
        us_level_result *level = &playtest->levels[i];
        if (!us_playtest_answer(playtest, level, error) ||
            !us_playtest_remark(playtest, level, error))
            return false;
        if (i == 1 && playtest->request.versions)
            warn_of_other_settings(playtest, &level->warnings);
        for (int w = 0; w < level->warnings.count; w++)
            us_warn(&playtest->request.work, "%s: %s", level->site->source, level->warnings.of[w]);
    }
    for (us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++) {
        const us_level_result *level = &playtest->levels[check->level];
        us_requirement requirement;
        if (!us_requirement_parse(check->text, level->site->level, &requirement, error))
            return false;
        check->value = us_requirement_value(&requirement, level->bots, level->seen);
        check->met = us_requirement_met(&requirement, check->value);
    }
    return true;
}

static void tell_of_failed_checks(const us_playtest *playtest, us_error *error) {
    us_text text = {0};
    for (const us_check *check = playtest->checks; check < playtest->checks + playtest->check_count;
         check++) {
        if (check->met)
            continue;
        us_text_print(&text, "%s%s on %s, where it is ",
                      (*playtest->request.unmet)++ ? "; " : "failed: ", check->text,
                      playtest->levels[check->level].site->name);
        if (isinf(check->value))
            us_text_put(&text, "never reached");
        else
            us_text_number(&text, check->value, 3);
    }
    us_error_set(error, "%s", us_text_string(&text));
    us_text_free(&text);
}

static bool write_results(us_playtest *playtest, us_playtest_writer *write, us_error *error) {
    const us_request *request = &playtest->request;
    us_text report = {0}, summary = {0}, digest = {0};
    json_t *json = NULL;
    bool ok = write(playtest, &report, &json, &digest, error);
    us_json_write(&summary, json, true);
    bool met = playtest->check_count > 0;
    for (int i = 0; i < playtest->check_count; i++)
        met &= playtest->checks[i].met;
    us_text_put(&digest, met ? "\nEvery check passed.\n" : "");
    us_text_print(&digest, "\n%s\n%s\n\nReport: %s\n", us_playtest_caveat(playtest),
                  us_playtest_patience(playtest), playtest->output.files[US_PLAYTEST_REPORT].path);
    if (request->quiet)
        us_text_clear(&digest);
    ok = ok && us_output_write(&playtest->output, US_PLAYTEST_REPORT, &report, error) &&
         us_output_write(&playtest->output, US_PLAYTEST_SUMMARY, &summary, error) &&
         us_work_may_go_on(&request->work, error) && us_output_commit(&playtest->output, error) &&
         us_print(request->results, request->format == US_AS_JSON ? &summary : &digest, error);
    us_text_free(&report);
    us_text_free(&summary);
    us_text_free(&digest);
    return ok;
}

static bool finish(us_playtest *playtest, us_playtest_writer *write, us_error *error) {
    const us_request *request = &playtest->request;
    bool ok = us_output_open(&playtest->output, request->command, request->output, file_names,
                             request->versions ? US_PLAYTEST_RUNS : US_PLAYTEST_FILES,
                             playtest->material.files, error) &&
              us_playtest_cast(playtest, error) && us_playtest_play(playtest, error) &&
              judge(playtest, error) && write_results(playtest, write, error);
    if (ok)
        tell_of_failed_checks(playtest, error);
    return ok;
}

bool us_playtest_take_steps(const us_request *request, us_playtest_writer *write, us_error *error) {
    us_playtest playtest = {.request = *request, .level_count = request->inputs.count};
    us_material *material = &playtest.material;
    bool ok = us_material_load(material, request, request->inputs, request->people, false, error) &&
              us_material_check_playable(material, error) && list_checks(&playtest, error) &&
              us_material_work(material, request, &playtest.request.work, error) &&
              (request->shard.count
                   ? us_playtest_cast(&playtest, error) && us_playtest_play_shard(&playtest, error)
                   : finish(&playtest, write, error));
    us_output_close(&playtest.output);
    us_material_free(material);
    return ok;
}
