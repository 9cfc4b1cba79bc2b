/* The steps of a batch that read and write. */
#include "lab/playtest/steps.h"

#include "lab/dataset/load.h"
#include "lab/platform/machine.h"
#include "lab/playtest/casting.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/report/report.h"
#include "lab/shards/merge.h"
#include "runtime/playtest/stages.h"

static const char *const file_names[US_PLAYTEST_FILES] = {"report.html", "summary.json",
                                                          "runs.csv"};

/* Each may add a megabyte to the report. */
enum { MOST_LEVELS_WITH_ART = 12 };

bool us_batch_read(us_batch *batch, us_error *error) {
    us_playtest_options *options = &batch->options;
    options->input.with_art = options->call.arguments.count <= MOST_LEVELS_WITH_ART;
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
                          batch->writes_runs ? US_PLAYTEST_FILES : US_PLAYTEST_RUNS,
                          batch->inputs.files, error);
}

static bool begin_playtests(us_batch *batch, us_error *error) {
    int runs = us_batch_most_runs(batch);
    double bytes = 0;
    for (int i = 0; i < batch->level_count; i++)
        bytes += us_tally_bytes(batch->levels[i].entry->level, runs);
    bool ok = us_machine_check_memory(bytes, "keeping the figures of so many runs", error);
    for (int i = 0; ok && i < batch->level_count; i++)
        ok = us_playtest_begin(batch->levels[i].test, &batch->lineup, batch->options.seed, runs,
                               error) &&
             us_work_may_go_on(&batch->options.call.work, error);
    return ok;
}

/* A bad folder is found out before the bots are chosen, as a fit takes long. */
bool us_batch_prepare(us_batch *batch, us_error *error) {
    return protect_inputs(batch, error) &&
           us_inputs_limit_threads(&batch->inputs, &batch->options.call.work, error) &&
           (batch->options.shard.count > 0 || !batch->options.call.output ||
            open_output(batch, error)) &&
           us_batch_cast(batch, error) && begin_playtests(batch, error);
}

bool us_batch_write(us_batch *batch, us_text *report, json_t *summary, us_text *digest,
                    us_error *error) {
    const us_call *call = &batch->options.call;
    us_text json = {0};
    us_json_write(&json, summary, true);
    if (call->format == US_AS_TEXT) {
        us_batch_put_passes(digest, batch);
        us_text_print(digest, "\n%s\n%s\n\nReport: %s\n", us_batch_caveat(batch).text,
                      us_batch_patience(batch), batch->output.files[US_PLAYTEST_REPORT].path);
    }
    if (call->format == US_AS_TEXT && call->quiet)
        us_text_clear(digest);
    bool ok = us_output_write(&batch->output, US_PLAYTEST_REPORT, report, error) &&
              us_output_write(&batch->output, US_PLAYTEST_SUMMARY, &json, error) &&
              us_work_may_go_on(&call->work, error) && us_output_commit(&batch->output, error) &&
              us_print(call->results, call->format == US_AS_JSON ? &json : digest, error);
    us_text_free(report);
    us_text_free(&json);
    us_text_free(digest);
    return ok;
}

void us_batch_free(us_batch *batch) {
    for (int i = 0; i < batch->level_count; i++) {
        us_playtest_free(batch->levels[i].test);
        us_text_free(&batch->levels[i].suggestion.changes);
        us_text_free(&batch->levels[i].fault);
        us_text_free(&batch->levels[i].warnings);
    }
    us_text_free(&batch->warnings);
    us_output_close(&batch->output);
    us_inputs_free(&batch->inputs);
}
