/* A shard's "bots" has a row for each member: its name, its version, and the rest. */
#include "lab/league/shards.h"

#include "lab/shards/merge.h"
#include "runtime/base/maths.h"

#include <stdlib.h>
#include <string.h>

static size_t steps_of(const us_league *l) {
    return (size_t)l->schedule.rounds * l->bot_count * (l->bot_count - 1);
}

size_t us_league_step(const us_league *l, const us_fixture *fixture) {
    /* By distance round the ring, so that every shard meets every bot in both seats. */
    int first = fixture->bots[0], apart = (fixture->bots[1] - first + l->bot_count) % l->bot_count;
    return ((size_t)fixture->meeting * l->bot_count + first) * (l->bot_count - 1) + apart - 1;
}

static json_t *printable_json(const char *text) {
    us_text printable = {0};
    us_text_put_printable(&printable, text);
    json_t *json = json_string(us_text_string(&printable));
    us_text_free(&printable);
    return json;
}

static json_t *conduct_json(const us_conduct *conduct, double score) {
    return json_pack("{si so ss si si sf}", "fault", conduct->fault, "reason",
                     printable_json(conduct->reason.message), "errors",
                     conduct->fault ? us_text_string(&conduct->errors) : "", "turns",
                     conduct->turns, "missed", conduct->missed, "score", score);
}

static int count_in(const json_t *object, const char *key, int most) {
    return (int)US_CLAMP(us_json_get_number(object, key, 0), 0, most);
}

static void take_conduct(const json_t *json, us_match_result *bout, int seat) {
    us_conduct *conduct = &bout->conduct[seat];
    conduct->fault = count_in(json, "fault", US_FAULTS - 1);
    conduct->turns = count_in(json, "turns", 100000000);
    conduct->missed = count_in(json, "missed", 100000000);
    us_error_set(&conduct->reason, "%s", us_json_get_text(json, "reason"));
    us_text_put(&conduct->errors, us_json_get_text(json, "errors"));
    bout->scores[seat] = us_json_get_number(json, "score", 0);
}

/* One that builds on one machine and not on another is a different bot there. */
static json_t *member_json(const us_member *member) {
    const us_external_bot *external = member->external;
    return json_pack("[s [I b] {sb sb so ss sf so}]", member->name, (json_int_t)external->digest,
                     external->unfit, "handed_in", member->handed_in, "recovered",
                     member->recovered, "problem", printable_json(external->problem.message), "log",
                     external->unfit ? us_text_string(&external->log) : "", "cost", member->cost,
                     "trial", conduct_json(member->trial.conduct, member->trial.scores[0]));
}

bool us_league_open_shard(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    json_t *bots = json_array();
    for (int i = 0; i < l->member_count; i++)
        bots = us_json_push(bots, member_json(&l->members[i]));
    json_t *facts = json_pack("{so sf sb sI sI}", "bots", bots, "overhead", l->overhead, "recalled",
                              l->store.db != NULL, "seed", (json_int_t)l->seed, "secret",
                              (json_int_t)l->secret);
    us_shard_plan plan = {options->shard,
                          {(const char *[]){options->rules, options->aliases}, 2},
                          steps_of(l),
                          "match",
                          facts};
    return (facts || US_NO_MEMORY(error)) &&
           us_shard_run_open(&l->shard_run, &options->call, plan, error);
}

bool us_league_pack_match(const us_league *l, const us_fixture *fixture,
                          const us_match_result *bout, us_span recording, us_text *record,
                          us_error *error) {
    us_text content = {0};
    us_json_write(&content,
                  json_pack("[o o]", conduct_json(&bout->conduct[0], bout->scores[0]),
                            conduct_json(&bout->conduct[1], bout->scores[1])),
                  false);
    us_text_add(&content, recording.bytes, recording.length);
    bool ok = us_text_check(&content, error) &&
              us_shard_record(record, (int64_t)us_league_step(l, fixture),
                              (us_span){content.bytes, content.length}, error);
    us_text_free(&content);
    return ok;
}

static const json_t *bots_of(const us_shard_file *shard) {
    return json_object_get(json_object_get(shard->header, "facts"), "bots");
}

static const json_t *fact_of(const us_shard_file *shard, int member, const char *key) {
    return json_object_get(json_array_get(json_array_get(bots_of(shard), member), 2), key);
}

/* Only then has every shard played its share of that bot's matches again. */
static bool recovered_in_all(const us_merger *m, int member) {
    for (size_t i = 0; i < m->count; i++)
        if (!json_is_true(fact_of(&m->shards[i], member, "recovered")))
            return false;
    return true;
}

bool us_league_take_members(us_league *l, us_error *error) {
    const us_merger *m = l->options->call.merge;
    const json_t *rows = bots_of(m->shards);
    int count = (int)US_MIN(json_array_size(rows), US_MOST_LEAGUE_BOTS);
    if (!(l->members = US_NEW(&l->pool, us_member, count, error)) ||
        !(l->externals = US_NEW(&l->pool, us_external_bot, count, error)))
        return false;
    l->overhead = us_json_get_number(us_merger_fact(m, "facts"), "overhead", 0);
    for (int i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i), *version = json_array_get(row, 1),
                     *rest = json_array_get(row, 2);
        const char *name = json_string_value(json_array_get(row, 0));
        if (!name || !*name)
            return us_merger_blame(m, 0, "is damaged", error);
        us_member *member = &l->members[l->member_count++];
        *member = (us_member){.name = name,
                              .handed_in = json_is_true(json_object_get(rest, "handed_in")),
                              .external = &l->externals[i],
                              .cost = us_json_get_number(rest, "cost", 0)};
        if (member->handed_in && strchr(name, '/'))
            return us_merger_blame(m, 0, "is damaged", error);
        member->external->digest = (uint64_t)json_integer_value(json_array_get(version, 0));
        member->external->unfit = json_is_true(json_array_get(version, 1));
        us_error_set(&member->external->problem, "%s", us_json_get_text(rest, "problem"));
        us_text_put(&member->external->log, us_json_get_text(rest, "log"));
        take_conduct(fact_of(m->shards, i, "trial"), &member->trial, 0);
        member->recovered = recovered_in_all(m, i);
    }
    return true;
}

static bool is_played(const us_league *l, const us_fixture *wanted) {
    const us_fixture *known =
        us_fixture_find(&l->fixtures, wanted->bots[0], wanted->bots[1], wanted->meeting);
    return known && known->played;
}

/* To merge them once more would take the league back to the bots of that night. */
static bool check_fresh(us_league *l, us_error *error) {
    const us_merger *m = l->options->call.merge;
    bool any = false;
    for (size_t step = 0; step < m->steps; step++)
        any |= m->packed[step].length > 0;
    us_store_begin(&l->store, false);
    bool stale =
        any && l->expected == 0 && !l->resumed && us_store_had_night(&l->store, l->signature);
    return us_store_end(&l->store, error) &&
           (!stale ||
            US_FAIL(error,
                    "%s has these shards' matches, and a later night; to go back to their bots, "
                    "run league without " US_PARAM "shard, which plays none again",
                    l->private_folder));
}

/* How a bot did in one shard. */
typedef struct showing {
    bool failed_trial, forfeited, completed;
} showing;

static bool add_showing(const us_league *l, const us_fixture *fixture, int seat, showing *showings,
                        us_error *error) {
    const us_merger *m = l->options->call.merge;
    size_t step = us_league_step(l, fixture);
    if (m->packed[step].length == 0)
        return true;
    us_match_result bout = {0};
    us_text recording = {0};
    bool ok = us_league_take_match(l, fixture, &bout, &recording, error);
    showing *own = &showings[us_shard_number_of(step, (int)m->count) - 1];
    *(bout.conduct[seat].fault ? &own->forfeited : &own->completed) = true;
    us_match_result_free(&bout);
    us_text_free(&recording);
    return ok;
}

static bool add_showings(const us_league *l, int bot, showing *showings, us_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < 2 * l->bot_count * l->schedule.rounds; i++) {
        int seat = i % 2, other = i / 2 % l->bot_count;
        us_fixture fixture = {.bots = {seat ? other : bot, seat ? bot : other},
                              .meeting = i / 2 / l->bot_count};
        ok = other == bot || add_showing(l, &fixture, seat, showings, error);
    }
    return ok;
}

/* A machine that lacks a bot's language would cost it that shard's matches. A bot that is merely
 * unreliable does not fail in just one shard, and then in all of it. */
static bool check_machines(us_league *l, int bot, us_error *error) {
    const us_merger *m = l->options->call.merge;
    int row = (int)(l->bots[bot]->external - l->externals), failures = 0, bad = 0, good = 0;
    showing *showings = us_alloc(m->count, sizeof *showings, error);
    for (size_t i = 0; showings && i < m->count; i++) {
        showings[i].failed_trial = count_in(fact_of(&m->shards[i], row, "trial"), "fault", 1);
        failures += showings[i].failed_trial;
    }
    bool ok = showings &&
              (failures == 0 || failures == (int)m->count || add_showings(l, bot, showings, error));
    for (int number = (int)m->count; ok && number > 0; number--) {
        showing own = showings[number - 1];
        bad = own.failed_trial && own.forfeited && !own.completed ? number : bad;
        good = !own.failed_trial && !own.forfeited ? number : good;
    }
    free(showings);
    return ok && (!bad || !good ||
                  US_FAIL(error,
                          "%s plays in shard %d, but failed its trial and every match in shard "
                          "%d; see that both machines have what it needs, and run shard %d again",
                          l->bots[bot]->name, good, bad, bad));
}

bool us_league_check_shards(us_league *l, us_error *error) {
    const us_merger *m = l->options->call.merge;
    if (!us_merger_check_job(m, (us_paths){0}, steps_of(l), error))
        return false;
    for (size_t i = 0, n = l->bot_count; i < l->schedule.rounds * n * n; i++) {
        us_fixture wanted = {.bots = {(int)(i % n), (int)(i / n % n)}, .meeting = (int)(i / n / n)};
        if (wanted.bots[0] == wanted.bots[1] || is_played(l, &wanted))
            continue;
        size_t step = us_league_step(l, &wanted);
        if (m->packed[step].length == 0)
            return US_FAIL(error,
                           "shard %d left out matches that its " US_PARAM
                           "private folder had, and %s has not; give merge that folder as " US_PARAM
                           "private DIR",
                           us_shard_number_of(step, (int)m->count), l->private_folder);
    }
    for (int bot = 0; bot < l->bot_count; bot++)
        if (!check_machines(l, bot, error))
            return false;
    return check_fresh(l, error);
}

bool us_league_take_match(const us_league *l, const us_fixture *fixture, us_match_result *bout,
                          us_text *recording, us_error *error) {
    size_t step = us_league_step(l, fixture);
    if (!us_merger_take(l->options->call.merge, step, recording, error))
        return false;
    int line;
    us_span rest = {recording->bytes, recording->length};
    json_t *sides = us_json_parse_text(us_span_take(&rest, '\n'), 0, &line, error);
    bool ok = json_array_size(sides) == 2;
    for (int seat = 0; ok && seat < 2; seat++)
        take_conduct(json_array_get(sides, seat), bout, seat);
    json_decref(sides);
    us_text_drop(recording, recording->length - rest.length);
    return ok || us_merger_blame(l->options->call.merge, step, "is damaged", error);
}
