#include "support/support.h"

#include "runtime/playtest/figures/figures.h"
#include "runtime/playtest/outcome.h"

/* Under the usual rules, but for the way of moving. */
static const us_tiling *tiling_of(const char *rows, int move) {
    us_explore_rules *rules = US_NEW(&fixtures, us_explore_rules, 1, NULL);
    us_reach *reach = US_NEW(&fixtures, us_reach, 1, NULL);
    const us_level *level = level_of(rows);
    require(rules && reach);
    *rules = us_explore_defaults();
    rules->move = move;
    rules->time_limit = 60;
    require(us_reach_find(reach, level, rules, 0, &fixtures, NULL));
    return us_tiling_create(level, rules, reach, &fixtures, NULL);
}

TEST(share_intervals_are_wilsons) {
    /* Newcombe, "Two-sided confidence intervals for the single proportion", table II. */
    assert_near(us_share_interval(81, 263).low, 0.2553, 1e-4);
    assert_near(us_share_interval(81, 263).high, 0.3662, 1e-4);
    assert_near(us_share_interval(0, 20).low, 0, 0);
    assert_near(us_share_interval(0, 20).high, 0.1611, 1e-4);
    assert_near(us_student_bound(3, 1), 3.182, 0.01);
    assert_near(us_student_bound(30, 1), 2.042, 0.001);
    assert_near(us_student_bound(30, 5), 2.750, 0.001);
}

TEST(unfinished_runs_count_against_the_milestones) {
    us_tally *tally = us_tally_create(tiling_of("ST.T#...", US_MOVE_GRID), 4, &fixtures, NULL);
    const float found_at[4][2] = {{1, 30}, {2, 10}, {3, 20}, {4, INFINITY}};
    for (int i = 0; i < 4; i++) {
        us_path path =
            path_of((double[]){100, 0.5, 0.5, i < 3 ? 100 + found_at[i][1] : 160, 1.5, 0.5}, 2);
        us_tally_add(tally, &(us_tallied_run){i & 1, &path, i < 3, found_at[i]});
    }
    const us_figures *figures = us_figures_update(tally);
    assert_near(figures->finish.share, 0.75, 0);
    assert_memory_equal(figures->finish.by, ((double[]){10, 20, 30, INFINITY}),
                        sizeof figures->finish.by);
    assert_near(figures->finish.mean, 30, 1e-9);
    assert_near(figures->targets[0].by[US_HALF], 2, 0);
    assert_int_equal(figures->hardest, 1);
    assert_false(figures->clearly_hardest);
    assert_near(figures->seldom_visited, 0.5, 0);
    us_arrivals odd = us_arrivals_of(tally, 1, US_THE_FINISH);
    assert_true(odd.runs == 2 && odd.arrived == 1);
}

TEST(heat_counts_a_run_once_in_a_cell_and_all_its_time) {
    us_heat heat;
    require(us_heat_create(&heat, tiling_of("S..T#.", US_MOVE_GRID), &fixtures, NULL));
    us_path path = path_of((double[]){0, 0.5, 0.5, 5, 1.5, 0.5, 6, 0.5, 0.5, 9, 3.5, 0.5}, 4);
    us_heat_add(&heat, &path);
    assert_memory_equal(heat.passed, ((int[]){1, 1, 1, 1, 0, 0}), 6 * sizeof(int));
    assert_memory_equal(heat.seconds, ((double[]){6, 2, 1, 0, 0, 0}), 6 * sizeof(double));
}

TEST(heat_in_free_movement_spreads_but_not_through_walls) {
    us_heat heat;
    /* On a level this long, a run passes all within a quarter of the span of 6. */
    const us_tiling *tiling = tiling_of("S.#................................T/"
                                        ".#................................../"
                                        "....................................",
                                        US_MOVE_FREE);
    require(us_heat_create(&heat, tiling, &fixtures, NULL));
    us_path path = path_of((double[]){0, 1.5, 0.5, 4, 1.5, 0.5}, 2);
    us_heat_add(&heat, &path);
    for (int tile = 0; tile < tiling->count; tile++)
        assert_int_equal(heat.passed[tile], tile < 2);
    assert_near(heat.seconds[0] + heat.seconds[1], 4, 1e-9);
}

/* A walk east at 2 cells a second, sampled each second, that ends at `last_x`. */
static bool outcome_of(const char *rows, double last_x, us_ending ending, float *found_at) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 2;
    rules.reach = 0.5f;
    us_run run = {
        .ending = ending,
        .path = path_of((double[]){0, 0.4, 0.5, 1, 2.4, 0.5, 2, 4.4, 0.5, 3, last_x, 0.5}, 4)};
    return us_run_outcome(level_of(rows), &rules, &run, found_at);
}

TEST(finding_allows_for_what_happens_between_and_after_samples) {
    float found_at[2];
    assert_true(outcome_of("S..T....T.", 6.4, US_ENDING_UNKNOWN, found_at));
    assert_true(found_at[0] == 1 && found_at[1] == 3);
    assert_false(outcome_of("S..T.....T", 6.4, US_ENDING_UNKNOWN, found_at));
    assert_true(found_at[0] == 1 && isinf(found_at[1]));
    assert_false(outcome_of("S..T...#T.", 6.4, US_ENDING_UNKNOWN, found_at));
}

TEST(walking_on_after_the_last_find_changes_no_time) {
    float found_at[2];
    assert_true(outcome_of("S.T.T.....", 9.4, US_ENDING_UNKNOWN, found_at));
    assert_true(found_at[0] == 1 && found_at[1] == 2);
}

TEST(a_logged_ending_is_believed) {
    float found_at[2];
    assert_true(outcome_of("S..T.....T", 6.4, US_ENDING_FINISHED, found_at));
    assert_near(found_at[1], 3, 0);
    assert_false(outcome_of("S..T....T.", 6.4, US_ENDING_UNFINISHED, found_at));
    assert_true(found_at[0] == 1 && isinf(found_at[1]));
}

/* Of a run along a row at up to 2 cells a second, given as pairs of a time and an x. */
static bool collects(const char *rows, const double *pairs, int count, float *found_at) {
    us_explore_rules rules = us_explore_defaults();
    rules.speed = 2;
    rules.find_time = 4;
    rules.time_limit = 30;
    double samples[3 * 16];
    for (size_t i = 0; i < (size_t)count; i++) {
        samples[3 * i] = pairs[2 * i];
        samples[3 * i + 1] = pairs[2 * i + 1];
        samples[3 * i + 2] = 0.5;
    }
    return us_run_outcome(level_of(rows), &rules, &(us_run){.path = path_of(samples, count)},
                          found_at);
}

TEST(a_logged_target_is_found_when_collecting_ends_and_one_at_a_time) {
    float found_at[2];
    const double stands[] = {0, 0.5, 1, 2.5, 2, 4.5, 4, 4.5, 6, 4.5, 8, 4.5, 10, 4.5};
    assert_true(collects("S....T....", stands, 5, found_at) && found_at[0] == 6);
    assert_true(collects("S...TT....", stands, 7, found_at));
    assert_true(found_at[0] == 6 && found_at[1] == 10);
    assert_false(collects("S...TT....", stands, 5, found_at));
    assert_true(found_at[0] == 6 && isinf(found_at[1]));
}

TEST(running_past_a_target_collects_nothing_but_a_smeared_wait_does) {
    float found_at[1];
    const double runs[] = {0, 0.5, 1, 2.5, 2, 4.5, 3, 6.5, 4, 8.5},
                 smeared[] = {0, 0.5, 2, 2.5, 4, 4.5, 6, 6.5, 8, 8.5};
    assert_false(collects("S...T.....", runs, 5, found_at));
    assert_true(collects("S...T.....", smeared, 5, found_at));
}

TEST(the_time_limit_cuts_collecting_short) {
    float found_at[1];
    const double late[] = {0, 0.5, 26, 0.5, 27, 2.5, 28, 4.5, 29, 4.5, 30, 4.5};
    assert_false(collects("S...T.....", late, 6, found_at));
}

TEST(the_least_time_counts_collecting) {
    us_explore_rules rules = us_explore_defaults();
    rules.find_time = 7;
    double seconds;
    require(us_least_seconds(level_of("TST"), &rules, &seconds, NULL));
    assert_near(seconds, 14, 0);
}

RUN_TESTS(T(a_logged_target_is_found_when_collecting_ends_and_one_at_a_time),
          T(running_past_a_target_collects_nothing_but_a_smeared_wait_does),
          T(the_time_limit_cuts_collecting_short), T(the_least_time_counts_collecting),
          T(share_intervals_are_wilsons), T(unfinished_runs_count_against_the_milestones),
          T(heat_counts_a_run_once_in_a_cell_and_all_its_time),
          T(heat_in_free_movement_spreads_but_not_through_walls),
          T(finding_allows_for_what_happens_between_and_after_samples),
          T(walking_on_after_the_last_find_changes_no_time), T(a_logged_ending_is_believed))
