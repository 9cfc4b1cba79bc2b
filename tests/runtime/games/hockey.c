#include "runtime/games/hockey/match.h"
#include "support/support.h"

static us_hockey_match *match_of(us_hockey_rules rules, us_vec puck, us_vec velocity) {
    us_hockey_match *match = us_hockey()->create(&rules, NULL, 1, NULL);
    require(match);
    match->state.table.puck = puck;
    match->state.table.puck_velocity = velocity;
    return match;
}

static const us_hockey_input rest[2];

TEST(a_fast_puck_meets_the_wall_and_then_the_paddle_within_one_step) {
    us_hockey_rules rules = us_hockey_defaults();
    rules.friction = 0;
    rules.wall_restitution = rules.paddle_restitution = 1;
    rules.puck_speed = 100;
    us_hockey_match *match = match_of(rules, (us_vec){0.9f, 1.5f}, (us_vec){60, 0});
    match->state.table.paddle = (us_vec){0.4f, 1.5f};
    us_hockey()->step(match, rest);
    assert_near(match->state.table.puck.x, 0.92, 1e-5);
    assert_near(match->state.table.puck_velocity.x, 60, 1e-4);
    assert_int_equal(match->state.collisions.count, 2);
    assert_int_equal(match->collisions[1].met, US_HOCKEY_MET_PADDLE);
    assert_near(match->collisions[1].before, 0.44 / 60, 1e-6);
    us_hockey()->destroy(match);
}

TEST(a_paddle_gives_the_puck_its_own_speed_and_the_rebound) {
    us_hockey_rules rules = us_hockey_defaults();
    rules.friction = 0;
    us_hockey_match *match = match_of(rules, (us_vec){0.5f, 1.7f}, (us_vec){0, 0});
    us_hockey()->step(match, (us_hockey_input[2]){{.move = {0, -5}}});
    assert_near(match->state.table.paddle.y, 1.8 - 3.0 / 60, 1e-6);
    assert_near(match->state.table.puck_velocity.y, -3 * 1.8, 1e-3);
    us_hockey()->destroy(match);
}

static void check_on_the_table(const us_hockey_match *match) {
    const us_hockey_observation *t = &match->state.table;
    require(fabsf(t->puck.x - 0.5f) <= 0.4701f && fabsf(t->puck.y - 1) <= 0.9701f &&
            us_length(t->puck_velocity) <= 7.001f);
    require(us_distance(t->puck, t->paddle) > 0.078f && us_distance(t->puck, t->opponent) > 0.078f);
    require(t->paddle.y >= 1.049f && t->opponent.y <= 0.951f &&
            us_distance(t->paddle, (us_vec){0.5f, 2.15f}) < 1.101f);
}

TEST(a_puck_crushed_into_a_corner_stays_on_the_table_until_a_stall_restarts_play) {
    us_hockey_match *match = match_of(us_hockey_defaults(), (us_vec){0.03f, 1.97f}, (us_vec){0, 0});
    const us_hockey_observation *table = &match->state.table;
    match->state.table.paddle = (us_vec){0.2f, 1.8f};
    for (int tick = 0; tick < 300; tick++) {
        require(table->puck.y > 1);
        us_hockey()->step(
            match, (us_hockey_input[2]){
                       {.move = us_unit(us_subtract((us_vec){0.03f, 1.97f}, table->paddle))}});
        check_on_the_table(match);
    }
    assert_int_equal(match->collisions[match->state.collisions.count - 1].met, US_HOCKEY_MET_SERVE);
    assert_true(table->puck_velocity.y < 0);
    us_hockey()->destroy(match);
}

TEST(whatever_the_paddles_do_nothing_leaves_the_table_or_overlaps) {
    for (int seed = 0; seed < 40; seed++) {
        us_hockey_rules rules = us_hockey_defaults();
        rules.goal = seed % 2 ? 0 : rules.goal;
        rules.paddle_restitution = (float)(seed % 5) / 4;
        us_hockey_match *match = us_hockey()->create(&rules, NULL, seed, NULL);
        us_random random = {seed};
        for (int tick = 0; tick < 5000; tick++) {
            us_hockey_input inputs[2] = {0};
            for (int seat = 0; seat < 2; seat++) {
                us_hockey_observation seen;
                us_hockey()->observe(match, seat, &seen);
                inputs[seat].move =
                    us_add(us_scale(us_subtract(seen.puck, seen.paddle), tick % 97 ? 20 : NAN),
                           us_direction(360 * us_random_unit(&random)));
            }
            us_hockey()->step(match, inputs);
            check_on_the_table(match);
        }
        us_hockey()->destroy(match);
    }
}

TEST(under_any_rules_no_paddle_passes_through_the_puck) {
    us_random random = {1};
    for (int trial = 0; trial < 2000; trial++) {
        us_hockey_rules rules = us_hockey_defaults();
        for (const us_field *field = us_hockey_rule_fields.fields;
             field < us_hockey_rule_fields.fields + us_hockey_rule_fields.count; field++) {
            double share = us_random_unit(&random),
                   value = field->min + (field->max - field->min) * share * share;
            require(us_field_set(field, &rules,
                                 field->type == US_FIELD_WHOLE ? floor(value) : value, NULL));
        }
        rules.reach = 3;
        float touching = rules.puck_radius + rules.paddle_radius;
        us_hockey_match *match =
            match_of(rules, (us_vec){rules.width / 2, 0.7f * rules.length}, (us_vec){0, 0});
        const us_hockey_observation *table = &match->state.table;
        match->state.table.paddle = (us_vec){table->puck.x, table->puck.y + touching + 1e-3f};
        for (int tick = 0; tick < 5 && table->points + table->opponent_points == 0; tick++) {
            require(table->paddle.y - table->puck.y > touching - 1e-3f);
            us_hockey()->step(match, (us_hockey_input[2]){{.move = {0, -1}}});
        }
        assert_true(table->flight > 1 || rules.paddle_speed / (float)rules.tick_rate * 5 < 2e-3f);
        us_hockey()->destroy(match);
    }
}

TEST(without_a_stroke_energy_never_rises_and_half_the_step_changes_little) {
    us_random random = {1};
    for (int trial = 0; trial < 300; trial++) {
        us_hockey_rules rules = us_hockey_defaults();
        rules.goal = 0;
        us_vec velocity =
            us_scale(us_direction(360 * us_random_unit(&random)), 7 * us_random_unit(&random));
        us_hockey_match *coarse = match_of(rules, (us_vec){0.3f, 1.2f}, velocity);
        rules.tick_rate = 120;
        us_hockey_match *fine = match_of(rules, (us_vec){0.3f, 1.2f}, velocity);
        for (int tick = 0, hits = 0; tick < 200; tick++) {
            float before = us_length(coarse->state.table.puck_velocity);
            us_hockey()->step(coarse, rest);
            us_hockey()->step(fine, rest);
            us_hockey()->step(fine, rest);
            require(us_length(coarse->state.table.puck_velocity) <= before);
            /* Each round paddle multiplies any difference, as in billiards. */
            for (int i = 0; i < coarse->state.collisions.count; i++)
                hits += coarse->collisions[i].met >= US_HOCKEY_MET_PADDLE;
            if (hits < 2 && tick < 60)
                assert_near(us_distance(coarse->state.table.puck, fine->state.table.puck), 0,
                            0.002);
        }
        us_hockey()->destroy(coarse);
        us_hockey()->destroy(fine);
    }
}

TEST(only_the_goal_scores_and_the_second_seat_sees_the_table_turned) {
    for (int wide = 0; wide < 2; wide++) {
        us_hockey_match *match =
            match_of(us_hockey_defaults(), (us_vec){wide ? 0.71f : 0.69f, 0.05f}, (us_vec){0, -3});
        us_hockey_observation seen;
        us_hockey()->observe(match, 1, &seen);
        assert_near(seen.puck.y, 1.95, 1e-6);
        us_hockey()->step(match, rest);
        us_hockey()->observe(match, 1, &seen);
        assert_int_equal(seen.opponent_points, !wide);
        assert_near(us_hockey()->score(match, 0), !wide, 0);
        us_hockey()->destroy(match);
    }
}

RUN_TESTS(T(a_fast_puck_meets_the_wall_and_then_the_paddle_within_one_step),
          T(a_paddle_gives_the_puck_its_own_speed_and_the_rebound),
          T(a_puck_crushed_into_a_corner_stays_on_the_table_until_a_stall_restarts_play),
          T(whatever_the_paddles_do_nothing_leaves_the_table_or_overlaps),
          T(under_any_rules_no_paddle_passes_through_the_puck),
          T(without_a_stroke_energy_never_rises_and_half_the_step_changes_little),
          T(only_the_goal_scores_and_the_second_seat_sees_the_table_turned))
