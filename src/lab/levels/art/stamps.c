#include "lab/levels/art/stamps.h"

#include "lab/platform/path.h"

enum { MOST_PICTURES = 2000 };

void us_stamps_add(us_stamps *stamps, us_stamp stamp) {
    stamps->overflowed |=
        stamps->count == US_MOST_STAMPS ||
        !us_grow(&stamps->of, &stamps->capacity, stamps->count + 1, sizeof stamp, NULL);
    if (!stamps->overflowed && stamp.picture >= 0)
        stamps->of[stamps->count++] = stamp;
}

int us_picture_number(json_t *pictures, const char *from, const char *name, const char *clear) {
    us_pool pool = {0};
    const char *path = us_path_beside(from, name, &pool, NULL);
    size_t count = json_object_size(pictures);
    if (path && !json_object_get(pictures, path) && count < MOST_PICTURES)
        json_object_set_new_nocheck(
            pictures, path,
            json_pack("{si ss}", "number", (int)count, "clear", clear + (*clear == '#')));
    int number = path ? (int)us_json_get_number(json_object_get(pictures, path), "number", -1) : -1;
    us_pool_free(&pool);
    return number;
}
