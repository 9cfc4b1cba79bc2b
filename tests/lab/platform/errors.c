#include "support/support.h"

#include "lab/database/store.h"
#include "lab/output/output.h"
#include "lab/platform/machine.h"
#include "lab/text/files/input.h"

TEST(what_the_system_refuses_is_told_from_bad_input) {
    us_error error;
    us_input input;
    assert_false(us_input_open(&input, "examples/absent.txt", 1e6, &error));
    assert_int_equal(error.kind, US_ERROR_SYSTEM);
    us_input_close(&input);
    assert_false(us_input_open(&input, "LICENSE", 10, &error));
    assert_int_equal(error.kind, US_ERROR_INPUT);
    us_input_close(&input);

    assert_false(us_make_folder("LICENSE/within", &error));
    assert_int_equal(error.kind, US_ERROR_SYSTEM);

    us_store store;
    assert_false(us_store_open(&store, "examples/absent.db", US_STORE_READ, &error));
    assert_int_equal(error.kind, US_ERROR_SYSTEM);
    us_store_close(&store);
    assert_false(us_store_open(&store, "LICENSE", US_STORE_READ, &error));
    assert_int_equal(error.kind, US_ERROR_INPUT);
    us_store_close(&store);
}

TEST(work_that_is_too_large_is_refused_for_want_of_memory) {
    us_error error;
    assert_false(us_machine_check_memory(1e18, "it", &error));
    assert_int_equal(error.kind, US_ERROR_MEMORY);
    error.kind = US_ERROR_INPUT;
    assert_null(us_alloc(SIZE_MAX, 1, &error));
    assert_int_equal(error.kind, US_ERROR_MEMORY);
}

RUN_TESTS(T(what_the_system_refuses_is_told_from_bad_input),
          T(work_that_is_too_large_is_refused_for_want_of_memory))
