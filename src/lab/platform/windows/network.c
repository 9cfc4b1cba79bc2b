#include "lab/platform/network.h"

#include <errno.h>
#include <ws2tcpip.h>

#include <shellapi.h>

/* What libmicrohttpd can watch at once, less its own. */
enum { MOST_CONNECTIONS = 2000 };

void us_start_sockets(void) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

/* Without the option, another program could bind the same port, and take its requests. */
bool us_listener_bind(us_listener *listener, const void *address) {
    const struct addrinfo *at = address;
    SOCKET own = WSASocketW(at->ai_family, SOCK_STREAM, 0, NULL, 0,
                            WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    listener->socket = (int)own;
    bool ok = own != INVALID_SOCKET &&
              setsockopt(own, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&(int){1},
                         sizeof(int)) == 0 &&
              ioctlsocket(own, (long)FIONBIO, &(u_long){1}) == 0 &&
              bind(own, at->ai_addr, (int)at->ai_addrlen) == 0 && listen(own, SOMAXCONN) == 0;
    int cause = WSAGetLastError();
    errno = cause == WSAEADDRINUSE      ? EADDRINUSE
            : cause == WSAEADDRNOTAVAIL ? EADDRNOTAVAIL
            : cause == WSAEACCES        ? EACCES
                                        : EIO;
    return ok;
}

void us_listener_close(us_listener *listener) {
    if (listener->socket >= 0)
        closesocket(listener->socket);
    listener->socket = -1;
}

int us_allow_connections(int wanted) {
    return wanted < MOST_CONNECTIONS ? wanted : MOST_CONNECTIONS;
}

bool us_open_in_browser(const char *link) {
    enum { LAST_FAILURE = 32 };
    return (INT_PTR)ShellExecuteA(NULL, "open", link, NULL, NULL, SW_SHOWNORMAL) > LAST_FAILURE;
}
