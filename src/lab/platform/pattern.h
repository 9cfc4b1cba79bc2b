/* Regular expressions: POSIX's extended ones, and Perl's \d. */
#pragma once

#include "lab/platform/span.h"

enum { US_MOST_PATTERN_GROUPS = 4 };

typedef struct us_pattern us_pattern;

/* It must have so many groups. One that would take long to match is refused. NULL on failure. */
us_pattern *us_pattern_create(const char *text, int groups, us_error *error);
void us_pattern_free(us_pattern *pattern);

/* Whether it matches anywhere in the text. If so, gives what each group did. */
bool us_pattern_find(const us_pattern *pattern, const char *text, us_span *groups);
