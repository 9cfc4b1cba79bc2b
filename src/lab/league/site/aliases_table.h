/* The names that stand for students' in public: a CSV with the header bot,alias. */
#pragma once

#include "lab/text/json.h"

/* Sets a member of the object for each row that has an alias, under the bot's tidied name. */
bool us_aliases_read(const char *path, json_t *aliases, us_error *error);
