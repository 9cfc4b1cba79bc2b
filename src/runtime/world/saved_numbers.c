#include "runtime/world/saved_numbers.h"

#include "runtime/base/maths.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { LONGEST_NAME = 1000 };

/* Three floats add up to any double that a scene has. */
double *us_put_point(double *out, const double point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        double rest = point[axis];
        for (int part = 0; part < 3; part++)
            rest -= *out++ = (float)rest;
    }
    return out;
}

void us_take_point(us_saved_reader *r, double point[3]) {
    for (int i = 0; i < 9; i++)
        point[i / 3] = (i % 3 ? point[i / 3] : 0) + us_saved_real(r, 2 * US_FARTHEST_SAVED);
}

size_t us_name_numbers(const char *name) {
    return 1 + (name ? US_MIN(strlen(name), LONGEST_NAME) : 0);
}

double *us_put_name(double *out, const char *name) {
    size_t length = us_name_numbers(name) - 1;
    *out++ = (double)length;
    for (size_t i = 0; i < length; i++)
        *out++ = (unsigned char)name[i];
    return out;
}

bool us_take_name(us_saved_reader *r, const char **name, us_pool *pool, us_error *error) {
    int length = us_saved_whole(r, 0, LONGEST_NAME);
    char *letters = US_NEW(pool, char, length + 1, error);
    for (int i = 0; letters && i < length; i++)
        letters[i] = (char)us_saved_whole(r, 1, 255);
    *name = length > 0 ? letters : NULL;
    return letters != NULL;
}

static void put_base64(char *text, const uint8_t *bytes, size_t size) {
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        *text++ = digits[pair >> (10 - bit % 8) & 63];
    }
    *text = '\n';
}

char *us_numbers_line(const us_saved_kind *kind, const char *head, const double *numbers,
                      size_t count, us_pool *pool, us_error *error) {
    us_pool scratch = {0};
    size_t size = us_saved_write(kind, numbers, count, NULL, 0);
    uint8_t *bytes = US_NEW(&scratch, uint8_t, size, error);
    char *text = bytes ? US_NEW(pool, char, strlen(head) + size * 4 / 3 + 3, error) : NULL;
    if (text) {
        us_saved_write(kind, numbers, count, bytes, size);
        memcpy(text, head, strlen(head) + 1);
        put_base64(text + strlen(head), bytes, size);
    }
    us_pool_free(&scratch);
    return text;
}

us_bytes us_line_bytes(const char *text, us_pool *pool, us_error *error) {
    size_t length = strspn(text, digits);
    uint8_t values[256] = {0}, *bytes = US_NEW(pool, uint8_t, length * 3 / 4 + 2, error);
    for (uint8_t i = 0; i < 64; i++)
        values[(uint8_t)digits[i]] = i;
    for (size_t i = 0; bytes && i < length; i++) {
        unsigned pair = (unsigned)values[(uint8_t)text[i]] << (10 - i * 6 % 8);
        bytes[i * 6 / 8] |= (uint8_t)(pair >> 8);
        bytes[i * 6 / 8 + 1] |= (uint8_t)pair;
    }
    return (us_bytes){bytes, length * 3 / 4};
}
