#include "cli/terminal.h"

#include "lab/platform/machine.h"
#include "lab/text/text.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };
static const double seconds_a_redraw = 0.1;

static atomic_int stop_signal;
static bool bar_shown;
static double next_redraw;

static void note_signal(int number) {
    atomic_store(&stop_signal, number);
}

static void clear_bar(void) {
    if (bar_shown)
        fputs("\r\033[K", stderr);
    bar_shown = false;
}

static void show_progress(void *context, const char *label, size_t done, size_t total) {
    (void)context;
    double now = us_machine_seconds();
    if (done == total) {
        clear_bar();
    } else if (now >= next_redraw) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', done * BAR_WIDTH / total);
        fprintf(stderr, "\r%s [%-*s] %zu/%zu\033[K", label, BAR_WIDTH, bar, done, total);
        bar_shown = true;
        next_redraw = now + seconds_a_redraw;
    }
}

/* Messages quote users' files, which must not be able to command the terminal. */
static void say(const char *prefix, const char *message) {
    us_text line = {0};
    us_text_put_printable(&line, message);
    clear_bar();
    fprintf(stderr, "understudy: %s%s\n", prefix,
            line.failed ? "out of memory" : us_text_string(&line));
    us_text_free(&line);
}

static void show_warning(void *context, const char *message) {
    (void)context;
    say("warning: ", message);
}

void us_terminal_attach(us_work *work, bool quiet) {
    const char *terminal = getenv("TERM");
    bool can_draw = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    work->stop = &stop_signal;
    work->progress = can_draw && !quiet ? show_progress : NULL;
    work->warn = quiet ? NULL : show_warning;
    work->alert = show_warning;

    /* One that was ignored, as under nohup, stays so. A second Ctrl-C ends the program at once. */
    const int stopping[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < US_COUNT(stopping); i++) {
        struct sigaction before, action = {.sa_handler = note_signal};
        action.sa_flags = stopping[i] == SIGINT ? (int)SA_RESETHAND : 0;
        if (sigaction(stopping[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stopping[i], &action, NULL);
    }
    /* A file past its size limit is then a failed write, which cleans up after itself. */
    signal(SIGXFSZ, SIG_IGN);
}

void us_terminal_error(const char *message) {
    say("", message);
}

void us_terminal_detach(bool job_failed) {
    clear_bar();
    int number = atomic_load(&stop_signal);
    if (number && job_failed) {
        signal(number, SIG_DFL);
        raise(number);
    }
}
