/* Plays what the schedule asks for, a match to a core, and stores the results as they come. */
#include "lab/league/shards.h"
#include "lab/league/store/backlog.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"
#include "lab/platform/thread.h"
#include "runtime/base/random.h"

#include <stdlib.h>

const char *const us_league_outcomes[3] = {
    [US_WIN] = "win", [US_DRAW] = "draw", [US_LOSS] = "loss"};

typedef struct batch {
    us_league *league;
    const int *places;
    int count;
    atomic_int next;
    us_mutex
        *lock; /* Guards the backlog, the store or the shard, and the count of matches played. */
    us_backlog backlog;
} batch;

/* The same for every pair, so that luck favours nobody and equal bots end level. */
static uint64_t seed_of(const us_league *l, const us_fixture *fixture) {
    return us_seed_for(l->seed, fixture->meeting) >> 16;
}

static void count_match(us_league *l, const us_fixture *fixture) {
    l->played += fixture->played;
    us_show_progress(&l->work, l->options->call.merge ? "Merging" : "Playing", l->played,
                     US_MAX(l->expected, l->played));
}

static bool keep_in_shard(batch *b, us_fixture *fixture, const us_match_result *bout,
                          us_span recording, us_error *error) {
    us_league *l = b->league;
    us_text record = {0};
    bool ok = us_league_pack_match(l, fixture, bout, recording, &record, error);
    us_mutex_lock(b->lock);
    fixture->played = ok && us_shard_run_add(&l->shard_run, &record, error);
    count_match(l, fixture);
    us_mutex_unlock(b->lock);
    us_text_free(&record);
    return fixture->played;
}

static bool keep(batch *b, us_fixture *fixture, const us_match_result *bout, us_span recording,
                 double began, us_error *error) {
    us_league *l = b->league;
    us_stored_match match = {fixture->id,      l->night,
                             l->terms,         (int64_t)seed_of(l, fixture),
                             fixture->meeting, .recording = recording};
    us_text reasons[2] = {{0}};
    for (int seat = 0; seat < 2; seat++) {
        const us_member *member = l->bots[fixture->bots[seat]];
        const us_conduct *conduct = &bout->conduct[seat];
        fixture->outcomes[seat] = us_match_outcome(bout, seat);
        fixture->faults[seat] = conduct->fault;
        fixture->scores[seat] = bout->scores[seat];
        us_text_put_printable(&reasons[seat], conduct->reason.message);
        match.sides[seat] = (us_stored_side){member->name,
                                             member->version,
                                             bout->scores[seat],
                                             us_league_outcomes[fixture->outcomes[seat]],
                                             us_fault_names[conduct->fault],
                                             us_text_string(&reasons[seat]),
                                             us_text_string(&conduct->errors),
                                             conduct->missed};
    }
    us_mutex_lock(b->lock);
    fixture->played = us_backlog_add(&b->backlog, &l->store, match, began, error);
    count_match(l, fixture);
    us_mutex_unlock(b->lock);
    for (int seat = 0; seat < 2; seat++)
        us_text_free(&reasons[seat]);
    return fixture->played;
}

static bool play_bout(const us_league *l, const us_fixture *fixture, us_match_result *bout,
                      us_text *packed, us_error *error) {
    us_match_spec plan;
    bool ok = us_league_plan(
                  l, (const us_member *[]){l->bots[fixture->bots[0]], l->bots[fixture->bots[1]]},
                  seed_of(l, fixture), &plan, error) &&
              us_play_match(bout, &plan, error) &&
              us_pack_recording(json_incref(bout->recording), packed, error);
    json_decref((json_t *)plan.scene);
    return ok;
}

/* In a merge it was played already, by a shard. */
static bool play_match(batch *b, us_fixture *fixture, us_error *error) {
    const us_league *l = b->league;
    us_match_result bout = {0};
    us_text packed = {0};
    double began = us_machine_seconds();
    bool ok = (l->options->call.merge ? us_league_take_match : play_bout)(l, fixture, &bout,
                                                                          &packed, error) &&
              us_work_may_go_on(&l->work, error);
    us_span recording = {packed.bytes, packed.length};
    ok = ok && (l->options->shard.count ? keep_in_shard(b, fixture, &bout, recording, error)
                                        : keep(b, fixture, &bout, recording, began, error));
    us_match_result_free(&bout);
    us_text_free(&packed);
    return ok;
}

/* Each step of the loop is a thread's whole share, as matches of very unequal length must not wait
 * for each other. */
static bool play_on_thread(void *context, size_t index, int slot, us_error *error) {
    (void)index, (void)slot;
    batch *b = context;
    us_league *l = b->league;

    for (int i;
         us_machine_seconds() < l->deadline && (i = atomic_fetch_add(&b->next, 1)) < b->count;)
        if (!play_match(b, &l->fixtures.of[b->places[i]], error)) {
            atomic_store(&b->next, b->count);
            return false;
        }
    return true;
}

static bool play_all(us_league *league, const int *places, int count, us_error *error) {
    batch b = {league, places, count, 0, us_mutex_create(error), {0}};
    if (!b.lock)
        return false;
    us_work work = us_work_unseen(&b.league->work);
    bool ok = us_loop_run(&work, &(us_loop){"", US_MAX(work.threads, 1), &b, play_on_thread, NULL},
                          error);
    us_mutex_free(b.lock);
    return us_backlog_store(&b.backlog, &league->store, ok ? error : NULL) && ok;
}

/* Before they are played, so that the numbers do not depend on which ends first. */
static bool number_matches(us_league *l, const int *places, int count, us_error *error) {
    us_store_begin(&l->store, false);
    int64_t last = us_store_last_match(&l->store);
    for (int i = 0; i < count; i++)
        l->fixtures.of[places[i]].id = ++last;
    return us_store_end(&l->store, error);
}

static bool referee(void *league, us_fixtures *fixtures, const int *places, int count,
                    us_error *error) {
    (void)fixtures;
    return number_matches(league, places, count, error) && play_all(league, places, count, error);
}

static bool referee_shard(void *league, us_fixtures *fixtures, const int *places, int count,
                          us_error *error) {
    us_league *l = league;
    us_shard shard = l->options->shard;
    int *own = us_alloc(count, sizeof *own, error);
    l->expected = 0;
    for (int i = 0; own && i < count; i++)
        if (us_shard_number_of(us_league_step(l, &fixtures->of[places[i]]), shard.count) ==
            shard.number)
            own[l->expected++] = places[i];
    bool ok = own && play_all(l, own, l->expected, error);
    free(own);
    return ok;
}

static bool begin_night(us_league *l, us_error *error) {
    us_store_begin(&l->store, true);
    us_store_add_night(&l->store, l->night, l->signature, us_text_string(&l->terms_text),
                       us_schedule_names[l->schedule.kind], l->schedule.rounds);
    return us_store_end(&l->store, error);
}

bool us_league_play(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    l->fixtures.referee = options->shard.count ? referee_shard : referee;
    l->fixtures.context = l;
    bool ok = (options->shard.count || begin_night(l, error)) &&
              us_schedule_run(&l->schedule, &l->fixtures, l->standings, error);
    us_show_progress(&l->work, "Playing", 1, 1);
    return ok;
}
