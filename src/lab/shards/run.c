#include "lab/shards/run.h"

#include "lab/page/words.h"

#include <stdlib.h>
#include <string.h>

static bool check_text(const char *text, us_error *error) {
    return !text || us_is_utf8(us_span_of(text)) ||
           US_FAIL(error, US_PARAM "shard: %s is not UTF-8; rename it", text);
}

/* Such words as "none" and "auto" stand where a path may. */
static bool is_path(const us_word *word) {
    return word->may_be_path && us_exists(word->value);
}

/* What a database has not yet taken in from its log is part of it. */
static bool add_file(us_shard_run *run, us_paths *files, const char *path, us_error *error) {
    if (!us_exists(path) || us_is_folder(path))
        return true;
    if (!us_is_file(path))
        return US_FAIL(error, "%s: " US_PARAM "shard cannot read a pipe twice; write it to a file",
                       path);
    for (int i = 0; i < files->count; i++)
        if (strcmp(files->items[i], path) == 0)
            return true;
    size_t size = strlen(path) + sizeof "-wal";
    char *log = US_NEW(&run->pool, char, size, error);

    if (!log || !check_text(path, error))
        return false;
    snprintf(log, size, "%s-wal", path);
    files->items[files->count++] = path;
    if (us_is_file(log) && us_status_of(log).size > 0)
        files->items[files->count++] = log;
    return true;
}

static bool list_files(us_shard_run *run, us_error *error) {
    us_paths read = run->plan.files, *files = &run->plan.files;
    *files = (us_paths){US_NEW(&run->pool, const char *, 2 * (size_t)read.count, error), 0};
    bool ok = files->items != NULL;
    for (int i = 0; ok && i < read.count; i++)
        ok = !read.items[i] || add_file(run, files, read.items[i], error);
    return ok;
}

static bool begin(us_shard_run *run, us_error *error) {
    const us_call *call = run->call;
    json_t *words = json_array(), *files = json_array();
    bool ok = true;
    for (const us_word *word = call->words; ok && word < call->words + call->word_count; word++)
        if (!word->is_local && (ok = check_text(word->value, error)))
            words = us_json_push(words,
                                 json_pack("[s? s? b]", word->option, word->value, is_path(word)));
    for (int i = 0; ok && i < run->plan.files.count; i++) {
        json_t *hash = us_file_hash(run->plan.files.items[i], error);
        ok = hash != NULL;
        files = us_json_push(files, json_pack("[s o]", run->plan.files.items[i], hash));
    }
    json_t *header = json_pack("{ss ss sI so so sO?}", "release", US_VERSION, "command",
                               call->command, "steps", (json_int_t)run->plan.steps, "words", words,
                               "files", files, "facts", run->plan.facts);
    if (!ok)
        json_decref(header);
    return ok && us_shard_begin(&run->writer, call->output, run->plan.shard, header,
                                run->plan.files, error);
}

static bool copy_files(us_shard_run *run, us_error *error) {
    us_text record = {0};
    bool ok = true;
    for (int i = 0; ok && i < run->plan.files.count; i++) {
        us_span bytes;
        ok = us_map_file(run->plan.files.items[i], &bytes, error) &&
             us_shard_record(&record, -1 - i, bytes, error) &&
             us_shard_add(&run->writer, &record, error);
        us_unmap_file(&bytes);
    }
    us_text_free(&record);
    return ok;
}

bool us_shard_run_open(us_shard_run *run, const us_call *call, us_shard_plan plan,
                       us_error *error) {
    run->call = call;
    run->plan = plan;
    return list_files(run, error) && begin(run, error) &&
           (plan.shard.number > 1 || copy_files(run, error));
}

bool us_shard_run_add(us_shard_run *run, const us_text *record, us_error *error) {
    run->played++;
    return us_shard_add(&run->writer, record, error);
}

bool us_shard_run_deliver(us_shard_run *run, us_error *error) {
    const us_call *call = run->call;
    us_text out = {0};
    if (call->format == US_AS_JSON)
        us_json_write(&out,
                      json_pack("{si si si si}", "format_version", 1, "shard",
                                run->plan.shard.number, "of", run->plan.shard.count, "played",
                                run->played),
                      true);
    else if (call->format == US_AS_CSV)
        us_text_print(&out, "shard,of,played\n%d,%d,%d\n", run->plan.shard.number,
                      run->plan.shard.count, run->played);
    else if (!call->quiet)
        us_text_print(&out,
                      "Shard %d of %d played %s, and is %s.\n"
                      "When all are done, \"understudy merge\" joins them.\n",
                      run->plan.shard.number, run->plan.shard.count,
                      us_counted(run->played, run->plan.noun).text, run->writer.output.files->path);
    bool ok = us_work_may_go_on(&call->work, error) && us_shard_commit(&run->writer, error) &&
              us_print(call->results, &out, error);
    us_text_free(&out);
    return ok;
}

void us_shard_run_close(us_shard_run *run) {
    us_output_close(&run->writer.output);
    json_decref(run->plan.facts);
    us_pool_free(&run->pool);
}

typedef struct packing {
    us_shard_run run;
    us_step_packer *pack;
    void *context;
    us_text *records; /* By slot. */
} packing;

static bool pack_step(void *context, size_t index, int slot, us_error *error) {
    const packing *p = context;
    size_t step = us_shard_step(p->run.plan.shard, index);
    us_text content = {0};
    bool ok = p->pack(p->context, step, slot, &content, error) && us_text_check(&content, error) &&
              us_shard_record(&p->records[slot], (int64_t)step,
                              (us_span){content.bytes, content.length}, error);
    us_text_free(&content);
    return ok;
}

static bool write_step(void *context, size_t index, int slot, us_error *error) {
    (void)index;
    packing *p = context;
    return us_shard_run_add(&p->run, &p->records[slot], error);
}

bool us_shard_play(const us_call *call, const us_work *work, us_shard_plan plan,
                   us_step_packer *pack, void *context, us_error *error) {
    packing p = {.pack = pack, .context = context};
    us_loop loop = {"Playing", us_shard_size(plan.shard, plan.steps), &p, pack_step, write_step};
    bool ok = us_shard_run_open(&p.run, call, plan, error) &&
              (p.records = US_NEW(&p.run.pool, us_text, us_loop_slots(work), error)) &&
              us_loop_run(work, &loop, error) && us_shard_run_deliver(&p.run, error);
    for (int slot = 0; p.records && slot < us_loop_slots(work); slot++)
        us_text_free(&p.records[slot]);
    us_shard_run_close(&p.run);
    return ok;
}
