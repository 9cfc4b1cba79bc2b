/*
 * Taking a batch's playtests through their runs. One loop goes over the runs of all levels, so that
 * many small levels keep every thread as busy as one large one.
 */
#include "lab/logs/table.h"
#include "lab/playtest/checks.h"
#include "lab/playtest/packed_run.h"
#include "lab/playtest/progress.h"
#include "lab/playtest/steps.h"
#include "lab/shards/merge.h"
#include "lab/shards/run.h"

#include <assert.h>
#include <stdlib.h>

/* So many runs, from `first_run` on, on each of some levels. A step of the loop is one run. */
typedef struct run_range {
    int first_level, levels, first_run, runs;
} run_range;

typedef struct run_id {
    int level, run;
} run_id;

/* A run from when it is played until it is counted. */
typedef struct pending_run {
    us_run_record record;
    us_text rows, bytes; /* For runs.csv, and from a shard. */
} pending_run;

typedef struct run_loop {
    us_batch *batch;
    run_range range;
    pending_run *slots;
} run_loop;

static run_id run_at(const run_loop *loop, size_t step) {
    const run_range *r = &loop->range;
    return (run_id){r->first_level + (int)(step / r->runs), r->first_run + (int)(step % r->runs)};
}

/* The runs that were asked for are numbered first, level after level, and then any that checks add.
 */
static us_bot_name name_of(const us_batch *batch, run_id id) {
    const us_part *part = &batch->lineup.parts[batch->levels[id.level].test->part_of_run[id.run]];
    int asked = batch->options.runs, spare = us_batch_most_runs(batch) - asked;
    int before =
        id.run < asked ? id.level * asked : (batch->level_count - 1) * asked + id.level * spare;
    return us_bot_name_of(part->player.kind->name, before + id.run + 1);
}

static bool play_run(const us_batch *batch, run_id id, us_run_record *record, us_error *error) {
    return us_playtest_play(batch->levels[id.level].test, id.run, record, us_work_may_go_on,
                            &batch->options.call.work, error);
}

static bool play_and_pack(void *context, size_t step, int slot, us_text *out, us_error *error) {
    const run_loop *loop = context;
    if (!play_run(loop->batch, run_at(loop, step), &loop->slots[slot].record, error))
        return false;
    us_pack_run(&loop->slots[slot].record, out);
    return true;
}

/* Each shard's first run is played again, to show that it had the same bots and the same game. */
static bool read_from_shard(run_loop *loop, size_t step, int slot, us_error *error) {
    const us_merger *merge = loop->batch->options.call.merge;
    const us_goals *goals = &loop->batch->levels[run_at(loop, step).level].test->pacing.goals;
    pending_run *run = &loop->slots[slot];
    us_text again = {0};
    bool ok = us_merger_take(merge, step, &run->bytes, error);
    us_span bytes = {run->bytes.bytes, run->bytes.length};
    if (ok && step < merge->count)
        ok = play_and_pack(loop, step, slot, &again, error) && us_text_check(&again, error) &&
             (us_span_equals(bytes, (us_span){again.bytes, again.length}) ||
              us_merger_blame(merge, step, "played otherwise than this machine does", error));
    us_text_free(&again);
    return ok && (us_unpack_run(&run->record, bytes, goals) ||
                  us_merger_blame(merge, step, "is damaged", error));
}

void us_batch_make_rows(us_text *rows, const us_batch *batch, int level, int run,
                        const us_playthrough *played) {
    run_id id = {level, run};
    us_bot_name name = name_of(batch, id);
    us_run logged = {.name = name.text,
                     .player = name.text,
                     .level = batch->levels[id.level].entry->name,
                     .ending = played->finished ? US_ENDING_FINISHED : US_ENDING_UNFINISHED,
                     .path = played->path};
    us_runs_columns columns = {.finished = true, .heading = true};
    for (int i = 0; i < batch->level_count; i++)
        columns.z |= batch->levels[i].entry->level->scene != NULL;
    us_text_clear(rows);
    if (id.level == 0 && id.run == 0)
        us_runs_table_put_header(rows, columns);
    us_runs_table_put_run(rows, columns, &logged, batch->levels[id.level].entry->level);
}

/* Shards have only the runs that were asked for. A merge plays the others itself. */
static bool obtain_run(void *context, size_t step, int slot, us_error *error) {
    run_loop *loop = context;
    const us_playtest_options *options = &loop->batch->options;
    run_id id = run_at(loop, step);
    bool ok = options->call.merge && id.run < options->runs
                  ? read_from_shard(loop, step, slot, error)
                  : play_run(loop->batch, id, &loop->slots[slot].record, error);
    if (ok && loop->batch->writes_runs)
        us_batch_make_rows(&loop->slots[slot].rows, loop->batch, id.level, id.run,
                           &loop->slots[slot].record.playthrough);
    return ok;
}

static const char *keep_replay(us_batch *batch, run_id id, const us_run_record *record,
                               us_error *error) {
    us_batch_level *level = &batch->levels[id.level];
    const us_playthrough *played = &record->playthrough;
    us_bot_name name = name_of(batch, id);
    us_replay run = {name.text,
                     id.run,
                     level->test->part_of_run[id.run],
                     played->finished,
                     played->path,
                     played->found_at,
                     played->turns,
                     played->turn_count};
    return us_replays_keep(&level->bot_replays, &run, level->result->target_count,
                           &batch->inputs.pool, error);
}

/* A shard does not keep when doors opened, but the run's seed gives that again. */
static bool recall_turns(const us_batch *batch, run_id id, us_run_record *record, us_error *error) {
    const us_level *level = batch->levels[id.level].entry->level;
    return !batch->options.call.merge || level->door_count == 0 ||
           us_logic_is_empty(&level->logic) || play_run(batch, id, record, error);
}

static bool count_run(void *context, size_t step, int slot, us_error *error) {
    const run_loop *loop = context;
    us_batch *batch = loop->batch;
    run_id id = run_at(loop, step);
    us_batch_level *level = &batch->levels[id.level];
    pending_run *run = &loop->slots[slot];
    us_playtest_count(level->test, id.run, &run->record);
    return (!batch->writes_runs ||
            us_output_write(&batch->output, US_PLAYTEST_RUNS, &run->rows, error)) &&
           (!us_replays_want(&level->bot_replays, level->test->part_of_run[id.run]) ||
            (recall_turns(batch, id, &run->record, error) &&
             keep_replay(batch, id, &run->record, error)));
}

static bool open_loop(run_loop *loop, us_batch *batch, run_range range, us_error *error) {
    *loop =
        (run_loop){batch, range,
                   us_alloc(us_loop_slots(&batch->options.call.work), sizeof(pending_run), error)};
    return loop->slots != NULL;
}

static void close_loop(run_loop *loop) {
    for (int i = 0; loop->slots && i < us_loop_slots(&loop->batch->options.call.work); i++) {
        us_run_record_free(&loop->slots[i].record);
        us_text_free(&loop->slots[i].rows);
        us_text_free(&loop->slots[i].bytes);
    }
    free(loop->slots);
}

static run_range asked_range(const us_batch *batch) {
    return (run_range){0, batch->level_count, 0, batch->options.runs};
}

static bool play_range(us_batch *batch, const us_work *work, const char *label, run_range range,
                       us_error *error) {
    run_loop loop;
    us_loop steps = {label, (size_t)range.levels * range.runs, &loop, obtain_run, count_run};
    bool ok = open_loop(&loop, batch, range, error) && us_loop_run(work, &steps, error);
    close_loop(&loop);
    for (int i = range.first_level; ok && i < range.first_level + range.levels; i++)
        us_playtest_sum_up(batch->levels[i].test);
    return ok;
}

bool us_batch_play(us_batch *batch, us_error *error) {
    const us_merger *merge = batch->options.call.merge;
    size_t steps = (size_t)batch->level_count * batch->options.runs;
    us_batch_progress progress;
    return (!merge || us_merger_check_job(merge, batch->inputs.read, steps, error)) &&
           us_batch_progress_start(&progress, batch, error) &&
           play_range(batch, &progress.work, merge ? "Merging" : "Playing", asked_range(batch),
                      error);
}

bool us_batch_play_more(us_batch *batch, int runs, us_error *error) {
    assert(batch->level_count == 1);
    int played = batch->levels->result->runs_played;
    run_range more = {0, 1, played, US_MIN(runs, batch->options.runs - played)};
    return play_range(batch, &batch->options.call.work, "Trying an edit", more, error);
}

bool us_batch_settle_checks(us_batch *batch, int first, int count, us_error *error) {
    for (;;) {
        bool close = false;
        for (int i = first; i < first + count; i++)
            close |= us_batch_judge(batch, &batch->levels[i]);
        int played = batch->levels[first].result->runs_played,
            left = us_batch_most_runs(batch) - played;
        if (!close || left == 0)
            return true;
        run_range more = {first, count, played, US_MIN(played, left)};
        if (!us_batch_check_disk(batch, first, count, more.runs, error) ||
            !play_range(batch, &batch->options.call.work, "Settling a close check", more, error))
            return false;
    }
}

/* No run was kept for a finding's sake, but a seed gives any of them again. */
static bool keep_examples(us_batch *batch, int index, us_run_record *record, us_error *error) {
    us_batch_level *level = &batch->levels[index];
    const us_playtest_summary *result = level->result;
    level->examples = US_NEW(&batch->inputs.pool, const char *, result->finding_count, error);
    for (int i = 0; level->examples && i < result->finding_count; i++) {
        run_id id = {index, result->findings[i]->example};
        level->examples[i] = us_replays_name(&level->bot_replays, id.run);
        if (!level->examples[i] && play_run(batch, id, record, error))
            level->examples[i] = keep_replay(batch, id, record, error);
        if (!level->examples[i])
            return false;
    }
    return level->examples != NULL;
}

bool us_batch_keep_examples(us_batch *batch, us_error *error) {
    us_run_record record = {0};
    bool ok = true;
    for (int i = 0; ok && i < batch->level_count; i++)
        ok = keep_examples(batch, i, &record, error);
    us_run_record_free(&record);
    return ok;
}

bool us_batch_play_shard(us_batch *batch, us_error *error) {
    const us_playtest_options *options = &batch->options;
    run_loop loop;
    us_shard_plan plan = {options->shard, batch->inputs.read,
                          (size_t)batch->level_count * options->runs, "run", NULL};
    if (!us_batch_check_disk(batch, 0, batch->level_count, options->runs, error))
        return false;
    bool ok = open_loop(&loop, batch, asked_range(batch), error) &&
              us_shard_play(&options->call, &options->call.work, plan, play_and_pack, &loop, error);
    close_loop(&loop);
    return ok;
}
