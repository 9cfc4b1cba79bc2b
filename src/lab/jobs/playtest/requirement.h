/* Checks such as "finished>=0.9", for a game's own CI. */
#pragma once

#include "lab/analysis/figures.h"
#include "lab/formats/text.h"

typedef struct us_requirement {
    int figure;
    int target; /* From 0; -1 for the whole run. */
    bool at_least, or_equal;
    double bound;
} us_requirement;

/* Without a level it checks only the form. */
bool us_requirement_parse(const char *text, const us_level *level, us_requirement *out,
                          us_error *error);

/* The figure that it is about. A time that too few runs reached is infinite. */
double us_requirement_value(const us_requirement *requirement, const us_figures *figures,
                            double seen);

bool us_requirement_met(const us_requirement *requirement, double value);

void us_put_requirement_help(us_text *out);
