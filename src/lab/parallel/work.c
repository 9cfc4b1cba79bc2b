#include "lab/parallel/work.h"

#include <stdarg.h>
#include <stdio.h>

bool us_work_may_go_on(const void *work, us_error *error) {
    const atomic_int *stop = ((const us_work *)work)->stop;
    if (stop && atomic_load_explicit(stop, memory_order_relaxed))
        return US_FAIL(error, "stopped; nothing was written");
    return true;
}

void us_warn(const us_work *work, const char *format, ...) {
    if (!work->warn)
        return;
    us_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    work->warn(work->context, warning.message);
}
