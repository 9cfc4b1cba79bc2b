#include "lab/platform/isolation.h"
#include "lab/platform/mapped_file.h"
#include "support/support.h"

#include <signal.h>

static us_isolated_request request_of(const int *number) {
    return (us_isolated_request){.settings = {(const char *)number, sizeof *number}};
}

static int number_in(us_isolated_request request) {
    return *(const int *)(const void *)request.settings.bytes;
}

static void answer_and_raise(us_isolated_request request, FILE *answer) {
    fputs("hello", answer);
    fflush(answer);
    if (number_in(request))
        raise(number_in(request));
}

static void spin(us_isolated_request request, FILE *answer) {
    (void)answer;
    us_isolated_allow(number_in(request), 1e9);
    for (volatile bool on = true; on;)
        ;
}

static void expect_end(us_isolated_task *task, int number, us_isolated_end expected,
                       const char *text) {
    us_isolated_end end;
    us_span answer;
    require(us_isolate(task, request_of(&number), &(us_work){0}, &end, &answer, NULL));
    assert_int_equal(end, expected);
    require(us_span_equals(answer, us_span_of(text)));
    us_unmap_file(&answer);
}

TEST(only_a_task_that_returns_gives_an_answer) {
    expect_end(answer_and_raise, 0, US_ISOLATED_RETURNED, "hello");
    expect_end(answer_and_raise, SIGSEGV, US_ISOLATED_CRASHED, "");
    expect_end(answer_and_raise, SIGKILL, US_ISOLATED_KILLED, "");
    expect_end(spin, 1, US_ISOLATED_OVERRAN, "");
}

TEST(a_host_that_reaps_all_its_children_gets_the_answer_too) {
    signal(SIGCHLD, SIG_IGN);
    expect_end(answer_and_raise, 0, US_ISOLATED_RETURNED, "hello");
    expect_end(answer_and_raise, SIGSEGV, US_ISOLATED_CRASHED, "");
    signal(SIGCHLD, SIG_DFL);
}

TEST(stopping_the_work_ends_the_task) {
    atomic_int stop = 1;
    us_isolated_end end;
    us_span answer;
    us_error error;
    require(!us_isolate(spin, request_of(&(int){3600}), &(us_work){.stop = &stop}, &end, &answer,
                        &error));
    assert_int_equal(error.kind, US_ERROR_STOPPED);
}

RUN_TESTS(T(only_a_task_that_returns_gives_an_answer),
          T(a_host_that_reaps_all_its_children_gets_the_answer_too),
          T(stopping_the_work_ends_the_task))
