#include "support/logic.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/world/saved_level.h"

#define GAME us_explore()

static const int moves[] = {US_MOVE_GRID, US_MOVE_FREE};

static us_explore_match *start(const us_level *level, int move) {
    us_explore_rules rules = us_explore_defaults();
    rules.move = move;
    rules.speed = 2;
    rules.reach = 0;
    us_explore_match *match = GAME->create(&rules, level, 0, NULL);
    require(match);
    return match;
}

/* Each letter takes half a second: a cell east, south, west or north, pressing use, or nothing.
 * Returns the column that it ends in. */
static int play(us_explore_match *match, const char *script) {
    for (const char *c = script; *c; c++)
        for (int tick = 0; tick < 10; tick++)
            GAME->step(match, &(us_explore_input){.move = {(float)((*c == 'e') - (*c == 'w')),
                                                           (float)((*c == 's') - (*c == 'n'))},
                                                  .use = *c == 'u'});
    return us_floor(match->state.position.x);
}

static void check_ends(const us_level *level, const char *script, int column) {
    const us_level *again = keep_level(us_level_load(us_level_save(level, &fixtures, NULL), NULL));
    for (int i = 0; i < 2 * US_COUNT(moves); i++) {
        us_explore_match *match =
            start(i < US_COUNT(moves) ? level : again, moves[i % US_COUNT(moves)]);
        int end = play(match, script);
        GAME->destroy(match);
        if (end != column)
            fail_msg("\"%s\", way %d: it ends in column %d, and not %d", script, i, end, column);
    }
}

static const us_level *lever_level(us_effect effect, int kind) {
    return level_with_logic(
        "S..0...T", (us_logic){COUNTERS({0}), LOCKS({"Gate", CONDITIONS(AT_LEAST(OWN(0), 1)), 0}),
                               MECHANISMS({kind, "Lever", IN_CELL(1, 0), EFFECTS(effect)})});
}

TEST(a_switch_opens_a_door_only_when_it_is_pressed) {
    const us_level *level = lever_level((us_effect){OWN(0), US_SET, 1, 0}, US_SWITCH);
    check_ends(level, "eeeee", 2);
    check_ends(level, "eueeee", 5);
}

TEST(a_switch_that_is_held_toggles_once_and_one_pressed_twice_toggles_back) {
    const us_level *level = lever_level((us_effect){OWN(0), US_TOGGLE, 0, 0}, US_SWITCH);
    check_ends(level, "euueeee", 5);
    check_ends(level, "eu.ueeee", 2);
}

TEST(a_timed_door_shuts_again_but_not_on_the_player) {
    const us_level *level = lever_level((us_effect){OWN(0), US_SET, 1, 1.9f}, US_PLATE);
    check_ends(level, "eeeee", 5);
    check_ends(level, "e....eeee", 2);
    check_ends(level, "eee......ee", 5);
    check_ends(level, "eee......eewww", 4);
}

TEST(a_fast_player_skips_no_plate) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 70;
    us_explore_match *match =
        GAME->create(&rules, lever_level((us_effect){OWN(0), US_SET, 1, 0}, US_PLATE), 0, NULL);
    require(match);
    play(match, "e");
    assert_int_equal(GAME->status(match), US_FINISHED);
    GAME->destroy(match);
}

TEST(a_counter_opens_its_door_after_the_last_of_its_plates) {
    us_effect one = {OWN(0), US_ADD, 1, 0};
    const us_level *level = level_with_logic(
        "S..0.T/...###",
        (us_logic){COUNTERS({0}), LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 2)), 0}),
                   MECHANISMS({US_PLATE, IN_CELL(1, 0), EFFECTS(one), .once = true},
                              {US_PLATE, IN_CELL(2, 1), EFFECTS(one), .once = true})});
    check_ends(level, "eweeee", 2);
    check_ends(level, "eesnee", 4);
}

TEST(a_key_that_is_spent_on_one_door_opens_no_other) {
    us_effect spend = {0, US_ADD, -1, 0};
    const us_level *level = level_with_logic(
        "Sa.0..1..T",
        (us_logic){COUNTERS({0}, {0}),
                   LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0},
                         {NULL, CONDITIONS(AT_LEAST(OWN(1), 1)), 0},
                         {NULL, CONDITIONS(AT_LEAST(0, 1)), 0}),
                   MECHANISMS({US_SWITCH, IN_CELL(3, 0), .lock = OWN(2),
                               EFFECTS(spend, {OWN(0), US_SET, 1, 0}), .once = true},
                              {US_SWITCH, IN_CELL(6, 0), .lock = OWN(2),
                               EFFECTS(spend, {OWN(1), US_SET, 1, 0}), .once = true})});
    check_ends(level, "eeueeeueee", 5);
}

TEST(a_plain_door_opens_at_hand_and_a_secret_one_only_if_tried) {
    const us_level *level = level_with_logic(
        "S..0..1..T", (us_logic){LOCKS({.opens = US_OPENS_AT_HAND}, {.opens = US_OPENS_IF_TRIED})});
    us_explore_match *match = start(level, US_MOVE_GRID);
    assert_false(us_grid_open(&match->visit.level.grid, (us_cell){3, 0}));
    GAME->destroy(match);
    check_ends(level, "ueeeeeee", 5);
    check_ends(level, "eeeeeuee", 7);
}

TEST(a_lock_holds_if_any_of_its_alternatives_does) {
    us_logic logic = {LOCKS(
        {NULL, CONDITIONS(AT_LEAST(0, 1), AT_LEAST(1, 1), {2, 1, 1, true}, {3, 0, 0, false}), 0})};
    for (int held = 0; held < 16; held++) {
        uint8_t c[US_KEY_LOCKS] = {held & 1, held >> 1 & 1, held >> 2 & 1, held >> 3};
        assert_int_equal(us_lock_holds(&logic, OWN(0), c), (c[0] && c[1]) || (c[2] && !c[3]));
    }
}

TEST(a_ledge_is_crossed_one_way) {
    const us_level *level = level_with_logic(
        "S.....T", (us_logic){MECHANISMS({US_BARRIER, IN_CELL(2, 0), .no_entry = US_EAST})});
    check_ends(level, "eeww", 0);
    check_ends(level, "eeeewwww", 3);
}

TEST(an_ability_lifts_a_barrier) {
    us_logic logic = {LOCKS({NULL, CONDITIONS(AT_LEAST(0, 1)), 0}),
                      MECHANISMS({US_BARRIER, IN_CELL(3, 0), .lock = OWN(0), .no_entry = 15})};
    check_ends(level_with_logic("aS.....T", logic), "eeee", 2);
    check_ends(level_with_logic("aS.....T", logic), "weeeee", 5);
}

TEST(a_teleporter_may_lead_onto_the_one_that_leads_back) {
    const us_level *level = level_with_logic(
        "S..#....T", (us_logic){MECHANISMS({US_TELEPORTER, IN_CELL(2, 0), .to = {4.5, 0.5}},
                                           {US_TELEPORTER, IN_CELL(4, 0), .to = {2.5, 0.5}})});
    us_explore_match *match = start(level, US_MOVE_GRID);
    assert_int_equal(play(match, "ee.."), 4);
    assert_int_equal(play(match, "ew"), 2);
    assert_int_equal(play(match, "w"), 1);
    GAME->destroy(match);
}

TEST(a_jump_pad_takes_its_seconds_beyond_the_walk) {
    const us_level *level = level_with_logic(
        "S.###..T",
        (us_logic){MECHANISMS({US_JUMP_PAD, IN_CELL(1, 0), .to = {5.5, 0.5}, .seconds = 1})});
    /* It leaves after a quarter of a second, and five cells take two and a half. */
    us_explore_match *match = start(level, US_MOVE_FREE);
    play(match, "e......");
    assert_true(us_terrain_is_aloft(&match->visit.terrain));
    assert_int_equal(play(match, "."), 5);
    assert_false(us_terrain_is_aloft(&match->visit.terrain));
    GAME->destroy(match);
}

TEST(a_copy_of_a_match_has_its_own_doors) {
    us_explore_match *match =
        start(lever_level((us_effect){OWN(0), US_TOGGLE, 0, 0}, US_SWITCH), US_MOVE_GRID);
    play(match, "eu.");
    us_explore_match *copy = GAME->copy(match, NULL);
    require(copy);
    assert_int_equal(play(match, "ueeee"), 2);
    assert_int_equal(play(copy, "eeee"), 5);
    GAME->destroy(match);
    GAME->destroy(copy);
}

TEST(a_door_whose_switch_is_behind_it_cannot_be_opened) {
    us_logic logic = {COUNTERS({0}), LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0}),
                      MECHANISMS({US_SWITCH, IN_CELL(4, 0), EFFECTS({OWN(0), US_SET, 1, 0})})};
    assert_false(us_explore_check(level_with_logic("S.0...T", logic), NULL, NULL));
    assert_true(us_explore_check(level_with_logic("S.....0T", logic), NULL, NULL));
}

TEST(bad_logic_is_refused_with_its_cause) {
    const struct {
        us_logic logic;
        const char *words;
    } cases[] = {
        {{LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0})}, "lock 64: there is no counter 64"},
        {{MECHANISMS({US_SWITCH, .lock = 3})}, "one of the level's own"},
        {{MECHANISMS({US_HAZARD, .low = {NAN}})}, "its box"},
        {{MECHANISMS({US_TELEPORTER, "Pad", .to = {1.5, 0.5}})},
         "the teleporter \"Pad\" leads to (1, 0), where there is no floor"}};
    for (int i = 0; i < US_COUNT(cases); i++) {
        us_error error = {0};
        assert_null(us_level_create_with_logic(3, 1, "S#T", NULL, 0, &cases[i].logic, &error));
        assert_says(error, cases[i].words);
    }
}

RUN_TESTS(T(a_switch_opens_a_door_only_when_it_is_pressed),
          T(a_switch_that_is_held_toggles_once_and_one_pressed_twice_toggles_back),
          T(a_timed_door_shuts_again_but_not_on_the_player), T(a_fast_player_skips_no_plate),
          T(a_counter_opens_its_door_after_the_last_of_its_plates),
          T(a_key_that_is_spent_on_one_door_opens_no_other),
          T(a_plain_door_opens_at_hand_and_a_secret_one_only_if_tried),
          T(a_lock_holds_if_any_of_its_alternatives_does), T(a_ledge_is_crossed_one_way),
          T(an_ability_lifts_a_barrier), T(a_teleporter_may_lead_onto_the_one_that_leads_back),
          T(a_jump_pad_takes_its_seconds_beyond_the_walk), T(a_copy_of_a_match_has_its_own_doors),
          T(a_door_whose_switch_is_behind_it_cannot_be_opened),
          T(bad_logic_is_refused_with_its_cause))
