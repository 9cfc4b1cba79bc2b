/* understudy stats: whether two groups differ. */
#include "lab/command/command.h"
#include "lab/statistics/groups/report.h"
#include "lab/statistics/groups/table.h"
#include "lab/study/store/tables.h"

#include <string.h>

typedef struct stats_options {
    us_call call;
    const char *by, *groups, *use;
} stats_options;

static bool read_table(const char *path, us_group_table *table, const us_work *work,
                       us_error *error) {
    if (!us_is_store(path))
        return us_group_table_read(table, path, work, error);
    us_store store;
    bool ok = us_store_open_to_read(&store, path, work, error);
    if (ok) {
        us_store_begin(&store, false);
        *table = (us_group_table){json_incref(us_participants_table(&store)), US_MARK_POINT};
        ok = us_store_end(&store, error);
    }
    us_store_close(&store);
    return ok;
}

/* A group's name may itself hold commas, so each is tried as the one between the two. */
static bool contrast(const stats_options *options, const us_group_table *table, us_contrasts *out,
                     us_pool *pool, us_error *error) {
    us_group_choice choice = {options->by, {NULL, NULL}, options->use};
    const char *pair = options->groups;
    if (!pair)
        return us_group_table_contrasts(table, choice, out, pool, error);
    us_error_set(error, "--groups takes two different names, with a comma between");
    for (const char *comma = pair; (comma = strchr(comma, ',')) != NULL; comma++) {
        us_span names[] = {us_span_trimmed((us_span){pair, comma - pair}),
                           us_span_trimmed(us_span_of(comma + 1))};
        for (int g = 0; g < 2; g++)
            if (!(choice.groups[g] = us_pool_string(pool, names[g].bytes, names[g].length, error)))
                return false;
        if (!us_span_equals(names[0], names[1]) &&
            us_group_table_contrasts(table, choice, out, pool, error))
            return true;
    }
    return false;
}

static bool run_stats(const void *given, us_error *error) {
    const stats_options *options = given;
    const us_call *call = &options->call;
    const char *path = call->arguments.items[0];
    us_group_table table = {0};
    us_contrasts contrasts;
    us_results results = {0};
    us_pool pool = {0};
    bool ok =
        read_table(path, &table, &call->work, error) &&
        (contrast(options, &table, &contrasts, &pool, error) || US_FAIL_AT(error, "%s", path)) &&
        us_results_open(&results, call, (const char *const[]){"stats.csv"}, 1, call->arguments,
                        error);
    if (ok)
        us_stats_report(&results, &contrasts);
    ok = ok && us_results_deliver_words(&results, error);
    us_results_close(&results);
    us_pool_free(&pool);
    json_decref(table.rows);
    return ok;
}

#define US_OPTIONS stats_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call)},
    {"by", "COLUMN", "The column that has each row's group (one headed group or condition)",
     US_TAKE(us_take_text, by)},
    {"groups", "A,B", "Which two; without a column of groups, two columns of numbers",
     US_TAKE(us_take_text, groups)},
    {"use", "COLUMNS", "Take only these, as in time,distance (all that hold numbers)",
     US_TAKE(us_take_text, use)},
    {US_SHARED(us_format_options, call)},
    {0},
};

const us_command us_stats_command = {
    .name = "stats",
    .argument = "TABLE",
    .summary = "Compare two groups, by Mann-Whitney U",
    .details = "TABLE is a CSV with a header, or a study's database, which has a row for each "
               "participant.\n"
               "Each column of numbers is tested, and gets its common-language effect size.",
    .options = option_table,
    .size = sizeof(stats_options),
    .run = run_stats,
};
