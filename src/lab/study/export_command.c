/* understudy export: a study's database as tables. */
#include "lab/command/call.h"
#include "lab/command/command.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/study/store/export.h"

typedef struct export_options {
    us_call call;
    const char *database, *group;
} export_options;

static bool fail_for_want_of_log(const us_store *store, us_error *error) {
    return US_FAIL(
        error,
        "%s: has no participants. If it should have, it was likely copied or moved without the "
        "-wal file in which release 1.0 kept them; put that beside it as %s-wal, or export the "
        "original",
        store->path, store->path);
}

static bool write_part(void *output, us_export_file file, const us_text *part, us_error *error) {
    return us_output_write(output, (int)file, part, error);
}

static void put_counts(us_text *out, const int *counts, const export_options *options) {
    us_text_print(out, "Wrote %s, %s, %s and %s to %s.\n",
                  us_counted(counts[US_EXPORT_PARTICIPANTS], "participant").text,
                  us_counted(counts[US_EXPORT_ATTEMPTS], "run").text,
                  us_counted(counts[US_EXPORT_SURVEYS], "answer").text,
                  us_counted(counts[US_EXPORT_JUDGEMENTS], "judgement").text, options->call.output);
    if (counts[US_EXPORT_RUNS] < counts[US_EXPORT_ATTEMPTS])
        us_text_print(
            out,
            "attempts.csv lists every run. runs.csv has the paths of %d: those of explore%s, "
            "practice aside.\n",
            counts[US_EXPORT_RUNS], options->group ? " in that group" : "");
}

static bool write_all(const export_options *options, us_store *store, us_output *output,
                      us_error *error) {
    us_export export = {.store = store,
                        .group = options->group,
                        .work = &options->call.work,
                        .write = write_part,
                        .context = output};
    us_text text = {0};
    bool ok = true;
    us_store_begin(store, false);
    for (us_export_file file = 0; ok && file < US_EXPORT_FILES; file++)
        ok = us_export_write(&export, file, error);
    if (!options->call.quiet)
        put_counts(&text, export.counts, options);
    ok = us_store_end(store, error) && ok &&
         (export.counts[US_EXPORT_PARTICIPANTS] > 0 || !store->may_lack_log ||
          fail_for_want_of_log(store, error)) &&
         us_output_commit(output, error) && us_print(options->call.results, &text, error);
    us_text_free(&text);
    return ok;
}

static bool run_export(const void *given, us_error *error) {
    const export_options *options = given;
    us_store store;
    us_output output = {.work = &options->call.work};
    bool ok =
        us_store_open_to_read(&store, options->database, &options->call.work, error) &&
        us_output_open(&output, options->call.command, options->call.output, us_export_names,
                       US_EXPORT_FILES, (us_paths){(const char **)&options->database, 1}, error) &&
        write_all(options, &store, &output, error);
    us_output_close(&output);
    us_store_close(&store);
    return ok;
}

#define US_OPTIONS export_options

static const us_option option_table[] = {
    {"db", "FILE", "The study's database", US_TAKE(us_take_text, database), .kinds = US_REQUIRED},
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {"group", "NAME", "Put only this group's runs in runs.csv, with its rules",
     US_TAKE(us_take_text, group)},
    {0},
};

const us_command us_export_command = {
    .name = "export",
    .argument = "",
    .summary = "Write a study's results as CSV",
    .details =
        "DIR gets runs.csv, rules.json, surveys.csv, participants.csv, attempts.csv, endings.csv,\n"
        "judgements.csv and judging.csv. The server may be running.",
    .options = option_table,
    .size = sizeof(export_options),
    .run = run_export,
};
