/* Against a simulated camera and motor. */
#include "understudy/rig.h"

#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static const us_lens lens = {520, 520, 320, 240, -0.25f, 0.05f, 0, 0, 0};

/* A pinhole 1.9 m above the near end of a table of 1 by 2, that sways and nods; then the lens, and
 * a pixel of noise. */
static us_vec pixel_of(us_vec at, double time, us_random *random) {
    double pitch = 0.5 + 0.08 * sin(3 * time), roll = 1.5 + 0.1 * sin(2 * time),
           x = at.x - 0.5 - 0.15 * sin(2.5 * time), y = at.y - 2.2;
    double depth = 1.9 * cos(pitch) - y * sin(pitch), u = x / depth,
           v = (y * cos(pitch) + 1.9 * sin(pitch)) / depth, r = u * u + v * v;
    us_vec seen = us_scale(
        (us_vec){(float)(u * cos(roll) - v * sin(roll)), (float)(u * sin(roll) + v * cos(roll))},
        (float)(lens.fx * (1 + r * (lens.k1 + r * lens.k2))));
    float noise = us_random_bell(random);
    return us_add(us_add((us_vec){lens.cx, lens.cy}, seen),
                  (us_vec){noise, us_random_bell(random)});
}

/* The root mean square error, in metres, for a puck that bounces about at 1.3 m/s: frame by frame,
 * and filtered. */
static us_vec film(us_lens known, int hidden_frames) {
    const us_vec board[] = {{0, 0}, {1, 0}, {1, 2}, {0, 2}};
    us_camera *camera = us_camera_create(known, board[2], NULL);
    us_random random = {1};
    us_trail trail = {0};
    double raw = 0, filtered = 0;
    for (int frame = 0; frame < 2400; frame++) {
        us_vec corners[4],
            puck = {(float)abs(frame % 158 - 79) / 79, (float)abs(frame % 226 - 113) * 2 / 113};
        for (int i = 0; i < 4; i++)
            corners[i] = i == frame / 20 % 4 && frame % 20 >= 20 - hidden_frames
                             ? (us_vec){NAN, NAN}
                             : pixel_of(board[i], frame / 60.0, &random);
        require(us_camera_see(camera, corners));
        us_vec place = us_camera_place(camera, pixel_of(puck, frame / 60.0, &random));
        us_trail_follow(&trail, place, 0.005f, 1 / 60.0f);
        raw += pow(us_distance(place, puck), 2) / 2400;
        filtered += pow(us_distance(trail.position, puck), 2) / 2400;
    }
    us_camera_free(camera);
    printf("Focal length %g, a corner hidden for %d frames in 20: %.4f m, and %.4f filtered\n",
           (double)known.fx, hidden_frames, sqrt(raw), sqrt(filtered));
    return (us_vec){(float)sqrt(raw), (float)sqrt(filtered)};
}

TEST(a_moving_camera_follows_the_puck_within_a_hundredth_of_the_boards_width) {
    assert_true(film(lens, 0).x < 0.01f);
    assert_true(film(lens, 10).y < 0.01f);
    assert_true(film((us_lens){0}, 0).y > 0.01f);
}

TEST(crossed_corners_or_too_few_at_first_give_no_place) {
    us_camera *camera = us_camera_create((us_lens){0}, (us_vec){1, 1}, NULL);
    assert_false(us_camera_see(camera, (us_vec[]){{0, 0}, {9, 0}, {9, 9}, {NAN, NAN}}));
    assert_false(us_camera_see(camera, (us_vec[]){{0, 0}, {9, 0}, {0, 9}, {9, 9}}));
    assert_true(us_camera_see(camera, (us_vec[]){{0, 0}, {9, 0}, {9, 9}, {0, 9}}));
    assert_false(us_camera_see(camera, (us_vec[]){{NAN, NAN}, {NAN, NAN}, {NAN, NAN}, {NAN, NAN}}));
    assert_true(isnan(us_camera_place(camera, (us_vec){1, 1}).x));
    us_camera_free(camera);
}

TEST(the_filtered_velocity_beats_differences_and_soon_follows_a_bounce) {
    const float noise = 0.004f;
    us_random random = {1};
    us_trail trail = {0};
    double squares = 0;
    for (int frame = 0; frame < 3000; frame++) {
        float speed = frame / 30 % 2 ? -2 : 2, x = (float)(30 - abs(frame % 60 - 30)) / 30;
        us_trail_follow(&trail,
                        (us_vec){frame % 30 == 20 ? NAN : x + noise * us_random_bell(&random), 0},
                        noise, 1 / 60.0f);
        squares += frame % 30 >= 6 ? pow(trail.velocity.x - speed, 2) : 0;
    }
    assert_near(sqrt(squares / 2400), 0, noise * sqrt(2) * 60 / 4);
}

TEST(joint_angles_are_interpolated_in_any_quadrilateral_and_moves_are_of_the_fifth_order) {
    us_taught_pose poses[] = {{{0, 0}, {0}},    {{1, 0.2f}, {0}},    {{2.2f, 0}, {0}},
                              {{0.1f, 1}, {0}}, {{1.2f, 1.4f}, {0}}, {{2, 1}, {0}}};
    for (int i = 0; i < 6; i++)
        poses[i].angles[15] = 10 * poses[i].place.x - 3 * poses[i].place.y;
    us_arm *arm = us_arm_create(poses, 3, 2, NULL);
    /* One unit at a unit a second. */
    assert_int_equal(us_arm_move(arm, (us_vec){0.8f, 0.6f}, 1), 420);
    for (int step = 1; step <= 430; step++) {
        double t = fmin(step / 420.0, 1);
        assert_near(us_arm_step(arm)[15], 6.2 * (10 * pow(t, 3) - 15 * pow(t, 4) + 6 * pow(t, 5)),
                    1e-4);
    }
    assert_int_equal(us_arm_move(arm, (us_vec){9, -9}, 1e6f), 1);
    assert_near(us_arm_step(arm)[15], 22, 1e-5);
    us_arm_free(arm);
    assert_null(us_arm_create(poses, 2, 3, NULL));
}

/* A motor with three steps of slack, which starts so far from level, and a sensor that switches 7
 * steps early. */
static void turn_knob(int start, int32_t first_count) {
    us_knob *knob = us_knob_create(0.5f, 12, 400, 7, NULL);
    int motor = start, board = start;
    for (int tick = 0; tick < 400; tick++) {
        int turned = tick < 200 ? 0 : tick < 300 ? 100 : 5000, next;
        us_knob_step(knob, (int32_t)((uint32_t)first_count + turned), board >= -7, &next);
        next += start;
        require(abs(next - motor) <= 12);
        motor = next;
        board = US_CLAMP(board, motor - 3, motor);
        if (tick % 100 == 99 && tick > 100)
            assert_int_equal(board, US_MIN(turned / 2, 400));
    }
    us_knob_free(knob);
}

TEST(a_knob_levels_the_board_and_then_drives_it_within_the_motors_limits) {
    for (int start = -100; start <= 390; start += 49)
        turn_knob(start, start % 2 ? INT32_MAX - 10 : 0);
    for (int stuck = 0; stuck < 2; stuck++) {
        us_knob *knob = us_knob_create(1, 10, 50, 0, NULL);
        int32_t position;
        for (int tick = 0; tick < 300; tick++)
            us_knob_step(knob, tick, stuck, &position);
        assert_true(us_knob_step(knob, 0, stuck, &position) == US_KNOB_FAILED && position == 0);
        us_knob_free(knob);
    }
}

RUN_TESTS(T(a_moving_camera_follows_the_puck_within_a_hundredth_of_the_boards_width),
          T(crossed_corners_or_too_few_at_first_give_no_place),
          T(the_filtered_velocity_beats_differences_and_soon_follows_a_bounce),
          T(joint_angles_are_interpolated_in_any_quadrilateral_and_moves_are_of_the_fifth_order),
          T(a_knob_levels_the_board_and_then_drives_it_within_the_motors_limits))
