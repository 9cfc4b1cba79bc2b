/* Edits at random places, on each kind of level, judged by the steps that the edited level takes.
 */
#include "lab/levels/edits/edited.h"
#include "lab/levels/edits/passages.h"
#include "lab/levels/file.h"
#include "runtime/playtest/explore/rules.h"
#include "runtime/world/flood.h"
#include "support/support.h"

typedef struct trial {
    const us_level *level;
    us_explore_rules rules;
    us_random random;
} trial;

static trial trial_on(const us_level *level) {
    us_explore_rules rules = us_explore_defaults();
    require(us_level_apply_rules(level, &rules, NULL));
    return (trial){level, us_rules_in_cells(level, rules), {1}};
}

static trial trial_of(const char *path, const char *choices) {
    us_level_file file;
    us_error error = {"", 0};
    if (!us_level_file_read(&file, path, &(us_level_reading){.more_choices = choices},
                            &(us_work){0}, &error))
        fail_msg("%s", error.message);
    const us_level *level = keep_level(file.level);
    file.level = NULL;
    us_level_file_free(&file);
    return trial_on(level);
}

static int same_floor(const us_level *from, int floor, const us_level *to) {
    double point[3];
    us_level_to_scene(from, us_grid_place(&from->grid, floor), point);
    return us_level_floor_at(to, us_level_from_scene(to, point));
}

/* Between two floors of the old level, on the edited one; a million if there is no way. */
static int steps_after(const trial *t, const us_level *edited, int from, int to) {
    us_pool pool = {0};
    from = same_floor(t->level, from, edited);
    to = same_floor(t->level, to, edited);
    int steps = from && to ? us_flood_steps(&edited->grid, from, 4, &pool, NULL)[to] : -1;
    us_pool_free(&pool);
    return steps < 0 ? 1000000 : steps;
}

static int any_floor(trial *t) {
    for (;;) {
        int floor = (int)us_random_below(&t->random, (int)us_grid_size(&t->level->grid));
        if (t->level->grid.open[floor])
            return floor;
    }
}

/* How many of so many openings lead straight through. */
static int openings_that_work(trial *t, int count) {
    int worked = 0, beyond;
    us_level_edit edit;
    for (int made = 0, tries = 0; made < count; tries++) {
        require(tries < 1000000);
        int floor = any_floor(t);
        if (!us_opening_from(t->level, &t->rules, floor, tries % 4, &edit, &beyond))
            continue;
        us_level *edited = us_level_edited(t->level, &edit, NULL);
        float gap = us_flat_distance(us_grid_place(&t->level->grid, floor),
                                     us_grid_place(&t->level->grid, beyond));
        worked += edited && (float)steps_after(t, edited, floor, beyond) <= gap + 4;
        made++;
        us_level_free(edited);
    }
    return worked;
}

static int walked(const us_grid *grid, int floor, int side, int steps) {
    while (floor && steps-- > 0)
        floor =
            grid->open[us_grid_beside(grid, floor, side)] ? us_grid_beside(grid, floor, side) : 0;
    return floor;
}

/* How many of so many walls bar the straight way. */
static int closings_that_work(trial *t, int count) {
    int worked = 0, aside = t->level->scene ? 4 : 1;
    us_level_edit edit;
    for (int made = 0, tries = 0; made < count; tries++) {
        require(tries < 1000000);
        if (!us_closing_at(t->level, &t->rules, any_floor(t), &edit, NULL))
            continue;
        int before = walked(&t->level->grid, edit.floor, edit.passage.axis, aside),
            behind = walked(&t->level->grid, edit.floor, edit.passage.axis + 2, aside);
        us_level *edited = before && behind ? us_level_edited(t->level, &edit, NULL) : NULL;
        worked += edited && steps_after(t, edited, before, behind) > 2 * aside + 1;
        made += edited != NULL;
        us_level_free(edited);
    }
    return worked;
}

static void check_all_work(trial t, int count) {
    assert_int_equal(openings_that_work(&t, count), count);
    assert_int_equal(closings_that_work(&t, count), count);
}

TEST(edits_work_on_cells) {
    check_all_work(trial_of("examples/levels/keep.tmx", NULL), 30);
}

TEST(an_opening_in_a_relief_is_level_with_its_ends) {
    static const char text[] = "S.#..\n..#.T\n.....\n\nheights\n88#88\n88#88\n88888\n";
    trial t = trial_on(keep_level(us_level_of_text("relief", us_span_of(text), NULL)));
    us_level_edit edit;
    require(us_opening_near(t.level, &t.rules, (us_vec3){2.5f, 0.5f, 2}, &edit, NULL));
    const us_grid *grid = &keep_level(us_level_edited(t.level, &edit, NULL))->grid;
    assert_near(us_grid_height(grid, us_floor_in(grid, (us_cell){2, 0}, 0)), 2, 0);
}

TEST(edits_work_on_triangles) {
    check_all_work(trial_of("examples/levels/townhouse.obj", NULL), 6);
}

TEST(edits_work_on_sectors) {
    check_all_work(trial_of("/usr/share/games/doom/freedoom2.wad", "{\"level\": \"MAP01\"}"), 8);
}

/* Two rooms of Quake, with a wall between that has a doorway at one end. */
TEST(edits_work_on_brushes) {
    static const double boxes[][2][3] = {{{0, 0, -16}, {512, 256, 0}},
                                         {{240, 0, 0}, {272, 192, 128}}};
    static const int faces[] = {0, 1, 3, 0, 3, 2, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 3, 7, 1, 7, 5};
    float vertices[2][8][3];
    int32_t triangles[2][36];
    for (int box = 0; box < 2; box++)
        for (int i = 0; i < 36; i++) {
            triangles[box][i] = 8 * box + faces[i];
            for (int axis = 0; axis < 3; axis++)
                vertices[box][faces[i]][axis] = (float)boxes[box][faces[i] >> axis & 1][axis];
        }
    us_scene scene = us_scene_defaults();
    scene.vertices = (const float *)vertices;
    scene.vertex_count = 16;
    scene.triangles = (const int32_t *)triangles;
    scene.triangle_count = 24;
    scene.brushes =
        (us_brush[]){{US_BRUSH_SOLID, 0, triangles[0], 12}, {US_BRUSH_SOLID, 0, triangles[1], 12}};
    scene.brush_count = 2;
    scene.markers = &(us_marker){US_MARKER_START, .at = {64, 64, 0}};
    scene.marker_count = 1;
    scene.up = US_UP_Z;
    scene.mesh = US_MESH_FOR_SHOW;
    scene.body = (us_body_rules){16, 56, 18, 45, 0, 0, 200};
    check_all_work(trial_on(keep_level(us_level_bake(&scene, NULL))), 8);
}

TEST(a_moved_key_keeps_its_name_and_its_door) {
    trial t = trial_of("examples/levels/keep.tmx", NULL);
    int key = t.level->of_kind[US_FIND_TARGET] + t.level->of_kind[US_FIND_EXIT];
    us_level_edit edit = {US_MOVE_THING, .floor = us_floor_in(&t.level->grid, (us_cell){5, 1}, 0),
                          .thing = key};
    const us_level *edited = keep_level(us_level_edited(t.level, &edit, NULL));
    assert_true(us_same_cell(edited->targets[key].cell, (us_cell){5, 1}));
    assert_string_equal(edited->targets[key].name, t.level->targets[key].name);
    assert_int_equal(edited->targets[key].lock, t.level->targets[key].lock);
    assert_int_equal(edited->door_count, t.level->door_count);
}

TEST(an_outer_wall_is_not_opened_and_nothing_is_walled_over) {
    trial t = trial_on(level_of("#####/#S.T#/#####"));
    us_level_edit edit;
    us_error error;
    assert_false(us_opening_near(t.level, &t.rules, (us_vec3){2.5f, 0.5f, 0}, &edit, &error));
    assert_says(error, "between two rooms");
    require(us_closing_at(t.level, &t.rules, t.level->start_floor, &edit, NULL));
    assert_null(us_level_edited(t.level, &edit, &error));
    assert_says(error, "the start is in the way");
}

RUN_TESTS(T(edits_work_on_cells), T(an_opening_in_a_relief_is_level_with_its_ends),
          T(edits_work_on_triangles), T(edits_work_on_sectors), T(edits_work_on_brushes),
          T(a_moved_key_keeps_its_name_and_its_door),
          T(an_outer_wall_is_not_opened_and_nothing_is_walled_over))
