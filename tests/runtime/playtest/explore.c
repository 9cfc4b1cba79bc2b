#include "support/support.h"

#include "understudy/explore.h"

#define GAME us_explore()

static void *start(const char *rows, us_explore_rules rules) {
    void *match = GAME->create(&rules, furnished_level(rows), 0, NULL);
    require(match);
    return match;
}

static us_explore_observation push(void *match, float x, float y, float turn, int ticks) {
    us_explore_input input = {.move = {x, y}, .turn = turn};
    for (int i = 0; i < ticks; i++)
        GAME->step(match, &input);
    us_explore_observation seen;
    GAME->observe(match, 0, &seen);
    return seen;
}

/* What the first observation holds. */
static us_explore_observation at_start(const char *rows, us_explore_rules rules) {
    void *match = start(rows, rules);
    us_explore_observation seen = push(match, 0, 0, 0, 0);
    GAME->destroy(match);
    return seen;
}

/* The kind of a cell in a sense's reply, or -1. */
static int sensed(void *match, int sense, const void *request, int x, int y) {
    us_list reply = GAME->senses[sense].ask(match, 0, request);
    int kind = -1;
    for (int i = 0; i < reply.count; i++) {
        const us_explore_cell *cell = (const us_explore_cell *)reply.items + i;
        if (cell->x == x && cell->y == y) {
            assert_int_equal(kind, -1);
            kind = cell->kind;
        }
    }
    return kind;
}

TEST(speed_is_a_limit_in_every_direction) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 2;
    void *match = start("S...T/...../...../.....", rules);
    assert_near(push(match, 0.5f, 0, 0, 20).position.x, 1.5, 1e-5);
    us_explore_observation seen = push(match, 100, 100, 0, 20);
    assert_near(seen.time, 2, 1e-6);
    assert_near(seen.position.y, 0.5 + M_SQRT2, 1e-5);
    assert_near(push(match, 30, 40, 0, 10).position.y, 1.3 + M_SQRT2, 1e-5);
    GAME->destroy(match);
}

TEST(radius_keeps_the_body_from_walls) {
    us_explore_rules rules = us_explore_defaults();
    rules.radius = 0.4f;
    void *match = start("S...T/.....", rules);
    assert_near(push(match, 0, 1, 0, 40).position.y, 1.6, 0.002);
    GAME->destroy(match);
}

TEST(inputs_that_are_not_numbers_do_nothing) {
    void *match = start("S...T", us_explore_defaults());
    us_explore_observation seen = push(match, NAN, NAN, NAN, 3);
    assert_near(seen.position.x, 0.5, 0);
    assert_near(seen.heading, 0, 0);
    assert_near(push(match, INFINITY, 0, INFINITY, 1).position.x, 0.65, 1e-6);
    GAME->destroy(match);
}

TEST(on_a_grid_a_move_goes_to_a_neighbour_at_the_speed) {
    const float speeds[] = {0.5f, 3, 10, 70};
    for (int i = 0; i < US_COUNT(speeds); i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = US_MOVE_GRID;
        rules.speed = speeds[i];
        rules.reach = 0;
        void *match = start("S.....T/#######", rules);
        us_explore_observation seen = push(match, 1, 0.9f, 0, 1000);
        assert_int_equal(GAME->status(match), US_FINISHED);
        assert_near(seen.time, 6 / speeds[i], 1e-5);
        assert_near(seen.position.x, 6.5, 0);
        GAME->destroy(match);

        match = start("S.....T/#######", rules);
        assert_near(push(match, 0, 1, 0, 100).position.y, 0.5, 0);
        GAME->destroy(match);
    }
}

TEST(a_target_is_seen_within_sight_and_the_field_of_view) {
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 3;
    assert_int_equal(at_start("T..S...T", rules).in_sight.count, 1);
    rules.sight = 4;
    assert_int_equal(at_start("T..S...T", rules).in_sight.count, 2);
    assert_int_equal(at_start("T.#S...T", rules).in_sight.count, 1);

    rules.field_of_view = 90;
    rules.start_heading = 50;
    void *match = start("T..S...T", rules);
    assert_int_equal(push(match, 0, 0, 0, 1).in_sight.count, 0);
    us_list seen = push(match, 0, 0, -10, 1).in_sight;
    assert_int_equal(seen.count, 1);
    assert_near(((const us_explore_sighting *)seen.items)->position.x, 7.5, 0);
    GAME->destroy(match);
}

TEST(the_box_rule_hides_what_a_line_shows) {
    us_explore_rules rules = us_explore_defaults();
    assert_int_equal(at_start("S..#/..../...T", rules).in_sight.count, 1);
    rules.sight_rule = US_SIGHT_BOX;
    assert_int_equal(at_start("S..#/..../...T", rules).in_sight.count, 0);
    assert_int_equal(at_start("S.../..../...T", rules).in_sight.count, 1);
}

TEST(reach_finds_only_what_is_in_sight) {
    us_explore_rules rules = us_explore_defaults();
    rules.reach = 2;
    assert_int_equal(at_start("S.T", rules).targets_left, 0);
    assert_int_equal(at_start("S..T", rules).targets_left, 1);
    assert_int_equal(at_start("S#T/...", rules).targets_left, 1);
    rules.reach = 0;
    rules.speed = 2;
    void *match = start("ST", rules);
    assert_int_equal(push(match, 1, 0, 0, 4).targets_left, 1);
    assert_int_equal(push(match, 1, 0, 0, 2).targets_left, 0);
    GAME->destroy(match);
}

TEST(a_player_faces_the_most_open_way_unless_told) {
    us_explore_rules rules = us_explore_defaults();
    assert_near(at_start("#T#/#.#/#.#/#.#/.S.", rules).heading, 270, 0);
    rules.start_heading = -180;
    assert_near(at_start("#T#/#.#/#.#/#.#/.S.", rules).heading, 180, 0);
}

TEST(the_time_limit_ends_the_match) {
    us_explore_rules rules = us_explore_defaults();
    rules.time_limit = 1.3f;
    void *match = start("S...T", rules);
    push(match, 0, 0, 0, 25);
    assert_int_equal(GAME->acting(match), 1);
    assert_near(push(match, 0, 0, 0, 100).time, 1.3, 1e-6);
    assert_int_equal(GAME->status(match), US_OUT_OF_TIME);
    assert_int_equal(GAME->acting(match), 0);
    GAME->destroy(match);
}

TEST(the_layout_is_told_only_if_known_and_hides_the_targets) {
    us_explore_rules rules = us_explore_defaults();
    void *match = start("S#T-", rules);
    assert_int_equal(GAME->senses[US_EXPLORE_LAYOUT].ask(match, 0, NULL).count, 0);
    GAME->destroy(match);
    rules.layout_known = true;
    match = start("S#T-", rules);
    assert_int_equal(sensed(match, US_EXPLORE_LAYOUT, NULL, 1, 0), US_SEEN_WALL);
    assert_int_equal(sensed(match, US_EXPLORE_LAYOUT, NULL, 2, 0), -1);
    assert_int_equal(sensed(match, US_EXPLORE_LAYOUT, NULL, 3, 0), US_SEEN_BARE);
    GAME->destroy(match);
}

TEST(senses_stop_at_walls_sight_and_the_field_of_view) {
    us_explore_rules rules = us_explore_defaults();
    rules.sight = 3;
    rules.start_heading = 0;
    rules.field_of_view = 200;
    void *match = start("T.S-..../##.#####/##.#####/######../##.#####", rules);
    uint64_t before = GAME->hash(match);
    us_explore_rays rays = {270, 1};
    for (int sense = US_EXPLORE_VIEW; sense <= US_EXPLORE_RAYS; sense++) {
        assert_int_equal(sensed(match, sense, &rays, 3, 0), US_SEEN_BARE);
        assert_int_equal(sensed(match, sense, &rays, 5, 0), US_SEEN_FLOOR);
        assert_int_equal(sensed(match, sense, &rays, 6, 0), -1);
        assert_int_equal(sensed(match, sense, &rays, 2, 3), US_SEEN_WALL);
        assert_int_equal(sensed(match, sense, &rays, 2, 4), -1);
        assert_int_equal(sensed(match, sense, &rays, 1, 0), -1);
    }
    assert_true(GAME->hash(match) == before);
    assert_int_equal(
        GAME->senses[US_EXPLORE_RAYS].ask(match, 0, &(us_explore_rays){9999, NAN}).count, 0);
    GAME->destroy(match);
}

TEST(a_copy_goes_its_own_way_from_the_same_state) {
    void *match = start("S..T....T", us_explore_defaults());
    void *twin = GAME->copy(match, NULL);
    assert_true(GAME->hash(match) == GAME->hash(twin));
    assert_int_equal(push(match, 1, 0, 1, 20).targets_left, 1);
    assert_near(GAME->score(match, 0), 1, 0);
    uint64_t moved = GAME->hash(match);
    assert_true(moved != GAME->hash(twin));
    GAME->destroy(match);
    assert_int_equal(push(twin, 0, 0, 0, 0).targets_left, 2);
    push(twin, 1, 0, 1, 20);
    assert_true(GAME->hash(twin) == moved);
    GAME->destroy(twin);
}

TEST(rules_from_a_program_that_knows_fewer_get_the_defaults) {
    us_explore_rules rules = {.time_limit = -1};
    us_explore_fill_defaults(&rules, offsetof(us_explore_rules, time_limit));
    assert_near(rules.time_limit, -1, 0);
    void *match = start("S...T", rules);
    assert_near(push(match, 0, 0, 0, 20000).time, 600, 1e-3);
    GAME->destroy(match);
}

TEST(levels_that_cannot_be_won_are_named_as_such) {
    us_explore_rules rules = us_explore_defaults();
    us_error error;
    const char *const cases[][2] = {
        {"..T", "no start"}, {"S..", "no target"}, {"S#/#T", "(1, 1) cannot be reached"}};
    for (int i = 0; i < US_COUNT(cases); i++) {
        assert_false(us_explore_check(level_of(cases[i][0]), &rules, &error));
        assert_says(error, cases[i][1]);
    }
    const us_level *narrow = level_of("...####/.S....T/...####");
    assert_true(us_explore_check(narrow, &rules, NULL));
    rules.radius = 0.8f;
    assert_false(us_explore_check(narrow, &rules, &error));
    assert_says(error, "lower the rule \"radius\"");
    rules.reach = 5;
    assert_true(us_explore_check(narrow, &rules, NULL));
    rules.speed = NAN;
    assert_null(GAME->create(&rules, narrow, 0, &error));
    assert_says(error, "speed");
}

TEST(a_door_stops_body_and_sight_until_its_own_key_is_found) {
    us_explore_rules rules = us_explore_defaults();
    rules.reach = 0;
    void *match = start("abS.A.T", rules);
    assert_int_equal(sensed(match, US_EXPLORE_VIEW, NULL, 4, 0), US_SEEN_DOOR);
    assert_int_equal(sensed(match, US_EXPLORE_VIEW, NULL, 5, 0), -1);
    assert_int_equal(push(match, -1, 0, 0, 7).keys.count, 1);
    assert_near(push(match, 1, 0, 0, 60).position.x, 3.75, 0.01);
    void *before = GAME->copy(match, NULL);
    assert_int_equal(push(match, -1, 0, 0, 60).keys.count, 2);
    void *after = GAME->copy(match, NULL);
    assert_int_equal(sensed(after, US_EXPLORE_VIEW, NULL, 4, 0), US_SEEN_FLOOR);
    assert_int_equal(push(after, 1, 0, 0, 60).targets_left, 0);
    assert_int_equal(push(before, 1, 0, 0, 60).targets_left, 1);
    GAME->destroy(match);
    GAME->destroy(before);
    GAME->destroy(after);
}

TEST(an_exit_opens_after_the_targets_and_pickups_are_not_needed) {
    us_explore_rules rules = us_explore_defaults();
    rules.reach = 0;
    void *match = start("*.ES.*T", rules);
    assert_int_equal(push(match, -1, 0, 0, 7).finds, 0);
    assert_int_equal(push(match, 1, 0, 0, 40).finds, 2);
    assert_int_equal(GAME->status(match), US_PLAYING);
    assert_int_equal(push(match, -1, 0, 0, 60).finds, 3);
    assert_int_equal(GAME->status(match), US_FINISHED);
    GAME->destroy(match);
}

TEST(a_level_can_be_won_if_each_key_leads_to_the_next) {
    us_explore_rules rules = us_explore_defaults();
    us_error error;
    assert_true(us_explore_check(furnished_level("TBaSAb"), &rules, NULL));
    assert_true(us_explore_check(furnished_level("EASE#*"), &rules, NULL));
    assert_false(us_explore_check(furnished_level("TaBSAb"), &rules, &error));
    assert_says(error, "no key that can be reached");
}

TEST(collecting_holds_the_player_who_may_still_turn) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 5;
    rules.find_time = 2;
    void *match = start("S..T.....T", rules);
    us_explore_observation seen = push(match, 1, 0, 0, 8);
    assert_near(seen.position.x, 2.5, 0);
    assert_near(seen.collecting, 2, 1e-6);
    seen = push(match, 1, 0, 1, 39);
    assert_near(seen.position.x, 2.5, 0);
    assert_near(seen.heading, 39, 1e-4);
    assert_near(seen.collecting, 0.05, 1e-6);
    assert_int_equal(seen.targets_left, 2);
    seen = push(match, 1, 0, 0, 1);
    assert_near(seen.collecting, 0, 0);
    assert_int_equal(seen.targets_left, 1);
    assert_near(push(match, 1, 0, 0, 1).position.x, 2.75, 0);
    GAME->destroy(match);
}

TEST(each_target_adds_its_time_to_collect) {
    for (int move = US_MOVE_FREE; move <= US_MOVE_GRID; move++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = move;
        rules.speed = 5;
        rules.find_time = 1.5f;
        /* Two are within reach of the start, and the third after five cells. */
        void *match = start("ST....T/T######", rules);
        assert_near(push(match, 1, 0, 0, 1000).time, 3 * 1.5 + 5 / 5.0, 1e-5);
        assert_int_equal(GAME->status(match), US_FINISHED);
        GAME->destroy(match);
    }
}

TEST(only_targets_take_time_to_collect) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 5;
    rules.find_time = 2;
    const char *rows = "S.*.a.A.T.E..*";
    assert_int_equal(at_start(rows, rules).pickups_left, 2);
    void *match = start(rows, rules);
    us_explore_observation seen = push(match, 1, 0, 0, 1000);
    assert_int_equal(GAME->status(match), US_FINISHED);
    assert_near(seen.time, 9 / 5.0 + 2, 1e-5);
    assert_int_equal(seen.pickups_left, 1);
    GAME->destroy(match);
}

RUN_TESTS(T(a_door_stops_body_and_sight_until_its_own_key_is_found),
          T(an_exit_opens_after_the_targets_and_pickups_are_not_needed),
          T(a_level_can_be_won_if_each_key_leads_to_the_next),
          T(speed_is_a_limit_in_every_direction), T(radius_keeps_the_body_from_walls),
          T(inputs_that_are_not_numbers_do_nothing),
          T(on_a_grid_a_move_goes_to_a_neighbour_at_the_speed),
          T(a_target_is_seen_within_sight_and_the_field_of_view),
          T(the_box_rule_hides_what_a_line_shows), T(reach_finds_only_what_is_in_sight),
          T(a_player_faces_the_most_open_way_unless_told), T(the_time_limit_ends_the_match),
          T(the_layout_is_told_only_if_known_and_hides_the_targets),
          T(senses_stop_at_walls_sight_and_the_field_of_view),
          T(a_copy_goes_its_own_way_from_the_same_state),
          T(rules_from_a_program_that_knows_fewer_get_the_defaults),
          T(levels_that_cannot_be_won_are_named_as_such),
          T(collecting_holds_the_player_who_may_still_turn),
          T(each_target_adds_its_time_to_collect), T(only_targets_take_time_to_collect))
