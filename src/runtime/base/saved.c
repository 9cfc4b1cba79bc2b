#include "runtime/base/saved.h"

#include "runtime/base/random.h"

#include <string.h>

/* Words of eight bytes, the lowest first: the tag with the version, the numbers, the checksum. */
enum { WORD = 8 };

static void put_word(void *bytes, size_t index, uint64_t word) {
    for (int i = 0; i < WORD; i++)
        ((uint8_t *)bytes)[index * WORD + i] = (uint8_t)(word >> 8 * i);
}

static uint64_t word_at(const void *bytes, size_t index) {
    uint64_t word = 0;
    for (int i = 0; i < WORD; i++)
        word |= (uint64_t)((const uint8_t *)bytes)[index * WORD + i] << 8 * i;
    return word;
}

static uint64_t checksum(const void *bytes, size_t words) {
    uint64_t sum = words;
    for (size_t i = 0; i < words; i++)
        sum = us_scramble(sum ^ word_at(bytes, i));
    return sum;
}

size_t us_saved_write(const us_saved_kind *kind, const double *numbers, size_t count, void *bytes,
                      size_t capacity) {
    size_t size = (count + 2) * WORD;
    if (!bytes || capacity < size)
        return size;
    put_word(bytes, 0, (uint64_t)kind->version << 32);
    memcpy(bytes, kind->tag, 4);
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, &numbers[i], WORD);
        put_word(bytes, i + 1, word);
    }
    put_word(bytes, count + 1, checksum(bytes, count + 1));
    return size;
}

double us_saved_number(us_bytes bytes, size_t index) {
    uint64_t word = word_at(bytes.at, index + 1);
    double number;
    memcpy(&number, &word, WORD);
    return number;
}

bool us_saved_open(const us_saved_kind *kind, us_bytes bytes, size_t *count, us_error *error) {
    size_t words = bytes.size / WORD;
    if (!bytes.at || words < 2 || memcmp(bytes.at, kind->tag, 4) != 0)
        return US_FAIL(error, "this is not %s", kind->noun);
    if (word_at(bytes.at, 0) >> 32 > kind->version)
        return US_FAIL(error, "this is %s from a later release; update Understudy", kind->noun);
    bool whole =
        bytes.size % WORD == 0 && checksum(bytes.at, words - 1) == word_at(bytes.at, words - 1);
    *count = words - 2;
    for (size_t i = 0; whole && i < *count; i++)
        whole = isfinite(us_saved_number(bytes, i));
    return whole ||
           US_FAIL(error, "this is %s that was damaged or cut short; restore a copy", kind->noun);
}
