#include "runtime/base/sort.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct sorter {
    size_t size;
    /* One of these two. */
    int (*plain)(const void *a, const void *b);
    int (*with)(const void *a, const void *b, void *context);
    void *context;
    char *spare; /* Room for half of the items. */
} sorter;

static bool in_order(const sorter *s, const char *a, const char *b) {
    return (s->plain ? s->plain(a, b) : s->with(a, b, s->context)) <= 0;
}

/* The usual sizes are copied with no call. */
static void copy_item(char *to, const char *from, size_t size) {
    if (size == 4)
        memcpy(to, from, 4);
    else if (size == 8)
        memcpy(to, from, 8);
    else
        memcpy(to, from, size);
}

static void merge_sort(const sorter *s, char *items, size_t count) {
    if (count < 2)
        return;
    size_t size = s->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(s, items, half);
    merge_sort(s, right, count - half);
    /* The first half moves aside, so what is written never overtakes what is left of the second. */
    char *left = memcpy(s->spare, items, half * size), *left_end = left + half * size;
    for (; left < left_end && right < end; items += size) {
        bool takes_left = in_order(s, left, right);
        copy_item(items, takes_left ? left : right, size);
        left += takes_left ? size : 0;
        right += takes_left ? 0 : size;
    }
    memcpy(items, left, (size_t)(left_end - left));
}

static void sort(sorter s, void *items, size_t count) {
    _Alignas(16) char few[1024];
    size_t bytes = count / 2 * s.size;
    s.spare = bytes <= sizeof few ? few : malloc(bytes);
    if (s.spare) {
        merge_sort(&s, items, count);
        if (s.spare != few)
            free(s.spare);
        return;
    }
    /* With no memory, Shell's sort. It may reorder equal items, but it cannot fail. */
    char *all = items;
    for (size_t gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11)
        for (size_t i = gap; i < count; i++)
            for (size_t at = i;
                 at >= gap && !in_order(&s, all + (at - gap) * s.size, all + at * s.size);
                 at -= gap)
                for (char *a = all + (at - gap) * s.size, *b = all + at * s.size, *end = b + s.size;
                     b < end; a++, b++) {
                    char kept = *a;
                    *a = *b;
                    *b = kept;
                }
}

void us_stable_sort(void *items, size_t count, size_t size,
                    int (*compare)(const void *a, const void *b)) {
    sort((sorter){.size = size, .plain = compare}, items, count);
}

void us_stable_sort_with(void *items, size_t count, size_t size,
                         int (*compare)(const void *a, const void *b, void *context),
                         void *context) {
    sort((sorter){.size = size, .with = compare, .context = context}, items, count);
}
