#include "lab/platform/linux/sandbox_remedy.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Whether the file is there and, unless `line` is NULL, holds that. */
static bool shows(const char *root, const char *name, const char *line) {
    char path[PATH_MAX], found[16] = "";
    snprintf(path, sizeof path, "%s%s", root, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool same = !line || (fgets(found, sizeof found, file) && strcmp(found, line) == 0);
    fclose(file);
    return same;
}

const char *us_sandbox_remedy(const char *root) {
    /* A container shows its host's settings too, so it comes first. */
    static const struct {
        const char *file, *line, *remedy;
    } signs[] = {
        {"/.dockerenv", NULL,
         "Docker forbids the namespaces that it needs: start the container with --security-opt "
         "seccomp=unconfined --security-opt apparmor=unconfined --security-opt "
         "systempaths=unconfined"},
        {"/run/.containerenv", NULL,
         "Podman hides parts of /proc that it needs: start the container with --security-opt "
         "unmask=ALL"},
        {"/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n",
         "AppArmor keeps bubblewrap from making user namespaces, as on Ubuntu 24.04. To allow it, "
         "put the line \"abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, "
         "}\" in "
         "/etc/apparmor.d/bwrap, and run \"sudo systemctl reload apparmor\""},
        {"/proc/sys/kernel/unprivileged_userns_clone", "0\n",
         "User namespaces are turned off. Turn them on with "
         "\"sudo sysctl kernel.unprivileged_userns_clone=1\""},
        {"/proc/sys/user/max_user_namespaces", "0\n",
         "User namespaces are turned off. Turn them on with "
         "\"sudo sysctl user.max_user_namespaces=10000\""}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (shows(root, signs[i].file, signs[i].line))
            return signs[i].remedy;
    return "It needs bubblewrap 0.7 or later, with the right to make user namespaces";
}
