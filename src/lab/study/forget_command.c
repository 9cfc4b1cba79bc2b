/* understudy forget: deletes a participant from a study's database. */
#include "lab/command/call.h"
#include "lab/command/command.h"
#include "lab/output/output.h"
#include "lab/page/words.h"
#include "lab/study/store/participants.h"

typedef struct forget_options {
    us_call call;
    const char *database;
} forget_options;

static bool run_forget(const void *given, us_error *error) {
    const forget_options *options = given;
    const char *id = options->call.arguments.items[0];
    us_store store;
    us_text text = {0};
    bool ok = us_store_open(&store, options->database, US_STORE_WRITE, error);
    if (ok) {
        us_store_begin(&store, true);
        int count = us_store_forget(&store, id);
        if (!options->call.quiet)
            us_text_print(
                &text,
                "Deleted %s, with their runs and answers. Exports and copies still have them.\n",
                us_counted(count, "participant").text);
        ok = us_store_end(&store, error) &&
             (count > 0 || US_FAIL(error,
                                   "%s: no participant has the id \"%s\"; participants.csv from "
                                   "\"understudy export\" lists them",
                                   store.path, id)) &&
             us_print(options->call.results, &text, error);
    }
    us_text_free(&text);
    us_store_close(&store);
    return ok;
}

#define US_OPTIONS forget_options

static const us_option option_table[] = {
    {"db", "FILE", "The study's database", US_TAKE(us_take_text, database), .kinds = US_REQUIRED},
    {0},
};

const us_command us_forget_command = {
    .name = "forget",
    .argument = "PARTICIPANT",
    .summary = "Delete one participant's data",
    .details = "PARTICIPANT is their id in the study, or the one that a recruiting site gave them.",
    .options = option_table,
    .size = sizeof(forget_options),
    .run = run_forget,
};
