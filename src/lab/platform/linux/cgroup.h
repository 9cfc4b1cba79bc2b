/* The limits of the control groups that we run in, as under Docker, systemd or Slurm. */
#pragma once

/* Infinite where there is none. */
typedef struct us_cgroup_limits {
    double bytes, cores;
} us_cgroup_limits;

/* The lowest of our own group's and of all above it. `root` goes before /proc and /sys. */
us_cgroup_limits us_cgroup_read(const char *root);
