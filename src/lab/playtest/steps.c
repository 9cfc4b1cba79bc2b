/* The steps of a playtest, in order. */
#include "lab/playtest/playtest.h"
#include "lab/shards/merge.h"

static const char *const file_names[US_PLAYTEST_FILES] = {"report.html", "summary.json",
                                                          "runs.csv"};

/* Checks name the new version's things by its own numbers, so they are listed before this. */
static bool match_versions(us_playtest *playtest, us_error *error) {
    const us_level_result *levels = playtest->levels;
    if (!playtest->options.input.versions)
        return true;
    if (!us_edit_between(levels[0].tiling, levels[1].tiling, &playtest->edit,
                         &playtest->inputs.pool, error))
        return false;
    playtest->renumbered = us_edit_renumber(&playtest->edit, levels[0].entry->level,
                                            playtest->inputs.level_files[1].level);
    return true;
}

static bool put_into_words(us_playtest *playtest, us_error *error) {
    for (int i = 0; i < playtest->level_count; i++)
        if (!us_playtest_answer(playtest, &playtest->levels[i], error) ||
            !us_playtest_remark(playtest, &playtest->levels[i], error))
            return false;
    return true;
}

static bool write_results(us_playtest *playtest, us_playtest_writer *write, us_error *error) {
    const us_playtest_options *options = &playtest->options;
    us_text report = {0}, summary = {0}, digest = {0};
    json_t *json = NULL;
    bool ok = write(playtest, &report, &json, &digest, error);
    us_json_write(&summary, json, true);
    us_playtest_put_passes(&digest, playtest);
    us_text_print(&digest, "\n%s\n%s\n\nReport: %s\n", us_playtest_caveat(playtest),
                  us_playtest_patience(playtest), playtest->output.files[US_PLAYTEST_REPORT].path);
    if (options->call.quiet)
        us_text_clear(&digest);
    ok = ok && us_output_write(&playtest->output, US_PLAYTEST_REPORT, &report, error) &&
         us_output_write(&playtest->output, US_PLAYTEST_SUMMARY, &summary, error) &&
         us_work_may_go_on(&options->call.work, error) &&
         us_output_commit(&playtest->output, error) &&
         us_print(options->call.results, options->call.format == US_AS_JSON ? &summary : &digest,
                  error);
    us_text_free(&report);
    us_text_free(&summary);
    us_text_free(&digest);
    return ok;
}

static bool finish(us_playtest *playtest, us_playtest_writer *write, us_error *error) {
    const us_playtest_options *options = &playtest->options;
    bool ok =
        us_output_open(&playtest->output, options->call.command, options->call.output, file_names,
                       options->input.versions ? US_PLAYTEST_RUNS : US_PLAYTEST_FILES,
                       playtest->inputs.files, error) &&
        us_playtest_cast(playtest, error) && us_playtest_warn(playtest, error) &&
        us_playtest_play(playtest, error) && put_into_words(playtest, error) &&
        write_results(playtest, write, error);
    return ok && us_playtest_passes(playtest, error) &&
           (playtest->unplayed_count == 0 || playtest->check_count > 0 ||
            US_FAIL(error, "%d of the %d levels could not be played; the others are in %s",
                    playtest->unplayed_count, playtest->inputs.named_count,
                    playtest->output.files[US_PLAYTEST_REPORT].path));
}

bool us_playtest_take_steps(const us_playtest_options *options, us_playtest_writer *write,
                            us_error *error) {
    us_playtest playtest = {.options = *options};
    us_inputs *inputs = &playtest.inputs;
    bool ok = us_inputs_load(inputs, &options->input, options->call.arguments, options->people,
                             false, &options->call.work, error) &&
              us_playtest_survey(&playtest, error) && us_playtest_list_checks(&playtest, error) &&
              match_versions(&playtest, error) &&
              us_inputs_add_file(inputs, options->prior, error) &&
              us_merger_protect(options->call.merge, &inputs->files, &inputs->pool, error) &&
              us_inputs_limit_threads(inputs, &playtest.options.call.work, error) &&
              (options->shard.count
                   ? us_playtest_cast(&playtest, error) && us_playtest_play_shard(&playtest, error)
                   : finish(&playtest, write, error));
    for (int i = 0; i < playtest.level_count; i++) {
        us_text_free(&playtest.levels[i].fault);
        us_text_free(&playtest.levels[i].warnings);
    }
    us_text_free(&playtest.warnings);
    us_output_close(&playtest.output);
    us_inputs_free(inputs);
    return ok;
}
