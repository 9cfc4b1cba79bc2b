/* What `understudy help` prints. */
#pragma once

#include "cli/commands.h"

void us_put_overview(us_text *out);
void us_put_command_help(us_text *out, const us_command *command);

/* Help on a command, a game or a topic. Returns false if there is none of that name. */
bool us_put_help(us_text *out, const char *name);

/* The names of the games and of the topics, each after a space. */
void us_put_game_names(us_text *out);
void us_put_topic_names(us_text *out);

/* Such as "understudy fit RUNS... --levels DIR -o FILE [OPTIONS]". */
void us_put_usage(us_text *out, const us_command *command);

/* Such as "-o, --output DIR". */
void us_put_option(us_text *out, const us_option *option);

/* Whether the command takes it, and it is of this set: US_OF_LEVELS, US_OF_LOGS, or 0 for neither.
 */
bool us_option_is_listed(const us_option *option, unsigned set);

/* manual.c: every command, as Markdown and as a man page. completion.c: a script for bash. */
void us_put_markdown_manual(us_text *out);
void us_put_man_page(us_text *out);
void us_put_completion(us_text *out);
