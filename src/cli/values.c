#include "cli/values.h"

#include "lab/playtest/requirement.h"
#include "lab/text/settings.h"
#include "runtime/rating/methods.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool us_take_switch(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option, (void)text, (void)error;
    return *(bool *)member = true;
}

bool us_take_text(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option, (void)error;
    *(const char **)member = text;
    return true;
}

bool us_take_another(const us_option *option, const char *text, void *member, us_error *error) {
    us_paths *list = member;
    return us_take_text(option, text, &list->items[list->count++], error);
}

bool us_take_whole(const us_option *option, const char *text, void *member, us_error *error) {
    double value;
    if (!us_read_number(us_span_of(text), &value) || value != floor(value) ||
        value < option->least || value > option->most)
        return US_FAIL(error, "\"%s\" is not a whole number from %.0f to %.0f", text, option->least,
                       option->most);
    *(int *)member = (int)value;
    return true;
}

bool us_take_float(const us_option *option, const char *text, void *member, us_error *error) {
    double value;
    if (!us_read_number(us_span_of(text), &value) || value < option->least || value > option->most)
        return US_FAIL(error, "\"%s\" is not a number from %g to %.10g", text, option->least,
                       option->most);
    *(float *)member = (float)value;
    return true;
}

bool us_take_word(const us_option *option, const char *text, void *member, us_error *error) {
    const char *const *words = option->words;
    us_text known = {0};
    int i = 0;
    for (; words[i] && !us_span_is(us_span_of(text), words[i]); i++)
        us_text_print(&known, "%s%s",
                      known.length == 0 ? ""
                      : words[i + 1]    ? ", "
                                        : " and ",
                      words[i]);
    if (words[i])
        *(int *)member = i;
    else
        us_error_set(error, "\"%s\" is none of %s", text, us_text_string(&known));
    us_text_free(&known);
    return words[i] != NULL;
}

/* Up to 2^63 - 1, the largest that summary.json can hold exactly. */
bool us_take_seed(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    errno = 0;
    *(uint64_t *)member = strtoll(text, NULL, 10);
    return (errno == 0 && text[strspn(text, "0123456789")] == '\0') ||
           US_FAIL(error, "\"%s\" is not a whole number from 0 to %lld", text,
                   (long long)INT64_MAX);
}

bool us_take_cell(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    us_span rest = us_span_of(text);
    double x, y;
    if (!us_read_number(us_span_take(&rest, ','), &x) || !us_read_number(rest, &y) ||
        fabs(x) > 1e9 || fabs(y) > 1e9)
        return US_FAIL(error, "\"%s\" is not a column and a row, such as 3,12", text);
    *(us_cell *)member = (us_cell){us_floor(x), us_floor(y)};
    return true;
}

bool us_take_format(const us_option *option, const char *text, void *member, us_error *error) {
    (void)text, (void)error;
    *(us_output_format *)member = strcmp(option->name, "csv") == 0 ? US_AS_CSV : US_AS_JSON;
    return true;
}

bool us_take_sampling(const us_option *option, const char *text, void *member, us_error *error) {
    us_sampling *sampling = member;
    sampling->by = strcmp(option->name, "sample-time") == 0 ? US_BY_TIME : US_BY_DISTANCE;
    return (us_read_number(us_span_of(text), &sampling->every) && sampling->every > 0) ||
           US_FAIL(error, "\"%s\" is not a number above 0", text);
}

bool us_take_choice(const us_option *option, const char *text, void *member, us_error *error) {
    us_choice_flags *flags = member;
    flags->items[flags->count] = (us_choice_flag){option->name, text};
    return us_choice_check(flags->items[flags->count++], error);
}

bool us_take_columns(const us_option *option, const char *text, void *member, us_error *error) {
    return us_columns_check(text, error) && us_take_text(option, text, member, error);
}

bool us_take_time_unit(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    return us_log_choose_time_unit(member, text, error);
}

bool us_take_requirement(const us_option *option, const char *text, void *member, us_error *error) {
    return us_requirement_parse(text, NULL, &(us_requirement){0}, error) &&
           us_take_another(option, text, member, error);
}

/* The thesis calls the plain forms of LCSS "norm". */
bool us_take_metric(const us_option *option, const char *text, void *member, us_error *error) {
    us_style_settings *study = member;
    us_span name = us_span_of(text);
    study->by_metric = true;
    return us_take_word(option,
                        us_span_is(name, "lcss-norm")         ? "lcss"
                        : us_span_is(name, "lcss-inter-norm") ? "lcss-inter"
                                                              : text,
                        &study->metric.kind, error);
}

bool us_take_cut(const us_option *option, const char *text, void *member, us_error *error) {
    us_grouping_settings *grouping = member;
    grouping->cut = US_CUT_GIVEN;
    if (!option->words || us_read_number(us_span_of(text), &(double){0}))
        return us_take_whole(option, text, &grouping->groups, error);
    return us_take_word(option, text, &grouping->cut, NULL) ||
           US_FAIL(error, "\"%s\" is none of knee, silhouette, dynamic and a number of groups",
                   text);
}

bool us_take_rating(const us_option *option, const char *text, void *member, us_error *error) {
    us_rating_settings *settings = member;
    us_span changes = us_span_of(text), method = us_span_take(&changes, ':');
    char name[64];
    snprintf(name, sizeof name, "%.*s", US_QUOTED(method));
    if (!us_take_word(option, name, &settings->method, error) ||
        !us_settings_parse(changes, &us_rating_fields, "setting", settings, error))
        return false;
    return (settings->method == US_RATING_ELO
                ? isnan(settings->sigma) && isnan(settings->beta) && isnan(settings->tau)
                : settings->k == us_rating_defaults().k) ||
           US_FAIL(error, "k is only for elo, and sigma, beta and tau only for the others");
}

bool us_take_names(const us_option *option, const char *text, void *member, us_error *error) {
    int count = 0;
    for (us_span rest = us_span_of(text); rest.length > 0;) {
        us_span name = us_span_trimmed(us_span_take(&rest, ','));
        if (name.length == 0 || !us_is_utf8(name) || ++count > option->most)
            return US_FAIL(error, "give up to %.0f names in UTF-8, with one comma between each two",
                           option->most);
        for (us_span later = rest; later.length > 0;)
            if (us_span_equals(name, us_span_trimmed(us_span_take(&later, ','))))
                return US_FAIL(error, "\"%.*s\" is there twice", US_QUOTED(name));
    }
    return us_take_text(option, text, member, error);
}

bool us_take_dial(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    double *ends = member;
    return (us_read_numbers(us_span_of(text), ends, 2) == 2 && ends[0] != ends[1] &&
            isfinite(ends[1] - ends[0])) ||
           US_FAIL(error, "\"%s\" is not two different numbers, such as 0.5,2", text);
}

bool us_take_lens(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    double n[9] = {0}, terms = 0;
    int count = us_read_numbers(us_span_of(text), n, US_COUNT(n));
    for (int i = 4; i < US_COUNT(n); i++)
        terms += fabs(n[i]);
    if (count < 5 || n[0] <= 0 || n[1] <= 0 || n[0] + n[1] + fabs(n[2]) + fabs(n[3]) > 1e6 ||
        terms > 100)
        return US_FAIL(error,
                       "\"%s\" is not fx,fy,cx,cy and then up to five of k1,k2,p1,p2,k3, such as "
                       "800,800,640,360,-0.2",
                       text);
    *(us_lens *)member = (us_lens){(float)n[0], (float)n[1], (float)n[2], (float)n[3], (float)n[4],
                                   (float)n[5], (float)n[6], (float)n[7], (float)n[8]};
    return true;
}

bool us_take_settings(const us_option *option, const char *text, void *member, us_error *error) {
    return us_settings_parse(us_span_of(text), option->fields, "setting", member, error);
}

/* For settings whose defaults the job chooses: they are checked now, and kept as text. */
bool us_take_changes(const us_option *option, const char *text, void *member, us_error *error) {
    void *scratch = us_alloc(1, option->fields->struct_size, error);
    bool ok = scratch && us_take_settings(option, text, scratch, error);
    free(scratch);
    return ok && us_take_text(option, text, member, error);
}

bool us_take_duration(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    double total = 0, part;
    const char *at = text;
    for (size_t digits; (digits = strspn(at, "0123456789. ")) > 0 &&
                        us_read_number((us_span){at, digits}, &part);) {
        us_span unit = {at + digits, strcspn(at + digits, "0123456789. ")};
        double seconds = us_span_is(unit, "h")                              ? 3600
                         : us_span_is(unit, "m") || us_span_is(unit, "min") ? 60
                                                                            : us_span_is(unit, "s");
        if (seconds == 0)
            break;
        total += part * seconds;
        at = unit.bytes + unit.length;
    }
    *(double *)member = total;
    return (!*at && total > 0 && total < 1e9) ||
           US_FAIL(error, "\"%s\" is not a time such as 8h, 1h30m or 90s", text);
}

bool us_take_shard(const us_option *option, const char *text, void *member, us_error *error) {
    (void)option;
    us_span rest = us_span_of(text);
    double number, count;
    if (!us_read_number(us_span_take(&rest, '/'), &number) || !us_read_number(rest, &count) ||
        number != floor(number) || count != floor(count) || number < 1 || number > count ||
        count > US_MOST_SHARDS)
        return US_FAIL(error, "\"%s\" is not I/N, such as 2/8, with I from 1 to N and N up to %d",
                       text, US_MOST_SHARDS);
    *(us_shard *)member = (us_shard){(int)number, (int)count};
    return true;
}
