#include "lab/logs/options.h"

static bool take_columns(us_value value, void *member, us_error *error) {
    return us_columns_check(value.text, error) && us_take_text(value, member, error);
}

static bool take_time_unit(us_value value, void *member, us_error *error) {
    return us_log_choose_time_unit(member, value.text, error);
}

#define US_OPTIONS us_log_choices

const us_option us_log_options[] = {
    {"columns", "LIST", "Which column is what, by name or number: t=stamp,x=4,player=who",
     US_TAKE(take_columns, columns), .kinds = US_OF_LOGS, .needs = "people"},
    {"time-unit", "UNIT",
     "s, ms, us, ns, min, days, 100ns, or frames as in 60fps (as the header or the times show)",
     take_time_unit, .kinds = US_OF_LOGS, .needs = "people"},
    {0},
};
