#include "lab/study/server/placeholders.h"

#include "lab/platform/extras.h"
#include "lab/text/text.h"

#include <stdlib.h>
#include <string.h>

#define WORD "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* Each with the participant's member that fills it. */
static const char *const placeholders[][2] = {{"{code}", "code"}, {"{recruit}", "recruit"}};

/* The index of the one that the text starts with, or -1. */
static int placeholder_at(const char *text) {
    for (int i = 0; i < US_COUNT(placeholders); i++)
        if (strncmp(text, placeholders[i][0], strlen(placeholders[i][0])) == 0)
            return i;
    return -1;
}

/* Of a word between `open` and `close` at the start of the text; 0 if there is none. */
static size_t length_within(const char *text, const char *open, const char *close) {
    if (us_caseless_compare_start(text, open, strlen(open)) != 0)
        return 0;
    size_t end = strlen(open) + strspn(text + strlen(open), WORD);
    return end > strlen(open) && us_caseless_compare_start(text + end, close, strlen(close)) == 0
               ? end + strlen(close)
               : 0;
}

/* A link has no other use for a brace, so there it also finds other sites' forms, such as
 * {{%PID%}}; and a browser's address bar turns braces into %7B and %7D. */
static size_t length_of_placeholder(const char *text, bool in_link) {
    return !in_link       ? length_within(text, "{", "}")
           : *text == '{' ? strcspn(text, "&#")
                          : length_within(text, "%7B", "%7D");
}

static bool check_text(const char *text, const char *key, us_error *error) {
    for (; text && *text; text++) {
        us_span found = {text, length_of_placeholder(text, strcmp(key, "link") == 0)};
        if (found.length > 0 && placeholder_at(text) < 0)
            return US_FAIL(error,
                           "\"%s\" has %.*s, which would not be filled in; write {recruit} for the "
                           "id in the participant's link, or {code} for the completion code",
                           key, US_QUOTED(found));
    }
    return true;
}

bool us_placeholders_check(const json_t *ending, us_error *error) {
    const json_t *paragraphs = json_object_get(ending, "text");
    for (size_t i = 0; i < json_array_size(paragraphs); i++)
        if (!check_text(json_string_value(json_array_get(paragraphs, i)), "text", error))
            return false;
    return check_text(us_json_get_text(ending, "title"), "title", error) &&
           check_text(us_json_get_text(ending, "link"), "link", error);
}

bool us_placeholders_refuse(const json_t *value, const char *but, us_error *error) {
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    bool ok = true;
    for (int i = 0; ok && text && i < US_COUNT(placeholders); i++)
        ok = !strstr(text, placeholders[i][0]) || strcmp(placeholders[i][0], but) == 0 ||
             US_FAIL(error, "%s is filled in only in the \"ending\"; move it there",
                     placeholders[i][0]);
    free(text);
    return ok;
}

static bool fill(json_t *string, const json_t *participant, bool in_link) {
    us_text out = {0};
    for (const char *text = json_string_value(string); text && *text;) {
        int found = placeholder_at(text);
        if (found < 0) {
            us_text_add(&out, text++, 1);
            continue;
        }
        for (const char *c = us_json_get_text(participant, placeholders[found][1]); *c; c++)
            us_text_print(&out, !in_link || strchr(WORD "-.~", *c) ? "%c" : "%%%02X",
                          (unsigned char)*c);
        text += strlen(placeholders[found][0]);
    }
    bool ok = !string || (!out.failed && json_string_set(string, us_text_string(&out)) == 0);
    us_text_free(&out);
    return ok;
}

bool us_placeholders_fill(json_t *ending, const json_t *participant) {
    const json_t *paragraphs = json_object_get(ending, "text");
    for (size_t i = 0; i < json_array_size(paragraphs); i++)
        if (!fill(json_array_get(paragraphs, i), participant, false))
            return false;
    return fill(json_object_get(ending, "title"), participant, false) &&
           fill(json_object_get(ending, "link"), participant, true);
}
