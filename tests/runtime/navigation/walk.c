#include "runtime/navigation/walk/match.h"
#include "runtime/navigation/walkers/walkers.h"
#include "support/walks.h"

static us_walk_match *match_on(const us_level *level) {
    require(level);
    us_walk_match *match = us_walk()->create(&(us_walk_rules){2, 0.25f, 6, 20}, level, 1, NULL);
    require(match);
    return match;
}

static void play(us_walk_match *match, us_animat_action action, int ticks) {
    for (; ticks > 0; ticks--)
        us_walk()->step(match, &(us_walk_input){action, false});
}

TEST(a_round_trip_ends_back_at_the_start) {
    us_level *level = relief_of("S...T/return", NULL);
    us_walk_match *match = match_on(level);
    play(match, (us_animat_action){.move = {1, 0}}, 40);
    assert_true(us_walk()->status(match) == US_PLAYING && us_walk()->score(match, 0) == 1);
    play(match, (us_animat_action){.turn = 180}, 1);
    play(match, (us_animat_action){.move = {1, 0}}, 100);
    assert_int_equal(us_walk()->status(match), US_FINISHED);
    assert_near(match->state.ticks, 40 + 1 + 35, 1);
    us_walk()->destroy(match);
    us_level_free(level);
}

TEST(a_target_on_a_ledge_is_not_reached_from_below) {
    us_level *level = relief_of("S..T/heights/0009", NULL);
    us_walk_match *match = match_on(level);
    play(match, (us_animat_action){.move = {1, 0}, .jump = true}, 500);
    assert_true(us_walk()->status(match) == US_OUT_OF_TIME && match->state.ticks == 400);
    us_walk()->destroy(match);
    us_level_free(level);
}

TEST(a_key_opens_its_door_in_one_match_and_not_in_its_copy) {
    us_walk_match *match = match_on(furnished_level("aS..A.T"));
    play(match, (us_animat_action){.move = {1, 0}}, 60);
    assert_near(match->state.position.x, 3.75, 1e-3);
    us_walk_match *copy = us_walk()->copy(match, NULL);
    require(copy && us_walk()->hash(copy) == us_walk()->hash(match));
    play(match, (us_animat_action){.move = {-1, 0}}, 60);
    play(match, (us_animat_action){.move = {1, 0}}, 100);
    play(copy, (us_animat_action){.move = {1, 0}}, 100);
    assert_true(us_walk()->status(match) == US_FINISHED && us_walk()->status(copy) == US_PLAYING);
    us_walk()->destroy(match);
    us_walk()->destroy(copy);
}

TEST(the_animat_collects_a_heap_of_more_pickups_than_it_has_room_for) {
    us_target heap[40];
    for (int i = 0; i < US_COUNT(heap); i++)
        heap[i] = (us_target){.cell = {3, 0}, .kind = US_FIND_PICKUP};
    us_level *level = us_level_create_furnished(
        7, 1, "S.....T", &(us_furniture){heap, US_COUNT(heap), NULL, 0, NULL}, NULL);
    us_walker_settings settings;
    us_fields_defaults(&us_walker_fields, &settings);
    us_match_plan plan = {.game = us_walk(),
                          .rules = &(us_walk_rules){2, 0.25f, 6, 20},
                          .level = level,
                          .players =
                              &(us_player){.kind = &us_walking_animat, .settings = &settings},
                          .player_count = 1};
    us_game_loop game_loop;
    require(level && us_game_loop_start(&game_loop, &plan, NULL));
    while (us_walk()->status(game_loop.match) == US_PLAYING)
        us_game_loop_step(&game_loop);
    assert_int_equal(us_visit_finds(&((us_walk_match *)game_loop.match)->visit),
                     US_COUNT(heap) + 1);
    us_game_loop_free(&game_loop);
    us_level_free(level);
}

RUN_TESTS(T(a_round_trip_ends_back_at_the_start), T(a_target_on_a_ledge_is_not_reached_from_below),
          T(a_key_opens_its_door_in_one_match_and_not_in_its_copy),
          T(the_animat_collects_a_heap_of_more_pickups_than_it_has_room_for))
