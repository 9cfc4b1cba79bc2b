#include "runtime/games/towers/match.h"
#include "support/support.h"

static us_towers_match *begun(void) {
    us_towers_rules rules = us_towers_defaults();
    us_towers_match *match = us_towers()->create(&rules, NULL, 1, NULL);
    require(match);
    while (!match->state.begun)
        us_towers()->step(match, (us_towers_input[2]){0});
    return match;
}

static void stand(us_towers_match *match, us_vec at, int ticks) {
    match->state.player = at;
    while (ticks-- > 0)
        us_towers()->step(match, (us_towers_input[2]){0});
}

TEST(a_light_takes_two_unbroken_seconds_and_sixteen_win) {
    us_towers_match *match = begun();
    stand(match, (us_vec){0.7f, 0.7f}, 119);
    stand(match, (us_vec){2, 0.7f}, 1);
    stand(match, (us_vec){0.7f, 0.7f}, 119);
    assert_int_equal(match->towers[2].lit, 0);
    stand(match, (us_vec){0.7f, 0.7f}, 1);
    assert_int_equal(match->towers[2].lit, 1);
    for (int i = 0; i < US_TOWERS; i++) {
        assert_int_equal(us_towers()->status(match), US_PLAYING);
        stand(match, us_between(match->towers[i].position, match->state.robot, 0.2f), 480);
    }
    assert_int_equal(us_towers()->status(match), US_FINISHED);
    assert_true(us_towers()->score(match, US_TOWERS_PLAYER) >
                us_towers()->score(match, US_TOWERS_ROBOT));
    us_towers()->destroy(match);
}

TEST(the_robot_fells_a_tower_unless_it_is_taken) {
    for (int lit = 3; lit <= 4; lit++) {
        us_towers_match *match = begun();
        float rims[US_WHEELS];
        match->towers[2].lit = lit;
        us_omni_rims((us_pose){{-0.5f, -0.5f}, 0}, US_ROBOT_ARM, rims);
        for (int tick = 0; tick < 400; tick++)
            us_towers()->step(match,
                              (us_towers_input[2]){[1] = {.wheels = {rims[0], rims[1], rims[2]}}});
        assert_int_equal(match->state.winner, lit == 3 ? US_TOWERS_ROBOT : -1);
        assert_int_equal(match->towers[2].fallen, lit == 3);
        us_towers()->destroy(match);
    }
}

TEST(whatever_the_inputs_nobody_leaves_the_field_or_overlaps_and_a_copy_keeps_step) {
    us_random random = {1};
    us_towers_match *match = begun();
    for (int i = 0; i < US_TOWERS; i++)
        match->towers[i].lit = 4 - (i == 0);
    us_towers_match *twin = us_towers()->copy(match, NULL);
    us_towers_input inputs[2] = {0};
    for (int tick = 0; tick < 15000 && us_towers()->status(match) == US_PLAYING; tick++) {
        if (tick % 40 == 0) {
            float wild = (const float[]){2, NAN, INFINITY,
                                         1e30f}[tick % 400 == 0 ? us_random_below(&random, 4) : 0];
            inputs[0].move = us_scale(us_direction(360 * us_random_unit(&random)), wild);
            inputs[1].wheels =
                (us_towers_wheels){wild * us_random_signed(&random), us_random_signed(&random),
                                   us_random_signed(&random)};
        }
        us_towers_senses[US_TOWERS_LASERS].ask(twin, US_TOWERS_ROBOT, NULL);
        us_towers()->step(match, inputs);
        us_towers()->step(twin, inputs);
        const us_towers_state *s = &match->state;
        require(fabsf(s->player.x - 2) <= 1.801f && fabsf(s->player.y - 2) <= 1.801f &&
                fabsf(s->robot.x - 2) <= 1.651f && fabsf(s->robot.y - 2) <= 1.651f);
        require(us_distance(s->player, s->robot) > 0.548f &&
                us_length(s->player_velocity) <= 2.501f);
    }
    assert_true(us_towers()->hash(match) == us_towers()->hash(twin));
    us_towers()->destroy(match);
    us_towers()->destroy(twin);
}

TEST(the_lasers_see_walls_and_legs_ten_times_a_second_and_only_for_the_robot) {
    us_towers_match *match = begun();
    match->rules.laser_noise = 0;
    match->state.player = (us_vec){2, 3.17f};
    const float *ranges =
        us_towers_senses[US_TOWERS_LASERS].ask(match, US_TOWERS_ROBOT, NULL).items;
    /* The middle beams point along +y and -y, from 0.17 m out; the first is in line with a leg. */
    assert_near(ranges[333], 1 - 0.06, 1e-4);
    assert_near(ranges[667 + 333], 2 - 0.17, 1e-4);
    assert_int_equal(us_towers_senses[US_TOWERS_LASERS].ask(match, US_TOWERS_PLAYER, NULL).count,
                     0);
    stand(match, match->state.player, 1);
    assert_int_equal(us_towers_senses[US_TOWERS_LASERS].ask(match, US_TOWERS_ROBOT, NULL).count, 0);
    us_towers()->destroy(match);
}

RUN_TESTS(T(a_light_takes_two_unbroken_seconds_and_sixteen_win),
          T(the_robot_fells_a_tower_unless_it_is_taken),
          T(whatever_the_inputs_nobody_leaves_the_field_or_overlaps_and_a_copy_keeps_step),
          T(the_lasers_see_walls_and_legs_ten_times_a_second_and_only_for_the_robot))
