/* The work of a command, in this process. */
#include "native.h"

#include "lab/command/command.h"
#include "lab/platform/plain_locale.h"

#include <assert.h>
#include <string.h>

extern const us_command us_playtest_command, us_check_command, us_compare_command, us_fit_command;

static const us_command *command_called(const char *name) {
    static const us_command *const commands[] = {&us_playtest_command, &us_check_command,
                                                 &us_compare_command, &us_fit_command};
    int i = 0;
    while (i < US_COUNT(commands) - 1 && strcmp(commands[i]->name, name) != 0)
        i++;
    assert(strcmp(commands[i]->name, name) == 0);
    return commands[i];
}

us_py_option_kind us_py_option(const char *command, const char *name) {
    us_options options;
    us_options_of(command_called(command), &options);
    const us_option *option = us_option_called(&options, name);
    return !option                       ? US_PY_UNKNOWN
           : !option->value              ? US_PY_SWITCH
           : option->kinds & US_REPEATED ? US_PY_REPEATED
                                         : US_PY_ONCE;
}

static bool run(const us_command *command, us_work work, const char *const *pairs, int count,
                us_pool *pool, us_error *error) {
    us_call *call = us_call_create(command, pool, error);
    if (!call)
        return false;
    call->work = work;
    call->work.spelling = &us_as_flags; /* So that the summary is the command's own. */
    us_options options;
    us_options_of(command, &options);
    for (; count > 0; count--, pairs += 2)
        if (!us_call_take(call, us_option_called(&options, pairs[0]), pairs[1], pool, error))
            return false;
    return us_call_check(command, call, error) && us_command_run(command, call, error);
}

bool us_py_command(us_py_call *call, const char *name, const char *const *pairs, int32_t count) {
    us_pool pool = {0};
    void *before = us_locale_make_plain();
    bool ok = run(command_called(name), us_py_work(call), pairs, count, &pool, &call->error);
    us_locale_restore(before);
    us_pool_free(&pool);
    return us_py_end(call, ok);
}
