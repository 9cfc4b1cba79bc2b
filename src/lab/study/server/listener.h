/* The socket that the server listens on. */
#pragma once

#include "runtime/base/error.h"

typedef struct us_listener {
    int socket;
    bool local;    /* Only this machine can reach it. */
    char link[96]; /* Such as "http://127.0.0.1:8080/". */
} us_listener;

/* `host` is an address in numbers, or "localhost". Port 0 takes any that is free. */
bool us_listen(us_listener *listener, const char *host, int port, us_error *error);
