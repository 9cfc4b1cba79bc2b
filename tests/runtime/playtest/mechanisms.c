/* Danger in the game, and bots at switches, doors, teleporters and hazards. */
#include "support/logic.h"

#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/persona/cast.h"
#include "understudy/playtest.h"

#define GAME us_explore()
#define SETS(counter, seconds) EFFECTS({OWN(counter), US_SET, 1, (seconds)})
#define NEEDS(counter)                                                                             \
    { NULL, CONDITIONS(AT_LEAST(OWN(counter), 1)), US_OPENS_AT_ONCE }

enum { RUNS = 12, CONTROLS = 3 };

/* On a grid, with a mouse and a narrow view, and with four keys under a camera. */
static us_explore_rules rules_for(int controls, float time_limit) {
    us_explore_rules rules = us_explore_defaults();
    rules.move = controls == 0 ? US_MOVE_GRID : US_MOVE_FREE;
    rules.field_of_view = controls == 1 ? 90 : 360;
    rules.sight_rule = controls == 2 ? US_SIGHT_WINDOW : US_SIGHT_LINE;
    rules.sight = 5;
    rules.reach = 0;
    rules.time_limit = time_limit;
    return rules;
}

static us_playthrough run;

static const us_playthrough *play(const us_level *level, us_explore_rules rules, uint64_t seed) {
    us_cast cast;
    us_builtin_cast(rules, &cast);
    us_persona persona = us_cast_pooled(&cast);
    us_playthrough_plan plan = {level, &rules, {.kind = &us_persona_player, .settings = &persona},
                                seed,  NULL,   NULL};
    require(us_playthrough_play(&plan, &run, NULL));
    return &run;
}

/* Returns the sum of their tolls. */
static us_toll check_all_finish(const us_level *level, float time_limit) {
    us_toll sum = {0};
    for (int i = 0; i < RUNS * CONTROLS; i++) {
        if (!play(level, rules_for(i % CONTROLS, time_limit), i)->finished)
            fail_msg("run %d does not finish", i);
        sum.deaths += run.toll.deaths;
        sum.health_lost += run.toll.health_lost;
    }
    return sum;
}

/* Pushes east for so many seconds, at 2 cells a second. */
static us_explore_observation push(void *match, float seconds, bool use) {
    for (int tick = 0; tick < (int)(20 * seconds + 0.5f); tick++)
        GAME->step(match, &(us_explore_input){.move = {1, 0}, .use = use});
    us_explore_observation now;
    GAME->observe(match, 0, &now);
    return now;
}

static us_explore_match *start(const us_level *level, float healing, uint64_t seed) {
    us_explore_rules rules = rules_for(1, 600);
    rules.speed = 2;
    rules.healing = healing;
    us_explore_match *match = GAME->create(&rules, level, seed, NULL);
    require(match);
    return match;
}

TEST(a_hazard_takes_its_strength_each_second_and_health_comes_back_outside_it) {
    const us_level *level = level_with_logic(
        "S...........T",
        (us_logic){MECHANISMS({US_HAZARD, .low = {1, 0}, .high = {5, 1}, .strength = 20})});
    us_explore_match *match = start(level, 5, 0);
    assert_near(push(match, 2.25f, false).health, 100 - 2 * 20, 1.1);
    assert_near(push(match, 2, false).health, 100 - 2 * 20 + 2 * 5, 1.1);
    GAME->destroy(match);
}

TEST(a_fight_holds_the_player_and_costs_twice_as_much_without_striking) {
    const us_level *level = level_with_logic(
        "S..0..T", (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                              MECHANISMS({US_ENEMY, IN_CELL(2, 0), SETS(0, 0), .strength = 10})});
    float lost = 0;
    for (int seed = 0; seed < 100; seed++) {
        us_explore_match *good = start(level, 0, seed), *idle = start(level, 0, seed);
        us_explore_observation midway = push(good, 4, true);
        assert_true(midway.fighting && midway.position.x < 1.2f && midway.changes == 0);
        push(good, 20, true);
        push(idle, 24, false);
        assert_int_equal(GAME->status(good) + GAME->status(idle), 2 * US_FINISHED);
        assert_near(good->danger.toll.fight_seconds, 10 * 0.5, 0.06);
        assert_near(idle->danger.toll.fight_seconds, 2 * 10 * 0.5, 0.06);
        assert_near(idle->danger.toll.health_lost, 2 * good->danger.toll.health_lost, 0.01);
        lost += good->danger.toll.health_lost / 100;
        GAME->destroy(good);
        GAME->destroy(idle);
    }
    assert_near(lost, 10, 1);
}

static const us_level *pit_level(bool death_resets) {
    return level_with_logic("S.a.....T",
                            (us_logic){MECHANISMS({US_CHECKPOINT, IN_CELL(4, 0)},
                                                  {US_HAZARD, IN_CELL(6, 0), .strength = 1000}),
                                       .death_resets = death_resets});
}

TEST(death_leads_to_the_last_checkpoint_or_starts_the_level_afresh) {
    for (int resets = 0; resets < 2; resets++) {
        us_explore_match *match = start(pit_level(resets), 1, 0);
        /* It is in the pit after 2.75 s, and waits for 3. */
        us_explore_observation now = push(match, 5.7f, false);
        assert_true(now.health == 0 && now.respawns == 0 && now.position.x < 6.2f);
        now = push(match, 0.15f, false);
        assert_true(now.health == 100 && now.respawns == 1 && now.teleports == 1);
        assert_near(now.position.x, resets ? 0.5 : 4.5, 0.25);
        assert_int_equal(now.keys.count, !resets);
        GAME->destroy(match);
    }
}

TEST(a_player_sees_which_doors_are_plain_locked_or_remote_and_no_secret_one) {
    const us_level *level = level_with_logic(
        "0A#12/..S.T", (us_logic){COUNTERS({0}), LOCKS({.opens = US_OPENS_AT_HAND}, NEEDS(0),
                                                       {.opens = US_OPENS_IF_TRIED})});
    us_explore_rules rules = us_explore_defaults();
    void *match = GAME->create(&rules, level, 0, NULL);
    require(match);
    us_list view = GAME->senses[US_EXPLORE_VIEW].ask(match, 0, NULL);
    int kinds[5] = {0};
    for (const us_explore_cell *c = view.items; view.count-- > 0; c++)
        if (c->y == 0 && c->x >= 0 && c->x < 5)
            kinds[c->x] = c->kind;
    const int expected[] = {US_SEEN_PLAIN_DOOR, US_SEEN_DOOR, US_SEEN_WALL, US_SEEN_REMOTE_DOOR,
                            US_SEEN_WALL};
    assert_memory_equal(kinds, expected, sizeof kinds);
    GAME->destroy(match);
}

/* A persona does not look again at a floor that is not marked. */
TEST(each_floor_whose_look_changes_is_marked) {
    enum { WIDTH = 11 };
    const us_level *level = level_with_logic(
        "S.......0.T",
        (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                   MECHANISMS({US_PLATE, IN_CELL(1, 0), SETS(0, 0)},
                              {US_HAZARD, IN_CELL(5, 0), .strength = 5, .lock = US_KEY_LOCKS})});
    uint8_t marks[3 * (WIDTH + 2)] = {0};
    us_explore_mark_changing(level, marks, 1);
    us_explore_rules rules = rules_for(2, 600);
    rules.sight = WIDTH;
    void *match = GAME->create(&rules, level, 0, NULL);
    require(match);
    int kinds[2][WIDTH] = {{0}}, changed = 0;
    for (int after = 0; after < 2; after++, push(match, 1.5f / rules.speed, false)) {
        us_list view = GAME->senses[US_EXPLORE_VIEW].ask(match, 0, NULL);
        for (const us_explore_cell *c = view.items; view.count-- > 0; c++)
            if (us_grid_holds(&level->grid, (us_cell){c->x, c->y}))
                kinds[after][c->x] = c->kind;
    }
    const uint8_t *marked = marks + us_grid_index(&level->grid, (us_cell){0, 0});
    for (int x = 0; x < WIDTH; x++) {
        changed += kinds[0][x] != kinds[1][x];
        assert_true(kinds[0][x] == kinds[1][x] || marked[x]);
    }
    assert_int_equal(changed, 2);
    assert_true(marked[1] && !marked[2]);
    GAME->destroy(match);
}

TEST(personas_press_a_switch_and_go_back_to_the_door_that_it_opened) {
    check_all_finish(
        level_with_logic("T0..S............./##.#############../##.#############..",
                         (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                                    MECHANISMS({US_SWITCH, IN_CELL(17, 2), SETS(0, 0)})}),
        60);
}

TEST(they_try_again_a_switch_that_did_nothing_once_the_power_is_on) {
    check_all_finish(
        level_with_logic(
            "T0.S...............",
            (us_logic){COUNTERS({0}, {0}), LOCKS(NEEDS(0), NEEDS(1)),
                       MECHANISMS({US_SWITCH, IN_CELL(4, 0), .lock = OWN(1), SETS(0, 0)},
                                  {US_SWITCH, IN_CELL(18, 0), SETS(1, 0)})}),
        90);
}

/* From where the switch is in reach, the door is 11 cells off, which takes 3.7 s at full speed. */
TEST(they_press_a_timed_switch_again_and_hurry) {
    check_all_finish(
        level_with_logic("..S...........0.T/.################/.################",
                         (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                                    MECHANISMS({US_SWITCH, IN_CELL(2, 0), SETS(0, 5.5f)})}),
        120);
}

TEST(they_turn_a_lever_back_for_the_door_that_it_shut) {
    check_all_finish(
        level_with_logic(
            "a.0......S......1.A.T",
            (us_logic){COUNTERS({0}), LOCKS(NEEDS(0), {NULL, CONDITIONS({OWN(0), 0, 0, false}), 0}),
                       MECHANISMS({US_SWITCH, IN_CELL(8, 0), EFFECTS({OWN(0), US_TOGGLE, 0, 0})})}),
        120);
}

TEST(they_come_to_the_one_setting_of_three_levers_that_opens_a_door) {
    check_all_finish(
        level_with_logic(
            "......S......0T",
            (us_logic){
                COUNTERS({0}, {0}, {0}),
                LOCKS({NULL,
                       CONDITIONS(AT_LEAST(OWN(0), 1), {OWN(1), 0, 0, false}, AT_LEAST(OWN(2), 1)),
                       0}),
                MECHANISMS({US_SWITCH, IN_CELL(1, 0), EFFECTS({OWN(0), US_TOGGLE, 0, 0})},
                           {US_SWITCH, IN_CELL(5, 0), EFFECTS({OWN(1), US_TOGGLE, 0, 0})},
                           {US_SWITCH, IN_CELL(9, 0), EFFECTS({OWN(2), US_TOGGLE, 0, 0})})}),
        1200);
}

TEST(they_open_a_way_whose_lock_is_shut) {
    check_all_finish(
        level_with_logic(
            "T...S........",
            (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                       MECHANISMS({US_BARRIER, IN_CELL(1, 0), .lock = OWN(0), .no_entry = US_EAST},
                                  {US_SWITCH, IN_CELL(12, 0), SETS(0, 0)})}),
        45);
}

static const us_level *with_a_secret(const char *rows) {
    return level_with_logic(rows, (us_logic){LOCKS({.opens = US_OPENS_IF_TRIED}),
                                             MECHANISMS({US_SECRET, IN_CELL(3, 0)})});
}

TEST(few_find_a_secret_door_but_all_do_who_have_nowhere_else_to_go) {
    const us_level *aside = with_a_secret("###.##########/###0##########/S.......#...../"
                                          "............#./........#...#T");
    int finders = 0;
    for (int i = 0; i < 60; i++)
        finders += play(aside, rules_for(1, 600), i)->toll.secrets;
    assert_in_range(finders, 0, 12);
    check_all_finish(with_a_secret("###T####/###0####/S......./......../........"), 120);
}

/* Both pads are as near, and the right one only leads back to the start. */
TEST(few_press_a_hidden_switch_and_most_a_plain_one) {
    int finders[2] = {0};
    for (int hidden = 0; hidden < 2; hidden++) {
        const us_level *level = level_with_logic(
            "S............T",
            (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                       MECHANISMS({US_SWITCH, IN_CELL(2, 0), EFFECTS({OWN(0), US_SET, 1, 0}),
                                   .hidden = hidden},
                                  {US_SECRET, IN_CELL(9, 0), .lock = OWN(0)})});
        for (int i = 0; i < 40; i++)
            finders[hidden] += play(level, rules_for(1, 600), i)->toll.secrets;
    }
    assert_true(finders[false] > 30 && finders[true] < 8);
    check_all_finish(
        level_with_logic("S....0.T",
                         (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                                    MECHANISMS({US_SWITCH, IN_CELL(2, 0),
                                                EFFECTS({OWN(0), US_SET, 1, 0}), .hidden = true})}),
        300);
}

TEST(they_learn_where_a_teleporter_leads_only_by_taking_it) {
    const us_level *level =
        level_with_logic("....S....######.T",
                         (us_logic){MECHANISMS({US_TELEPORTER, IN_CELL(0, 0), .to = {15.5, 0.5}},
                                               {US_TELEPORTER, IN_CELL(8, 0), .to = {4.5, 0.5}})});
    int wrong = 0;
    for (int i = 0; i < 40; i++) {
        int jumps = 0;
        assert_true(play(level, rules_for(0, 60), i)->finished);
        for (size_t s = 0; s < run.path.count; s++)
            jumps += (int)run.path.samples[s].jumped;
        assert_in_range(jumps, 1, 2);
        wrong += jumps - 1;
    }
    assert_in_range(wrong, 10, 30);
}

static const us_level *with_a_pool(const char *rows, float strength) {
    return level_with_logic(rows, (us_logic){MECHANISMS({US_HAZARD, .low = {3, 0}, .high = {5, 2},
                                                         .strength = strength})});
}

TEST(they_go_round_a_hazard_if_they_can_and_never_into_a_deadly_one) {
    const char *field = "S......T/......../......../........";
    assert_near(check_all_finish(with_a_pool(field, 1000), 60).health_lost, 0, 0);
    assert_near(check_all_finish(with_a_pool(field, 30), 60).health_lost, 0, 0);
    us_toll wading = check_all_finish(with_a_pool("S......T/........", 30), 60);
    assert_true(wading.deaths == 0 && wading.health_lost > 0.9 * RUNS * CONTROLS * 30 * 2 / 3);
    for (int i = 0; i < CONTROLS; i++)
        assert_int_equal(
            play(with_a_pool("S......T/........", 1000), rules_for(i, 100), i)->toll.deaths, 0);
}

/* The pickup lies over a ledge, where the only way out is to die in the pool. */
TEST(one_who_is_caught_dies_to_get_out_and_leaves_the_bait_from_then_on) {
    const us_level *level =
        level_with_logic("..*.S............T",
                         (us_logic){MECHANISMS({US_HAZARD, IN_CELL(1, 0), .strength = 20},
                                               {US_BARRIER, IN_CELL(3, 0), .no_exit = US_EAST}),
                                    .death_resets = true});
    int caught = 0;
    for (int i = 0; i < RUNS * CONTROLS; i++) {
        assert_true(play(level, rules_for(i % CONTROLS, 200), i)->finished);
        assert_in_range(run.toll.deaths, 0, 1);
        caught += run.toll.deaths;
    }
    assert_true(caught > RUNS);
}

static const us_level *lair(void) {
    return level_with_logic(
        "a..S.A.........T",
        (us_logic){MECHANISMS({US_ENEMY, IN_CELL(10, 0), .strength = 70}), .death_resets = true});
}

TEST(one_who_dies_fetches_the_key_again_and_the_path_has_a_jump_for_each_death) {
    int deaths = 0;
    for (int i = 0; i < RUNS * CONTROLS; i++) {
        int jumps = 0;
        assert_true(play(lair(), rules_for(i % CONTROLS, 3000), i)->finished);
        for (const us_sample *s = run.path.samples + 1; s < run.path.samples + run.path.count;
             s++) {
            jumps += (int)s->jumped;
            assert_true(s->jumped || us_walked_to(s) < 1.01f);
        }
        assert_int_equal(jumps, run.toll.deaths);
        deaths += jumps;
    }
    assert_true(deaths > RUNS);
}

TEST(a_playtest_says_where_bots_die_and_that_novices_fare_worse) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = 100;
    us_playtest *test = us_playtest_create(lair(), NULL, &settings, NULL);
    require(test && us_playtest_step(test, settings.runs));
    const us_playtest_summary *result = us_playtest_result(test);
    assert_int_equal(result->findings[0]->kind, US_FINDING_DEATH);
    assert_int_equal(result->findings[0]->x, 9);
    assert_near(result->findings[0]->share, result->danger->died, 1e-9);
    assert_near(result->heat->died[9], 100 * result->danger->died, 1e-6);
    assert_string_equal(result->personas[2]->name, "Novice");
    assert_true(result->personas[2]->danger->died > result->personas[0]->danger->died + 0.2);
    const us_forecast *forecast = result->forecast;
    int told = 0;
    for (int i = 0; i < forecast->unlike_count; i++)
        told += strstr(forecast->unlike[i], "assumed") != NULL;
    assert_int_equal(told, 1);
    us_playtest_free(test);
}

TEST(the_classic_robot_presses_what_it_passes) {
    const us_level *level = level_with_logic(
        "S.........0..T",
        (us_logic){COUNTERS({0}), LOCKS(NEEDS(0)),
                   MECHANISMS({US_SWITCH, IN_CELL(2, 0), EFFECTS({OWN(0), US_TOGGLE, 0, 0})})});
    us_classic_settings settings = us_classic_defaults();
    us_explore_rules rules = rules_for(0, 60);
    us_playthrough_plan plan = {level, &rules, {.kind = &us_classic, .settings = &settings},
                                1,     NULL,   NULL};
    require(us_playthrough_play(&plan, &run, NULL));
    assert_true(run.finished);
}

RUN_TESTS(T(a_hazard_takes_its_strength_each_second_and_health_comes_back_outside_it),
          T(a_fight_holds_the_player_and_costs_twice_as_much_without_striking),
          T(death_leads_to_the_last_checkpoint_or_starts_the_level_afresh),
          T(a_player_sees_which_doors_are_plain_locked_or_remote_and_no_secret_one),
          T(personas_press_a_switch_and_go_back_to_the_door_that_it_opened),
          T(they_try_again_a_switch_that_did_nothing_once_the_power_is_on),
          T(they_press_a_timed_switch_again_and_hurry),
          T(they_turn_a_lever_back_for_the_door_that_it_shut),
          T(they_come_to_the_one_setting_of_three_levers_that_opens_a_door),
          T(they_open_a_way_whose_lock_is_shut),
          T(few_find_a_secret_door_but_all_do_who_have_nowhere_else_to_go),
          T(few_press_a_hidden_switch_and_most_a_plain_one),
          T(they_learn_where_a_teleporter_leads_only_by_taking_it),
          T(each_floor_whose_look_changes_is_marked),
          T(they_go_round_a_hazard_if_they_can_and_never_into_a_deadly_one),
          T(one_who_dies_fetches_the_key_again_and_the_path_has_a_jump_for_each_death),
          T(a_playtest_says_where_bots_die_and_that_novices_fare_worse),
          T(one_who_is_caught_dies_to_get_out_and_leaves_the_bait_from_then_on),
          T(the_classic_robot_presses_what_it_passes))
