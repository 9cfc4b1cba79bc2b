#include "lab/command/option.h"

#include "lab/text/settings.h"
#include "runtime/base/maths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void *us_list_with_room(void *items, int count, size_t size, us_pool *pool, us_error *error) {
    if (count & (count - 1))
        return items; /* Its room is the next power of two. */
    void *larger = us_pool_alloc(pool, US_MAX(2 * (size_t)count, 1), size, error);
    return larger && count > 0 ? memcpy(larger, items, count * size) : larger;
}

bool us_take_switch(us_value value, void *member, us_error *error) {
    (void)value, (void)error;
    return *(bool *)member = true;
}

bool us_take_text(us_value value, void *member, us_error *error) {
    (void)error;
    *(const char **)member = value.text;
    return true;
}

bool us_take_another(us_value value, void *member, us_error *error) {
    us_paths *list = member;
    list->items =
        us_list_with_room(list->items, list->count, sizeof *list->items, value.pool, error);
    return list->items && us_take_text(value, &list->items[list->count++], error);
}

bool us_take_whole(us_value value, void *member, us_error *error) {
    double number;
    if (!us_read_number(us_span_of(value.text), &number) || number != floor(number) ||
        number < value.option->least || number > value.option->most)
        return US_FAIL(error, "\"%s\" is not a whole number from %.0f to %.0f", value.text,
                       value.option->least, value.option->most);
    *(int *)member = (int)number;
    return true;
}

bool us_take_float(us_value value, void *member, us_error *error) {
    double number;
    if (!us_read_number(us_span_of(value.text), &number) || number < value.option->least ||
        number > value.option->most)
        return US_FAIL(error, "\"%s\" is not a number from %g to %.10g", value.text,
                       value.option->least, value.option->most);
    *(float *)member = (float)number;
    return true;
}

bool us_take_word(us_value value, void *member, us_error *error) {
    const char *const *words = value.option->words;
    us_text known = {0};
    int i = 0;
    for (; words[i] && !us_span_is(us_span_of(value.text), words[i]); i++)
        us_text_print(&known, "%s%s",
                      known.length == 0 ? ""
                      : words[i + 1]    ? ", "
                                        : " and ",
                      words[i]);
    if (words[i])
        *(int *)member = i;
    else
        us_error_set(error, "\"%s\" is none of %s", value.text, us_text_string(&known));
    us_text_free(&known);
    return words[i] != NULL;
}

bool us_take_settings(us_value value, void *member, us_error *error) {
    return us_settings_parse(us_span_of(value.text), value.option->fields, "setting", member,
                             error);
}

/* Up to 2^63 - 1, the largest that summary.json can hold exactly. */
static bool take_seed(us_value value, void *member, us_error *error) {
    errno = 0;
    *(uint64_t *)member = strtoll(value.text, NULL, 10);
    return (errno == 0 && value.text[strspn(value.text, "0123456789")] == '\0') ||
           US_FAIL(error, "\"%s\" is not a whole number from 0 to %lld", value.text,
                   (long long)INT64_MAX);
}

static bool take_format(us_value value, void *member, us_error *error) {
    (void)error;
    const char *name = value.option->name;
    *(us_output_format *)member = strcmp(name, "csv") == 0    ? US_AS_CSV
                                  : strcmp(name, "json") == 0 ? US_AS_JSON
                                                              : US_AS_MARKDOWN;
    return true;
}

#define US_OPTIONS us_call

const us_option us_folder_option[] = {
    {"output", "DIR", "Write the results in this folder", US_TAKE(us_take_text, output),
     .letter = 'o', .kinds = US_LOCAL},
    {0},
};

const us_option us_json_option[] = {
    {"json", NULL, "Print the results as JSON", US_TAKE(take_format, format), .kinds = US_LOCAL},
    {0},
};

const us_option us_format_options[] = {
    {"csv", NULL, "Print the results as CSV", US_TAKE(take_format, format), .kinds = US_LOCAL,
     .excludes = "json"},
    {.shared = us_json_option},
    {0},
};

const us_option us_markdown_option[] = {
    {"markdown", NULL, "Print a short summary in Markdown, as for a pull request",
     US_TAKE(take_format, format), .kinds = US_LOCAL, .excludes = "json"},
    {0},
};

const us_option us_threads_option[] = {
    {"threads", "N", "Changes the speed and never the results (all cores)",
     US_TAKE_WHOLE(work.threads, 1, US_MOST_THREADS), .kinds = US_LOCAL},
    {0},
};

const us_option us_seed_option[] = {
    {"seed", "N", "The same seed gives the same results (1)", take_seed, .initial = "1"},
    {0},
};

const us_option us_rules_option[] = {
    {"rules", "FILE", "The game's rules, as JSON; see \"understudy help GAME\", or \"help rules\"",
     us_take_text, .kinds = US_INPUT},
    {0},
};
