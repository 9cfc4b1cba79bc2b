#include "lab/command/model_files.h"

#define US_OPTIONS us_call

const us_option us_model_option[] = {
    {"output", "MODEL", "Write the model here, and the report as MODEL.html",
     US_TAKE(us_take_text, output), .letter = 'o'},
    {0},
};

bool us_model_files_open(us_model_files *files, const us_call *call, us_paths inputs,
                         us_error *error) {
    us_text page = {0};
    us_text_print(&page, "%s.html", call->output);
    bool ok = us_text_check(&page, error) &&
              us_output_open_file(&files->model, call->command, call->output, inputs, error) &&
              (files->model.is_stream || us_output_open_file(&files->report, call->command,
                                                             us_text_string(&page), inputs, error));
    us_text_free(&page);
    return ok;
}

bool us_model_files_deliver(us_model_files *files, const us_text *model, us_results *results,
                            us_error *error) {
    const us_call *call = results->call;
    bool reported = files->report.count > 0;
    if (reported)
        us_text_print(&results->answers, "\nModel: %s\nReport: %s.html\n", call->output,
                      call->output);
    return us_output_write(&files->model, 0, model, error) &&
           (!reported ||
            us_output_write(&files->report, 0, &results->files[US_REPORT_FILE], error)) &&
           us_output_commit(&files->report, error) && us_output_commit(&files->model, error) &&
           (call->format == US_AS_TEXT
                ? call->quiet || us_print(call->results, &results->answers, error)
                : us_print(
                      call->results,
                      &results->files[call->format == US_AS_JSON ? US_SUMMARY_FILE : US_TABLE_FILE],
                      error));
}

void us_model_files_close(us_model_files *files) {
    us_output_close(&files->report);
    us_output_close(&files->model);
}
