/* A fitted cast in a few lines, for the terminal. */
#pragma once

#include "lab/text/text.h"
#include "runtime/playtest/persona/cast.h"

/* `path` is where it was written. */
void us_put_cast_digest(us_text *out, const us_cast *cast, const char *path);
