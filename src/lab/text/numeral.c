#include "lab/text/numeral.h"

#include <ctype.h>
#include <string.h>

typedef struct numeral {
    char text[64];
    size_t length;
    int points, commas;
    size_t last; /* The place of the last mark. */
} numeral;

/* Takes out spaces and apostrophes before groups of three digits, and mends a typeset minus. */
static bool tidy(us_span cell, numeral *n) {
    static const char *const fillers[] = {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    *n = (numeral){0};
    for (cell = us_span_trimmed(cell); cell.length > 0 && n->length + 1 < sizeof n->text;) {
        size_t width = us_character_length(cell);
        us_span rest = us_span_from(cell, width + (width == 0));
        size_t digits = 0;
        while (digits < rest.length && digits < 4 && isdigit((unsigned char)rest.bytes[digits]))
            digits++;
        bool between = digits == 3 && n->points + n->commas == 0, filler = false;
        for (size_t i = 0; i < sizeof fillers / sizeof *fillers; i++)
            filler |=
                us_span_starts(cell, fillers[i]) && (between || n->length == 0 || rest.length == 0);
        char c = us_span_starts(cell, "\u2212") ? '-' : cell.bytes[0];
        n->points += c == '.';
        n->commas += c == ',';
        n->last = c == '.' || c == ',' ? n->length : n->last;
        if (!filler)
            n->text[n->length++] = c;
        cell = rest;
    }
    return cell.length == 0;
}

/* Whether `mark` stands only between groups of three digits, in the first `length` bytes. */
static bool groups(const numeral *n, size_t length, char mark) {
    size_t first = length > 0 && strchr("+-", n->text[0]);
    if (length - first < 5 || (length - first) % 4 == 0 || n->text[first] == '0')
        return false;
    for (size_t i = first; i < length; i++)
        if ((length - i) % 4 == 0 ? n->text[i] != mark : !isdigit((unsigned char)n->text[i]))
            return false;
    return true;
}

static char other_mark(char mark) {
    return mark == '.' ? ',' : '.';
}

/* 0 if the numeral alone cannot tell. */
static char decimal_mark(const numeral *n) {
    char last = n->text[n->last];
    if (n->points + n->commas == 0)
        return 0;
    if (!groups(n, n->length, last))
        return last;
    return n->points + n->commas > 1 ? other_mark(last) : 0;
}

static bool read_with(const numeral *n, char decimal, double *value) {
    const char *mark = memchr(n->text, decimal, n->length);
    size_t whole = mark ? (size_t)(mark - n->text) : n->length, length = 0;
    bool grouped = groups(n, whole, other_mark(decimal));
    char digits[sizeof n->text];
    for (size_t i = 0; i < n->length; i++) {
        if (n->text[i] != other_mark(decimal))
            digits[length++] = i == whole ? '.' : n->text[i];
        else if (!grouped || i > whole)
            return false;
    }
    return us_read_number((us_span){digits, length}, value);
}

us_marks us_marks_of(us_span cell) {
    numeral n;
    double value;
    char mark = tidy(cell, &n) ? decimal_mark(&n) : 0;
    return !mark || !read_with(&n, mark, &value) ? 0 : mark == '.' ? US_MARK_POINT : US_MARK_COMMA;
}

bool us_read_numeral(us_span cell, us_marks marks, double *value, us_error *error) {
    if (marks != US_MARK_COMMA && us_read_number(cell, value))
        return true;
    numeral n;
    bool fits = tidy(cell, &n);
    char mark = decimal_mark(&n);
    if (fits && !mark && n.commas > 0 && marks == 0)
        return US_FAIL(error, "may have a decimal comma or a thousands comma; write it with a "
                              "point, or without the comma");
    if (!mark)
        mark = marks & US_MARK_COMMA && (n.commas > 0 || marks == US_MARK_COMMA) ? ',' : '.';
    return (fits && read_with(&n, mark, value)) ||
           US_FAIL(error, "is not a finite number; correct the row or remove it");
}

static us_span inside_brackets(us_span cell) {
    cell = us_span_trimmed(cell);
    const char *closing = cell.length > 0 ? strchr(")]}>", cell.bytes[cell.length - 1]) : NULL;
    for (size_t i = 0; closing && i + 1 < cell.length; i++)
        if (strchr("([{<", cell.bytes[i]))
            return us_span_trimmed((us_span){cell.bytes + i + 1, cell.length - i - 2});
    return cell;
}

/* Under a locale with decimal commas, Unity writes (1,0, 0,5, 2,0). */
static int split_vector(us_span inside, us_span *parts, int most) {
    char separator = memchr(inside.bytes, ';', inside.length)   ? ';'
                     : memchr(inside.bytes, ' ', inside.length) ? ' '
                                                                : ',';
    int count = 0;
    while (inside.length > 0 && count < most) {
        us_span part = us_span_trimmed(us_span_take(&inside, separator));
        part.length -= part.length > 0 && part.bytes[part.length - 1] == ',';
        if (part.length > 1 && strchr("=:", part.bytes[1]) &&
            tolower((unsigned char)part.bytes[0]) == 'x' + count)
            part = us_span_from(part, 2);
        if (part.length > 0 || separator != ' ')
            parts[count++] = part;
    }
    bool halves = separator == ',' && count == 6;
    for (int i = 0; halves && i < 3; i++)
        parts[i] = (us_span){parts[2 * i].bytes, parts[2 * i].length + 1 + parts[2 * i + 1].length};
    return halves ? 3 : count;
}

int us_read_vector(us_span cell, double values[3]) {
    us_span parts[7];
    int count = split_vector(inside_brackets(cell), parts, 7);
    if (count < 2 || count > 3)
        return 0;
    for (int i = 0; i < count; i++)
        if (!us_read_numeral(parts[i], US_MARK_POINT | US_MARK_COMMA, &values[i], NULL))
            return 0;
    return count;
}
