/* The roles that the columns of a table of results can have. */
#pragma once

#include "lab/text/tables/csv.h"

typedef enum us_match_role {
    /* A row a match, between two sides. */
    US_ROLE_A,
    US_ROLE_B,
    US_ROLE_SCORE_A,
    US_ROLE_SCORE_B,
    US_ROLE_WINNER,
    US_ROLE_LOSER,
    US_ROLE_RESULT,
    US_ROLE_DRAW,
    /* A row for each player in a match. */
    US_ROLE_MATCH,
    US_ROLE_ROUND,
    US_ROLE_PLAYER,
    US_ROLE_TEAM,
    US_ROLE_RANK,
    US_ROLE_SCORE,
    US_ROLE_DATE,
    US_ROLE_TIME, /* Of day. */
    US_MATCH_ROLES
} us_match_role;

typedef enum us_match_shape {
    US_NO_SHAPE,
    US_BY_SCORES,
    US_BY_RESULT,
    US_BY_WINNER,
    US_BY_PLAYER
} us_match_shape;

enum { US_MOST_PARTNERS = 32 };

typedef struct us_match_columns {
    us_match_shape shape;
    int of[US_MATCH_ROLES];     /* -1 where there is none. */
    bool named[US_MATCH_ROLES]; /* The user gave it, if only as "none". */
    /* Further columns of a side, each with one more of its players. */
    struct {
        int column, beside; /* The second is the side's own column. */
    } partners[US_MOST_PARTNERS];
    int partner_count;
    bool at_home;      /* The first side is the home team. */
    bool take_turns;   /* It is that, or white: so two sides often meet both ways round. */
    bool of_teams;     /* It is headed as a team. */
    bool one_sided;    /* It is headed as the player, and the second as their opponent. */
    bool names_winner; /* The result's column is headed as the winner's. */
    bool stamped; /* The date may be each row's own, and so does not tell which match it is of. */
} us_match_columns;

/* Such as "score_a". */
const char *us_match_role_name(us_match_role role);

/* Its usual headings, in plain letters, with spaces between. */
const char *us_match_role_headings(us_match_role role);

/* Whether a heading, in plain letters, is a usual one for the role. */
bool us_heads_role(const char *heading, us_match_role role);

bool us_match_column_is_taken(const us_match_columns *columns, int column);

/* Makes a column the role's own or, if it has one, a partner's. */
bool us_match_columns_add(us_match_columns *columns, us_match_role role, int column,
                          us_error *error);
