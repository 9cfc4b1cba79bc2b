#include "support/support.h"

#include "runtime/world/sight/fan.h"
#include "runtime/world/sight/line.h"
#include "runtime/world/sight/ray.h"
#include "runtime/world/sight/view.h"

TEST(a_line_through_a_shared_side_is_blocked_by_either_cell) {
    us_vec a = {0.5f, 0.5f}, b = {4.5f, 1.5f};
    const char *const rows[] = {"..#../.....", "...../..#.."};
    for (int i = 0; i < 2; i++) {
        assert_false(us_line_clear(&level_of(rows[i])->grid, a, b, 0));
        assert_false(us_line_clear(&level_of(rows[i])->grid, b, a, 0));
    }
    assert_true(us_line_clear(&level_of("....#/#....")->grid, a, b, 0));
}

TEST(nothing_is_seen_between_walls_that_meet_at_a_corner) {
    assert_false(
        us_line_clear(&level_of(".#/#.")->grid, (us_vec){0.5f, 0.5f}, (us_vec){1.5f, 1.5f}, 0));
}

static us_vec random_point(us_random *random, const us_level *level, bool centred) {
    us_vec point = us_cell_centre(random_floor(random, level));
    point.x += centred ? 0 : 0.49f * us_random_signed(random);
    point.y += centred ? 0 : 0.49f * us_random_signed(random);
    return point;
}

TEST(lines_and_boxes_agree_with_testing_every_wall) {
    us_random random = {2};
    int clear = 0;
    for (int round = 0; round < 20; round++) {
        const us_level *level = random_level(&random, 12, 9, 0.08f);
        for (int i = 0; i < 500; i++) {
            us_vec a = random_point(&random, level, i & 1), b = random_point(&random, level, i & 1);
            float margin = i & 2 ? 0.25f : 0;
            bool expected = !segment_meets_wall(&level->grid, a, b, margin);
            assert_int_equal(us_line_clear(&level->grid, a, b, margin), expected);
            assert_int_equal(us_line_clear(&level->grid, b, a, margin), expected);
            clear += expected;

            us_cell p = us_cell_at(a), q = us_cell_at(b);
            bool box = true;
            for (int y = US_MIN(p.y, q.y); y <= US_MAX(p.y, q.y); y++)
                for (int x = US_MIN(p.x, q.x); x <= US_MAX(p.x, q.x); x++)
                    box &= us_level_symbol(level, (us_cell){x, y}) != '#';
            assert_int_equal(us_level_box_clear(level, p, q), box);
        }
    }
    assert_in_range(clear, 2000, 8000);
}

TEST(a_ray_stops_at_a_wall_or_its_range) {
    const us_grid *grid = &level_of("...#/....")->grid;
    assert_near(us_ray_cast(grid, (us_vec){0.5f, 0.5f}, us_direction(0), 10), 2.5, 1e-6);
    assert_near(us_ray_cast(grid, (us_vec){0.5f, 0.5f}, us_direction(0), 2), 2, 0);
    assert_near(us_ray_cast(grid, (us_vec){0.5f, 0.5f}, us_direction(30), 10), 3, 1e-5);
}

enum { SIDE = 20 };

typedef struct footprint {
    const us_grid *grid;
    bool entered[(SIDE + 2) * (SIDE + 2)];
} footprint;

static bool enter(void *context, us_cell cell) {
    footprint *f = context;
    f->entered[us_grid_index(f->grid, cell)] = true;
    return us_grid_open(f->grid, cell);
}

TEST(a_fan_enters_the_cells_that_its_rays_do_one_by_one) {
    us_random random = {3};
    int cells = 0, differing = 0;
    for (int round = 0; round < 400; round++) {
        const us_level *level = random_level(&random, SIDE, SIDE, 0.1f);
        us_fan fan = {.origin = random_point(&random, level, false), .spacing = round & 1 ? 1 : 7};
        fan.first = 400 * us_random_signed(&random);
        fan.count = 1 + us_random_below(&random, round & 1 ? 360 : 50);
        fan.range = 1 + 12 * us_random_unit(&random);
        footprint together = {.grid = &level->grid}, singly = together;
        us_fan_cast(&fan, enter, &together);
        for (int i = 0; i < fan.count; i++) {
            us_ray ray = us_ray_start(fan.origin, us_direction(fan.first + (float)i * fan.spacing));
            while (ray.distance <= fan.range && enter(&singly, ray.cell))
                us_ray_advance(&ray);
        }
        for (int i = 0; i < US_COUNT(singly.entered); i++) {
            cells += singly.entered[i];
            differing += singly.entered[i] != together.entered[i];
        }
    }
    /* A ray within rounding of a corner may go either way. */
    assert_true(cells > 10000);
    assert_in_range(differing, 0, 2);
}

TEST(a_view_holds_exactly_the_cells_that_pass_one_by_one) {
    us_random random = {11};
    const us_level *level = NULL;
    for (int round = 0; round < 3200; round++) {
        if (round % 32 == 0)
            level = random_level(&random, SIDE, SIDE, round & 32 ? 0.05f : 0.2f);
        us_view view = {.grid = &level->grid, .eye = random_point(&random, level, round & 1)};
        view.range = 1 + 25 * us_random_unit(&random);
        view.arc = round & 8 ? 360 : round & 16 ? 90 : 360 * us_random_unit(&random);
        view.heading = round & 16 ? 45.0f * (float)(round % 7) : 360 * us_random_unit(&random);
        view.room = US_NEW(&fixtures, us_wedge, us_view_room(view.grid, view.range), NULL);
        us_floor_set seen;
        require(us_floor_set_create(&seen, view.grid, &fixtures, NULL));
        (round & 2 ? us_view_by_box : us_view_by_line)(&view, &seen);
        for (int i = 0; i < SIDE * SIDE; i++) {
            us_cell cell = {i % SIDE, i / SIDE};
            bool clear = round & 2 ? us_level_box_clear(level, us_cell_at(view.eye), cell)
                                   : us_line_clear(view.grid, view.eye, us_cell_centre(cell), 0);
            us_vec towards = us_subtract(us_cell_centre(cell), view.eye);
            bool faced = fabsf(us_turn_between(view.heading, us_heading(towards))) <= view.arc / 2;
            assert_int_equal(us_floor_set_holds(&seen, us_grid_index(view.grid, cell)),
                             us_same_cell(cell, us_cell_at(view.eye)) ||
                                 (clear && faced && us_length(towards) <= view.range));
        }
    }
}

RUN_TESTS(T(a_view_holds_exactly_the_cells_that_pass_one_by_one),
          T(a_line_through_a_shared_side_is_blocked_by_either_cell),
          T(nothing_is_seen_between_walls_that_meet_at_a_corner),
          T(lines_and_boxes_agree_with_testing_every_wall), T(a_ray_stops_at_a_wall_or_its_range),
          T(a_fan_enters_the_cells_that_its_rays_do_one_by_one))
