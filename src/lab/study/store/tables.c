#include "lab/study/store/tables.h"

#include "lab/maths/statistics.h"
#include "lab/study/store/answers.h"
#include "lab/study/store/runs.h"
#include "lab/text/tables/csv.h"

#include <string.h>

static json_t *cell_of(json_t *value) {
    if (json_is_string(value))
        return json_incref(value);
    us_text text = {0};
    if (json_is_number(value))
        us_text_number(&text, json_number_value(value), 4);
    json_t *cell = json_string(us_text_string(&text));
    us_text_free(&text);
    return cell;
}

static json_t *header_of(const char *columns) {
    json_t *header = json_array();
    for (us_span rest = us_span_of(columns); rest.length > 0;) {
        us_span word = us_span_word(&rest);
        header = us_json_push(header, json_stringn(word.bytes, word.length));
    }
    return header;
}

/* Takes over the header. */
static json_t *table_of(us_store *store, json_t *header, const json_t *rows) {
    json_t *table = us_json_push(json_array(), header);
    for (size_t i = 0; table && i < json_array_size(rows); i++) {
        json_t *row = json_array();
        for (size_t column = 0; column < json_array_size(header); column++)
            row = us_json_push(
                row, cell_of(json_object_get(json_array_get(rows, i),
                                             json_string_value(json_array_get(header, column)))));
        table = us_json_push(table, row);
    }
    return us_store_hold(store, table);
}

/* One that was given up or left says nothing of how long a level takes. */
#define TIMED                                                                                      \
    "FROM runs JOIN tasks t ON t.id = task JOIN steps s ON s.id = step JOIN scenes c ON c.id = "   \
    "scene WHERE json_extract(s.body, '$.practice') IS NOT 1 AND "

json_t *us_participants_table(us_store *store) {
    /* One who left played fewer levels, so their means are not to be set beside the others'. */
    json_t *rows = us_store_rows(
        store,
        "SELECT name AS player, recruit, recruit != '' AND id > min(id) OVER (PARTITION BY "
        "recruit) AS repeat, group_name AS 'group', ordering + 1 AS 'order', "
        "strftime('%Y-%m-%dT%H:%M:%SZ', joined, 'unixepoch') AS joined, p.position + 1 AS step, "
        "(SELECT count(*) FROM tasks WHERE participant = p.id) AS steps, completed, iif(completed, "
        "code, '') AS code, "
        "(SELECT avg(seconds) " TIMED
        "participant = p.id AND completed AND status NOT IN ('given_up', 'lost')) AS mean_seconds, "
        "(SELECT avg(status = 'finished') " TIMED
        "participant = p.id AND completed) AS share_finished FROM participants p ORDER BY id",
        "");
    /* The further columns, each cell in the form of an answer. */
    const json_t *more[] = {
        us_store_rows(store,
                      "SELECT (SELECT name FROM participants WHERE id = participant) AS player, "
                      "'" US_WON_COLUMN "' AS question, "
                      "avg(score > opponents_score) AS answer " TIMED
                      "opponents_score IS NOT NULL GROUP BY participant",
                      ""),
        us_store_rows(store,
                      "SELECT (SELECT name FROM participants WHERE id = participant) AS player, "
                      "'" US_LEVEL_COLUMN
                      "' || level_name AS question, avg(seconds) AS answer " TIMED
                      "status IN ('finished', 'out_of_time') GROUP BY participant, level_name "
                      "ORDER BY min(scene)",
                      ""),
        us_store_answers(store, true)};
    json_t *header = header_of(US_PARTICIPANT_COLUMNS),
           *by_name = us_store_hold(store, json_object()),
           *seen = us_store_hold(store, json_object());
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_set(by_name, us_json_get_text(json_array_get(rows, i), "player"),
                        json_array_get(rows, i));
    for (int part = 0; part < US_COUNT(more); part++)
        for (size_t i = 0; i < json_array_size(more[part]); i++) {
            const json_t *cell = json_array_get(more[part], i);
            const char *heading = us_json_get_text(cell, "question");
            if (!json_object_get(seen, heading))
                header = us_json_push(header, json_string(heading));
            json_object_set_new(seen, heading, json_true());
            json_object_set(json_object_get(by_name, us_json_get_text(cell, "player")), heading,
                            json_object_get(cell, "answer"));
        }
    return table_of(store, header, rows);
}

bool us_can_group_participants(const char *heading) {
    return us_is_among(heading, "group order") ||
           (!us_is_among(heading, US_PARTICIPANT_COLUMNS " " US_WON_COLUMN) &&
            !us_span_starts(us_span_of(heading), US_LEVEL_COLUMN));
}

json_t *us_attempts_table(us_store *store) {
    return table_of(store,
                    header_of("run player level game group practice view status seconds score "
                              "opponent opponents_score "
                              "hidden hidden_seconds frame_rate reloads won"),
                    us_store_attempts(store));
}

json_t *us_answers_table(us_store *store) {
    return table_of(store, header_of("player question answer"), us_store_answers(store, false));
}

#define JUDGEMENTS                                                                                 \
    "FROM judgements JOIN tasks t ON t.id = task JOIN participants p ON p.id = participant JOIN "  \
    "clips c ON c.id = clip JOIN steps s ON s.id = t.step JOIN scenes e ON e.id = scene "
#define SHOWN "level_name AS level, json_extract(s.body, '$.view') AS view, kind"

json_t *us_judgements_table(us_store *store) {
    return table_of(store, header_of("player step level view kind source realism person"),
                    us_store_rows(store,
                                  "SELECT name AS player, t.position + 1 AS step, " SHOWN
                                  ", source, realism, person " JUDGEMENTS
                                  "ORDER BY p.id, t.position",
                                  ""));
}

/* One judge's ratings go together, so each judge counts once, with their mean. */
json_t *us_judging_table(us_store *store) {
    /* Of rounding to a whole number: judges who all agree are no surer than that. */
    const double least_variance = 1.0 / 12;
    json_t *rows = us_store_rows(
        store,
        "SELECT level, view, kind, count(*) AS judges, sum(n) AS judgements, avg(r) AS realism, "
        "avg(r * r) AS squares, avg(q) AS taken_for_person FROM "
        "(SELECT " SHOWN ", count(*) AS n, avg(realism) AS r, avg(person) AS q " JUDGEMENTS
        "GROUP BY 1, 2, 3, participant) GROUP BY 1, 2, 3 ORDER BY 1, 2, kind != 'person', kind",
        "");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        int judges = (int)us_whole(row, "judges");
        double mean = us_json_get_number(row, "realism", 0),
               variance = fmax(us_json_get_number(row, "squares", 0) - mean * mean, least_variance);
        double reach =
            judges > 3 ? us_student_bound(judges - 1, 1) * sqrt(variance / (judges - 1)) : INFINITY;
        us_interval share =
            us_share_interval(us_json_get_number(row, "taken_for_person", 0) * judges, judges);
        json_object_update_new(row, json_pack("{sf sf sf sf}", "realism_low", fmax(mean - reach, 1),
                                              "realism_high", fmin(mean + reach, 5), "taken_low",
                                              share.low, "taken_high", share.high));
    }
    return table_of(store,
                    header_of("level view kind judges judgements realism realism_low realism_high "
                              "taken_for_person taken_low taken_high"),
                    rows);
}

bool us_store_read_responses(const char *path, us_responses *responses, const us_work *work,
                             us_pool *pool, us_error *error) {
    us_store store;
    bool ok = us_store_open_to_read(&store, path, work, error);
    if (ok) {
        us_store_begin(&store, false);
        const json_t *table = us_answers_table(&store);
        for (size_t row = 1; ok && row < json_array_size(table); row++) {
            const char *cells[3];
            for (int i = 0; i < 3; i++)
                ok &= (cells[i] = us_pool_string(pool, us_table_cell(table, row, i),
                                                 strlen(us_table_cell(table, row, i)), error)) !=
                      NULL;
            ok = ok && us_grow(&responses->of, &responses->capacity, responses->count + 1,
                               sizeof *responses->of, error);
            if (ok)
                responses->of[responses->count++] = (us_response){cells[0], cells[1], cells[2]};
        }
        ok = us_store_end(&store, error) && ok;
    }
    us_store_close(&store);
    return ok;
}

size_t us_table_column(const json_t *table, const char *heading) {
    size_t column = 0;
    while (*us_table_cell(table, 0, column) &&
           strcmp(us_table_cell(table, 0, column), heading) != 0)
        column++;
    return column;
}

json_t *us_table_of_player(us_store *store, const json_t *table, const char *player) {
    json_t *own = json_array();
    size_t column = us_table_column(table, "player");
    for (size_t row = 0; row < json_array_size(table); row++)
        if (row == 0 || strcmp(us_table_cell(table, row, column), player) == 0)
            own = us_json_push(own, json_incref(json_array_get(table, row)));
    return us_store_hold(store, own);
}

void us_put_table_csv(us_text *out, const json_t *table) {
    for (size_t row = 0; row < json_array_size(table); row++)
        for (size_t column = 0, width = json_array_size(json_array_get(table, 0)); column < width;
             column++) {
            us_csv_put_name(out, us_table_cell(table, row, column));
            us_text_put(out, column + 1 < width ? "," : "\n");
        }
}
