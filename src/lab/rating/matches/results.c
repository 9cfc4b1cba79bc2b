#include "lab/rating/matches/results.h"

#include "lab/platform/extras.h"
#include "lab/text/dates/clock.h"
#include "lab/text/spelling.h"

#include <math.h>
#include <string.h>

static bool is_one_of(us_span cell, const char *words) {
    for (us_span rest = us_span_of(words); rest.length > 0;) {
        us_span word = us_span_word(&rest);
        if (word.length == cell.length &&
            us_caseless_compare_start(word.bytes, cell.bytes, cell.length) == 0)
            return true;
    }
    return false;
}

bool us_is_unplayed(us_span cell) {
    return cell.length == 0 || is_one_of(cell, "NA N/A NaN null - -- * ? TBD TBA postponed "
                                               "cancelled canceled abandoned void DNS P PP P-P");
}

static bool is_unfinished(us_span cell, double *rank) {
    *rank = INFINITY;
    return is_one_of(cell, "DNF DQ DSQ RET retired");
}

static bool read_points(us_span cell, double *points) {
    cell = us_span_trimmed(cell);
    *points = 0.5;
    return is_one_of(cell, "1/2 \u00bd") ||
           us_read_numeral(cell, US_MARK_POINT | US_MARK_COMMA, points, NULL);
}

bool us_read_score(us_result_reader *reader, us_span cell, double *rank, us_error *error) {
    if (is_unfinished(cell, rank))
        return true;
    reader->marks |= us_marks_of(cell);
    double other;
    if (!reader->marks && us_read_number(cell, rank) &&
        us_read_numeral(cell, US_MARK_COMMA, &other, NULL) && other != *rank)
        return US_FAIL(error,
                       "the score \"%.*s\" may have a decimal point or a thousands point; write it "
                       "with fewer decimals, or without the point",
                       US_QUOTED(cell));
    *rank = 0.5;
    if (!is_one_of(cell, "1/2 \u00bd") && !us_read_numeral(cell, reader->marks, rank, error)) {
        us_clock time = us_read_clock(cell);
        *rank = time.seconds[0];
        if (time.kind != US_DURATION) {
            us_error cause = error ? *error : (us_error){0};
            return US_FAIL(error, "the score is \"%.*s\", which %.300s", US_QUOTED(cell),
                           cause.message);
        }
        if (!reader->lower_wins)
            return US_FAIL(error,
                           "the score \"%.*s\" is a time; if the quickest wins, give " US_PARAM
                           "lower-wins",
                           US_QUOTED(cell));
    }
    *rank = reader->lower_wins ? *rank : -*rank;
    return true;
}

bool us_read_place(us_span cell, double *rank, us_error *error) {
    us_span number = us_span_from(cell, strchr("=T#", cell.bytes[0]) != NULL);
    if (number.length > 2 && is_one_of(us_span_from(number, number.length - 2), "st nd rd th"))
        number.length -= 2;
    number.length -= number.length > 1 && strchr("=.", number.bytes[number.length - 1]);
    return is_unfinished(cell, rank) || read_points(number, rank) ||
           US_FAIL(error, "the rank \"%.*s\" is not a number; correct it, or write DNF",
                   US_QUOTED(cell));
}

/* Such as "2-1", "2:1" and "1/2-1/2". */
static bool read_both_scores(us_span cell, double *lead) {
    static const char *const dashes[] = {"-", ":", "\u2013"};
    for (size_t at = 1; at < cell.length; at++)
        for (size_t i = 0; i < sizeof dashes / sizeof *dashes; i++) {
            double a, b;
            if (us_span_starts(us_span_from(cell, at), dashes[i]) &&
                read_points((us_span){cell.bytes, at}, &a) &&
                read_points(us_span_from(cell, at + strlen(dashes[i])), &b)) {
                *lead = a - b;
                return true;
            }
        }
    return false;
}

/* 1 is the first side either way. The second is 0 as its share of a point, and 2 as its number. */
static bool read_code(us_result_reader *reader, double code, double *rank, us_error *error) {
    reader->met_zero |= code == 0;
    reader->met_two |= code == 2;
    *rank = code == 1 ? -1 : code != 0.5;
    return !(reader->met_zero && (reader->met_two || reader->columns->names_winner)) ||
           US_FAIL(error, "it is not clear what 0 means among these results; write a, b or draw");
}

int us_side_named(us_span cell, const us_span sides[2]) {
    int named = us_span_equals(cell, sides[1]) - us_span_equals(cell, sides[0]);
    /* One letter is a code, such as "d" for a draw, unless it is just how a side is spelled. */
    return named || cell.length < 2 ? named
                                    : us_same_name(cell, sides[1]) - us_same_name(cell, sides[0]);
}

bool us_read_result(us_result_reader *reader, us_span cell, const us_span sides[2], double *rank,
                    us_error *error) {
    double number;
    int named = us_side_named(cell, sides);
    *rank = named;
    if (named || is_one_of(cell, "draw drawn drew tie tied D T X ="))
        return true;
    if (read_both_scores(cell, &number)) {
        *rank = reader->lower_wins ? number : -number;
        return true;
    }
    if (read_points(cell, &number) && (number == 0 || number == 0.5 || number == 1 || number == 2))
        return read_code(reader, number, rank, error);
    reader->met_a |= is_one_of(cell, "A");
    reader->met_b |= is_one_of(cell, "B");
    reader->met_h |= is_one_of(cell, "H");
    if (reader->met_a && (reader->columns->at_home ? reader->met_b : reader->met_h))
        return US_FAIL(error, "\"A\" may be the first side or the away one; head the sides "
                              "home,away for H, D and A, and otherwise for A and B");
    if (is_one_of(cell, "A"))
        *rank = reader->columns->at_home ? 1 : -1;
    else
        *rank = is_one_of(cell, "B -/+ L loss lost lose away black second p2 player2") -
                is_one_of(cell, "H +/- W win won home white first p1 player1");
    return *rank != 0 || US_FAIL(error,
                                 "the result \"%.*s\" is neither a side's name, one score such as "
                                 "2-1, nor win, draw or loss; %s",
                                 US_QUOTED(cell),
                                 reader->columns->shape == US_BY_PLAYER
                                     ? "for places give " US_PARAM "columns rank=result"
                                     : "correct it, and keep the column as text in a spreadsheet");
}
