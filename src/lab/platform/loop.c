#include "lab/platform/loop.h"

#include "runtime/base/maths.h"
#include "runtime/base/memory.h"

#include <pthread.h>

/* Enough that one slow step seldom leaves the other threads waiting for a slot. */
enum { SLOTS_A_THREAD = 16 };

typedef struct result {
    bool ready, ok;
    us_error error;
} result;

typedef struct crew {
    const us_work *work;
    const us_loop *loop;
    size_t slots;
    result *results;

    pthread_mutex_t lock; /* Guards all below, and each result's `ready`. */
    pthread_cond_t freed;
    size_t started, collected;
    bool collecting;
    const result *failure;
} crew;

int us_loop_slots(const us_work *work) {
    return work->threads > 1 ? work->threads * SLOTS_A_THREAD : 1;
}

/* Called with the lock held, which it lets go while a step runs. */
static void collect_ready(crew *c) {
    const us_loop *loop = c->loop;
    c->collecting = true;
    while (!c->failure && c->results[c->collected % c->slots].ready) {
        size_t index = c->collected;
        int slot = (int)(index % c->slots);
        result *r = &c->results[slot];
        pthread_mutex_unlock(&c->lock);
        if (r->ok && loop->collect)
            r->ok = loop->collect(loop->context, index, slot, &r->error);
        if (r->ok)
            us_show_progress(c->work, loop->label, index + 1, loop->count);
        pthread_mutex_lock(&c->lock);
        r->ready = false;
        c->failure = r->ok ? NULL : r;
        c->collected++;
        pthread_cond_broadcast(&c->freed);
    }
    c->collecting = false;
}

static void *take_steps(void *self) {
    crew *c = self;
    pthread_mutex_lock(&c->lock);
    while (!c->failure && c->started < c->loop->count) {
        if (c->started - c->collected == c->slots) {
            pthread_cond_wait(&c->freed, &c->lock);
            continue;
        }
        size_t index = c->started++;
        int slot = (int)(index % c->slots);
        result *r = &c->results[slot];
        pthread_mutex_unlock(&c->lock);
        r->ok = us_work_may_go_on(c->work, &r->error) &&
                c->loop->compute(c->loop->context, index, slot, &r->error);
        pthread_mutex_lock(&c->lock);
        r->ready = true;
        if (!c->collecting)
            collect_ready(c);
    }
    pthread_mutex_unlock(&c->lock);
    return NULL;
}

bool us_loop_run(const us_work *work, const us_loop *loop, us_error *error) {
    us_pool pool = {0};
    crew c = {.work = work,
              .loop = loop,
              .slots = us_loop_slots(work),
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .freed = PTHREAD_COND_INITIALIZER};
    size_t wanted = US_MIN((size_t)US_MAX(work->threads, 1), loop->count), helpers = 0;
    pthread_t *threads = US_NEW(&pool, pthread_t, wanted, error);
    c.results = US_NEW(&pool, result, c.slots, error);
    bool ok = threads && c.results;
    if (ok) {
        /* If the system refuses a thread, those that started do its share. */
        while (helpers + 1 < wanted && pthread_create(&threads[helpers], NULL, take_steps, &c) == 0)
            helpers++;
        take_steps(&c);
        while (helpers > 0)
            pthread_join(threads[--helpers], NULL);
        if (c.failure)
            ok = US_FAIL_AS(error, c.failure->error.kind, "%s", c.failure->error.message);
    }
    pthread_mutex_destroy(&c.lock);
    pthread_cond_destroy(&c.freed);
    us_pool_free(&pool);
    return ok;
}
