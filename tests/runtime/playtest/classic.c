#include "support/support.h"

#include "runtime/base/random.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/playtest/classic/classic.h"
#include "runtime/playtest/classic/map.h"
#include "runtime/playtest/explore/playthrough.h"
#include "runtime/playtest/outcome.h"

/* The latest; its path stays reachable to the end. */
static us_playthrough run;

static void play(const us_level *level, us_explore_rules rules, us_classic_settings settings,
                 uint64_t seed) {
    us_playthrough_plan plan = {level, &rules, {.kind = &us_classic, .settings = &settings},
                                seed,  NULL,   NULL};
    require(us_playthrough_play(&plan, &run, NULL));
}

static double length_of_run(const us_level *level, us_classic_settings settings, uint64_t seed) {
    play(level, us_explore_defaults(), settings, seed);
    return us_path_length(&run.path);
}

TEST(the_utility_is_that_of_algorithm_1) {
    /* With sight 20 the inertia is the thesis's 50. */
    us_classic_settings s = us_classic_defaults();
    s.alpha = 0.2f;
    s.beta = 0.3f;
    assert_near(us_classic_utility(&s, 20, 10, 5, 30), 6, 1e-5);
    assert_near(us_classic_utility(&s, 20, 10, 5, -90), 6 - 15, 1e-5);
    assert_near(us_classic_utility(&s, 20, 10, 5, 170), 6 + 15, 1e-5);
    s.alpha = 0.7f;
    assert_near(us_classic_utility(&s, 20, 10, 5, 0), 3.5, 1e-5);
    s.alpha = s.beta = 1;
    assert_near(us_classic_utility(&s, 20, 10, 5, 180), (10 + 5 + 50) / 3., 1e-4);
}

/* Shows the map cells `from` to `to` of a corridor along row 1. */
static void show_corridor(us_classic_map *map, int from, int to, float time) {
    for (int x = from; x <= to; x++) {
        us_explore_cell cells[4];
        us_explore_floor floors[4];
        for (int y = 0; y < 4; y++) {
            cells[y] = (us_explore_cell){x, y, y % 3 ? US_SEEN_FLOOR : US_SEEN_WALL, 0};
            floors[y] = (us_explore_floor){us_grid_index(&map->walkable, (us_cell){x, y}), 0};
        }
        us_classic_map_note(map, (us_seen_cells){cells, floors, 4}, time);
    }
}

TEST(frontiers_are_the_open_ends_and_move_as_cells_are_forgotten) {
    us_classic_map map;
    us_grid shape = {20, 4, 22, NULL, NULL, NULL};
    int underfoot = us_grid_index(&shape, (us_cell){8, 1});
    require(us_classic_map_create(&map, &shape, 0.25f, &fixtures, NULL));
    show_corridor(&map, 2, 6, 0);
    show_corridor(&map, 5, 12, 10);
    us_classic_map_update(&map, 0, (us_vec3){8.5f, 1.5f, 0}, underfoot);
    assert_int_equal(map.frontier_count, 2);
    assert_near(map.frontiers[0].centroid.x, 2.5, 0);
    assert_near(map.frontiers[0].centroid.y, 2, 0);
    assert_int_equal(map.frontiers[1].nearest, us_grid_index(&shape, (us_cell){12, 1}));
    assert_near(us_classic_map_wall_distance(&map, map.frontiers[0].centroid), 1.5, 1e-6);
    assert_near(us_classic_map_wall_distance(&map, (us_vec3){19.5f, 0.5f, 0}), 7, 1e-6);

    us_classic_map_update(&map, 5, (us_vec3){8.5f, 1.5f, 0}, underfoot);
    assert_false(us_grid_open(&map.walkable, (us_cell){4, 1}));
    assert_near(map.frontiers[0].centroid.x, 5.5, 0);
}

static void show_cell(us_classic_map *map, us_cell cell, bool wall, float time) {
    us_explore_cell seen = {cell.x, cell.y, wall ? US_SEEN_WALL : US_SEEN_FLOOR, 0};
    us_explore_floor floor = {us_grid_index(&map->walkable, cell), 0};
    us_classic_map_note(map, (us_seen_cells){&seen, &floor, 1}, time);
}

/* Cells are seen, change and are forgotten at random. A map that is made afresh is the reference.
 */
TEST(a_wide_body_has_room_by_the_walls_that_it_knows_now) {
    enum { SIDE = 16, RINGED = SIDE + 2, CELLS = RINGED * RINGED, MEMORY = 12 };
    us_grid shape = {SIDE, SIDE, RINGED, NULL, NULL, NULL};
    us_random random = {1};
    const float radii[] = {0.5f, 0.75f, 0.99f, 1.4f};
    for (const float *radius = radii; radius < radii + US_COUNT(radii); radius++) {
        us_classic_map kept, fresh;
        int seen_at[CELLS] = {0};
        bool wall[CELLS] = {0};
        require(us_classic_map_create(&kept, &shape, *radius, &fixtures, NULL));
        for (int now = MEMORY + 1; now < 100; now++) {
            require(us_classic_map_create(&fresh, &shape, *radius, &fixtures, NULL));
            for (int i = 0; i < CELLS; i++) {
                us_cell cell = us_grid_cell(&shape, i);
                if (us_random_below(&random, 10) == 0) {
                    seen_at[i] = now;
                    wall[i] = !us_grid_holds(&shape, cell) || us_random_below(&random, 12) == 0;
                    show_cell(&kept, cell, wall[i], (float)now);
                }
                if (seen_at[i] >= now - MEMORY)
                    show_cell(&fresh, cell, wall[i], (float)now);
            }
            us_classic_map_update(&kept, (float)(now - MEMORY), (us_vec3){0}, 0);
            us_classic_map_update(&fresh, 0, (us_vec3){0}, 0);
            assert_memory_equal(kept.walkable.open, fresh.walkable.open, CELLS);
            assert_memory_equal(kept.clearance.nearness, fresh.clearance.nearness,
                                sizeof(uint16_t) * (2 * SIDE + 1) * (2 * SIDE + 1));
        }
    }
}

static bool check_turn_or_move(void *context, const void *match, us_error *error) {
    (void)error;
    us_explore_state *before = context;
    const us_explore_state *now = us_explore()->inspect(match);
    float turned = fabsf(us_turn_between(before->heading, now->heading));
    float moved = us_distance(before->position, now->position);
    if (now->ticks > 0) {
        assert_true(turned < 1e-4 || moved == 0);
        assert_true(turned <= 60 * 0.05 + 1e-3);
    }
    *before = *now;
    return true;
}

TEST(it_turns_or_moves_but_never_both) {
    us_explore_rules rules = us_explore_defaults();
    us_classic_settings settings = us_classic_defaults();
    us_explore_state last = {0};
    us_match_plan plan = {us_explore(),
                          &rules,
                          example_level("museum"),
                          1,
                          &(us_player){.kind = &us_classic, .settings = &settings},
                          1,
                          check_turn_or_move,
                          &last};
    assert_true(us_play(&plan, NULL));
    assert_true(last.ticks > 1000);
}

TEST(a_seed_fixes_the_run_and_matters_only_through_jitter) {
    const us_level *level = example_level("museum");
    us_classic_settings settings = us_classic_defaults();
    double first = length_of_run(level, settings, 1);
    assert_true(first == length_of_run(level, settings, 1));
    assert_true(first != length_of_run(level, settings, 2));
    settings.jitter = 0;
    first = length_of_run(level, settings, 1);
    assert_true(first == length_of_run(level, settings, 2));
}

TEST(a_short_memory_finishes_less_often) {
    const us_level *level = example_level("museum");
    int finished[2] = {0};
    for (int i = 0; i < 20; i++) {
        us_classic_settings settings = us_classic_defaults();
        settings.memory = i & 1 ? 600 : 5;
        play(level, us_explore_defaults(), settings, i);
        finished[i & 1] += run.finished;
    }
    assert_in_range(finished[0], 0, 3);
    assert_in_range(finished[1], 9, 10);
}

TEST(it_finishes_under_every_kind_of_rule) {
    const us_level *level = example_level("museum");
    us_classic_settings settings = us_classic_defaults();
    settings.memory = 5000;
    for (int i = 0; i < 7; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.time_limit = 5000;
        rules.move = i < 2 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.sight_rule = i == 1 || i == 2 ? US_SIGHT_BOX : US_SIGHT_LINE;
        rules.field_of_view = i == 3 ? 60 : 360;
        rules.radius = i == 4 ? 0.9f : i == 5 ? 0 : 0.45f;
        rules.reach = i == 4 ? 2 : 0;
        rules.sight = i == 6 ? 1000 : 6;
        play(level, rules, settings, 1);
        if (!run.finished)
            fail_msg("unfinished under rules %d", i);
        for (size_t sample = 0; sample < run.path.count; sample++)
            assert_true(us_grid_open(&level->grid, us_cell_at(run.path.samples[sample].at)));
    }
}

TEST(runs_are_logged_four_times_a_second_or_at_each_move) {
    us_explore_rules rules = us_explore_defaults();
    rules.reach = 0;
    rules.speed = 4;
    play(level_of("S...T"), rules, us_classic_defaults(), 1);
    const double times[] = {0, 0.25, 0.5, 0.75, 0.9};
    assert_int_equal(run.path.count, 5);
    for (int i = 0; i < 5; i++)
        assert_near(run.path.samples[i].t, times[i], 1e-9);
    assert_near(run.found_at[0], 0.9, 1e-6);

    rules.move = US_MOVE_GRID;
    us_classic_settings settings = us_classic_defaults();
    settings.pace = 0.5f;
    play(level_of("S...T"), rules, settings, 1);
    assert_int_equal(run.path.count, 5);
    for (int i = 0; i < 5; i++) {
        assert_near(run.path.samples[i].t, 0.5 * i, 1e-9);
        assert_near(run.path.samples[i].at.x, i + 0.5, 0);
    }
}

/* The animat knows no clock but its own steps, so collecting must add its time and nothing else. */
TEST(being_held_puts_no_bot_off_and_its_log_tells_the_same_finds) {
    const us_level *level = level_of("S....#..T./.....#..../..T......./.....#..../T....#...T");
    us_classic_settings classic = us_classic_defaults();
    us_walker_settings animat;
    us_fields_defaults(&us_walker_fields, &animat);
    for (int i = 0; i < 8; i++) {
        us_explore_rules rules = us_explore_defaults();
        rules.move = i & 1 ? US_MOVE_GRID : US_MOVE_FREE;
        rules.field_of_view = i & 2 ? 90 : 360;
        us_player player = {.kind = i & 4 ? &us_exploring_animat : &us_classic,
                            .settings = i & 4 ? (void *)&animat : &classic};
        us_playthrough_plan plan = {level, &rules, player, 1, NULL, NULL};
        require(us_playthrough_play(&plan, &run, NULL) && run.finished);
        double plain = us_path_duration(&run.path);
        rules.find_time = 10;
        require(us_playthrough_play(&plan, &run, NULL) && run.finished);
        assert_near(us_path_duration(&run.path), plain + 4 * 10, i & 4 ? 0.01 : 0.1 * plain);

        float logged[4];
        assert_true(us_run_outcome(level, &rules, &(us_run){.path = run.path}, logged));
        for (int target = 0; target < 4; target++)
            assert_near(logged[target], run.found_at[target], 0.25);
    }
}

RUN_TESTS(T(a_wide_body_has_room_by_the_walls_that_it_knows_now),
          T(being_held_puts_no_bot_off_and_its_log_tells_the_same_finds),
          T(the_utility_is_that_of_algorithm_1),
          T(frontiers_are_the_open_ends_and_move_as_cells_are_forgotten),
          T(it_turns_or_moves_but_never_both),
          T(a_seed_fixes_the_run_and_matters_only_through_jitter),
          T(a_short_memory_finishes_less_often), T(it_finishes_under_every_kind_of_rule),
          T(runs_are_logged_four_times_a_second_or_at_each_move))
