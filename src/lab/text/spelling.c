#include "lab/text/spelling.h"

#include <stdlib.h>
#include <utf8proc.h>

/* Joiners and tags are format characters too, but they change how Persian and emoji are drawn. */
static bool is_invisible(utf8proc_int32_t code) {
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CF && code != 0x200c && code != 0x200d &&
           code < 0xe0000;
}

static void put_spaced(us_text *out, const utf8proc_uint8_t *bytes, utf8proc_ssize_t length) {
    bool spaced = false;
    utf8proc_int32_t code;
    for (utf8proc_ssize_t at = 0, width;
         at < length && (width = utf8proc_iterate(bytes + at, length - at, &code)) > 0;
         at += width) {
        if (utf8proc_category(code) == UTF8PROC_CATEGORY_ZS) {
            spaced = out->length > 0;
        } else if (!is_invisible(code)) {
            us_text_add(out, " ", spaced);
            us_text_add(out, (const char *)bytes + at, width);
            spaced = false;
        }
    }
}

static us_span normalise(us_span name, utf8proc_option_t more, us_text *room) {
    utf8proc_uint8_t *mapped = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)name.bytes, (utf8proc_ssize_t)name.length, &mapped,
                     UTF8PROC_STABLE | UTF8PROC_COMPOSE | more);
    us_text_clear(room);
    room->failed |= length == UTF8PROC_ERROR_NOMEM;
    if (length < 0) /* A file's name need not be UTF-8. */
        us_text_add(room, name.bytes, name.length);
    else
        put_spaced(room, mapped, length);
    free(mapped);
    return (us_span){us_text_string(room), room->length};
}

us_span us_name_tidied(us_span name, us_text *room) {
    for (size_t i = 0; i < name.length; i++)
        if ((unsigned char)name.bytes[i] >= 0x80 ||
            (name.bytes[i] == ' ' && (i == 0 || i + 1 == name.length || name.bytes[i + 1] == ' ')))
            return normalise(name, 0, room);
    return name;
}

us_span us_name_folded(us_span name, us_text *room) {
    return normalise(name, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT, room);
}

bool us_same_name(us_span a, us_span b) {
    us_text first = {0}, second = {0};
    bool same = us_span_equals(us_name_folded(a, &first), us_name_folded(b, &second)) &&
                !first.failed && !second.failed;
    us_text_free(&first);
    us_text_free(&second);
    return same;
}
