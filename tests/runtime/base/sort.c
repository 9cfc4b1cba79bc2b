#include "runtime/base/sort.h"

#include "support/support.h"

typedef struct item {
    int key, place, filler;
} item;

static int by_key(const void *a, const void *b) {
    return ((const item *)a)->key - ((const item *)b)->key;
}

TEST(sorting_keeps_equal_items_in_their_order) {
    us_random random = {1};
    static item items[2000];
    for (int count = 0; count <= US_COUNT(items); count += 1 + count / 4) {
        int keys[US_COUNT(items)];
        for (int i = 0; i < count; i++)
            items[i] = (item){keys[i] = us_random_below(&random, 7), i, 0};
        us_stable_sort(items, count, sizeof *items, by_key);
        const item *next = items;
        for (int key = 0; key < 7; key++)
            for (int i = 0; i < count; i++)
                if (keys[i] == key)
                    assert_int_equal(next++->place, i);
    }
}

RUN_TESTS(T(sorting_keeps_equal_items_in_their_order))
