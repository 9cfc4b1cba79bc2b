/* What a column of a log may hold, and what the user says of them. */
#pragma once

#include "lab/text/scan.h"
#include "runtime/base/memory.h"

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

/* What the user said of the logs. {0} leaves all to be worked out. */
typedef struct us_log_choices {
    const char *columns;
    double units_a_second;
    bool frames; /* The unit is a frame, so a log without times has a row for each. */
} us_log_choices;
