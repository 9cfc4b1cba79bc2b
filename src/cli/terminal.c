#include "cli/terminal.h"

#include "lab/platform/console.h"
#include "lab/platform/machine.h"
#include "lab/text/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { BAR_WIDTH = 24 };
static const double seconds_a_redraw = 0.1;

/* Before so many seconds, the pace says too little of the time left. */
static const double least_timed = 1;

static bool bar_shown;
static double next_redraw;

/* The job that the bar stands for, as it was first seen. */
static struct {
    char label[64];
    size_t done, total;
    double at;
} job;

static void clear_bar(void) {
    if (bar_shown)
        fputs("\r\033[K", stderr);
    fflush(stderr);
    bar_shown = false;
}

static void print_time_left(size_t done, double now) {
    if (done == job.done || now < job.at + least_timed)
        return;
    double left = (now - job.at) * (double)(job.total - done) / (double)(done - job.done);
    if (left < 99)
        fprintf(stderr, ", %.0f s left", ceil(left));
    else if (left < 99 * 60)
        fprintf(stderr, ", %.0f min left", left / 60);
    else
        fprintf(stderr, ", %.1f h left", left / 3600);
}

static void show_progress(void *context, const char *label, size_t done, size_t total) {
    (void)context;
    double now = us_machine_seconds();
    if (total != job.total || done < job.done ||
        strncmp(label, job.label, sizeof job.label - 1) != 0) {
        snprintf(job.label, sizeof job.label, "%s", label);
        job.done = done;
        job.total = total;
        job.at = now;
    }
    if (done == total) {
        job.total = 0;
        clear_bar();
    } else if (now >= next_redraw) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', done * BAR_WIDTH / total);
        fprintf(stderr, "\r%s [%-*s] %zu/%zu", label, BAR_WIDTH, bar, done, total);
        print_time_left(done, now);
        fputs("\033[K", stderr);
        fflush(stderr);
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
    fflush(stderr);
    us_text_free(&line);
}

static void show_warning(void *context, const char *message) {
    (void)context;
    say("warning: ", message);
}

void us_terminal_attach(us_work *work, bool quiet) {
    work->stop = us_console_catch_stops();
    work->progress = us_console_can_draw() && !quiet ? show_progress : NULL;
    work->warn = quiet ? NULL : show_warning;
    work->alert = show_warning;
}

void us_terminal_error(const char *message) {
    say("", message);
}

void us_terminal_detach(bool failed) {
    clear_bar();
    if (failed)
        us_console_raise_stop();
}
