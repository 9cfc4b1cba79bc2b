#include "lab/levels/art/stamps.h"

enum { MOST_PICTURES = 2000 };

void us_stamps_add(us_stamps *stamps, us_stamp stamp) {
    stamps->overflowed |=
        stamps->count == US_MOST_STAMPS ||
        !us_grow(&stamps->of, &stamps->capacity, stamps->count + 1, sizeof stamp, NULL);
    if (!stamps->overflowed && stamp.picture >= 0)
        stamps->of[stamps->count++] = stamp;
}

int us_picture_number(json_t *pictures, const char *path, const char *clear) {
    clear += *clear == '#';
    int count = (int)json_array_size(pictures);
    for (int i = count - 1; path && i >= 0; i--)
        if (us_json_says(json_array_get(pictures, i), "path", path) && us_json_says(json_array_get(pictures, i), "clear", clear))
            return i;
    return path && count < MOST_PICTURES &&
                   json_array_append_new(pictures,
                                         json_pack("{so ss}", "path", json_string_nocheck(path),
                                                   "clear", clear)) == 0
               ? count
               : -1;
}
