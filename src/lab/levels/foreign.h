/* Files that hold levels, or look as if they did, in formats that are not read. */
#pragma once

#include "lab/text/files/input.h"

/* For a file that no reader took. If it is of a known kind, replaces the error with its name. */
void us_name_foreign_file(const us_input *input, us_error *error);
