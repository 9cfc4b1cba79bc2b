/* Which of a log's columns holds what, by their usual names or as the user says. */
#pragma once

#include "lab/logs/rows/headings.h"
#include "lab/text/tables/csv.h"

enum { US_MOST_RUN_PARTS = 4 };

typedef struct us_columns {
    int places[US_COLUMN_COUNT]; /* -1 for one that the log lacks. */
    /* Columns within which the runs are counted, such as a session and a block. */
    int outer[US_MOST_RUN_PARTS], outer_count;
    bool outer_given;
    bool blocks;  /* The last of those is only headed as a block, and may be something else. */
    bool in_turn; /* The runs were found by a heading, and the rows show whose they are or call them
                     trials. */
    bool ticks;   /* The time's column is headed so, which is no one unit. */
    double units_a_second; /* As the time's column is headed; 0 if it does not say. */
    bool plain_time;       /* That column is called "t". */
    bool standard;         /* The first six have the runs table's own names. */
    bool headless;         /* The row was not a header: all were given by number. */
} us_columns;

/* Whether text such as "t=stamp,x=3" is well formed. */
bool us_columns_check(const char *given, us_error *error);

/* A us_header_judge, whose context is a us_log_choices. A time and a position make it sure. */
int us_columns_judge(const void *choices, const us_row *header);

/* Fills the places even if it fails. */
bool us_columns_find(const us_row *header, const us_log_choices *choices, us_columns *out,
                     us_error *error);

/* Whether anything is read from the column at this place. */
bool us_columns_use(const us_columns *columns, int place);

/* The column that a log would take for its players; -1 if there is none. */
int us_player_column(const us_row *header);
