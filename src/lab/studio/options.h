/* The options of `studio`. */
#pragma once

#include "lab/playtest/options.h"

typedef struct us_studio_options {
    us_playtest_options playtest; /* It begins with the call. */
    const char *level;
    bool open;
    int port;
} us_studio_options;
