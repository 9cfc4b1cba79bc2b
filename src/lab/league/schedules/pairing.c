/* Pairing by rating. In each round, those who lack ties meet the nearest in rating whom they have
 * met least. */
#include "lab/league/schedules/season.h"

#include <string.h>

typedef struct pairing {
    us_season *season;
    int *lacking; /* Ties, by bot. */
    bool *busy;   /* In this round, by place. */
} pairing;

static int meetings_of(const us_fixtures *fixtures, int a, int b) {
    for (int meeting = 0;; meeting++) {
        const us_fixture *home = us_fixture_find(fixtures, a, b, meeting),
                         *away = us_fixture_find(fixtures, b, a, meeting);
        if (!home || !home->counted || !away || !away->counted)
            return meeting;
    }
}

/* A place; -1 if nobody is free. */
static int find_opponent(const pairing *p, int place) {
    const us_season *s = p->season;
    int best = -1, fewest = INT32_MAX;
    for (int step = 2; step < 2 * s->count && fewest > 0; step++) {
        int other = place + (step % 2 ? -step / 2 : step / 2);
        if (other < 0 || other >= s->count || p->busy[other])
            continue;
        int meetings = meetings_of(s->fixtures, s->table[place].bot, s->table[other].bot);
        best = meetings < fewest ? other : best;
        fewest = meetings < fewest ? meetings : fewest;
    }
    return best;
}

/* From the top and from the bottom by turns, as those who choose last get the worst choice. */
static bool pair_round(pairing *p, int round, us_error *error) {
    us_season *s = p->season;
    memset(p->busy, 0, s->count * sizeof *p->busy);
    for (int i = 0; i < s->count; i++) {
        int place = round % 2 ? s->count - 1 - i : i, bot = s->table[place].bot;
        int other = p->busy[place] || p->lacking[bot] <= 0 ? -1 : find_opponent(p, place);
        if (other < 0)
            continue;
        int opponent = s->table[other].bot;
        p->busy[place] = p->busy[other] = true;
        p->lacking[bot]--;
        p->lacking[opponent]--;
        if (!us_season_add(s, bot, opponent, meetings_of(s->fixtures, bot, opponent), error))
            return false;
    }
    return true;
}

bool us_pair_by_rating(us_season *s, us_error *error) {
    const us_schedule *schedule = s->schedule;
    pairing p = {s, US_NEW(&s->pool, int, s->count, error),
                 US_NEW(&s->pool, bool, s->count, error)};
    if (!p.lacking || !p.busy)
        return false;
    /* A bot that has not changed asks for more only once half of its opponents have. */
    for (int bot = 0; bot < s->count; bot++) {
        p.lacking[bot] =
            schedule->rounds <= schedule->rated_before && schedule->seedings[bot].unchanged
                ? (schedule->rounds + 1) / 2
                : schedule->rounds;
        for (int other = 0; other < s->count; other++)
            p.lacking[bot] -= meetings_of(s->fixtures, bot, other);
    }
    for (int round = 0; !s->fixtures->cut_short; round++) {
        if (!us_season_rate(s, false, error))
            return false;
        us_sort_by_rating(s->table, s->count);
        if (!pair_round(&p, round, error))
            return false;
        if (s->tie_count == 0)
            break;
        if (!us_season_play(s, error))
            return false;
    }
    return true;
}
