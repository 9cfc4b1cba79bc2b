/* Every option of the command line, declared once. */
#pragma once

#include "lab/jobs/jobs.h"

typedef enum us_option_id {
    US_OPTION_OUTPUT,
    US_OPTION_CAST_OUTPUT,
    US_OPTION_LEVEL_OUTPUT,
    US_OPTION_PEOPLE,
    US_OPTION_LEVELS,
    US_OPTION_RULES,
    US_OPTION_CAST,
    US_OPTION_PRIOR,
    US_OPTION_BOT,
    US_OPTION_RUNS,
    US_OPTION_REQUIRE,
    US_OPTION_STYLES,
    US_OPTION_FEATURES,
    US_OPTION_SAMPLE_TIME,
    US_OPTION_SAMPLE_DISTANCE,
    US_OPTION_SCENARIOS,
    US_OPTION_FROM,
    US_OPTION_TO,
    US_OPTION_ANY_ANGLE,
    US_OPTION_LEVEL,
    US_OPTION_WALLS,
    US_OPTION_FLOOR,
    US_OPTION_BRIDGES,
    US_OPTION_OBJECT,
    US_OPTION_START,
    US_OPTION_TARGET,
    US_OPTION_CELL_SIZE,
    US_OPTION_THRESHOLD,
    US_OPTION_START_COLOUR,
    US_OPTION_TARGET_COLOUR,
    US_OPTION_HEIGHTS,
    US_OPTION_UP,
    US_OPTION_ORIGIN,
    US_OPTION_SCALE,
    US_OPTION_FLIP,
    US_OPTION_UNITS,
    US_OPTION_COLUMNS,
    US_OPTION_TIME_UNIT,
    US_OPTION_SEED,
    US_OPTION_THREADS,
    US_OPTION_CSV,
    US_OPTION_JSON,
    US_OPTION_QUIET,
    US_OPTION_HELP,
    US_OPTION_COUNT
} us_option_id;

/* A set of options is a word with these bits. */
#define US_WITH(name) (1ull << US_OPTION_##name)

/* Those from one to another. */
#define US_SPAN(first, last) (2 * US_WITH(last) - US_WITH(first))
/* How to read levels; how their worlds lie on them; and how to read logs. */
#define US_LEVEL_OPTIONS US_SPAN(LEVEL, UP)
#define US_WORLD_OPTIONS US_SPAN(UP, FLIP)
#define US_LOG_OPTIONS US_SPAN(UP, TIME_UNIT)
#define US_REPEATED_OPTIONS                                                                        \
    (US_WITH(PEOPLE) | US_WITH(REQUIRE) | US_SPAN(WALLS, OBJECT) | US_WITH(TARGET))

typedef struct us_option {
    const char *name;
    char letter;
    const char *value; /* As help shows it; NULL for a switch. */
    const char *help;
} us_option;

extern const us_option us_options[US_OPTION_COUNT];

us_request us_default_request(void);

/* `value` must outlive the request, whose lists must have room for one more. */
bool us_option_apply(us_option_id option, const char *value, us_request *request, us_error *error);

/* Fails if the set holds options that exclude each other, or one without its partner. */
bool us_options_agree(uint64_t given, us_error *error);
