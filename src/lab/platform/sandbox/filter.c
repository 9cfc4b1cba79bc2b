#include "lab/platform/sandbox/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* Refused when an argument, under a mask, has a value. With no mask, always. */
typedef struct refusal {
    const char *calls;
    int cause;
    unsigned argument;
    uint64_t mask, value;
} refusal;

#define INT_BITS 0xffffffffu

/* As a cause: the call does nothing, and says that it worked. This is for calls that tools make as
 * a matter of course, and do not survive the failure of: .NET sets its cores, and Ninja its groups.
 */
enum { IGNORED = 0 };

/* Leaving the group would escape its stop, and SIGCONT from a timer or a file would end it. ENOSYS
 * makes libc fall back on calls whose arguments can be seen. */
static const refusal escapes[] = {
    {"setsid setpgid", IGNORED, 0, 0, 0},
    {"clone3 timer_create mq_notify", ENOSYS, 0, 0, 0},
    {"kill tkill rt_sigqueueinfo pidfd_send_signal", EPERM, 1, INT_BITS, SIGCONT},
    {"tgkill rt_tgsigqueueinfo", EPERM, 2, INT_BITS, SIGCONT},
    {"clone", EPERM, 0, CSIGNAL, SIGCONT},
    {"fcntl", EPERM, 1, INT_BITS, F_SETSIG},
    {"prctl", EPERM, 0, INT_BITS, PR_SET_PDEATHSIG},
};

static const refusal dangers[] = {
    {"sched_setaffinity", IGNORED, 0, 0, 0},
    {"ptrace process_vm_readv process_vm_writev pidfd_getfd unshare setns mount umount2 pivot_root "
     "chroot open_tree move_mount fsopen fsmount bpf perf_event_open userfaultfd keyctl add_key "
     "request_key syslog personality",
     EPERM, 0, 0, 0},
    {"clone", EPERM, 0, CLONE_NEWUSER, CLONE_NEWUSER},
    /* These work while their caller is stopped, or hold memory that belongs to no process. */
    {"io_uring_setup io_setup memfd_create memfd_secret shmget msgget semget mq_open", ENOSYS, 0, 0,
     0},
};

static int refuse(scmp_filter_ctx filter, const refusal *refusals, int count) {
    int result = 0;
    for (const refusal *r = refusals; r < refusals + count; r++)
        for (us_span rest = us_span_of(r->calls); result == 0 && rest.length > 0;) {
            us_span word = us_span_word(&rest);
            char name[32] = "";
            int call = seccomp_syscall_resolve_name(memcpy(name, word.bytes, word.length));
            if (call != __NR_SCMP_ERROR)
                result =
                    seccomp_rule_add(filter, SCMP_ACT_ERRNO(r->cause), call, r->mask != 0,
                                     SCMP_CMP(r->argument, SCMP_CMP_MASKED_EQ, r->mask, r->value));
        }
    return result;
}

bool us_filter_make(us_span *program, bool whole, us_pool *pool, us_error *error) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int result = filter ? refuse(filter, escapes, US_COUNT(escapes)) : -ENOMEM;
    if (whole && result == 0)
        result = refuse(filter, dangers, US_COUNT(dangers));
    /* A namespace does not shut in every family of sockets. */
    if (whole && result == 0)
        result = seccomp_rule_add(filter, SCMP_ACT_ERRNO(EAFNOSUPPORT), SCMP_SYS(socket), 1,
                                  SCMP_A0(SCMP_CMP_NE, AF_UNIX, 0));
    int file = memfd_create("filter", MFD_CLOEXEC);
    if (result == 0)
        result = file < 0 ? -errno : seccomp_export_bpf(filter, file);
    off_t size = result == 0 ? lseek(file, 0, SEEK_END) : 0;
    char *bytes = size > 0 ? US_NEW(pool, char, size, error) : NULL;
    bool ok = (bytes && pread(file, bytes, size, 0) == size) ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "the filter of system calls cannot be made: %s",
                         strerror(result ? -result : errno));
    *program = (us_span){bytes, size};
    if (file >= 0)
        close(file);
    seccomp_release(filter);
    return ok;
}
