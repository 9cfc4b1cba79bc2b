/* Conditions on counters, in their simplest form and each kept once, so that equal ones share a
 * lock. */
#pragma once

#include "runtime/world/logic/logic.h"

/* A formula is a number. These are the two that depend on no counter. */
enum { US_NEVER, US_ALWAYS };

enum { US_MOST_TESTS = 8, US_MOST_TERMS = 48, US_FORMULA_BUCKETS = 1024 };

typedef struct us_test {
    uint16_t counter;
    uint8_t least, most;
} us_test;

/* It holds if all its tests do. They are in the order of their counters, and zeros follow. */
typedef struct us_term {
    int32_t count;
    us_test tests[US_MOST_TESTS];
} us_term;

/* Starts as zeros. A formula holds if one of its terms does. */
typedef struct us_formulas {
    us_term *terms;
    struct us_formula {
        int first, count, next;
    } * list; /* From formula 2 on. */
    size_t term_count, term_capacity, count, capacity;
    int buckets[US_FORMULA_BUCKETS];
    us_term draft[US_MOST_TERMS];
    int draft_count;
    bool cut;    /* Some term was left out for want of room, so a formula may hold too seldom. */
    bool failed; /* Memory ran out. */
} us_formulas;

void us_formulas_free(us_formulas *formulas);

/* Adds a term to the formula in the making, which us_formula_close() then gives. */
void us_formula_add(us_formulas *formulas, us_term term);
int us_formula_close(us_formulas *formulas);

/* They last until the next formula is closed. */
const us_term *us_formula_terms(const us_formulas *formulas, int formula, int *count);

int us_formula_of_test(us_formulas *formulas, us_test test);

/* `lock` is one of the logic's own, or 0. */
int us_formula_of_lock(us_formulas *formulas, const us_logic *logic, int lock);

int us_formula_and(us_formulas *formulas, int one, int other);

bool us_formula_tests(const us_formulas *formulas, int formula, int counter);

/* With another formula in place of each test of a counter. */
int us_formula_with(us_formulas *formulas, int formula, int counter, int replacement);

/*
 * Goes through all the values of just those counters that a calculation reads:
 *
 *     us_cases cases = {0};
 *     do if (calculate(&cases)) us_formula_add_case(formulas, &cases);
 *     while (us_cases_next(&cases, formulas));
 */
typedef struct us_cases {
    struct us_reading {
        int counter, value, last;
        bool is_trip;
    } read[US_MOST_TESTS];
    int count, tried;
    bool too_deep; /* This case has read more counters than a term can test. */
} us_cases;

/* From 0 to `last`, which stands for all higher values too. */
int us_case_value(us_cases *cases, int counter, int last, bool is_trip);

bool us_cases_next(us_cases *cases, us_formulas *formulas);

/* A player can wait for a trip to end, so no term asks that there be none. */
us_term us_case_term(const us_cases *cases);

static inline void us_formula_add_case(us_formulas *formulas, const us_cases *cases) {
    if (!cases->too_deep)
        us_formula_add(formulas, us_case_term(cases));
}
