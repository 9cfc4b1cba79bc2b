#include "support/support.h"

#include "lab/platform/loop.h"
#include "lab/platform/machine.h"

#include <sched.h>

enum { STEPS = 3000 };

typedef struct job {
    size_t slots[256], next, fail_from, stop_at;
    bool in_order;
    atomic_int stop;
} job;

static bool compute(void *context, size_t index, int slot, us_error *error) {
    job *j = context;
    if (index % 7 == 0)
        sched_yield();
    if (index == j->stop_at)
        atomic_store(&j->stop, 1);
    j->slots[slot] = index;
    return index < j->fail_from || US_FAIL(error, "step %zu failed", index);
}

static bool collect(void *context, size_t index, int slot, us_error *error) {
    (void)error;
    job *j = context;
    j->in_order &= index == j->next++ && j->slots[slot] == index;
    return true;
}

static bool run(job *j, int threads, us_error *error) {
    us_work work = {.threads = threads, .stop = &j->stop};
    require(us_loop_slots(&work) <= US_COUNT(j->slots));
    j->in_order = true;
    return us_loop_run(&work, &(us_loop){"", STEPS, j, compute, collect}, error);
}

TEST(results_come_in_order_each_from_its_own_slot) {
    for (int threads = 0; threads <= 8; threads++) {
        job j = {.fail_from = STEPS, .stop_at = STEPS};
        assert_true(run(&j, threads, NULL));
        assert_true(j.in_order);
        assert_int_equal(j.next, STEPS);
    }
}

TEST(the_first_failure_is_the_one_reported) {
    job j = {.fail_from = 100, .stop_at = STEPS};
    us_error error;
    assert_false(run(&j, 8, &error));
    assert_says(error, "step 100 failed");
    assert_int_equal(j.next, 100);
}

TEST(a_stop_ends_the_loop_early) {
    job j = {.fail_from = STEPS, .stop_at = 100};
    us_error error;
    assert_false(run(&j, 4, &error));
    assert_says(error, "stopped");
    assert_true(j.next < 200);
}

TEST(more_memory_than_the_machine_has_is_refused_with_the_amount) {
    us_error error;
    assert_true(us_machine_check_memory(1e6, "this", NULL));
    assert_false(us_machine_check_memory(5e15, "this", &error));
    assert_says(error, "this needs 5000000.0 GB");
}

RUN_TESTS(T(results_come_in_order_each_from_its_own_slot), T(the_first_failure_is_the_one_reported),
          T(a_stop_ends_the_loop_early),
          T(more_memory_than_the_machine_has_is_refused_with_the_amount))
