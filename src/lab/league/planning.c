/* How long a schedule will take is found by running it on made-up results, with each bot's time
 * from its trial. */
#include "lab/league/league.h"
#include "lab/page/words.h"
#include "lab/platform/machine.h"
#include "runtime/base/random.h"

/* Of the time that is left. The rest is for the estimate's error. */
static const double share_planned = 0.8;

enum { ROUGH_ROUNDS = 7 };

typedef struct forecast {
    const us_league *league;
    int matches;
    double seconds, most_seconds;
} forecast;

/* A bot that failed its trial is taken to end each match before its opponent has thought much. */
static double seconds_of(const us_league *l, const us_fixture *fixture) {
    double seconds = l->overhead;
    for (int seat = 0; seat < 2; seat++) {
        const us_member *own = l->bots[fixture->bots[seat]], *other = l->bots[fixture->bots[!seat]];
        const us_conduct *conduct = own->trial.conduct;
        seconds += other->trial.conduct[0].fault && !conduct->fault ? conduct->starting : own->cost;
    }
    return seconds;
}

/* The better placed wins; among newcomers, one by lot. */
static double worth_of(const us_league *l, int bot) {
    int place = l->schedule.seedings[bot].place;
    return place ? -place
                 : -(double)us_random_unit(&(us_random){l->bots[bot]->version}) * l->bot_count;
}

static bool imagine(void *context, us_fixtures *fixtures, const int *places, int count,
                    us_error *error) {
    forecast *f = context;
    double sum = 0, longest = 0;
    for (int i = 0; i < count; i++) {
        us_fixture *fixture = &fixtures->of[places[i]];
        int winner = worth_of(f->league, fixture->bots[1]) > worth_of(f->league, fixture->bots[0]);
        fixture->outcomes[winner] = US_WIN;
        fixture->outcomes[!winner] = US_LOSS;
        fixture->played = f->seconds <= f->most_seconds;
        sum += seconds_of(f->league, fixture);
        longest = fmax(longest, seconds_of(f->league, fixture));
    }
    f->matches += count;
    f->seconds += fmax(sum / f->league->work.threads, longest);
    return us_work_may_go_on(&f->league->work, error);
}

/* Stops early once past `most_seconds`. */
static bool estimate(us_league *l, double most_seconds, us_error *error) {
    forecast f = {.league = l, .most_seconds = most_seconds};
    us_fixtures imagined;
    bool ok = us_fixtures_copy(&imagined, &l->fixtures, error);
    imagined.referee = imagine;
    imagined.context = &f;
    ok = ok && us_schedule_run(&l->schedule, &imagined, l->standings, error);
    l->expected = f.matches;
    l->estimate = f.seconds;
    us_fixtures_free(&imagined);
    return ok;
}

const char *us_schedule_words(const us_schedule *schedule) {
    static const char *const words[] = {"a double round robin", "divisions", "a sorting ladder",
                                        "pairing by rating"};
    return words[schedule->kind];
}

/* The most rounds by rating that fit, up to `most`; or 1. */
static bool fit_rounds(us_league *l, int most, double seconds, us_error *error) {
    int least = 1;
    l->schedule.kind = US_BY_RATING;
    while (least < most) {
        l->schedule.rounds = (least + most + 1) / 2;
        if (!estimate(l, seconds, error))
            return false;
        if (l->estimate <= seconds)
            least = l->schedule.rounds;
        else
            most = l->schedule.rounds - 1;
    }
    l->schedule.rounds = least;
    return estimate(l, INFINITY, error);
}

/* Leaves time for the last match to end, and for the site: a replay takes about as long to write as
 * to record. */
static double deadline_of(const us_league *l) {
    double budget = l->options->budget, slowest = 0;
    for (int i = 0; i < l->bot_count; i++)
        slowest = fmax(slowest, l->bots[i]->cost);
    return budget > 0
               ? l->began + budget - fmin(2 * slowest + 5 * l->bot_count * l->overhead, budget / 5)
               : INFINITY;
}

static bool fit_budget(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    double spent = us_machine_seconds() - l->began,
           seconds = share_planned * (l->deadline - l->began - spent);
    bool free_to_choose =
        !options->schedule_given || (options->schedule == US_BY_RATING && !options->rounds);
    if (l->estimate > fmax(seconds, 0) && free_to_choose) {
        if (!options->schedule_given)
            us_results_answer(
                &l->results,
                "A double round robin of %s would take about %s, and does not fit in %s.",
                us_counted(l->expected, "match").text, us_duration(l->estimate).text,
                us_duration(options->budget).text);
        if (!fit_rounds(l, options->schedule_given ? l->schedule.rounds : l->bot_count - 1, seconds,
                        error))
            return false;
    }
    return l->estimate <= fmax(seconds, 0) ||
           US_FAIL(error,
                   US_PARAM "budget: %s would need about %s, with the %s that preparing took; %s",
                   us_schedule_words(&l->schedule),
                   us_duration(options->budget + (l->estimate - seconds) / share_planned).text,
                   us_duration(spent).text,
                   free_to_choose ? "allow more, or lower " US_PARAM
                                    "limits turn or the rules' turns"
                                  : "allow more, or leave out " US_PARAM "schedule");
}

bool us_league_foresee(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    l->deadline = deadline_of(l);
    if (!l->resumed) {
        l->schedule.kind = options->schedule;
        l->schedule.rounds =
            options->rounds ? options->rounds : us_usual_rounds(options->schedule, l->bot_count);
    }
    double most = (double)l->bot_count * l->bot_count *
                  (l->schedule.kind == US_ROUND_ROBIN ? l->schedule.rounds : 1);
    if (!us_machine_check_memory(5 * most * sizeof(us_fixture), "a league of so many matches",
                                 error) ||
        !(l->standings = US_NEW(&l->pool, us_placing, l->bot_count, error)) ||
        !estimate(l, INFINITY, error) ||
        (options->budget > 0 && !l->resumed && !fit_budget(l, error)))
        return false;
    if (options->shard.count || options->call.merge)
        return true;
    if (l->expected == 0)
        us_results_answer(&l->results, "Nothing has changed that needs a match.");
    else
        us_results_answer(&l->results, "Estimate: %s on %s, for %s%s among %s in %s (%s).",
                          us_duration(l->estimate).text, us_counted(l->work.threads, "core").text,
                          l->schedule.kind == US_ROUND_ROBIN ? "" : "about ",
                          us_counted(l->expected, l->fixtures.count ? "more match" : "match").text,
                          us_counted(l->bot_count, "bot").text, us_schedule_words(&l->schedule),
                          us_counted(l->schedule.rounds, "round").text);
    if (l->schedule.kind == US_BY_RATING &&
        l->schedule.rounds < US_MIN(ROUGH_ROUNDS, l->bot_count - 1) && options->budget > 0)
        us_warn(&l->work,
                "each bot meets only %s, so the order will be rough; for more, lower " US_PARAM
                "limits turn or the rules' turns, or use more cores",
                us_counted(l->schedule.rounds, "opponent").text);
    bool ok = options->call.format != US_AS_TEXT || (options->call.quiet && !options->dry_run) ||
              us_print(options->call.results, &l->results.answers, error);
    if (!options->dry_run)
        us_text_clear(&l->results.answers);
    return ok;
}
