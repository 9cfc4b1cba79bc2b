/* A study's results as tables: lists of rows of strings, with the header first. The store holds
 * them. */
#pragma once

#include "lab/database/store.h"
#include "lab/study/store/responses.h"

/* The participants' table starts with these, and then has a column with the prefix for each level,
 * and one for the games won if there were opponents.
 */
#define US_LEVEL_COLUMN "seconds on "
#define US_WON_COLUMN "share_won"
#define US_PARTICIPANT_COLUMNS                                                                     \
    "player recruit repeat group order joined step steps completed code mean_seconds "             \
    "share_finished"

/* A row each, with a column for each question and level. */
json_t *us_participants_table(us_store *store);

/* Whether that column's values are groups: the group, the order, or a question's answers. */
bool us_can_group_participants(const char *heading);

json_t *us_attempts_table(us_store *store);
json_t *us_answers_table(us_store *store);
json_t *us_judgements_table(us_store *store);

/* A row for each kind of player: how it was judged, with 95% intervals. */
json_t *us_judging_table(us_store *store);

/* As us_surveys_read() does, but none is no failure. */
bool us_store_read_responses(const char *path, us_responses *responses, const us_work *work,
                             us_pool *pool, us_error *error);

static inline const char *us_table_cell(const json_t *table, size_t row, size_t column) {
    const char *text = json_string_value(json_array_get(json_array_get(table, row), column));
    return text ? text : "";
}

/* The place of a heading; past the last if there is none. */
size_t us_table_column(const json_t *table, const char *heading);

static inline const char *us_table_under(const json_t *table, size_t row, const char *heading) {
    return us_table_cell(table, row, us_table_column(table, heading));
}

/* The header, and the rows that have this "player". */
json_t *us_table_of_player(us_store *store, const json_t *table, const char *player);

void us_put_table_csv(us_text *out, const json_t *table);
