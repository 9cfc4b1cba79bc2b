#include "support/support.h"

#include "lab/dataset/checks/resolution.h"
#include "lab/styles/measures/features.h"

static const us_skeleton *skeleton_of(const us_level *level) {
    const us_skeleton *skeleton = us_skeleton_create(level, &fixtures, NULL);
    require(skeleton);
    return skeleton;
}

TEST(a_corridor_has_points_along_its_axis_and_critical_ends) {
    const us_skeleton *skeleton = skeleton_of(level_of("......"));
    const double xs[] = {0.5, 1, 2, 3, 4, 5, 5.5};
    const int groups[] = {0, 0, -1, -1, -1, 1, 1};
    assert_int_equal(skeleton->point_count, 7);
    for (int i = 0; i < 7; i++) {
        assert_near(skeleton->points[i].x, xs[i], 1e-12);
        assert_near(skeleton->points[i].y, 0.5, 1e-12);
        assert_int_equal(skeleton->group[i], groups[i]);
    }
}

TEST(the_skeleton_is_the_one_that_scipy_gives) {
    const json_t *expected = reference("museum"), *points = json_object_get(expected, "points");
    const us_skeleton *skeleton = skeleton_of(example_level("museum"));
    assert_int_equal(skeleton->point_count, json_array_size(points));
    for (int i = 0; i < skeleton->point_count; i++) {
        assert_near(skeleton->points[i].x, number_at(points, i, 0), 1e-4);
        assert_near(skeleton->points[i].y, number_at(points, i, 1), 1e-4);
    }
    assert_int_equal(skeleton->critical_count,
                     json_integer_value(json_object_get(expected, "critical")));
    assert_int_equal(skeleton->group_count,
                     json_integer_value(json_object_get(expected, "groups")));
}

TEST(a_cell_stands_for_the_nearest_point_that_no_wall_hides) {
    /* Along the thin wall, the corridor's axis is nearer than the room's. */
    const us_level *level = level_of("............./############./............./............./"
                                     "............./............./............./............./"
                                     "............./.............");
    const us_skeleton *skeleton = skeleton_of(level);
    us_random random = {6};
    int passed_over = 0;
    for (int round = 0; round < 300; round++) {
        us_cell cell = random_floor(&random, level);
        us_vec eye = us_cell_centre(cell);
        us_point chosen =
            skeleton->points[us_skeleton_point_for(skeleton, us_raised(us_cell_centre(cell), 0))];
        assert_false(
            segment_meets_wall(&level->grid, eye, (us_vec){(float)chosen.x, (float)chosen.y}, 0));
        for (int i = 0; i < skeleton->point_count; i++) {
            us_point p = skeleton->points[i];
            if (hypot(p.x - eye.x, p.y - eye.y) > hypot(chosen.x - eye.x, chosen.y - eye.y) - 1e-6)
                continue;
            assert_true(
                segment_meets_wall(&level->grid, eye, (us_vec){(float)p.x, (float)p.y}, 1e-6));
            passed_over++;
        }
    }
    assert_true(passed_over > 0);
}

TEST(the_nine_measures_match_a_hand_count) {
    /* Without its immediate repeat the path is 1 2 3 2 4 1: point 2 returns after 2, point 1
     * after 5. */
    const int points[] = {1, 2, 2, 3, 2, 4, 1};
    us_measures m;
    require(us_measure_points(skeleton_of(level_of("......")), points, 7, 14, true, &m, NULL));
    const double expected[] = {
        [US_REPEAT_GAP] = 3.5,     [US_SPEED] = 6. / 14,     [US_TIME] = 14,
        [US_DISTANCE] = 6,         [US_ALL_FOUND] = 1,       [US_BACKTRACKS] = 1,
        [US_GROUPS_COVERED] = 0.5, [US_NEW_GROUND] = 4. / 7, [US_POINTS_COVERED] = 4. / 7};
    for (int i = 0; i < US_THESIS_MEASURES; i++)
        assert_near(m.of[i], expected[i], 1e-12);
}

TEST(a_run_of_one_sample_has_finite_measures_but_no_repeat_gap) {
    us_path path = path_of((double[]){3, 0.5, 0.5}, 1);
    us_measures m;
    require(us_measure_path(skeleton_of(level_of(".")), &path, (us_sampling){US_BY_DISTANCE, 1},
                            false, &m, NULL));
    for (int i = 0; i < US_THESIS_MEASURES; i++)
        assert_int_equal(isfinite(m.of[i]) != 0, i != US_REPEAT_GAP);
}

static us_measure_list list_of(const char *text) {
    us_feature_choice choice;
    require(us_feature_choice_parse(&choice, text, &fixtures, NULL));
    return us_measure_list_of(&choice, true);
}

TEST(features_span_one_and_a_missing_gap_lies_beyond_the_rest) {
    us_measures runs[] = {{{[US_REPEAT_GAP] = 4, [US_TIME] = 10, [US_ALL_FOUND] = 1}},
                          {{[US_REPEAT_GAP] = 8, [US_TIME] = 20, [US_ALL_FOUND] = 1}},
                          {{[US_REPEAT_GAP] = NAN, [US_TIME] = 60, [US_ALL_FOUND] = 1}}};
    us_measure_list full = list_of("full"), other = list_of("time=3, Speed");
    us_norm norm = us_norm_of(&full, runs, 3, 1);
    /* The gaps become 4, 8 and 10. */
    us_measures last = us_features(&norm, &full, &runs[2]);
    assert_near(last.of[US_REPEAT_GAP], (10 - 22. / 3) / 6, 1e-12);
    assert_near(last.of[US_TIME], 30. / 50, 1e-12);
    assert_near(last.of[US_ALL_FOUND], 0, 0);
    assert_near(us_features(&norm, &full, &(us_measures){0}).of[US_ALL_FOUND], -1, 0);
    assert_near(us_features(&norm, &other, &runs[2]).of[US_TIME], 3 * 30. / 50, 1e-12);
    assert_near(us_features(&norm, &other, &runs[2]).of[US_REPEAT_GAP], 0, 0);
}

TEST(the_feature_sets_have_nine_five_and_three_measures) {
    const char *const sets[] = {"full", "partial", "custom_a", "full,height,time=0,kills"};
    const int sizes[] = {9, 5, 3, 12};
    for (int set = 0; set < US_COUNT(sets); set++) {
        us_measure_list list = list_of(sets[set]);
        int size = 0;
        for (int m = 0; m < list.count; m++)
            size += list.weights[m] > 0;
        assert_int_equal(size, sizes[set]);
    }
}

TEST(bots_are_coarsened_as_the_people_were_recorded) {
    us_run steady = {.path = path_of((double[]){0, 0.5, 0.5, 1, 2.5, 0.5, 2, 3.5, 0.5}, 3)};
    us_run uneven = {.path = path_of((double[]){0, 0.5, 0.5, 1.7, 1.2, 0.5, 2, 3.5, 0.5}, 3)};
    us_resolution resolution;
    require(us_resolution_of(&uneven, 1, &resolution, NULL));
    assert_true(resolution.interval == 0 && !resolution.whole_cells);
    require(us_resolution_of(&steady, 1, &resolution, NULL));
    us_path coarse = {0};
    require(us_resolution_apply(resolution, &uneven.path, &coarse, NULL));
    assert_int_equal(coarse.count, 3);
    assert_near(coarse.samples[1].t, 1, 1e-9);
    assert_near(coarse.samples[1].at.x, 0.5, 0);
    us_path_free(&coarse);
}

RUN_TESTS(T(a_corridor_has_points_along_its_axis_and_critical_ends),
          T(the_skeleton_is_the_one_that_scipy_gives),
          T(a_cell_stands_for_the_nearest_point_that_no_wall_hides),
          T(the_nine_measures_match_a_hand_count),
          T(a_run_of_one_sample_has_finite_measures_but_no_repeat_gap),
          T(features_span_one_and_a_missing_gap_lies_beyond_the_rest),
          T(the_feature_sets_have_nine_five_and_three_measures),
          T(bots_are_coarsened_as_the_people_were_recorded))
