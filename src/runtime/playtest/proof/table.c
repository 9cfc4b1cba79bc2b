#include "runtime/playtest/proof/table.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKETS = 64, PAGE = 32 };

bool us_budget_grow(us_budget *budget, void *array_address, size_t *capacity, size_t needed,
                    size_t size) {
    budget->failed =
        budget->failed || !us_grow(array_address, capacity, needed, size, budget->error);
    return !budget->failed;
}

static uint64_t word_at(const char *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The bucket that has the record, or else the empty one that it belongs in. */
static int32_t *bucket_of(const us_table *table, const char *record) {
    uint64_t hash = 0;
    for (size_t at = 0; at < table->size; at += 8)
        hash = (hash ^ hash >> 29 ^ word_at(record + at)) * 0x9e3779b97f4a7c15u;
    for (hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u >> 32;; hash++) {
        int32_t *bucket = &table->buckets[hash & (table->bucket_count - 1)];
        if (!*bucket)
            return bucket;
        const char *other = us_table_record(table, *bucket - 1);
        if (word_at(record) == word_at(other) &&
            (table->size == 8 || memcmp(record, other, table->size) == 0))
            return bucket;
    }
}

static bool rehash(us_table *table, size_t bucket_count) {
    int32_t *buckets = us_alloc(bucket_count, sizeof *buckets, table->budget->error);
    if (!buckets) {
        table->budget->failed = true;
        return false;
    }
    free(table->buckets);
    table->buckets = buckets;
    table->bucket_count = bucket_count;
    for (int i = 0; i < table->count; i++)
        *bucket_of(table, us_table_record(table, i)) = i + 1;
    return true;
}

bool us_table_start(us_table *table, size_t size, us_budget *budget) {
    assert(size > 0 && size % 8 == 0);
    *table = (us_table){.size = size, .budget = budget};
    return US_ROOM(budget, table->bytes, size) && rehash(table, FIRST_BUCKETS);
}

void us_table_clear(us_table *table) {
    table->bytes.count = table->count = 0;
    table->bucket_count = FIRST_BUCKETS;
    memset(table->buckets, 0, FIRST_BUCKETS * sizeof *table->buckets);
}

void us_table_free(us_table *table) {
    free(table->bytes.of);
    free(table->buckets);
}

/* A new record costs a step for each 4 bytes, so that a budget bounds the memory too. */
int us_table_add(us_table *table, const void *record) {
    us_spend(table->budget, (int64_t)table->size / 64);
    int32_t *bucket = bucket_of(table, record);
    if (*bucket)
        return *bucket - 1;
    us_spend(table->budget, (int64_t)table->size / 4);
    if (table->budget->failed && table->count > 0)
        return 0;
    if (!US_ROOM(table->budget, table->bytes, table->size))
        return 0;
    memcpy(table->bytes.of + table->bytes.count, record, table->size);
    table->bytes.count += table->size;
    *bucket = ++table->count;
    if (2 * (size_t)table->count > table->bucket_count)
        rehash(table, 2 * table->bucket_count);
    return table->count - 1;
}

bool us_pages_start(us_pages *layers, us_budget *budget) {
    *layers = (us_pages){0};
    return us_table_start(&layers->pages, 2 * sizeof(int32_t), budget) &&
           US_ROOM(budget, layers->values, PAGE);
}

void us_pages_clear(us_pages *layers) {
    us_table_clear(&layers->pages);
    layers->values.count = 0;
}

void us_pages_free(us_pages *layers) {
    us_table_free(&layers->pages);
    free(layers->values.of);
}

int32_t *us_pages_at(us_pages *layers, int layer, int node) {
    size_t first = PAGE * (size_t)us_table_add(&layers->pages, (int32_t[]){layer, node / PAGE});
    if (first >= layers->values.count) {
        us_spend(layers->pages.budget, PAGE);
        if (!US_ROOM(layers->pages.budget, layers->values, PAGE))
            return layers->values.of;
        memset(layers->values.of + first, 0, PAGE * sizeof *layers->values.of);
        layers->values.count += PAGE;
    }
    return &layers->values.of[first + node % PAGE];
}
