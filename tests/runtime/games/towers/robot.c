#include "runtime/games/towers/match.h"
#include "runtime/games/towers/robot/opponent.h"
#include "runtime/match/roster.h"
#include "support/support.h"

/* One that is told where things are: in the middle, with the player at a place. */
static us_robot *told(us_vec player) {
    us_robot_settings settings = us_robot_defaults();
    us_robot *robot = us_robot_in(&fixtures, &settings, NULL);
    require(robot);
    us_situation *s = &robot->situation;
    s->mapped = s->player_found = true;
    s->player = robot->tactics.outline.points[0] = player;
    robot->tactics.outline.count = 1;
    for (int i = 0; i < 4; i++)
        s->towers[i] = us_scale(us_direction(45 + 90 * (float)i), 2);
    return robot;
}

static void think(us_robot *robot, float seconds, int lit) {
    for (int tick = 0; tick < (int)(seconds * 60); tick++)
        us_robot_act(
            robot,
            &(us_robot_senses){.seconds = 1 / 60.0f, .phase = US_ROBOT_PLAYING, .lit = {lit}},
            (float[3]){0});
}

static void move_player(us_robot *robot, us_vec to) {
    robot->situation.player = robot->tactics.outline.points[0] = to;
}

TEST(utility_is_advantage_times_openness_less_the_penalties) {
    us_robot *robot = told(us_scale(us_direction(45), 1.5f));
    float utilities[4];
    us_tower_utilities(&robot->tactics, &robot->situation, utilities);
    /* The player is 0.5, 2.5, 3.5 and 2.5 m from the towers, at 0, 90, 180 and 90 degrees. */
    for (int i = 0; i < 4; i++)
        assert_near(utilities[i], ((const double[]){0, 0.25, 1.5, 0.25})[i], 1e-4);
    robot->tactics = (us_tactics){.target = 2, .before = 1, .wary = true};
    robot->situation.taken[0] = true;
    us_tower_utilities(&robot->tactics, &robot->situation, utilities);
    assert_true(utilities[0] == -INFINITY);
    assert_near(utilities[1], -49.75, 1e-4);
    assert_near(utilities[2], -98.5, 1e-4);
    robot->situation.taken[3] = true;
    us_tower_utilities(&robot->tactics, &robot->situation, utilities);
    assert_near(utilities[1], 0.25, 1e-4);
}

TEST(it_feints_when_two_towers_are_as_good) {
    us_robot *robot = told((us_vec){0, 1.5f});
    think(robot, 1, 0);
    assert_string_equal(robot->situation.action, "deceive");
    us_vec feint = robot->planner.aim.target;
    robot->situation.position = us_scale(feint, 0.35f);
    think(robot, 0.1f, 0);
    assert_near(robot->planner.aim.target.x, -feint.x, 1e-5);
    assert_true(robot->planner.aim.haste > 1);
}

TEST(blocked_it_escapes_then_waits_and_plays_again_when_the_player_leaves) {
    us_robot *robot = told(us_scale(us_direction(45), 1.5f));
    const us_situation *s = &robot->situation;
    think(robot, 1, 0);
    assert_string_equal(s->action, "capture");
    move_player(robot, us_scale(us_direction(225 + 50), 0.7f));
    think(robot, 0.1f, 0);
    assert_string_equal(s->state, "safe");
    move_player(robot, us_scale(us_direction(225 + 40), 0.7f));
    think(robot, 0.1f, 0);
    assert_string_equal(s->action, "evade");
    robot->situation.position = us_scale(us_direction(225), 0.4f);
    think(robot, 2.5f, 0);
    assert_string_equal(s->action, "centre");
    assert_true(us_dot(s->velocity, s->position) < 0);
    think(robot, 1, 0);
    assert_string_equal(s->intention, "wait");
    assert_near(us_length(s->velocity), 0, 1e-6);
    move_player(robot, (us_vec){1.5f, 1.5f});
    think(robot, 0.1f, 0);
    assert_string_equal(s->intention, "play");
    assert_int_equal(robot->tactics.before, 2);
    assert_int_not_equal(robot->tactics.target, 2);
}

TEST(a_microgame_is_two_attacks_each_the_players_if_a_light_came_on) {
    us_robot *robot = told((us_vec){3, 3});
    const int lights[] = {1, 2, 2, 3, 3, 3};
    think(robot, 1, 0);
    /* An attack that gets nowhere is given up after 20 s. */
    for (int attack = 0; attack < 6; attack++) {
        think(robot, 20, lights[attack]);
        assert_int_equal(robot->situation.microgames, (attack + 1) / 2);
        assert_true(attack % 2 == 0 || robot->situation.outcome == (us_outcome)(attack / 2));
    }
}

TEST(a_row_that_leads_nowhere_is_refused) {
    us_robot_settings settings = us_robot_defaults();
    us_error error;
    settings.row_count = 1;
    settings.rows = &(us_plan_row){.layer = US_LAYER_INTENTION, .serves = "safe", .name = "dance"};
    assert_null(us_robot_create(&settings, &error));
    assert_says(error, "\"dance\" has no row in the layer below");
    settings.rows =
        &(us_plan_row){.layer = US_LAYER_BEHAVIOUR, .serves = "captrue", .name = "seek"};
    assert_null(us_robot_create(&settings, &error));
    assert_says(error, "serves no row");
}

TEST(it_maps_within_its_wheels_limit_and_stops_when_idle_or_blind) {
    us_robot_settings settings = us_robot_defaults();
    settings.fastest_rim = 0.1f;
    static float ranges[2 * US_TOWERS_BEAMS] = {2, 2, 2};
    for (int fault = 0; fault < 3; fault++) {
        us_robot *robot = us_robot_in(&fixtures, &settings, NULL);
        float wheels[3];
        for (int tick = 0; tick < 100; tick++) {
            int now = tick < 20 ? -1 : fault;
            us_robot_step(robot,
                          &(us_robot_senses){now == 0 ? 0 : sizeof(us_robot_senses),
                                             now == 1 ? US_ROBOT_IDLE : US_ROBOT_MAPPING,
                                             0.02f,
                                             now == 2 ? NULL : ranges,
                                             {0},
                                             {0}},
                          wheels);
            if (tick < 20 || tick > 60)
                assert_near(fmaxf(fmaxf(fabsf(wheels[0]), fabsf(wheels[1])), fabsf(wheels[2])),
                            tick < 20 ? 0.1 : 0, 1e-6);
        }
    }
}

TEST(without_a_map_it_stands_still) {
    us_robot_settings settings = us_robot_defaults();
    us_robot *robot = us_robot_create(&settings, NULL);
    static float ranges[2 * US_TOWERS_BEAMS];
    float wheels[3];
    us_random random = {1};
    for (int tick = 0; tick < 300; tick++) {
        for (int i = 0; i < US_COUNT(ranges); i++)
            ranges[i] =
                (const float[]){NAN, INFINITY, -1, 1e30f, 0, 3}[us_random_below(&random, 6)];
        us_robot_step(robot,
                      &(us_robot_senses){.size = sizeof(us_robot_senses),
                                         .seconds = 0.02f,
                                         .counts = {INT32_MAX - tick, INT32_MIN + tick},
                                         .ranges = tick % 5 ? NULL : ranges,
                                         .phase = US_ROBOT_PLAYING},
                      wheels);
        assert_near(fabsf(wheels[0]) + fabsf(wheels[1]) + fabsf(wheels[2]), 0, 0);
    }
    us_robot_free(robot);
}

TEST(its_estimates_hold_where_odometry_alone_drifts) {
    int ticks = 0, towers = 0, players = 0;
    float drift = 0;
    for (int seed = 0; seed < 4; seed++) {
        us_setup setup;
        us_game_loop game_loop;
        require(us_setup_create(&setup, "towers", "", NULL) &&
                us_setup_seat(&setup, 0, "quick", NULL) &&
                us_setup_seat(&setup, 1, "medium", NULL));
        us_towers_rules *rules = setup.rules;
        rules->width = 3.5f + 0.5f * (float)seed;
        /* The worst that the rules allow. */
        rules->laser_noise = seed % 2 ? 0.02f : rules->laser_noise;
        rules->wheel_error = seed % 2 ? 0.1f : rules->wheel_error;
        us_match_plan plan = us_setup_plan(&setup, seed);
        require(us_game_loop_start(&game_loop, &plan, NULL));
        const us_towers_match *match = game_loop.match;
        us_pose reckoned = {match->state.robot, 0};
        while (setup.game->status(match) == US_PLAYING && game_loop.ticks < 3000) {
            us_game_loop_step(&game_loop);
            reckoned = us_pose_after(
                reckoned, us_omni_move((float[]){match->rims[0] / 60, match->rims[1] / 60,
                                                 match->rims[2] / 60},
                                       US_ROBOT_ARM));
            const us_opponent_shown *shown = us_game_loop_shown(&game_loop, US_TOWERS_ROBOT);
            ticks += match->state.begun;
            for (int i = 0; match->state.begun && i < US_TOWERS; i++)
                towers += us_distance(shown->towers[i], match->towers[i].position) < 0.1f;
            players +=
                match->state.begun && us_distance(shown->player, match->state.player) < 0.25f;
        }
        drift = fmaxf(drift, us_distance(reckoned.at, match->state.robot));
        us_game_loop_free(&game_loop);
        us_setup_free(&setup);
    }
    assert_true(ticks > 5000 && drift > 0.1f);
    assert_near(towers / (4.0 * ticks), 1, 0.05);
    assert_near(players / (double)ticks, 1, 0.05);
}

RUN_TESTS(T(utility_is_advantage_times_openness_less_the_penalties),
          T(it_feints_when_two_towers_are_as_good),
          T(blocked_it_escapes_then_waits_and_plays_again_when_the_player_leaves),
          T(a_microgame_is_two_attacks_each_the_players_if_a_light_came_on),
          T(a_row_that_leads_nowhere_is_refused),
          T(it_maps_within_its_wheels_limit_and_stops_when_idle_or_blind),
          T(without_a_map_it_stands_still), T(its_estimates_hold_where_odometry_alone_drifts))
