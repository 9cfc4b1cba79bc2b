#include "lab/platform/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0, or the cause of a failure. */
static int spawn(us_tool *tool, const char *const *words, int output) {
    posix_spawn_file_actions_t actions;
    pid_t process = 0;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    if (!(cause =
              posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0)) &&
        !(cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO)) &&
        !(cause = posix_spawn_file_actions_adddup2(&actions, fileno(tool->errors), STDERR_FILENO)))
        cause = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    tool->process = cause ? 0 : process;
    return cause;
}

bool us_tool_start(us_tool *tool, const char *const *words, us_error *error) {
    int ends[2] = {-1, -1};
    bool ready = (tool->errors = tmpfile()) && pipe2(ends, O_CLOEXEC) == 0 &&
                 (tool->output = fdopen(ends[0], "rb"));
    int cause = ready ? spawn(tool, words, ends[1]) : errno;
    for (int i = tool->output != NULL; i < 2; i++)
        if (ends[i] >= 0)
            close(ends[i]);
    return cause == 0 || US_FAIL_AS(error, US_ERROR_SYSTEM, "cannot start %s: %s", words[0],
                                    cause == ENOENT ? "it is not on the PATH" : strerror(cause));
}

bool us_tool_wait(us_tool *tool) {
    int status = -1;
    while (waitpid((pid_t)tool->process, &status, 0) < 0 && errno == EINTR)
        continue;
    tool->process = 0;
    return status == 0;
}

void us_tool_end(us_tool *tool) {
    if (tool->process) {
        kill((pid_t)tool->process, SIGKILL);
        us_tool_wait(tool);
    }
    if (tool->output)
        fclose(tool->output);
    if (tool->errors)
        fclose(tool->errors);
    *tool = (us_tool){0};
}
