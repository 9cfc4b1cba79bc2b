/* The understudy command. */
#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/terminal.h"
#include "lab/levels/assimp/read.h"
#include "lab/output/output.h"
#include "lab/platform/console.h"

#include <string.h>

enum { DONE = 0, FAILED = 1, BAD_USAGE = 2, CHECK_FAILED = 3 };

static int print_and_free(us_text *text) {
    us_error error;
    bool ok = us_print(stdout, text, &error);
    us_text_free(text);
    if (!ok)
        us_terminal_error(error.message);
    return ok ? DONE : FAILED;
}

static int bad_usage(const char *message, const char *command) {
    us_terminal_error(message);
    fprintf(stderr, "Try \"understudy %s%s--help\".\n", command, *command ? " " : "");
    return BAD_USAGE;
}

static int run_command(const us_command *command, int count, const char **words, us_pool *pool) {
    us_error error;
    us_call *call = us_read_arguments(command, count, words, pool, &error);
    if (!call) {
        us_error_spell(&error, &us_as_flags);
        return bad_usage(error.message, command->name);
    }
    if (call->help) {
        us_text help = {0};
        us_put_command_help(&help, command);
        return print_and_free(&help);
    }
    call->results = stdout;
    us_terminal_attach(&call->work, call->quiet);
    int status = us_command_run(command, call, &error) ? DONE
                 : error.kind == US_ERROR_CHECK        ? CHECK_FAILED
                                                       : FAILED;
    /* A signal also breaks off a read, and then it is the cause to name. */
    if (status == FAILED && error.kind != US_ERROR_STOPPED)
        us_work_may_go_on(&call->work, &error);
    if (status != DONE)
        us_terminal_error(us_spelled(&call->work, error.message).message);
    us_terminal_detach(status == FAILED);
    return status;
}

static int run(int count, const char **words) {
    const char *first = count > 1 ? words[1] : "";
    const us_command *command = us_find_command(first);
    /* As when a level is dropped on the program. */
    bool is_level = !command && count == 2 && us_is_file(first);
    if (command || is_level) {
        us_pool pool = {0};
        int status = is_level
                         ? run_command(us_find_command("studio"), 4,
                                       (const char *[]){"studio", "--open", "--", first}, &pool)
                         : run_command(command, count - 1, words + 1, &pool);
        us_pool_free(&pool);
        return status;
    }

    us_text text = {0};
    us_error error;
    bool help = !strcmp(first, "help") || !strcmp(first, "--help") || !strcmp(first, "-h");
    if (count < 2) {
        us_put_overview(&text);
        fputs(us_text_string(&text), stderr);
        us_text_free(&text);
        return BAD_USAGE;
    }
    if (strcmp(first, "--version") == 0) {
        us_text_put(&text, "understudy " US_VERSION "\n");
    } else if (help && count == 2) {
        us_put_overview(&text);
    } else if (!help || !us_put_help(&text, words[2])) {
        us_error_set(&error, "there is no %s \"%s\"", help ? "help on" : "command",
                     words[1 + help]);
        return bad_usage(error.message, "");
    }
    return print_and_free(&text);
}

int main(int count, char **arguments) {
    us_console_start();
    us_isolated_serve(us_assimp_task);
    int status = run(count, (const char **)arguments);
    if (status != DONE && (count <= 2 || !us_find_command(arguments[1])) && us_console_is_own()) {
        fputs("\nDrop one level's file on this program to open it in the studio. Press Enter to "
              "close.\n",
              stderr);
        fflush(stderr);
        getchar();
    }
    return status;
}
