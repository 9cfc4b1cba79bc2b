#include "runtime/world/logic/zones.h"

#include <assert.h>

enum { MOST_ENTRIES = 50000000 };

_Static_assert(US_MOST_MECHANISMS <= UINT16_MAX, "a zone lists mechanisms in 16 bits");

bool us_zone_add(us_zone_list *list, int mechanism, int floor, us_error *error) {
    assert(list->count == 0 || list->entries[list->count - 1].mechanism <= mechanism);
    if (list->count == MOST_ENTRIES)
        return US_FAIL(error,
                       "the mechanisms cover more than %d million cells in all; make their boxes "
                       "or ranges smaller",
                       MOST_ENTRIES / 1000000);
    if (!us_grow(&list->entries, &list->capacity, list->count + 1, sizeof *list->entries, error))
        return false;
    list->entries[list->count++] = (struct us_zone_entry){floor, mechanism};
    return true;
}

/* A counting sort, which keeps the mechanisms in order. */
bool us_zones_index(us_zones *zones, const us_zone_list *list, size_t size, us_pool *pool,
                    us_error *error) {
    int32_t *first = zones->first = US_NEW(pool, int32_t, size + 2, error);
    if (!first || !(zones->mechanisms = US_NEW(pool, uint16_t, list->count, error)))
        return false;
    for (size_t i = 0; i < list->count; i++)
        first[list->entries[i].floor + 2]++;
    for (size_t floor = 2; floor < size + 2; floor++)
        first[floor] += first[floor - 1];
    for (size_t i = 0; i < list->count; i++)
        zones->mechanisms[first[list->entries[i].floor + 1]++] =
            (uint16_t)list->entries[i].mechanism;
    return true;
}
