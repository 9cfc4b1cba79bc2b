/* Which of a log's columns holds what, by their usual names or as the user says. */
#pragma once

#include "lab/text/tables/csv.h"

/* What the user said of the logs. {0} leaves all to be worked out. */
typedef struct us_log_choices {
    const char *columns;
    double units_a_second;
    bool frames; /* The unit is a frame, so a log without times has a row for each. */
} us_log_choices;

/* From text such as "ms" or "60fps". */
bool us_log_choose_time_unit(us_log_choices *choices, const char *unit, us_error *error);

typedef enum us_column {
    US_COLUMN_RUN,
    US_COLUMN_PLAYER,
    US_COLUMN_LEVEL,
    US_COLUMN_T,
    US_COLUMN_X,
    US_COLUMN_Y,
    US_COLUMN_Z,
    US_COLUMN_POSITION,
    US_COLUMN_FINISHED,
    US_COLUMN_HEADING,
    US_COLUMN_PAUSED,
    US_COLUMN_TIME_SCALE,
    US_COLUMN_COUNT
} us_column;

const char *us_column_name(us_column column);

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

/* 1000 for "ms", 60 for "60fps", and so on; 0 for anything that is not a unit of time. */
double us_units_a_second(const char *unit);
