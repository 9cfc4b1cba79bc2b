#include "support/support.h"

#include "runtime/playtest/lineup.h"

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

RUN_TESTS(T(parts_have_their_shares_at_every_length))
