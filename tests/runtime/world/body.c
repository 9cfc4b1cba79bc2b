#include "support/support.h"

#include "runtime/world/body.h"

static double clearance(const us_grid *grid, us_vec at) {
    double least = INFINITY;
    for (int y = -1; y <= grid->height; y++)
        for (int x = -1; x <= grid->width; x++)
            if (!us_grid_open(grid, (us_cell){x, y}))
                least = fmin(least, hypot(fmax(fabs(at.x - (x + 0.5)) - 0.5, 0),
                                          fmax(fabs(at.y - (y + 0.5)) - 0.5, 0)));
    return least;
}

TEST(a_body_keeps_the_part_of_its_move_that_runs_along_a_wall) {
    const us_level *level = level_of("......../########");
    us_vec at = {0.5f, 0.5f};
    for (int i = 0; i < 30; i++)
        at = us_body_slide(level, at, 0.25f, (us_vec){0.2f, 0.2f});
    assert_near(at.x, 6.5, 1e-4);
    assert_near(at.y, 0.75, 0.002);
}

TEST(a_body_comes_to_rest_in_a_corner) {
    us_vec at = us_body_slide(level_of("../.."), (us_vec){0.5f, 0.5f}, 0.25f, (us_vec){50, 30});
    assert_near(at.x, 1.75, 0.002);
    assert_near(at.y, 1.75, 0.002);
}

TEST(a_body_that_clips_a_corner_rounds_it) {
    const us_level *level = level_of("...../..#../.....");
    us_vec at = {0.5f, 0.9f};
    for (int i = 0; i < 40; i++)
        at = us_body_slide(level, at, 0.25f, (us_vec){0.1f, 0});
    assert_true(at.x > 4);
    assert_near(at.y, 0.75, 0.02);
}

TEST(no_speed_or_size_passes_a_thin_wall_or_a_diagonal_gap) {
    const float radii[] = {0, 0.1f, 0.45f};
    for (int i = 0; i < US_COUNT(radii); i++) {
        assert_true(
            us_body_slide(level_of(".#.."), (us_vec){0.5f, 0.5f}, radii[i], (us_vec){2.5f, 0}).x <
            1);
        us_vec at = {0.5f, 0.5f};
        const us_level *gap = level_of(".#/#.");
        for (int push = 0; push < 20; push++)
            at = us_body_slide(gap, at, radii[i], (us_vec){0.9f, 0.9f});
        assert_true(at.x < 1 && at.y < 1);
    }
}

TEST(a_body_never_enters_a_wall_nor_outruns_its_move) {
    us_random random = {4};
    const float radii[] = {0, 0.05f, 0.25f, 0.49f, 0.8f};
    for (int round = 0; round < 50; round++) {
        float radius = radii[round % US_COUNT(radii)];
        const us_level *level = random_level(&random, 12, 12, radius > 0.5f ? 0.03f : 0.25f);
        us_vec at = us_cell_centre(level->start), move = {0};
        while (clearance(&level->grid, at) < radius + 0.01)
            at = us_cell_centre(random_floor(&random, level));
        for (int i = 0; i < 600; i++) {
            if (i % 10 == 0) {
                float heading = round & 1 ? 360 * us_random_unit(&random)
                                          : 45.0f * (float)us_random_below(&random, 8);
                move = us_scale(us_direction(heading), i % 50 ? 0.2f : 3);
            }
            us_vec next = us_body_slide(level, at, radius, move);
            assert_true(us_grid_open(&level->grid, us_cell_at(next)));
            assert_true(clearance(&level->grid, next) >= radius);
            assert_true(us_distance(at, next) <= us_length(move) + 1e-5);
            at = next;
        }
    }
}

RUN_TESTS(T(a_body_keeps_the_part_of_its_move_that_runs_along_a_wall),
          T(a_body_comes_to_rest_in_a_corner), T(a_body_that_clips_a_corner_rounds_it),
          T(no_speed_or_size_passes_a_thin_wall_or_a_diagonal_gap),
          T(a_body_never_enters_a_wall_nor_outruns_its_move))
