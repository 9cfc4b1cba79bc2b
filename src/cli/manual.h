/* The reference of the commands, from their table, in either of two markups. */
#pragma once

#include "cli/commands.h"

/* Every command, as Markdown and as a man page. */
void us_put_markdown_manual(us_text *out);
void us_put_man_page(us_text *out);
