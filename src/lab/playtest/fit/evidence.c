#include "lab/playtest/fit/evidence.h"

#include "lab/maths/statistics.h"
#include "runtime/playtest/outcome.h"
#include "runtime/playtest/persona/persona.h"

/* Free movement is compared no more finely than this, in beats: a log of every frame would
 * otherwise be fitted for the tremor of a hand on a mouse. */
static const double finest_interval = 0.5;

bool us_ground_read(const us_ground *ground, const us_path *path, bool finished, us_path *scratch,
                    us_signature *out, us_error *error) {
    if (!us_resolution_apply(ground->resolution, path, scratch, error))
        return false;
    /* The last sample comes early, and would pass for a slow step. */
    if (ground->resolution.interval > 0 && scratch->count > 2 &&
        scratch->samples[scratch->count - 1].t - scratch->samples[scratch->count - 2].t <
            0.9 * ground->resolution.interval)
        scratch->count--;
    return us_signature_of(&ground->reader, scratch, !finished && us_gave_up(&ground->rules, path),
                           out, error);
}

static bool add_ground(us_evidence *evidence, const us_dataset *dataset,
                       const us_level_entry *entry, const bool *used, const char **players,
                       us_error *error) {
    us_ground ground = {.reader = us_sign_reader_for(entry->level, &entry->rules),
                        .rules = entry->rules,
                        .first = evidence->run_count};
    if (!us_resolution_of(dataset->runs + entry->first, entry->count, &ground.resolution, error))
        return false;
    if (dataset->rules.move == US_MOVE_GRID)
        ground.resolution.whole_cells = true;
    else
        ground.resolution.interval =
            fmax(ground.resolution.interval, finest_interval * us_beat_seconds(&entry->rules));

    us_path scratch = {0};
    double longest = 0;
    bool ok = true;
    for (int i = entry->first; ok && i < entry->first + entry->count; i++) {
        const us_run *run = &dataset->runs[i];
        if (used && !used[i])
            continue;
        us_signature *signature = &evidence->signatures[evidence->run_count];
        players[evidence->run_count++] = run->player;
        ok = us_ground_read(&ground, &run->path, run->ending == US_ENDING_FINISHED, &scratch,
                            signature, error) ||
             US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
        evidence->some_gave_up |= signature->value[US_SIGN_GAVE_UP] > 0;
        double seconds = fmin(us_path_duration(&run->path), entry->rules.time_limit);
        evidence->mean_seconds += (seconds - evidence->mean_seconds) / evidence->run_count;
        ground.count++;
        ground.mean_seconds += (seconds - ground.mean_seconds) / ground.count;
        longest = fmax(longest, seconds);
    }
    us_path_free(&scratch);
    ground.rules.time_limit = (float)fmin(entry->rules.time_limit, 3 * longest + 10);
    if (ground.count > 0)
        evidence->grounds[evidence->ground_count++] = ground;
    return ok;
}

us_evidence *us_evidence_of(const us_dataset *dataset, const bool *used, us_pool *pool,
                            us_error *error) {
    us_evidence *evidence = US_NEW(pool, us_evidence, 1, error);
    const char **players = US_NEW(pool, const char *, dataset->run_count, error);
    if (!evidence || !players)
        return NULL;
    *evidence = (us_evidence){.rules = dataset->rules,
                              .grounds = US_NEW(pool, us_ground, dataset->level_count, error),
                              .signatures = US_NEW(pool, us_signature, dataset->run_count, error),
                              .player_of_run = US_NEW(pool, int, dataset->run_count, error)};
    bool ok = evidence->grounds && evidence->signatures && evidence->player_of_run;
    for (int i = 0; ok && i < dataset->level_count; i++)
        ok = dataset->levels[i].count == 0 ||
             add_ground(evidence, dataset, &dataset->levels[i], used, players, error);
    ok = ok && us_number_names(players, evidence->run_count, evidence->player_of_run,
                               &evidence->player_count, error);
    return ok ? evidence : NULL;
}
