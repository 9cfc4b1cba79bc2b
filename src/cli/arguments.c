#include "cli/arguments.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

static bool take_option(poptContext parser, us_option_id option, uint64_t *given,
                        us_request *request, us_pool *pool, us_error *error) {
    char *lent = poptGetOptArg(parser);
    const char *value = us_pool_string(pool, lent ? lent : "", lent ? strlen(lent) : 0, error);
    free(lent);
    if ((*given & ~US_REPEATED_OPTIONS) >> option & 1 && us_options[option].value)
        return US_FAIL(error, "--%s is given twice", us_options[option].name);
    *given |= 1ull << option;
    return value && us_option_apply(option, value, request, error);
}

static bool take_words(poptContext parser, uint64_t *given, us_request *request, us_pool *pool,
                       us_error *error) {
    int found;
    while ((found = poptGetNextOpt(parser)) > 0)
        if (!take_option(parser, found - 1, given, request, pool, error))
            return false;
    if (found < -1)
        return US_FAIL(error, "%s: %s", poptBadOption(parser, 0), poptStrerror(found));
    for (const char *word; (word = poptGetArg(parser)) != NULL;) {
        word = us_pool_string(pool, word, strlen(word), error);
        if (!word)
            return false;
        request->inputs.items[request->inputs.count++] = word;
    }
    return true;
}

static bool check_request(const us_command *command, uint64_t given, const us_request *request,
                          us_error *error) {
    int length = (int)strcspn(command->argument, ".");
    if (request->inputs.count == 0)
        return US_FAIL(error, "%s needs %.*s", command->name, length, command->argument);
    bool pair = strchr(command->argument, ' ') != NULL;
    if (request->inputs.count != 1 + pair && !command->argument[length])
        return US_FAIL(error, "%s takes %s%s, and got %d", command->name, pair ? "" : "one ",
                       command->argument, request->inputs.count);
    for (int i = 0; i < US_OPTION_COUNT; i++)
        if ((command->required & ~given) >> i & 1)
            return US_FAIL(error, "%s needs --%s %s", command->name, us_options[i].name,
                           us_options[i].value);
    const uint64_t for_people = US_WITH(LEVELS) | US_WITH(PRIOR) | US_WITH(STYLES) |
                                US_WITH(FEATURES) | US_WITH(SAMPLE_TIME) |
                                US_WITH(SAMPLE_DISTANCE) | US_SPAN(ORIGIN, TIME_UNIT);
    for (int i = 0; command->options & ~given & US_WITH(PEOPLE) && i < US_OPTION_COUNT; i++)
        if ((given & for_people) >> i & 1)
            return US_FAIL(error, "--%s needs --people", us_options[i].name);
    return us_options_agree(given, error);
}

bool us_read_arguments(const us_command *command, int count, const char **words,
                       us_request *request, bool *wants_help, us_pool *pool, us_error *error) {
    struct poptOption table[US_OPTION_COUNT + 1] = {0}, *entry = table;
    for (int i = 0; i < US_OPTION_COUNT; i++)
        if (command->options >> i & 1)
            *entry++ = (struct poptOption){.longName = us_options[i].name,
                                           .shortName = us_options[i].letter,
                                           .argInfo = us_options[i].value ? POPT_ARG_STRING
                                                                          : POPT_ARG_NONE,
                                           .val = i + 1};
    *request = us_default_request();
    request->inputs.items = US_NEW(pool, const char *, count, error);
    request->people.items = US_NEW(pool, const char *, count, error);
    request->requirements.items = US_NEW(pool, const char *, count, error);
    request->choices.items = US_NEW(pool, us_choice_flag, count, error);
    poptContext parser = poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
    uint64_t given = 0;
    bool ok = parser && request->inputs.items && request->people.items &&
                      request->requirements.items && request->choices.items
                  ? take_words(parser, &given, request, pool, error)
                  : US_FAIL(error, "out of memory");
    poptFreeContext(parser);
    *wants_help = given & US_WITH(HELP);
    return *wants_help || (ok && check_request(command, given, request, error));
}
