/* Completion for bash, from the table of commands. What has no fixed words completes as a file. */
#include "cli/help.h"

/* For values that are not only words. A pattern is the command, and the word before the value. */
static const char *const suggestions[][2] = {
    {"playtest:--bot | compare:--bot | sweep:--bot", "persona classic animat"},
    {"navigate:--bot", "animat reynolds"},
    {"league:--game", "soccer hockey towers"},
    {"league:--with", "random chaser tactician minimax"},
    {"*:--up", "y z"},
    {"*:--flip", "x y xy none"},
    {"imitate:imitate | import:import", "hockey marble"},
    {"evolve:evolve", "animat soccer functions"}};

static void put_values(us_text *out, const us_command *command) {
    for (int i = 1; i < US_OPTION_COUNT; i++) {
        const us_option *option = &us_options[i];
        if (!us_command_takes(command, i) || !option->words)
            continue;
        us_text_print(out, "        %s:--%s) words='", command->name, option->name);
        for (const char *const *word = option->words; *word; word++)
            us_text_print(out, " %s", *word);
        us_text_put(out, "' ;;\n");
    }
}

void us_put_completion(us_text *out) {
    us_text_put(out, "# Completion for bash, as \"understudy help completion\" prints it.\n"
                     "_understudy() {\n    local words= commands='");
    for (const us_command *command = us_commands; command->name; command++)
        us_text_print(out, "%s ", command->name);
    us_text_put(out, "'\n    if ((COMP_CWORD == 1)); then\n"
                     "        words=\"$commands help --help --version\"\n"
                     "    elif [[ $2 == -* ]]; then\n        case ${COMP_WORDS[1]} in\n");
    for (const us_command *command = us_commands; command->name; command++) {
        us_text_print(out, "        %s) words='", command->name);
        for (int i = 1; i < US_OPTION_COUNT; i++)
            if (us_command_takes(command, i))
                us_text_print(out, " --%s", us_options[i].name);
        us_text_put(out, "' ;;\n");
    }
    us_text_put(out, "        esac\n    else\n        case ${COMP_WORDS[1]}:$3 in\n"
                     "        help:help) words=\"$commands");
    us_put_game_names(out);
    us_put_topic_names(out);
    us_text_put(out, "\" ;;\n");
    us_text_put(out, "        match:match) words='");
    us_put_game_names(out);
    us_text_put(out, "' ;;\n");
    for (int i = 0; i < US_COUNT(suggestions); i++)
        us_text_print(out, "        %s) words=\"%s\" ;;\n", suggestions[i][0], suggestions[i][1]);
    for (const us_command *command = us_commands; command->name; command++)
        put_values(out, command);
    us_text_put(out, "        esac\n    fi\n"
                     "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$2\")\n}\n"
                     "complete -o default -F _understudy understudy\n");
}
