#include "lab/formats/matches/table.h"

#include "lab/formats/matches/dates.h"
#include "lab/formats/matches/doubts.h"
#include "lab/formats/matches/results.h"
#include "runtime/base/maths.h"
#include "understudy/rating.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    us_matches *matches;
    const us_work *work;
    us_match_choices choices;
    us_match_columns columns;
    us_result_reader results;
    int width;
    json_t *keys; /* With a row a player: from each match's key to its place, and each team's to its
                     side. */
    int skipped, first_skipped;
} reader;

int us_matches_player(us_matches *m, us_span name, us_error *error) {
    const json_t *known = json_object_getn(m->numbers, name.bytes, name.length);
    if (known)
        return (int)json_integer_value(known);
    if (!us_grow(&m->names, &m->name_capacity, m->name_count + 1, sizeof *m->names, error) ||
        !(m->names[m->name_count] = us_pool_string(&m->pool, name.bytes, name.length, error)))
        return -1;
    if (json_object_setn_new(m->numbers, name.bytes, name.length,
                             json_integer((json_int_t)m->name_count)) == 0)
        return (int)m->name_count++;
    us_error_set(error, "out of memory");
    return -1;
}

static us_span cell_of(const reader *r, const us_row *row, us_match_role role) {
    return us_csv_name(us_row_cell(row, r->columns.of[role]));
}

static bool add_match(reader *r, const us_row *row, us_error *error) {
    us_matches *m = r->matches;
    us_span date = cell_of(r, row, US_ROLE_DATE);
    if (!us_grow(&m->of, &m->capacity, m->count + 1, sizeof *m->of, error))
        return false;
    us_contest *match = &m->of[m->count++];
    *match = (us_contest){.line = row->line,
                          .date = us_pool_string(&m->pool, date.bytes, date.length, error)};
    us_contest_read_date(match, date);
    /* A spreadsheet often has the date only on a day's first row. */
    if (date.length == 0 && m->count > 1) {
        *match = match[-1];
        match->line = row->line;
    }
    return match->date != NULL;
}

/* A team is its players' names, with " + " between. */
static bool add_entrants(us_matches *m, us_span names, us_contestant entrant, us_error *error) {
    for (bool last = false; !last;) {
        const char *plus = memmem(names.bytes, names.length, " + ", 3);
        last = !plus;
        us_span name = us_span_trimmed(
            (us_span){names.bytes, last ? names.length : (size_t)(plus - names.bytes)});
        names = last ? names : us_span_from(names, plus - names.bytes + 3);
        if (name.length == 0)
            return US_FAIL(error, "a player's name is missing; complete the row, or remove it");
        if ((entrant.player = us_matches_player(m, name, error)) < 0 ||
            !us_grow(&m->entrants, &m->entrant_capacity, m->entrant_count + 1, sizeof entrant,
                     error))
            return false;
        m->entrants[m->entrant_count++] = entrant;
    }
    return true;
}

static bool skip(reader *r, const us_row *row) {
    r->first_skipped = r->skipped++ == 0 ? row->line : r->first_skipped;
    return true;
}

/* A winner's column settles level scores, as after a shoot-out, and must otherwise agree with them.
 */
static bool heed_winner(reader *r, const us_row *row, const us_span sides[2], double ranks[2],
                        us_error *error) {
    us_span winner = cell_of(r, row, US_ROLE_WINNER);
    int named = us_span_equals(winner, sides[1]) - us_span_equals(winner, sides[0]);
    if (named * (ranks[0] - ranks[1]) < 0)
        return US_FAIL(error,
                       "the winner \"%.*s\" has the worse score; correct it, or give --lower-wins, "
                       "or --columns winner=N to go by that column alone",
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
        return skip(r, row);
    r->results.marks |= us_marks_of(scores[1]);
    if (r->columns.shape == US_BY_SCORES) {
        if (us_is_unplayed(scores[0]) || us_is_unplayed(scores[1]))
            return skip(r, row);
        ok = us_read_score(&r->results, scores[0], &ranks[0], error) &&
             us_read_score(&r->results, scores[1], &ranks[1], error) &&
             heed_winner(r, row, sides, ranks, error);
    } else if (r->columns.shape == US_BY_RESULT) {
        if (us_is_unplayed(result))
            return skip(r, row);
        ok = us_read_result(&r->results, result, sides, &ranks[0], error);
    } else if (us_is_among(us_plain_of(cell_of(r, row, US_ROLE_DRAW)).text,
                           "1 true t yes y x draw tie") ||
               us_is_among(us_plain_of(result).text, "draw tie") ||
               (!us_is_unplayed(scores[0]) && us_span_equals(scores[0], scores[1]))) {
        ranks[0] = 0;
    }
    ok = ok && add_match(r, row, error);
    for (int side = 0; ok && side < 2; side++)
        ok = add_entrants(r->matches, sides[side],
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
    us_error_set(error, "out of memory");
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
        return skip(r, row);
    if (of[US_ROLE_MATCH] >= 0 && id.length == 0)
        return US_FAIL(error,
                       "this row does not say which match it is of; fill that in on every row");
    if (!(by == US_ROLE_RANK    ? us_read_place(cell, &entrant.rank, error)
          : by == US_ROLE_SCORE ? us_read_score(&r->results, cell, &entrant.rank, error)
                                : us_read_result(&r->results, cell, (us_span[2]){{"", 0}, {"", 0}},
                                                 &entrant.rank, error)))
        return false;
    us_text key = {0};
    us_span round = cell_of(r, row, US_ROLE_ROUND);
    us_text_print(&key, "%.*s\n%.*s\n%.*s", (int)date.length, date.bytes, (int)round.length,
                  round.bytes, (int)id.length, id.bytes);
    entrant.match = number_for(r, &key, r->matches->count, error);
    us_text_print(&key, "\n\n%.*s", (int)team.length, team.bytes);
    entrant.side = team.length > 0 ? number_for(r, &key, entrant.side, error) : entrant.side;
    us_text_free(&key);
    return entrant.match >= 0 && entrant.side >= 0 &&
           (entrant.match < (int)r->matches->count || add_match(r, row, error)) &&
           add_entrants(r->matches, cell_of(r, row, US_ROLE_PLAYER), entrant, error);
}

static bool read_row(void *context, const us_row *row, us_error *error) {
    reader *r = context;
    if (r->width == 0) {
        r->width = row->count;
        return us_match_columns_find(row, r->choices.columns, &r->columns, error);
    }
    if (us_row_overflows(row, r->width))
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
           (columns.of[US_ROLE_PLAYER] >= 0);
}

static int by_side(const void *first, const void *second) {
    const us_contestant *a = first, *b = second;
    return a->match != b->match ? a->match - b->match
           : a->side != b->side ? a->side - b->side
                                : a->player - b->player;
}

/* `seen` has the last match that each player was in, from 1. */
static bool check_match(const us_matches *m, const us_contest *match, int *seen, us_error *error) {
    const us_contestant *first = m->entrants + match->first;
    int sides = 0;
    for (const us_contestant *e = first; e < first + match->count; e++) {
        if (seen[e->player] == e->match + 1)
            return US_FAIL(error,
                           "\"%.60s\" is in this match twice; correct the name, or give each match "
                           "an id of its own",
                           m->names[e->player]);
        seen[e->player] = e->match + 1;
        bool mate = e > first && e->side == e[-1].side;
        sides += !mate;
        if (mate && e->rank != e[-1].rank)
            return US_FAIL(error,
                           "\"%.60s\" has another result than the rest of their team; give the "
                           "team's on each row, or rate each alone with --columns team=none",
                           m->names[e->player]);
    }
    return (sides >= 2 && sides <= US_MOST_SIDES) ||
           US_FAIL(error, "a match needs 2 to %d sides, and this one has %d", US_MOST_SIDES, sides);
}

static bool gather(us_matches *m, us_error *error) {
    int *seen = US_NEW(&m->pool, int, m->name_count, error);
    qsort(m->entrants, m->entrant_count, sizeof *m->entrants, by_side);
    for (size_t i = m->entrant_count; i-- > 0;) {
        m->of[m->entrants[i].match].first = i;
        m->of[m->entrants[i].match].count++;
    }
    for (const us_contest *match = m->of; seen && match < m->of + m->count; match++)
        if (!check_match(m, match, seen, error))
            return US_FAIL_AT(error, "%s:%d", m->path, match->line);
    return seen != NULL;
}

bool us_matches_read(us_matches *m, const char *path, us_match_choices choices, const us_work *work,
                     us_error *error) {
    reader r = {.matches = m, .work = work, .choices = choices, .keys = json_object()};
    r.results = (us_result_reader){.columns = &r.columns, .lower_wins = choices.lower_wins};
    *m = (us_matches){.path = path, .numbers = json_object()};
    us_stream stream;
    us_dialect dialect;
    bool ok = us_stream_open_text(&stream, path, error);
    if (ok)
        us_csv_find_header(stream.ahead, judge_header, choices.columns, &dialect);
    r.results.marks = ok && dialect.delimiter == ',' ? US_MARK_POINT : 0;
    ok = ok && us_csv_read(&stream, dialect, read_row, &r, error) &&
         (m->count > 0 || US_FAIL(error, "%s: holds no match with a result", path)) &&
         gather(m, error) && (r.columns.of[US_ROLE_DATE] < 0 || us_matches_sort(m, work, error));
    if (ok && r.skipped > 0)
        us_warn(work, "%s:%d: has no result, and is left out%s%.0d%s", path, r.first_skipped,
                r.skipped > 1 ? " with " : "", r.skipped - 1, r.skipped > 1 ? " more" : "");
    if (ok)
        us_matches_warn(m, r.columns.one_sided, work);
    us_stream_close(&stream);
    json_decref(r.keys);
    return ok;
}

void us_matches_free(us_matches *m) {
    free(m->of);
    free(m->entrants);
    free(m->names);
    json_decref(m->numbers);
    us_pool_free(&m->pool);
}
