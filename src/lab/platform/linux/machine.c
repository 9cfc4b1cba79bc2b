#include "lab/platform/machine.h"

#include "lab/platform/linux/cgroup.h"

#include <link.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

double us_machine_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void us_machine_sleep(double seconds) {
    time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

bool us_machine_random(void *bytes, size_t count) {
    return getentropy(bytes, count) == 0;
}

static us_cgroup_limits group_limits;

static void read_group_limits(void) {
    group_limits = us_cgroup_read("");
}

/* Read once, as it takes many files, and is asked for each input. */
static us_cgroup_limits limits_of_group(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_group_limits);
    return group_limits;
}

int us_machine_cores(void) {
    cpu_set_t allowed;
    long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (int)fmax(fmin((double)cores, limits_of_group().cores), 1);
}

static int add_segments(struct dl_phdr_info *library, size_t size, void *total) {
    (void)size;
    for (int i = 0; i < library->dlpi_phnum; i++)
        if (library->dlpi_phdr[i].p_type == PT_LOAD)
            *(double *)total += (double)library->dlpi_phdr[i].p_memsz;
    return 0;
}

/* The program and its libraries count against a limit on address space. ICU's tables are 31 MB. */
static double loaded_bytes(void) {
    double total = 0;
    dl_iterate_phdr(add_segments, &total);
    return total;
}

double us_machine_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
        bytes = fmin(bytes, (double)limit.rlim_cur - loaded_bytes());
    return fmin(bytes, limits_of_group().bytes);
}
