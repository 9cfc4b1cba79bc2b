/* Which measures runs are grouped by, and how much each weighs. */
#pragma once

#include "lab/styles/measures/measures.h"
#include "lab/text/text.h"

enum { US_LONGEST_MEASURE_NAME = 40 };

/* As the user states it. {0} is the thesis's full set. */
typedef struct us_feature_choice {
    const char *text;
    double weights[US_BUILT_IN_MEASURES];
    /* The names that are no built-in measure's, and so are of the user's own columns. */
    const char *own[US_MOST_OWN_MEASURES];
    double own_weights[US_MOST_OWN_MEASURES];
    int own_count;
} us_feature_choice;

/* From text such as "time=2,speed" or "full,height,backtracks=0", which must outlive it. A name may
 * be a set's (Zini, 4.6.2). */
bool us_feature_choice_parse(us_feature_choice *choice, const char *text, us_pool *pool,
                             us_error *error);

bool us_feature_choice_has_height(const us_feature_choice *choice);

/* What the places of a us_measures hold: the thesis's, then perhaps those of height, and then the
 * user's own. */
typedef struct us_measure_list {
    const char *text; /* The choice, as it was stated. */
    int built_in, count;
    const char *names[US_MOST_MEASURES], *labels[US_MOST_MEASURES];
    double weights[US_MOST_MEASURES]; /* 0 for one that is only reported. */
} us_measure_list;

us_measure_list us_measure_list_of(const us_feature_choice *choice, bool with_height);

/* A row's further cells: the names, or the values. */
void us_put_measure_names(us_text *out, const us_measure_list *list);
void us_put_measures(us_text *out, const us_measure_list *list, const us_measures *measures);
