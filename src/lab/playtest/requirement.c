#include "lab/playtest/requirement.h"

#include "lab/platform/extras.h"
#include "lab/text/scan.h"
#include "runtime/playtest/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FINISHED,
    MEDIAN_TIME,
    P90_TIME,
    MEAN_TIME,
    SEEN,
    COMPLETABLE,
    SHORTEST,
    TRAPS,
    FIGURE_COUNT
};

static const struct figure {
    const char *name, *target_name, *help;
} figure_list[FIGURE_COUNT] = {
    {"finished", "found", "The share of runs, from 0 to 1"},
    {"median_time", "median_time", "Seconds by which half have"},
    {"p90_time", "p90_time", "Seconds by which nine in ten have"},
    {"mean_time", "mean_time", "Mean seconds, with the time limit for those that never do"},
    {"seen", "", "The mean share that a run sees of the floor that can be reached"},
    {"completable", "", "1 if the level can be finished, and 0 if it cannot"},
    {"shortest", "", "The length of the shortest way, in the rules' units"},
    {"traps", "", "How many traps the level has"},
};

/* By its name, or as "target2", "key1" or "exit"; -1 if the level has none such. */
static int find_target(const us_level *level, us_span name) {
    for (int by_name = 0; by_name < 2; by_name++)
        for (int i = 0; i < level->target_count; i++) {
            const us_target *target = &level->targets[i];
            const char *kind = us_target_kinds[target->kind];
            char numbered[32];
            snprintf(numbered, sizeof numbered, "%s%d", kind, target->number);
            if (by_name ? target->name && us_span_is(name, target->name)
                        : us_span_is(name, numbered) ||
                              (level->of_kind[target->kind] == 1 && us_span_is(name, kind)))
                return i;
        }
    return -1;
}

static bool read_figure(us_span name, const us_level *level, us_requirement *out, us_error *error) {
    us_span whole = name;
    const char *dot = us_find_last_byte(name.bytes, '.', name.length);
    out->target = -1;
    if (dot) {
        us_span target = {name.bytes, dot - name.bytes};
        name = us_span_from(name, target.length + 1);
        out->target = level ? find_target(level, target) : 0;
        if (out->target < 0)
            return US_FAIL(error,
                           "has no \"%.*s\", which " US_PARAM
                           "require is about; name it as target2, key1 or exit, or by its own name",
                           US_QUOTED(target));
    }
    for (out->figure = 0; name.length > 0 && out->figure < FIGURE_COUNT; out->figure++)
        if (us_span_is(name, out->target < 0 ? figure_list[out->figure].name
                                             : figure_list[out->figure].target_name))
            return true;
    return US_FAIL(error, "there is no figure \"%.*s\"; \"understudy help require\" lists them",
                   US_QUOTED(whole));
}

bool us_requirement_parse(const char *text, const us_level *level, us_requirement *out,
                          us_error *error) {
    const char *sign = text + strcspn(text, "<>");
    if (!*sign)
        return US_FAIL(
            error, "\"%s\" has no < or >; put the check in quotes, as in 'finished>=0.9'", text);
    out->at_least = *sign == '>';
    out->or_equal = sign[1] == '=';
    if (!read_figure(us_span_trimmed((us_span){text, sign - text}), level, out, error))
        return false;
    if (!us_read_number(us_span_of(sign + 1 + out->or_equal), &out->bound))
        return US_FAIL(error, "\"%s\" does not end in a number", text);
    if ((out->figure == FINISHED || out->figure == SEEN) && (out->bound < 0 || out->bound > 1))
        return US_FAIL(error, "\"%s\" is about a share, which lies from 0 to 1", text);
    return true;
}

/* A check is looked at again each time that the runs are doubled, so each look must be surer than
 * one alone: its interval is that of 99.5%, which is 95% shared among ten. */
enum { LOOKS = 10 };

static double time_of(const us_requirement *r, const us_tally *tally, int run) {
    return r->target < 0 ? tally->finished_at[run]
                         : tally->found_at[(size_t)run * tally->level->target_count + r->target];
}

static bool share_may_be(double share, int hits, int runs) {
    us_interval interval = us_share_interval_at(hits, runs, us_normal_bound(0.025 / LOOKS));
    return interval.low <= share && share <= interval.high;
}

static bool mean_is_close(const us_requirement *r, const us_tally *tally,
                          const us_event_counts *counts, double mean) {
    int runs = tally->count;
    double squares = 0;
    for (int run = 0; run < runs; run++)
        squares +=
            pow((r->figure == SEEN ? counts->seen_shares[run]
                                   : fmin(time_of(r, tally, run), tally->rules->time_limit)) -
                    mean,
                2);
    return runs < 4 || fabs(mean - r->bound) <
                           us_student_bound(runs - 1, LOOKS) * sqrt(squares / (runs - 1) / runs);
}

/* Half have arrived by a time just if that share of the runs took no longer. */
static bool milestone_is_close(const us_requirement *r, const us_tally *tally, double share) {
    int sooner = 0;
    for (int run = 0; run < tally->count; run++)
        sooner += r->at_least == r->or_equal ? time_of(r, tally, run) < r->bound
                                             : time_of(r, tally, run) <= r->bound;
    return share_may_be(share, sooner, tally->count);
}

static bool meets(const us_requirement *r, double value) {
    return value == r->bound ? r->or_equal : (value > r->bound) == r->at_least;
}

/* Where a search was cut short, the figure could be anything from `value` to `other`. */
static us_check_result judge_proof(const us_requirement *r, const us_playtest *test) {
    const us_proof *proof = test->result.proof;
    bool has_none = proof->completable == US_PROVED_NO;
    double value = proof->trap_count, other = proof->all_traps ? value : INFINITY;
    if (r->figure == COMPLETABLE) {
        value = proof->completable == US_PROVED_YES;
        other = !has_none;
    } else if (r->figure == SHORTEST) {
        value = proof->way ? proof->way->length * us_level_unit(test->level) : INFINITY;
        other = proof->is_shortest || has_none ? value : 0;
    }
    return (us_check_result){value, meets(r, value) && meets(r, other),
                             .unproved = meets(r, value) != meets(r, other)};
}

us_check_result us_requirement_judge(const us_requirement *r, const us_playtest *test) {
    if (r->figure >= COMPLETABLE)
        return judge_proof(r, test);
    const us_figures *figures = test->result.figures;
    const us_arrivals *a = r->target < 0 ? &figures->finish : &figures->targets[r->target];
    int milestone = r->figure == MEDIAN_TIME ? US_HALF : US_MILESTONE_COUNT - 1;
    us_check_result v = {0};
    if (r->figure == FINISHED) {
        v.value = a->share;
        /* No number of runs could show that all would, or none: such a check is of those played. */
        v.close = r->bound > 0 && r->bound < 1 && share_may_be(r->bound, a->arrived, a->runs);
    } else if (r->figure == MEDIAN_TIME || r->figure == P90_TIME) {
        v.value = a->by[milestone];
        v.close = milestone_is_close(r, test->tally, us_milestones[milestone]);
    } else {
        v.value = r->figure == SEEN ? test->result.seen : a->mean;
        v.close = mean_is_close(r, test->tally, &test->counts, v.value);
    }
    v.met = meets(r, v.value);
    return v;
}

void us_put_requirement_help(us_text *out) {
    us_text_print(out, "| %-11s | %-19s | Meaning |\n| %-11s | %-19s | --- |\n", "Of a run",
                  "Of a target", "---", "---");
    for (const struct figure *f = figure_list; f < figure_list + FIGURE_COUNT; f++)
        us_text_print(out, "| %-11s | %-8s%-11s | %s |\n", f->name,
                      *f->target_name ? "target2." : "", f->target_name, f->help);
    us_text_put(out, "\nA check is a figure, one of `<` `<=` `>` `>=`, and a number.\n"
                     "In place of `target2` may stand `exit`, `key1`, `pickup3`, or the name that "
                     "the level gives one.\n"
                     "The last three are proved with no bots. A check of one fails unless the "
                     "proof settles it.\n");
}
