/* A director in memory of the caller's, for a bot that may not allocate once it is made. */
#pragma once

#include "understudy/director.h"

/* The bytes that us_director_place() needs; 0, and an error, if the settings are wrong. */
size_t us_director_size(const us_director_settings *settings, us_error *error);

/* Makes a director in so many zeroed bytes. */
us_director *us_director_place(void *memory, const us_director_settings *settings);
