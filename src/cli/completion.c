#include "cli/completion.h"

static void put_names(us_text *out, const us_command *command) {
    us_options options;
    us_options_of(command, &options);
    us_text_print(out, "        %s) words='", command->name);
    for (int i = 0; i < options.count; i++)
        us_text_print(out, " --%s", options.of[i].name);
    us_text_put(out, "' ;;\n");
}

/* A pattern is the command, and the word before the value. */
static void put_values(us_text *out, const us_command *command) {
    if (command->suggestions)
        us_text_print(out, "        %s:%s) words='%s' ;;\n", command->name, command->name,
                      command->suggestions);
    us_options options;
    us_options_of(command, &options);
    for (const us_option *option = options.of; option < options.of + options.count; option++) {
        if (!option->words && !option->suggestions)
            continue;
        us_text_print(out, "        %s:--%s) words='%s", command->name, option->name,
                      option->suggestions ? option->suggestions : "");
        for (const char *const *word = option->words; word && *word; word++)
            us_text_print(out, " %s", *word);
        us_text_put(out, "' ;;\n");
    }
}

void us_put_completion(us_text *out, const char *games, const char *topics) {
    us_text_put(out, "# Completion for bash, as \"understudy help completion\" prints it.\n"
                     "_understudy() {\n    local words= commands='");
    for (const us_command *const *command = us_commands; *command; command++)
        us_text_print(out, "%s ", (*command)->name);
    us_text_put(out, "'\n    if ((COMP_CWORD == 1)); then\n"
                     "        words=\"$commands help --help --version\"\n"
                     "    elif [[ $2 == -* ]]; then\n        case ${COMP_WORDS[1]} in\n");
    for (const us_command *const *command = us_commands; *command; command++)
        put_names(out, *command);
    us_text_put(out, "        esac\n    else\n        case ${COMP_WORDS[1]}:$3 in\n"
                     "        help:help) words=\"$commands");
    us_text_put(out, games);
    us_text_put(out, topics);
    us_text_put(out, "\" ;;\n");
    us_text_put(out, "        match:match) words='");
    us_text_put(out, games);
    us_text_put(out, "' ;;\n");
    for (const us_command *const *command = us_commands; *command; command++)
        put_values(out, *command);
    us_text_put(out, "        esac\n    fi\n"
                     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                     "complete -o default -F _understudy understudy\n");
}
