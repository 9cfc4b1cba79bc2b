/*
 * The program is started again, with one word that says so. Its request and its answer are
 * temporary files, which it has as its standard input and output.
 */
#include "lab/platform/isolation.h"

#include "lab/platform/machine.h"
#include "lab/platform/mapped_file.h"
#include "lab/platform/windows/system.h"

#include <errno.h>
#include <io.h>
#include <signal.h>
#include <stdlib.h>
#include <wchar.h>

enum { RETURNED = 0, CRASHED = 1, OVERRAN = 2, POLL_MILLISECONDS = 50 };

static const wchar_t command_line[] = L"understudy :isolated:";

/* These are the child's. */
static _Atomic double allowed_seconds = 1e9;
static HANDLE limits;

static double seconds_of(FILETIME time) {
    return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e7;
}

/* One that waits for ever takes no processor time. */
static DWORD WINAPI keep_time(void *unused) {
    (void)unused;
    FILETIME ignored, system, own;
    for (double began = us_machine_seconds();
         GetProcessTimes(GetCurrentProcess(), &ignored, &ignored, &system, &own); Sleep(250))
        if (seconds_of(system) + seconds_of(own) > allowed_seconds ||
            us_machine_seconds() - began > 50 * allowed_seconds)
            TerminateProcess(GetCurrentProcess(), OVERRAN);
    return 0;
}

void us_isolated_allow(double seconds, double bytes) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION most = {0};
    allowed_seconds = seconds;
    QueryInformationJobObject(limits, JobObjectExtendedLimitInformation, &most, sizeof most, NULL);
    most.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    most.ProcessMemoryLimit = most.PeakProcessMemoryUsed + (SIZE_T)bytes;
    SetInformationJobObject(limits, JobObjectExtendedLimitInformation, &most, sizeof most);
}

/* Else Windows would show a dialog, and wait. */
static _Noreturn void end_in_silence(int number) {
    (void)number;
    _Exit(CRASHED);
}

static LONG WINAPI end_on_exception(EXCEPTION_POINTERS *exception) {
    (void)exception;
    TerminateProcess(GetCurrentProcess(), CRASHED);
    return EXCEPTION_EXECUTE_HANDLER;
}

/* With the stack full, there is no room to look for a handler. */
static LONG WINAPI end_on_overflow(EXCEPTION_POINTERS *exception) {
    if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW)
        end_on_exception(exception);
    return EXCEPTION_CONTINUE_SEARCH;
}

void us_isolated_serve(us_isolated_task *task) {
    if (wcscmp(GetCommandLineW(), command_line) != 0)
        return;
    SetUnhandledExceptionFilter(end_on_exception);
    SetThreadStackGuarantee(&(ULONG){1 << 17});
    AddVectoredExceptionHandler(TRUE, end_on_overflow);
    signal(SIGABRT, end_in_silence);
    AssignProcessToJobObject(limits = CreateJobObjectW(NULL, NULL), GetCurrentProcess());
    FILE *answer = _fdopen(_dup(_fileno(stdout)), "wb");
    us_span all;
    uint64_t length;
    if (!answer || !freopen("NUL", "w", stdout) ||
        !CreateThread(NULL, 0, keep_time, NULL, 0, NULL) ||
        !us_map_stream(stdin, "", SIZE_MAX, &all, NULL) || all.length < sizeof length)
        end_in_silence(0);
    memcpy(&length, all.bytes, sizeof length);
    us_span rest = us_span_from(all, sizeof length);
    task((us_isolated_request){{rest.bytes, length}, us_span_from(rest, length)}, answer);
    TerminateProcess(GetCurrentProcess(),
                     fflush(answer) == 0 && !ferror(answer) ? RETURNED : CRASHED);
}

static bool write_request(FILE *file, us_isolated_request request) {
    return fwrite(&(uint64_t){request.settings.length}, sizeof(uint64_t), 1, file) == 1 &&
           fwrite(request.settings.bytes, 1, request.settings.length, file) ==
               request.settings.length &&
           fwrite(request.data.bytes, 1, request.data.length, file) == request.data.length &&
           fflush(file) == 0;
}

/* It ends when `job` is closed, and so with this process. NULL leaves the cause in errno. */
static HANDLE start(HANDLE request, HANDLE answer, HANDLE job) {
    us_wide program;
    wchar_t line[US_COUNT(command_line)];
    PROCESS_INFORMATION child = {0};
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = request,
                            .hStdOutput = answer};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION ends = {.BasicLimitInformation.LimitFlags =
                                                     JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    if (!us_check(
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, &ends, sizeof ends) &&
            SetHandleInformation(request, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            SetHandleInformation(answer, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            GetModuleFileNameW(NULL, program.text, US_PATH_SIZE) &&
            CreateProcessW(program.text, memcpy(line, command_line, sizeof line), NULL, NULL, TRUE,
                           DETACHED_PROCESS, NULL, NULL, &streams, &child)))
        return NULL;
    AssignProcessToJobObject(job, child.hProcess);
    CloseHandle(child.hThread);
    return child.hProcess;
}

bool us_isolate(us_isolated_task *task, us_isolated_request request, const us_work *work,
                us_isolated_end *end, us_span *answer, us_error *error) {
    (void)task;
    FILE *in = us_open_temporary(), *out = in ? us_open_temporary() : NULL;
    HANDLE job = CreateJobObjectW(NULL, NULL),
           child = out && write_request(in, request)
                       ? start(us_handle_of(in), us_handle_of(out), job)
                       : NULL;
    bool ok = child ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "cannot start a process: %s", us_system_cause());
    while (ok && WaitForSingleObject(child, POLL_MILLISECONDS) == WAIT_TIMEOUT)
        ok = us_work_may_go_on(work, error);
    DWORD status = CRASHED;
    if (ok)
        GetExitCodeProcess(child, &status);
    *end = status == RETURNED  ? US_ISOLATED_RETURNED
           : status == OVERRAN ? US_ISOLATED_OVERRAN
                               : US_ISOLATED_CRASHED;
    *answer = (us_span){"", 0};
    ok = ok && (status != RETURNED || us_map_stream(out, "", SIZE_MAX, answer, NULL) ||
                US_NO_MEMORY(error));
    if (child)
        CloseHandle(child);
    if (job)
        CloseHandle(job);
    if (in)
        fclose(in);
    if (out)
        fclose(out);
    return ok;
}
