/* Where other people's programs run: what they see, who they are, and a folder for their files. */
#pragma once

#include "lab/platform/sandbox/limits.h"
#include "lab/platform/scratch.h"
#include "lab/platform/work.h"

typedef struct us_sandbox_choices {
    us_limits limits;
    us_paths shared; /* Folders that programs may read, besides the system's. */
    bool off;
} us_sandbox_choices;

enum { US_MOST_SANDBOX_WORDS = 256 };

/* Starts as {0}. Once open, any thread may use it. */
typedef struct us_sandbox {
    us_limits limits;
    bool off;
    const us_work *work;
    us_scratch folder;
    unsigned owner; /* Who programs run as; 0 for whoever runs us. */
    const char
        *words[US_MOST_SANDBOX_WORDS]; /* Bubblewrap's path, and the arguments that never change. */
    int word_count;
    const char *environment[8];
    us_span filter;
    us_pool pool;
} us_sandbox;

/* Fails if no sandbox can be made here, or if programs could read one of `secrets`. Close it even
 * then. */
bool us_sandbox_create(us_sandbox *sandbox, const us_sandbox_choices *choices, us_paths secrets,
                       const us_work *work, us_error *error);
void us_sandbox_close(us_sandbox *sandbox);

/* Root is free of the limit on processes. If we are root, this sets `owner` to nobody, and says so.
 */
bool us_sandbox_drop_root(us_sandbox *sandbox);

/* Fails, by adding to the cause in `error` that no sandbox can be made, and what else can be done.
 */
bool us_sandbox_refuse(us_error *error);
