#include "lab/study/server/worker.h"

#include "lab/study/store/participants.h"
#include <assert.h>

static void handle(us_desk *desk, us_exchange *exchange) {
    us_caller caller = exchange->route->caller;
    if (caller == US_NEWCOMER || caller == US_PARTICIPANT)
        exchange->participant = us_store_participant(&desk->store, exchange->secret);
    if (caller == US_PARTICIPANT && !exchange->participant) {
        us_refuse(exchange, 401, "no participant has this secret");
        return;
    }
    if (!exchange->asked)
        exchange->asked = us_json_parse_text(
            (us_span){us_text_string(&exchange->upload), exchange->upload.length}, 0, &(int){0},
            &(us_error){0});
    if (json_is_object(exchange->asked))
        exchange->route->handle(desk, exchange);
    else
        us_refuse(exchange, 400, "the body must be a JSON object");
}

static void answer_all(us_lane *lane, us_exchange *first) {
    us_store *store = &lane->desk.store;
    us_store_begin(store, lane->writes);
    for (us_exchange *exchange = first; exchange; exchange = exchange->next) {
        us_store_mark(store);
        handle(&lane->desk, exchange);
        us_store_unmark(store, exchange->status == 200);
        json_decref(exchange->asked);
        exchange->asked = NULL;
        us_store_release(store, 0);
    }
    us_error error;
    bool stored = us_store_end(store, &error);
    if (!stored && lane->writes && !lane->failing && us_store_is_in_place(store, &(us_error){0}))
        us_warn(lane->work, "%s; pages keep what they could not send, and try again",
                error.message);
    lane->failing = !stored;
    for (us_exchange *exchange = first, *next; exchange; exchange = next) {
        next = exchange->next;
        if (!stored)
            us_refuse(exchange, store->full ? 507 : 503, "nothing was stored, as %s; try again",
                      store->full ? "the server's disk is full" : "the database failed");
        lane->answered(exchange);
    }
}

static void run(void *context) {
    us_lane *lane = context;
    for (;;) {
        us_mutex_lock(lane->lock);
        while (!lane->first && !lane->closing)
            us_mutex_wait(lane->lock);
        /* Reads share nothing, so each reply leaves as it is made. */
        us_exchange *waiting = lane->first;
        lane->first = waiting && !lane->writes ? waiting->next : NULL;
        if (lane->first)
            waiting->next = NULL;
        us_mutex_unlock(lane->lock);
        if (!waiting)
            return;
        answer_all(lane, waiting);
    }
}

bool us_lane_start(us_lane *lane, us_error *error) {
    return (lane->lock = us_mutex_create(error)) &&
           (lane->thread = us_thread_start(run, lane, error));
}

bool us_lane_add(us_lane *lane, us_exchange *exchange, void (*accepted)(us_exchange *exchange)) {
    us_mutex_lock(lane->lock);
    bool open = !lane->closing;
    if (open) {
        accepted(exchange);
        *(lane->first ? &lane->last->next : &lane->first) = exchange;
        lane->last = exchange;
        us_mutex_wake_all(lane->lock);
    }
    us_mutex_unlock(lane->lock);
    return open;
}

void us_lane_stop(us_lane *lane) {
    if (!lane->thread)
        return;
    us_mutex_lock(lane->lock);
    lane->closing = true;
    us_mutex_wake_all(lane->lock);
    us_mutex_unlock(lane->lock);
    us_thread_join(lane->thread);
    assert(!lane->first);
    lane->thread = NULL;
}
