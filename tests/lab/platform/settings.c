/* What is read from the system's settings, on trees of files that stand in for /proc and /sys. */
#include "support/support.h"

#include "lab/platform/linux/cgroup.h"
#include "lab/platform/linux/sandbox_remedy.h"
#include "lab/platform/scratch.h"
#include "lab/platform/tree.h"

#include <math.h>

/* Each path is followed by its content; then comes NULL. */
static us_scratch machine_of(const char *const *files) {
    us_scratch root;
    us_error error;
    require(us_scratch_make(&root, us_temporary_folder(), US_SCRATCH_BOTS, &fixtures));
    for (; *files; files += 2)
        require(us_tree_add(root.path,
                            &(us_tree_item){files[0], US_ITEM_PROGRAM, us_span_of(files[1])}, 0,
                            &error));
    return root;
}

static us_cgroup_limits limits_of(const char *const *files) {
    us_scratch root = machine_of(files);
    us_cgroup_limits limits = us_cgroup_read(root.path);
    us_scratch_remove(&root);
    return limits;
}

TEST(the_lowest_limit_above_a_slurm_task_counts) {
    us_cgroup_limits limits = limits_of((const char *[]){
        "proc/self/cgroup", "0::/slurm/job_7/step_0/task_0\n", "sys/fs/cgroup/slurm/memory.max",
        "8000000000\n", "sys/fs/cgroup/slurm/cpu.max", "300000 100000\n",
        "sys/fs/cgroup/slurm/job_7/memory.max", "2000000000\n",
        "sys/fs/cgroup/slurm/job_8/memory.max", "1000\n",
        "sys/fs/cgroup/slurm/job_7/step_0/task_0/memory.max", "max\n",
        "sys/fs/cgroup/slurm/job_7/step_0/task_0/cpu.max", "max 100000\n", NULL});
    assert_near(limits.bytes, 2e9, 0);
    assert_near(limits.cores, 3, 0);
}

TEST(version_1_has_a_tree_for_each_controller) {
    us_cgroup_limits limits = limits_of((const char *[]){
        "proc/self/cgroup", "5:memory:/slurm/job_7\n4:cpu,cpuacct:/docker/a\n1:name=systemd:/\n",
        "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n",
        "sys/fs/cgroup/memory/slurm/job_7/memory.limit_in_bytes", "500000000\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "200000\n",
        "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n", NULL});
    assert_near(limits.bytes, 5e8, 0);
    assert_near(limits.cores, 2, 0);
}

TEST(a_container_has_its_limit_at_the_top_and_a_bare_machine_has_none) {
    assert_near(limits_of((const char *[]){"proc/self/cgroup", "0::/\n", "sys/fs/cgroup/memory.max",
                                           "300000000\n", NULL})
                    .bytes,
                3e8, 0);
    us_cgroup_limits none = limits_of((const char *[]){NULL});
    assert_true(isinf(none.bytes) && isinf(none.cores));
}

static void assert_remedy(const char *const *files, const char *words) {
    us_scratch root = machine_of(files);
    assert_non_null(strstr(us_sandbox_remedy(root.path), words));
    us_scratch_remove(&root);
}

TEST(the_remedy_for_a_refused_sandbox_follows_the_cause) {
    const char *apparmor = "proc/sys/kernel/apparmor_restrict_unprivileged_userns",
               *most = "proc/sys/user/max_user_namespaces";
    assert_remedy((const char *[]){apparmor, "1\n", NULL}, "/etc/apparmor.d/bwrap");
    assert_remedy((const char *[]){apparmor, "1\n", ".dockerenv", "", NULL}, "seccomp=unconfined");
    assert_remedy((const char *[]){apparmor, "0\n", most, "0\n", NULL}, "max_user_namespaces=");
    assert_remedy((const char *[]){apparmor, "0\n", most, "60000\n", NULL}, "bubblewrap 0.7");
}

RUN_TESTS(T(the_lowest_limit_above_a_slurm_task_counts),
          T(version_1_has_a_tree_for_each_controller),
          T(a_container_has_its_limit_at_the_top_and_a_bare_machine_has_none),
          T(the_remedy_for_a_refused_sandbox_follows_the_cause))
