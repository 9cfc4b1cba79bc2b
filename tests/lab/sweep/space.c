#include "support/support.h"

#include "lab/sweep/space.h"

TEST(the_classic_grid_has_484_different_settings) {
    us_search_space space = {.kind = &us_classic, .base.classic = us_classic_defaults()};
    for (int i = 0; i < US_CLASSIC_RANGES; i++)
        assert_true(us_space_add_range(&space, us_classic_ranges[i], "setting", NULL));
    assert_near(us_space_grid_size(&space), 484, 0);
    bool taken[11][11][361] = {0};
    for (int i = 0; i < 484; i++) {
        double values[US_MOST_RANGES];
        us_space_grid_point(&space, i, values);
        us_classic_settings s = us_space_settings(&space, values).classic;
        assert_true(us_fields_check(us_classic.settings, &s, NULL));
        bool *place = &taken[lroundf(s.alpha * 10)][lroundf(s.beta * 10)][(int)s.memory];
        assert_false(*place);
        *place = true;
    }
}

RUN_TESTS(T(the_classic_grid_has_484_different_settings))
