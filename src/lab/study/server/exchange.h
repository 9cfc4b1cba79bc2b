/* One request with its reply, and what its route has to work with. */
#pragma once

#include "lab/database/store.h"
#include "lab/http/secret.h"
#include "lab/text/json.h"
#include "runtime/match/catalogue.h"

typedef struct us_exchange {
    const struct us_http_route *route;
    char secret[US_SECRET_LENGTH + 1];
    us_text upload;
    size_t received; /* More than its length, once it is refused. */
    json_t *asked;   /* The body, which is an object; or for a GET, the query. */
    const json_t *participant;

    int status;
    const char *type;
    us_text reply;

    void *connection;
    struct us_exchange *next; /* In a worker. */
} us_exchange;

/* Each worker has its own. */
typedef struct us_backend {
    us_store store;
    const json_t *design; /* See design.h. */
    struct us_rerun_cache *reruns;
} us_backend;

/* Of a stored scene. The backend keeps it, as baking a level takes long. NULL on failure. */
const us_setup *us_setup_of_scene(us_backend *backend, int64_t id, us_error *error);

typedef void us_handler(us_backend *backend, us_exchange *exchange);

typedef enum us_caller { US_ANYONE, US_NEWCOMER, US_PARTICIPANT, US_OWNER } us_caller;

/* The one that writes; one for what participants only read; and one for the dashboard, which may
 * take seconds. */
typedef enum us_worker_kind {
    US_WRITING,
    US_FETCHING,
    US_WATCHING,
    US_WORKER_COUNT
} us_worker_kind;

typedef struct us_http_route {
    const char *method, *path;
    us_caller caller;
    us_worker_kind worker;
    us_handler *handle;
} us_http_route;

/* The last has no path. */
extern const us_http_route us_routes[];

/* Takes over the value. */
void us_reply(us_exchange *exchange, json_t *value);

/* Gives the text to add to. */
us_text *us_reply_with_text(us_exchange *exchange);

/* As {"error": ...}. Whatever the handler wrote is undone. Always false. */
bool us_refuse(us_exchange *exchange, int status, const char *format, ...) US_PRINTF(3);

us_handler us_handle_join, us_handle_task, us_handle_step, us_handle_choice, us_handle_withdrawal,
    us_handle_inputs, us_handle_dashboard, us_handle_answers, us_handle_export;

void us_rerun_cache_free(struct us_rerun_cache *cache);
