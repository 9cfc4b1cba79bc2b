/* The study's HTTP server. One thread reads and writes every socket; routes that need the store go
 * to a worker. */
#pragma once

#include "lab/platform/network.h"
#include "lab/platform/work.h"
#include "lab/text/json.h"

typedef struct us_server us_server;

/* Takes over the listener. The design is registered in the database, which with a NULL path is in
 * memory. The token is the secret that the dashboard asks for. */
us_server *us_server_start(us_listener listener, json_t *design, const char *database,
                           const char *token, const us_work *work, us_error *error);

/* Fails once the database was moved, removed or replaced. No request succeeds after that. */
bool us_server_check(const us_server *server, us_error *error);

/* Finishes the requests in hand. */
void us_server_stop(us_server *server);
