/* Scenes as their readers give them, before they are baked. */
#include "lab/levels/formats.h"
#include "lab/levels/scene/bounds.h"
#include "lab/levels/scene/scene.h"
#include "support/support.h"

/* What was last read. */
static us_scene_draft *scene;
static us_error said; /* Its notes and warnings, or why it was refused. */

static bool read_input(const us_input *input, const char *chosen) {
    us_choices choices;
    json_t *file = chosen ? json_loads(chosen, 0, NULL) : NULL, *notes = json_array();
    require(us_choices_read(&choices, file, (us_given_choices){0}, &said));
    us_draft draft = {.input = input,
                      .choices = &choices,
                      .work = &(us_work){0},
                      .pool = &fixtures,
                      .notes = notes,
                      .warnings = notes,
                      .files = json_array()};
    bool ok = us_level_format_of(input, NULL, &said)->read(&draft, &said);
    us_text all = {0};
    for (size_t i = 0; i < json_array_size(notes); i++)
        us_text_print(&all, "%s\n", json_string_value(json_array_get(notes, i)));
    if (ok)
        us_error_set(&said, "%s", us_text_string(&all));
    us_text_free(&all);
    us_scene_draft_free(scene);
    scene = draft.scene;
    us_draft_free_parts(&draft);
    json_decref(draft.files);
    json_decref(notes);
    json_decref(file);
    us_choices_free(&choices);
    return ok;
}

static void read_export(const char *name) {
    us_input input;
    const char *path = us_join_path("tests/lab/levels/scenes", name, &fixtures, NULL);
    if (!us_input_open_any(&input, path, 1e6, &said) || !read_input(&input, NULL))
        fail_msg("%s: %s", name, said.message);
    us_input_close(&input);
}

static bool read_obj(const char *text, const char *chosen) {
    return read_input(&(us_input){"a.obj", us_span_of(text), {.ended = true}}, chosen);
}

typedef struct box {
    const char *name;
    double low[3], size[3];
} box;

/* As OBJ, on a ground of 20 by 20 whose top is at y = 0. The last has no name. */
static bool read_boxes(const char *chosen, const box *boxes) {
    us_text text = {0};
    for (const box *b = &(box){"Ground", {0, -1, 0}, {20, 1, 20}}; b->name; b = boxes++) {
        us_text_print(&text, "o %s\n", b->name);
        for (int i = 0; i < 8; i++)
            us_text_print(&text, "v %f %f %f\n", b->low[0] + (i & 1) * b->size[0],
                          b->low[1] + (i >> 1 & 1) * b->size[1], b->low[2] + (i >> 2) * b->size[2]);
        us_text_put(&text, "f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -5 -1 -2\n"
                           "f -8 -6 -2 -4\nf -7 -5 -1 -3\n");
    }
    bool ok = read_obj(us_text_string(&text), chosen);
    us_text_free(&text);
    return ok;
}

#define BOXES(chosen, ...) read_boxes(chosen, (const box[]){__VA_ARGS__, {0}})
#define CUBE(name, x)                                                                              \
    {                                                                                              \
        name, {x, 0, 5}, {                                                                         \
            1, 1, 1                                                                                \
        }                                                                                          \
    }

/* As Blender has it: in metres, with z up. */
static void to_blender(const double from[3], double to[3]) {
    bool turn = scene->up == US_UP_Y;
    const double turned[] = {from[0], turn ? -from[2] : from[1], turn ? from[1] : from[2]};
    for (int axis = 0; axis < 3; axis++)
        to[axis] = turned[axis] * scene->metres;
}

/* Of the triangles that lie within a box, which is given as Blender has it. */
static double area_within(const int32_t *triangles, size_t count, us_bounds within) {
    double area = 0, p[3][3], raw[3];
    for (size_t i = 0; i < count; i++) {
        bool inside = true;
        for (int corner = 0; corner < 3; corner++) {
            us_scene_vertex(scene, triangles[3 * i + corner], raw);
            to_blender(raw, p[corner]);
            for (int axis = 0; axis < 3; axis++)
                inside &= p[corner][axis] > within.low[axis] - 1e-4 &&
                          p[corner][axis] < within.high[axis] + 1e-4;
        }
        double squares = 0;
        for (int u = 0, v = 1; u < 3; u++, v = (v + 1) % 3)
            squares += pow((p[1][u] - p[0][u]) * (p[2][v] - p[0][v]) -
                               (p[1][v] - p[0][v]) * (p[2][u] - p[0][u]),
                           2);
        area += inside ? sqrt(squares) / 2 : 0;
    }
    return area;
}

static double solid_area(us_bounds within) {
    return area_within(scene->triangles, scene->triangle_count, within);
}

static const us_bounds everywhere = {{-1e9, -1e9, -1e9}, {1e9, 1e9, 1e9}};

static double surface_of(us_bounds b) {
    double x = us_bounds_side(&b, 0), y = us_bounds_side(&b, 1), z = us_bounds_side(&b, 2);
    return 2 * (x * y + y * z + z * x);
}

/* The first is the ground, in whose top the bottoms of the rest lie. Returns the area of all. */
static double expect_boxes(const us_bounds *boxes, int count) {
    us_bounds bottom = boxes[0];
    bottom.high[2] = bottom.low[2];
    assert_near(solid_area(bottom), surface_of(bottom) / 2, 1e-3);
    double total = surface_of(boxes[0]);
    for (int i = 1; i < count; i++) {
        assert_near(solid_area(boxes[i]), surface_of(boxes[i]), 1e-3);
        total += surface_of(boxes[i]);
    }
    return total;
}

static void expect_marker(size_t index, int32_t kind, double x, double y, double z) {
    require(index < scene->marker_count);
    double at[3];
    to_blender(scene->markers[index].at, at);
    assert_int_equal(scene->markers[index].kind, kind);
    assert_near(fabs(at[0] - x) + fabs(at[1] - y) + fabs(at[2] - z), 0, 1e-4);
}

static void expect_shape(size_t index, us_bounds shape) {
    const us_marker *marker = &scene->markers[index];
    assert_near(area_within(marker->triangles, (size_t)marker->triangle_count, shape),
                surface_of(shape), 1e-3);
}

/* The expected places are worked out by hand from scenes/export.py. */
TEST(blender_s_five_formats_give_the_same_scene) {
    static const char *const names[] = {"yard.gltf", "yard.glb", "yard.fbx", "yard.dae",
                                        "yard.obj"};
    static const us_bounds boxes[] = {{{0, 0, -0.5}, {20, 12, 0}},
                                      {{13.9, 0, 0}, {14.1, 5, 4}},
                                      {{13.9, 7, 0}, {14.1, 12, 4}},
                                      {{9.5, 5.5, 0}, {10.5, 6.5, 3}},
                                      {{6, 2.5, 0}, {8, 3.5, 1.5}}};
    for (int i = 0; i < US_COUNT(names); i++) {
        read_export(names[i]);
        double ramp = 2 * sqrt(45), balcony = 16;
        assert_near(solid_area((us_bounds){{1, 2, 0}, {3, 8, 3}}), ramp, 1e-3);
        assert_near(solid_area((us_bounds){{1, 8, 3}, {7, 12, 3}}), balcony, 1e-3);
        assert_near(solid_area(everywhere), expect_boxes(boxes, US_COUNT(boxes)) + ramp + balcony,
                    1e-2);
        assert_int_equal(scene->marker_count, 4);
        expect_marker(0, US_MARKER_START, 5, 1, 0.2);
        expect_marker(1, US_DOOR, 14, 6, 2);
        expect_shape(1, (us_bounds){{13.9, 5, 0}, {14.1, 7, 4}});
        expect_marker(2, US_FIND_KEY, 6, 11, 3.2);
        expect_marker(3, US_FIND_TARGET, 18, 10, 0.2);
        assert_string_equal(scene->locks[scene->markers[1].lock].text, "red");
    }
}

TEST(places_stay_in_the_file_s_own_units_and_axes) {
    read_export("yard.fbx");
    require(scene->metres == 0.01 && scene->up == US_UP_Y);
    assert_near(scene->markers[0].at[0], 500, 1e-3);
    read_export("yard.dae");
    require(scene->metres == 1 && scene->up == US_UP_Z);
}

TEST(properties_empties_and_instanced_collections_are_read) {
    static const us_bounds boxes[] = {{{0, 0, -0.5}, {10, 10, 0}},
                                      {{2.75, 4.75, 0}, {3.25, 5.25, 2}},
                                      {{6.75, 5.75, 0}, {7.25, 6.25, 2}}};
    for (int i = 0; i < 2; i++) {
        read_export(i ? "props.fbx" : "props.glb");
        assert_near(solid_area(everywhere), expect_boxes(boxes, US_COUNT(boxes)), 1e-2);
        assert_int_equal(scene->marker_count, 4);
        expect_marker(0, US_FIND_EXIT, 9, 1, 0);
        expect_marker(1, US_MARKER_LADDER, 5, 9, 1.5);
        expect_shape(1, (us_bounds){{4.6, 8.9, 0}, {5.4, 9.1, 3}});
        expect_marker(2, US_FIND_TARGET, 9, 8, 0.25);
        expect_marker(3, US_MARKER_START, 1, 1, 0);
    }
}

TEST(every_spelling_of_obj_gives_the_same_faces) {
    static const char *const texts[] = {
        "v 0 0 0\nv 3 0 0\nv 3 0 2\nv 2 0 2\nv 2 0 1\nv 0 0 1\nf 1 2 5\nf 1 5 6\nf 2 3 4 5\n",
        "v 3 0 2\nv 2 0 2\nv 2 0 1\nv 0 0 1\nv 0 0 0\nv 3 0 0\nvt 0 0\nf 1/1/1 2//1 3/1 \\\n4 5 6",
        "# a\r\nV\t0 0 0 1 1 1 # b\r\nv 3,0 0 0\r\nv 3e0 0 2.\r\nv +2 0 2\r\nv 2 -0 1\r\nv 0 0 "
        "1\r\n"
        "v nan nan nan\r\nl 1 2\r\nf 1 2\r\ns off\r\nusemtl a\r\n  f -7 -6 -5 -4 -3 -2 # c\r\n"};
    for (int i = 0; i < US_COUNT(texts); i++) {
        require(read_obj(texts[i], NULL));
        assert_near(solid_area((us_bounds){{0, -2, 0}, {3, 0, 0}}), 4, 1e-6);
        assert_int_equal(scene->vertex_count, 6);
    }
}

TEST(a_group_is_one_object_under_its_blender_name) {
    require(read_obj("# Blender 3.4.1\nv 0 0 0\nv 9 0 0\nv 0 0 9\nv 1 1 1\nv 1.5 1 1\nv 1 1 1.5\n"
                     "g Floor_Plane\nf 1 2 3\ng Goal_Cube.001\nf 4 5 6\ng Goal_Cube.001\nf 6 5 4\n",
                     NULL));
    require(scene->marker_count == 1 && scene->triangle_count == 1);
    expect_marker(0, US_FIND_TARGET, 1.25, -1.25, 1);
}

/* Against the shoelace formula. */
TEST(a_concave_face_is_covered_once) {
    us_random random = {1};
    for (int round = 0; round < 200; round++) {
        int count = 4 + round % 20;
        double x[24], z[24], area = 0;
        us_text text = {0};
        for (int i = 0; i < count; i++) {
            double radius = 1 + 9 * us_random_unit(&random), angle = 2 * M_PI * i / count;
            x[i] = radius * cos(angle);
            z[i] = radius * sin(round % 2 ? angle : -angle);
            us_text_print(&text, "v %f 0 %f\n", x[i], z[i]);
        }
        us_text_put(&text, "f");
        for (int i = 0; i < count; i++) {
            area += (x[i] * z[(i + 1) % count] - z[i] * x[(i + 1) % count]) / 2;
            us_text_print(&text, " %d", i + 1);
        }
        require(read_obj(us_text_string(&text), NULL));
        assert_near(solid_area(everywhere), fabs(area), 1e-3);
        us_text_free(&text);
    }
}

TEST(a_scene_far_from_its_origin_keeps_its_millimetres) {
    require(read_obj(
        "v 500000.001 0 4000000\nv 500009 0 4000000\nv 500000 0 4000009.002\nf 1 2 3\n", NULL));
    double first[3], last[3];
    us_scene_vertex(scene, 0, first);
    us_scene_vertex(scene, 2, last);
    assert_near(first[0], 500000.001, 1e-5);
    assert_near(last[2], 4000009.002, 1e-5);
}

TEST(names_give_roles_but_not_to_parts_of_buildings) {
    static const struct {
        const char *name;
        int32_t kind; /* -1 for a solid, and -2 for what is left out. */
    } cases[] = {{"PlayerStart", US_MARKER_START},
                 {"start.001", US_MARKER_START},
                 {"SM_Goal_02", US_FIND_TARGET},
                 {"kit:target_well", US_FIND_TARGET},
                 {"Exit (2)", US_FIND_EXIT},
                 {"Coin-col", US_FIND_PICKUP},
                 {"key_red", US_FIND_KEY},
                 {"Ladder_North", US_MARKER_LADDER},
                 {"Exit_Sign", -1},
                 {"Door_Frame", -1},
                 {"Key_Light", -1},
                 {"Keyboard", -1},
                 {"Starter", -1},
                 {"Column_col", -1},
                 {"Rock_LOD0", -1},
                 {"Rock_LOD1", -2},
                 {"ignore_fog", -2},
                 {"SkyDome", -2},
                 {"Door", -2},
                 {"enemy_orc", -2}};
    for (int i = 0; i < US_COUNT(cases); i++) {
        require(BOXES(NULL, CUBE(cases[i].name, 5)));
        int32_t kind = scene->marker_count           ? scene->markers[0].kind
                       : scene->triangle_count == 24 ? -1
                                                     : -2;
        if (kind != cases[i].kind || (kind >= 0 && scene->triangle_count != 12))
            fail_msg("%s is of kind %d", cases[i].name, kind);
    }
}

TEST(a_large_mesh_with_a_marker_s_word_stays_solid_unless_chosen) {
    const box ramp = {"Exit_Ramp", {5, 0, 5}, {6, 1, 2}};
    require(BOXES(NULL, ramp) && scene->marker_count == 0 && scene->triangle_count == 24);
    assert_says(said, "stay solid: \"Exit_Ramp\"");
    require(BOXES("{\"objects\": {\"Exit_Ramp\": \"exit\"}}", ramp));
    expect_marker(0, US_FIND_EXIT, 8, -6, 0.5);
}

TEST(a_marker_that_is_the_only_floor_at_its_place_is_stood_on) {
    require(BOXES(NULL, {"Goal", {20, -1, 0}, {3, 1, 3}}, {"Exit", {5, -1.2, 5}, {2, 2, 2}}));
    assert_int_equal(scene->triangle_count, 24);
    expect_marker(0, US_FIND_EXIT, 6, -6, 0);
    expect_marker(1, US_FIND_TARGET, 21.5, -1.5, 0);
}

TEST(targets_are_numbered_by_name) {
    require(BOXES(NULL, CUBE("target_10", 1), CUBE("target_2", 3), CUBE("target_1", 5)));
    for (size_t i = 0; i < 3; i++)
        expect_marker(i, US_FIND_TARGET, 5.5 - 2.0 * (double)i, -5.5, 0.5);
}

TEST(teleporters_go_in_pairs) {
    require(
        BOXES(NULL, CUBE("teleporter_a", 1), CUBE("teleporter_b", 3), CUBE("teleporter_a.001", 5)));
    assert_int_equal(scene->marker_count, 2);
    assert_string_equal(scene->markers[0].name, scene->markers[1].name);
    assert_says(said, "lead nowhere: \"teleporter_b\"");
}

TEST(a_collision_mesh_replaces_only_the_copy_that_it_lies_on) {
    require(BOXES(NULL, {"Crate", {1, 0, 1}, {2, 2, 2}}, {"Crate.001", {9, 0, 1}, {2, 2, 2}},
                  {"UCX_Crate_00", {9, 0, 1}, {1, 1, 1}}));
    assert_near(solid_area((us_bounds){{1, -3, 0}, {3, -1, 2}}), 24, 1e-6);
    assert_near(solid_area((us_bounds){{9, -3, 0}, {11, -1, 2}}), 6, 1e-6);
}

TEST(where_godot_s_suffixes_mark_most_of_a_scene_the_rest_is_passed_through) {
    const box floor = {"Floor-col", {-5, -2, -5}, {30, 1, 30}};
    require(BOXES(NULL, floor, CUBE("Bush", 5)) && scene->triangle_count == 12);
    assert_says(said, "\"Ground\", \"Bush\"");
    require(BOXES("{\"objects\": {\"Bush\": \"wall\"}}", floor, CUBE("Bush", 5)));
    assert_int_equal(scene->triangle_count, 24);
}

TEST(a_sky_and_a_far_object_are_left_out_and_a_tall_hall_is_not) {
    require(BOXES(NULL, {"Cube", {-4000, -4000, -4000}, {8000, 8000, 8000}}, CUBE("Lost", 9e4)));
    assert_int_equal(scene->triangle_count, 12);
    assert_says(said, "a sky of 8000 units across was left out, from: \"Cube\"");
    assert_says(said, "(90000.5, 0.5, 5.5), were left out, from: \"Lost\"");
    require(BOXES(NULL, {"Hall", {-300, -1, -300}, {600, 600, 600}}));
    assert_int_equal(scene->triangle_count, 24);
}

TEST(a_stray_vertex_and_a_nan_are_named) {
    require(!read_obj("o Yard\nv 0 0 0\nv 9 0 0\nv 9 0 9\nv 7e5 0 3\nf 1 2 3\nf 2 3 4\n", NULL));
    assert_says(said, "a stray vertex at (700000, 0, 3) pulls faces of \"Yard\"");
    const box rock = {"Rock", {NAN, 0, 0}, {1, 1, 1}};
    require(!BOXES(NULL, rock));
    assert_says(said, "\"Rock\" has a vertex that is NaN");
    require(BOXES("{\"objects\": {\"Rock\": \"ignore\"}}", rock) && scene->vertex_count == 8);
}

RUN_TESTS(T(blender_s_five_formats_give_the_same_scene),
          T(places_stay_in_the_file_s_own_units_and_axes),
          T(properties_empties_and_instanced_collections_are_read),
          T(every_spelling_of_obj_gives_the_same_faces), T(a_concave_face_is_covered_once),
          T(a_scene_far_from_its_origin_keeps_its_millimetres),
          T(names_give_roles_but_not_to_parts_of_buildings),
          T(a_large_mesh_with_a_marker_s_word_stays_solid_unless_chosen),
          T(a_group_is_one_object_under_its_blender_name),
          T(a_marker_that_is_the_only_floor_at_its_place_is_stood_on),
          T(targets_are_numbered_by_name), T(teleporters_go_in_pairs),
          T(a_collision_mesh_replaces_only_the_copy_that_it_lies_on),
          T(where_godot_s_suffixes_mark_most_of_a_scene_the_rest_is_passed_through),
          T(a_sky_and_a_far_object_are_left_out_and_a_tall_hall_is_not),
          T(a_stray_vertex_and_a_nan_are_named))
