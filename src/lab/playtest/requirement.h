/* Checks such as "finished>=0.9", for a game's own CI. */
#pragma once

#include "lab/text/text.h"
#include "understudy/playtest.h"

typedef struct us_requirement {
    int figure;
    int target; /* From 0; -1 for the whole run. */
    bool at_least, or_equal;
    double bound;
} us_requirement;

/* Without a level it checks only the form. */
bool us_requirement_parse(const char *text, const us_level *level, us_requirement *out,
                          us_error *error);

typedef struct us_check_result {
    double value; /* Of the figure. A time that too few runs reached is infinite. */
    bool met;
    bool close;    /* Other runs might well have come out the other way. */
    bool unproved; /* It is of the proof, which left it open. */
} us_check_result;

/* The playtest must be summed up. */
us_check_result us_requirement_judge(const us_requirement *requirement, const us_playtest *test);

void us_put_requirement_help(us_text *out);
