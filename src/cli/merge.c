#include "cli/merge.h"

#include "cli/arguments.h"
#include "lab/shards/merge.h"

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

static bool check_own_options(const us_request *own, const us_command *command, us_error *error) {
    if (own->format == US_AS_CSV && !us_command_takes(command, US_OPTION_CSV))
        return US_FAIL(error, "these are shards of %s, which takes no --csv", command->name);
    return !own->league.private_folder || us_command_takes(command, US_OPTION_PRIVATE) ||
           US_FAIL(error, "these are shards of %s, which takes no --private", command->name);
}

static bool finish_job(us_merger *m, const us_request *own, us_error *error) {
    const us_command *command = us_find_command(us_json_get_text(m->shards->header, "command"));
    if (!command || !us_command_takes(command, US_OPTION_SHARD))
        return us_merger_blame(m, 0, "is of no command that takes --shard", error);
    size_t most = json_array_size(us_merger_fact(m, "words")) + 3;
    line l = {US_NEW(&m->pool, const char *, most, error), 0};
    const char *output, *private_folder = own->league.private_folder;
    if (!l.words || !check_own_options(own, command, error) || !us_merger_enter(m, error) ||
        !(output = us_merger_outside(m, own->output, &m->pool, error)) ||
        (private_folder &&
         !(private_folder = us_merger_outside(m, private_folder, &m->pool, error))))
        return false;
    l.words[l.count++] = command->name;
    if (!add_option(&l, "output", output, &m->pool, error) || !add_words(&l, m, true, error))
        return false;
    l.words[l.count++] = "--";
    us_request request;
    if (!add_words(&l, m, false, error) ||
        !us_read_arguments(command, l.count, l.words, &request, &m->pool, error))
        return US_FAIL_AT(error, "%s", m->shards->path);
    if (request.help || request.shard.count)
        return us_merger_blame(m, 0, "is damaged", error);
    request.merge = m;
    request.league.private_folder = private_folder;
    request.format = own->format;
    request.quiet = own->quiet;
    request.work = own->work;
    request.unmet = own->unmet;
    return us_command_run(command, &request, error);
}

bool us_merge_job(const us_request *request, us_error *error) {
    us_merger merge = {0};
    bool ok = us_merger_open(&merge, request->inputs, &request->work, error) &&
              finish_job(&merge, request, error);
    us_merger_close(&merge);
    return ok;
}
