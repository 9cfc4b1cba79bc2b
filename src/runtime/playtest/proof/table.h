/* What the proof's searches keep their states in, and the budget that they spend. */
#pragma once

#include "runtime/base/memory.h"

/* A search that runs out of memory ends as one that runs out of steps does, and sets `failed`. */
typedef struct us_budget {
    int64_t left; /* In steps, each about the work of trying one move. */
    bool failed;
    us_error *error;
} us_budget;

/* Returns whether the search may go on. */
static inline bool us_spend(us_budget *budget, int64_t steps) {
    return (budget->left -= steps) >= 0 && !budget->failed;
}

/* An array that grows. Starts as {0}, and its `of` is for free(). */
#define US_ARRAY(type)                                                                             \
    struct {                                                                                       \
        type *of;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Whether there is room for `more` items. */
#define US_ROOM(budget, array, more)                                                               \
    (((array).count + (more) < (array).capacity ||                                                 \
      us_budget_grow(budget, &(array).of, &(array).capacity, (array).count + (more) + 1,           \
                     sizeof *(array).of)) &&                                                       \
     (array).of)

#define US_PUSH(budget, array, ...)                                                                \
    (US_ROOM(budget, array, 1) ? (void)((array).of[(array).count++] = __VA_ARGS__) : (void)0)

bool us_budget_grow(us_budget *budget, void *array_address, size_t *capacity, size_t needed,
                    size_t size);

/* A set of records, which are numbered from 0 as they come. */
typedef struct us_table {
    size_t size; /* Of a record: a multiple of 8. */
    US_ARRAY(char) bytes;
    int count;
    int32_t *buckets; /* Each has a number plus 1, or 0. */
    size_t bucket_count;
    us_budget *budget;
} us_table;

bool us_table_start(us_table *table, size_t size, us_budget *budget);
void us_table_clear(us_table *table);
void us_table_free(us_table *table);

/* The record's number, whether it was there or not; 0 if memory ran out. */
int us_table_add(us_table *table, const void *record);

/* It lasts until the next is added. */
static inline const void *us_table_record(const us_table *table, int number) {
    return table->bytes.of + (size_t)number * table->size;
}

/* A whole number for each node in each of many layers, of which few are used. All start as 0. */
typedef struct us_pages {
    us_table pages;
    US_ARRAY(int32_t) values;
} us_pages;

bool us_pages_start(us_pages *layers, us_budget *budget);
void us_pages_clear(us_pages *layers);
void us_pages_free(us_pages *layers);

/* It lasts until the next call. */
int32_t *us_pages_at(us_pages *layers, int layer, int node);
