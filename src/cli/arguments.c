#include "cli/arguments.h"

#include "cli/agreement.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

static bool take_option(poptContext parser, const us_option *option, bool *given,
                        us_request *request, us_pool *pool, us_error *error) {
    char *lent = poptGetOptArg(parser);
    const char *value = us_pool_string(pool, lent ? lent : "", lent ? strlen(lent) : 0, error);
    free(lent);
    if (*given && option->value && !(option->kinds & US_REPEATED))
        return US_FAIL(error, "--%s is given twice", option->name);
    *given = true;
    if (value && option->value && !*value)
        return US_FAIL(error, "--%s: the value is empty", option->name);
    if (!(option->kinds & US_LOCAL))
        request->words[request->word_count++] =
            (us_word){option->name, option->value ? value : NULL, option->kinds & US_INPUT};
    return value && (option->read(option, value, (char *)request + option->offset, error) ||
                     US_FAIL_AT(error, "--%s", option->name));
}

static bool take_words(poptContext parser, bool *given, us_request *request, us_pool *pool,
                       us_error *error) {
    int found;
    while ((found = poptGetNextOpt(parser)) > 0)
        if (!take_option(parser, &us_options[found], &given[found], request, pool, error))
            return false;
    if (found < -1)
        return US_FAIL(error, "%s: %s", poptBadOption(parser, 0), poptStrerror(found));
    for (const char *word; (word = poptGetArg(parser)) != NULL;) {
        word = us_pool_string(pool, word, strlen(word), error);
        if (!word)
            return false;
        request->inputs.items[request->inputs.count++] = word;
        request->words[request->word_count++] = (us_word){NULL, word, true};
    }
    return true;
}

static bool check_inputs(const us_command *command, int count, us_error *error) {
    int length = (int)strcspn(command->argument, ".");
    if (length == 0)
        return count == 0 || US_FAIL(error, "%s takes only options%s", command->name,
                                     us_command_takes(command, US_OPTION_DATABASE)
                                         ? "; give the database as --db FILE"
                                         : "");
    if (count == 0)
        return *command->argument == '[' ||
               US_FAIL(error, "%s needs %.*s", command->name, length, command->argument);
    bool pair = strchr(command->argument, ' ') != NULL;
    return count == 1 + pair || (count > pair && strstr(command->argument, "...")) ||
           US_FAIL(error, "%s takes %s%s, and got %d", command->name, pair ? "" : "one ",
                   command->argument, count);
}

/* No list can be longer than the command line. */
static bool make_lists(us_request *request, int words, us_pool *pool, us_error *error) {
    us_paths *lists[] = {&request->inputs,     &request->people,       &request->requirements,
                         &request->beside,     &request->sweep.ranges, &request->sandbox.shared,
                         &request->league.with};
    for (int i = 0; i < US_COUNT(lists); i++)
        if (!(lists[i]->items = US_NEW(pool, const char *, words, error)))
            return false;
    return (request->choices.items = US_NEW(pool, us_choice_flag, words, error)) &&
           (request->words = US_NEW(pool, us_word, words, error));
}

bool us_read_arguments(const us_command *command, int count, const char **words,
                       us_request *request, us_pool *pool, us_error *error) {
    struct poptOption table[US_OPTION_COUNT] = {0}, *entry = table;
    for (int i = 1; i < US_OPTION_COUNT; i++)
        if (us_command_takes(command, i))
            *entry++ = (struct poptOption){.longName = us_options[i].name,
                                           .shortName = us_options[i].letter,
                                           .argInfo = us_options[i].value ? POPT_ARG_STRING
                                                                          : POPT_ARG_NONE,
                                           .val = i};
    *request = us_default_request();
    request->command = command->name;
    poptContext parser = poptGetContext(NULL, count, words, table, POPT_CONTEXT_NO_EXEC);
    bool given[US_OPTION_COUNT] = {false};
    bool ok = (parser || US_FAIL(error, "out of memory")) &&
              make_lists(request, count, pool, error) &&
              take_words(parser, given, request, pool, error);
    poptFreeContext(parser);
    request->table.cut = given[US_OPTION_CUT];
    request->league.schedule_given = given[US_OPTION_SCHEDULE];
    request->between_cells = given[US_OPTION_FROM];
    return request->help || (ok && check_inputs(command, request->inputs.count, error) &&
                             us_options_agree(command, given, request, error));
}
