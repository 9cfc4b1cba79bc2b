/* A league's matches. A schedule asks for them, and only those that are not yet known get played.
 */
#pragma once

#include "runtime/base/memory.h"
#include "understudy/director.h"

/* Lists are by seat. */
typedef struct us_fixture {
    int bots[2];
    int meeting; /* Of these two, from 0. */
    bool played;
    bool earlier; /* On a night before this one. */
    bool counted; /* Towards the standings. */
    us_outcome outcomes[2];
    int faults[2]; /* Not 0 for a forfeit. */
    double scores[2];
    int64_t id;
    int next; /* The same two in the same seats, from 1; 0 for none. */
} us_fixture;

/* Two matches on one seed, with the sides swapped. */
typedef struct us_tie {
    int a, b, meeting;
} us_tie;

typedef struct us_fixtures us_fixtures;

/* Plays the fixtures at these places, or as many as there is time for. */
typedef bool us_referee(void *context, us_fixtures *fixtures, const int *places, int count,
                        us_error *error);

struct us_fixtures {
    int bot_count;
    us_fixture *of;
    size_t count, capacity;
    int *firsts; /* For each pair, as `next` is. */
    us_referee *referee;
    void *context;
    bool cut_short; /* The referee left some unplayed, and is not asked again. */
};

/* Free them even after a failure. */
bool us_fixtures_create(us_fixtures *fixtures, int bot_count, us_error *error);
bool us_fixtures_copy(us_fixtures *copy, const us_fixtures *fixtures, us_error *error);
void us_fixtures_free(us_fixtures *fixtures);

/* NULL if there is none. Either lasts until one is next added. */
us_fixture *us_fixture_find(const us_fixtures *fixtures, int first, int second, int meeting);
us_fixture *us_fixture_add(us_fixtures *fixtures, int first, int second, int meeting,
                           us_error *error);

/* Has them played if need be, and counts them. */
bool us_ties_play(us_fixtures *fixtures, const us_tie *ties, int count, us_error *error);

/* What a bot made of some matches. */
typedef struct us_form {
    int played, wins, draws, losses, forfeits;
    int points; /* 3 for a win, and 1 for a draw. */
    double scored, conceded;
} us_form;

void us_form_add(us_form *form, const us_fixture *fixture, int seat);

/* Adds what `a` made of its matches against `b` that are counted, in meetings before `meetings`. */
void us_form_add_pair(us_form *form, const us_fixtures *fixtures, int a, int b, int meetings);

/* Above 0 if the first is better: by points, then the lead in goals, then goals. */
int us_form_compare(const us_form *a, const us_form *b);
