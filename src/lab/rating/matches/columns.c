#include "lab/rating/matches/columns.h"

#include "lab/platform/extras.h"
#include "lab/rating/matches/partners.h"
#include "lab/text/dates/clock.h"

#include <math.h>
#include <string.h>

/* By its heading, or else its number from 1; -1 if there is none. */
static int place_of(const us_row *header, us_span name) {
    for (int i = 0; i < header->count; i++)
        if (us_span_equals(header->cells[i], name))
            return i;
    double number;
    return us_read_number(name, &number) && number >= 1 && number <= header->count &&
                   number == floor(number)
               ? (int)number - 1
               : -1;
}

static bool take_given(const us_row *header, us_span pair, us_match_columns *c, us_error *error) {
    us_span name = us_span_trimmed(us_span_take(&pair, '=')), rest = us_span_trimmed(pair);
    int role = 0;
    while (role < US_MATCH_ROLES && !us_span_is(name, us_match_role_name(role)))
        role++;
    if (role == US_MATCH_ROLES)
        return US_FAIL(error,
                       US_PARAM
                       "columns: \"%.*s\" is none of a, b, score_a, score_b, winner, loser, "
                       "result, draw, match, round, player, team, rank, score, date and time",
                       US_QUOTED(name));
    if (c->named[role])
        return US_FAIL(error, US_PARAM "columns: %s is given twice; keep one",
                       us_match_role_name(role));
    c->named[role] = true;
    c->of[role] = place_of(header, rest);
    if (c->of[role] >= 0 || us_span_is(rest, "none"))
        return true;
    bool side = us_is_among(us_match_role_name(role), "a b winner loser player");
    do {
        us_span heading = us_span_trimmed(us_span_take(&rest, side ? '+' : ','));
        int column = place_of(header, heading);
        if (column < 0)
            return US_FAIL(error, US_PARAM "columns: there is no column \"%.*s\"",
                           US_QUOTED(heading));
        if (!us_match_columns_add(c, role, column, error))
            return false;
    } while (rest.length > 0);
    return true;
}

/* Of two headings that fit, that which is listed first. */
static int likeliest(const us_row *header, const us_match_columns *c, const char *headings) {
    for (us_span rest = us_span_of(headings); rest.length > 0;) {
        us_span word = us_span_word(&rest);
        for (int i = 0; i < header->count; i++)
            if (us_span_is(word, us_plain_of(header->cells[i]).text) &&
                !us_match_column_is_taken(c, i))
                return i;
    }
    return -1;
}

/* Whether a heading has any of some words in it. */
static bool mentions(us_span heading, const char *words) {
    us_plain plain = us_plain_of(heading);
    for (us_span rest = us_span_of(words); rest.length > 0;) {
        us_span word = us_span_word(&rest);
        if (us_find_bytes(plain.text, strlen(plain.text), word.bytes, word.length))
            return true;
    }
    return false;
}

/* 0 for a column that holds no date of a match; more for a likelier one. */
static int rank_as_date(us_span heading, us_span cell) {
    if (mentions(heading, "birth born dob join regist updat modif export"))
        return 0;
    /* A number may be anything, such as an id, unless its heading speaks of time. */
    double number;
    bool of_time = mentions(heading, "date datum fecha time stamp created played start");
    bool dated =
        us_read_number(cell, &number)
            ? of_time && (number >= 1e9 || mentions(heading, "date datum fecha"))
            : us_read_clock(cell).kind == US_DATE && !mentions(heading, "version build patch");
    if (!dated && !(mentions(heading, "date") && mentions(heading, "play match game")))
        return 0;
    return 1 + of_time + mentions(heading, "play match game start begin");
}

bool us_match_columns_find_date(const us_row *header, const us_row *first, us_match_columns *c,
                                us_error *error) {
    /* "Day" often holds the day of the week, beside the date. */
    int *date = &c->of[US_ROLE_DATE], best = 0, found = -1, rival = -1;
    if (c->named[US_ROLE_DATE] || (*date >= 0 && !mentions(header->cells[*date], "day")))
        return true;
    for (int i = 0; i < header->count; i++) {
        int rank = us_match_column_is_taken(c, i) && i != c->of[US_ROLE_TIME]
                       ? 0
                       : rank_as_date(header->cells[i], us_row_cell(first, i));
        rival = rank > best ? -1 : rank == best && rank > 0 ? i : rival;
        found = rank > best ? i : found;
        best = rank > best ? rank : best;
    }
    if (rival >= 0)
        return US_FAIL(error,
                       "two columns could be the date, \"%.*s\" and \"%.*s\"; choose with " US_PARAM
                       "columns date=%d",
                       US_QUOTED(header->cells[found]), US_QUOTED(header->cells[rival]), found + 1);
    if (found >= 0) {
        c->stamped = *date < 0 && (c->of[US_ROLE_MATCH] >= 0 || c->of[US_ROLE_ROUND] >= 0);
        *date = found;
    }
    return true;
}

static us_match_shape shape_of(us_match_columns *c) {
    int *of = c->of;
    /* As in "player,opponent,score,opponent_score". */
    c->one_sided = of[US_ROLE_A] < 0 && of[US_ROLE_B] >= 0;
    if (c->one_sided)
        of[US_ROLE_A] = of[of[US_ROLE_PLAYER] >= 0 ? US_ROLE_PLAYER : US_ROLE_TEAM];
    if (of[US_ROLE_SCORE_A] < 0 && of[US_ROLE_SCORE_B] >= 0)
        of[US_ROLE_SCORE_A] = of[US_ROLE_SCORE];
    if (of[US_ROLE_A] >= 0 && of[US_ROLE_B] >= 0) {
        if (of[US_ROLE_SCORE_A] >= 0 && of[US_ROLE_SCORE_B] >= 0)
            return US_BY_SCORES;
        c->names_winner = of[US_ROLE_RESULT] < 0 && of[US_ROLE_WINNER] >= 0;
        if (of[US_ROLE_RESULT] < 0)
            of[US_ROLE_RESULT] = of[c->names_winner ? US_ROLE_WINNER : US_ROLE_SCORE];
        return of[US_ROLE_RESULT] >= 0 ? US_BY_RESULT : US_NO_SHAPE;
    }
    if (of[US_ROLE_WINNER] >= 0 && of[US_ROLE_LOSER] >= 0) {
        of[US_ROLE_A] = of[US_ROLE_WINNER];
        of[US_ROLE_B] = of[US_ROLE_LOSER];
        return US_BY_WINNER;
    }
    if (of[US_ROLE_PLAYER] < 0)
        of[US_ROLE_PLAYER] = of[US_ROLE_TEAM];
    return of[US_ROLE_PLAYER] >= 0 &&
                   (of[US_ROLE_MATCH] >= 0 || of[US_ROLE_ROUND] >= 0 || of[US_ROLE_DATE] >= 0) &&
                   (of[US_ROLE_RANK] >= 0 || of[US_ROLE_SCORE] >= 0 || of[US_ROLE_RESULT] >= 0)
               ? US_BY_PLAYER
               : US_NO_SHAPE;
}

static void read_side_headings(const us_row *header, us_match_columns *c) {
    us_span first = us_row_cell(header, c->of[US_ROLE_A]);
    c->at_home = us_span_starts(us_span_of(us_plain_of(first).text), "ho");
    c->take_turns = c->at_home || mentions(first, "white");
    c->of_teams = mentions(first, "team side winners pair");
    c->one_sided |=
        !c->named[US_ROLE_A] && mentions(us_row_cell(header, c->of[US_ROLE_B]), "opponent");
    /* With a row a player, a time is how long they took. */
    if (c->shape == US_BY_PLAYER && !c->named[US_ROLE_TIME] &&
        us_span_is(us_row_cell(header, c->of[US_ROLE_TIME]), "time"))
        c->of[US_ROLE_TIME] = -1;
}

bool us_match_columns_find(const us_row *header, const char *given, us_match_columns *c,
                           us_error *error) {
    *c = (us_match_columns){0};
    for (int role = 0; role < US_MATCH_ROLES; role++)
        c->of[role] = -1;
    for (us_span rest = us_span_of(given ? given : ""); rest.length > 0;)
        if (!take_given(header, us_span_take(&rest, ','), c, error))
            return false;
    /* What the user names comes before what would be found. */
    bool fixed[US_MATCH_ROLES];
    memcpy(fixed, c->named, sizeof fixed);
    fixed[US_ROLE_SCORE_A] |= fixed[US_ROLE_RESULT] || fixed[US_ROLE_WINNER];
    fixed[US_ROLE_SCORE_B] |= fixed[US_ROLE_RESULT] || fixed[US_ROLE_WINNER];
    fixed[US_ROLE_RANK] |= fixed[US_ROLE_SCORE];
    fixed[US_ROLE_RESULT] |= fixed[US_ROLE_WINNER] || fixed[US_ROLE_SCORE];
    for (int role = 0; role < US_MATCH_ROLES; role++)
        c->of[role] =
            fixed[role] ? c->of[role] : likeliest(header, c, us_match_role_headings(role));
    if (!us_match_partners_find(header, c, error))
        return false;
    c->shape = shape_of(c);
    read_side_headings(header, c);
    if (!us_match_partners_check(header, c, error))
        return false;
    if (c->shape == US_NO_SHAPE &&
        ((c->of[US_ROLE_A] >= 0 && c->of[US_ROLE_B] >= 0) || c->of[US_ROLE_PLAYER] >= 0))
        return US_FAIL(error,
                       "no column says who won%s; name it as in " US_PARAM
                       "columns result=3, or score=time with " US_PARAM "lower-wins",
                       c->of[US_ROLE_B] < 0 ? ", or which match a row is of" : "");
    if (c->shape != US_BY_PLAYER && !fixed[US_ROLE_A] &&
        likeliest(header, c, "player3 p3 team3 name3 playerc") >= 0)
        return US_FAIL(error,
                       "there are columns for more than two players; write a row for each, under "
                       "match,team,player,rank, or put a team in one cell as \"Ann + Bob\"");
    return c->shape != US_NO_SHAPE ||
           US_FAIL(error,
                   "no header says who played and who won; head the columns a,b,score_a,score_b or "
                   "winner,loser or match,player,rank, or name them as in " US_PARAM
                   "columns a=Red,b=Blue,result=3");
}
