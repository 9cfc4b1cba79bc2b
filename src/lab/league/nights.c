/* A night is one set of bots under one set of options. A run with the same as the last takes that
 * night up again. */
#include "lab/league/league.h"
#include "runtime/base/random.h"

#include <string.h>

static int index_of(const char *word, const char *const *words, int count) {
    while (--count > 0 && strcmp(words[count], word) != 0)
        continue;
    return count;
}

static int64_t signature_of(const us_league *l) {
    const us_league_options *options = l->options;
    uint64_t hash = us_seed_for(us_seed_for(l->terms, options->schedule), options->rounds);
    if (options->budget > 0)
        hash = us_seed_for(hash, 2 * (uint64_t)(1e3 * options->budget) + options->schedule_given);
    for (int i = 0; i < l->bot_count; i++)
        hash = us_seed_for(hash, l->bots[i]->version);
    return (int64_t)hash;
}

static bool is_retried(const us_league *l, const us_member *member, const char *fault) {
    return *fault && (l->options->retry || member->recovered);
}

static bool recall_match(us_league *l, int first, const json_t *row, us_error *error) {
    static const char *const keys[][2] = {
        {"score_a", "score_b"}, {"outcome_a", "outcome_b"}, {"fault_a", "fault_b"}};
    int64_t version = us_whole(row, "version_b");
    int second = 0;
    while (second < l->bot_count && l->bots[second]->version != version)
        second++;
    if (second == l->bot_count || second == first)
        return true;
    if (is_retried(l, l->bots[first], us_json_get_text(row, "fault_a")) ||
        is_retried(l, l->bots[second], us_json_get_text(row, "fault_b"))) {
        if (!us_league_only_reads(l))
            us_store_forget_match(&l->store, us_whole(row, "id"));
        return true;
    }
    us_fixture *fixture =
        us_fixture_add(&l->fixtures, first, second, (int)us_whole(row, "meeting"), error);
    if (!fixture)
        return false;
    fixture->id = us_whole(row, "id");
    fixture->played = true;
    fixture->earlier = us_whole(row, "night") < l->night;
    for (int seat = 0; seat < 2; seat++) {
        fixture->scores[seat] = us_json_get_number(row, keys[0][seat], 0);
        fixture->outcomes[seat] = index_of(us_json_get_text(row, keys[1][seat]), us_league_outcomes,
                                           US_COUNT(us_league_outcomes));
        fixture->faults[seat] =
            index_of(us_json_get_text(row, keys[2][seat]), us_fault_names, US_FAULTS);
    }
    return true;
}

static bool recall_bot(us_league *l, int bot, int64_t night_before, us_seeding *seeding,
                       us_error *error) {
    const us_member *member = l->bots[bot];
    size_t held = us_store_held(&l->store);
    const json_t *matches = us_store_matches_of(&l->store, l->terms, member->version),
                 *history = us_store_history(&l->store, member->name);
    for (size_t i = 0; i < json_array_size(history); i++) {
        const json_t *row = json_array_get(history, i);
        if (us_whole(row, "night") == night_before)
            *seeding = (us_seeding){(int)us_whole(row, "place"),
                                    us_whole(row, "version") == member->version};
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(matches); i++)
        ok = recall_match(l, bot, json_array_get(matches, i), error);
    us_store_release(&l->store, held);
    return ok;
}

static us_schedule schedule_of(const json_t *night) {
    return (us_schedule){
        .kind = index_of(us_json_get_text(night, "schedule"), us_schedule_names, US_BY_RATING + 1),
        .rounds = (int)US_CLAMP(us_whole(night, "rounds"), 1, US_MOST_ROUNDS)};
}

bool us_league_recall(us_league *l, us_error *error) {
    us_seeding *seedings = US_NEW(&l->pool, us_seeding, l->bot_count, error);
    l->schedule.seedings = seedings;
    l->signature = signature_of(l);
    if (!seedings || !us_fixtures_create(&l->fixtures, l->bot_count, error))
        return false;
    if (!l->store.db)
        return true;
    us_store_begin(&l->store, !us_league_only_reads(l));
    const json_t *last = us_store_last_night(&l->store);
    /* Where only a budget kept a finished night short, the next one plays on. */
    bool kept_short = l->options->budget > 0 && !l->options->schedule_given &&
                      us_whole(last, "finished") && schedule_of(last).kind == US_BY_RATING;
    l->resumed = last && us_whole(last, "signature") == l->signature && !kept_short;
    l->night = us_whole(last, "id") + !l->resumed;
    const json_t *before = us_store_night_before(&l->store, l->night);
    l->schedule = schedule_of(last);
    l->schedule.seedings = seedings;
    l->schedule.rated_before =
        us_whole(before, "finished") && schedule_of(before).kind == US_BY_RATING
            ? schedule_of(before).rounds
            : 0;
    bool ok = true;
    for (int bot = 0; ok && bot < l->bot_count; bot++)
        ok = recall_bot(l, bot, us_whole(before, "id"), &seedings[bot], error);
    return us_store_end(&l->store, error) && ok;
}

bool us_league_keep_standings(us_league *l, us_error *error) {
    us_store_begin(&l->store, true);
    us_store_close_night(&l->store, l->night, !l->fixtures.cut_short);
    for (int i = 0; i < l->bot_count; i++) {
        const us_placing *own = &l->standings[i];
        us_member *member = l->bots[own->bot];
        member->standing = own;
        us_store_add_standing(&l->store, l->night, member->name, member->version, own->next_place,
                              own->rank, own->rating, own->sigma);
    }
    for (int i = 0; i < l->member_count; i++)
        l->members[i].history =
            json_incref((json_t *)us_store_history(&l->store, l->members[i].name));
    return us_store_end(&l->store, error);
}
