/* Which column of a table of results is what. */
#pragma once

#include "lab/formats/csv.h"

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
    US_MATCH_ROLES
} us_match_role;

typedef enum us_match_shape {
    US_NO_SHAPE,
    US_BY_SCORES,
    US_BY_RESULT,
    US_BY_WINNER,
    US_BY_PLAYER
} us_match_shape;

typedef struct us_match_columns {
    us_match_shape shape;
    int of[US_MATCH_ROLES]; /* -1 where there is none. */
    bool at_home;           /* The first side is the home team. */
    bool one_sided; /* The first side is headed as the player, and the second as their opponent. */
    bool names_winner; /* The result's column is headed as the winner's. */
} us_match_columns;

/* `given`, which may be NULL, is as in "a=Red,b=Blue,result=4,date=none". */
bool us_match_columns_find(const us_row *header, const char *given, us_match_columns *columns,
                           us_error *error);
