#include "lab/statistics/clusters/options.h"

#include "lab/command/command.h"
#include "lab/text/scan.h"

bool us_take_cut(us_value value, void *member, us_error *error) {
    us_grouping_settings *grouping = member;
    grouping->cut = US_CUT_GIVEN;
    if (!value.option->words || us_read_number(us_span_of(value.text), &(double){0}))
        return us_take_whole(value, &grouping->groups, error);
    return us_take_word(value, &grouping->cut, NULL) ||
           US_FAIL(error, "\"%s\" is none of knee, silhouette, dynamic and a number of groups",
                   value.text);
}

#define US_OPTIONS us_grouping_settings

const us_option us_grouping_options[] = {
    {"method", "NAME", "single, complete, average, weighted, centroid, median or ward (average)",
     US_TAKE(us_take_word, linkage), .words = us_linkage_names, .needs = "people"},
    {"cut", "HOW", "knee, silhouette, dynamic, or a number of groups (knee)", us_take_cut,
     .least = 1, .most = US_MOST_RUNS, .words = us_cut_names, .needs = "people"},
    {"least-size", "N", "For --cut dynamic: the smallest group (2% of all, and 5 or more)",
     US_TAKE_WHOLE(least_size, 1, US_MOST_RUNS)},
    {0},
};

bool us_grouping_options_check(const us_call *call, const us_grouping_settings *grouping,
                               us_error *error) {
    return us_option_needs(call, "least-size", grouping->cut == US_CUT_DYNAMIC, "--cut dynamic",
                           error);
}
