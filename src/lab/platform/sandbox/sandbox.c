#include "lab/platform/sandbox/sandbox.h"

#include "lab/platform/linux/sandbox_remedy.h"
#include "lab/platform/sandbox/filter.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

/* The system's programs, and no more of /etc than they need to start. */
static const char *const system_folders[] = {"/usr",
                                             "/bin",
                                             "/sbin",
                                             "/lib*",
                                             "/etc/alternatives",
                                             "/etc/ld.so.cache",
                                             "/etc/java*",
                                             "/etc/python3*",
                                             "/etc/mono",
                                             "/etc/dotnet",
                                             "/etc/R",
                                             "/etc/ssl/openssl.cnf"};

static const char *keep(us_sandbox *s, const char *text) {
    return us_pool_string(&s->pool, text, strlen(text), NULL);
}

static bool add_word(us_sandbox *s, const char *word, us_error *error) {
    return (s->word_count < US_MOST_SANDBOX_WORDS && (s->words[s->word_count++] = keep(s, word))) ||
           US_FAIL(error, "the sandbox has too many folders; mount fewer");
}

static bool refuse(const char *cause, const char *remedy, us_error *error) {
    return US_FAIL_AS(error, US_ERROR_SYSTEM,
                      "no sandbox can be made here (%s). %s. Or, for bots that you trust with all "
                      "that you can reach, give " US_PARAM "no-sandbox",
                      cause, remedy);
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
    return refuse("bwrap is not on the PATH", "First install the package bubblewrap", error);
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

static const char *print(us_sandbox *s, const char *format, ...) US_PRINTF(2);

/* NULL if there is no memory. */
static const char *print(us_sandbox *s, const char *format, ...) {
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return NULL;
    const char *kept = keep(s, text);
    free(text);
    return kept;
}

static bool add_fixed_words(us_sandbox *s, us_error *error) {
    char words[256];
    snprintf(
        words, sizeof words,
        "--unshare-all --hostname sandbox --cap-drop ALL --die-with-parent --proc /proc --dev /dev "
        "--size 1000000 --tmpfs /dev/shm --remount-ro /dev --size %d000000 --tmpfs /tmp",
        US_SCRATCH_MEGABYTES);
    bool ok = true;
    for (char *rest = words; ok && rest;)
        ok = add_word(s, strsep(&rest, " "), error);
    return ok;
}

/* Some tools fail for a user who has no name. The machine's own list of users is none of a bot's
 * business, so it gets one with itself alone, under each number that it may have. */
static bool name_user(us_sandbox *s, us_error *error) {
    const char *path = print(s, "%s/passwd", s->folder.path);
    int file = path ? open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600) : -1;
    bool ok = (file >= 0 && fchmod(file, 0644) == 0 &&
               dprintf(file, "bot:x:%u:%u::/tmp:/bin/sh\nnobody:x:%d:%d::/tmp:/bin/sh\n", getuid(),
                       getgid(), NOBODY, NOBODY) > 0) ||
              US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: cannot be written to: %s", s->folder.path,
                         strerror(errno));
    if (file >= 0)
        close(file);
    return ok && add_word(s, "--ro-bind", error) && add_word(s, path, error) &&
           add_word(s, "/etc/passwd", error);
}

/* Also sets the environment, as each folder's bin goes on the PATH, and the folder itself, where
 * .NET has its program. */
static bool share_folders(us_sandbox *s, us_paths shared, us_paths secrets, us_error *error) {
    const char *path = "PATH=";
    for (int i = 0; path && i < shared.count; i++) {
        char whole[PATH_MAX];
        if (!realpath(shared.items[i], whole))
            return US_FAIL_AS(error, US_ERROR_SYSTEM, US_PARAM "mount:  %s: %s", shared.items[i],
                              strerror(errno));
        if (!show(s, whole, secrets, error))
            return false;
        path = print(s, "%s%s/bin:%s:", path, whole, whole);
    }
    /* These would size their heaps by the machine's memory, and not by the limit. */
    int heap = s->limits.memory / 5 * 3;
    const char *environment[] = {
        path ? print(s, "%s/usr/local/bin:/usr/bin:/bin", path) : NULL,
        print(s, "JAVA_TOOL_OPTIONS=-XX:MaxRAM=%dm -XX:MaxRAMPercentage=60 -XX:-UsePerfData",
              s->limits.memory),
        print(s, "DOTNET_GCHeapHardLimit=%llx", heap * 1000000ull),
        print(s, "NODE_OPTIONS=--max-old-space-size=%d", heap),
        "HOME=/tmp",
        "LANG=C.UTF-8"};
    static_assert(sizeof environment < sizeof s->environment, "a NULL follows the last");
    for (int i = 0; i < US_COUNT(environment); i++)
        if (!(s->environment[i] = environment[i]))
            return US_NO_MEMORY(error);
    return true;
}

static bool make_folder(us_sandbox *s, us_error *error) {
    const char *parent = us_temporary_folder();
    return us_scratch_make(&s->folder, parent, US_SCRATCH_BOTS, &s->pool) ||
           US_FAIL_AS(error, US_ERROR_SYSTEM, "%s: no folder for the bots can be made there: %s",
                      parent, strerror(errno));
}

bool us_sandbox_drop_root(us_sandbox *sandbox) {
    if (geteuid() == 0 && fchown(sandbox->folder.lock, 0, NOBODY) == 0 &&
        fchmod(sandbox->folder.lock, 0710) == 0)
        sandbox->owner = NOBODY;
    return sandbox->owner != 0;
}

bool us_sandbox_refuse(us_error *error) {
    us_error cause = *error;
    return refuse(cause.message, us_sandbox_remedy(""), error);
}

bool us_sandbox_create(us_sandbox *sandbox, const us_sandbox_choices *choices, us_paths secrets,
                       const us_work *work, us_error *error) {
    *sandbox = (us_sandbox){.limits = choices->limits, .off = choices->off, .work = work};
    /* A bot's orphans become ours, so that we can wait for the last of them. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    signal(SIGCHLD, SIG_DFL);
    if (!make_folder(sandbox, error) ||
        !us_filter_make(&sandbox->filter, !sandbox->off, &sandbox->pool, error))
        return false;
    return sandbox->off || (find_bubblewrap(sandbox, error) && add_fixed_words(sandbox, error) &&
                            show_system(sandbox, secrets, error) && name_user(sandbox, error) &&
                            share_folders(sandbox, choices->shared, secrets, error));
}

void us_sandbox_close(us_sandbox *sandbox) {
    us_scratch_remove(&sandbox->folder);
    us_pool_free(&sandbox->pool);
    *sandbox = (us_sandbox){0};
}
