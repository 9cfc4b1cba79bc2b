#include "lab/formats/matches/columns.h"

#include <math.h>

static const struct {
    const char *name, *headings;
} roles[US_MATCH_ROLES] = {
    {"a", "a home hometeam homeplayer homename host player1 playera playerone p1 team1 teama side1 "
          "sidea name1 namea white whiteplayer first bota bot1"},
    {"b", "b away awayteam awayplayer awayname visitor visitors visitorteam visitingteam guest "
          "opponent player2 playerb playertwo p2 team2 teamb side2 sideb name2 nameb black "
          "blackplayer second botb bot2"},
    {"score_a", "scorea ascore homescore scorehome homegoals homepoints fthg hg score1 goals1 "
                "points1 pointsa goalsa p1score player1score playerascore team1score teamascore "
                "whitescore winnerscore goalsfor gf"},
    {"score_b", "scoreb bscore awayscore scoreaway awaygoals awaypoints visitorscore ftag ag "
                "score2 goals2 points2 pointsb goalsb p2score player2score playerbscore team2score "
                "teambscore blackscore loserscore opponentscore goalsagainst ga"},
    {"winner", "winner winnername winningteam winners"},
    {"loser", "loser losername losingteam losers"},
    {"result", "result outcome ftr ft res finalscore"},
    {"draw", "draw drawn tie tied isdraw"},
    {"match", "match matchid game gameid race raceid heat contest case"},
    {"round", "round event eventid week season tournament"},
    {"player", "player playername playerid name bot driver runner competitor user"},
    {"team", "team teamid teamname side"},
    {"rank", "rank place placing placement position pos finish"},
    {"score", "score points pts goals"},
    {"date",
     "date datetime timestamp matchdate gamedate tourneydate utcdate playedat played day when"},
};

static bool take_given(const us_row *header, us_span pair, int *of, bool *fixed, us_error *error) {
    us_span name = us_span_trimmed(us_span_take(&pair, '=')), column = us_span_trimmed(pair);
    int role = 0;
    while (role < US_MATCH_ROLES && !us_span_is(name, roles[role].name))
        role++;
    if (role == US_MATCH_ROLES)
        return US_FAIL(error,
                       "--columns: \"%.*s\" is none of a, b, score_a, score_b, winner, loser, "
                       "result, draw, match, round, player, team, rank, score and date",
                       US_QUOTED(name));
    double number;
    fixed[role] = true;
    of[role] = us_read_number(column, &number) && number >= 1 && number <= header->count &&
                       number == floor(number)
                   ? (int)number - 1
                   : -1;
    for (int i = header->count - 1; i >= 0; i--)
        of[role] = us_span_equals(header->cells[i], column) ? i : of[role];
    return of[role] >= 0 || us_span_is(column, "none") ||
           US_FAIL(error, "--columns: there is no column \"%.*s\"", US_QUOTED(column));
}

static bool is_taken(const int *of, int column) {
    for (int role = 0; role < US_MATCH_ROLES; role++)
        if (of[role] == column)
            return true;
    return false;
}

/* Of two headings that fit, that which is listed first. */
static int likeliest(const us_row *header, const int *of, const char *headings) {
    for (us_span rest = us_span_of(headings); rest.length > 0;) {
        us_span word = us_span_word(&rest);
        for (int i = 0; i < header->count; i++)
            if (!is_taken(of, i) && us_span_is(word, us_plain_of(header->cells[i]).text))
                return i;
    }
    return -1;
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

bool us_match_columns_find(const us_row *header, const char *given, us_match_columns *c,
                           us_error *error) {
    bool fixed[US_MATCH_ROLES] = {false};
    *c = (us_match_columns){0};
    for (int role = 0; role < US_MATCH_ROLES; role++)
        c->of[role] = -1;
    for (us_span rest = us_span_of(given ? given : ""); rest.length > 0;)
        if (!take_given(header, us_span_take(&rest, ','), c->of, fixed, error))
            return false;
    /* What the user names comes before what would be found. */
    fixed[US_ROLE_SCORE_A] |= fixed[US_ROLE_RESULT] || fixed[US_ROLE_WINNER];
    fixed[US_ROLE_SCORE_B] |= fixed[US_ROLE_RESULT] || fixed[US_ROLE_WINNER];
    fixed[US_ROLE_RANK] |= fixed[US_ROLE_SCORE];
    fixed[US_ROLE_RESULT] |= fixed[US_ROLE_WINNER] || fixed[US_ROLE_SCORE];
    for (int role = 0; role < US_MATCH_ROLES; role++)
        c->of[role] = fixed[role] ? c->of[role] : likeliest(header, c->of, roles[role].headings);
    c->shape = shape_of(c);
    c->at_home =
        c->of[US_ROLE_A] >= 0 &&
        us_span_starts(us_span_of(us_plain_of(header->cells[c->of[US_ROLE_A]]).text), "ho");
    if (c->shape == US_NO_SHAPE &&
        ((c->of[US_ROLE_A] >= 0 && c->of[US_ROLE_B] >= 0) || c->of[US_ROLE_PLAYER] >= 0))
        return US_FAIL(error,
                       "no column says who won%s; name it as in --columns result=3, or score=time "
                       "with --lower-wins",
                       c->of[US_ROLE_B] < 0 ? ", or which match a row is of" : "");
    if (c->shape != US_BY_PLAYER && !fixed[US_ROLE_A] &&
        likeliest(header, c->of, "player3 p3 team3 name3 playerc") >= 0)
        return US_FAIL(error,
                       "there are columns for more than two players; write a row for each, under "
                       "match,team,player,rank, or put a team in one cell as \"Ann + Bob\"");
    return c->shape != US_NO_SHAPE ||
           US_FAIL(error,
                   "no header says who played and who won; head the columns a,b,score_a,score_b or "
                   "winner,loser or match,player,rank, or name them as in --columns "
                   "a=Red,b=Blue,result=3");
}
