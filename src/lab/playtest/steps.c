/* The steps of `playtest` and `compare`, in order. */
#include "lab/dataset/load.h"
#include "lab/playtest/batch.h"
#include "lab/shards/merge.h"

static const char *const file_names[US_PLAYTEST_FILES] = {"report.html", "summary.json",
                                                          "runs.csv"};

/* Checks name the new version's things by its own numbers, so they are listed before this. */
static bool match_versions(us_batch *batch, us_error *error) {
    const us_batch_level *levels = batch->levels;
    if (!batch->options.input.versions)
        return true;
    if (!us_edit_between(levels[0].test.tiling, levels[1].test.tiling, &batch->edit,
                         &batch->inputs.pool, error))
        return false;
    batch->renumbered =
        us_edit_renumber(&batch->edit, levels[0].entry->level, batch->inputs.level_files[1].level);
    return true;
}

static bool write_results(us_batch *batch, us_batch_writer *write, us_error *error) {
    const us_playtest_options *options = &batch->options;
    us_text report = {0}, summary = {0}, digest = {0};
    json_t *json = NULL;
    bool ok = write(batch, &report, &json, &digest, error);
    us_json_write(&summary, json, true);
    us_batch_put_passes(&digest, batch);
    us_text_print(&digest, "\n%s\n%s\n\nReport: %s\n", us_batch_caveat(batch).message,
                  us_batch_patience(batch), batch->output.files[US_PLAYTEST_REPORT].path);
    if (options->call.quiet)
        us_text_clear(&digest);
    ok = ok && us_output_write(&batch->output, US_PLAYTEST_REPORT, &report, error) &&
         us_output_write(&batch->output, US_PLAYTEST_SUMMARY, &summary, error) &&
         us_work_may_go_on(&options->call.work, error) && us_output_commit(&batch->output, error) &&
         us_print(options->call.results, options->call.format == US_AS_JSON ? &summary : &digest,
                  error);
    us_text_free(&report);
    us_text_free(&summary);
    us_text_free(&digest);
    return ok;
}

static bool read_inputs(us_batch *batch, us_error *error) {
    const us_playtest_options *options = &batch->options;
    return us_inputs_load(&batch->inputs, &options->input, options->call.arguments, options->people,
                          false, &options->call.work, error);
}

static bool protect_inputs(us_batch *batch, us_error *error) {
    us_inputs *inputs = &batch->inputs;
    return us_inputs_add_file(inputs, batch->options.prior, error) &&
           us_merger_protect(batch->options.call.merge, &inputs->files, &inputs->pool, error);
}

static bool open_output(us_batch *batch, us_error *error) {
    const us_playtest_options *options = &batch->options;
    return us_output_open(&batch->output, options->call.command, options->call.output, file_names,
                          options->input.versions ? US_PLAYTEST_RUNS : US_PLAYTEST_FILES,
                          batch->inputs.files, error);
}

/* With checks, one of them has already failed for it. */
static bool all_were_played(const us_batch *batch, us_error *error) {
    return batch->unplayed_count == 0 || batch->check_count > 0 ||
           US_FAIL(error, "%d of the %d levels could not be played; the others are in %s",
                   batch->unplayed_count, batch->inputs.named_count,
                   batch->output.files[US_PLAYTEST_REPORT].path);
}

/* From the files to the report. */
static bool take_steps(us_batch *batch, us_batch_writer *write, us_error *error) {
    /* Read the levels, rules and recordings, and see what can be reached and what is required. */
    if (!read_inputs(batch, error) || !us_batch_open_levels(batch, error) ||
        !us_batch_list_checks(batch, error) || !match_versions(batch, error) ||
        !protect_inputs(batch, error) ||
        !us_inputs_limit_threads(&batch->inputs, &batch->options.call.work, error))
        return false;

    /* Choose or fit the bots. A bad folder is found out first, as a fit takes long. */
    bool is_shard = batch->options.shard.count > 0;
    if ((!is_shard && !open_output(batch, error)) || !us_batch_cast(batch, error) ||
        !us_batch_begin(batch, error))
        return false;

    /* A shard plays its share, and leaves the rest to a merge, which comes through here again. */
    if (is_shard)
        return us_batch_play_shard(batch, error);

    /* Play, and set the people's runs beside the bots'. */
    us_batch_warn(batch);
    if (!us_batch_play(batch, error) || !us_batch_tally_people(batch, error))
        return false;

    /* Write the report and the summary, and only then fail for a check. */
    return us_batch_answer(batch, error) && write_results(batch, write, error) &&
           us_batch_passes(batch, error) && all_were_played(batch, error);
}

bool us_batch_run(const us_playtest_options *options, us_batch_writer *write, us_error *error) {
    us_batch batch = {.options = *options};
    bool ok = take_steps(&batch, write, error);
    for (int i = 0; i < batch.level_count; i++) {
        us_pool_free(&batch.levels[i].test.pool);
        us_text_free(&batch.levels[i].fault);
        us_text_free(&batch.levels[i].warnings);
    }
    us_text_free(&batch.warnings);
    us_output_close(&batch.output);
    us_inputs_free(&batch.inputs);
    return ok;
}
