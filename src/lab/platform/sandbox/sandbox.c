#include "lab/platform/sandbox/sandbox.h"

#include "lab/platform/sandbox/filter.h"
#include "lab/programs/program.h"
#include "runtime/base/maths.h"

#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* The system's programs, and no more of /etc than they need to start. */
static const char *const system_folders[] = {
    "/usr",       "/bin",          "/sbin",     "/lib*",  "/etc/alternatives",   "/etc/ld.so.cache",
    "/etc/java*", "/etc/python3*", "/etc/mono", "/etc/R", "/etc/ssl/openssl.cnf"};

static const char *keep(us_sandbox *s, const char *text) {
    return us_pool_string(&s->pool, text, strlen(text), NULL);
}

static bool add_word(us_sandbox *s, const char *word, us_error *error) {
    return (s->word_count < US_MOST_SANDBOX_WORDS && (s->words[s->word_count++] = keep(s, word))) ||
           US_FAIL(error, "the sandbox has too many folders; mount fewer");
}

static bool find_bubblewrap(us_sandbox *s, us_error *error) {
    const char *folders = getenv("PATH");
    for (us_span rest = us_span_of(folders ? folders : "/usr/bin"); rest.length > 0;) {
        us_span folder = us_span_take(&rest, ':');
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/bwrap", (int)folder.length, folder.bytes);
        if (folder.length > 0 && *path == '/' && access(path, X_OK) == 0)
            return add_word(s, path, error);
    }
    return US_FAIL(error, "bwrap is not on the PATH; install the package bubblewrap");
}

static bool show(us_sandbox *s, const char *path, us_paths secrets, us_error *error) {
    for (int i = 0; i <= secrets.count; i++) {
        const char *secret = i < secrets.count ? secrets.items[i] : s->folder.path;
        if (us_lies_within(secret, path))
            return US_FAIL(error, "%s lies within %s, which every bot can read; %s", secret, path,
                           i < secrets.count ? "move it" : "set TMPDIR to another place");
    }
    return add_word(s, "--ro-bind", error) && add_word(s, path, error) && add_word(s, path, error);
}

static bool show_system(us_sandbox *s, us_paths secrets, us_error *error) {
    bool ok = true;
    for (int i = 0; ok && i < US_COUNT(system_folders); i++) {
        glob_t found = {0};
        glob(system_folders[i], 0, NULL, &found);
        for (size_t k = 0; ok && k < found.gl_pathc; k++)
            ok = access(found.gl_pathv[k], F_OK) != 0 || show(s, found.gl_pathv[k], secrets, error);
        globfree(&found);
    }
    return ok;
}

/* Java would size its heap by the machine's memory, and not by the limit. */
static bool furnish(us_sandbox *s, us_paths shared, us_paths secrets, us_error *error) {
    us_text path = {0}, words = {0}, java = {0};
    us_text_print(
        &words,
        "--unshare-all --hostname sandbox --cap-drop ALL --die-with-parent --proc /proc --dev /dev "
        "--size 1000000 --tmpfs /dev/shm --remount-ro /dev --size %d000000 --tmpfs /tmp",
        US_SCRATCH_MEGABYTES);
    bool ok = us_text_check(&words, error);
    for (char *rest = words.bytes; ok && rest;)
        ok = add_word(s, strsep(&rest, " "), error);
    ok = ok && show_system(s, secrets, error);
    us_text_put(&path, "PATH=");
    for (int i = 0; ok && i < shared.count; i++) {
        char whole[PATH_MAX];
        ok = (realpath(shared.items[i], whole) ||
              US_FAIL(error, "--mount: %s: %s", shared.items[i], strerror(errno))) &&
             show(s, whole, secrets, error);
        us_text_print(&path, "%s/bin:", ok ? whole : "");
    }
    us_text_put(&path, "/usr/local/bin:/usr/bin:/bin");
    us_text_print(&java,
                  "JAVA_TOOL_OPTIONS=-XX:MaxRAM=%dm -XX:MaxRAMPercentage=60 -XX:-UsePerfData",
                  s->limits.memory);
    const char *environment[] = {keep(s, us_text_string(&path)), keep(s, us_text_string(&java)),
                                 "HOME=/tmp", "LANG=C.UTF-8"};
    memcpy(s->environment, environment, sizeof environment);
    ok = ok && us_text_check(&path, error) && us_text_check(&java, error) &&
         ((environment[0] && environment[1]) || US_NO_MEMORY(error));
    us_text_free(&path);
    us_text_free(&words);
    us_text_free(&java);
    return ok;
}

static bool make_folder(us_sandbox *s, us_error *error) {
    const char *parent = us_temporary_folder();
    return us_scratch_make(&s->folder, parent, US_SCRATCH_BOTS, &s->pool) ||
           US_FAIL(error, "%s: no folder for the bots can be made there: %s", parent,
                   strerror(errno));
}

static bool try_out(const us_sandbox *s, us_error *error) {
    us_program program;
    bool ok =
        us_program_start(&program, s, &(us_launch){s->folder.path, "/bin/true", false}, error);
    if (ok && !us_program_finish(&program, 30)) {
        us_span said = us_span_trimmed(us_span_of(us_text_string(&program.errors)));
        ok = said.length > 0 ? US_FAIL(error, "%.*s", (int)US_MIN(said.length, 300), said.bytes)
                             : US_FAIL(error, "%s", program.reason.message);
    }
    us_program_free(&program);
    return ok;
}

/* Root is free of the limit on processes, so programs run as nobody wherever that works. */
static bool choose_owner(us_sandbox *s, us_error *error) {
    if (geteuid() == 0 && fchown(s->folder.lock, 0, NOBODY) == 0 &&
        fchmod(s->folder.lock, 0710) == 0) {
        s->owner = NOBODY;
        if (try_out(s, error))
            return true;
        s->owner = 0;
    }
    return try_out(s, error);
}

static bool refuse(us_error *error) {
    us_error cause = *error;
    return US_FAIL(
        error,
        "no sandbox can be made here: %s. Or, for bots that you trust with all that you can reach, "
        "give --no-sandbox",
        cause.message);
}

bool us_sandbox_open(us_sandbox *s, const us_sandbox_choices *choices, us_paths secrets,
                     const us_work *work, us_error *error) {
    *s = (us_sandbox){.limits = choices->limits, .off = choices->off, .work = work};
    /* A bot's orphans become ours, so that we can wait for the last of them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    if (!make_folder(s, error) || !us_filter_make(&s->filter, !s->off, &s->pool, error))
        return false;
    return s->off || ((find_bubblewrap(s, error) || refuse(error)) &&
                      furnish(s, choices->shared, secrets, error) &&
                      (choose_owner(s, error) || refuse(error)));
}

void us_sandbox_close(us_sandbox *sandbox) {
    us_scratch_remove(&sandbox->folder);
    us_pool_free(&sandbox->pool);
    *sandbox = (us_sandbox){0};
}
