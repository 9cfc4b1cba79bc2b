/* A league's seed, which students must not know, and the secret that hides who is who. */
#include "lab/league/league.h"
#include "lab/platform/machine.h"
#include "lab/shards/merge.h"
#include "runtime/base/random.h"

#include <errno.h>
#include <string.h>

/* Every machine finds the same, and no student can, as it takes everyone's files. */
static uint64_t hash_of_entries(const us_league *l) {
    uint64_t hash = l->options->seed;
    for (const us_member *member = l->members; member < l->members + l->member_count; member++)
        hash = us_seed_for(us_span_hash(us_span_of(member->name), hash), member->external->digest);
    return hash;
}

/* Shards must agree without talking, and a seed that was given must give the same results. */
static bool draw(us_league *l, us_error *error) {
    uint64_t drawn[2] = {hash_of_entries(l), us_scramble(hash_of_entries(l))};
    if (!us_league_only_reads(l) && !l->options->seed_given &&
        !us_machine_random(drawn, sizeof drawn))
        return US_FAIL_AS(error, US_ERROR_SYSTEM, "no seed can be drawn: %s; give " US_PARAM "seed",
                          strerror(errno));
    l->secret = drawn[0];
    l->seed = drawn[1] >> 1;
    return true;
}

/* The matches are played already, so the shards' word holds even against the database's. */
static void take_from_shards(us_league *l) {
    const json_t *facts = us_merger_fact(l->options->call.merge, "facts");
    l->seed = (uint64_t)us_whole(facts, "seed");
    l->secret = (uint64_t)us_whole(facts, "secret");
}

bool us_league_find_secret(us_league *l, us_error *error) {
    const us_league_options *options = l->options;
    bool kept = false;
    l->aliased = !options->check;
    if (l->store.db) {
        us_store_begin(&l->store, false);
        const json_t *row = us_store_league(&l->store);
        kept = row != NULL;
        l->seed = (uint64_t)us_whole(row, "seed");
        l->secret = (uint64_t)us_whole(row, "secret");
        l->aliased &= !kept || us_whole(row, "aliased");
        if (!us_store_end(&l->store, error))
            return false;
    }
    if (options->call.merge)
        take_from_shards(l);
    else if (!kept && !draw(l, error))
        return false;
    if (options->check || options->seed_given)
        l->seed = options->seed;
    return true;
}
