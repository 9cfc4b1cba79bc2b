#include "lab/platform/sandbox/limits.h"

static const char *const lateness[] = {"stale", "drop", NULL};

static const us_field list[] = {
    US_SETTING(REAL, us_limits, turn, "s", 0.001, 3600, 0.1, "To answer each turn"),
    US_SETTING(REAL, us_limits, bank, "s", 0, 3600, 1,
               "More for a whole match, spent by turns that take longer"),
    US_SETTING(REAL, us_limits, start, "s", 0.01, 3600, 5,
               "To start and answer the first line; and for each answer of an optimiser"),
    US_SETTING(REAL, us_limits, build, "s", 0.01, 3600, 60, "For the build step"),
    US_CHOICE(us_limits, late, lateness,
              "A late move is played on the turn when it comes, or not at all"),
    US_SETTING(WHOLE, us_limits, misses, "turns", 1, 100000, 5,
               "In a row without a move, which forfeit the match"),
    US_SETTING(WHOLE, us_limits, memory, "MB", 16, 100000, 512,
               "In all its processes; a build has twice as much"),
    US_SETTING(WHOLE, us_limits, processes, "", 1, 1000, 64, "At once, counting threads"),
    US_SETTING(REAL, us_limits, output, "MB", 0.01, 100, 4,
               "Of standard error in a match, and of any one line"),
};
const us_fields us_limit_fields = US_FIELDS(us_limits, list);
