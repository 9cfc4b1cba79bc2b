#include "lab/command/model_files.h"

bool us_model_files_open(us_model_files *files, const us_request *request, us_paths inputs,
                         us_error *error) {
    us_text page = {0};
    us_text_print(&page, "%s.html", request->output);
    bool ok =
        us_text_check(&page, error) &&
        us_output_open_file(&files->model, request->command, request->output, inputs, error) &&
        (files->model.is_stream || us_output_open_file(&files->report, request->command,
                                                       us_text_string(&page), inputs, error));
    us_text_free(&page);
    return ok;
}

bool us_model_files_deliver(us_model_files *files, const us_text *model, us_results *results,
                            us_error *error) {
    const us_request *request = results->request;
    bool reported = files->report.count > 0;
    if (reported)
        us_text_print(&results->answers, "\nModel: %s\nReport: %s.html\n", request->output,
                      request->output);
    return us_output_write(&files->model, 0, model, error) &&
           (!reported ||
            us_output_write(&files->report, 0, &results->files[US_REPORT_FILE], error)) &&
           us_output_commit(&files->report, error) && us_output_commit(&files->model, error) &&
           (request->format == US_AS_TEXT
                ? request->quiet || us_print(request->results, &results->answers, error)
                : us_print(request->results,
                           &results->files[request->format == US_AS_JSON ? US_SUMMARY_FILE
                                                                         : US_TABLE_FILE],
                           error));
}

void us_model_files_close(us_model_files *files) {
    us_output_close(&files->report);
    us_output_close(&files->model);
}
