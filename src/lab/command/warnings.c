#include "lab/command/warnings.h"

#include "lab/page/markup.h"

#include <string.h>

/* The length of the longest folder of an input that the text begins with; 0 if none. */
static size_t folder_length(const us_call *call, const char *text) {
    size_t longest = 0;
    for (int i = 0; i < call->word_count; i++) {
        const char *path = call->words[i].may_be_path ? call->words[i].value : "";
        size_t length = strlen(path);
        while (length > 0 && path[length - 1] == '/')
            length--;
        while (length > 0 && path[length - 1] != '/')
            length--;
        longest = length > longest && strncmp(text, path, length) == 0 ? length : longest;
    }
    return longest;
}

void us_put_warning(us_text *lines, const us_call *call, const char *warning) {
    us_text line = {0};
    for (const char *word = warning; *word;) {
        word += strchr(word, '/') ? folder_length(call, word) : 0;
        size_t length = strcspn(word, " ");
        length += word[length] == ' ';
        us_text_add(&line, word, length);
        word += length;
    }
    us_text_put_printable(lines, us_text_string(&line));
    us_text_put(lines, "\n");
    lines->failed |= line.failed;
    us_text_free(&line);
}

void us_page_warnings(us_text *out, const char *subject, const us_text *lines) {
    for (us_span rest = us_span_of(us_text_string(lines)); rest.length > 0;) {
        us_markup(out, "<p class=\"warning\"><span class=\"badge bad\">warning</span> ");
        if (subject)
            us_markup(out, "<b>%s:</b> ", subject);
        us_markup_span(out, us_span_take(&rest, '\n'));
        us_markup(out, "</p>");
    }
    out->failed |= lines->failed;
}

json_t *us_lines_json(const us_text *lines) {
    json_t *list = lines->failed ? NULL : json_array();
    for (us_span rest = us_span_of(us_text_string(lines)); rest.length > 0;) {
        us_span line = us_span_take(&rest, '\n');
        list = us_json_push(list, json_stringn(line.bytes, line.length));
    }
    return list;
}
