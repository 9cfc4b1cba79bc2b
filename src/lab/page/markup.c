#include "lab/page/markup.h"

#include <string.h>

void us_markup_span(us_text *out, us_span text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (text.length > 0) {
        size_t length = us_character_length(text);
        const char *found = strchr(special, text.bytes[0]);
        if (found)
            us_text_put(out, entities[found - special]);
        else if (length == 0 || (unsigned char)text.bytes[0] < ' ')
            us_text_put(out, length ? " " : "?");
        else
            us_text_add(out, text.bytes, length);
        length += length == 0;
        text = (us_span){text.bytes + length, text.length - length};
    }
}

void us_vmarkup(us_text *out, const char *format, va_list arguments) {
    for (const char *mark; (mark = strchr(format, '%')) != NULL;) {
        us_text_add(out, format, mark - format);
        format = mark + 2;
        if (mark[1] == 's') {
            us_markup_span(out, us_span_of(va_arg(arguments, const char *)));
        } else if (mark[1] == 'd') {
            us_text_number(out, va_arg(arguments, int), 0);
        } else if (mark[1] == '%') {
            us_text_put(out, "%");
        } else if (mark[1] == '.' && mark[2] >= '0' && mark[2] <= '6' && mark[3] == 'f') {
            us_text_number(out, va_arg(arguments, double), mark[2] - '0');
            format = mark + 4;
        } else {
            out->failed = true;
            break;
        }
    }
    us_text_put(out, format);
}

void us_markup(us_text *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    us_vmarkup(out, format, arguments);
    va_end(arguments);
}
