#include "lab/logs/json/repair.h"

#include "lab/text/json.h"

#include <ctype.h>
#include <string.h>

/* A mark ends its string only if what follows could follow one. */
static bool ends_string(us_span after) {
    after = us_span_trimmed(after);
    if (after.length == 0 || after.bytes[0] != ',')
        return after.length == 0 || strchr(":]}", after.bytes[0]);
    after = us_span_trimmed(us_span_from(after, 1));
    return after.length == 0 || strchr("\"{[-0123456789", after.bytes[0]) ||
           us_span_starts(after, "null") || us_span_starts(after, "true") ||
           us_span_starts(after, "false");
}

/* Of the escape at the start of the text; 0 if there is none that stands for a character. */
static size_t escape_length(us_span text) {
    if (text.length < 2 || text.bytes[0] != '\\')
        return 0;
    if (text.bytes[1] != 'u')
        return strchr("\"\\/bfnrt", text.bytes[1]) ? 2 : 0;
    /* Half of a surrogate pair is no character. */
    for (size_t length = 6; length <= 12 && length < text.length; length += 6) {
        char quoted[15] = "\"";
        memcpy(quoted + 1, text.bytes, length);
        quoted[length + 1] = '"';
        json_t *string = json_loadb(quoted, length + 2, JSON_DECODE_ANY, NULL);
        json_decref(string);
        if (string)
            return length;
    }
    return 0;
}

static us_span copy_string(us_span rest, us_text *out) {
    us_text_put(out, "\"");
    for (rest = us_span_from(rest, 1); rest.length > 0;) {
        unsigned char c = (unsigned char)rest.bytes[0];
        size_t escape = escape_length(rest);
        if (c == '"' && ends_string(us_span_from(rest, 1))) {
            us_text_put(out, "\"");
            return us_span_from(rest, 1);
        }
        if (!escape && (c < ' ' || c == '"' || c == '\\'))
            us_text_print(out, "\\u%04x", c);
        else
            us_text_add(out, rest.bytes, escape ? escape : 1);
        rest = us_span_from(rest, escape ? escape : 1);
    }
    return rest;
}

static us_span copy_word(us_span rest, us_text *out) {
    us_span word = {rest.bytes, 0};
    while (word.length < rest.length && !strchr(",:[]{}\" \t\r\n", rest.bytes[word.length]))
        word.length++;
    json_t *value = json_loadb(word.bytes, word.length, JSON_DECODE_ANY, NULL);
    json_decref(value);
    us_text_add(out, "\"", !value);
    us_text_add(out, word.bytes, word.length);
    us_text_add(out, "\"", !value);
    return us_span_from(rest, word.length);
}

void us_json_repair(us_span text, us_text *out) {
    while (text.length > 0) {
        char c = text.bytes[0];
        if (c == '"') {
            text = copy_string(text, out);
        } else if (isalnum((unsigned char)c) || strchr("+-.", c)) {
            text = copy_word(text, out);
        } else {
            us_text_add(out, text.bytes, 1);
            text = us_span_from(text, 1);
        }
    }
}

bool us_json_close_list(us_text *text) {
    char open[US_DEEPEST_NESTING], kept[US_DEEPEST_NESTING];
    int depth = 0, least = US_DEEPEST_NESTING;
    size_t end = 0;
    bool in_string = false;
    for (size_t i = 0; i < text->length; i++) {
        char c = text->bytes[i];
        in_string ^= c == '"';
        i += in_string && c == '\\';
        if (in_string || !strchr("[]{}", c))
            continue;
        bool opens = c == '[' || c == '{';
        if (depth == (opens ? US_DEEPEST_NESTING : 0))
            return false;
        if (opens) {
            open[depth++] = c == '[' ? ']' : '}';
        } else if (--depth > 0 && depth <= least && c == '}' && open[depth - 1] == ']') {
            memcpy(kept, open, least = depth);
            end = i + 1;
        }
    }
    if (depth == 0 || end == 0)
        return false;
    text->length = end;
    while (least > 0)
        us_text_add(text, &kept[--least], 1);
    return true;
}
