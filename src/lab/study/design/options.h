/* What "understudy serve" was asked for. */
#pragma once

#include "lab/command/call.h"

typedef struct us_serve_options {
    us_call call;
    const char *database, *host, *token_file;
    int port;
    us_paths people;                       /* For a study. */
    const char *levels, *opponent, *rules; /* For free play. */
} us_serve_options;
