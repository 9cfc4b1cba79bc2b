#include "lab/platform/work.h"

#include "lab/platform/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool us_work_may_go_on(const void *work, us_error *error) {
    const atomic_int *stop = ((const us_work *)work)->stop;
    if (stop && atomic_load_explicit(stop, memory_order_relaxed))
        return US_FAIL_AS(error, US_ERROR_STOPPED, "stopped; nothing was written");
    return true;
}

void us_warnings_free(us_warnings *warnings) {
    while (warnings->count > 0)
        free(warnings->of[--warnings->count]);
    free(warnings->of);
    *warnings = (us_warnings){0};
}

us_error us_spelled(const us_work *work, const char *message) {
    us_error spelled;
    us_error_set(&spelled, "%s", message);
    us_error_spell(&spelled, work->spelling);
    return spelled;
}

static void give(const us_work *work, void (*show)(void *, const char *), const char *marked) {
    us_error spelled = us_spelled(work, marked);
    const char *message = spelled.message;
    us_warnings *kept = work->kept;
    if (kept && us_grow(&kept->of, &kept->capacity, kept->count + 1, sizeof *kept->of, NULL) &&
        (kept->of[kept->count] = strdup(message)))
        kept->count++;
    if (show)
        show(work->context, message);
}

void us_warn(const us_work *work, const char *format, ...) {
    us_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    give(work, work->warn, warning.message);
}

void us_alert(const us_work *work, const char *path, const char *message) {
    us_error alert;
    us_error_set(&alert, "%s: %s", path, message);
    give(work, work->alert, alert.message);
}

bool us_work_fit_memory(us_work *work, double bytes_each, const char *what, us_error *error) {
    /* Half is left for the inputs and for everything else that runs here. */
    double room = us_machine_memory() / 2 / bytes_each;
    if (room < work->threads)
        work->threads = room < 1 ? 1 : (int)room;
    return us_machine_check_memory(1.2 * bytes_each, what, error);
}
