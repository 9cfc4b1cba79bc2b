#include "lab/study/server/server.h"

#include "lab/http/replies.h"
#include "lab/platform/machine.h"
#include "lab/study/server/design.h"
#include "lab/study/server/limits.h"
#include "lab/study/server/worker.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CONNECTIONS = 2048,
    IDLE_SECONDS = 30,
    MOST_AT_ONCE = 4, /* Requests with one secret. */
    /* JSON takes some thirty times its size once parsed, and no route needs more. */
    LARGEST_BODY = 256 << 10,
    /* Larger bodies share a budget, so that many slow ones cannot fill the memory. */
    SMALL_BODY = 16 << 10,
    BODY_BUDGET = 32 << 20
};
/* The first is for each participant, and the others for each address: a whole class may share one.
 */
static const us_rate of_participant = {300, 30}, of_joining = {1000, 5}, of_files = {30000, 500};

struct us_server {
    struct MHD_Daemon *daemon;
    char token[US_SECRET_LENGTH + 1];
    us_worker workers[US_WORKER_COUNT];
    us_throttle participants, newcomers, readers;
    us_connections connections;
    int most_connections;
    size_t body_bytes;
};

static us_connection *record_of(struct MHD_Connection *connection) {
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static enum MHD_Result send_exchange(const us_exchange *x) {
    return us_http_send(
        x->connection,
        x->reply.failed
            ? (us_http_reply){500, "application/json",
                              .content = us_span_of("{\"error\":\"out of memory\"}")}
            : (us_http_reply){x->status, x->type, .content = {x->reply.bytes, x->reply.length}});
}

static enum MHD_Result send_file(us_exchange *exchange, const char *path) {
    us_http_reply file =
        us_http_file(strcmp(path, "/") == 0            ? "/web/study/index.html"
                     : strcmp(path, "/dashboard") == 0 ? "/web/study/dashboard.html"
                                                       : path);
    if (file.status)
        return us_http_send(exchange->connection, file);
    us_refuse(exchange, 404, "there is nothing here");
    return send_exchange(exchange);
}

/* A large body counts as several requests. */
static bool is_within_rate(us_server *server, const us_exchange *exchange) {
    us_caller caller = exchange->route ? exchange->route->caller : US_ANYONE;
    double cost = 1 + (double)exchange->upload.length / 4096;
    double now = us_machine_seconds();
    us_span address = us_address_bytes(
        MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr);
    return caller == US_ANYONE ? us_throttle_allows(&server->readers, address, of_files, cost, now)
           : caller == US_NEWCOMER
               ? us_throttle_allows(&server->newcomers, address, of_joining, cost, now)
               : us_throttle_allows(&server->participants, us_span_of(exchange->secret),
                                    of_participant, cost, now);
}

/* All that the headers can settle. */
static bool admit(us_server *server, us_exchange *exchange, const char *method, const char *path) {
    const us_http_route *route = us_routes;
    while (route->path && strcmp(route->path, path) != 0)
        route++;
    exchange->route = route->path ? route : NULL;
    const char *given = us_bearer_secret(us_http_header(exchange->connection, "Authorization")),
               *wanted = route->path ? route->method : "GET";
    if (given)
        memcpy(exchange->secret, given, US_SECRET_LENGTH);
    if (strtod(us_http_header(exchange->connection, "Content-Length"), NULL) > LARGEST_BODY)
        return us_refuse(exchange, 413, "a body may have at most %d bytes", LARGEST_BODY);
    if (strcmp(strcmp(method, "HEAD") == 0 ? "GET" : method, wanted) != 0)
        return us_refuse(exchange, 405, "this takes only %s", wanted);
    if (route->caller != US_ANYONE &&
        (!*exchange->secret ||
         (route->caller == US_OWNER && !us_same_secret(server->token, exchange->secret))))
        return us_refuse(exchange, 401, "%s",
                         route->caller == US_OWNER
                             ? "this needs the token that the server printed when it started"
                             : "this needs a participant's secret");

    return true;
}

static void take_upload(us_server *server, us_exchange *exchange, const char *bytes, size_t size) {
    size_t length = exchange->upload.length + size;
    if (exchange->status)
        return;
    if (length > LARGEST_BODY) {
        us_refuse(exchange, 413, "a body may have at most %d bytes", LARGEST_BODY);
    } else if (length > SMALL_BODY && server->body_bytes + size > BODY_BUDGET) {
        us_refuse(exchange, 503, "the server is busy; try again");
    } else {
        server->body_bytes -= exchange->upload.length;
        us_text_add(&exchange->upload, bytes, size);
        server->body_bytes += exchange->upload.length;
    }
}

static enum MHD_Result note_argument(void *query, enum MHD_ValueKind kind, const char *key,
                                     const char *value) {
    (void)kind;
    json_object_set_new(query, key, json_string(value));
    return MHD_YES;
}

static void suspend(us_exchange *exchange) {
    record_of(exchange->connection)->served = true;
    record_of(exchange->connection)->secret = exchange->secret;
    MHD_suspend_connection(exchange->connection);
}

static void resume(us_exchange *exchange) {
    MHD_resume_connection(exchange->connection);
}

/* Called once for the headers, once for each piece of the body, once at its end, and again when a
 * worker has answered. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state) {
    (void)version;
    us_server *server = context;
    us_exchange *exchange = *state;
    if (!exchange) {
        if (!record_of(connection) || !(*state = exchange = us_alloc(1, sizeof *exchange, NULL)))
            return MHD_NO;
        exchange->connection = connection;
        /* Answering at once hangs up, which is worth it only to be spared a large body. */
        return admit(server, exchange, method, path) || exchange->status != 413
                   ? MHD_YES
                   : send_exchange(exchange);
    }
    if (*upload_size > 0) {
        take_upload(server, exchange, upload, *upload_size);
        exchange->received += *upload_size;
        *upload_size = 0;
        return exchange->received > 4 * LARGEST_BODY ? MHD_NO : MHD_YES;
    }
    record_of(connection)->served = false;
    if (!exchange->status &&
        (!is_within_rate(server, exchange) ||
         (*exchange->secret &&
          us_connections_with(&server->connections, exchange->secret) >= MOST_AT_ONCE)))
        us_refuse(exchange, 429, "too many requests; wait a little");
    if (exchange->status)
        return send_exchange(exchange);
    if (!exchange->route)
        return send_file(exchange, path);
    if (strcmp(exchange->route->method, "GET") == 0)
        MHD_get_connection_values(connection, MHD_GET_ARGUMENT_KIND, note_argument,
                                  exchange->asked = json_object());
    if (us_worker_add(&server->workers[exchange->route->worker], exchange, suspend))
        return MHD_YES;
    us_refuse(exchange, 503, "the server is stopping");
    return send_exchange(exchange);
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode how) {
    us_server *server = context;
    us_exchange *exchange = *state;
    if (!exchange)
        return;
    record_of(connection)->secret = NULL;
    if (how == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        us_connection_refresh(&server->connections, record_of(connection));
    assert(server->body_bytes >= exchange->upload.length);
    server->body_bytes -= exchange->upload.length;
    us_text_free(&exchange->upload);
    us_text_free(&exchange->reply);
    json_decref(exchange->asked);
    free(exchange);
    *state = NULL;
}

static void on_connection(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_ConnectionNotificationCode what) {
    us_server *server = context;
    us_connection *record = *state;
    if (what == MHD_CONNECTION_NOTIFY_STARTED &&
        (*state = record = us_alloc(1, sizeof *record, NULL))) {
        record->socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
        us_connection_refresh(&server->connections, record);
        us_connections_make_room(&server->connections, server->most_connections * 7 / 8);
    } else if (record) {
        us_connection_remove(&server->connections, record);
        free(record);
    }
}

static bool start_workers(us_server *server, json_t *design, const char *database,
                          const us_work *work, us_error *error) {
    us_store *store = &server->workers[US_WRITING].backend.store;
    for (int i = 0; i < US_WORKER_COUNT; i++)
        server->workers[i] = (us_worker){
            .backend.design = design, .writes = i == US_WRITING, .work = work, .answered = resume};
    if (!us_store_open(store, database, US_STORE_CREATE, error))
        return false;
    us_store_begin(store, true);
    us_store_mark(store);
    bool ok = us_design_register(design, store, error);
    us_store_unmark(store, ok);
    ok = us_store_end(store, error) && ok;
    for (int i = 0; ok && i < US_WORKER_COUNT; i++) {
        if (i != US_WRITING)
            us_store_share(&server->workers[i].backend.store, store);
        ok = us_worker_start(&server->workers[i], error);
    }
    return ok;
}

us_server *us_server_start(us_listener listener, json_t *design, const char *database,
                           const char *token, const us_work *work, us_error *error) {
    us_server *server = us_alloc(1, sizeof *server, error);
    if (server && start_workers(server, design, database, work, error)) {
        memcpy(server->token, token, US_SECRET_LENGTH);
        server->most_connections = us_allow_connections(MOST_CONNECTIONS);
        server->daemon = MHD_start_daemon(
            MHD_USE_AUTO_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request,
            server, MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener.socket,
            MHD_OPTION_CONNECTION_LIMIT, (unsigned)server->most_connections,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
            on_completion, server, MHD_OPTION_NOTIFY_CONNECTION, on_connection, server,
            MHD_OPTION_END);
        if (server->daemon)
            return server;
        us_error_set_as(error, US_ERROR_SYSTEM, "the HTTP server could not start");
    }
    us_listener_close(&listener);
    us_server_stop(server);
    return NULL;
}

bool us_server_check(const us_server *server, us_error *error) {
    return us_store_is_in_place(&server->workers[US_WRITING].backend.store, error);
}

void us_server_stop(us_server *server) {
    if (!server)
        return;
    for (int i = 0; i < US_WORKER_COUNT; i++)
        us_worker_stop(&server->workers[i]);
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    for (int i = US_WORKER_COUNT - 1; i >= 0; i--) {
        us_rerun_cache_free(server->workers[i].backend.reruns);
        us_mutex_free(server->workers[i].lock);
        us_store_close(&server->workers[i].backend.store);
    }
    free(server);
}
