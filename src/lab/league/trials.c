/* Each bot's first match, against the game's usual bot: to find what is wrong with it, and how long
 * it takes. */
#include "lab/league/league.h"
#include "lab/platform/loop.h"
#include "lab/platform/machine.h"

#include <math.h>

static const double seconds_to_time = 0.5;

typedef struct trials {
    us_league *league;
    int ticks; /* Of a whole match. */
} trials;

static bool play(const us_league *l, const us_member *member, us_match_result *bout,
                 us_error *error) {
    us_match_spec plan;
    bool ok = us_league_plan(l, (const us_member *[]){member, NULL}, l->seed, &plan, error);
    plan.timed_seconds =
        l->options->check || (member && member->only_forfeited) ? 0 : seconds_to_time;
    plan.recorded = !member;
    ok = ok && us_play_match(bout, &plan, error);
    json_decref((json_t *)plan.scene);
    return ok;
}

static bool try_bot(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const trials *t = context;
    us_member *member = t->league->bots[index];
    const us_match_result *trial = &member->trial;
    if (!play(t->league, member, &member->trial, error))
        return false;
    member->recovered = member->only_forfeited && !trial->conduct[0].fault;
    member->cost =
        trial->spent +
        (trial->status == US_PLAYING ? trial->pace * fmax(t->ticks - trial->ticks, 0) : 0);
    return us_work_may_go_on(&t->league->work, error);
}

static bool find_forfeiters(us_league *l, us_error *error) {
    if (!l->store.db)
        return true;
    us_store_begin(&l->store, false);
    for (int i = 0; i < l->bot_count; i++)
        l->bots[i]->only_forfeited =
            !l->bots[i]->bot && us_store_only_forfeited(&l->store, l->terms, l->bots[i]->version);
    return us_store_end(&l->store, error);
}

bool us_league_try(us_league *l, us_error *error) {
    us_match_result usual = {0};
    us_text packed = {0};
    double began = us_machine_seconds();
    bool ok = play(l, NULL, &usual, error) &&
              us_pack_recording(json_incref(usual.recording), &packed, error);
    trials t = {l, usual.ticks};
    us_text_free(&packed);
    us_match_result_free(&usual);
    l->overhead = us_machine_seconds() - began;
    return ok && find_forfeiters(l, error) &&
           us_loop_run(&l->work, &(us_loop){"Trying each bot", l->bot_count, &t, try_bot, NULL},
                       error);
}
