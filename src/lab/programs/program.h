/* Talking to another program a line at a time, and telling how it failed. */
#pragma once

#include "lab/platform/sandbox/process.h"
#include "lab/text/scan.h"
#include "lab/text/text.h"

typedef enum us_fault {
    US_NO_FAULT,
    US_SILENT,
    US_EXITED,
    US_FLOODED,
    US_NONSENSE,
    US_GREEDY,
    US_FAULTS
} us_fault;

/* By us_fault: a few words that quote nothing of the program's. */
extern const char *const us_fault_names[];

typedef struct us_program {
    const us_sandbox *sandbox;
    us_launch launch;
    us_process process;
    us_text unsent; /* What is put here goes to it while we listen. */
    us_text heard;
    size_t taken, scanned; /* Of `heard`: given out as lines, and known to hold no line's end. */
    us_text errors;        /* The start and the end of its standard error. */
    double noise;          /* All the bytes of that, and of blank lines. */
    double next_watch;
    int status; /* As us_process_status() has it. */
    us_fault fault;
    us_error reason; /* For its author. */
} us_program;

/* A failure here is ours, and not the program's. Free it even then. */
bool us_program_start(us_program *program, const us_sandbox *sandbox, const us_launch *launch,
                      us_error *error);

/* Lets it run until it prints a line that is not blank, which lasts until the next call. False
 * after a fault, at the deadline, or when the work is stopped. */
bool us_program_listen(us_program *program, double deadline, us_span *line);

/* Before a new question. Finds fault with one that has printed more, or has not read the last. */
void us_program_expect_silence(us_program *program);

/* Only the first fault counts. */
void us_program_blame(us_program *program, us_fault fault, const char *format, ...) US_PRINTF(3);

/* The fault of one that did not answer, with the likely cause. `what` is such as "missed 5 turns in
 * a row". */
void us_program_blame_silence(us_program *program, const char *what);

/* For one that takes no input. All that it prints goes to `errors`. Returns whether it ended well
 * and in time. */
bool us_program_finish(us_program *program, double seconds);

/* Ends it, after which `errors` is whole, and fit for a terminal. */
void us_program_end(us_program *program);
void us_program_free(us_program *program);
