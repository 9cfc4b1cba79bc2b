/* Running code that may crash or hang, such as another library's parser, in a process of its own.
 */
#pragma once

#include "lab/platform/span.h"
#include "lab/platform/work.h"

#include <stdio.h>

typedef struct us_isolated_request {
    us_span settings, data;
} us_isolated_request;

/*
 * It may rely on nothing but its request, and only what it writes to `answer` comes back. On Linux
 * it runs in a copy of this process. There it may allocate, but must take no other lock that
 * another thread could have held, as ICU's and the loader's.
 */
typedef void us_isolated_task(us_isolated_request request, FILE *answer);

/* Windows cannot copy a process, and starts the program again. So main() first calls this with the
 * program's one task, and in such a process it does not return. */
void us_isolated_serve(us_isolated_task *task);

typedef enum us_isolated_end {
    US_ISOLATED_RETURNED,
    US_ISOLATED_CRASHED,
    US_ISOLATED_OVERRAN, /* Its time. */
    US_ISOLATED_KILLED   /* From outside, as when the machine runs out of memory. */
} us_isolated_end;

/*
 * Waits for the task. Fails if it cannot be started, or if the work is stopped. Give the answer to
 * us_unmap_file(): it is empty unless the task returned. What the task prints goes nowhere.
 */
bool us_isolate(us_isolated_task *task, us_isolated_request request, const us_work *work,
                us_isolated_end *end, us_span *answer, us_error *error);

/*
 * For the task to call, as often as it likes: the seconds of processor time that it may take in
 * all, and the bytes of memory beyond what it has now. Limits that the user has set still hold.
 */
void us_isolated_allow(double seconds, double bytes);
