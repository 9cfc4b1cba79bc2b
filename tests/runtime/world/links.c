#include "support/scenes.h"

#include "runtime/playtest/explore/link_crossing.h"
#include "runtime/world/flood.h"
#include "runtime/world/saved_level.h"
#include "runtime/world/terrain/terrain.h"

/* The start is on a block that ends at x = 4. Another, with its top at `height`, begins `gap`
 * further. */
static built_scene *two_blocks(float gap, float height) {
    built_scene *s = new_scene();
    add_box(s, 0, 4, -20, 0, 0, 4);
    add_box(s, 4 + gap, 12, -20, height, 0, 4);
    add_marker(s, US_MARKER_START, 1, 0, 2);
    return s;
}

static bool gets_over(float gap, float height, float jump, float leap) {
    built_scene *s = two_blocks(gap, height);
    s->scene.body.jump = jump;
    s->scene.body.leap = leap;
    return leads_to(baked(s), 11, height, 2);
}

TEST(drops_jumps_and_leaps_go_as_far_as_the_rules_say) {
    assert_true(gets_over(0, -4, 0, 0));
    assert_false(gets_over(0, -4.1f, 0, 0));
    assert_false(gets_over(0, 1, 0, 0));
    assert_true(gets_over(0, 1, 1, 0));
    assert_false(gets_over(0, 1.05f, 1, 0));
    assert_false(gets_over(1.8f, 0, 1, 0));
    /* A gap is measured to within a cell, which is 0.2. */
    assert_true(gets_over(1.8f, 0, 0, 2));
    assert_false(gets_over(2.2f, 0, 0, 2));
    assert_true(gets_over(1.8f, 0.8f, 1, 2));
    assert_false(gets_over(1.8f, 0.8f, 0, 2));
}

TEST(a_drop_has_no_way_back) {
    const us_level *level = baked(two_blocks(0, -2));
    const int *steps = us_flood_steps(&level->grid, floor_at(level, 11, -2, 2), 4, &fixtures, NULL);
    assert_true(steps[floor_at(level, 6, -2, 2)] > 0);
    assert_int_equal(steps[level->start_floor], -1);
}

TEST(a_railing_keeps_a_body_from_dropping_unless_it_can_jump_that) {
    for (int jumps = 0; jumps < 2; jumps++) {
        built_scene *s = two_blocks(0, -2);
        add_box(s, 3.9f, 4, 0, 1, 0, 4);
        s->scene.body.jump = (float)jumps;
        assert_int_equal(leads_to(baked(s), 11, -2, 2), jumps);
    }
}

TEST(a_ladder_leads_up_and_down_and_not_through_the_wall_behind_it) {
    built_scene *s = two_blocks(0, 6);
    assert_false(leads_to(baked(s), 11, 6, 2));
    add_box(s, 3.9f, 4, 0, 6, 1.7f, 2.3f);
    make_marker(s, US_MARKER_LADDER);
    const us_level *level = baked(s);
    assert_true(leads_to(level, 11, 6, 2));
    assert_true(us_flood_steps(&level->grid, floor_at(level, 11, 6, 2), 4, &fixtures,
                               NULL)[level->start_floor] > 0);
    /* The block is a hollow box, with a floor at -20. This one has another at 0. */
    add_box(s, 4, 12, -0.2f, 0, 0, 4);
    assert_false(leads_to(baked(s), 11, 0, 2));
}

/* Blocks of all heights at all angles, with gaps, a ladder and a pair of teleporters. */
static const us_level *obstacle_course(us_random *random) {
    built_scene *s = new_scene();
    s->scene.body.jump = 1.2f * (float)us_random_below(random, 2);
    s->scene.body.leap = 2.5f * (float)us_random_below(random, 2);
    add_box(s, 0, 16, -1, 0, 0, 12);
    for (int i = 0; i < 8; i++) {
        float x = 3 + 9 * us_random_unit(random), z = 3 + 5 * us_random_unit(random),
              top = 2.5f * us_random_unit(random);
        us_vec turn = us_direction(i % 2 ? 0 : 90 * us_random_unit(random));
        add_box(s, -1, 1, i % 3 ? 0 : top - 0.1f, top, -0.8f, 0.8f);
        for (float *v = s->vertices + 3 * (size_t)(s->scene.vertex_count - 8), *end = v + 24;
             v < end; v += 3) {
            us_vec at = us_turned((us_vec){v[0], v[2]}, turn);
            v[0] = x + at.x;
            v[2] = z + at.y;
        }
    }
    add_box(s, 3, 12, 0, 3.5f, 10.5f, 12);
    add_box(s, 2.9f, 3, 0, 3.5f, 11, 11.6f);
    make_marker(s, US_MARKER_LADDER);
    add_marker(s, US_MARKER_TELEPORTER, 15, 0, 1);
    add_marker(s, US_MARKER_TELEPORTER, 1, 0, 8);
    add_marker(s, US_MARKER_START, 1, 0, 1);
    return baked(s);
}

static int floor_after_crossing(const us_level *level, const us_link *link) {
    us_terrain t = {.level = level, .speed = 25};
    us_terrain_start(&t, link->from, 0);
    us_link_crossing crossing = {link, false, INFINITY};
    for (int tick = 0; tick < 200; tick++) {
        us_explore_observation now = {.position = us_flat(t.body.position),
                                      .z = t.body.position.z,
                                      .floor = t.body.floor,
                                      .aloft = us_terrain_is_aloft(&t)};
        us_explore_input input = {.turn = 0};
        if (!us_link_cross(&crossing, level, &now, 1.25f, &input))
            break;
        us_terrain_move(&t,
                        (us_effort){.by = us_scale(input.move, 1.25f),
                                    .jump = input.jump,
                                    .careful = input.careful},
                        0.05f);
    }
    return t.body.floor;
}

/* So whatever a search finds, a player can do. */
TEST(the_body_can_take_every_link_or_one_that_lands_by_it) {
    us_random random = {3};
    int tried[US_LINK_TELEPORT + 1] = {0};
    for (int round = 0; round < 8; round++) {
        const us_level *level = obstacle_course(&random);
        const us_floors *floors = level->grid.floors;
        for (const us_link *link = floors->links;
             link < floors->links + floors->first_link[floors->count]; link++) {
            us_vec3 end = us_grid_place(&level->grid, link->to),
                    got = us_grid_place(&level->grid, floor_after_crossing(level, link));
            assert_true(us_flat_distance(end, got) <= 3 &&
                        fabsf(end.z - got.z) <= level->body.step);
            tried[link->kind]++;
        }
    }
    for (int kind = 0; kind < US_COUNT(tried); kind++)
        assert_true(tried[kind] > 50 || kind == US_LINK_LIFT);
}

/* And whatever a player does, a search finds. */
TEST(a_body_that_runs_and_jumps_at_random_keeps_to_the_floors_and_their_ways) {
    us_random random = {4};
    for (int round = 0; round < 8; round++) {
        const us_level *level = obstacle_course(&random);
        us_terrain t = {.level = level, .speed = round % 2 ? 25 : 90};
        us_terrain_start(&t, level->start_floor, 0);
        float heading = 0, walked = 0;
        for (int tick = 0; tick < 5000; tick++) {
            heading += 30 * us_random_signed(&random);
            us_effort effort = {.by = us_scale(us_direction(heading), t.speed * 0.05f),
                                .jump = tick % 23 == 0};
            us_vec moved = us_flat(us_terrain_move(&t, effort, 0.05f).moved);
            us_vec3 floor = us_grid_place(&level->grid, t.body.floor);
            walked += us_length(moved);
            assert_true(t.body.floor > 0 && t.body.position.z >= floor.z);
            assert_true(t.body.link || us_same_cell(us_cell_at(us_flat(floor)),
                                                    us_cell_at(us_flat(t.body.position))));
            assert_true(us_length(moved) <= t.speed * 0.05f + 0.3f);
        }
        assert_true(walked > 1000);
    }
}

/* Makes the last box a brush. */
static void make_brush(built_scene *s, us_brush *brushes, int kind, int mover) {
    s->scene.triangle_count -= 12;
    const int32_t *shape = us_pool_copy(
        &fixtures, s->triangles + 3 * (size_t)s->scene.triangle_count, 36, sizeof(int32_t), NULL);
    brushes[s->scene.brush_count++] = (us_brush){kind, mover, shape, 12};
    s->scene.brushes = brushes;
}

/* Along x: a floor with a block, a pool, and a lift up to a ledge that has a gap in it. */
static const us_level *waterworks(bool with_lift) {
    static const us_stop stops[] = {{.seconds = 1}, {{0, 4, 0}, US_KEY_LOCKS, .seconds = 1}};
    static const us_condition has_key = {0, 1, 255, false};
    static const us_lock lock = {"power", &has_key, 1, US_OPENS_AT_HAND};
    static const us_mover lift = {stops, 2, true};
    us_brush brushes[2];
    built_scene *s = new_scene();
    s->scene.body.jump = 1.2f;
    s->scene.body.leap = 4;
    add_box(s, 0, 6, -6, 0, 0, 4);
    add_box(s, 2, 3, 0, 1, 0, 1);
    add_box(s, 6, 14, -6, -5, 0, 4);
    add_box(s, 14, 18, -6, 0, 0, 4);
    add_box(s, 18, 20, -6, 4, 0, 4);
    add_box(s, 22, 24, -6, 4, 0, 4);
    add_box(s, 6, 14, -5, 0, 0, 4);
    make_brush(s, brushes, US_BRUSH_WATER, 0);
    add_box(s, 16, 18, 0, 0.1f, 0, 4);
    make_brush(s, brushes, US_BRUSH_SOLID, with_lift);
    s->scene.logic = (us_logic){.locks = &lock, .lock_count = 1};
    s->scene.movers = &lift;
    s->scene.mover_count = with_lift;
    add_marker(s, US_MARKER_START, 1, 0, 2);
    return baked(s);
}

TEST(brushes_give_a_scene_of_triangles_water_and_a_lift) {
    assert_true(leads_to(waterworks(false), 10, -5, 2));
    assert_false(leads_to(waterworks(false), 23, 4, 2));
    assert_true(leads_to(waterworks(true), 23, 4, 2));
}

TEST(a_level_of_brushes_is_loaded_as_it_was_saved) {
    const us_level *level = waterworks(true);
    const char *text = us_level_save(level, &fixtures, NULL);
    us_level *loaded = us_level_load(text, &(us_error){0});
    assert_non_null(loaded);
    const us_floors *a = level->grid.floors, *b = loaded->grid.floors;
    assert_int_equal(a->count, b->count);
    assert_memory_equal(a->spots, b->spots, a->count * sizeof *a->spots);
    assert_memory_equal(a->first_link, b->first_link, (a->count + 1) * sizeof *a->first_link);
    assert_memory_equal(a->links, b->links, a->first_link[a->count] * sizeof *a->links);
    /* The ride has a lock that baking made, and the scene does not keep. */
    assert_int_equal(loaded->logic.lock_count, 2);
    assert_string_equal(us_level_save(loaded, &fixtures, NULL), text);
    us_level_free(loaded);
}

TEST(the_body_can_take_every_link_among_brushes) {
    const us_level *level = waterworks(true);
    const us_floors *floors = level->grid.floors;
    int tried[US_LINK_KINDS] = {0};
    for (int i = 0; i < floors->first_link[floors->count]; i++) {
        const us_link *link = &floors->links[i];
        assert_true(us_distance3(us_grid_place(&level->grid, link->to),
                                 us_grid_place(&level->grid, floor_after_crossing(level, link))) <=
                    3);
        tried[link->kind]++;
    }
    assert_true(tried[US_LINK_DROP] && tried[US_LINK_JUMP] && tried[US_LINK_LEAP] &&
                tried[US_LINK_RIDE] && tried[US_LINK_SWIM]);
}

RUN_TESTS(T(drops_jumps_and_leaps_go_as_far_as_the_rules_say), T(a_drop_has_no_way_back),
          T(a_railing_keeps_a_body_from_dropping_unless_it_can_jump_that),
          T(a_ladder_leads_up_and_down_and_not_through_the_wall_behind_it),
          T(the_body_can_take_every_link_or_one_that_lands_by_it),
          T(a_body_that_runs_and_jumps_at_random_keeps_to_the_floors_and_their_ways),
          T(brushes_give_a_scene_of_triangles_water_and_a_lift),
          T(a_level_of_brushes_is_loaded_as_it_was_saved),
          T(the_body_can_take_every_link_among_brushes))
