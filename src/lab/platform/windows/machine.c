#include "lab/platform/machine.h"

#include "lab/platform/plain_locale.h"
#include "lab/platform/windows/system.h"

#include <bcrypt.h>
#include <errno.h>
#include <math.h>

double us_machine_seconds(void) {
    LARGE_INTEGER ticks, in_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&in_a_second);
    return (double)ticks.QuadPart / (double)in_a_second.QuadPart;
}

void us_machine_sleep(double seconds) {
    Sleep((DWORD)ceil(1000 * seconds));
}

bool us_machine_random(void *bytes, size_t count) {
    errno = EIO;
    return BCRYPT_SUCCESS(
        BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}

int us_machine_cores(void) {
    DWORD_PTR allowed = 1, all;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    return allowed ? __builtin_popcountll(allowed)
                   : (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

double us_machine_memory(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? (double)memory.ullTotalPhys : INFINITY;
}

/* Here the lab is only in the command, which never leaves the "C" locale. */
void *us_locale_make_plain(void) {
    return NULL;
}

void us_locale_restore(void *before) {
    (void)before;
}
