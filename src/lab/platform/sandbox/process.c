#include "lab/platform/sandbox/process.h"

#include "runtime/base/maths.h"

#include <assert.h>
#include <jansson.h>
#include <poll.h>

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child's descriptors. Bubblewrap names its first process on INFO, and starts the program when
 * GATE closes. That also happens if we die, and the lifeline cannot kill what is not yet started.
 * So a shell first writes to ALIVE, which ends it unless we are still there to read. */
enum { INPUT, OUTPUT, ERRORS, INFO, GATE, FILTER, ALIVE, PIPES };
enum { OURS, THEIRS };
/* Bubblewrap's first process, a shell that starts the bot, and one more to show that the limit was
 * passed. */
enum { SPARE_PROCESSES = 3 };

typedef struct child_setup {
    const us_sandbox *sandbox;
    const us_launch *launch;
    const char *words[US_MOST_SANDBOX_WORDS + 32];
    int pipes[PIPES][2];
    int lifeline[2];
    pid_t parent;
} child_setup;

static void close_pipe(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void limit(int resource, double amount) {
    setrlimit(resource, &(struct rlimit){(rlim_t)amount, (rlim_t)amount});
}

/* When one end of a pipe closes, the kernel sends the other end's owner its signal. Only the parent
 * keeps these ends, so however it dies, the first to close kills the whole group. PR_SET_PDEATHSIG
 * alone would spare the program's children. */
static bool tie_lifeline(const child_setup *b) {
    for (int i = 0; i < 2; i++)
        if (fcntl(b->lifeline[i], F_SETOWN, -getpid()) != 0 ||
            fcntl(b->lifeline[i], F_SETSIG, SIGKILL) != 0 ||
            fcntl(b->lifeline[i], F_SETFL, O_ASYNC) != 0)
            return false;
    return true;
}

static void take_pipes(child_setup *b) {
    int count = b->sandbox->off ? INFO + 1 : PIPES;
    for (int i = 0; i < count; i++)
        b->pipes[i][THEIRS] = fcntl(b->pipes[i][THEIRS], F_DUPFD, PIPES);
    for (int i = 0; i < count; i++)
        if (dup3(b->pipes[i][THEIRS], i, b->sandbox->off && i == INFO ? O_CLOEXEC : 0) != i)
            _exit(127);
    if (syscall(SYS_close_range, count, ~0u, 0) != 0)
        for (long i = sysconf(_SC_OPEN_MAX); i >= count; i--)
            close((int)i);
}

/* Between fork and exec, where no lock may be taken: so the calls that change the user are the
 * kernel's own. */
static _Noreturn void run_child(child_setup *b) {
    const us_sandbox *s = b->sandbox;
    sigset_t none;
    if (setsid() < 0 || !tie_lifeline(b))
        _exit(127);
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    /* A file that would pass the limit is then refused, and does not end the program. .NET asks for
     * one of 2 TB that it never fills, and does without. */
    signal(SIGXFSZ, SIG_IGN);
    take_pipes(b);
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_NOFILE, US_MOST_OPEN_FILES);
    limit(RLIMIT_FSIZE, US_BUILT_MEGABYTES * 1e6);
    /* This counts what is asked for and never used, such as threads' stacks, so it only backs up
     * the watch. */
    limit(RLIMIT_DATA, 1e6 * (2 * us_memory_of(s, b->launch) + 10 * s->limits.processes));
    if ((s->owner && (syscall(SYS_setgroups, 0, NULL) != 0 || syscall(SYS_setgid, s->owner) != 0 ||
                      syscall(SYS_setuid, s->owner) != 0)) ||
        prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != b->parent ||
        chdir(s->off ? b->launch->folder : "/") != 0)
        _exit(127);
    if (s->off && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
              &(struct sock_fprog){s->filter.length / sizeof(struct sock_filter),
                                   (struct sock_filter *)s->filter.bytes});
    execvpe(b->words[0], (char **)b->words, s->off ? environ : (char **)s->environment);
    static const char failure[] = "it cannot be started\n";
    _exit(write(ERRORS, failure, sizeof failure - 1) < 0 ? 126 : 127);
}

static void choose_arguments(child_setup *b) {
    const us_sandbox *s = b->sandbox;
    const char *own[] = {b->launch->builds ? "--bind" : "--ro-bind",
                         b->launch->folder,
                         "/bot",
                         "--chdir",
                         "/bot",
                         "--remount-ro",
                         "/",
                         "--info-fd",
                         "3",
                         "--block-fd",
                         "4",
                         "--seccomp",
                         "5",
                         "--",
                         "/bin/sh",
                         "-c",
                         "echo >&6 && exec \"$0\" 6>&-",
                         b->launch->command};
    memcpy(b->words, s->words, sizeof s->words);
    memcpy(b->words + s->word_count, own, sizeof own);
    if (s->off) {
        b->words[0] = b->launch->command;
        b->words[1] = NULL;
    }
}

/* The pipes are the owner's, so that a program can open /dev/stdin. */
static bool open_pipes(child_setup *b) {
    const us_sandbox *s = b->sandbox;
    for (int i = 0; i < PIPES; i++) {
        int ends[2], reads = i == INPUT || i == GATE || i == FILTER;
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        b->pipes[i][OURS] = ends[reads];
        b->pipes[i][THEIRS] = ends[!reads];
        if ((i < INFO && fcntl(ends[reads], F_SETFL, O_NONBLOCK) != 0) ||
            (s->owner && fchown(ends[0], s->owner, s->owner) != 0))
            return false;
    }
    bool ok = write(b->pipes[FILTER][OURS], s->filter.bytes, s->filter.length) ==
              (ssize_t)s->filter.length;
    close_pipe(&b->pipes[FILTER][OURS]);
    return ok;
}

/* The kernel releases a dead process's files from the highest down. ALIVE must go before the
 * lifeline, or a shell that started between the two would be neither killed nor refused. */
static bool open_lifeline(child_setup *b) {
    int *alive = &b->pipes[ALIVE][OURS];
    if (pipe2(b->lifeline, O_CLOEXEC) != 0)
        return false;
    int higher = fcntl(*alive, F_DUPFD_CLOEXEC, US_MAX(b->lifeline[0], b->lifeline[1]) + 1);
    close_pipe(alive);
    return (*alive = higher) >= 0;
}

/* The pipe closes once the child has its own group. */
static pid_t read_first_process(int pipe) {
    char info[1024];
    size_t length = 0;
    for (ssize_t got;
         length < sizeof info && (got = read(pipe, info + length, sizeof info - length)) != 0;)
        if (got > 0)
            length += got;
        else if (errno != EINTR)
            break;
    json_t *json = json_loadb(info, length, 0, NULL);
    pid_t first = (pid_t)json_integer_value(json_object_get(json, "child-pid"));
    json_decref(json);
    return first;
}

/* Set from outside, so that it counts only the processes in the sandbox's own user namespace. Where
 * it cannot be set, the watch still holds. */
static void limit_processes(pid_t first, rlim_t most) {
    prlimit(first, RLIMIT_NPROC, &(struct rlimit){most, most}, NULL);
}

bool us_process_start(us_process *process, const us_sandbox *sandbox, const us_launch *launch,
                      us_error *error) {
    child_setup b = {
        .sandbox = sandbox, .launch = launch, .lifeline = {-1, -1}, .parent = getpid()};
    memset(b.pipes, -1, sizeof b.pipes);
    choose_arguments(&b);
    pid_t child = open_pipes(&b) && open_lifeline(&b) ? fork() : -1;
    if (child == 0)
        run_child(&b);
    bool ok = child > 0 ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "no process can be started: %s", strerror(errno));
    *process = (us_process){.group = ok ? child : 0,
                            .input = b.pipes[INPUT][OURS],
                            .output = b.pipes[OUTPUT][OURS],
                            .errors = b.pipes[ERRORS][OURS],
                            .unread = b.pipes[INPUT][THEIRS],
                            .alive = b.pipes[ALIVE][OURS],
                            .lifeline = {b.lifeline[0], b.lifeline[1]}};
    for (int i = OUTPUT; i < PIPES; i++)
        close_pipe(&b.pipes[i][THEIRS]);
    if (ok && (process->first = read_first_process(b.pipes[INFO][OURS])) > 0)
        limit_processes(process->first, sandbox->limits.processes + SPARE_PROCESSES);
    for (int i = INFO; i < ALIVE; i++)
        close_pipe(&b.pipes[i][OURS]);
    return ok && (sandbox->off || process->first > 0 ||
                  US_FAIL_AS(error, US_ERROR_SYSTEM, "bubblewrap did not start"));
}

void us_process_freeze(us_process *process, bool frozen) {
    if (process->group && frozen != process->frozen)
        kill(-process->group, frozen ? SIGSTOP : SIGCONT);
    process->frozen = frozen;
}

int us_process_status(const us_process *process) {
    siginfo_t ending = {0};
    if (waitid(P_PID, process->group, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ending.si_pid == 0)
        return -1;
    return ending.si_status + (ending.si_code == CLD_EXITED ? 0 : 128);
}

const char *us_process_crash(int status) {
    return status > 128 && status < 128 + 32 ? sigdescr_np(status - 128) : NULL;
}

us_ready_pipes us_process_wait(const us_process *process, bool to_write, double seconds) {
    assert(seconds >= 0 && seconds < 1);
    struct pollfd pipes[] = {{to_write ? process->input : -1, POLLOUT, 0},
                             {process->output, POLLIN, 0},
                             {process->errors, POLLIN, 0}};
    ppoll(pipes, US_COUNT(pipes), &(struct timespec){0, (long)(seconds * 1e9)}, NULL);
    return (us_ready_pipes){pipes[0].revents != 0, pipes[1].revents != 0, pipes[2].revents != 0};
}

size_t us_process_read(us_process *process, bool errors, char *bytes, size_t most) {
    int *pipe = errors ? &process->errors : &process->output;
    ssize_t length = *pipe < 0 ? 0 : read(*pipe, bytes, most);
    if (length == 0)
        close_pipe(pipe);
    return length > 0 ? length : 0;
}

size_t us_process_write(us_process *process, us_span bytes) {
    ssize_t length = bytes.length > 0 ? write(process->input, bytes.bytes, bytes.length) : 0;
    return length > 0 ? length : 0;
}

void us_process_close_input(us_process *process) {
    close_pipe(&process->input);
}

void us_process_kill(us_process *process) {
    if (!process->group)
        return;
    kill(-process->group, SIGKILL);
    while (waitpid(-process->group, NULL, 0) > 0 || errno == EINTR)
        continue;
    process->group = process->first = 0;
}

void us_process_end(us_process *process) {
    us_process_kill(process);
    close_pipe(&process->input);
    close_pipe(&process->output);
    close_pipe(&process->errors);
    close_pipe(&process->unread);
    close_pipe(&process->alive);
    close_pipe(&process->lifeline[0]);
    close_pipe(&process->lifeline[1]);
}
