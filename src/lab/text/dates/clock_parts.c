#include "lab/text/dates/clock_parts.h"

#include "runtime/base/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* English, German, French, Spanish, Italian, Portuguese and Dutch. Any three first letters do. */
static const char *const months[] = {
    " january januar jänner janvier enero gennaio janeiro januari",
    " february februar février febrero febbraio fevereiro februari",
    " march märz mrz mars marzo março maart mrt",
    " april avril abril aprile",
    " may mai mayo maggio maio mei",
    " june juni juin junio giugno junho",
    " july juli juillet julio luglio julho",
    " august août agosto augustus",
    " september septembre septiembre settembre setembro",
    " october oktober octobre octubre ottobre outubro",
    " november novembre noviembre novembro",
    " december dezember décembre diciembre dicembre dezembro"};

/* Characters beyond ASCII that stand for something within it. */
static const struct {
    const char *from, *to;
} stand_ins[] = {
    {"\u00a0", " "},  {"\u202f", " "},  {"\u2009", " "},  {"\u061c", ""},   {"\u2212", "-"},
    {"年", "-"},      {"月", "-"},      {"日", " "},      {"년", "-"},      {"월", "-"},
    {"일", " "},      {"上午", " am "}, {"下午", " pm "}, {"午前", " am "}, {"午後", " pm "},
    {"오전", " am "}, {"오후", " pm "}, {"ص", " am "},    {"م", " pm "},    {"π.μ.", " am "},
    {"μ.μ.", " pm "}, {"πμ", " am "},   {"μμ", " pm "},   {"ÖÖ", " am "},   {"ÖS", " pm "}};

/* Windows puts these invisible characters, U+200E, U+200F and U+202A to U+202E, around numbers. */
static bool is_direction_mark(us_span text) {
    unsigned char last = text.length >= 3 && us_span_starts(text, "\xe2\x80") ? text.bytes[2] : 0;
    return last == 0x8e || last == 0x8f || (last >= 0xaa && last <= 0xae);
}

/* In lower case. It ends where a remark starts: Unreal's "][frame]", or JavaScript's "(zone)". */
static bool simplify(us_span text, char *out, size_t size) {
    size_t length = 0;
    text = us_span_from(text, text.length > 0 && text.bytes[0] == '[');
    while (text.length > 0 && text.bytes[0] != ']' && text.bytes[0] != '(') {
        if (length + sizeof " am " > size)
            return false;
        unsigned char c = (unsigned char)text.bytes[0];
        int i = c < 0x80 ? US_COUNT(stand_ins) : 0;
        while (i < US_COUNT(stand_ins) && !us_span_starts(text, stand_ins[i].from))
            i++;
        if (i < US_COUNT(stand_ins)) {
            length += snprintf(out + length, size - length, "%s", stand_ins[i].to);
            text = us_span_from(text, strlen(stand_ins[i].from));
        } else if (c >= 0x80 && is_direction_mark(text)) {
            text = us_span_from(text, 3);
        } else {
            out[length++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
            text = us_span_from(text, 1);
        }
    }
    out[length] = '\0';
    return true;
}

static bool take_zone(const char *word, us_clock_parts *parts) {
    static const struct {
        const char *names;
        int hours;
    } zones[] = {{"utc gmt", 0},  {"cet bst", 1},  {"cest", 2},     {"edt", -4},
                 {"est cdt", -5}, {"cst mdt", -6}, {"mst pdt", -7}, {"pst", -8}};
    for (int i = 0; i < US_COUNT(zones); i++)
        if (us_is_among(word, zones[i].names)) {
            parts->zone = zones[i].hours;
            return true;
        }
    return false;
}

/* `spaced` is the word with a space before it. */
static bool take_word(const char *spaced, us_clock_parts *parts) {
    const char *word = spaced + 1;
    if (strcmp(word, "t") == 0 || strcmp(word, "z") == 0 || take_zone(word, parts))
        return true;
    if (us_is_among(word, "am pm")) {
        parts->half = *word == 'a' ? US_AM : US_PM;
        return true;
    }
    if (us_is_among(word, "st nd rd th of at de um uhr kl"))
        return true;
    for (int month = 0; strlen(word) >= 3 && month < US_COUNT(months); month++)
        if (strstr(months[month], spaced)) {
            parts->month = month + 1;
            return true;
        }
    parts->strange = true;
    return parts->count == 0 || (unsigned char)*word >= 0x80;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80;
}

/* Into zeroed room. Returns where the word ends. "p.m." and "p. m." are the one word "pm". */
static const char *copy_word(const char *at, char *word) {
    const char *end = at;
    while (is_letter(*end))
        end++;
    memcpy(word, at, end - at);
    if (end > at + 1 || (strncmp(end, ".m", 2) != 0 && strncmp(end, ". m", 3) != 0))
        return end;
    word[1] = 'm';
    return strchr(end, 'm') + 1;
}

/* A first number of 8 digits or more is a date without separators, and a time may follow so. */
static bool take_digits(const char *digits, int length, char sign, bool *compact,
                        us_clock_parts *parts) {
    *compact |= parts->count == 0 && (length == 8 || length == 12 || length == 14 || length == 17);
    while (length > 0) {
        if (parts->count == US_MOST_CLOCK_NUMBERS)
            return false;
        int width = parts->count == 0 ? 4 : 2;
        width = *compact && parts->count < 6 && length >= width ? width : length;
        us_clock_number *number = &parts->numbers[parts->count++];
        *number = (us_clock_number){0, width, sign};
        for (length -= width; width > 0; width--)
            number->value = number->value * 10 + (*digits++ - '0');
        sign = parts->count < 3 ? '-' : ':';
    }
    return true;
}

bool us_clock_parts_of(us_span text, us_clock_parts *parts) {
    char plain[96] = "", sign = 0;
    bool compact = false;
    *parts = (us_clock_parts){0};
    if (!simplify(us_span_trimmed(text), plain, sizeof plain))
        return false;
    for (const char *at = plain, *end; *at; at = end) {
        end = at + 1;
        if (isdigit((unsigned char)*at)) {
            while (isdigit((unsigned char)*end))
                end++;
            if (!take_digits(at, (int)(end - at), sign, &compact, parts))
                return false;
            sign = ' ';
        } else if (is_letter(*at)) {
            char word[sizeof plain + 1] = " ";
            end = copy_word(at, word + 1);
            /* Python and pandas write "1 day, 2:03:04" for what .NET writes as "1.02:03:04". */
            if (parts->count == 1 && us_is_among(word + 1, "day days")) {
                end += *end == ',';
                sign = '.';
            } else if (!take_word(word, parts)) {
                return false;
            }
        } else if (strchr("+-.,:/_", *at)) {
            sign = *at;
        } else if (*at != ' ') {
            return false;
        }
    }
    return parts->count > 0;
}
