/* Sockets and addresses. */
#pragma once

#include "lab/platform/span.h"

typedef struct us_listener {
    int socket;
    bool local;    /* Only this machine can reach it. */
    char link[96]; /* Such as "http://127.0.0.1:8080/". */
} us_listener;

/* `host` is an address in numbers, or "localhost". Port 0 takes any that is free. */
bool us_listen(us_listener *listener, const char *host, int port, us_error *error);
/* For one that no server has taken over. */
void us_listener_close(us_listener *listener);

/* Ends a connection, whose owner then sees that and closes it. */
void us_hang_up(int socket);

/* Asks the system for so many connections at once, and returns how many there may be. */
int us_allow_connections(int wanted);

/* The bytes that name the machine, within a socket's address as the system gives it. */
us_span us_address_bytes(const void *address);

/* Whether the text is an IPv4 or IPv6 address, in numbers. */
bool us_is_address(const char *text);

/* False if this system has no safe way to. */
bool us_open_in_browser(const char *link);

/* For us_listen(). The second takes a struct addrinfo, and leaves the cause of a failure in errno.
 */
void us_start_sockets(void);
bool us_listener_bind(us_listener *listener, const void *address);
