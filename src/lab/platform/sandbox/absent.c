/* For a build without the sandbox. None can be created, so no process is ever started. */
#include "lab/platform/sandbox/core.h"
#include "lab/platform/sandbox/watch.h"

bool us_sandbox_refuse(us_error *error) {
#ifdef _WIN32
    const char *remedy = "that takes Linux, or WSL 2";
#else
    const char *remedy = "build it with -DUNDERSTUDY_SANDBOX=ON";
#endif
    return US_FAIL_AS(
        error, US_ERROR_UNSUPPORTED,
        "this build of Understudy has no sandbox, and so cannot run other programs; %s", remedy);
}

bool us_sandbox_create(us_sandbox *sandbox, const us_sandbox_choices *choices, us_paths secrets,
                       const us_work *work, us_error *error) {
    (void)sandbox, (void)choices, (void)secrets, (void)work;
    return us_sandbox_refuse(error);
}

void us_sandbox_close(us_sandbox *sandbox) {
    (void)sandbox;
}

bool us_sandbox_drop_root(us_sandbox *sandbox) {
    (void)sandbox;
    return false;
}

bool us_process_start(us_process *process, const us_sandbox *sandbox, const us_launch *launch,
                      us_error *error) {
    (void)process, (void)sandbox, (void)launch;
    return us_sandbox_refuse(error);
}

void us_process_freeze(us_process *process, bool frozen) {
    (void)process, (void)frozen;
}

int us_process_status(const us_process *process) {
    (void)process;
    return 0;
}

const char *us_process_crash(int status) {
    (void)status;
    return NULL;
}

void us_process_kill(us_process *process) {
    (void)process;
}

void us_process_end(us_process *process) {
    (void)process;
}

us_ready_pipes us_process_wait(const us_process *process, bool to_write, double seconds) {
    (void)process, (void)to_write, (void)seconds;
    return (us_ready_pipes){0};
}

size_t us_process_read(us_process *process, bool errors, char *bytes, size_t most) {
    (void)process, (void)errors, (void)bytes, (void)most;
    return 0;
}

size_t us_process_write(us_process *process, us_span bytes) {
    (void)process, (void)bytes;
    return 0;
}

void us_process_close_input(us_process *process) {
    (void)process;
}

bool us_watch_use(const us_process *process, const us_sandbox *sandbox, const us_launch *launch,
                  us_error *reason) {
    (void)process, (void)sandbox, (void)launch;
    return us_sandbox_refuse(reason);
}

us_core us_core_take(void) {
    return (us_core){.number = -1};
}

void us_core_leave(const us_core *core) {
    (void)core;
}
