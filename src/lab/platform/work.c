#include "lab/platform/work.h"

#include "lab/platform/machine.h"
#include "runtime/base/maths.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool us_work_may_go_on(const void *work, us_error *error) {
    const us_work *w = work;
    if ((w->stop && atomic_load_explicit(w->stop, memory_order_relaxed)) ||
        (w->should_stop && w->should_stop(w->stop_context)))
        return US_FAIL_AS(error, US_ERROR_STOPPED, "stopped; nothing was written");
    return true;
}

void us_warnings_free(us_warnings *warnings) {
    for (size_t i = 0; i < warnings->count; i++) {
        free(warnings->of[i].text);
        free(warnings->of[i].path);
    }
    free(warnings->of);
    *warnings = (us_warnings){0};
}

us_error us_spelled(const us_work *work, const char *message) {
    us_error spelled;
    us_error_set(&spelled, "%s", message);
    us_error_spell(&spelled, work->spelling);
    return spelled;
}

static void keep(us_warnings *kept, const char *text, const char *path) {
    if (!us_grow(&kept->of, &kept->capacity, kept->count + 1, sizeof *kept->of, NULL))
        return;
    us_warning warning = {strdup(text), NULL, NULL};
    if (!warning.text)
        return;
    if (path && (warning.path = strdup(path)))
        warning.said = warning.text + US_MIN(strlen(path) + strlen(": "), strlen(text));
    kept->of[kept->count++] = warning;
}

static void give(const us_work *work, void (*show)(void *, const char *), const char *path,
                 const char *marked) {
    us_error message;
    us_error_set(&message, "%s%s%s", path ? path : "", path ? ": " : "", marked);
    us_error_spell(&message, work->spelling);
    if (work->kept)
        keep(work->kept, message.message, path);
    if (show)
        show(work->context, message.message);
}

void us_warn(const us_work *work, const char *format, ...) {
    us_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    give(work, work->warn, NULL, warning.message);
}

void us_warn_of_file(const us_work *work, const char *path, const char *message) {
    give(work, work->warn, path, message);
}

void us_alert(const us_work *work, const char *path, const char *message) {
    give(work, work->alert, path, message);
}

bool us_work_fit_memory(us_work *work, double bytes_each, const char *what, us_error *error) {
    /* Half is left for the inputs and for everything else that runs here. */
    double room = us_machine_memory() / 2 / bytes_each;
    if (room < work->threads)
        work->threads = room < 1 ? 1 : (int)room;
    return us_machine_check_memory(1.2 * bytes_each, what, error);
}
