#include "lab/platform/tool.h"

#include "lab/platform/windows/system.h"

#include <errno.h>
#include <string.h>

enum { LINE_SIZE = 2 * US_PATH_SIZE };

/* Each word goes in quotes. No file's name has one, or ends in a backslash, so none is escaped. */
static bool join(const char *const *words, wchar_t wide[LINE_SIZE]) {
    char line[LINE_SIZE] = "";
    size_t length = 0;
    errno = EINVAL;
    for (; *words; words++) {
        size_t size = strlen(*words);
        if (size == 0 || strchr(*words, '"') || (*words)[size - 1] == '\\' ||
            length + size + 4 > sizeof line)
            return false;
        length += (size_t)snprintf(line + length, sizeof line - length, "\"%s\" ", *words);
    }
    return us_check(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, line, -1, wide, LINE_SIZE));
}

bool us_tool_start(us_tool *tool, const char *const *words, us_error *error) {
    wchar_t line[LINE_SIZE];
    HANDLE reading = NULL;
    PROCESS_INFORMATION child = {0};
    STARTUPINFOW streams = {.cb = sizeof streams, .dwFlags = STARTF_USESTDHANDLES};
    bool ok =
        join(words, line) && (tool->errors = us_open_temporary()) &&
        us_check(CreatePipe(&reading, &streams.hStdOutput, NULL, 1 << 20)) &&
        (tool->output = us_stream_of(reading, "rb")) &&
        (streams.hStdError = us_handle_of(tool->errors)) &&
        us_check(
            SetHandleInformation(streams.hStdOutput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            SetHandleInformation(streams.hStdError, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
            CreateProcessW(NULL, line, NULL, NULL, TRUE, CREATE_NO_WINDOW, NULL, NULL, &streams,
                           &child));
    const char *cause = errno == ENOENT ? "it is not on the PATH" : us_system_cause();
    if (streams.hStdOutput)
        CloseHandle(streams.hStdOutput);
    if (ok)
        CloseHandle(child.hThread);
    tool->process = (intptr_t)child.hProcess;
    return ok || US_FAIL_AS(error, US_ERROR_SYSTEM, "cannot start %s: %s", words[0], cause);
}

bool us_tool_wait(us_tool *tool) {
    HANDLE process = (HANDLE)tool->process; // NOLINT(performance-no-int-to-ptr)
    DWORD status = 1;
    WaitForSingleObject(process, INFINITE);
    GetExitCodeProcess(process, &status);
    CloseHandle(process);
    tool->process = 0;
    return status == 0;
}

void us_tool_end(us_tool *tool) {
    if (tool->process) {
        TerminateProcess((HANDLE)tool->process, 1); // NOLINT(performance-no-int-to-ptr)
        us_tool_wait(tool);
    }
    if (tool->output)
        fclose(tool->output);
    if (tool->errors)
        fclose(tool->errors);
    *tool = (us_tool){0};
}
