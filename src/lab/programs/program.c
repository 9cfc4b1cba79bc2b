#include "lab/programs/program.h"

#include "lab/platform/machine.h"
#include "lab/platform/sandbox/watch.h"
#include "runtime/base/maths.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK = 16384, KEPT_START = 4000, KEPT_END = 12000 };
static const double seconds_a_watch = 0.02, seconds_to_exit = 0.001;

const char *const us_fault_names[] = {"",
                                      "no answer in time",
                                      "crashed or exited",
                                      "too much output",
                                      "not understood",
                                      "over a limit"};

void us_program_blame(us_program *program, us_fault fault, const char *format, ...) {
    if (program->fault)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(program->reason.message, sizeof program->reason.message, format, arguments);
    va_end(arguments);
    program->fault = fault;
}

static us_span unheard(const us_program *p) {
    assert(p->taken <= p->scanned && p->scanned <= p->heard.length);
    return us_span_from((us_span){us_text_string(&p->heard), p->heard.length}, p->taken);
}

void us_program_blame_silence(us_program *program, const char *what) {
    us_span begun = us_span_trimmed(unheard(program));
    if (begun.length > 0)
        us_program_blame(
            program, US_SILENT,
            "it %s; it printed \"%.*s\" but did not end the line, so add a newline, and flush",
            what, US_QUOTED(begun));
    us_program_blame(
        program, US_SILENT,
        "it %s; either it is too slow, or it does not flush its output after each line", what);
}

static void keep_errors(us_program *p, const char *bytes, size_t length) {
    static const char gap[] = "\n[...]\n";
    us_text *kept = &p->errors;
    p->noise += (double)length;
    us_text_add(kept, bytes, length);
    if (kept->length > KEPT_START + 2 * KEPT_END) {
        memmove(kept->bytes + KEPT_START, kept->bytes + kept->length - KEPT_END, KEPT_END + 1);
        memcpy(kept->bytes + KEPT_START, gap, sizeof gap - 1);
        kept->length = KEPT_START + KEPT_END;
    }
}

/* Returns whether anything came. */
static bool take_in(us_program *p, bool errors) {
    char block[BLOCK];
    size_t length = us_process_read(&p->process, errors, block, BLOCK);
    if (length == 0)
        return false;
    if (errors)
        keep_errors(p, block, length);
    else
        us_text_add(&p->heard, block, length);
    return true;
}

static bool take_line(us_program *p, us_span *line) {
    for (const char *end;
         p->scanned < p->heard.length &&
         (end = memchr(p->heard.bytes + p->scanned, '\n', p->heard.length - p->scanned));) {
        size_t length = end - p->heard.bytes - p->taken;
        *line = us_span_trimmed((us_span){p->heard.bytes + p->taken, length});
        p->scanned = p->taken += length + 1;
        if (line->length > 0)
            return true;
        p->noise += (double)length + 1;
    }
    us_text_drop(&p->heard, p->taken);
    p->taken = 0;
    p->scanned = p->heard.length;
    return false;
}

static void send_some(us_program *p) {
    us_text_drop(&p->unsent,
                 us_process_write(&p->process, (us_span){p->unsent.bytes, p->unsent.length}));
}

/* Returns whether it has printed more, besides errors. */
static bool wait_for_output(us_program *p, double seconds) {
    seconds = US_CLAMP(seconds, 0, p->process.output < 0 ? seconds_to_exit : seconds_a_watch);
    us_ready_pipes ready = us_process_wait(&p->process, p->unsent.length > 0, seconds);
    if (ready.errors)
        take_in(p, true);
    if (ready.input)
        send_some(p);
    return ready.output && take_in(p, false);
}

static void blame_exit(us_program *p) {
    const char *crash = us_process_crash(p->status);
    if (crash)
        us_program_blame(p, US_EXITED, "it crashed (%s)", crash);
    us_program_blame(p, US_EXITED, "it exited with status %d%s", p->status,
                     p->status == 127
                         ? ", as a shell does when a command is not installed; the sandbox "
                           "sees one outside /usr only if its folder is given to the option mount"
                     : p->status == 0 ? ", but must keep answering until its input ends"
                                      : "");
}

static void keep_watch(us_program *p, double now) {
    us_error reason;
    if (US_MAX(p->noise, (double)unheard(p).length) > p->sandbox->limits.output * 1e6 ||
        p->heard.failed)
        us_program_blame(p, US_FLOODED, "it printed more than %g MB; print less",
                         (double)p->sandbox->limits.output);
    if (now >= p->next_watch || p->process.output < 0)
        p->status = us_process_status(&p->process);
    if (now < p->next_watch)
        return;
    p->next_watch = now + seconds_a_watch;
    if (!us_watch_use(&p->process, p->sandbox, &p->launch, &reason))
        us_program_blame(p, US_GREEDY, "%s", reason.message);
}

bool us_program_listen(us_program *p, double deadline, us_span *line) {
    send_some(p);
    us_process_freeze(&p->process, false);
    /* One last look after the deadline, in case it is we who were late. */
    for (bool late = false; !p->fault;) {
        if (take_line(p, line))
            return true;
        if (late || !us_work_may_go_on(p->sandbox->work, NULL))
            break;
        double now = us_machine_seconds();
        late = now >= deadline;
        keep_watch(p, now);
        if (!wait_for_output(p, p->status < 0 ? US_MIN(deadline, p->next_watch) - now : 0) &&
            p->status >= 0)
            blame_exit(p);
    }
    return false;
}

void us_program_expect_silence(us_program *p) {
    us_span line;
    take_in(p, false);
    if (take_line(p, &line))
        us_program_blame(p, take_line(p, &(us_span){0}) ? US_FLOODED : US_NONSENSE,
                         "it printed a line that it was not asked for; give one answer to each "
                         "line, and print all else to standard error");
    if (p->unsent.length > 0)
        us_program_blame(p, US_NONSENSE, "it answers without reading its input");
}

bool us_program_finish(us_program *p, double seconds) {
    double deadline = us_machine_seconds() + seconds;
    us_process_close_input(&p->process);
    us_error reason;
    for (us_span line; us_machine_seconds() < deadline && us_program_listen(p, deadline, &line);) {
        keep_errors(p, line.bytes, line.length);
        keep_errors(p, "\n", 1);
    }
    keep_errors(p, unheard(p).bytes, unheard(p).length);
    us_program_blame(p, US_SILENT, "it took more than %g s", seconds);
    us_program_end(p);
    if (!us_watch_use(&p->process, p->sandbox, &p->launch, &reason)) {
        p->fault = US_GREEDY;
        p->reason = reason;
    }
    return p->fault == US_EXITED && p->status == 0;
}

bool us_program_start(us_program *program, const us_sandbox *sandbox, const us_launch *launch,
                      us_error *error) {
    *program = (us_program){.sandbox = sandbox,
                            .launch = *launch,
                            .status = -1,
                            .next_watch = us_machine_seconds() + seconds_a_watch};
    if (us_process_start(&program->process, sandbox, launch, error))
        return true;
    us_program_end(program);
    us_span said = us_span_trimmed(us_span_of(us_text_string(&program->errors)));
    return said.length > 0 &&
           US_FAIL_AS(error, US_ERROR_SYSTEM, "%.*s", (int)US_MIN(said.length, 300), said.bytes);
}

/* Without the line in which Java repeats the options that we gave it. */
static void make_printable(us_text *text) {
    us_text clean = {0}, part = {0};
    us_lines lines = {{us_text_string(text), text->length}, 0};
    for (us_span line; us_next_line(&lines, &line);) {
        if (us_span_starts(line, "Picked up JAVA_TOOL_OPTIONS"))
            continue;
        us_text_clear(&part);
        for (size_t i = 0; i < line.length; i++)
            us_text_add(&part, line.bytes[i] == '\t' || !line.bytes[i] ? " " : line.bytes + i, 1);
        us_text_put_printable(&clean, us_text_string(&part));
        us_text_put(&clean, "\n");
    }
    us_text_free(&part);
    us_text_free(text);
    *text = clean;
}

void us_program_end(us_program *program) {
    if (!program->sandbox || !program->process.group)
        return;
    us_process_kill(&program->process);
    for (int blocks = 0; blocks < 64 && take_in(program, true); blocks++)
        continue;
    make_printable(&program->errors);
}

void us_program_free(us_program *program) {
    if (program->sandbox)
        us_process_end(&program->process);
    us_text_free(&program->unsent);
    us_text_free(&program->heard);
    us_text_free(&program->errors);
    *program = (us_program){0};
}
