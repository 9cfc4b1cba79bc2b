#include "lab/programs/external_bot.h"

#include "lab/platform/loop.h"
#include "lab/platform/sandbox/core.h"
#include "lab/programs/program.h"
#include "lab/programs/submission.h"

#include <stdio.h>
#include <string.h>

enum { LINES_SHOWN = 20 };

typedef struct build_list {
    us_external_bot *externals;
    const us_sandbox *sandbox;
} build_list;

/* The kernel would say only that the script itself is not there. */
static bool check_script(const us_tree_item *item, us_error *problem) {
    if (!item)
        return true;
    us_span text = item->content;
    if (us_span_starts(text, "MZ") || us_span_starts(text, "\xcf\xfa\xed\xfe"))
        return US_FAIL(problem,
                       "\"%s\" is a program for Windows or macOS; hand in its source, with a "
                       "\"build\" that compiles it",
                       item->path);
    if (!us_span_starts(text, "#!"))
        return true;
    us_span line = us_span_from(us_span_take(&text, '\n'), 2), word = us_span_word(&line);
    char path[256];
    snprintf(path, sizeof path, "%.*s", (int)word.length, word.bytes);
    return *path != '/' || us_may_run(path) ||
           US_FAIL(problem,
                   "the first line of \"%s\" names %s, which is not installed here; try such as "
                   "#!/usr/bin/env python3",
                   item->path, path);
}

/* Folders go by number, as a program can see its own folder's path. */
static bool unpack(us_external_bot *external, int number, us_sandbox *sandbox, us_error *error) {
    us_submission submission = {0};
    char name[16];
    snprintf(name, sizeof name, "%d", number);
    external->unfit = !us_submission_read(&submission, external->path, &external->problem) ||
                      !check_script(us_submission_find(&submission, "build"), &external->problem) ||
                      !check_script(us_submission_find(&submission, "run"), &external->problem);
    external->digest = submission.digest;
    external->builds = !external->unfit && us_submission_find(&submission, "build");
    bool ok =
        (external->folder = us_join_path(sandbox->folder.path, name, &sandbox->pool, error)) &&
        us_tree_add(sandbox->folder.path, &(us_tree_item){name, US_ITEM_FOLDER, {0}},
                    sandbox->owner, error);
    for (size_t i = 0; ok && !external->unfit && i < submission.count; i++)
        ok = us_tree_add(external->folder, &submission.items[i], sandbox->owner, error);
    us_submission_free(&submission);
    return ok;
}

static bool build(void *context, size_t index, int slot, us_error *error) {
    (void)slot;
    const build_list *in = context;
    us_external_bot *external = &in->externals[index];
    if (!external->builds)
        return true;
    us_program program;
    us_core core = us_core_take();
    bool ok = us_program_start(&program, in->sandbox,
                               &(us_launch){external->folder, "./build", true}, error);
    char run[US_PATH_SIZE];
    snprintf(run, sizeof run, "%s/run", external->folder);
    bool built = ok && us_program_finish(&program, in->sandbox->limits.build);
    us_file_kind kind = us_status_of_name(run).kind;
    if (ok && !built)
        external->unfit =
            !US_FAIL(&external->problem, "its build failed: %s", program.reason.message);
    else if (ok && (kind == US_KIND_NONE || kind == US_KIND_FOLDER))
        external->unfit =
            !US_FAIL(&external->problem, "it has no file called \"run\", even after its build");
    else if (ok && kind == US_KIND_FILE)
        us_make_runnable(run);
    us_text_put(&external->log, us_text_string(&program.errors));
    us_program_free(&program);
    us_core_leave(&core);
    return ok && us_work_may_go_on(in->sandbox->work, error);
}

/* All are written before any runs, as a file cannot be run while a child of another thread holds it
 * open. */
bool us_external_bots_prepare(us_external_bot *externals, int count, us_sandbox *sandbox,
                              us_error *error) {
    for (int i = 0; i < count; i++)
        if (!us_work_may_go_on(sandbox->work, error) ||
            (externals[i].path && !unpack(&externals[i], i, sandbox, error)))
            return false;
    return us_loop_run(
        sandbox->work,
        &(us_loop){"Building", count, &(build_list){externals, sandbox}, build, NULL}, error);
}

void us_external_bots_free(us_external_bot *externals, int count) {
    for (int i = 0; i < count; i++)
        us_text_free(&externals[i].log);
}

void us_warn_of_output(const us_work *work, const char *name, const us_text *output) {
    us_lines lines = {us_span_of(us_text_string(output)), 0}, counted = lines;
    for (us_span line; us_next_line(&counted, &line);)
        continue;
    for (us_span line; us_next_line(&lines, &line);)
        if (lines.number > counted.number - LINES_SHOWN)
            us_warn(work, "%s printed: %.*s", name, (int)line.length, line.bytes);
}

bool us_external_bot_require(const us_external_bot *external, const us_work *work,
                             us_error *error) {
    if (!external->unfit)
        return true;
    us_warn_of_output(work, external->path, &external->log);
    return US_FAIL(error, "%s: %s", external->path, external->problem.message);
}
