#include "lab/rating/matches/table.h"

#include "lab/logs/rows/headings.h"
#include "lab/rating/matches/columns.h"
#include "lab/rating/matches/dates.h"
#include "lab/rating/matches/mirrors.h"
#include "lab/rating/matches/players.h"
#include "lab/rating/matches/results.h"
#include "lab/text/spelling.h"
#include "lab/text/tables/totals.h"

#include <string.h>

typedef struct reader {
    us_matches *matches;
    const us_work *work;
    us_match_choices choices;
    us_match_columns columns;
    us_result_reader results;
    us_row header;   /* With no cells until it is read. */
    bool *occasions; /* By column: whether it is of a round, a week or the like. */
    bool begun;      /* A row below it has been read. */
    json_t *keys; /* With a row a player: from each match's key to its place, and each team's to its
                     side. */
    const char *date; /* The last that was written. */
    int skipped, first_skipped;
} reader;

static us_span cell_of(const reader *r, const us_row *row, us_match_role role) {
    return us_csv_name(us_row_cell(row, r->columns.of[role]));
}

static const char *copy_of(us_matches *m, us_span cell, us_error *error) {
    return cell.length == 0 ? "" : us_pool_string(&m->pool, cell.bytes, cell.length, error);
}

static const char *occasion_of(reader *r, const us_row *row, us_error *error) {
    us_text *room = &r->matches->room;
    us_text_clear(room);
    for (int i = 0; i < r->header.count; i++)
        if (r->occasions[i])
            us_text_print(room, "%.*s\n", US_QUOTED(us_row_cell(row, i)));
    return copy_of(r->matches, (us_span){room->bytes, room->length}, error);
}

static bool add_match(reader *r, const us_row *row, us_error *error) {
    us_matches *m = r->matches;
    us_span date = cell_of(r, row, US_ROLE_DATE), id = cell_of(r, row, US_ROLE_MATCH),
            round = cell_of(r, row, US_ROLE_ROUND);
    if (!us_grow(&m->of, &m->capacity, m->count + 1, sizeof *m->of, error))
        return false;
    us_text_clear(&m->room);
    if (id.length > 0)
        us_text_print(&m->room, "%.*s\n%.*s", US_QUOTED(round), (int)id.length, id.bytes);
    us_contest *match = &m->of[m->count++];
    /* A spreadsheet often has the date only on a day's first row. */
    *match = (us_contest){.line = row->line,
                          .date = date.length == 0 ? r->date : copy_of(m, date, error),
                          .time = copy_of(m, cell_of(r, row, US_ROLE_TIME), error),
                          .id = copy_of(m, (us_span){m->room.bytes, m->room.length}, error)};
    r->date = match->date;
    return match->date && match->time && match->id && us_text_check(&m->room, error) &&
           (match->occasion = occasion_of(r, row, error)) && us_text_check(&m->room, error);
}

static bool is_number(us_span cell) {
    return us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, &(double){0}, NULL);
}

/* Adds the players in a side's column, and in those of its partners. */
static bool add_side(reader *r, const us_row *row, us_match_role role, us_contestant entrant,
                     us_error *error) {
    const us_match_columns *c = &r->columns;
    us_span first = cell_of(r, row, role);
    bool ok = us_matches_add_side(r->matches, first, " + ", entrant, error);
    for (int i = 0; ok && i < c->partner_count; i++) {
        us_span name = us_csv_name(us_row_cell(row, c->partners[i].column));
        /* "Home 1" may also head the score of a first half. */
        if (c->partners[i].beside == c->of[role] && name.length > 0 &&
            !us_is_among(us_plain_of(name).text, "na none null") && !us_span_is(name, "-") &&
            (!is_number(name) || is_number(first)))
            ok = us_matches_add_side(r->matches, name, " + ", entrant, error);
    }
    return ok;
}

static bool skip(reader *r, const us_row *row, us_error *error) {
    us_span date = cell_of(r, row, US_ROLE_DATE);
    r->first_skipped = r->skipped++ == 0 ? row->line : r->first_skipped;
    return date.length == 0 || (r->date = copy_of(r->matches, date, error));
}

/* A winner's column settles level scores, as after a shoot-out, and must otherwise agree with them.
 */
static bool heed_winner(reader *r, const us_row *row, const us_span sides[2], double ranks[2],
                        us_error *error) {
    us_span winner = cell_of(r, row, US_ROLE_WINNER);
    int named = us_side_named(winner, sides);
    if (named * (ranks[0] - ranks[1]) < 0)
        return US_FAIL(error,
                       "the winner \"%.*s\" has the worse score; correct it, or give " US_PARAM
                       "lower-wins, or " US_PARAM "columns winner=N to go by that column alone",
                       US_QUOTED(winner));
    ranks[0] = named ? named : ranks[0];
    ranks[1] = named ? 0 : ranks[1];
    return true;
}

static bool read_pair(reader *r, const us_row *row, us_error *error) {
    const us_span sides[] = {cell_of(r, row, US_ROLE_A), cell_of(r, row, US_ROLE_B)},
                  scores[] = {cell_of(r, row, US_ROLE_SCORE_A), cell_of(r, row, US_ROLE_SCORE_B)},
                  result = cell_of(r, row, US_ROLE_RESULT);
    double ranks[] = {-1, 0};
    bool ok = true;
    if (us_span_is(sides[0], "BYE") || us_span_is(sides[1], "BYE"))
        return skip(r, row, error);
    r->results.marks |= us_marks_of(scores[1]);
    if (r->columns.shape == US_BY_SCORES) {
        /* A walkover has a winner and no score. */
        if (us_is_unplayed(scores[0]) || us_is_unplayed(scores[1])) {
            ranks[0] = us_side_named(cell_of(r, row, US_ROLE_WINNER), sides);
            if (ranks[0] == 0 && (is_number(scores[0]) || is_number(scores[1])))
                return US_FAIL(error, "only one side has a score; give the other's, or DNF, or "
                                      "leave both empty");
            if (ranks[0] == 0)
                return skip(r, row, error);
        } else {
            ok = us_read_score(&r->results, scores[0], &ranks[0], error) &&
                 us_read_score(&r->results, scores[1], &ranks[1], error) &&
                 heed_winner(r, row, sides, ranks, error);
        }
    } else if (r->columns.shape == US_BY_RESULT) {
        if (us_is_unplayed(result))
            return skip(r, row, error);
        ok = us_read_result(&r->results, result, sides, &ranks[0], error);
    } else if (us_is_among(us_plain_of(cell_of(r, row, US_ROLE_DRAW)).text,
                           "1 true t yes y x draw tie") ||
               us_is_among(us_plain_of(result).text, "draw tie") ||
               (!us_is_unplayed(scores[0]) && us_span_equals(scores[0], scores[1]))) {
        ranks[0] = 0;
    }
    ok = ok && add_match(r, row, error);
    for (int side = 0; ok && side < 2; side++)
        ok = add_side(r, row, side ? US_ROLE_B : US_ROLE_A,
                      (us_contestant){(int)r->matches->count - 1, 0, side, ranks[side]}, error);
    return ok;
}

/* The number that a key was first given; -1 on failure. */
static int number_for(reader *r, const us_text *key, size_t fresh, us_error *error) {
    const json_t *known = json_object_getn(r->keys, us_text_string(key), key->length);
    if (known)
        return (int)json_integer_value(known);
    if (!key->failed && json_object_setn_new(r->keys, us_text_string(key), key->length,
                                             json_integer((json_int_t)fresh)) == 0)
        return (int)fresh;
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory");
    return -1;
}

static bool read_entrant(reader *r, const us_row *row, us_error *error) {
    const int *of = r->columns.of;
    us_match_role by = of[US_ROLE_RANK] >= 0     ? US_ROLE_RANK
                       : of[US_ROLE_RESULT] >= 0 ? US_ROLE_RESULT
                                                 : US_ROLE_SCORE;
    us_span cell = cell_of(r, row, by), id = cell_of(r, row, US_ROLE_MATCH),
            date = cell_of(r, row, US_ROLE_DATE), team = cell_of(r, row, US_ROLE_TEAM);
    us_contestant entrant = {.side = (int)r->matches->entrant_count};
    if (us_is_unplayed(cell))
        return skip(r, row, error);
    if (of[US_ROLE_MATCH] >= 0 && id.length == 0)
        return US_FAIL(error,
                       "this row does not say which match it is of; fill that in on every row");
    if (!(by == US_ROLE_RANK    ? us_read_place(cell, &entrant.rank, error)
          : by == US_ROLE_SCORE ? us_read_score(&r->results, cell, &entrant.rank, error)
                                : us_read_result(&r->results, cell, (us_span[2]){{"", 0}, {"", 0}},
                                                 &entrant.rank, error)))
        return false;
    us_text key = {0};
    date = r->columns.stamped ? us_span_of("") : date.length > 0 ? date : us_span_of(r->date);
    us_span round = cell_of(r, row, US_ROLE_ROUND);
    us_text_print(&key, "%.*s\n%.*s\n%.*s", (int)date.length, date.bytes, (int)round.length,
                  round.bytes, (int)id.length, id.bytes);
    entrant.match = number_for(r, &key, r->matches->count, error);
    team = us_name_folded(team, &r->matches->room);
    us_text_print(&key, "\n\n%.*s", (int)team.length, team.bytes);
    entrant.side = team.length > 0 ? number_for(r, &key, entrant.side, error) : entrant.side;
    us_text_free(&key);
    return entrant.match >= 0 && entrant.side >= 0 &&
           (entrant.match < (int)r->matches->count || add_match(r, row, error)) &&
           add_side(r, row, US_ROLE_PLAYER, entrant, error);
}

static bool find_occasions(reader *r, us_error *error) {
    r->occasions = US_NEW(&r->matches->pool, bool, r->header.count, error);
    for (int i = 0; r->occasions && i < r->header.count; i++)
        r->occasions[i] = i == r->columns.of[US_ROLE_ROUND] ||
                          us_heading_counts(r->header.cells[i],
                                            "round rd event week wk gameweek matchweek matchday "
                                            "season year month tournament stage leg set session");
    return r->occasions != NULL;
}

static bool read_header(reader *r, const us_row *row, us_error *error) {
    us_span *cells = US_NEW(&r->matches->pool, us_span, row->count, error);
    for (int i = 0; cells && i < row->count; i++)
        if (!(cells[i] = (us_span){copy_of(r->matches, row->cells[i], error), row->cells[i].length})
                 .bytes)
            return false;
    r->header = (us_row){cells, row->count, row->line};
    return cells && us_match_columns_find(row, r->choices.columns, &r->columns, error) &&
           find_occasions(r, error);
}

/* Tables that were joined together have a header each. */
static bool repeats_header(const reader *r, const us_row *row) {
    for (int i = 0; i < r->header.count; i++)
        if (!us_span_equals(us_row_cell(row, i), r->header.cells[i]))
            return false;
    return true;
}

/* A team may be called "Total", but then it has an opponent with a name. */
static bool is_totals(const reader *r, const us_row *row) {
    int first = 0;
    while (row->cells[first].length == 0)
        first++;
    if (r->columns.shape == US_BY_PLAYER) {
        us_span player = cell_of(r, row, US_ROLE_PLAYER);
        return us_is_totals_label(player) ||
               (us_is_totals_label(row->cells[first]) && (player.length == 0 || is_number(player)));
    }
    bool labelled = us_is_totals_label(row->cells[first]);
    int names = 0;
    for (us_match_role side = US_ROLE_A; side <= US_ROLE_B; side++) {
        us_span cell = cell_of(r, row, side);
        bool label = us_is_totals_label(cell);
        labelled |= label;
        names += !label && !us_is_unplayed(cell) && !(labelled && is_number(cell));
    }
    return labelled && names == 0;
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->header.count == 0)
        return read_header(r, row, error);
    if (repeats_header(r, row) || is_totals(r, row))
        return true;
    if (!r->begun && !us_match_columns_find_date(&r->header, row, &r->columns, error))
        return false;
    r->begun = true;
    if (us_row_overflows(row, r->header.count))
        return US_FAIL(error, "this row has more cells than the header; put a name that holds "
                              "the delimiter in quotes");
    return (r->columns.shape == US_BY_PLAYER ? read_entrant : read_pair)(r, row, error) &&
           us_work_may_go_on(r->work, error);
}

static int judge_header(const void *given, const us_row *row) {
    us_match_columns columns;
    if (us_match_columns_find(row, given, &columns, NULL))
        return US_SURE_HEADER + row->count;
    /* So that the error is about the row that comes nearest. */
    return (columns.of[US_ROLE_A] >= 0) + (columns.of[US_ROLE_B] >= 0) +
           (columns.of[US_ROLE_PLAYER] >= 0) + (columns.of[US_ROLE_WINNER] >= 0);
}

bool us_matches_read(us_matches *m, const char *path, us_match_choices choices, const us_work *work,
                     us_error *error) {
    reader r = {.matches = m, .work = work, .choices = choices, .keys = json_object(), .date = ""};
    r.results = (us_result_reader){.columns = &r.columns, .lower_wins = choices.lower_wins};
    size_t earlier = m->name_count;
    m->path = path;
    us_stream stream;
    us_dialect dialect;
    bool ok = us_stream_open_text(&stream, path, error);
    if (ok)
        us_csv_find_header(stream.ahead, judge_header, choices.columns, &dialect);
    r.results.marks = ok && dialect.delimiter == ',' ? US_MARK_POINT : 0;
    ok = ok && us_csv_read(&stream, dialect, read_row, &r, error) &&
         (m->count > 0 || US_FAIL(error, "%s: holds no match with a result", path)) &&
         us_matches_settle_players(m, &r.columns, earlier, work, error) &&
         us_matches_gather(m, error) && us_matches_drop_mirrors(m, &r.columns, work, error) &&
         (!*r.date || us_matches_sort(m, error));
    if (ok && r.skipped > 0)
        us_warn(work, "%s:%d: has no result, and is left out%s%.0d%s", path, r.first_skipped,
                r.skipped > 1 ? " with " : "", r.skipped - 1, r.skipped > 1 ? " more" : "");
    us_stream_close(&stream);
    json_decref(r.keys);
    return ok;
}
