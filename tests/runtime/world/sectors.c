#include "support/support.h"

#include "runtime/world/saved_level.h"
#include "runtime/world/sectors/bake.h"

enum { TRIP = US_KEY_LOCKS, DOOR = 1 };

/* Two rooms of 128 x 64, the second 16 higher, with a door between that opens from the first. */
static const us_sector sectors[] = {{0, 1, .trip = 0}, {1, 1, .trip = TRIP}, {2, 1, .trip = 0}};
static const us_position pairs[][2] = {
    {{0, 0, 128}, {0, 0, 128}}, {{0, 0, 0}, {0, 0, 124}}, {{16, 16, 128}, {16, 16, 128}}};
static const us_sector_line lines[] = {
    {{128, 64}, {128, 0}, {0, DOOR}, 0}, {{144, 0}, {144, 64}, {2, DOOR}, 0},
    {{0, 0}, {0, 64}, {0, -1}, 0},       {{0, 64}, {128, 64}, {0, -1}, 0},
    {{128, 0}, {0, 0}, {0, -1}, 0},      {{128, 64}, {144, 64}, {DOOR, -1}, 0},
    {{144, 0}, {128, 0}, {DOOR, -1}, 0}, {{144, 64}, {272, 64}, {2, -1}, 0},
    {{272, 64}, {272, 0}, {2, -1}, 0},   {{272, 0}, {144, 0}, {2, -1}, 0}};
static const us_effect opens = {TRIP, US_SET, 1, 4};
static const us_mechanism handles[] = {
    {US_SWITCH, "west", {128, 0, 0}, {128, 64, 128}, &opens, 1, .range = 64},
    {US_SWITCH, "east", {144, 0, 0}, {144, 64, 128}, &opens, 1, .range = 64}};
static const us_sector_site sites[] = {{US_SITE_USED, .index = 0}, {US_SITE_USED, .index = 1}};
static const us_marker markers[] = {{US_MARKER_START, .at = {40, 32, 0}},
                                    {US_FIND_EXIT, .at = {230, 32, 16}}};

static us_sector_source two_rooms(int handle_count) {
    static const us_counter trip;
    us_sector_source source = {us_scene_defaults(),
                               {sectors, pairs, lines, sites, 3, 3, US_COUNT(lines), handle_count}};
    source.scene.up = US_UP_Z;
    source.scene.mesh = US_MESH_GEOMETRY;
    source.scene.body = (us_body_rules){16, 56, 24, 45, 0, 100, 4096};
    source.scene.markers = markers;
    source.scene.marker_count = US_COUNT(markers);
    source.scene.logic = (us_logic){&trip, 1, NULL, 0, handles, handle_count, .death_resets = true};
    return source;
}

static const us_level *baked(us_sector_source source) {
    return keep_level(us_level_bake_sectors(&source, &(us_sector_losses){0}, &(us_error){0}));
}

TEST(a_door_needs_a_timer_only_if_it_opens_from_one_side) {
    const us_logic *both = &baked(two_rooms(2))->logic, *one = &baked(two_rooms(1))->logic;
    assert_int_equal(both->counter_count + both->mechanism_count, 0);
    assert_int_equal(both->locks[0].opens, US_OPENS_AT_HAND);
    assert_int_equal(one->counter_count, 1);
    assert_int_equal(one->locks[0].opens, US_OPENS_AT_ONCE);
    assert_near(one->mechanisms[0].effects[0].seconds, 4, 0);
}

TEST(the_triangles_that_lie_flat_are_each_sectors_floor_and_ceiling) {
    const us_scene *scene = baked(two_rooms(2))->scene;
    double area = 0;
    for (const int32_t *t = scene->triangles; t < scene->triangles + 3 * scene->triangle_count;
         t += 3) {
        const float *a = scene->vertices + 3 * t[0], *b = scene->vertices + 3 * t[1],
                    *c = scene->vertices + 3 * t[2];
        area += fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    assert_near(area, 2 * 272 * 64, 0.01);
}

TEST(a_level_of_sectors_is_the_same_once_saved_and_loaded) {
    const us_level *level = baked(two_rooms(1));
    const char *text = us_level_save(level, &fixtures, NULL);
    const us_level *again = keep_level(us_level_load(text, &(us_error){0}));
    const us_floors *floors = level->grid.floors;
    assert_int_equal(again->grid.floors->count, floors->count);
    assert_memory_equal(again->grid.floors->spots, floors->spots,
                        floors->count * sizeof *floors->spots);
    assert_memory_equal(again->zones.first, level->zones.first, floors->count * sizeof(int32_t));
    assert_int_equal(again->door_count, level->door_count);
    assert_string_equal(us_level_save(again, &fixtures, NULL), text);
}

/* A recording may come from anywhere. */
TEST(any_numbers_in_a_map_give_a_level_or_an_error) {
    static const int32_t odd[] = {-2, -1, 0, 1, 2, 3, 4, 64, 65, 255, 300, 1 << 24};
    us_random random = {1};
    int refused = 0;
    for (int round = 0; round < 400; round++) {
        struct {
            us_sector sectors[US_COUNT(sectors)];
            us_position pairs[US_COUNT(pairs)][2];
            us_sector_line lines[US_COUNT(lines)];
            us_sector_site sites[US_COUNT(sites)];
        } own;
        memcpy(own.sectors, sectors, sizeof sectors);
        memcpy(own.pairs, pairs, sizeof pairs);
        memcpy(own.lines, lines, sizeof lines);
        memcpy(own.sites, sites, sizeof sites);
        for (int i = 0; i < 2; i++)
            memcpy((char *)&own + 4 * us_random_below(&random, sizeof own / 4),
                   &odd[us_random_below(&random, US_COUNT(odd))], 4);
        us_sector_source source = two_rooms(2);
        source.map = (us_sector_map){own.sectors,
                                     (const us_position(*)[2])own.pairs,
                                     own.lines,
                                     own.sites,
                                     3,
                                     3,
                                     US_COUNT(lines),
                                     2};
        us_error error = {0};
        us_level *level = us_level_bake_sectors(&source, &(us_sector_losses){0}, &error);
        assert_true(level || *error.message);
        refused += !level;
        us_level_free(level);
    }
    assert_in_range(refused, 1, 399);
}

RUN_TESTS(T(a_door_needs_a_timer_only_if_it_opens_from_one_side),
          T(the_triangles_that_lie_flat_are_each_sectors_floor_and_ceiling),
          T(a_level_of_sectors_is_the_same_once_saved_and_loaded),
          T(any_numbers_in_a_map_give_a_level_or_an_error))
