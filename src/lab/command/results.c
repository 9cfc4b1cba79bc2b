#include "lab/command/results.h"

#include "lab/command/warnings.h"
#include "lab/page/page.h"
#include "lab/text/tables/csv.h"

#include <string.h>

bool us_results_open(us_results *results, const us_call *call, const char *const *tables, int count,
                     us_paths inputs, us_error *error) {
    const char *names[US_MOST_OUTPUT_FILES] = {"report.html", "summary.json"};
    memcpy(names + US_TABLE_FILE, tables, count * sizeof *tables);
    results->call = call;
    return !call->output || us_output_open(&results->output, call->command, call->output, names,
                                           US_TABLE_FILE + count, inputs, error);
}

void us_results_answer(us_results *results, const char *format, ...) {
    us_error sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.message, sizeof sentence.message, format, arguments);
    va_end(arguments);
    us_error_spell(&sentence, results->call->work.spelling);
    us_text_put_printable(&results->answers, sentence.message);
    us_text_put(&results->answers, "\n");
}

static us_text warnings_of(const us_call *call) {
    us_text lines = {0};
    const us_warnings *given = call->work.kept;
    for (size_t i = 0; given && i < given->count; i++)
        us_put_warning(&lines, call, given->of[i].text);
    return lines;
}

us_text *us_results_begin_report(us_results *results, const char *kind, const char *title,
                                 const char *facts, const char *caveat) {
    us_text *out = &results->files[US_REPORT_FILE];
    us_page_begin(out, kind, title, facts);
    us_markup(out, "<section class=\"answers\">");
    us_text warnings = warnings_of(results->call);
    us_page_warnings(out, NULL, &warnings);
    us_text_free(&warnings);
    us_page_list(out, &results->answers);
    if (caveat)
        us_markup(out, "<p class=\"caveat\">%s</p>",
                  us_spelled(&results->call->work, caveat).message);
    us_markup(out, "</section>\n");
    return out;
}

void us_results_summarise(us_results *results, json_t *object) {
    json_t *summary =
        json_pack("{si so}", "format_version", 1, "answers", us_lines_json(&results->answers));
    us_text warnings = warnings_of(results->call);
    if (results->call->work.kept)
        summary = us_json_with(summary, "warnings", us_lines_json(&warnings));
    us_text_free(&warnings);
    if (json_object_update_new(summary, object) != 0) {
        json_decref(summary);
        summary = NULL;
    }
    us_json_write(&results->files[US_SUMMARY_FILE], summary, true);
}

bool us_results_print_answers(const us_results *results, us_error *error) {
    us_text digest = {0};
    if (!results->call->quiet)
        us_text_print(&digest, "%s\nReport: %s\n", us_text_string(&results->answers),
                      results->output.files[US_REPORT_FILE].path);
    bool ok = us_print(results->call->results, &digest, error);
    us_text_free(&digest);
    return ok;
}

bool us_results_deliver(us_results *results, us_error *error) {
    const us_call *call = results->call;
    for (int file = 0; file < results->output.count; file++)
        if (!us_output_write(&results->output, file, &results->files[file], error))
            return false;
    if (!us_text_check(&results->answers, error) || !us_work_may_go_on(&call->work, error) ||
        (call->output && !us_output_commit(&results->output, error)))
        return false;
    if (call->format == US_AS_TEXT && call->output)
        return us_results_print_answers(results, error);
    return us_print(call->results,
                    &results->files[call->format == US_AS_JSON ? US_SUMMARY_FILE
                                                               : US_TABLE_FILE + results->printed],
                    error);
}

bool us_results_deliver_words(us_results *results, us_error *error) {
    const us_call *call = results->call;
    return !call->output && call->format == US_AS_TEXT
               ? us_print(call->results, &results->answers, error)
               : us_results_deliver(results, error);
}

void us_results_close(us_results *results) {
    us_output_close(&results->output);
    for (int file = 0; file < US_MOST_OUTPUT_FILES; file++)
        us_text_free(&results->files[file]);
    us_text_free(&results->answers);
}

void us_put_figure_cell(us_text *out, double value) {
    us_text_put(out, ",");
    us_text_figure(out, value, 9);
}
