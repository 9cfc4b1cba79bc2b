#include "lab/platform/network.h"

#include "runtime/base/maths.h"

#include <netdb.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

void us_start_sockets(void) {
}

bool us_listener_bind(us_listener *listener, const void *address) {
    const struct addrinfo *at = address;
    int fd = listener->socket =
        socket(at->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return fd >= 0 && setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
           bind(fd, at->ai_addr, at->ai_addrlen) == 0 && listen(fd, SOMAXCONN) == 0;
}

/* Other users could read a link on a command line, and its secret with it. */
bool us_open_in_browser(const char *link) {
    (void)link;
    return false;
}

void us_listener_close(us_listener *listener) {
    if (listener->socket >= 0)
        close(listener->socket);
    listener->socket = -1;
}

int us_allow_connections(int wanted) {
    enum { OTHER_FILES = 32 };
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = US_MIN(files.rlim_max, (rlim_t)wanted + OTHER_FILES);
    setrlimit(RLIMIT_NOFILE, &files);
    return US_MAX((int)files.rlim_cur - OTHER_FILES, 8);
}
