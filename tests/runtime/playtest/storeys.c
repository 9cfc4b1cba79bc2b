/* explore and the playtest, where floors lie over each other. */
#include "support/scenes.h"
#include "support/walks.h"

#include "runtime/playtest/explore/sight.h"
#include "runtime/playtest/explore/view.h"
#include "runtime/playtest/stages.h"

static us_explore_rules rules_of(const us_level *level) {
    us_explore_rules rules = us_explore_defaults();
    require(us_level_apply_rules(level, &rules, NULL));
    return rules;
}

/* Whether a player at the start, who looks all round, has the target in sight. Its floor is in
 * their view just then. */
static bool sees_target(built_scene *s, double x, double y, double z) {
    add_marker(s, US_FIND_TARGET, x, y, z);
    const us_level *level = baked(s);
    s->scene.marker_count--;
    us_explore_rules rules = rules_of(level);
    rules.field_of_view = 360;
    us_explore_match *match = us_explore()->create(&rules, level, 1, NULL);
    require(match);
    us_explore()->senses[US_EXPLORE_VIEW].ask(match, 0, NULL);
    us_list view = us_explore()->senses[US_EXPLORE_FLOORS].ask(match, 0, NULL);
    bool in_sight = match->in_sight_count > 0, in_view = false;
    for (int i = 0; i < view.count; i++)
        in_view |= ((const us_explore_floor *)view.items)[i].number == level->targets[0].floor;
    assert_int_equal(in_view, in_sight);
    us_explore()->destroy(match);
    return in_sight;
}

TEST(sight_goes_over_a_low_wall_and_not_a_high_one) {
    for (int high = 0; high < 2; high++) {
        built_scene *s = new_scene();
        add_box(s, 0, 20, -0.2f, 0, 0, 6);
        /* Halfway, the line from an eye at 1.6 to a middle at 0.9 is at 1.25. */
        add_box(s, 8.9f, 9.1f, 0, high ? 1.3f : 1.2f, 0, 6);
        add_marker(s, US_MARKER_START, 1, 0, 3);
        assert_int_equal(sees_target(s, 17, 0, 3), !high);
    }
}

TEST(sight_goes_down_from_a_balcony_and_never_through_a_floor) {
    built_scene *s = new_scene();
    add_box(s, 0, 20, -0.2f, 0, 0, 6);
    add_quad(s, (float[]){0, 3, 0, 5, 3, 0, 5, 3, 6, 0, 3, 6});
    add_marker(s, US_MARKER_START, 3, 3, 3);
    /* The line over the edge falls 1.6 in 2, and so is at 0.9 by x = 7.6. */
    assert_true(sees_target(s, 8.4, 0, 3));
    assert_false(sees_target(s, 7, 0, 3));
    assert_false(sees_target(s, 3, 0, 3));
    s->markers[0].at[1] = 0;
    assert_false(sees_target(s, 3, 3, 3));
    assert_false(sees_target(s, 1, 3, 3));
}

TEST(a_target_is_not_taken_through_a_floor_or_over_a_railing) {
    built_scene *s = two_storeys();
    add_box(s, 1.6f, 1.7f, 0, 1, 4, 8);
    add_marker(s, US_FIND_TARGET, 1, 3, 6);
    add_marker(s, US_FIND_TARGET, 2.4, 0, 6);
    add_marker(s, US_FIND_TARGET, 1, 0, 4.6);
    const us_level *level = baked(s);
    us_explore_rules rules = rules_of(level);
    rules.reach = 5;
    rules.field_of_view = 360;
    us_explore_match *match = us_explore()->create(&rules, level, 1, NULL);
    require(match);
    for (int i = 0; i < 3; i++)
        assert_int_equal(match->visit.found_at[i] == 0,
                         level->targets[i].floor == floor_at(level, 1, 0, 4.6));
    us_explore()->destroy(match);
}

TEST(a_camera_above_sees_through_walls_but_takes_nothing_through_them) {
    us_explore_rules rules = us_explore_defaults();
    rules.sight_rule = US_SIGHT_WINDOW;
    rules.sight = rules.reach = 3;
    us_explore_match *match =
        us_explore()->create(&rules, level_of("S#T.T/.#.../.#.../...T."), 1, NULL);
    require(match);
    assert_int_equal(match->in_sight_count, 2);
    assert_int_equal(us_visit_finds(&match->visit), 0);
    us_explore_look(match);
    assert_int_equal(us_floor_set_count(&match->viewed), 13);
    us_explore()->destroy(match);
}

static const us_playtest_summary *play(const us_level *level, int runs, us_playtest **test) {
    us_playtest_settings settings = us_playtest_defaults();
    settings.runs = runs;
    us_error error;
    if (!(*test = us_playtest_create(level, NULL, &settings, &error)))
        fail_msg("%s", error.message);
    require(us_playtest_step(*test, runs));
    return us_playtest_result(*test);
}

static double share_that_finish(const us_level *level) {
    us_playtest *test;
    double share = play(level, 12, &test)->figures->finish.share;
    us_playtest_free(test);
    return share;
}

TEST(personas_take_every_kind_of_link_in_a_scene) {
    for (int kind = 0; kind < 5; kind++) {
        const float heights[] = {-3, 1, 0, 5, 0}, gaps[] = {0, 0, 1.5f, 0, 6};
        built_scene *s = new_scene();
        s->scene.body.jump = kind == 1;
        s->scene.body.leap = kind == 2 ? 2 : 0;
        add_box(s, 0, 8, -9, 0, 0, 6);
        add_box(s, 8 + gaps[kind], 20, -9, heights[kind], 0, 6);
        add_marker(s, US_MARKER_START, 1, 0, 3);
        add_marker(s, US_FIND_TARGET, 19, heights[kind], 3);
        if (kind == 3) {
            add_box(s, 7.9f, 8, 0, 5, 1, 1.6f);
            make_marker(s, US_MARKER_LADDER);
        }
        for (int end = 0; kind == 4 && end < 2; end++)
            add_marker(s, US_MARKER_TELEPORTER, end ? 15 : 6, 0, 1);
        assert_near(share_that_finish(baked(s)), 1, 0);
    }
}

TEST(personas_take_every_fitting_of_a_relief_freely_and_on_a_grid) {
    const char *const reliefs[] = {"heights/00033300",
                                   "heights/0000cccc/ladder 3 0 1 1",
                                   "heights/00008888/platform 3 0 1 1 0 8",
                                   "gate 3 0 1 1 1 3",
                                   "crawl 2 0 2 1/water 5 0 2 1",
                                   "heights/0000z000/teleporter 3 0 1 1 5 0"};
    for (int i = 0; i < 2 * US_COUNT(reliefs); i++) {
        char lines[80] = "S......T/";
        const us_level *level = keep_level(relief_of(strncat(lines, reliefs[i / 2], 70), NULL));
        us_explore_rules rules = us_explore_defaults();
        rules.move = i % 2 ? US_MOVE_GRID : US_MOVE_FREE;
        us_playtest_settings settings = us_playtest_defaults();
        settings.game_rules = &rules;
        us_cast *cast = us_cast_create(&rules, NULL);
        us_playtest *test = us_playtest_create(level, cast, &settings, NULL);
        require(us_playtest_step(test, 20));
        assert_int_equal(100 * i + test->result.figures->finish.arrived, 100 * i + 20);
        us_playtest_free(test);
        us_cast_free(cast);
    }
    assert_near(share_that_finish(keep_level(relief_of("S......T/heights/00009999", NULL))), 0, 0);
}

TEST(a_wide_persona_jumps_onto_a_ledge_of_a_relief) {
    const us_level *level = keep_level(relief_of("S......T/heights/00002222", NULL));
    us_explore_rules rules = us_explore_defaults();
    rules.radius = 0.5f;
    us_playtest_settings settings = us_playtest_defaults();
    settings.game_rules = &rules;
    us_playtest *test = us_playtest_create(level, NULL, &settings, NULL);
    require(us_playtest_step(test, 5));
    assert_int_equal(test->result.figures->finish.arrived, 5);
    us_playtest_free(test);
}

TEST(a_locked_door_upstairs_needs_its_key_and_leaves_the_floor_below_open) {
    built_scene *s = two_storeys();
    s->scene.body.drop = 0;
    add_box(s, 4, 4.1f, 3, 5, 2, 8);
    make_marker(s, US_DOOR);
    add_marker(s, US_FIND_TARGET, 1, 3, 6);
    us_playtest *test;
    const us_playtest_summary *result = play(baked(s), 4, &test);
    assert_false(result->can_be_finished);
    assert_string_equal(
        result->warnings[0],
        "Nobody can finish: target 1 at (1.0, 3.0, 6.0) lies behind a door that cannot be opened, "
        "at (4.0, 3.0, 6.0). Its key is not on this level.");
    us_playtest_free(test);
    add_marker(s, US_FIND_KEY, 11, 0, 7);
    assert_near(share_that_finish(baked(s)), 1, 0);
}

TEST(the_warning_of_a_target_out_of_reach_says_how_near_players_get) {
    built_scene *s = two_storeys();
    add_box(s, 15, 18, 2.8f, 3, 4, 8);
    add_marker(s, US_FIND_TARGET, 17, 3, 6);
    us_playtest *test = us_playtest_create(baked(s), NULL, NULL, NULL);
    require(test);
    assert_non_null(strstr(test->result.warnings[0], "no nearer than (11.6, 3.0, 6.0)"));
    us_playtest_free(test);
}

TEST(heat_and_findings_lie_on_their_own_storey) {
    built_scene *s = two_storeys();
    add_marker(s, US_FIND_TARGET, 11, 0, 6);
    const us_level *level = baked(s);
    us_playtest *test;
    const us_playtest_summary *result = play(level, 60, &test);
    int below = us_tile_of(test->tiling, floor_at(level, 1, 0, 6)),
        above = us_tile_of(test->tiling, floor_at(level, 1, 3, 6));
    assert_int_equal(result->heat->storeys, 2);
    assert_int_equal(above - below, result->heat->columns * result->heat->rows);
    assert_true(result->heat->passed[below] == 60 && result->heat->passed[above] < 6);
    require(result->finding_count > 0);
    assert_int_equal(result->findings[0]->kind, US_FINDING_UNSEEN);
    assert_int_equal(result->findings[0]->storey, 1);
    assert_non_null(strstr(result->findings[0]->sentence, ", 3.0, "));
    us_playtest_free(test);
}

TEST(bots_in_a_pit_are_trapped_and_not_lost_unless_a_ladder_leads_out) {
    for (int ladder = 0; ladder < 2; ladder++) {
        built_scene *s = new_scene();
        add_box(s, 0, 12, -9, 0, 0, 4);
        add_box(s, 12, 16, -9, 0, 0, 4);
        add_box(s, 0, 6, -9, -3, 4, 10);
        add_box(s, 11, 11.2f, 0, 2.5f, 0, 4);
        make_marker(s, US_DOOR);
        add_marker(s, US_MARKER_START, 1, 0, 2);
        add_marker(s, US_FIND_KEY, 3, -3, 9);
        add_marker(s, US_FIND_TARGET, 15, 0, 2);
        if (ladder) {
            add_box(s, 2, 2.6f, -3, 0, 4, 4.1f);
            make_marker(s, US_MARKER_LADDER);
        }
        const us_level *level = baked(s);
        us_explore_rules rules = rules_of(level);
        /* With the ladder, time runs out while bots are in the pit. */
        rules.time_limit = ladder ? 8 : 120;
        us_playtest_settings settings = us_playtest_defaults();
        settings.game_rules = &rules;
        us_playtest *test = us_playtest_create(level, NULL, &settings, NULL);
        require(us_playtest_step(test, 20));
        int trapped = 0, lost = 0;
        for (int i = 0; i < test->result.finding_count; i++) {
            const us_finding *finding = test->result.findings[i];
            trapped += finding->kind == US_FINDING_TRAPPED ? finding->runs : 0;
            lost += finding->kind == US_FINDING_LOST;
        }
        assert_true(test->result.figures->finish.arrived < 20);
        assert_int_equal(trapped, ladder ? 0 : 20);
        assert_int_equal(lost, 0);
        assert_true(ladder || strstr(test->result.findings[0]->sentence, ", -3.0, "));
        us_playtest_free(test);
    }
}

TEST(a_scene_plays_alike_in_any_units_and_at_any_cell_size) {
    double medians[3];
    for (int i = 0; i < 3; i++) {
        built_scene *s = two_storeys();
        add_marker(s, US_FIND_TARGET, 1, 3, 6);
        float scale = i == 1 ? 1000 : 1;
        for (int k = 0; k < 3 * s->scene.vertex_count; k++)
            s->vertices[k] *= scale;
        for (int k = 0; k < 6; k++)
            s->markers[k / 3].at[k % 3] *= scale;
        s->scene.body = us_body_rules_scaled(s->scene.body, scale);
        s->scene.cell_size = i == 2 ? 0.12f : 0;
        us_playtest *test;
        medians[i] = play(baked(s), 250, &test)->figures->finish.by[US_HALF];
        us_playtest_free(test);
    }
    assert_near(medians[1], medians[0], 0);
    assert_near(medians[2], medians[0], 0.2 * medians[0]);
}

TEST(rules_that_a_level_was_not_made_for_are_refused) {
    built_scene *s = two_storeys();
    add_marker(s, US_FIND_TARGET, 1, 3, 6);
    const us_level *level = baked(s);
    us_explore_rules rules = rules_of(level), in_cells = us_rules_in_cells(level, rules);
    us_error error;
    assert_near(in_cells.speed, 25, 1e-4);
    assert_true(us_explore_check(level, &rules, NULL) && us_explore_check(level, &in_cells, NULL));
    rules.speed = 3;
    rules.jump = 1;
    assert_true(us_level_apply_rules(level, &rules, NULL) && rules.speed == 3 && rules.jump == 0);
    rules.jump = 1;
    assert_false(us_explore_check(level, &rules, &error));
    assert_says(error, "\"jump\"");
}

RUN_TESTS(T(sight_goes_over_a_low_wall_and_not_a_high_one),
          T(sight_goes_down_from_a_balcony_and_never_through_a_floor),
          T(a_target_is_not_taken_through_a_floor_or_over_a_railing),
          T(a_camera_above_sees_through_walls_but_takes_nothing_through_them),
          T(personas_take_every_kind_of_link_in_a_scene),
          T(personas_take_every_fitting_of_a_relief_freely_and_on_a_grid),
          T(a_wide_persona_jumps_onto_a_ledge_of_a_relief),
          T(a_locked_door_upstairs_needs_its_key_and_leaves_the_floor_below_open),
          T(the_warning_of_a_target_out_of_reach_says_how_near_players_get),
          T(heat_and_findings_lie_on_their_own_storey),
          T(bots_in_a_pit_are_trapped_and_not_lost_unless_a_ladder_leads_out),
          T(a_scene_plays_alike_in_any_units_and_at_any_cell_size),
          T(rules_that_a_level_was_not_made_for_are_refused))
