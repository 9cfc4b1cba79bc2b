/* Saved objects: a tag, a version, numbers and a checksum, the same bytes on every machine. */
#pragma once

#include "runtime/base/error.h"

/* Bytes that stay with their owner. */
typedef struct us_bytes {
    const void *at;
    size_t size;
} us_bytes;

typedef struct us_saved_kind {
    char tag[5];
    uint32_t version;
    bool narrow;      /* Its numbers are kept as floats, in half the room. */
    const char *noun; /* For errors: "a director's state". */
} us_saved_kind;

/* Returns the size, and writes only if `capacity` holds it. */
size_t us_saved_write(const us_saved_kind *kind, const double *numbers, size_t count, void *bytes,
                      size_t capacity);

/* Checks the bytes, and says how many numbers they hold. All are finite. A narrow kind may have
 * gained a 0. */
bool us_saved_open(const us_saved_kind *kind, us_bytes bytes, size_t *count, us_error *error);
/* Of bytes that were opened. */
uint32_t us_saved_version(us_bytes bytes);
double us_saved_number(const us_saved_kind *kind, us_bytes bytes, size_t index);

/* Takes the numbers in turn. One that is missing or out of range is 0, and sets `failed`. */
typedef struct us_saved_reader {
    const us_saved_kind *kind;
    us_bytes bytes;
    size_t count, next;
    bool failed;
} us_saved_reader;

double us_saved_real(us_saved_reader *reader, double most);
int us_saved_whole(us_saved_reader *reader, int least, int most);
