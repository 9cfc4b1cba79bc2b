#include "lab/rating/rating.h"

#include "runtime/base/maths.h"
#include "runtime/base/sort.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void score_pair(us_forecasts *f, us_odds odds, int lead, double draw_share, double weight) {
    /* One forecast of the impossible must not make the whole score infinite. */
    const double least = 1e-9;
    f->log_loss -= weight * log(fmax(lead > 0   ? odds.win
                                     : lead < 0 ? odds.loss
                                                : odds.draw,
                                     least));
    f->blind_log_loss -= weight * log(lead == 0 ? draw_share : (1 - draw_share) / 2);
    f->decided += weight * (lead != 0);
    f->called +=
        lead == 0 ? 0
                  : weight * (odds.win == odds.loss ? 0.5 : (odds.win > odds.loss) == (lead > 0));
    for (int side = 0; side < 2; side++) {
        double chance = side ? odds.loss : odds.win,
               *bin = f->bins[US_MIN((int)(chance * US_CALIBRATION_BINS), US_CALIBRATION_BINS - 1)];
        bin[0] += weight;
        bin[1] += weight * chance;
        bin[2] += weight * (side ? lead < 0 : lead > 0);
    }
    f->drawn += weight * (lead == 0);
}

/* The chance of a draw is set so that it would have forecast as many as there have been. */
static bool forecast(us_rating_run *run, const us_side *sides, int count, us_error *error) {
    us_forecasts *f = &run->forecasts;
    us_rating_settings settings = run->settings;
    double start = fmax(settings.draws, 0.01),
           draw_share = (f->drawn + 2 * start) / (f->matches + 2),
           weight = 2.0 / (count * (count - 1));
    settings.draws = (float)US_CLAMP((f->drawn + 2 * start) / (f->draws_expected + 2), 1e-6, 0.95);
    for (int i = 0; i < count; i++)
        for (int j = i + 1; j < count; j++) {
            us_odds odds;
            if (!us_rating_forecast(&settings, (us_side[]){sides[i], sides[j]}, &odds, error))
                return false;
            score_pair(f, odds, sides[j].rank - sides[i].rank, draw_share, weight);
            f->draws_expected += weight * odds.draw / settings.draws;
        }
    f->matches++;
    return true;
}

static bool rate_match(us_rating_run *run, const us_contestant *entrants, size_t count,
                       us_rating *ratings, us_error *error) {
    us_side sides[US_MOST_SIDES];
    double ranks[US_MOST_SIDES];
    int side_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || entrants[i].side != entrants[i - 1].side) {
            assert(side_count < US_MOST_SIDES);
            ranks[side_count] = entrants[i].rank;
            sides[side_count++] = (us_side){ratings + i, 0, 0};
        }
        sides[side_count - 1].count++;
        ratings[i] = run->standings[entrants[i].player].rating;
    }
    for (int i = 0; i < side_count; i++)
        for (int j = 0; j < side_count; j++)
            sides[i].rank += ranks[j] < ranks[i];
    if (!forecast(run, sides, side_count, error) ||
        !us_rating_update(&run->settings, sides, side_count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        run->standings[entrants[i].player].rating = ratings[i];
        run->standings[entrants[i].player].games++;
    }
    return true;
}

static bool rate_in_turn(us_rating_run *run, const us_matches *matches, const us_work *work,
                         us_error *error) {
    us_rating *own = run->history ? NULL : us_alloc(matches->name_count, sizeof *own, error);
    bool ok = own || run->history;
    for (const us_contest *m = matches->of; ok && m < matches->of + matches->count; m++)
        ok = us_work_may_go_on(work, error) &&
             (rate_match(run, matches->entrants + m->first, m->count,
                         own ? own : run->history + m->first, error) ||
              US_FAIL_AT(error, "%s:%d", matches->path, m->line));
    free(own);
    return ok;
}

/* By skill less three times the doubt, so that a few lucky matches do not lead. */
static int by_strength(const void *first, const void *second) {
    const us_standing *a = first, *b = second;
    double lead = (a->rating.mu - 3 * a->rating.sigma) - (b->rating.mu - 3 * b->rating.sigma);
    return lead != 0 ? (lead < 0) - (lead > 0) : strcmp(a->name, b->name);
}

static bool start_run(us_rating_run *run, us_matches *m, us_standings earlier, us_error *error) {
    if (!(run->standings = US_NEW(&m->pool, us_standing, m->name_count, error)))
        return false;
    for (size_t i = 0; i < m->name_count; i++)
        run->standings[i] =
            (us_standing){m->names[i], (int)i, 0, us_rating_newcomer(&run->settings)};
    for (size_t i = 0; i < earlier.count; i++)
        run->standings[earlier.of[i].player] = earlier.of[i];
    return true;
}

bool us_rate_matches(us_ratings *out, us_matches *matches, const us_rating_plan *plan,
                     const us_work *work, us_error *error) {
    assert(!plan->other_methods || plan->earlier.count == 0);
    *out = (us_ratings){.matches = matches, .runs = {{.settings = plan->settings}}, .count = 1};
    for (int method = 0; plan->other_methods && method < US_RATING_METHODS; method++)
        if (method != plan->settings.method) {
            out->runs[out->count].settings = us_rating_defaults();
            out->runs[out->count++].settings.method = method;
        }
    bool ok = !plan->history || (out->runs->history = US_NEW(&matches->pool, us_rating,
                                                             matches->entrant_count, error));
    for (int i = 0; ok && i < out->count; i++)
        ok = start_run(&out->runs[i], matches, plan->earlier, error) &&
             rate_in_turn(&out->runs[i], matches, work, error);
    if (!ok || !(out->order = US_NEW(&matches->pool, us_standing, matches->name_count, error)))
        return false;
    memcpy(out->order, out->runs->standings, matches->name_count * sizeof *out->order);
    us_stable_sort(out->order, matches->name_count, sizeof *out->order, by_strength);
    return true;
}
