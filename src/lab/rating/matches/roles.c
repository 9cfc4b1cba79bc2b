#include "lab/rating/matches/roles.h"

#include <assert.h>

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
    {"date", "date datetime timestamp matchdate gamedate tourneydate utcdate playedat played "
             "dateplayed playdate playedon day when"},
    {"time", "time starttime kickoff kickofftime matchtime gametime timeofday utctime start"},
};

const char *us_match_role_name(us_match_role role) {
    assert(role < US_MATCH_ROLES);
    return roles[role].name;
}

const char *us_match_role_headings(us_match_role role) {
    return roles[role].headings;
}

bool us_heads_role(const char *heading, us_match_role role) {
    return us_is_among(heading, roles[role].headings);
}

bool us_match_column_is_taken(const us_match_columns *c, int column) {
    bool taken = false;
    for (int role = 0; role < US_MATCH_ROLES; role++)
        taken |= c->of[role] == column;
    for (int i = 0; i < c->partner_count; i++)
        taken |= c->partners[i].column == column;
    return taken;
}

bool us_match_columns_add(us_match_columns *c, us_match_role role, int column, us_error *error) {
    if (c->of[role] < 0) {
        c->of[role] = column;
        return true;
    }
    if (c->partner_count == US_MOST_PARTNERS)
        return US_FAIL(error,
                       "over %d columns hold partners; write a row for each player, under "
                       "match,team,player,rank",
                       US_MOST_PARTNERS);
    c->partners[c->partner_count].column = column;
    c->partners[c->partner_count++].beside = c->of[role];
    return true;
}
