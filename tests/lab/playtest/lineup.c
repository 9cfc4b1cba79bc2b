#include "support/support.h"

#include "lab/playtest/lineup.h"
#include "lab/sweep/classic_grid.h"

TEST(parts_have_their_shares_at_every_length) {
    us_lineup lineup = {.parts = {{.share = 6. / 13}, {.share = 4. / 13}, {.share = 3. / 13}},
                        .count = 3};
    int parts[260], dealt[3] = {0};
    us_lineup_deal(&lineup, 260, parts);
    for (int run = 0; run < 260; run++) {
        dealt[parts[run]]++;
        for (int part = 0; part < 3; part++)
            assert_near(dealt[part], lineup.parts[part].share * (run + 1), 0.99);
    }
    assert_memory_equal(dealt, ((int[]){120, 80, 60}), sizeof dealt);
}

TEST(the_grid_has_484_different_settings) {
    bool taken[11][11][361] = {0};
    assert_int_equal(US_GRID_SIZE, 484);
    for (int i = 0; i < US_GRID_SIZE; i++) {
        us_classic_settings s = us_classic_grid_point(us_classic_defaults(), us_grid_memories, i);
        assert_true(us_fields_check(us_classic.settings, &s, NULL));
        bool *place = &taken[lroundf(s.alpha * 10)][lroundf(s.beta * 10)][(int)s.memory];
        assert_false(*place);
        *place = true;
    }
}

RUN_TESTS(T(parts_have_their_shares_at_every_length), T(the_grid_has_484_different_settings))
