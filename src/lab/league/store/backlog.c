#include "lab/league/store/backlog.h"

#include "lab/platform/machine.h"

#include <stdlib.h>
#include <string.h>

static const double longest_wait = 1;

static bool copy(us_pool *pool, const char **text, size_t length, us_error *error) {
    return (*text = us_pool_string(pool, *text, length, error)) != NULL;
}

bool us_backlog_add(us_backlog *b, us_store *store, us_stored_match match, double began,
                    us_error *error) {
    bool ok = us_grow(&b->of, &b->capacity, b->count + 1, sizeof match, error) &&
              copy(&b->pool, &match.recording.bytes, match.recording.length, error);
    for (us_stored_side *side = match.sides; ok && side < match.sides + 2; side++)
        ok = copy(&b->pool, &side->reason, strlen(side->reason), error) &&
             copy(&b->pool, &side->errors, strlen(side->errors), error);
    if (!ok)
        return false;
    b->since = b->count == 0 || began < b->since ? began : b->since;
    b->of[b->count++] = match;
    return us_machine_seconds() - b->since < longest_wait || us_backlog_store(b, store, error);
}

bool us_backlog_store(us_backlog *b, us_store *store, us_error *error) {
    bool ok = true;
    if (b->count > 0) {
        us_store_begin(store, true);
        for (size_t i = 0; i < b->count; i++)
            us_store_add_match(store, &b->of[i]);
        ok = us_store_end(store, error);
    }
    free(b->of);
    us_pool_free(&b->pool);
    *b = (us_backlog){0};
    return ok;
}
