/* understudy merge: the command that the shards were given, run again on their results. */
#include "lab/shards/merge.h"
#include "cli/arguments.h"
#include "lab/command/command.h"
#include "lab/league/options.h"
#include "lab/shards/copy.h"

#include <string.h>

typedef struct line {
    const char **words;
    int count;
} line;

static bool add_option(line *l, const char *name, const char *value, us_pool *pool,
                       us_error *error) {
    size_t size = strlen(name) + (value ? strlen(value) : 0) + sizeof "--=";
    char *word = US_NEW(pool, char, size, error);
    if (word)
        snprintf(word, size, "--%s%s%s", name, value ? "=" : "", value ? value : "");
    l->words[l->count++] = word;
    return word != NULL;
}

static bool has_word(const line *l, const char *word) {
    for (int i = 0; i < l->count; i++)
        if (strcmp(l->words[i], word) == 0)
            return true;
    return false;
}

/* The options, or else the arguments. */
static bool add_words(line *l, us_merger *m, bool options, us_error *error) {
    const json_t *words = us_merger_fact(m, "words");
    for (size_t i = 0; i < json_array_size(words); i++) {
        const json_t *word = json_array_get(words, i);
        const char *option = json_string_value(json_array_get(word, 0)),
                   *value = json_string_value(json_array_get(word, 1));
        if (options ? !option : option || !value)
            continue;
        if (value && json_is_true(json_array_get(word, 2)) &&
            !(value = us_merger_copied(value, &m->pool, error)))
            return false;
        if (!option)
            l->words[l->count++] = value;
        else if (!add_option(l, option, value, &m->pool, error))
            return false;
    }
    return true;
}

typedef struct merge_options {
    us_call call;
    const char *private_folder;
    bool no_runs;
} merge_options;

static bool check_own_options(const merge_options *own, const us_command *command,
                              us_error *error) {
    us_options options;
    us_options_of(command, &options);
    const char *const partial[] = {"csv", "private", "no-runs", "markdown"};
    for (int i = 0; i < US_COUNT(partial); i++)
        if (us_call_has(&own->call, partial[i]) && !us_option_called(&options, partial[i]))
            return US_FAIL(error, "these are shards of %s, which takes no --%s", command->name,
                           partial[i]);
    return true;
}

static bool takes_shards(const us_command *command) {
    us_options options;
    us_options_of(command, &options);
    return us_option_called(&options, "shard") != NULL;
}

/* A folder that the merge itself was given, if it was. */
static bool add_folder(line *l, us_merger *m, const char *name, const char *path, us_error *error) {
    const char *outside = path ? us_merger_outside(m, path, &m->pool, error) : NULL;
    return !path || (outside && add_option(l, name, outside, &m->pool, error));
}

static bool finish_job(us_merger *m, const merge_options *own, us_error *error) {
    const us_command *command = us_find_command(us_json_get_text(m->shards->header, "command"));
    if (!command || !takes_shards(command))
        return us_merger_blame(m, 0, "is of no command that takes --shard", error);
    size_t most = json_array_size(us_merger_fact(m, "words")) + 5;
    line l = {US_NEW(&m->pool, const char *, most, error), 0};
    if (!l.words || !check_own_options(own, command, error) || !us_merger_enter(m, error))
        return false;
    l.words[l.count++] = command->name;
    if (!add_folder(&l, m, "output", own->call.output, error) ||
        !add_folder(&l, m, "private", own->private_folder, error) || !add_words(&l, m, true, error))
        return false;
    if (own->no_runs && !has_word(&l, "--no-runs"))
        l.words[l.count++] = "--no-runs";
    l.words[l.count++] = "--";
    us_call *call = add_words(&l, m, false, error)
                        ? us_read_arguments(command, l.count, l.words, &m->pool, error)
                        : NULL;
    if (!call)
        return US_FAIL_AT(error, "%s", m->shards->path);
    if (call->help || us_call_has(call, "shard"))
        return us_merger_blame(m, 0, "is damaged", error);
    call->merge = m;
    call->format = own->call.format;
    call->quiet = own->call.quiet;
    call->results = own->call.results;
    call->work = own->call.work;
    return us_command_run(command, call, error);
}

static bool run_merge(const void *given, us_error *error) {
    const merge_options *options = given;
    us_merger merge = {0};
    bool ok = us_merger_open(&merge, options->call.arguments, &options->call.work, error) &&
              finish_job(&merge, options, error);
    us_merger_leave(&merge);
    us_merger_close(&merge);
    return ok;
}

#define US_OPTIONS merge_options

static const us_option option_table[] = {
    {US_SHARED(us_folder_option, call), .kinds = US_REQUIRED},
    {US_SHARED(us_private_option, private_folder)},
    {"no-runs", NULL, "Write no runs.csv of a playtest", US_TAKE(us_take_switch, no_runs)},
    {US_SHARED(us_threads_option, call)},
    {US_SHARED(us_format_options, call)},
    {US_SHARED(us_markdown_option, call)},
    {0},
};

const us_command us_merge_command = {
    .name = "merge",
    .argument = "DIR...",
    .summary = "Join the shards of a playtest, a sweep or a league",
    .details =
        "Each DIR is one that --shard wrote in, or holds such folders. The output is what one "
        "machine\n"
        "would have written. It needs no other file, and names any shard that is missing, "
        "repeated\n"
        "or from another job.",
    .options = option_table,
    .size = sizeof(merge_options),
    .run = run_merge,
};
