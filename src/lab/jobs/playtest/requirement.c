#include "lab/jobs/playtest/requirement.h"

#include "lab/formats/scan.h"

#include <stdlib.h>
#include <string.h>

enum { FINISHED, MEDIAN_TIME, P90_TIME, MEAN_TIME, SEEN, FIGURE_COUNT };

static const struct figure {
    const char *name, *target_name, *help;
} figure_list[FIGURE_COUNT] = {
    {"finished", "found", "The share of runs, from 0 to 1"},
    {"median_time", "median_time", "Seconds by which half have"},
    {"p90_time", "p90_time", "Seconds by which nine in ten have"},
    {"mean_time", "mean_time", "Mean seconds, with the time limit for those that never do"},
    {"seen", "", "The share of the floor that a run sees, on average"},
};

static bool read_figure(us_span name, us_requirement *out, us_error *error) {
    us_span whole = name;
    out->target = -1;
    if (memchr(name.bytes, '.', name.length)) {
        us_span target = us_span_take(&name, '.');
        double number;
        if (target.length <= 6 || !us_span_is((us_span){target.bytes, 6}, "target") ||
            !us_read_number((us_span){target.bytes + 6, target.length - 6}, &number) ||
            number < 1 || number > US_MOST_TARGETS)
            return US_FAIL(error, "\"%.*s\" is not a target, such as target2", US_QUOTED(target));
        out->target = (int)number - 1;
    }
    for (out->figure = 0; name.length > 0 && out->figure < FIGURE_COUNT; out->figure++)
        if (us_span_is(name, out->target < 0 ? figure_list[out->figure].name
                                             : figure_list[out->figure].target_name))
            return true;
    return US_FAIL(error, "there is no figure \"%.*s\"; \"understudy help require\" lists them",
                   US_QUOTED(whole));
}

bool us_requirement_parse(const char *text, us_requirement *out, us_error *error) {
    const char *sign = text + strcspn(text, "<>");
    if (!*sign)
        return US_FAIL(
            error, "\"%s\" has no < or >; put the check in quotes, as in 'finished>=0.9'", text);
    out->at_least = *sign == '>';
    out->or_equal = sign[1] == '=';
    if (!read_figure(us_span_trimmed((us_span){text, sign - text}), out, error))
        return false;
    if (!us_read_number(us_span_of(sign + 1 + out->or_equal), &out->bound))
        return US_FAIL(error, "\"%s\" does not end in a number", text);
    if ((out->figure == FINISHED || out->figure == SEEN) && (out->bound < 0 || out->bound > 1))
        return US_FAIL(error, "\"%s\" is about a share, which lies from 0 to 1", text);
    return true;
}

double us_requirement_value(const us_requirement *requirement, const us_figures *figures,
                            double seen) {
    const us_arrivals *a =
        requirement->target < 0 ? &figures->finish : &figures->targets[requirement->target];
    const double values[FIGURE_COUNT] = {a->share, a->by[US_HALF], a->by[US_MILESTONE_COUNT - 1],
                                         a->mean, seen};
    return values[requirement->figure];
}

bool us_requirement_met(const us_requirement *requirement, double value) {
    if (value == requirement->bound)
        return requirement->or_equal;
    return (value > requirement->bound) == requirement->at_least;
}

void us_put_requirement_help(us_text *out) {
    us_text_print(out, "| %-11s | %-19s | Meaning |\n| %-11s | %-19s | --- |\n", "Of a run",
                  "Of a target", "---", "---");
    for (const struct figure *f = figure_list; f < figure_list + FIGURE_COUNT; f++)
        us_text_print(out, "| %-11s | %-8s%-11s | %s |\n", f->name,
                      *f->target_name ? "target2." : "", f->target_name, f->help);
    us_text_put(out, "\nA check is a figure, one of `<` `<=` `>` `>=`, and a number.\n");
}
