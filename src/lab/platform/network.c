/* The two systems' sockets are alike, but for the little that is in a folder for each. */
#include "lab/platform/network.h"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
#endif
#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool describe(us_listener *listener) {
    struct sockaddr_storage address = {0};
    socklen_t size = sizeof address;
    char host[64], port[8];
    if (getsockname(listener->socket, (struct sockaddr *)&address, &size) != 0 ||
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
        return false;
    listener->local = strncmp(host, "127.", 4) == 0 || strcmp(host, "::1") == 0;
    snprintf(listener->link, sizeof listener->link,
             strchr(host, ':') ? "http://[%s]:%s/" : "http://%s:%s/", host, port);
    return true;
}

bool us_listen(us_listener *listener, const char *host, int port, us_error *error) {
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo *found,
        hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST | AI_NUMERICSERV};
    *listener = (us_listener){.socket = -1};
    us_start_sockets();
    if (getaddrinfo(strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, service, &hints, &found) !=
        0)
        return US_FAIL(error,
                       US_PARAM "host: \"%s\" is not an address; give one in numbers, such as "
                                "0.0.0.0 for all of this machine's",
                       host);
    bool ok = us_listener_bind(listener, found) && describe(listener);
    int cause = errno;
    freeaddrinfo(found);
    if (ok)
        return true;
    us_listener_close(listener);
    return US_FAIL_AS(error, US_ERROR_SYSTEM,
                      "cannot listen on %s, port %d: %s; choose another with " US_PARAM "%s", host,
                      port,
                      cause == EADDRINUSE      ? "Address already in use"
                      : cause == EADDRNOTAVAIL ? "Cannot assign requested address"
                                               : strerror(cause),
                      cause == EADDRNOTAVAIL ? "host" : "port");
}

void us_hang_up(int socket) {
    enum { BOTH_WAYS = 2 };
    shutdown(socket, BOTH_WAYS);
}

us_span us_address_bytes(const void *address) {
    return ((const struct sockaddr *)address)->sa_family == AF_INET6
               ? (us_span){(const char *)&((const struct sockaddr_in6 *)address)->sin6_addr, 16}
               : (us_span){(const char *)&((const struct sockaddr_in *)address)->sin_addr, 4};
}

bool us_is_address(const char *text) {
    struct in6_addr address;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1;
}
