#include "cli/arguments.h"

#include "lab/platform/console.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

typedef struct taker {
    us_call *call;
    const us_option *option;
    us_pool *pool;
} taker;

/* What it is lent lasts no longer than popt does. */
static bool take_one(void *context, const char *lent, us_error *error) {
    const taker *t = context;
    const char *text = us_pool_string(t->pool, lent, strlen(lent), error);
    return text && us_call_take(t->call, t->option, text, t->pool, error);
}

static bool take(us_call *call, const us_option *option, const char *lent, us_pool *pool,
                 us_error *error) {
    taker t = {call, option, pool};
    return !option || option->kinds & US_INPUT ? us_console_expand(lent, take_one, &t, error)
                                               : take_one(&t, lent, error);
}

static bool take_words(poptContext parser, const us_options *options, us_call *call, us_pool *pool,
                       us_error *error) {
    int found;
    while ((found = poptGetNextOpt(parser)) > 0) {
        char *value = poptGetOptArg(parser);
        bool ok = take(call, &options->of[found - 1], value ? value : "", pool, error);
        free(value);
        if (!ok)
            return false;
    }
    if (found < -1)
        return US_FAIL(error, "%s: %s", poptBadOption(parser, 0), poptStrerror(found));
    for (const char *word; (word = poptGetArg(parser)) != NULL;)
        if (!take(call, NULL, word, pool, error))
            return false;
    return true;
}

us_call *us_read_arguments(const us_command *command, int count, const char **words, us_pool *pool,
                           us_error *error) {
    us_call *call = us_call_create(command, pool, error);
    if (!call)
        return NULL;
    us_options options;
    us_options_of(command, &options);
    struct poptOption table[US_MOST_OPTIONS + 1] = {0};
    for (int i = 0; i < options.count; i++)
        table[i] =
            (struct poptOption){.longName = options.of[i].name,
                                .shortName = options.of[i].letter,
                                .argInfo = options.of[i].value ? POPT_ARG_STRING : POPT_ARG_NONE,
                                .val = i + 1};
    poptContext parser = poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
    bool ok = (parser || US_NO_MEMORY(error)) && take_words(parser, &options, call, pool, error);
    poptFreeContext(parser);
    return call->help || (ok && us_call_check(command, call, error)) ? call : NULL;
}
