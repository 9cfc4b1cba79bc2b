#include "lab/learn/evidence.h"

#include "lab/analysis/outcome.h"
#include "lab/analysis/statistics.h"
#include "runtime/bots/persona/persona.h"

/* Free movement is compared no more finely than this, in beats: a log of every frame would
 * otherwise be fitted for the tremor of a hand on a mouse. */
static const double finest_interval = 0.5;

bool us_ground_read(const us_ground *ground, const us_path *path, bool finished, us_path *scratch,
                    us_signature *out, us_error *error) {
    if (!us_grain_apply(ground->grain, path, scratch, error))
        return false;
    /* The last sample comes early, and would pass for a slow step. */
    if (ground->grain.interval > 0 && scratch->count > 2 &&
        scratch->samples[scratch->count - 1].t - scratch->samples[scratch->count - 2].t <
            0.9 * ground->grain.interval)
        scratch->count--;
    return us_signature_of(&ground->reader, scratch, !finished && us_gave_up(&ground->rules, path),
                           out, error);
}

static bool add_ground(us_evidence *evidence, const us_study *study, const us_site *site,
                       const bool *used, const char **players, us_error *error) {
    us_ground ground = {.reader = us_sign_reader_for(site->level, &site->rules),
                        .rules = site->rules,
                        .first = evidence->run_count};
    if (!us_grain_of(study->runs + site->first, site->count, &ground.grain, error))
        return false;
    if (study->rules.move == US_MOVE_GRID)
        ground.grain.whole_cells = true;
    else
        ground.grain.interval =
            fmax(ground.grain.interval, finest_interval * us_beat_seconds(&site->rules));

    us_path scratch = {0};
    double longest = 0;
    bool ok = true;
    for (int i = site->first; ok && i < site->first + site->count; i++) {
        const us_run *run = &study->runs[i];
        if (used && !used[i])
            continue;
        us_signature *signature = &evidence->signatures[evidence->run_count];
        players[evidence->run_count++] = run->player;
        ok = us_ground_read(&ground, &run->path, run->ending == US_ENDING_FINISHED, &scratch,
                            signature, error) ||
             US_FAIL_AT(error, "%s: run \"%s\"", run->source, run->name);
        evidence->some_gave_up |= signature->value[US_SIGN_GAVE_UP] > 0;
        double seconds = fmin(us_path_duration(&run->path), site->rules.time_limit);
        evidence->mean_seconds += (seconds - evidence->mean_seconds) / evidence->run_count;
        ground.count++;
        ground.mean_seconds += (seconds - ground.mean_seconds) / ground.count;
        longest = fmax(longest, seconds);
    }
    us_path_free(&scratch);
    ground.rules.time_limit = (float)fmin(site->rules.time_limit, 3 * longest + 10);
    if (ground.count > 0)
        evidence->grounds[evidence->ground_count++] = ground;
    return ok;
}

us_evidence *us_evidence_of(const us_study *study, const bool *used, us_pool *pool,
                            us_error *error) {
    us_evidence *evidence = US_NEW(pool, us_evidence, 1, error);
    const char **players = US_NEW(pool, const char *, study->run_count, error);
    if (!evidence || !players)
        return NULL;
    *evidence = (us_evidence){.rules = study->rules,
                              .grounds = US_NEW(pool, us_ground, study->site_count, error),
                              .signatures = US_NEW(pool, us_signature, study->run_count, error),
                              .player_of_run = US_NEW(pool, int, study->run_count, error)};
    bool ok = evidence->grounds && evidence->signatures && evidence->player_of_run;
    for (int i = 0; ok && i < study->site_count; i++)
        ok = study->sites[i].count == 0 ||
             add_ground(evidence, study, &study->sites[i], used, players, error);
    ok = ok && us_number_names(players, evidence->run_count, evidence->player_of_run,
                               &evidence->player_count, error);
    return ok ? evidence : NULL;
}
