/* understudy stats: whether two groups differ. */
#include "lab/command/command.h"
#include "lab/command/results.h"
#include "lab/page/page.h"
#include "lab/statistics/groups/contrasts.h"
#include "lab/statistics/groups/table.h"
#include "lab/study/store/tables.h"
#include "lab/text/tables/csv.h"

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

/* Adds its row to the table, and gives the same as JSON. */
static json_t *put_contrast(us_text *out, const us_contrasts *all, const us_contrast *c) {
    static const char *const keys[] = {
        "n_a", "n_b",    "median_a",      "median_b", "u",        "u_variance",
        "p",   "p_holm", "p_uncorrected", "cles",     "cles_low", "cles_high"};
    const us_rank_test *t = &c->test;
    const double figures[US_COUNT(keys)] = {c->groups[0].count,
                                            c->groups[1].count,
                                            c->groups[0].quartiles[1],
                                            c->groups[1].quartiles[1],
                                            t->u,
                                            t->variance,
                                            t->p,
                                            c->adjusted_p,
                                            t->plain_p,
                                            t->effect,
                                            t->interval.low,
                                            t->interval.high};
    const char *const texts[] = {c->measure, all->names[0], all->names[1], us_rank_method(t)};
    for (int i = 0; c == all->of && i < US_COUNT(keys); i++)
        us_text_print(out, "%s,%s%s", i == 0 ? "measure,group_a,group_b,method" : "", keys[i],
                      i + 1 == US_COUNT(keys) ? "\n" : "");
    json_t *json = json_pack("{ss ss ss ss}", "measure", texts[0], "group_a", texts[1], "group_b",
                             texts[2], "method", texts[3]);
    for (int i = 0; i < US_COUNT(texts); i++) {
        us_text_put(out, i ? "," : "");
        us_csv_put_name(out, texts[i]);
    }
    for (int i = 0; i < US_COUNT(keys); i++) {
        us_put_figure_cell(out, figures[i]);
        json = us_json_with(json, keys[i],
                            i < 2 ? us_json_number(figures[i]) : us_json_figure(figures[i]));
    }
    us_text_put(out, "\n");
    return json;
}

static bool write_results(us_results *results, const us_contrasts *contrasts, us_error *error) {
    json_t *list = json_array();
    us_text sentence = {0};
    for (int i = 0; i < contrasts->count; i++) {
        us_text_clear(&sentence);
        us_put_contrast(&sentence, contrasts, i);
        us_results_answer(results, "%s", us_text_string(&sentence));
        list = us_json_push(
            list, put_contrast(&results->files[US_TABLE_FILE], contrasts, &contrasts->of[i]));
    }
    us_text_clear(&sentence);
    us_text_print(&sentence, "\u201c%s\u201d against \u201c%s\u201d", contrasts->names[0],
                  contrasts->names[1]);
    us_text *out = us_results_begin_report(results, "Statistics", "Do the groups differ?",
                                           us_text_string(&sentence), NULL);
    us_text_free(&sentence);
    us_markup(out, "<section>");
    us_contrasts_figures(out, contrasts);
    us_markup(out, "</section>\n");
    us_page_end(out);
    us_results_summarise(results, json_pack("{ss? so}", "by", contrasts->by, "tests", list));
    if (*contrasts->left_out.message)
        us_warn(&results->call->work, "columns that mix numbers and words are not tested: %s",
                contrasts->left_out.message);
    return us_results_deliver_words(results, error);
}

static bool run_stats(const void *given, us_error *error) {
    const stats_options *options = given;
    const char *path = options->call.arguments.items[0];
    us_group_table table = {0};
    us_contrasts contrasts;
    us_results results = {0};
    us_pool pool = {0};
    bool ok =
        read_table(path, &table, &options->call.work, error) &&
        (contrast(options, &table, &contrasts, &pool, error) || US_FAIL_AT(error, "%s", path)) &&
        us_results_open(&results, &options->call, (const char *const[]){"stats.csv"}, 1,
                        options->call.arguments, error) &&
        write_results(&results, &contrasts, error);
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
