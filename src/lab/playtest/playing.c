/* Playing a playtest's levels. A run is written and tallied as it ends, and then forgotten. */
#include "lab/logs/table.h"
#include "lab/platform/machine.h"
#include "lab/playtest/playtest.h"
#include "lab/playtest/run_record.h"
#include "lab/shards/merge.h"
#include "runtime/base/random.h"
#include "runtime/playtest/outcome.h"

static const us_runs_columns columns = {.finished = true, .heading = true};

/* So many runs, from `first_run` on, on each of some levels. A step of it is one run. */
typedef struct batch {
    int first_level, levels, first_run, runs;
} batch;

typedef struct run_id {
    int level, run;
} run_id;

typedef struct rehearsal {
    us_playtest *playtest;
    int most_runs; /* On any level. */
    batch batch;
    int *part_of_run;
    us_tally **tallies;
    us_take *takes;
} rehearsal;

static run_id run_at(const rehearsal *s, size_t step) {
    const batch *b = &s->batch;
    return (run_id){b->first_level + (int)(step / b->runs), b->first_run + (int)(step % b->runs)};
}

/* Every level gets the same players, so it plays the same under any name and in any company. */
static bool play_run(const rehearsal *s, run_id id, us_take *t, us_error *error) {
    const us_playtest_options *options = &s->playtest->options;
    const us_level_result *level = &s->playtest->levels[id.level];
    const us_level_entry *entry = level->entry;
    us_playthrough_plan plan = {.level = entry->level,
                                .rules = &entry->rules,
                                .player = s->playtest->lineup.parts[s->part_of_run[id.run]].player,
                                .seed = us_seed_for(options->styles.seed, id.run),
                                .may_go_on = us_work_may_go_on,
                                .context = &options->call.work};
    /* In a fast game the logged samples are so far apart that a run would jump over a doorway. */
    bool fast = entry->rules.move == US_MOVE_FREE && entry->rules.speed > 4;
    t->playthrough.detail = fast ? &t->detail : NULL;
    return us_playthrough_play(&plan, &t->playthrough, error) &&
           us_footprint_trace(&t->footprint, level->tiling, &level->census.gaps,
                              fast ? &t->detail : &t->playthrough.path, t->playthrough.found_at,
                              error);
}

static bool pack_run(void *context, size_t step, int slot, us_text *out, us_error *error) {
    const rehearsal *s = context;
    if (!play_run(s, run_at(s, step), &s->takes[slot], error))
        return false;
    us_take_pack(&s->takes[slot], out);
    return true;
}

/* Each shard's first run is played again, to show that it had the same bots and the same game. */
static bool recall_run(const rehearsal *s, size_t step, int slot, us_error *error) {
    const us_merger *merge = s->playtest->options.call.merge;
    us_take *t = &s->takes[slot];
    us_text again = {0};
    bool ok = us_merger_take(merge, step, &t->bytes, error);
    us_span bytes = {t->bytes.bytes, t->bytes.length};
    if (ok && step < merge->count)
        ok = pack_run((void *)s, step, slot, &again, error) && us_text_check(&again, error) &&
             (us_span_equals(bytes, (us_span){again.bytes, again.length}) ||
              us_merger_blame(merge, step, "played otherwise than this machine does", error));
    us_text_free(&again);
    return ok && (us_take_unpack(t, bytes, s->playtest->levels[run_at(s, step).level].tiling) ||
                  us_merger_blame(merge, step, "is damaged", error));
}

/* The runs that were asked for are numbered first, level after level, and then any that checks add.
 */
static void name_run(const rehearsal *s, run_id id, us_take *t) {
    const us_part *part = &s->playtest->lineup.parts[s->part_of_run[id.run]];
    int asked = s->playtest->options.runs, spare = s->most_runs - asked;
    int before = id.run < asked ? id.level * asked
                                : (s->playtest->level_count - 1) * asked + id.level * spare;
    t->name = us_bot_name_of(part->player.kind->name, before + id.run + 1);
}

/* Shards have only the runs that were asked for. A merge plays the others itself. */
static bool obtain_run(void *context, size_t step, int slot, us_error *error) {
    const rehearsal *s = context;
    const us_playtest_options *options = &s->playtest->options;
    run_id id = run_at(s, step);
    us_take *t = &s->takes[slot];
    if (!(options->call.merge && id.run < options->runs ? recall_run(s, step, slot, error)
                                                        : play_run(s, id, t, error)))
        return false;
    name_run(s, id, t);
    if (options->input.versions)
        return true;
    us_run logged = {.name = t->name.text,
                     .player = t->name.text,
                     .level = s->playtest->levels[id.level].entry->name,
                     .ending = t->playthrough.finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                     .path = t->playthrough.path};
    us_text_clear(&t->rows);
    if (id.level == 0 && id.run == 0)
        us_runs_table_put_header(&t->rows, columns);
    us_runs_table_put_run(&t->rows, columns, &logged);
    return true;
}

static us_result result_of(const rehearsal *s, int run, const us_take *t) {
    return (us_result){t->name.text,
                       run,
                       s->part_of_run[run],
                       &t->playthrough.path,
                       t->playthrough.finished,
                       t->playthrough.found_at};
}

static bool keep_run(void *context, size_t step, int slot, us_error *error) {
    const rehearsal *s = context;
    us_playtest *playtest = s->playtest;
    run_id id = run_at(s, step);
    const us_take *t = &s->takes[slot];
    us_result result = result_of(s, id.run, t);
    us_census_add(&playtest->levels[id.level].census, &t->footprint, result.group, result.finished);
    return (playtest->options.input.versions ||
            us_output_write(&playtest->output, US_PLAYTEST_RUNS, &t->rows, error)) &&
           us_tally_add(s->tallies[id.level], &result, error);
}

static bool play_batch(rehearsal *s, const char *label, batch b, us_error *error) {
    us_playtest *playtest = s->playtest;
    us_loop loop = {label, (size_t)b.levels * b.runs, s, obtain_run, keep_run};
    s->batch = b;
    bool ok = us_loop_run(&playtest->options.call.work, &loop, error);
    for (int i = b.first_level; ok && i < b.first_level + b.levels; i++)
        ok = (playtest->levels[i].bots =
                  us_figures_of(s->tallies[i], &playtest->inputs.pool, error)) != NULL;
    return ok;
}

/* Two versions get their further runs together, to stay in pairs. */
static bool settle_checks(rehearsal *s, int index, us_error *error) {
    const us_level_result *level = &s->playtest->levels[index];
    bool ok = true, paired = s->playtest->options.input.versions;
    while (ok && us_playtest_judge(s->playtest, level) && level->census.runs < s->most_runs) {
        int played = level->census.runs;
        batch more = {paired ? 0 : index, paired ? 2 : 1, played,
                      US_MIN(played, s->most_runs - played)};
        ok = play_batch(s, "Settling a close check", more, error);
    }
    return ok;
}

/* No run was kept for a finding's sake, but a seed gives any of them again. */
static bool replay_findings(rehearsal *s, int index, us_error *error) {
    const double lead_in = 2; /* Beats. */
    us_level_result *level = &s->playtest->levels[index];
    us_take *t = &s->takes[0];
    for (int i = 0; i < level->findings.count; i++) {
        const us_finding *finding = &level->findings.of[i];
        run_id id = {index, finding->example};
        if (!play_run(s, id, t, error))
            return false;
        name_run(s, id, t);
        us_result result = result_of(s, id.run, t);
        double when = finding->slot < 0 ? INFINITY : t->footprint.when[finding->slot];
        level->remarks[i].time =
            isinf(when) ? 0 : fmax(when - lead_in * us_beat_seconds(&level->entry->rules), 0);
        level->remarks[i].run = us_tally_show(s->tallies[index], &result, error);
        if (!level->remarks[i].run)
            return false;
    }
    return true;
}

static const us_figures *people_figures(us_inputs *inputs, const us_level_result *level,
                                        us_error *error) {
    const us_dataset *dataset = &inputs->dataset;
    const us_level_entry *entry = level->entry;
    us_tally *tally = us_tally_create(level->tiling, entry->count, &inputs->pool, error);
    for (int i = entry->first; tally && i < entry->first + entry->count; i++) {
        const us_run *run = &dataset->runs[i];
        float found_at[US_MOST_TARGETS];
        us_result result = {run->name,
                            i - entry->first,
                            dataset->styles->of_run[i],
                            &run->path,
                            us_run_outcome(entry->level, &entry->rules, run, found_at),
                            found_at};
        if (!us_tally_add(tally, &result, error))
            return NULL;
    }
    return tally ? us_figures_of(tally, &inputs->pool, error) : NULL;
}

static bool sum_up(rehearsal *s, int index, us_error *error) {
    us_playtest *playtest = s->playtest;
    us_inputs *inputs = &playtest->inputs;
    us_level_result *level = &playtest->levels[index];
    const us_tally *bots = s->tallies[index];
    int targets = bots->level->target_count;
    level->parts =
        US_NEW(&inputs->pool, us_arrivals, (size_t)playtest->lineup.count * (targets + 1), error);
    if (level->entry->count > 0)
        level->people = people_figures(inputs, level, error);
    bool ok = level->parts && (level->people || level->entry->count == 0);
    for (int part = 0; part < playtest->lineup.count; part++)
        for (int target = US_THE_FINISH; ok && target < targets; target++)
            ok = us_arrivals_of(bots, part, target, us_part_arrivals(level, part, target),
                                &inputs->pool, error);
    return ok && us_findings_of(bots, &level->census, &level->findings, error) &&
           (playtest->options.input.versions || replay_findings(s, index, error));
}

static bool prepare(rehearsal *s, us_playtest *playtest, us_error *error) {
    int runs = playtest->options.runs;
    *s = (rehearsal){.playtest = playtest,
                     .most_runs =
                         playtest->check_count > 0 ? US_MAX(runs, US_MOST_RUNS_FOR_A_CHECK) : runs,
                     .batch = {0, playtest->level_count, 0, runs}};
    us_pool *pool = &playtest->inputs.pool;
    double bytes = 0;
    for (int i = 0; i < playtest->level_count; i++)
        bytes += us_tally_bytes(playtest->levels[i].entry->level, s->most_runs);
    if (!us_machine_check_memory(bytes, "keeping the figures of so many runs", error))
        return false;
    s->part_of_run = US_NEW(pool, int, s->most_runs, error);
    s->tallies = US_NEW(pool, us_tally *, playtest->level_count, error);
    s->takes = US_NEW(pool, us_take, us_loop_slots(&playtest->options.call.work), error);
    if (!s->part_of_run || !s->tallies || !s->takes)
        return false;
    us_lineup_deal(&playtest->lineup, s->most_runs, s->part_of_run);
    for (int i = 0; i < playtest->level_count; i++) {
        us_level_result *level = &playtest->levels[i];
        s->tallies[i] = us_tally_create(level->tiling, s->most_runs, pool, error);
        if (!s->tallies[i] ||
            !us_census_create(&level->census, level->tiling, playtest->lineup.count, s->most_runs,
                              pool, error) ||
            !us_work_may_go_on(&playtest->options.call.work, error))
            return false;
    }
    return true;
}

static void free_takes(rehearsal *s) {
    for (int slot = 0; s->takes && slot < us_loop_slots(&s->playtest->options.call.work); slot++)
        us_take_free(&s->takes[slot]);
}

bool us_playtest_play(us_playtest *playtest, us_error *error) {
    const us_playtest_options *options = &playtest->options;
    size_t steps = (size_t)playtest->level_count * options->runs;
    rehearsal s = {0};
    bool ok = (!options->call.merge ||
               us_merger_check_job(options->call.merge, playtest->inputs.read, steps, error)) &&
              prepare(&s, playtest, error) &&
              play_batch(&s, options->call.merge ? "Merging" : "Playing", s.batch, error);
    for (int i = 0; ok && i < playtest->level_count; i++)
        ok = settle_checks(&s, i, error);
    for (int i = 0; ok && i < playtest->level_count; i++)
        ok = sum_up(&s, i, error);
    free_takes(&s);
    return ok;
}

bool us_playtest_play_shard(us_playtest *playtest, us_error *error) {
    const us_playtest_options *options = &playtest->options;
    rehearsal s;
    us_share_plan plan = {options->shard, playtest->inputs.read,
                          (size_t)playtest->level_count * options->runs, "run", NULL};
    bool ok = prepare(&s, playtest, error) &&
              us_share_play(&options->call, &options->call.work, plan, pack_run, &s, error);
    free_takes(&s);
    return ok;
}
