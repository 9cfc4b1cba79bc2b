/* Playing a playtest's levels. A run is written and tallied as it ends, and then forgotten. */
#include "lab/analysis/outcome.h"
#include "lab/formats/runs/table.h"
#include "lab/jobs/playtest/playtest.h"
#include "lab/jobs/playtest/take.h"
#include "lab/jobs/shards/merge.h"
#include "lab/parallel/machine.h"
#include "runtime/base/random.h"

static const us_runs_columns columns = {.finished = true, .heading = true};

typedef struct rehearsal {
    us_playtest *playtest;
    int runs; /* On each level. */
    int *part_of_run;
    us_tally **tallies;
    us_take *takes;
} rehearsal;

static bool play_run(const rehearsal *s, size_t index, int slot, us_error *error) {
    const us_request *request = &s->playtest->request;
    const us_study *study = &s->playtest->material.study;
    const us_site *site = &study->sites[index / s->runs];
    size_t run = index % s->runs;
    us_take *t = &s->takes[slot];
    /* Each level gets players of its own, by its name, so that it plays the same in any company.
     * Two versions of one get the same players. */
    uint64_t seed = request->study.seed;
    for (const char *c = site->name; *c && !request->versions; c++)
        seed = us_seed_for(seed, (unsigned char)*c);
    us_playthrough_plan plan = {.level = site->level,
                                .rules = &site->rules,
                                .player = s->playtest->lineup.parts[s->part_of_run[run]].player,
                                .seed = us_seed_for(seed, run),
                                .may_go_on = us_work_may_go_on,
                                .context = &request->work};
    /* In a fast game the logged samples are so far apart that a run would jump over a doorway. */
    bool fast = site->rules.move == US_MOVE_FREE && site->rules.speed > 4;
    t->playthrough.detail = fast ? &t->detail : NULL;
    return us_playthrough_play(&plan, &t->playthrough, error) &&
           us_footprint_trace(&t->footprint, &s->tallies[index / s->runs]->heat, &site->rules,
                              fast ? &t->detail : &t->playthrough.path, t->playthrough.found_at,
                              error);
}

static bool pack_run(void *context, size_t index, int slot, us_text *out, us_error *error) {
    const rehearsal *s = context;
    if (!play_run(s, index, slot, error))
        return false;
    us_take_pack(&s->takes[slot], out);
    return true;
}

/* Each shard's first run is played again, to show that it had the same bots and the same game. */
static bool recall_run(const rehearsal *s, size_t index, int slot, us_error *error) {
    const us_merger *merge = s->playtest->request.merge;
    const us_tally *tally = s->tallies[index / s->runs];
    us_take *t = &s->takes[slot];
    us_text again = {0};
    bool ok = us_merger_take(merge, index, &t->bytes, error);
    us_span bytes = {t->bytes.bytes, t->bytes.length};
    if (ok && index < merge->count)
        ok = pack_run((void *)s, index, slot, &again, error) && us_text_check(&again, error) &&
             (us_span_equals(bytes, (us_span){again.bytes, again.length}) ||
              us_merger_blame(merge, index, "played otherwise than this machine does", error));
    us_text_free(&again);
    return ok && (us_take_unpack(t, bytes, &tally->heat, tally->rules) ||
                  us_merger_blame(merge, index, "is damaged", error));
}

static void name_run(const rehearsal *s, size_t index, us_take *t) {
    const us_part *part = &s->playtest->lineup.parts[s->part_of_run[index % s->runs]];
    t->name = us_bot_name_of(part->player.kind->name, (int)index + 1);
}

static bool obtain_run(void *context, size_t index, int slot, us_error *error) {
    const rehearsal *s = context;
    const us_request *request = &s->playtest->request;
    us_take *t = &s->takes[slot];
    if (!(request->merge ? recall_run : play_run)(s, index, slot, error))
        return false;
    name_run(s, index, t);
    if (request->versions)
        return true;
    us_run logged = {.name = t->name.text,
                     .player = t->name.text,
                     .level = s->playtest->material.study.sites[index / s->runs].name,
                     .ending = t->playthrough.finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                     .path = t->playthrough.path};
    us_text_clear(&t->rows);
    if (index == 0)
        us_runs_table_put_header(&t->rows, columns);
    us_runs_table_put_run(&t->rows, columns, &logged);
    return true;
}

static us_result result_of(const rehearsal *s, size_t index, const us_take *t) {
    int run = (int)(index % s->runs);
    return (us_result){t->name.text,
                       run,
                       s->part_of_run[run],
                       &t->playthrough.path,
                       t->playthrough.finished,
                       t->playthrough.found_at};
}

static bool keep_run(void *context, size_t index, int slot, us_error *error) {
    const rehearsal *s = context;
    us_playtest *playtest = s->playtest;
    const us_take *t = &s->takes[slot];
    us_result result = result_of(s, index, t);
    us_census_add(&playtest->levels[index / s->runs].census, &t->footprint, result.group);
    return (playtest->request.versions ||
            us_output_write(&playtest->output, US_PLAYTEST_RUNS, &t->rows, error)) &&
           us_tally_add(s->tallies[index / s->runs], &result, error);
}

/* No run was kept for a finding's sake, but a seed gives any of them again. */
static bool replay_findings(rehearsal *s, int index, us_error *error) {
    const double lead_in = 2; /* Beats. */
    us_level_result *level = &s->playtest->levels[index];
    for (int i = 0; i < level->findings.count; i++) {
        const us_finding *finding = &level->findings.of[i];
        size_t run = (size_t)index * s->runs + finding->example;
        if (!play_run(s, run, 0, error))
            return false;
        name_run(s, run, &s->takes[0]);
        us_result result = result_of(s, run, &s->takes[0]);
        double when = s->takes[0].footprint.when[finding->event][finding->tile];
        level->remarks[i].time =
            isinf(when) ? 0 : fmax(when - lead_in * us_beat_seconds(s->tallies[index]->rules), 0);
        level->remarks[i].run = us_tally_show(s->tallies[index], &result, error);
        if (!level->remarks[i].run)
            return false;
    }
    return true;
}

static const us_figures *people_figures(us_material *material, const us_site *site,
                                        us_error *error) {
    const us_study *study = &material->study;
    us_tally *tally =
        us_tally_create(site->level, &site->rules, site->count, &material->pool, error);
    for (int i = site->first; tally && i < site->first + site->count; i++) {
        const us_run *run = &study->runs[i];
        float found_at[US_MOST_TARGETS];
        us_result result = {run->name,
                            i - site->first,
                            study->styles->of_run[i],
                            &run->path,
                            us_run_outcome(site->level, &site->rules, run, found_at),
                            found_at};
        if (!us_tally_add(tally, &result, error))
            return NULL;
    }
    return tally ? us_figures_of(tally, &material->pool, error) : NULL;
}

static bool sum_up(rehearsal *s, int index, us_error *error) {
    us_playtest *playtest = s->playtest;
    us_material *material = &playtest->material;
    us_level_result *level = &playtest->levels[index];
    const us_tally *bots = s->tallies[index];
    int targets = bots->level->target_count;
    level->site = &material->study.sites[index];
    level->bots = us_figures_of(bots, &material->pool, error);
    level->parts =
        US_NEW(&material->pool, us_arrivals, (size_t)playtest->lineup.count * (targets + 1), error);
    if (level->site->count > 0)
        level->people = people_figures(material, level->site, error);
    bool ok = level->bots && level->parts && (level->people || level->site->count == 0);
    for (int part = 0; part < playtest->lineup.count; part++)
        for (int target = US_THE_FINISH; ok && target < targets; target++)
            ok = us_arrivals_of(bots, part, target, us_part_arrivals(level, part, target),
                                &material->pool, error);
    for (int run = 0; run < s->runs; run++)
        level->seen += level->census.seen_shares[run] / s->runs;
    return ok && us_findings_of(bots, &level->census, &level->findings, error) &&
           (playtest->request.versions || replay_findings(s, index, error));
}

static bool prepare(rehearsal *s, us_error *error) {
    us_playtest *playtest = s->playtest;
    const us_study *study = &playtest->material.study;
    us_pool *pool = &playtest->material.pool;
    double bytes = 0;
    for (int i = 0; i < playtest->level_count; i++)
        bytes += us_tally_bytes(study->sites[i].level, s->runs);
    if (!us_machine_check_memory(bytes, "keeping the figures of so many runs", error))
        return false;
    playtest->levels = US_NEW(pool, us_level_result, playtest->level_count, error);
    s->part_of_run = US_NEW(pool, int, s->runs, error);
    s->tallies = US_NEW(pool, us_tally *, playtest->level_count, error);
    s->takes = US_NEW(pool, us_take, us_loop_slots(&playtest->request.work), error);
    if (!playtest->levels || !s->part_of_run || !s->tallies || !s->takes)
        return false;
    us_lineup_deal(&playtest->lineup, s->runs, s->part_of_run);
    for (int i = 0; i < playtest->level_count; i++) {
        s->tallies[i] =
            us_tally_create(study->sites[i].level, &study->sites[i].rules, s->runs, pool, error);
        if (!s->tallies[i] || !us_census_create(&playtest->levels[i].census, &s->tallies[i]->heat,
                                                playtest->lineup.count, s->runs, pool, error))
            return false;
    }
    return true;
}

static void free_takes(rehearsal *s) {
    for (int slot = 0; s->takes && slot < us_loop_slots(&s->playtest->request.work); slot++)
        us_take_free(&s->takes[slot]);
}

bool us_playtest_play(us_playtest *playtest, us_error *error) {
    const us_request *r = &playtest->request;
    rehearsal s = {.playtest = playtest, .runs = r->runs};
    us_loop loop = {r->merge ? "Merging" : "Playing", (size_t)playtest->level_count * s.runs, &s,
                    obtain_run, keep_run};
    bool ok =
        (!r->merge || us_merger_check_job(r->merge, playtest->material.read, loop.count, error)) &&
        prepare(&s, error) && us_loop_run(&r->work, &loop, error);
    for (int i = 0; ok && i < playtest->level_count; i++)
        ok = sum_up(&s, i, error);
    free_takes(&s);
    return ok;
}

bool us_playtest_play_shard(us_playtest *playtest, us_error *error) {
    const us_request *r = &playtest->request;
    rehearsal s = {.playtest = playtest, .runs = r->runs};
    us_share_plan plan = {playtest->material.read, (size_t)playtest->level_count * s.runs, "run",
                          NULL};
    bool ok = prepare(&s, error) && us_share_play(r, &r->work, plan, pack_run, &s, error);
    free_takes(&s);
    return ok;
}
