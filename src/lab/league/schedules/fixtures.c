#include "lab/league/schedules/fixtures.h"

#include <stdlib.h>
#include <string.h>

static size_t pair_of(const us_fixtures *f, int first, int second) {
    return (size_t)first * f->bot_count + second;
}

bool us_fixtures_create(us_fixtures *f, int bot_count, us_error *error) {
    *f = (us_fixtures){.bot_count = bot_count};
    return (f->firsts = us_alloc(pair_of(f, bot_count, 0), sizeof *f->firsts, error)) &&
           us_grow(&f->of, &f->capacity, 1, sizeof *f->of, error);
}

bool us_fixtures_copy(us_fixtures *copy, const us_fixtures *f, us_error *error) {
    if (!us_fixtures_create(copy, f->bot_count, error) ||
        !us_grow(&copy->of, &copy->capacity, f->count, sizeof *f->of, error))
        return false;
    copy->count = f->count;
    memcpy(copy->of, f->of, f->count * sizeof *f->of);
    memcpy(copy->firsts, f->firsts, pair_of(f, f->bot_count, 0) * sizeof *f->firsts);
    return true;
}

void us_fixtures_free(us_fixtures *fixtures) {
    free(fixtures->of);
    free(fixtures->firsts);
    *fixtures = (us_fixtures){0};
}

us_fixture *us_fixture_find(const us_fixtures *f, int first, int second, int meeting) {
    int at = f->firsts[pair_of(f, first, second)];
    while (at && f->of[at - 1].meeting != meeting)
        at = f->of[at - 1].next;
    return at ? &f->of[at - 1] : NULL;
}

us_fixture *us_fixture_add(us_fixtures *f, int first, int second, int meeting, us_error *error) {
    us_fixture *known = us_fixture_find(f, first, second, meeting);
    if (known || !us_grow(&f->of, &f->capacity, f->count + 1, sizeof *f->of, error))
        return known;
    int *head = &f->firsts[pair_of(f, first, second)];
    f->of[f->count] = (us_fixture){.bots = {first, second}, .meeting = meeting, .next = *head};
    *head = (int)++f->count;
    return &f->of[f->count - 1];
}

bool us_ties_play(us_fixtures *f, const us_tie *ties, int count, us_error *error) {
    int *places = us_alloc(2 * (size_t)count, sizeof *places, error), waiting = 0;
    bool ok = places != NULL;
    for (int i = 0; ok && i < 2 * count; i++) {
        const us_tie *tie = &ties[i / 2];
        us_fixture *fixture = us_fixture_add(f, i % 2 ? tie->b : tie->a, i % 2 ? tie->a : tie->b,
                                             tie->meeting, error);
        if ((ok = fixture != NULL) && !(fixture->counted = fixture->played))
            places[waiting++] = (int)(fixture - f->of);
    }
    ok = ok && (waiting == 0 || f->cut_short || f->referee(f->context, f, places, waiting, error));
    for (int i = 0; ok && i < waiting; i++)
        f->cut_short |= !(f->of[places[i]].counted = f->of[places[i]].played);
    free(places);
    return ok;
}

void us_form_add(us_form *form, const us_fixture *fixture, int seat) {
    form->played++;
    form->wins += fixture->outcomes[seat] == US_WIN;
    form->draws += fixture->outcomes[seat] == US_DRAW;
    form->losses += fixture->outcomes[seat] == US_LOSS;
    form->forfeits += fixture->faults[seat] != 0;
    form->points = 3 * form->wins + form->draws;
    form->scored += fixture->scores[seat];
    form->conceded += fixture->scores[!seat];
}

void us_form_add_pair(us_form *form, const us_fixtures *f, int a, int b, int meetings) {
    for (int seat = 0; seat < 2; seat++)
        for (int at = f->firsts[seat ? pair_of(f, b, a) : pair_of(f, a, b)]; at;
             at = f->of[at - 1].next)
            if (f->of[at - 1].counted && f->of[at - 1].meeting < meetings)
                us_form_add(form, &f->of[at - 1], seat);
}

int us_form_compare(const us_form *a, const us_form *b) {
    double keys[] = {a->points - b->points, (a->scored - a->conceded) - (b->scored - b->conceded),
                     a->scored - b->scored};
    for (int i = 0; i < US_COUNT(keys); i++)
        if (keys[i] != 0)
            return keys[i] > 0 ? 1 : -1;
    return 0;
}
