#include "lab/platform/pattern.h"

#include "runtime/base/memory.h"

#include <assert.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST = 200, MOST_COPIES = 1000 };

struct us_pattern {
    regex_t compiled;
    int groups;
};

static double count_at(const char *text) {
    double count = strtod(text, NULL);
    return count > 0 ? count : 0;
}

/* The library copies what is repeated, so repeats within repeats multiply. This bounds them all. */
static bool is_cheap(const char *text) {
    double copies = 1;
    for (const char *c = text; *c; c++) {
        const char *last = *c == '{' ? c + strcspn(c, ",}") : NULL;
        if (last)
            copies *= 1 + count_at(c + 1) + (*last == ',' ? count_at(last + 1) : 0);
        copies *= *c == '+' || *c == '*' ? 2 : 1;
        if (*c == '\\' && c[1] >= '0' && c[1] <= '9')
            return false;
    }
    return copies <= MOST_COPIES && strlen(text) <= LONGEST;
}

static void translate(const char *text, char *out) {
    for (bool in_set = false; *text; text++) {
        if (text[0] == '\\' && text[1] == 'd') {
            out += snprintf(out, sizeof "[0-9]", "%s", in_set ? "0-9" : "[0-9]");
            text++;
            continue;
        }
        if (text[0] == '\\' && text[1])
            *out++ = *text++;
        else
            in_set = *text == '[' || (in_set && *text != ']');
        *out++ = *text;
    }
    *out = '\0';
}

us_pattern *us_pattern_create(const char *text, int groups, us_error *error) {
    assert(groups <= US_MOST_PATTERN_GROUPS);
    char plain[3 * LONGEST];
    us_pattern *pattern = us_alloc(1, sizeof *pattern, error);
    if (!pattern)
        return NULL;
    pattern->groups = groups;
    if (is_cheap(text)) {
        translate(text, plain);
        if (regcomp(&pattern->compiled, plain, REG_EXTENDED) == 0) {
            if (pattern->compiled.re_nsub == (size_t)groups)
                return pattern;
            regfree(&pattern->compiled);
        }
    }
    us_error_set(error, "the pattern \"%.200s\" must be a plain regular expression with %d groups",
                 text, groups);
    free(pattern);
    return NULL;
}

void us_pattern_free(us_pattern *pattern) {
    if (pattern)
        regfree(&pattern->compiled);
    free(pattern);
}

bool us_pattern_find(const us_pattern *pattern, const char *text, us_span *groups) {
    regmatch_t found[US_MOST_PATTERN_GROUPS + 1];
    if (regexec(&pattern->compiled, text, pattern->groups + 1, found, 0) != 0)
        return false;
    for (int i = 1; i <= pattern->groups; i++)
        groups[i - 1] = found[i].rm_so < 0
                            ? us_span_of("")
                            : (us_span){text + found[i].rm_so, found[i].rm_eo - found[i].rm_so};
    return true;
}
