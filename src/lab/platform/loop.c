#include "lab/platform/loop.h"

#include "lab/platform/thread.h"
#include "runtime/base/maths.h"
#include "runtime/base/memory.h"
#include <assert.h>

/* Enough that one slow step seldom leaves the other threads waiting for a slot. */
enum { SLOTS_A_THREAD = 16 };

typedef struct result {
    bool ready, ok;
    us_error error;
} result;

typedef struct progress {
    const us_work *work;
    const us_loop *loop;
    size_t slots;
    result *results;

    us_mutex *lock; /* Guards all below, and each result's `ready`. */
    size_t started, collected;
    bool collecting;
    const result *failure;
} progress;

int us_loop_slots(const us_work *work) {
    return work->threads > 1 ? work->threads * SLOTS_A_THREAD : 1;
}

/* Called with the lock held, which it lets go while a step runs. */
static void collect_ready(progress *p) {
    const us_loop *loop = p->loop;
    p->collecting = true;
    while (!p->failure && p->results[p->collected % p->slots].ready) {
        size_t index = p->collected;
        int slot = (int)(index % p->slots);
        result *r = &p->results[slot];
        us_mutex_unlock(p->lock);
        if (r->ok && loop->collect)
            r->ok = loop->collect(loop->context, index, slot, &r->error);
        if (r->ok)
            us_show_progress(p->work, loop->label, index + 1, loop->count);
        us_mutex_lock(p->lock);
        r->ready = false;
        p->failure = r->ok ? NULL : r;
        p->collected++;
        us_mutex_wake_all(p->lock);
    }
    p->collecting = false;
}

static void take_steps(void *self) {
    progress *p = self;
    us_mutex_lock(p->lock);
    while (!p->failure && p->started < p->loop->count) {
        if (p->started - p->collected == p->slots) {
            us_mutex_wait(p->lock);
            continue;
        }
        assert(p->started - p->collected < p->slots);
        size_t index = p->started++;
        int slot = (int)(index % p->slots);
        result *r = &p->results[slot];
        us_mutex_unlock(p->lock);
        r->ok = us_work_may_go_on(p->work, &r->error) &&
                p->loop->compute(p->loop->context, index, slot, &r->error);
        us_mutex_lock(p->lock);
        r->ready = true;
        if (!p->collecting)
            collect_ready(p);
    }
    us_mutex_unlock(p->lock);
}

bool us_loop_run(const us_work *work, const us_loop *loop, us_error *error) {
    assert(loop->compute);
    us_pool pool = {0};
    progress p = {.work = work, .loop = loop, .slots = us_loop_slots(work)};
    size_t wanted = US_MIN((size_t)US_MAX(work->threads, 1), loop->count), started = 0;
    us_thread **threads = US_NEW(&pool, us_thread *, wanted, error);
    bool ok = threads && (p.results = US_NEW(&pool, result, p.slots, error)) &&
              (p.lock = us_mutex_create(error));
    if (ok) {
        /* If the system refuses a thread, those that started do its share. */
        while (started + 1 < wanted && (threads[started] = us_thread_start(take_steps, &p, NULL)))
            started++;
        take_steps(&p);
        while (started > 0)
            us_thread_join(threads[--started]);
        assert(p.failure || p.collected == loop->count);
        if (p.failure)
            ok = US_FAIL_AS(error, p.failure->error.kind, "%s", p.failure->error.message);
    }
    us_mutex_free(p.lock);
    us_pool_free(&pool);
    return ok;
}
