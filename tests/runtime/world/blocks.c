/* Views of baked levels, which take in far ground by the strip. */
#include "support/scenes.h"

#include "runtime/world/sight/solids.h"

static us_floor_set view_of(const us_level *level, us_vec3 eye, const uint8_t *shut, bool coarse) {
    us_floor_set seen;
    require(us_floor_set_create(&seen, &level->grid, &fixtures, NULL));
    us_solids_view(&(us_outlook){level->grid.floors, shut, eye, 400, 0, 360, 4.5f, coarse}, &seen);
    return seen;
}

static us_vec3 eye_over(const us_level *level, int floor) {
    return us_add3(us_grid_place(&level->grid, floor), (us_vec3){0.2f, 0.1f, 8});
}

static bool is_clear(const us_level *level, us_vec3 eye, int floor) {
    return us_solids_clear(level->grid.floors, NULL, eye,
                           us_add3(us_grid_place(&level->grid, floor), (us_vec3){0, 0, 4.5f}));
}

TEST(a_view_agrees_with_single_lines_but_at_its_edges) {
    us_random random = {5};
    built_scene *s = two_storeys();
    for (int i = 0; i < 12; i++) {
        float x = 2 + 9 * us_random_unit(&random), z = 2 + 5 * us_random_unit(&random),
              y = 3 * (float)(i % 2);
        add_box(s, x, x + 0.6f, y, y + 2.5f * us_random_unit(&random), z, z + 0.6f);
    }
    const us_level *level = baked(s);
    int count = level->grid.floors->count, clear = 0, wrong = 0, wrong_when_coarse = 0;
    for (int round = 0; round < 40; round++) {
        int own = 1 + us_random_below(&random, count - 1);
        us_vec3 eye = us_add3(us_grid_place(&level->grid, own),
                              (us_vec3){0.3f * us_random_signed(&random), 0.1f, 8});
        us_floor_set fine = view_of(level, eye, NULL, false),
                     coarse = view_of(level, eye, NULL, true);
        for (int floor = 1; floor < count; floor++) {
            bool by_line = is_clear(level, eye, floor);
            clear += by_line;
            wrong += floor != own && by_line != us_floor_set_holds(&fine, floor);
            wrong_when_coarse += floor != own && by_line != us_floor_set_holds(&coarse, floor);
        }
    }
    assert_true(clear > 20000 && wrong < clear / 20);
    assert_in_range(wrong_when_coarse, 0, clear / 10);
}

/* A hole would be a lead that is not there. Near the hall's rim a strip is only partly floor. */
TEST(a_view_of_an_empty_hall_has_no_holes) {
    built_scene *s = new_scene();
    add_box(s, 0, 40, -0.2f, 0, 0, 40);
    add_marker(s, US_MARKER_START, 1, 0, 1);
    const us_level *level = baked(s);
    us_random random = {3};
    for (int round = 0; round < 12; round++) {
        int own = 1 + us_random_below(&random, level->grid.floors->count - 1), inner = 0;
        us_floor_set seen = view_of(level, eye_over(level, own), NULL, true);
        for (int floor = 1; floor < level->grid.floors->count; floor++) {
            us_cell cell = us_grid_cell(&level->grid, floor);
            if (floor == own || US_MIN(cell.x, cell.y) < 12 || US_MAX(cell.x, cell.y) > 188)
                continue;
            inner++;
            assert_true(us_floor_set_holds(&seen, floor));
        }
        assert_true(inner > 30000);
    }
}

TEST(no_strip_reaches_through_a_thin_wall_or_a_shut_door) {
    for (int round = 0; round < 16; round++) {
        float x = 20 + 0.2f * (float)(round >> 1);
        built_scene *s = new_scene();
        add_box(s, 0, 30, -0.2f, 0, 0, 10);
        add_box(s, x, x + 0.05f, 0, 3, -1, 11);
        if (round % 2)
            make_marker(s, US_DOOR);
        const us_level *level = baked(s);
        uint8_t shut[US_KEY_LOCKS];
        memset(shut, 1, sizeof shut);
        us_floor_set seen = view_of(level, eye_over(level, floor_at(level, 1, 0, 3)), shut, true);
        assert_true(us_floor_set_holds(&seen, floor_at(level, x - 2, 0, 5)));
        int behind = us_grid_cell(&level->grid, floor_at(level, x + 0.7f, 0, 5)).x;
        for (int floor = 1; floor < level->grid.floors->count; floor++)
            assert_false(us_grid_cell(&level->grid, floor).x >= behind - 1 &&
                         us_floor_set_holds(&seen, floor));
    }
}

TEST(no_floor_is_seen_under_a_far_roof_that_is_level_or_slopes) {
    for (int rise = -8; rise <= 8; rise += 4) {
        built_scene *s = new_scene();
        add_box(s, 0, 34, -0.2f, 0, 0, 12);
        float near = 11 - (float)rise / 2, far = 11 + (float)rise / 2;
        add_quad(s, (float[]){-1, near, -1, 35, far, -1, 35, far, 13, -1, near, 13});
        const us_level *level = baked(s);
        for (int above = 8; above <= 50; above += 6) {
            us_vec3 eye = us_grid_place(&level->grid, floor_at(level, 1, 0, 6));
            eye.z += 5 * near + (float)above;
            us_floor_set seen = view_of(level, eye, NULL, true);
            assert_true(rise < 0 || us_floor_set_count(&seen) > 2000);
            for (int floor = 1; floor < level->grid.floors->count; floor++)
                assert_false(us_grid_height(&level->grid, floor) < 10 &&
                             us_floor_set_holds(&seen, floor));
        }
    }
}

TEST(a_set_lists_each_floor_that_was_added_and_not_removed) {
    us_random random = {8};
    const us_grid *grids[] = {&baked(two_storeys())->grid, &random_level(&random, 40, 30, 0)->grid};
    for (int g = 0; g < 2; g++) {
        int size = (int)us_grid_size(grids[g]), *listed = US_NEW(&fixtures, int, size, NULL);
        bool *held = US_NEW(&fixtures, bool, size, NULL);
        us_floor_set set;
        require(us_floor_set_create(&set, grids[g], &fixtures, NULL));
        for (int round = 0; round < 60; round++) {
            for (int i = 0; i < round; i++) {
                int floor = 1 + us_random_below(&random, size - 1),
                    last = g && i % 7 == 0 ? US_MIN(floor + 3 * i, size - 1) : floor;
                if (g)
                    us_floor_set_add_run(&set, floor, last);
                else
                    us_floor_set_add(&set, floor);
                memset(held + floor, 1, (size_t)(last - floor) + 1);
                if (i % 3 == 0)
                    us_floor_set_remove(&set, floor);
                held[floor] = i % 3 != 0;
            }
            for (int i = us_floor_set_list(&set, listed); i-- > 0;) {
                assert_true(held[listed[i]]);
                held[listed[i]] = false;
            }
            assert_null(memchr(held, 1, (size_t)size));
            us_floor_set_clear(&set);
        }
    }
}

RUN_TESTS(T(a_view_agrees_with_single_lines_but_at_its_edges),
          T(a_view_of_an_empty_hall_has_no_holes),
          T(no_strip_reaches_through_a_thin_wall_or_a_shut_door),
          T(no_floor_is_seen_under_a_far_roof_that_is_level_or_slopes),
          T(a_set_lists_each_floor_that_was_added_and_not_removed))
