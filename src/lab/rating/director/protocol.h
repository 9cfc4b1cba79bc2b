/* The director's protocol: a line of JSON in, and a line out. docs/director.md has the keys. */
#pragma once

#include "lab/platform/work.h"
#include "lab/rating/director/store.h"

#include <stdio.h>

typedef struct us_director_session {
    json_t *names;      /* Of the difficulties; empty for a dial. */
    const char *listed; /* The same, with commas between. */
    double dial[2];     /* Its easiest and hardest settings. */
    us_named_director named;
    us_text replies; /* Not printed yet. */
    int line, refused;
    us_error first_refusal;
} us_director_session;

/* Answers standard input until it ends. A line that is refused gets an error as its reply, and the
 * session then fails at its end. */
bool us_director_serve(us_director_session *d, FILE *out, const us_work *work, us_error *error);
