/* A thread that answers exchanges from the store. All that are waiting share one commit, and no
 * reply goes before it. */
#pragma once

#include "lab/platform/thread.h"
#include "lab/platform/work.h"
#include "lab/study/server/exchange.h"

/* The owner fills the first four, and opens the backend's store. */
typedef struct us_worker {
    us_backend backend;
    bool writes;
    const us_work *work;
    void (*answered)(us_exchange *exchange);

    us_thread *thread; /* NULL unless it runs. */
    us_mutex *lock;    /* The owner frees it, once nothing more can be added. */
    us_exchange *first, *last;
    bool closing, failing;
} us_worker;

bool us_worker_start(us_worker *worker, us_error *error);

/* False once the worker is stopping. Otherwise `accepted` is called, before the exchange can be
 * answered. */
bool us_worker_add(us_worker *worker, us_exchange *exchange,
                   void (*accepted)(us_exchange *exchange));

/* Answers all that were added. */
void us_worker_stop(us_worker *worker);
