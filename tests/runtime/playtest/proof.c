#include "support/logic.h"

#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/proof/proof.h"
#include "understudy/playtest.h"

static us_explore_rules rules_with(int move) {
    us_explore_rules rules = us_explore_defaults();
    rules.move = move;
    rules.speed = 2;
    rules.reach = 0;
    return rules;
}

static const us_proof *proof_with(const us_level *level, us_explore_rules given, double effort) {
    us_explore_rules *rules = US_NEW(&fixtures, us_explore_rules, 1, NULL);
    us_prover *prover = US_NEW(&fixtures, us_prover, 1, NULL);
    require(rules && prover && us_explore_can_start(level, &given, rules, NULL) &&
            us_prove(prover, level, rules, effort, &fixtures, NULL));
    return &prover->proof;
}

static const us_proof *proof_of(const us_level *level, int move) {
    return proof_with(level, rules_with(move), 1);
}

static bool is_sound(const us_proof *proof) {
    return proof->completable == US_PROVED_YES && proof->all_traps && proof->trap_count == 0;
}

static us_vec end_of(const us_proof_way *way) {
    return way->points[way->point_count - 1].position;
}

/* Rows of floor, for level_with_logic(). */
static char *open_rows(int width, int height) {
    char *rows = US_NEW(&fixtures, char, (size_t)(width + 1) * height, NULL);
    require(rows);
    for (int i = 0; i + 1 < (width + 1) * height; i++)
        rows[i] = i % (width + 1) == width ? '/' : '.';
    return rows;
}

TEST(a_way_goes_by_steps_on_a_grid_and_else_by_any_angle) {
    const us_level *level =
        furnished_level("S............/............./............./............./"
                        "............./............T");
    assert_true(proof_of(level, US_MOVE_GRID)->way->length == 12 + 5);
    assert_true(fabs(proof_of(level, US_MOVE_FREE)->way->length - 13) < 1e-4);
}

TEST(a_way_goes_to_each_thing_itself_in_the_best_order) {
    us_explore_rules rules = rules_with(US_MOVE_GRID);
    rules.reach = 2;
    /* To take the nearest target first would make it 3 + 7 + 14. */
    const us_proof *proof = proof_with(furnished_level("T...S..T......T"), rules, 1);
    assert_true(proof->is_shortest && proof->way->length == 4 + 14);
    assert_string_equal(proof->way->steps[0].sentence, "take target 1 at (0, 0)");
}

TEST(a_key_that_is_taken_in_passing_makes_no_trap) {
    const us_level *level =
        level_with_logic("S......AT/..a..####",
                         (us_logic){MECHANISMS({US_BARRIER, IN_CELL(5, 0), .no_entry = US_EAST})});
    us_explore_rules rules = rules_with(US_MOVE_GRID);
    const us_proof *proof = proof_with(level, rules, 1);
    assert_int_equal(proof->trap_count, 1);
    assert_int_equal((int)end_of(proof->traps).x, 6);
    rules.reach = 1;
    assert_true(is_sound(proof_with(level, rules, 1)));
}

/* One key, for the door to the target or that to a cupboard. A pit lies to the west. */
static const us_level *wrong_door_level(void) {
    us_effect spend = {0, US_ADD, -1, 0};
    return level_with_logic(
        "....Sa.0*##/######.####/######...1T",
        (us_logic){COUNTERS({0}, {0}),
                   LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0},
                         {NULL, CONDITIONS(AT_LEAST(OWN(1), 1)), 0},
                         {NULL, CONDITIONS(AT_LEAST(0, 1)), 0}),
                   MECHANISMS({US_PLATE, "Right", IN_CELL(7, 2), .lock = OWN(2),
                               EFFECTS(spend, {OWN(1), US_SET, 1, 0}), .once = true},
                              {US_SWITCH, "Wrong", IN_CELL(7, 0), .lock = OWN(2),
                               EFFECTS(spend, {OWN(0), US_SET, 1, 0}), .once = true},
                              {US_BARRIER, IN_CELL(2, 0), .no_entry = US_WEST})});
}

TEST(each_trap_is_listed_once_with_the_steps_that_lead_there) {
    const us_proof *proof = proof_of(wrong_door_level(), US_MOVE_GRID);
    assert_true(proof->all_traps);
    assert_int_equal(proof->trap_count, 2);
    const us_proof_way *pit = &proof->traps[end_of(proof->traps).x > 3],
                       *door = &proof->traps[pit == proof->traps];
    assert_string_equal(pit->steps[pit->step_count - 1].sentence,
                        "go from (2, 0) to (1, 0), which leaves key behind");
    assert_int_equal(door->step_count, 2);
    assert_string_equal(door->steps[0].name, "key");
    assert_string_equal(door->steps[1].name, "Wrong");
    assert_int_equal(proof->skippable_count, 1);
    assert_string_equal(proof->skippable->name, "Wrong");
}

TEST(a_pit_that_one_can_die_in_is_no_trap_unless_a_checkpoint_lies_in_it) {
    us_mechanism all[] = {{US_BARRIER, IN_CELL(3, 0), .no_entry = US_WEST},
                          {US_HAZARD, IN_CELL(0, 0), .strength = 10},
                          {US_CHECKPOINT, IN_CELL(2, 0)}};
    for (int count = 1; count <= 3; count++) {
        us_logic logic = {.mechanisms = all, count};
        assert_int_equal(proof_of(level_with_logic("....S.T", logic), US_MOVE_FREE)->trap_count,
                         count != 2);
    }
}

TEST(a_hazard_that_takes_all_health_in_one_cell_cannot_be_crossed) {
    for (int deadly = 0; deadly < 2; deadly++) {
        us_logic logic = {MECHANISMS({US_HAZARD, IN_CELL(2, 0), .strength = deadly ? 200 : 150})};
        assert_int_equal(proof_of(level_with_logic("S...T", logic), US_MOVE_FREE)->completable,
                         deadly ? US_PROVED_NO : US_PROVED_YES);
    }
}

TEST(on_a_grid_nobody_walks_over_a_teleporter_that_works) {
    const us_level *level = level_with_logic(
        "Sa...T",
        (us_logic){LOCKS({NULL, CONDITIONS(AT_LEAST(0, 1)), 0}),
                   MECHANISMS({US_TELEPORTER, IN_CELL(3, 0), .lock = OWN(0), .to = {0.5, 0.5}})});
    assert_int_equal(proof_of(level, US_MOVE_GRID)->completable, US_PROVED_NO);
    assert_int_equal(proof_of(level, US_MOVE_FREE)->completable, US_PROVED_YES);
}

TEST(a_wide_body_needs_all_of_a_wide_door) {
    us_explore_rules rules = rules_with(US_MOVE_FREE);
    rules.radius = 0.9f;
    rules.reach = 1;
    const char *const rows[] = {"....#.../.Sa.A.T./....A.../....#...",
                                "....#.../.Sa.A.T./....B.../....#..."};
    assert_true(is_sound(proof_with(furnished_level(rows[0]), rules, 1)));
    assert_int_equal(proof_with(furnished_level(rows[1]), rules, 1)->completable, US_PROVED_NO);
    assert_true(is_sound(proof_of(furnished_level(rows[1]), US_MOVE_FREE)));
}

/* A hall with a switch in one corner, and a door in the far one with the exit behind it. */
static const us_level *timed_hall(int side, float seconds) {
    char *rows = open_rows(side + 3, side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < 3; x++)
            rows[y * (side + 4) + side + x] = (y + 1 < side ? "###" : "0.E")[x];
    rows[side - 1] = 'S';
    return level_with_logic(
        rows,
        (us_logic){COUNTERS({0}), LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0}),
                   MECHANISMS({US_SWITCH, IN_CELL(0, 0), EFFECTS({OWN(0), US_SET, 1, seconds})})});
}

TEST(a_timed_door_is_judged_to_the_step_on_a_small_level_and_a_large_one) {
    for (int side = 10; side <= 110; side += 100) {
        /* From beside the switch into the door, at two cells a second. */
        int sprint = 2 * side - 2;
        const us_proof *proof = proof_of(timed_hall(side, (float)sprint / 2), US_MOVE_GRID);
        assert_true(is_sound(proof) && proof->is_shortest);
        assert_true(proof->way->length == side - 2 + sprint + 2);
        proof = proof_of(timed_hall(side, (float)(sprint - 1) / 2), US_MOVE_GRID);
        assert_int_equal(proof->completable, US_PROVED_NO);
    }
}

TEST(many_targets_get_a_way_that_is_not_called_the_shortest) {
    char *rows = open_rows(30, 30);
    for (int i = 0; i < 40; i++)
        rows[i * 7 % 30 * 31 + (i * 11 + i / 30) % 30] = i ? 'T' : 'S';
    const us_proof *proof = proof_of(furnished_level(rows), US_MOVE_GRID);
    assert_true(is_sound(proof) && !proof->is_shortest);
    assert_int_equal(proof->way->step_count, 39);
}

TEST(a_search_that_is_cut_short_claims_nothing) {
    const us_level *level = wrong_door_level();
    int cut = 0;
    for (int halvings = 8; halvings < 24; halvings++) {
        const us_proof *proof = proof_with(level, rules_with(US_MOVE_GRID), 1.0 / (1 << halvings));
        assert_int_not_equal(proof->completable, US_PROVED_NO);
        assert_true(!proof->all_traps || proof->trap_count == 2);
        assert_true(!proof->is_shortest || proof->way->length == 8);
        assert_int_equal(proof->unreachable_count, 0);
        cut += !proof->all_traps;
    }
    assert_true(cut > 0 && cut < 16);
}

TEST(no_way_is_no_proof_where_the_file_was_not_understood) {
    for (int open = 0; open < 2; open++) {
        us_level level = *furnished_level(open ? "S..T" : "S.#T");
        level.unknowns = (const char *[]){"a script"};
        level.unknown_count = 1;
        const us_proof *proof = proof_of(&level, US_MOVE_GRID);
        assert_int_equal(proof->completable, open ? US_PROVED_YES : US_UNDECIDED);
        assert_false(proof->all_traps || proof->all_unreachable);
    }
}

TEST(bots_are_trapped_where_a_plate_shuts_the_way_for_good) {
    const us_level *level = level_with_logic(
        "...*.S....0.../#############./T.............",
        (us_logic){COUNTERS({NULL, 1}), LOCKS({NULL, CONDITIONS(AT_LEAST(OWN(0), 1)), 0}),
                   MECHANISMS({US_PLATE, IN_CELL(4, 0), EFFECTS({OWN(0), US_SET, 0, 0})})});
    us_explore_rules rules = rules_with(US_MOVE_GRID);
    us_playtest_settings settings = us_playtest_defaults();
    settings.game_rules = &rules;
    us_playtest *test = us_playtest_create(level, NULL, &settings, NULL);
    require(test && us_playtest_step(test, 30));
    const us_playtest_summary *result = us_playtest_result(test);
    assert_int_equal(result->proof->trap_count, 1);
    int trapped = 0;
    for (int i = 0; i < result->finding_count; i++)
        if (result->findings[i]->kind == US_FINDING_TRAPPED && result->findings[i]->x == 4)
            trapped += result->findings[i]->runs;
    assert_true(trapped > 0);
    assert_int_equal(trapped, 30 - result->figures->finish.arrived);
    us_playtest_free(test);
}

RUN_TESTS(T(a_way_goes_by_steps_on_a_grid_and_else_by_any_angle),
          T(a_way_goes_to_each_thing_itself_in_the_best_order),
          T(a_key_that_is_taken_in_passing_makes_no_trap),
          T(each_trap_is_listed_once_with_the_steps_that_lead_there),
          T(a_pit_that_one_can_die_in_is_no_trap_unless_a_checkpoint_lies_in_it),
          T(a_hazard_that_takes_all_health_in_one_cell_cannot_be_crossed),
          T(on_a_grid_nobody_walks_over_a_teleporter_that_works),
          T(a_wide_body_needs_all_of_a_wide_door),
          T(a_timed_door_is_judged_to_the_step_on_a_small_level_and_a_large_one),
          T(many_targets_get_a_way_that_is_not_called_the_shortest),
          T(a_search_that_is_cut_short_claims_nothing),
          T(no_way_is_no_proof_where_the_file_was_not_understood),
          T(bots_are_trapped_where_a_plate_shuts_the_way_for_good))
