#include "runtime/world/logic/formulas.h"

#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_KEPT = US_ALWAYS + 1, MOST_CASES = 600 };

void us_formulas_free(us_formulas *f) {
    free(f->terms);
    free(f->list);
}

/* -1 if the term does not test it. */
static int find_test(const us_term *term, int counter) {
    for (int i = 0; i < term->count; i++)
        if (term->tests[i].counter == counter)
            return i;
    return -1;
}

static void remove_test(us_term *term, int index) {
    for (term->count--; index < term->count; index++)
        term->tests[index] = term->tests[index + 1];
    term->tests[term->count] = (us_test){0};
}

/* Returns false if the term can then never hold, or has no room. */
static bool narrow(us_formulas *f, us_term *term, us_test test) {
    int at = find_test(term, test.counter);
    if (at >= 0) {
        us_test *own = &term->tests[at];
        own->least = US_MAX(own->least, test.least);
        own->most = US_MIN(own->most, test.most);
        return own->least <= own->most;
    }
    if (term->count == US_MOST_TESTS) {
        f->cut = true;
        return false;
    }
    for (at = term->count++; at > 0 && term->tests[at - 1].counter > test.counter; at--)
        term->tests[at] = term->tests[at - 1];
    term->tests[at] = test;
    return true;
}

typedef enum relation { UNRELATED, IMPLIED, WIDENED } relation;

/* If a term implies another but for one counter, and their ranges of that touch, it may take both
 * ranges. So "a is 0 and b is 1, or a is 1" becomes "b is 1, or a is 1". */
static relation relate(us_term *term, const us_term *other) {
    int odd = -1;
    us_test joined = {0};
    for (const us_test *t = other->tests; t < other->tests + other->count; t++) {
        int at = find_test(term, t->counter);
        if (at < 0)
            return UNRELATED;
        us_test own = term->tests[at];
        if (own.least >= t->least && own.most <= t->most)
            continue;
        if (odd >= 0 || own.least > t->most + 1 || t->least > own.most + 1 ||
            (own.least <= t->least && own.most >= t->most))
            return UNRELATED;
        odd = at;
        joined = (us_test){own.counter, US_MIN(own.least, t->least), US_MAX(own.most, t->most)};
    }
    if (odd < 0)
        return IMPLIED;
    term->tests[odd] = joined;
    if (joined.least == 0 && joined.most == US_FULL_COUNTER)
        remove_test(term, odd);
    return WIDENED;
}

/* Returns whether a term changed or went. */
static bool simplify_once(us_formulas *f) {
    for (int i = 0; i < f->draft_count; i++)
        for (int j = 0; j < f->draft_count; j++) {
            relation r = i == j ? UNRELATED : relate(&f->draft[i], &f->draft[j]);
            if (r == IMPLIED)
                f->draft[i] = f->draft[--f->draft_count];
            if (r != UNRELATED)
                return true;
        }
    return false;
}

void us_formula_add(us_formulas *f, us_term term) {
    f->cut |= f->draft_count == US_MOST_TERMS;
    if (f->draft_count == US_MOST_TERMS)
        return;
    f->draft[f->draft_count++] = term;
    while (simplify_once(f))
        continue;
}

static int terms_in_order(const void *a, const void *b) {
    return memcmp(a, b, sizeof(us_term));
}

int us_formula_close(us_formulas *f) {
    int count = f->draft_count;
    f->draft_count = 0;
    if (count == 0 || f->draft[0].count == 0)
        return count == 0 ? US_NEVER : US_ALWAYS;
    us_stable_sort(f->draft, count, sizeof *f->draft, terms_in_order);
    size_t bytes = count * sizeof *f->draft;
    uint32_t hash = 0;
    for (size_t i = 0; i < bytes; i++)
        hash = 31 * hash + ((const uint8_t *)f->draft)[i];
    int *bucket = &f->buckets[hash % (US_FORMULA_BUCKETS - 3)];
    for (int id = *bucket; id; id = f->list[id - FIRST_KEPT].next) {
        const struct us_formula *kept = &f->list[id - FIRST_KEPT];
        if (kept->count == count && memcmp(f->terms + kept->first, f->draft, bytes) == 0)
            return id;
    }
    if (!us_grow(&f->terms, &f->term_capacity, f->term_count + count, sizeof *f->terms, NULL) ||
        !us_grow(&f->list, &f->capacity, f->count + 1, sizeof *f->list, NULL)) {
        f->failed = true;
        return US_NEVER;
    }
    memcpy(f->terms + f->term_count, f->draft, bytes);
    f->list[f->count] = (struct us_formula){(int)f->term_count, count, *bucket};
    f->term_count += count;
    return *bucket = FIRST_KEPT + (int)f->count++;
}

const us_term *us_formula_terms(const us_formulas *f, int formula, int *count) {
    static const us_term empty;
    *count = formula < FIRST_KEPT ? formula : f->list[formula - FIRST_KEPT].count;
    return formula < FIRST_KEPT ? &empty : f->terms + f->list[formula - FIRST_KEPT].first;
}

int us_formula_of_test(us_formulas *f, us_test test) {
    us_formula_add(f, (us_term){1, {test}});
    return us_formula_close(f);
}

int us_formula_of_lock(us_formulas *f, const us_logic *logic, int lock) {
    if (!lock)
        return US_ALWAYS;
    const us_lock *own = &logic->locks[lock - US_KEY_LOCKS];
    for (int i = 0; i == 0 || i < own->condition_count;) {
        us_term term = {0};
        bool possible = true;
        for (int first = i;
             i < own->condition_count && (i == first || !own->conditions[i].otherwise); i++) {
            us_condition c = own->conditions[i];
            possible &=
                narrow(f, &term, (us_test){(uint16_t)c.counter, (uint8_t)c.least, (uint8_t)c.most});
        }
        if (possible)
            us_formula_add(f, term);
        i += own->condition_count == 0;
    }
    return us_formula_close(f);
}

static void add_product(us_formulas *f, us_term term, int formula) {
    int count;
    const us_term *others = us_formula_terms(f, formula, &count);
    for (const us_term *other = others; other < others + count; other++) {
        us_term both = term;
        bool possible = true;
        for (int i = 0; possible && i < other->count; i++)
            possible = narrow(f, &both, other->tests[i]);
        if (possible)
            us_formula_add(f, both);
    }
}

int us_formula_and(us_formulas *f, int one, int other) {
    if (one == US_ALWAYS || other == US_ALWAYS)
        return one == US_ALWAYS ? other : one;
    int count;
    const us_term *terms = us_formula_terms(f, one, &count);
    for (int i = 0; i < count; i++)
        add_product(f, terms[i], other);
    return us_formula_close(f);
}

bool us_formula_tests(const us_formulas *f, int formula, int counter) {
    int count;
    const us_term *terms = us_formula_terms(f, formula, &count);
    for (int i = 0; i < count; i++)
        if (find_test(&terms[i], counter) >= 0)
            return true;
    return false;
}

int us_formula_with(us_formulas *f, int formula, int counter, int replacement) {
    int count;
    const us_term *terms = us_formula_terms(f, formula, &count);
    for (int i = 0; i < count; i++) {
        us_term term = terms[i];
        int at = find_test(&term, counter);
        if (at >= 0)
            remove_test(&term, at);
        add_product(f, term, at >= 0 ? replacement : US_ALWAYS);
    }
    return us_formula_close(f);
}

int us_case_value(us_cases *c, int counter, int last, bool is_trip) {
    for (int i = 0; i < c->count; i++)
        if (c->read[i].counter == counter)
            return US_MIN(c->read[i].value, last);
    c->too_deep |= c->count == US_MOST_TESTS;
    if (c->count < US_MOST_TESTS)
        c->read[c->count++] = (struct us_reading){counter, 0, last, is_trip};
    return 0;
}

bool us_cases_next(us_cases *c, us_formulas *f) {
    f->cut |= c->too_deep;
    c->too_deep = false;
    while (c->count > 0 && c->read[c->count - 1].value == c->read[c->count - 1].last)
        c->count--;
    if (c->count == 0)
        return false;
    c->read[c->count - 1].value++;
    f->cut |= ++c->tried == MOST_CASES;
    return c->tried < MOST_CASES;
}

us_term us_case_term(const us_cases *c) {
    us_term term = {0};
    for (const struct us_reading *r = c->read; r < c->read + c->count; r++) {
        if (r->value == 0 && (r->is_trip || r->last == 0))
            continue;
        int at = term.count++;
        for (; at > 0 && term.tests[at - 1].counter > r->counter; at--)
            term.tests[at] = term.tests[at - 1];
        term.tests[at] = (us_test){(uint16_t)r->counter, (uint8_t)r->value,
                                   (uint8_t)(r->value == r->last ? US_FULL_COUNTER : r->value)};
    }
    return term;
}
