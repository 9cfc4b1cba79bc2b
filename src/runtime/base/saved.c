#include "runtime/base/saved.h"

#include "runtime/base/random.h"

#include <assert.h>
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

static uint64_t wide_bits(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static uint64_t narrow_bits(double number) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)number}, sizeof bits);
    return bits;
}

size_t us_saved_write(const us_saved_kind *kind, const double *numbers, size_t count, void *bytes,
                      size_t capacity) {
    size_t words = kind->narrow ? (count + 1) / 2 : count, size = (words + 2) * WORD;
    if (!bytes || capacity < size)
        return size;
    put_word(bytes, 0, (uint64_t)kind->version << 32);
    memcpy(bytes, kind->tag, 4);
    for (size_t i = 0; i < words; i++)
        put_word(bytes, i + 1,
                 kind->narrow ? narrow_bits(numbers[2 * i]) |
                                    narrow_bits(2 * i + 1 < count ? numbers[2 * i + 1] : 0) << 32
                              : wide_bits(numbers[i]));
    put_word(bytes, words + 1, checksum(bytes, words + 1));
    return size;
}

double us_saved_number(const us_saved_kind *kind, us_bytes bytes, size_t index) {
    assert(((kind->narrow ? index / 2 : index) + 2) * WORD <= bytes.size);
    uint64_t word = word_at(bytes.at, (kind->narrow ? index / 2 : index) + 1);
    uint32_t half = (uint32_t)(word >> index % 2 * 32);
    double wide;
    float narrow;
    memcpy(&wide, &word, sizeof wide);
    memcpy(&narrow, &half, sizeof narrow);
    return kind->narrow ? narrow : wide;
}

uint32_t us_saved_version(us_bytes bytes) {
    return (uint32_t)(word_at(bytes.at, 0) >> 32);
}

bool us_saved_open(const us_saved_kind *kind, us_bytes bytes, size_t *count, us_error *error) {
    size_t words = bytes.size / WORD;
    if (!bytes.at || words < 2 || memcmp(bytes.at, kind->tag, 4) != 0)
        return US_FAIL(error, "this is not %s", kind->noun);
    if (us_saved_version(bytes) > kind->version)
        return US_FAIL(error, "this is %s from a later release; update Understudy", kind->noun);
    bool whole =
        bytes.size % WORD == 0 && checksum(bytes.at, words - 1) == word_at(bytes.at, words - 1);
    *count = (words - 2) << kind->narrow;
    for (size_t i = 0; whole && i < *count; i++)
        whole = isfinite(us_saved_number(kind, bytes, i));
    return whole ||
           US_FAIL(error, "this is %s that was damaged or cut short; restore a copy", kind->noun);
}

double us_saved_real(us_saved_reader *r, double most) {
    double number = r->next < r->count ? us_saved_number(r->kind, r->bytes, r->next++) : NAN;
    r->failed |= !(fabs(number) <= most);
    return r->failed ? 0 : number;
}

int us_saved_whole(us_saved_reader *r, int least, int most) {
    double number = us_saved_real(r, INT32_MAX);
    r->failed |= number < least || number > most || number != (int)number;
    return r->failed ? 0 : (int)number;
}
