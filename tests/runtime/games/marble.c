#include "runtime/games/marble/match.h"
#include "support/support.h"

#define BOARD "maze 1\nsize 10 10\nfinish 9.5 9.5\n"
/* A wall right across, a slanting one, and a sharp wedge. */
static const char walled[] =
    BOARD "start 2 2\nwall 0 6 10 6\nwall 4 1 6 4\nwall 0 6 3 4.5\nwall 8 0 9 6\n";

static us_marble_match *match_on(const us_maze *maze, int rate, float gravity) {
    us_marble_rules rules = us_marble_defaults();
    rules.tick_rate = rate;
    rules.gravity = gravity;
    rules.tilt_speed = 100;
    us_marble_match *match = us_marble()->create(&rules, maze, 1, NULL);
    require(match);
    return match;
}

static void tilt_for(us_marble_match *match, us_vec tilt, double seconds) {
    for (long ticks = lround(seconds * match->rules.tick_rate); ticks > 0; ticks--)
        us_marble()->step(match, &(us_marble_input){tilt, false});
}

TEST(tilt_is_a_true_acceleration_at_any_rate_and_a_wall_gives_back_a_tenth) {
    us_maze *maze = us_maze_create(BOARD "start 1 1\n", NULL);
    for (int rate = 30; rate <= 240; rate *= 2) {
        us_marble_match *match = match_on(maze, rate, 30);
        tilt_for(match, (us_vec){1, 0}, 1);
        assert_near(match->state.ball.x, 1 + 30 * sin(0.2) / 2, 1e-3);
        tilt_for(match, (us_vec){0, 0}, 1);
        assert_near(match->state.ball_velocity.x, -3 * sin(0.2), 1e-3);
        us_marble()->destroy(match);
    }
    us_maze_free(maze);
}

TEST(a_hole_takes_even_a_fast_ball_and_the_finish_ends_the_run) {
    us_maze *maze = us_maze_create(BOARD "start 1 9.5\nhole 1 1 0.1\n", NULL);
    us_marble_match *lost = match_on(maze, 30, 300), *won = match_on(maze, 30, 300);
    tilt_for(lost, (us_vec){0, -1}, 2);
    tilt_for(won, (us_vec){1, 0}, 2);
    assert_true(lost->status == US_LOST && lost->state.depth > 0 && won->status == US_FINISHED);
    assert_true(us_marble()->score(won, 0) > us_marble()->score(lost, 0));
    us_marble()->destroy(lost);
    us_marble()->destroy(won);
    us_maze_free(maze);
}

TEST(the_ball_never_enters_a_wall_and_gains_no_energy_on_a_level_board) {
    us_maze *maze = us_maze_create(walled, NULL);
    for (int seed = 0; seed < 30; seed++) {
        us_marble_match *match = match_on(maze, 30 << seed % 3, seed % 2 ? 300 : 30);
        us_random random = {seed};
        match->rules.restitution = (float)(seed % 5) / 4;
        us_vec tilt = {0, 0};
        for (int tick = 0; tick < 3000; tick++) {
            tilt = tick % 50 ? tilt
                             : us_scale(us_direction(360 * us_random_unit(&random)),
                                        (const float[]){0, 1, 9, NAN}[us_random_below(&random, 4)]);
            float before = us_length(match->state.ball_velocity);
            us_marble()->step(match, &(us_marble_input){tilt, false});
            require(us_length(match->state.tilt) > 0 ||
                    us_length(match->state.ball_velocity) <= before * 1.000001f);
            require(match->state.ball.y < 6 && match->state.ball.y > 0 && match->state.ball.x > 0 &&
                    match->state.ball.x < 10);
            for (int i = 0; i < maze->wall_count; i++)
                require(us_distance(match->state.ball,
                                    us_nearest_on(maze->walls[i], match->state.ball)) > 0.359f);
        }
        us_marble()->destroy(match);
    }
    us_maze_free(maze);
}

TEST(half_the_step_changes_little) {
    us_maze *maze = us_maze_create(walled, NULL);
    us_random random = {1};
    int near = 0;
    for (int trial = 0; trial < 200; trial++) {
        us_marble_match *coarse = match_on(maze, 60, 30), *fine = match_on(maze, 120, 30);
        for (int part = 0; part < 3; part++) {
            us_vec tilt = us_scale(us_direction(360 * us_random_unit(&random)), 0.5f);
            tilt_for(coarse, tilt, 1);
            tilt_for(fine, tilt, 1);
        }
        /* A wall's end can send it either way. */
        near += us_distance(coarse->state.ball, fine->state.ball) < 0.05f;
        us_marble()->destroy(coarse);
        us_marble()->destroy(fine);
    }
    assert_in_range(near, 190, 200);
    us_maze_free(maze);
}

TEST(bad_maze_text_is_refused_at_its_line) {
    const char *const cases[][2] = {{"size 3 3", "line 1: a maze starts"},
                                    {"maze 2", "later release"},
                                    {BOARD, "\"start X Y\" is missing"},
                                    {BOARD "wall 1 1 2", "line 4: write this as wall"},
                                    {BOARD "hole 1,5 2", "decimal points"},
                                    {BOARD "hole 11 2", "off the board"},
                                    {BOARD "door 1 1", "\"door\""},
                                    {BOARD "finish 1 1", "already on line 3"},
                                    {BOARD "start 0.1 1", "line 4: the start"}};
    for (int i = 0; i < US_COUNT(cases); i++) {
        us_error error;
        assert_null(us_maze_create(cases[i][0], &error));
        assert_says(error, cases[i][1]);
    }
}

RUN_TESTS(T(tilt_is_a_true_acceleration_at_any_rate_and_a_wall_gives_back_a_tenth),
          T(a_hole_takes_even_a_fast_ball_and_the_finish_ends_the_run),
          T(the_ball_never_enters_a_wall_and_gains_no_energy_on_a_level_board),
          T(half_the_step_changes_little), T(bad_maze_text_is_refused_at_its_line))
