/* /proc/self/cgroup has a line "NUMBER:CONTROLLERS:PATH" for each tree. Version 2 has one tree,
 * which names no controllers. Version 1 has one for each, in a folder named after them. */
#include "lab/platform/linux/cgroup.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A number, or a number and what it is a share of. Infinite for "max", -1, or no file. */
static double limit_in(const char *folder, const char *name) {
    char path[PATH_MAX + 32], line[64] = "", *rest = line;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    double limit = fgets(line, sizeof line, file) ? strtod(line, &rest) : 0;
    fclose(file);
    return limit > 0 ? limit / fmax(strtod(rest, NULL), 1) : INFINITY;
}

static void read_group(const char *folder, us_cgroup_limits *limits) {
    double quota = limit_in(folder, "cpu.cfs_quota_us");
    limits->bytes = fmin(limits->bytes, fmin(limit_in(folder, "memory.max"),
                                             limit_in(folder, "memory.limit_in_bytes")));
    limits->cores = fmin(limits->cores, limit_in(folder, "cpu.max"));
    if (isfinite(quota))
        limits->cores = fmin(limits->cores, quota / limit_in(folder, "cpu.cfs_period_us"));
}

/* A container may show only the end of the path, as its top. The folders that it lacks have no
 * limit.
 */
static void read_tree(const char *root, const char *controllers, const char *group,
                      us_cgroup_limits *limits) {
    char folder[PATH_MAX];
    size_t top = (size_t)snprintf(NULL, 0, "%s/sys/fs/cgroup/%s", root, controllers);
    snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group);
    for (char *slash = folder + strlen(folder); slash && slash >= folder + top;
         slash = strrchr(folder, '/')) {
        *slash = '\0';
        read_group(folder, limits);
    }
}

us_cgroup_limits us_cgroup_read(const char *root) {
    us_cgroup_limits limits = {INFINITY, INFINITY};
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *trees = fopen(line, "re");
    while (trees && fgets(line, sizeof line, trees)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group && (!*controllers || strstr(controllers, "memory") || strstr(controllers, "cpu")))
            read_tree(root, controllers, group, &limits);
    }
    if (trees)
        fclose(trees);
    else
        read_tree(root, "", "", &limits);
    return limits;
}
