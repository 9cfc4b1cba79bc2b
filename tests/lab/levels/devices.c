/* The figures that an editor's objects give their mechanisms. */
#include "lab/levels/file.h"
#include "support/logic.h"

static const us_mechanism *only(const us_logic *logic, int kind, const char *name) {
    for (int i = 0; i < logic->mechanism_count; i++)
        if (logic->mechanisms[i].kind == kind && strcmp(logic->mechanisms[i].name, name) == 0)
            return &logic->mechanisms[i];
    fail_msg("there is no \"%s\"", name);
    return logic->mechanisms;
}

TEST(properties_give_seconds_ranges_and_strengths) {
    const us_level *level =
        keep_level(us_level_of_file("tests/fuzz/seeds/tiled_xml/mechanisms", &(us_work){0}, NULL));
    const us_mechanism *lever = only(&level->logic, US_SWITCH, "switch"),
                       *enemy = only(&level->logic, US_ENEMY, "enemy");
    assert_int_equal(lever->effect_count, 1);
    assert_true(lever->effects[0].seconds == 3);
    assert_true(enemy->range == 2 && enemy->strength == 10);
    assert_true(only(&level->logic, US_HAZARD, "lava")->strength == 25);
    assert_true(only(&level->logic, US_REGION, "region_hall")->high[0] == 2);
}

RUN_TESTS(T(properties_give_seconds_ranges_and_strengths))
