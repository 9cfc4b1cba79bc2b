#include "lab/platform/console.h"

#include "lab/platform/linux/files.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

static atomic_int stop_signal;

void us_console_start(void) {
}

bool us_console_is_own(void) {
    return false;
}

bool us_console_can_draw(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

long us_console_read(char *bytes, size_t most) {
    return read(STDIN_FILENO, bytes, most);
}

/* /dev/stdout is a link to wherever the shell sent it, which may be a file that it appends to. */
static bool is_standard_output(const char *path) {
    return us_status_of_name(path).kind == US_KIND_LINK &&
           us_same_status(us_status_of(path), us_status_of_handle(STDOUT_FILENO));
}

bool us_is_stream(const char *path) {
    return is_standard_output(path) || us_status_of(path).kind == US_KIND_STREAM;
}

FILE *us_open_stream(const char *path) {
    int descriptor = is_standard_output(path) ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                              : open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "wb");
}

static void note_signal(int number) {
    atomic_store(&stop_signal, number);
}

const atomic_int *us_console_catch_stops(void) {
    /* One that was ignored, as under nohup, stays so. */
    const int stopping[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < US_COUNT(stopping); i++) {
        struct sigaction before, action = {.sa_handler = note_signal};
        action.sa_flags = stopping[i] == SIGINT ? (int)SA_RESETHAND : 0;
        if (sigaction(stopping[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stopping[i], &action, NULL);
    }
    /* A file past its size limit is then a failed write, which cleans up after itself. */
    signal(SIGXFSZ, SIG_IGN);
    return &stop_signal;
}

void us_console_raise_stop(void) {
    int number = atomic_load(&stop_signal);
    if (number) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

bool us_console_expand(const char *word, us_name_visitor *visit, void *context, us_error *error) {
    return visit(context, word, error);
}
