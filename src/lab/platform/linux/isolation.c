#include "lab/platform/isolation.h"

#include "lab/platform/machine.h"
#include "lab/platform/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* It follows a whole answer. The exit status would not do, as a host may reap all its children. */
static const char seal[] = "returned";

void us_isolated_serve(us_isolated_task *task) {
    (void)task;
}

static void set_soft_limit(int resource, double most) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = most < (double)limit.rlim_max ? (rlim_t)most : limit.rlim_max;
    setrlimit(resource, &limit);
}

void us_isolated_allow(double seconds, double bytes) {
    char pages[64] = "";
    FILE *file = fopen("/proc/self/statm", "re");
    if (file && fgets(pages, sizeof pages, file))
        set_soft_limit(RLIMIT_AS, strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE) + bytes);
    if (file)
        fclose(file);
    set_soft_limit(RLIMIT_CPU, ceil(seconds));
    /* One that waits for ever takes no processor time. */
    alarm((unsigned)(50 * seconds));
}

static _Noreturn void be_child(us_isolated_task *task, us_isolated_request request, FILE *answer,
                               pid_t parent) {
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() != parent)
        _exit(1);
    prctl(PR_SET_DUMPABLE, 0);
    /* The host's handlers would clean up, or report a crash, on its behalf. */
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 &&
            (action.sa_handler != SIG_IGN || number == SIGXCPU || number == SIGALRM))
            signal(number, SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    struct rlimit memory;
    if (getrlimit(RLIMIT_AS, &memory) == 0)
        setrlimit(RLIMIT_AS, &(struct rlimit){memory.rlim_cur, memory.rlim_cur});
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    task(request, answer);
    _exit(fflush(answer) != 0 || ferror(answer) || fputs(seal, answer) < 0 || fflush(answer) != 0);
}

static bool await(pid_t child, const us_work *work, int *status, us_error *error) {
    for (int waits = 1; waitpid(child, status, WNOHANG) == 0; waits++) {
        if (!us_work_may_go_on(work, error)) {
            kill(child, SIGKILL);
            while (waitpid(child, status, 0) < 0 && errno == EINTR)
                ;
            return false;
        }
        us_machine_sleep(fmin(waits * 2e-4, 0.05));
    }
    return us_work_may_go_on(work, error);
}

/* The length of the answer without its seal; -1 if it has none. */
static off_t sealed_length(FILE *answer) {
    char last[sizeof seal] = "";
    off_t length = (off_t)us_status_of_stream(answer).size - (off_t)strlen(seal);
    return length >= 0 && pread(fileno(answer), last, strlen(seal), length) > 0 &&
                   strcmp(last, seal) == 0
               ? length
               : -1;
}

bool us_isolate(us_isolated_task *task, us_isolated_request request, const us_work *work,
                us_isolated_end *end, us_span *answer, us_error *error) {
    *answer = (us_span){"", 0};
    int handle = memfd_create("answer", MFD_CLOEXEC), status = 0;
    FILE *file = handle >= 0 ? fdopen(handle, "w") : NULL;
    pid_t parent = getpid(), child = file ? fork() : -1;
    if (child == 0)
        be_child(task, request, file, parent);
    bool ok = child > 0 ? await(child, work, &status, error)
                        : US_FAIL_AS(error, US_ERROR_SYSTEM, "cannot start a process: %s",
                                     strerror(errno));
    off_t length = ok ? sealed_length(file) : -1;
    int cause = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    *end = length >= 0                            ? US_ISOLATED_RETURNED
           : cause == SIGXCPU || cause == SIGALRM ? US_ISOLATED_OVERRAN
           : cause == SIGKILL                     ? US_ISOLATED_KILLED
                                                  : US_ISOLATED_CRASHED;
    if (length > 0 && !us_map_stream(file, "", (size_t)length, answer, NULL))
        ok = US_NO_MEMORY(error);
    if (file)
        fclose(file);
    else if (handle >= 0)
        close(handle);
    return ok;
}
