#include "lab/imitation/primitives/demonstrations.h"
#include "runtime/match/roster.h"
#include "support/support.h"

TEST(a_drawn_path_is_cut_into_each_of_the_marbles_primitives) {
    us_maze *maze = us_maze_create("maze 1\nsize 8 8\nstart 2 2\nfinish 7 7\nwall 0 4 3 4\n", NULL);
    us_way way = {.maze = *maze};
    /* To the left wall, along and from it; to a corner, where it rests; along the inner wall and
     * off its end. */
    const us_vec points[] = {{2, 2},         {0.36f, 1},     {0.36f, 2}, {1, 2.6f},
                             {0.36f, 3.64f}, {0.36f, 3.64f}, {3, 3.64f}, {4, 3.64f}};
    const int expected[] = {US_GUIDE,        US_ALONG_WALL, US_TO_CORNER,
                            US_LEAVE_CORNER, US_OFF_WALL,   US_GUIDE};
    us_marble_frame frames[7 * 30];
    for (int i = 0; i < US_COUNT(frames); i++)
        frames[i] = (us_marble_frame){
            i / 30.0, us_between(points[i / 30], points[i / 30 + 1], (float)(i % 30) / 30),
            us_subtract(points[i / 30 + 1], points[i / 30])};
    us_demonstrations shown = {0};
    require(us_way_find(&way, &fixtures, NULL) &&
            us_watch_marble(&shown, &way, frames, US_COUNT(frames), NULL));
    assert_int_equal(shown.segment_count, US_COUNT(expected));
    for (int i = 0; i < US_COUNT(expected); i++)
        assert_int_equal(shown.segments[i].primitive, expected[i]);
    us_demonstrations_free(&shown);
    us_maze_free(maze);
}

TEST(a_strikers_shots_are_found_as_what_it_meant_from_either_seat_and_its_arm_holds_the_paddle) {
    enum { TICKS = 9000 };
    static us_hockey_frame frames[TICKS];
    for (int i = 0; i < 6; i++) {
        int seat = i / 3, shot = i % 3, counts[US_PRIMITIVES];
        us_setup setup;
        us_game_loop game_loop;
        require(us_setup_create(&setup, "hockey", "", NULL) &&
                us_setup_seat(&setup, !seat, "regular", NULL));
        *(us_striker_settings *)us_setup_seat(&setup, seat, "expert", NULL) =
            (us_striker_settings){0.2f, 0, 2.8f, shot == 0, shot == 1, shot == 2};
        ((us_hockey_rules *)setup.rules)->points = 1000;
        us_match_plan plan = us_setup_plan(&setup, i);
        require(us_game_loop_start(&game_loop, &plan, NULL));
        double lag = 0;
        for (int tick = 0; tick < TICKS; tick++) {
            us_game_loop_step(&game_loop);
            frames[tick] = us_hockey_frame_of(setup.rules, setup.game->inspect(game_loop.match),
                                              seat, tick / 60.0);
            const us_hockey_shown *shown = us_game_loop_shown(&game_loop, seat);
            const float angles[] = {shown->shoulder, shown->elbow, shown->wrist};
            us_vec hand = {0.5f, 2.15f};
            float heading = 0;
            for (int joint = 0; joint < 3; joint++)
                hand = us_add(hand, us_scale(us_direction(heading += angles[joint]),
                                             1.1f * (joint < 2 ? 0.47f : 0.1f)));
            lag += us_distance(hand, frames[tick].table.paddle) / TICKS;
        }
        assert_near(lag, 0, 0.025);
        us_demonstrations shown = {0};
        require(us_watch_hockey(&shown, setup.rules, frames, TICKS, NULL));
        us_demonstrations_count(&shown, counts);
        assert_true(counts[shot] > 20 && counts[shot] > 0.8 * (counts[0] + counts[1] + counts[2]) &&
                    counts[US_BLOCK] > 10);
        us_conclude_hockey(&shown, setup.rules);
        assert_near(shown.model.facts[US_FACT_REACTION], 0.2, 0.02);
        us_demonstrations_free(&shown);
        us_game_loop_free(&game_loop);
        us_setup_free(&setup);
    }
}

TEST(regression_finds_a_plane_between_its_examples_and_choices_keep_their_mix) {
    enum { COUNT = 3000 };
    static us_example examples[COUNT];
    static double scratch[COUNT * 20];
    static uint8_t bytes[COUNT * 80];
    us_random random = {1};
    for (us_example *e = examples; e < examples + COUNT; e++) {
        e->primitive = us_random_unit(&random) < 0.3f;
        for (int i = 0; i < 3; i++)
            e->features[i] = 10 * us_random_unit(&random);
        e->goals[2] = (e->primitive ? 2.0f : -1.0f) * e->features[0] + e->features[2];
    }
    us_model model = {.sets = {{examples, COUNT, NULL, NULL}}};
    size_t size = us_model_save(&us_hockey_model, &model, scratch, bytes, sizeof bytes);
    assert_false(us_model_load(&us_marble_model, (us_bytes){bytes, size}, &model, &fixtures, NULL));
    require(us_model_load(&us_hockey_model, (us_bytes){bytes, size}, &model, &fixtures, NULL));
    int second = 0;
    for (int trial = 0; trial < 1000; trial++) {
        float features[US_FEATURES] = {0};
        for (int i = 0; i < 3; i++)
            features[i] = 1 + 8 * us_random_unit(&random);
        us_decision decision = us_examples_decide(model.sets, features, 1e-6f, &random);
        second += decision.example->primitive;
        assert_near(decision.goals[2],
                    (decision.example->primitive ? 2.0 : -1.0) * features[0] + features[2], 0.01);
    }
    assert_in_range(second, 250, 350);
}

RUN_TESTS(
    T(a_drawn_path_is_cut_into_each_of_the_marbles_primitives),
    T(a_strikers_shots_are_found_as_what_it_meant_from_either_seat_and_its_arm_holds_the_paddle),
    T(regression_finds_a_plane_between_its_examples_and_choices_keep_their_mix))
