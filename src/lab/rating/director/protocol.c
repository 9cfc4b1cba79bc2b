#include "lab/rating/director/protocol.h"

#include "lab/output/output.h"
#include "lab/platform/console.h"
#include "runtime/base/maths.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 65536, LONGEST_NAME = 1000 };

/* The shortest number that is within a ten-thousandth of the dial, and on it. */
static double dial_value(const us_director_session *d, double share) {
    const double *ends = d->dial;
    double exact = ends[0] + share * (ends[1] - ends[0]), value = NAN;
    for (int digits = 1; digits <= 17 && !(fabs(value - exact) <= 1e-4 * fabs(ends[1] - ends[0]));
         digits++) {
        char text[40];
        snprintf(text, sizeof text, "%.*g", digits, exact);
        value = strtod(text, NULL);
    }
    return US_CLAMP(value, fmin(ends[0], ends[1]), fmax(ends[0], ends[1]));
}

static bool read_difficulty(const us_director_session *d, const json_t *asked, double *difficulty,
                            us_error *error) {
    const double *ends = d->dial;
    const json_t *value = json_object_get(asked, "difficulty");
    if (json_array_size(d->names) == 0) {
        *difficulty =
            (us_json_get_number(asked, "difficulty", NAN) - ends[0]) / (ends[1] - ends[0]);
        return (!json_is_boolean(value) && *difficulty >= 0 && *difficulty <= 1) ||
               US_FAIL(error, "\"difficulty\" must be a number from %g to %g", ends[0], ends[1]);
    }
    for (size_t i = 0; i < json_array_size(d->names); i++) {
        const json_t *name = json_array_get(d->names, i);
        double number;
        *difficulty = (double)i;
        if (json_equal(name, value) ||
            (json_is_number(value) &&
             us_read_number(us_span_of(json_string_value(name)), &number) &&
             number == json_number_value(value)))
            return true;
    }
    return US_FAIL(error, "\"difficulty\" must be one of %.200s", d->listed);
}

static bool take_report(us_director_session *d, const char *player, const json_t *asked,
                        us_error *error) {
    static const char *const outcomes[] = {"win", "draw", "loss"};
    const json_t *rated = json_object_get(asked, "rated");
    double difficulty;
    int outcome = US_WIN;
    while (outcome < US_UNRATED && !us_json_says(asked, "outcome", outcomes[outcome]))
        outcome++;
    return (outcome < US_UNRATED ||
            US_FAIL(error, "\"outcome\" must be the player's win, draw or loss")) &&

           read_difficulty(d, asked, &difficulty, error) &&
           us_named_director_report(&d->named, player, difficulty,
                                    json_is_false(rated) ? US_UNRATED : outcome, error);
}

static json_t *rating_json(us_rating rating) {
    return us_json_figures((double[]){rating.mu, rating.sigma}, 2);
}

/* On a dial, the odds are of the one setting that it chooses. */
static json_t *advice_for(const us_director_session *d, int player, const json_t *asked) {
    const us_director *director = d->named.director;
    size_t count = json_array_size(d->names);
    double choice = us_director_choose(director, player);
    json_t *chosen = count ? json_incref(json_array_get(d->names, (size_t)choice))
                           : json_real(dial_value(d, choice)),
           *odds = json_object(), *demands = json_object();
    for (size_t i = 0; i < US_MAX(count, 1); i++) {
        char number[40];
        snprintf(number, sizeof number, "%.15g", json_number_value(chosen));
        const char *key = count ? json_string_value(json_array_get(d->names, i)) : number;
        us_odds own = us_director_odds(director, player, count ? (double)i : choice);
        odds = us_json_with(odds, key, us_json_figures((double[]){own.win, own.draw, own.loss}, 3));
        demands = us_json_with(
            demands, key,
            rating_json(us_director_demand(director, player, count ? (double)i : choice)));
    }
    json_t *reply = json_pack("{sO so so}", "player", json_object_get(asked, "player"),
                              "difficulty", chosen, "odds", odds);
    if (json_is_true(json_object_get(asked, "beliefs")))
        reply = us_json_with(
            us_json_with(reply, "skill", rating_json(us_director_skill(director, player))),
            "demands", json_incref(demands));
    json_decref(demands);
    return reply;
}

static json_t *reply_to(us_director_session *d, json_t *asked, us_error *error) {
    if (!us_json_check_keys(asked, "player difficulty outcome rated beliefs forget", error) ||
        !us_json_check_flag(asked, "rated", error) ||
        !us_json_check_flag(asked, "beliefs", error) || !us_json_check_flag(asked, "forget", error))
        return NULL;
    const json_t *player = json_object_get(asked, "player");
    char number[24];
    snprintf(number, sizeof number, "%lld", (long long)json_integer_value(player));
    const char *name = json_is_integer(player) ? number : us_json_get_text(asked, "player");
    bool reports = json_object_get(asked, "outcome") || json_object_get(asked, "difficulty") ||
                   json_object_get(asked, "rated");
    bool ok = ((*name && strlen(name) <= LONGEST_NAME) ||
               US_FAIL(error, "\"player\" must be a whole number, or a name of up to %d bytes",
                       LONGEST_NAME)) &&
              (!reports || take_report(d, name, asked, error));
    if (ok && json_is_true(json_object_get(asked, "forget")))
        us_named_director_forget(&d->named, name);
    return ok ? advice_for(d, us_named_director_player(&d->named, name), asked) : NULL;
}

static void take_line(us_director_session *d, us_span line) {
    us_error error = {"out of memory", US_ERROR_MEMORY};
    line = us_span_trimmed(
        us_span_from(line, d->line++ == 0 && us_span_starts(line, "\xef\xbb\xbf") ? 3 : 0));
    if (line.length == 0)
        return;
    json_t *asked = line.length <= LONGEST_LINE || US_FAIL(&error, "the line is too long")
                        ? us_json_parse_text(line, JSON_REJECT_DUPLICATES, &(int){0}, &error)
                        : NULL,
           *reply = asked ? reply_to(d, asked, &error) : NULL;
    if (!reply) {
        us_text message = {0};
        us_text_put_printable(&message, error.message);
        reply = json_pack("{ss si}", "error", us_text_string(&message), "line", d->line);
        us_text_free(&message);
        if (d->refused++ == 0)
            us_error_set(&d->first_refusal, "line %d: %s", d->line, error.message);
    }
    us_json_write(&d->replies, reply, false);
    json_decref(asked);
}

/* Whatever has arrived shares one write to the disk, and is answered only after that. */
bool us_director_serve(us_director_session *d, FILE *out, const us_work *work, us_error *error) {
    us_text pending = {0};
    bool ok = true;
    for (long got = 1; ok && got != 0;) {
        char *room = us_text_room(&pending, LONGEST_LINE);
        got = room ? us_console_read(room, LONGEST_LINE) : 0;
        ok = us_text_check(&pending, error) && us_work_may_go_on(work, error) &&
             (got >= 0 || errno == EINTR ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "cannot read the requests: %s", strerror(errno)));
        if (!ok || got < 0)
            continue;
        us_text_extend(&pending, got);
        us_span rest = {pending.bytes, pending.length};
        while (rest.length > 0 && (got == 0 || memchr(rest.bytes, '\n', rest.length)))
            take_line(d, us_span_take(&rest, '\n'));
        /* Of a line that is too long already, no more need be kept. */
        us_text_drop(&pending, pending.length - US_MIN(rest.length, 2 * (size_t)LONGEST_LINE));
        ok = us_named_director_commit(&d->named, got == 0, error) &&
             us_print(out, &d->replies, error);
        us_text_clear(&d->replies);
    }
    us_text_free(&pending);
    us_text_free(&d->replies);
    return ok && (d->refused == 0 || US_FAIL(error, "%s (%d refused in all; the rest were taken)",
                                             d->first_refusal.message, d->refused));
}
