/* Ratings, for a whole table of matches in one call. */
#include "native.h"

#include "runtime/rating/settings.h"

#include <inttypes.h>
#include <math.h>

enum { MATCHES, SIDES, TEAM };
enum { MATCHES_BETWEEN_STOPS = 4096 };

static bool take_settings(us_py_call *call, const us_py_rating_settings *given,
                          us_rating_settings *s) {
    *s = us_rating_defaults();
    float *numbers[] = {&s->mu, &s->sigma, &s->beta, &s->tau, &s->draws, &s->k};
    for (int i = 0; i < US_COUNT(numbers); i++)
        *numbers[i] = isnan(given->numbers[i]) ? *numbers[i] : (float)given->numbers[i];
    return (s->method = us_py_choose(call, "method", given->method, us_rating_names)) >= 0;
}

typedef struct rater {
    us_rating_settings settings;
    us_rating *ratings, *lineup; /* Of all players, and of those in one match. */
    us_side *sides;
    int64_t *last_match; /* Of each player, from 1. */
    const int64_t *shape;
} rater;

/* In the usual match, of one against another, ratings are updated where they lie. */
static bool rate_singles(rater *r, const int32_t *players, const int32_t *ranks, us_error *error) {
    int count = 0;
    for (int side = 0; side < r->shape[SIDES]; side++)
        if (players[side] >= 0)
            r->sides[count++] =
                (us_side){&r->ratings[players[side]], 1, ranks ? ranks[side] : side};
    return us_rating_update(&r->settings, r->sides, count, error);
}

static bool rate_match(rater *r, int64_t match, const int32_t *players, const int32_t *ranks,
                       us_error *error) {
    if (r->shape[TEAM] == 1 && r->shape[SIDES] == 2 && players[0] != players[1])
        return rate_singles(r, players, ranks, error);
    us_rating *next = r->lineup;
    int count = 0;
    const int32_t *player = players;
    for (int side = 0; side < r->shape[SIDES]; side++) {
        us_rating *first = next;
        for (const int32_t *end = player + r->shape[TEAM]; player < end; player++) {
            if (*player < 0)
                continue;
            if (r->last_match[*player] > match)
                return US_FAIL(error, "player %d is in it twice", *player);
            r->last_match[*player] = match + 1;
            *next++ = r->ratings[*player];
        }
        if (next > first)
            r->sides[count++] =
                (us_side){first, (int32_t)(next - first), ranks ? ranks[side] : side};
    }
    if (!us_rating_update(&r->settings, r->sides, count, error))
        return false;
    while (player-- > players)
        if (*player >= 0)
            r->ratings[*player] = *--next;
    return true;
}

bool us_py_rate(us_py_call *call, const us_py_rating_settings *settings, const int32_t *players,
                const int32_t *ranks, const int64_t shape[3], us_rating *ratings,
                int32_t player_count) {
    us_pool pool = {0};
    us_error *error = &call->error;
    us_work work = us_py_work(call);
    int64_t places = shape[SIDES] * shape[TEAM];
    rater r = {.ratings = ratings, .shape = shape};
    bool ok = take_settings(call, settings, &r.settings) &&
              (r.lineup = US_NEW(&pool, us_rating, places, error)) &&
              (r.sides = US_NEW(&pool, us_side, shape[SIDES], error)) &&
              (r.last_match = US_NEW(&pool, int64_t, player_count, error));
    for (int i = 0; ok && i < player_count; i++)
        ratings[i] = isnan(ratings[i].mu) ? us_rating_newcomer(&r.settings) : ratings[i];
    for (int64_t i = 0; ok && i < shape[MATCHES]; i++)
        ok = (i % MATCHES_BETWEEN_STOPS > 0 || us_work_may_go_on(&work, error)) &&
             (rate_match(&r, i, players + i * places, ranks ? ranks + i * shape[SIDES] : NULL,
                         error) ||
              US_FAIL_AT(error, "match %" PRId64, i));
    us_pool_free(&pool);
    return us_py_end(call, ok);
}

bool us_py_odds(us_py_call *call, const us_py_rating_settings *settings, us_rating *first,
                us_rating *second, int64_t count, double *out) {
    us_rating_settings own;
    us_work work = us_py_work(call);
    bool ok = take_settings(call, settings, &own);
    for (int64_t i = 0; ok && i < count; i++) {
        us_rating pair[2] = {first[i], second[i]};
        ok = (i % MATCHES_BETWEEN_STOPS > 0 || us_work_may_go_on(&work, &call->error)) &&
             us_rating_forecast(&own, (us_side[]){{&pair[0], 1, 0}, {&pair[1], 1, 0}},
                                (us_odds *)out + i, &call->error);
    }
    return us_py_end(call, ok);
}
