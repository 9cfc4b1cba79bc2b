/* understudy runs: any log as a runs table. */
#include "lab/dataset/inputs.h"
#include "lab/logs/table.h"
#include "lab/output/output.h"

static bool resample(us_run *run, us_sampling sampling, us_error *error) {
    us_path even = {0};
    bool ok = us_path_resample(&run->path, sampling, &even, error) ||
              US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
    us_path_free(&run->path);
    run->path = even;
    return ok;
}

/* To the output if it is open, and else to the stream. */
static bool put_runs(const us_run_list *list, us_output *output, FILE *stream, us_error *error) {
    us_runs_columns columns = {false, false};
    for (const us_run *run = list->runs; run < list->runs + list->count; run++) {
        columns.finished |= run->ending != US_ENDING_UNKNOWN;
        for (size_t i = 0; i < run->path.count; i++)
            columns.heading |= !isnan(run->path.samples[i].heading);
    }
    us_text text = {0};
    us_runs_table_put_header(&text, columns);
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        us_runs_table_put_run(&text, columns, &list->runs[i]);
        ok = output->count > 0 ? us_output_write(output, 0, &text, error)
                               : us_print(stream, &text, error);
        us_text_clear(&text);
    }
    us_text_free(&text);
    return ok;
}

bool us_runs_job(const us_request *request, us_error *error) {
    us_inputs inputs;
    us_sampling sampling = request->study.sampling;
    bool ok = us_inputs_load(&inputs, request, (us_paths){0}, request->inputs, true, error);
    for (size_t i = 0; ok && sampling.every > 0 && i < inputs.recordings.count; i++)
        ok = resample(&inputs.recordings.runs[i], sampling, error) &&
             us_work_may_go_on(&request->work, error);
    us_output output = {0};
    ok = ok &&
         (!request->output ||
          us_output_open_file(&output, request->command, request->output, inputs.files, error)) &&
         put_runs(&inputs.recordings, &output, request->results, error) &&
         us_output_commit(&output, error);
    us_output_close(&output);
    us_inputs_free(&inputs);
    return ok;
}
