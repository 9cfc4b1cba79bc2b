#include "lab/league/schedules/season.h"

#include "lab/league/schedules/strength.h"
#include "runtime/base/sort.h"

#include <stdlib.h>

bool us_season_add(us_season *s, int a, int b, int meeting, us_error *error) {
    if (!us_grow(&s->ties, &s->tie_capacity, s->tie_count + 1, sizeof *s->ties, error))
        return false;
    s->ties[s->tie_count++] = (us_tie){a, b, meeting};
    return true;
}

/* In round r, those meet whose places add up to r. */
bool us_season_add_all(us_season *s, const us_placing *some, int count, int meeting,
                       us_error *error) {
    for (int round = 0; round < count; round++)
        for (int i = 0; i < count; i++) {
            int other = (round - i + count) % count;
            if (i < other && !us_season_add(s, some[i].bot, some[other].bot, meeting, error))
                return false;
        }
    return true;
}

bool us_season_play(us_season *s, us_error *error) {
    int count = (int)s->tie_count;
    s->tie_count = 0;
    return us_ties_play(s->fixtures, s->ties, count, error);
}

static int by_form(const void *first, const void *second) {
    const us_placing *a = first, *b = second;
    int order = us_form_compare(&b->form, &a->form);
    return order ? order : a->rank - b->rank;
}

static int by_rating(const void *first, const void *second) {
    const us_placing *a = first, *b = second;
    return a->rating != b->rating ? (a->rating < b->rating ? 1 : -1) : a->rank - b->rank;
}

void us_sort_by_form(us_placing *some, int count) {
    us_stable_sort(some, count, sizeof *some, by_form);
}

void us_sort_by_rating(us_placing *some, int count) {
    us_stable_sort(some, count, sizeof *some, by_rating);
}

void us_season_number(us_season *s) {
    for (int i = 0; i < s->count; i++)
        s->table[i].rank = i + 1;
}

bool us_season_rate(us_season *s, bool with_sigmas, us_error *error) {
    double *ratings = us_alloc(2 * (size_t)s->count, sizeof *ratings, error);
    bool ok = ratings && us_fit_strengths(s->fixtures, ratings,
                                          with_sigmas ? ratings + s->count : NULL, error);
    for (us_placing *own = s->table; ok && own < s->table + s->count; own++) {
        own->rating = ratings[own->bot];
        own->sigma = ratings[s->count + own->bot];
    }
    free(ratings);
    return ok;
}
