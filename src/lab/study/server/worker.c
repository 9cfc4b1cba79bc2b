#include "lab/study/server/worker.h"

#include "lab/study/store/participants.h"
#include <assert.h>

static void handle(us_backend *backend, us_exchange *exchange) {
    us_caller caller = exchange->route->caller;
    if (caller == US_NEWCOMER || caller == US_PARTICIPANT)
        exchange->participant = us_store_participant(&backend->store, exchange->secret);
    if (caller == US_PARTICIPANT && !exchange->participant) {
        us_refuse(exchange, 401, "no participant has this secret");
        return;
    }
    if (!exchange->asked)
        exchange->asked = us_json_parse_text(
            (us_span){us_text_string(&exchange->upload), exchange->upload.length}, 0, &(int){0},
            &(us_error){0});
    if (json_is_object(exchange->asked))
        exchange->route->handle(backend, exchange);
    else
        us_refuse(exchange, 400, "the body must be a JSON object");
}

static void answer_all(us_worker *worker, us_exchange *first) {
    us_store *store = &worker->backend.store;
    us_store_begin(store, worker->writes);
    for (us_exchange *exchange = first; exchange; exchange = exchange->next) {
        us_store_mark(store);
        handle(&worker->backend, exchange);
        us_store_unmark(store, exchange->status == 200);
        json_decref(exchange->asked);
        exchange->asked = NULL;
        us_store_release(store, 0);
    }
    us_error error;
    bool stored = us_store_end(store, &error);
    if (!stored && worker->writes && !worker->failing &&
        us_store_is_in_place(store, &(us_error){0}))
        us_warn(worker->work, "%s; pages keep what they could not send, and try again",
                error.message);
    worker->failing = !stored;
    for (us_exchange *exchange = first, *next; exchange; exchange = next) {
        next = exchange->next;
        if (!stored)
            us_refuse(exchange, store->full ? 507 : 503, "nothing was stored, as %s; try again",
                      store->full ? "the server's disk is full" : "the database failed");
        worker->answered(exchange);
    }
}

static void run(void *context) {
    us_worker *worker = context;
    for (;;) {
        us_mutex_lock(worker->lock);
        while (!worker->first && !worker->closing)
            us_mutex_wait(worker->lock);
        /* Reads share nothing, so each reply leaves as it is made. */
        us_exchange *waiting = worker->first;
        worker->first = waiting && !worker->writes ? waiting->next : NULL;
        if (worker->first)
            waiting->next = NULL;
        us_mutex_unlock(worker->lock);
        if (!waiting)
            return;
        answer_all(worker, waiting);
    }
}

bool us_worker_start(us_worker *worker, us_error *error) {
    return (worker->lock = us_mutex_create(error)) &&
           (worker->thread = us_thread_start(run, worker, error));
}

bool us_worker_add(us_worker *worker, us_exchange *exchange,
                   void (*accepted)(us_exchange *exchange)) {
    us_mutex_lock(worker->lock);
    bool open = !worker->closing;
    if (open) {
        accepted(exchange);
        *(worker->first ? &worker->last->next : &worker->first) = exchange;
        worker->last = exchange;
        us_mutex_wake_all(worker->lock);
    }
    us_mutex_unlock(worker->lock);
    return open;
}

void us_worker_stop(us_worker *worker) {
    if (!worker->thread)
        return;
    us_mutex_lock(worker->lock);
    worker->closing = true;
    us_mutex_wake_all(worker->lock);
    us_mutex_unlock(worker->lock);
    us_thread_join(worker->thread);
    assert(!worker->first);
    worker->thread = NULL;
}
