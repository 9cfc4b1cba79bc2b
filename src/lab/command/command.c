#include "lab/command/command.h"

#include "lab/platform/machine.h"
#include "lab/text/scan.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <string.h>

const us_spelling us_as_flags = {"--", "", '-', "=", NULL};

#define US_OPTIONS us_call

static const us_option common[] = {
    {"quiet", NULL, "No progress, warnings or closing words", US_TAKE(us_take_switch, quiet),
     .letter = 'q'},
    {"help", NULL, "Show this help", US_TAKE(us_take_switch, help), .letter = 'h'},
    {0},
};

static void spread(const us_option *table, size_t offset, unsigned kinds, us_options *out) {
    for (const us_option *row = table; row->name || row->shared; row++) {
        if (row->shared) {
            spread(row->shared, offset + row->offset, kinds | row->kinds, out);
            continue;
        }
        assert(out->count < US_MOST_OPTIONS && !us_option_called(out, row->name));
        us_option *option = &out->of[out->count++];
        *option = *row;
        option->offset += offset;
        option->kinds |= kinds;
    }
}

void us_options_of(const us_command *command, us_options *options) {
    options->count = 0;
    spread(command->options, 0, 0, options);
    spread(common, 0, US_LOCAL | US_OF_ALL, options);
}

const us_option *us_option_called(const us_options *options, const char *name) {
    for (int i = 0; i < options->count; i++)
        if (strcmp(options->of[i].name, name) == 0)
            return &options->of[i];
    return NULL;
}

static bool read_value(us_call *call, const us_option *option, const char *text, us_pool *pool,
                       us_error *error) {
    return option->read((us_value){option, text, pool}, (char *)call + option->offset, error) ||
           US_FAIL_AT(error, US_PARAM "%s", option->name);
}

us_call *us_call_create(const us_command *command, us_pool *pool, us_error *error) {
    us_call *call = us_pool_alloc(pool, 1, command->size, error);
    if (!call)
        return NULL;
    call->command = command->name;
    call->work.spelling = &us_as_flags;
    call->work.threads = US_MIN(us_machine_cores(), US_MOST_THREADS);
    if (command->fill_defaults)
        command->fill_defaults(call);
    us_options options;
    us_options_of(command, &options);
    for (const us_option *option = options.of; option < options.of + options.count; option++)
        if (option->initial && !read_value(call, option, option->initial, pool, error))
            return NULL;
    return call;
}

static bool add_word(us_call *call, us_word word, us_pool *pool, us_error *error) {
    us_word *words = us_list_with_room(call->words, call->word_count, sizeof word, pool, error);
    if (!words)
        return false;
    call->words = words;
    words[call->word_count++] = word;
    return true;
}

bool us_call_take(us_call *call, const us_option *option, const char *text, us_pool *pool,
                  us_error *error) {
    bool is_path =
        !option || option->kinds & US_INPUT || option->offset == offsetof(us_call, output);
    if (is_path && !(text = us_plain_path(text, pool, error)))
        return false;
    if (!option)
        return add_word(call, (us_word){.value = text, .may_be_path = true}, pool, error) &&
               us_take_another((us_value){NULL, text, pool}, &call->arguments, error);
    if (option->value && !(option->kinds & US_REPEATED) && us_call_has(call, option->name))
        return US_FAIL(error, "--%s is given twice", option->name);
    if (option->value && !*text)
        return US_FAIL(error, "--%s: the value is empty", option->name);
    us_word word = {option->name, option->value ? text : NULL, option->kinds & US_INPUT,
                    option->kinds & US_LOCAL};
    return add_word(call, word, pool, error) && read_value(call, option, text, pool, error);
}

static bool check_arguments(const us_command *command, const us_options *options, int count,
                            us_error *error) {
    int length = (int)strcspn(command->argument, ".");
    if (length == 0)
        return count == 0 ||
               US_FAIL(error, "%s takes only options%s", command->name,
                       us_option_called(options, "db") ? "; give the database as --db FILE" : "");
    if (count == 0)
        return *command->argument == '[' ||
               US_FAIL(error, "%s needs %.*s", command->name, length, command->argument);
    bool pair = strchr(command->argument, ' ') != NULL;
    return count == 1 + pair || (count > pair && strstr(command->argument, "...")) ||
           US_FAIL(error, "%s takes %s%s, and got %d", command->name, pair ? "" : "one ",
                   command->argument, count);
}

static bool check_company(const us_call *call, const us_options *options, const us_option *option,
                          us_error *error) {
    if (option->needs && us_option_called(options, option->needs) &&
        !us_call_has(call, option->needs))
        return US_FAIL(error, "--%s needs --%s", option->name, option->needs);
    us_span rest = us_span_of(option->excludes ? option->excludes : "");
    for (us_span name; (name = us_span_word(&rest)).length > 0;)
        for (const us_option *other = options->of; other < options->of + options->count; other++)
            if (us_span_is(name, other->name) && us_call_has(call, other->name))
                return US_FAIL(error, "--%s cannot go with --%s", option->name, other->name);
    return true;
}

bool us_call_check(const us_command *command, const us_call *call, us_error *error) {
    us_options options;
    us_options_of(command, &options);
    const us_option *end = options.of + options.count;
    if (!check_arguments(command, &options, call->arguments.count, error))
        return false;
    for (const us_option *option = options.of; option < end; option++)
        if (option->kinds & US_REQUIRED && !us_call_has(call, option->name) &&
            !(option->may_be_left_out && option->may_be_left_out(call)))
            return US_FAIL(error, "%s needs --%s %s", command->name, option->name, option->value);
    for (const us_option *option = options.of; option < end; option++)
        if (us_call_has(call, option->name) && !check_company(call, &options, option, error))
            return false;
    return !command->check || command->check(call, error);
}

bool us_option_needs(const us_call *call, const char *option, bool met, const char *need,
                     us_error *error) {
    return met || !us_call_has(call, option) || US_FAIL(error, "--%s needs %s", option, need);
}

bool us_command_run(const us_command *command, us_call *call, us_error *error) {
    us_warnings warnings = {0};
    call->work.kept = command->drops_warnings ? NULL : &warnings;
    bool ok = command->run(call, error);
    call->work.kept = NULL;
    us_warnings_free(&warnings);
    return ok;
}
