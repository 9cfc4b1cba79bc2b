/* The dashboard's lists of runs and participants, and the sheet of one participant. */
#include "lab/page/page.h"
#include "lab/recordings/result.h"
#include "lab/study/server/dashboard.h"
#include "lab/study/store/answers.h"
#include "lab/study/store/tables.h"

#include <stdlib.h>
#include <string.h>

typedef struct list {
    const char *title;
    const char *const *columns; /* Each in the table, and then as it is headed; at last NULL. */
    const char *actions[2];     /* Buttons that carry a row's first cell. */
} list;

/* One bit for each column that has something in it. */
static unsigned columns_in_use(const list *l, const json_t *table) {
    unsigned used = 0;
    for (int i = 0; l->columns[2 * i]; i++)
        for (size_t row = 1; row < json_array_size(table) && !(used >> i & 1); row++)
            used |= (unsigned)(*us_table_under(table, row, l->columns[2 * i]) != '\0') << i;
    return used;
}

static void put_row(us_text *out, const list *l, unsigned used, const json_t *table, size_t row) {
    us_markup(out, "<tr><th class=\"actions\">");
    for (int i = 0; i < US_COUNT(l->actions) && l->actions[i]; i++)
        us_markup(out, "<button class=\"watch\" name=\"%s\" value=\"%s\">%s</button>",
                  l->actions[i], us_table_cell(table, row, 0), l->actions[i]);
    us_markup(out, "</th>");
    for (const char *const *column = l->columns; *column; column += 2, used >>= 1) {
        const char *cell = us_table_under(table, row, *column);
        if (used & 1)
            us_markup(out, "<td class=\"text\">%s</td>",
                      strcmp(*column, "status") == 0 ? us_status_words(cell) : cell);
    }
    us_markup(out, "</tr>");
}

/* The latest rows first. */
static void put_list(us_text *out, const list *l, const json_t *table) {
    size_t rows = json_array_size(table);
    if (rows < 2)
        return;
    us_page_section(out, l->title);
    us_page_table(out, "tall", "");
    unsigned used = columns_in_use(l, table);
    for (int i = 0; l->columns[2 * i]; i++)
        if (used >> i & 1)
            us_markup(out, "<th class=\"text\">%s</th>", l->columns[2 * i + 1]);
    us_page_rows(out);
    for (size_t row = rows - 1; row > 0 && row + US_MOST_LISTED >= rows; row--)
        put_row(out, l, used, table, row);
    us_page_table_end(out);
    if (rows > US_MOST_LISTED + 1)
        us_page_note(out, "The latest %d. The downloads have them all.", US_MOST_LISTED);
    us_page_section_end(out);
}

void us_put_run_list(us_text *out, const json_t *attempts) {
    static const char *const columns[] = {"run",
                                          "Run",
                                          "game",
                                          "Game",
                                          "level",
                                          "Level",
                                          "status",
                                          "Ending",
                                          "score",
                                          "Score",
                                          "opponent",
                                          "Against",
                                          "opponents_score",
                                          "Its score",
                                          "seconds",
                                          "Seconds",
                                          "frame_rate",
                                          "Frames a second",
                                          "hidden",
                                          "Times hidden",
                                          "reloads",
                                          "Reloads",
                                          NULL};
    put_list(out, &(list){"Runs", columns, {"Watch"}}, attempts);
}

void us_put_participant_list(us_text *out, const json_t *people) {
    static const char *const columns[] = {"player", "Participant",     "recruit", "Recruiting id",
                                          "group",  "Group",           "joined",  "Joined",
                                          "step",   "At step",         "steps",   "Of",
                                          "code",   "Completion code", NULL};
    put_list(out, &(list){"Participants", columns, {"Answers", "Delete"}}, people);
}

static void put_answers(us_text *out, const json_t *answers, const json_t *questions) {
    for (size_t row = 1; row < json_array_size(answers); row++) {
        const json_t *question =
            json_object_get(questions, us_table_under(answers, row, "question"));
        const char *answer = us_table_under(answers, row, "answer");
        const json_t *label = us_json_says(question, "kind", "likert")
                                  ? json_array_get(json_object_get(question, "options"),
                                                   strtoul(answer, NULL, 10) - 1)
                                  : NULL;
        us_markup(out, "<dt>%s</dt><dd>%s %s</dd>", us_json_get_text(question, "text"), answer,
                  label ? json_string_value(label) : "");
    }
}

static void put_verdicts(us_text *out, const json_t *judgements) {
    for (size_t row = 1; row < json_array_size(judgements); row++)
        us_markup(out,
                  "<dt>A replay on %s, played by: %s</dt><dd>Realism %s of 5; taken for a %s</dd>",
                  us_table_under(judgements, row, "level"), us_table_under(judgements, row, "kind"),
                  us_table_under(judgements, row, "realism"),
                  *us_table_under(judgements, row, "person") == '1' ? "person" : "bot");
}

void us_handle_answers(us_backend *backend, us_exchange *exchange) {
    us_store *store = &backend->store;
    const char *name = us_json_get_text(exchange->asked, "participant");
    us_store_end_snapshot(store);
    if (json_array_size(us_table_of_player(store, us_participants_table(store), name)) < 2) {
        us_refuse(exchange, 404, "there is no such participant");
        return;
    }
    const json_t *answers = us_table_of_player(store, us_answers_table(store), name),
                 *judgements = us_table_of_player(store, us_judgements_table(store), name);
    us_text *out = us_reply_with_text(exchange);
    us_markup(out, "<dl>");
    put_answers(out, answers, us_questions_answered(store));
    put_verdicts(out, judgements);
    us_markup(out, "</dl>");
    if (json_array_size(answers) + json_array_size(judgements) <= 2)
        us_markup(out, "<p>They have answered nothing yet.</p>");
    us_put_own_downloads(out, name, json_array_size(answers) > 1, json_array_size(judgements) > 1);
}
