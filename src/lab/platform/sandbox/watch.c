#include "lab/platform/sandbox/watch.h"

#include "lab/platform/tree.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { LONGEST_FIGURES = 4096 };

typedef struct use {
    bool exact; /* Pages that processes share count once, which takes far longer to find. */
    double bytes, threads, files;
} use;

static double figure_after(const char *text, const char *label) {
    const char *at = strstr(text, label);
    return at ? strtod(at + strlen(label), NULL) : 0;
}

/* Returns whether it could be read, and has the label. */
static bool read_figures(int folder, const char *name, const char *file, const char *label,
                         char *text) {
    char path[300];
    snprintf(path, sizeof path, "%s/%s", name, file);
    int descriptor = openat(folder, path, O_RDONLY | O_CLOEXEC);
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, LONGEST_FIGURES - 1);
    if (descriptor >= 0)
        close(descriptor);
    text[length > 0 ? length : 0] = '\0';
    return strstr(text, label) != NULL;
}

/* Returns whether the thread still has its memory. */
static bool read_status(int folder, const char *name, use *total) {
    char text[LONGEST_FIGURES];
    if (!read_figures(folder, name, "status", "\nRssAnon:", text))
        return false;
    total->threads += figure_after(text, "\nThreads:");
    total->bytes += 1024 * (figure_after(text, "\nVmSwap:") + figure_after(text, "\nVmPTE:"));
    double resident = figure_after(text, "\nRssAnon:") + figure_after(text, "\nRssShmem:");
    if (total->exact && read_figures(folder, name, "smaps_rollup", "\nPss_Anon:", text))
        resident = figure_after(text, "\nPss_Anon:") + figure_after(text, "\nPss_Shmem:");
    total->bytes += 1024 * resident;
    return true;
}

/* A process whose first thread has ended shows its memory only in the others. */
static void add_process(const char *processes, int folder, const char *name, use *total) {
    if (read_status(folder, name, total))
        return;
    char path[400];
    snprintf(path, sizeof path, "%s/%s/task", processes, name);
    DIR *threads = opendir(path);
    const struct dirent *entry = NULL;
    while (threads && (entry = readdir(threads)) &&
           !read_status(dirfd(threads), entry->d_name, total))
        continue;
    if (threads) {
        total->threads += !entry;
        closedir(threads);
    }
}

static double files_in(pid_t first, const char *folder) {
    char path[64];
    struct statfs system;
    snprintf(path, sizeof path, "/proc/%d/root/%s", first, folder);
    return statfs(path, &system) == 0 ? (double)(system.f_files - system.f_ffree) : 0;
}

/* Through the sandbox's own /proc. Until it is set up, that path leads to ours. */
static use use_of(pid_t first, bool exact) {
    char path[64];
    struct stat ours, theirs;
    use total = {.exact = exact};
    snprintf(path, sizeof path, "/proc/%d/root/proc", first);
    DIR *processes = opendir(path);
    if (processes && stat("/proc", &ours) == 0 && fstat(dirfd(processes), &theirs) == 0 &&
        ours.st_dev != theirs.st_dev) {
        for (const struct dirent *entry; (entry = readdir(processes));)
            if (strtol(entry->d_name, NULL, 10) > 1)
                add_process(path, dirfd(processes), entry->d_name, &total);
        total.files = files_in(first, "tmp") + files_in(first, "dev/shm");
    }
    if (processes)
        closedir(processes);
    return total;
}

static bool add_file(void *context, us_tree_entry *found, us_error *error) {
    use *total = context;
    total->bytes += (double)found->status.size;
    return (++total->files <= US_MOST_FILES && total->bytes <= US_BUILT_MEGABYTES * 1e6) ||
           US_FAIL(error, "it wrote more than %d MB or %d files", US_BUILT_MEGABYTES,
                   US_MOST_FILES);
}

bool us_watch_use(const us_process *process, const us_sandbox *sandbox, const us_launch *launch,
                  us_error *reason) {
    use total = process->first ? use_of(process->first, false) : (use){0};
    double most = 1e6 * us_memory_of(sandbox, launch);
    if (total.bytes > most && use_of(process->first, true).bytes > most)
        return US_FAIL(reason, "it used more than %d MB of memory", us_memory_of(sandbox, launch));
    if (total.threads > sandbox->limits.processes)
        return US_FAIL(reason, "it had more than %d processes and threads at once",
                       sandbox->limits.processes);
    if (total.files > US_MOST_FILES)
        return US_FAIL(reason, "it made more than %d files", US_MOST_FILES);
    return !launch->builds || us_tree_walk(launch->folder, add_file, &(use){0}, reason);
}
