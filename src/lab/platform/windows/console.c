#include "lab/platform/console.h"

#include "lab/platform/windows/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

static atomic_int stopped;
static UINT shells_code_page;

static void restore_code_page(void) {
    if (shells_code_page)
        SetConsoleOutputCP(shells_code_page);
}

void us_console_start(void) {
    FILE *const streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < US_COUNT(streams); i++)
        _setmode(_fileno(streams[i]), _O_BINARY);
    /* Unbuffered, a letter's bytes would reach the terminal one by one. So callers flush. */
    setvbuf(stdout, NULL, _IOFBF, 1 << 16);
    setvbuf(stderr, NULL, _IOFBF, 1 << 12);
    shells_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    atexit(restore_code_page);
}

bool us_console_is_own(void) {
    DWORD mode, processes[2];
    return GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &mode) &&
           GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
           GetConsoleProcessList(processes, US_COUNT(processes)) == 1;
}

bool us_console_can_draw(void) {
    HANDLE terminal = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    return GetConsoleMode(terminal, &mode) &&
           SetConsoleMode(terminal, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

long us_console_read(char *bytes, size_t most) {
    int count = _read(_fileno(stdin), bytes, (unsigned)most);
    if (count == 0 && atomic_load(&stopped))
        errno = EINTR;
    return count == 0 && atomic_load(&stopped) ? -1 : count;
}

bool us_is_stream(const char *path) {
    return strcmp(path, "/dev/stdout") == 0 || wcsncmp(us_wide_path(path).text, L"\\\\.\\", 4) == 0;
}

FILE *us_open_stream(const char *path) {
    if (strcmp(path, "/dev/stdout") != 0)
        return us_stream_of(us_open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0), "wb");
    int descriptor = _dup(_fileno(stdout));
    return descriptor < 0 ? NULL : _fdopen(descriptor, "wb");
}

/* On a thread of its own. When the window closes, the process ends as soon as this returns. */
static BOOL WINAPI note_stop(DWORD event) {
    if (atomic_exchange(&stopped, 1)) {
        restore_code_page();
        return FALSE;
    }
    if (event == CTRL_CLOSE_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

const atomic_int *us_console_catch_stops(void) {
    SetConsoleCtrlHandler(note_stop, TRUE);
    return &stopped;
}

void us_console_raise_stop(void) {
    if (atomic_load(&stopped))
        exit((int)STATUS_CONTROL_C_EXIT);
}
