#include "runtime/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Each allocation is a block of its own, so that sanitizers still see its bounds. */
struct us_pool_block {
    struct us_pool_block *previous;
    _Alignas(16) char data[]; /* As malloc() aligns. MSVC has no max_align_t. */
};

static void *out_of_memory(size_t count, size_t size, us_error *error) {
    us_error_set_as(error, US_ERROR_MEMORY, "out of memory: could not get another %.1f MB",
                    (double)count * (double)size / 1e6);
    return NULL;
}

static bool too_large(size_t count, size_t size) {
    return size && count > SIZE_MAX / 4 / size;
}

void *us_alloc(size_t count, size_t size, us_error *error) {
    void *memory = too_large(count, size) ? NULL : calloc(count ? count : 1, size);
    return memory ? memory : out_of_memory(count, size, error);
}

bool us_grow(void *array_address, size_t *capacity, size_t needed, size_t size, us_error *error) {
    assert(size > 0 && *capacity <= SIZE_MAX / 2);
    if (needed <= *capacity)
        return true;
    size_t larger = *capacity * 2 > needed ? *capacity * 2 : needed;
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = too_large(larger, size) ? NULL : realloc(array, larger * size);
    if (!array)
        return out_of_memory(larger, size, error) != NULL;
    memcpy(array_address, &array, sizeof array);
    *capacity = larger;
    return true;
}

void *us_pool_alloc(us_pool *pool, size_t count, size_t size, us_error *error) {
    assert(pool != NULL);
    struct us_pool_block *block =
        too_large(count, size) ? NULL : calloc(1, sizeof *block + count * size);
    if (!block)
        return out_of_memory(count, size, error);
    block->previous = pool->last;
    pool->last = block;
    return block->data;
}

void *us_pool_copy(us_pool *pool, const void *items, size_t count, size_t size, us_error *error) {
    void *copy = us_pool_alloc(pool, count, size, error);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *us_pool_string(us_pool *pool, const char *text, size_t length, us_error *error) {
    char *copy = US_NEW(pool, char, length + 1, error);
    if (copy)
        memcpy(copy, text, length);
    return copy;
}

void us_pool_hand_over(us_pool *from, us_pool *to) {
    while (from->last) {
        struct us_pool_block *block = from->last;
        from->last = block->previous;
        block->previous = to->last;
        to->last = block;
    }
}

void us_pool_free(us_pool *pool) {
    while (pool->last) {
        struct us_pool_block *previous = pool->last->previous;
        free(pool->last);
        pool->last = previous;
    }
}
