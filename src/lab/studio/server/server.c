#include "lab/studio/server/server.h"

#include "lab/http/replies.h"
#include "lab/http/secret.h"
#include "lab/platform/machine.h"
#include "lab/platform/network.h"
#include "lab/studio/server/routes.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CONNECTIONS = 64,
    LARGEST_BODY = 64 << 10,
    IDLE_MILLISECONDS = 50,
    STRANGER_SECONDS = 10
};
/* In seconds: for which bots wait for the page's next request, and for all of a burst of them. */
static const double patience = 0.03, longest_burst = 1;

typedef struct server {
    us_studio studio;
    char token[US_SECRET_LENGTH + 1];
    const char *port; /* With its colon. */
    int under_way;    /* Replies to the page. */
    double asked_at;  /* When the page last asked for more than news. */
} server;

typedef struct request {
    us_text body, reply;
    bool is_answered; /* And so counts as under way. */
} request;

/* Any site can point its own name at 127.0.0.1, and its pages then send that as the host. */
static bool is_own_host(const server *s, const char *host) {
    size_t name = strcspn(host, ":");
    return (us_span_is((us_span){host, name}, "127.0.0.1") ||
            us_span_is((us_span){host, name}, "localhost")) &&
           strcmp(host[name] ? host + name : ":80", s->port) == 0;
}

static enum MHD_Result send_json(struct MHD_Connection *connection, request *r, int status,
                                 json_t *json) {
    us_json_write(&r->reply, json, false);
    return r->reply.failed
               ? MHD_NO
               : us_http_send(connection, (us_http_reply){status,
                                                          "application/json",
                                                          {r->reply.bytes, r->reply.length},
                                                          true});
}

static enum MHD_Result refuse(struct MHD_Connection *connection, request *r, int status,
                              const char *cause) {
    us_text printable = {0};
    us_text_put_printable(&printable, cause);
    json_t *json = json_pack("{ss}", "error", us_text_string(&printable));
    us_text_free(&printable);
    return send_json(connection, r, status, json);
}

static enum MHD_Result answer(server *s, struct MHD_Connection *connection, request *r,
                              const char *name) {
    us_error error;
    r->is_answered = true;
    s->under_way++;
    /* Reading a level may take longer than a stranger is waited for. */
    MHD_set_connection_option(connection, MHD_CONNECTION_OPTION_TIMEOUT, 0U);
    json_t *asked = us_json_parse_text((us_span){us_text_string(&r->body), r->body.length}, 0,
                                       &(int){0}, &error),
           *reply = asked ? us_studio_answer(&s->studio, name, asked, &error) : NULL;
    json_decref(asked);
    if (reply)
        return send_json(connection, r, 200, reply);
    us_text cause = {0};
    us_put_warning(&cause, &s->studio.shown->batch.options.call, error.message);
    enum MHD_Result result =
        refuse(connection, r, error.kind == US_ERROR_UNSUPPORTED ? 404 : 400,
               us_phrase("%.*s", (int)cause.length - 1, us_text_string(&cause)).text);
    us_text_free(&cause);
    return result;
}

/* The page's own files are the same for everyone. All else takes the token, from this origin. */
static enum MHD_Result respond(server *s, struct MHD_Connection *connection, request *r,
                               const char *method, const char *path) {
    const char *host = us_http_header(connection, "Host"),
               *origin = us_http_header(connection, "Origin"),
               *secret = us_bearer_secret(us_http_header(connection, "Authorization"));
    if (!is_own_host(s, host) ||
        (*origin && (strncmp(origin, "http://", 7) != 0 || strcmp(origin + 7, host) != 0)))
        return refuse(connection, r, 403, "only the studio's own page may ask");
    if (strncmp(path, "/api/", 5) != 0) {
        us_http_reply file = us_http_file(strcmp(path, "/") == 0 ? "/web/studio/index.html" : path);
        file.unframed = true;
        return file.status ? us_http_send(connection, file)
                           : refuse(connection, r, 404, "there is nothing here");
    }
    if (!secret || !us_same_secret(secret, s->token))
        return refuse(connection, r, 401,
                      "this needs the whole link that the studio printed when it started");
    return strcmp(method, "POST") == 0 ? answer(s, connection, r, path + 5)
                                       : refuse(connection, r, 405, "this takes only POST");
}

/* Called once for the headers, once for each piece of the body, and once at its end. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state) {
    (void)version;
    server *s = context;
    request *r = *state;
    if (!r) {
        *state = us_alloc(1, sizeof *r, NULL);
        return *state ? MHD_YES : MHD_NO;
    }
    if (*upload_size > 0) {
        us_text_add(&r->body, upload, *upload_size);
        *upload_size = 0;
        return r->body.length > LARGEST_BODY ? MHD_NO : MHD_YES;
    }
    enum MHD_Result result = respond(s, connection, r, method, path);
    if (strcmp(path, "/api/state") != 0)
        s->asked_at = us_machine_seconds();
    return result;
}

static void on_completion(void *context, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode how) {
    (void)connection, (void)how;
    request *r = *state;
    if (!r)
        return;
    ((server *)context)->under_way -= r->is_answered;
    us_text_free(&r->body);
    us_text_free(&r->reply);
    free(r);
    *state = NULL;
}

/* A connection is taken in one round, and its headers and its body may each need another. */
static void serve_waiting(server *s, struct MHD_Daemon *daemon) {
    double began = us_machine_seconds();
    for (int round = 0; round < 3; round++)
        MHD_run_wait(daemon, 0);
    while ((s->under_way > 0 || us_machine_seconds() < s->asked_at + patience) &&
           us_machine_seconds() < began + longest_burst)
        MHD_run_wait(daemon, 5);
}

static bool announce(const server *s, const us_listener *listener, us_error *error) {
    const us_call *call = &s->studio.options->playtest.call;
    us_text text = {0};
    us_text_print(&text, "Studio: %s#%s\n%s", listener->link, s->token,
                  call->quiet ? "" : "Keep the link to yourself. Ctrl-C stops the studio.\n");
    bool ok = us_print(call->results, &text, error);
    us_text_free(&text);
    if (ok && s->studio.options->open)
        us_open_in_browser(us_phrase("%s#%s", listener->link, s->token).text);
    return ok;
}

bool us_serve_studio(const us_studio_options *options, us_error *error) {
    server s = {.under_way = 0};
    us_listener listener = {.socket = -1};
    struct MHD_Daemon *daemon = NULL;
    if (us_draw_secret(s.token, US_SECRET_LENGTH, US_HEX_DIGITS, error) &&
        us_studio_open(&s.studio, options, error) &&
        us_listen(&listener, "127.0.0.1", options->port, error)) {
        daemon = MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, on_request, &s,
                                  MHD_OPTION_LISTEN_SOCKET, (MHD_socket)listener.socket,
                                  MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                                  MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)STRANGER_SECONDS,
                                  MHD_OPTION_NOTIFY_COMPLETED, on_completion, &s, MHD_OPTION_END);
        us_error_set_as(error, US_ERROR_SYSTEM, "the HTTP server could not start");
    }
    us_words port = us_words_of(daemon ? strrchr(listener.link, ':') : "");
    port.text[strcspn(port.text, "/")] = '\0';
    s.port = port.text;
    bool ok = daemon && announce(&s, &listener, error);
    while (ok && us_work_may_go_on(&options->playtest.call.work, NULL)) {
        serve_waiting(&s, daemon);
        if (!us_studio_work(&s.studio))
            MHD_run_wait(daemon, IDLE_MILLISECONDS);
    }
    if (daemon)
        MHD_stop_daemon(daemon);
    else
        us_listener_close(&listener);
    us_studio_free(&s.studio);
    return ok;
}
