#include "lab/programs/options.h"

#define US_OPTIONS us_sandbox_choices

const us_option us_program_options[] = {
    {"limits", "LIST", "For programs, as in turn=0.5,late=drop; see \"understudy help limits\"",
     US_TAKE(us_take_settings, limits), .fields = &us_limit_fields},
    {"mount", "DIR",
     "Let programs read this folder too, and run what is in it or its bin; may be repeated",
     US_TAKE(us_take_another, shared), .kinds = US_LOCAL | US_REPEATED, .excludes = "no-sandbox"},
    {"no-sandbox", NULL, "Run programs with all your own rights", US_TAKE(us_take_switch, off),
     .kinds = US_LOCAL},
    {0},
};

void us_program_fill_defaults(us_sandbox_choices *choices) {
    us_fields_defaults(&us_limit_fields, &choices->limits);
}
