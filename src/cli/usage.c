#include "cli/usage.h"

void us_put_option(us_text *out, const us_option *option) {
    if (option->letter)
        us_text_print(out, "-%c, ", option->letter);
    us_text_print(out, "--%s%s%s", option->name, option->value ? " " : "",
                  option->value ? option->value : "");
}

void us_put_usage(us_text *out, const us_command *command) {
    us_text_print(out, "understudy %s%s%s", command->name, *command->argument ? " " : "",
                  command->argument);
    us_options options;
    us_options_of(command, &options);
    for (const us_option *option = options.of; option < options.of + options.count; option++) {
        if (!(option->kinds & US_REQUIRED))
            continue;
        if (option->letter)
            us_text_print(out, " -%c %s", option->letter, option->value);
        else
            us_text_print(out, " --%s %s", option->name, option->value);
    }
    us_text_put(out, " [OPTIONS]");
}

bool us_option_is_listed(const us_option *option, unsigned set) {
    return (option->kinds & (US_OF_LEVELS | US_OF_LOGS)) == set;
}
