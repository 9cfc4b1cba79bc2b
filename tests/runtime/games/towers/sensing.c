#include "runtime/games/towers/omni.h"
#include "runtime/games/towers/sensing/shapes.h"
#include "support/support.h"
#include "understudy/steering.h"

static const us_vec still = {0, 0};

TEST(arriving_stops_on_the_target_at_any_step) {
    for (int i = 0; i < 27; i++) {
        float step = (const float[]){1 / 10.0f, 1 / 60.0f, 1 / 240.0f}[i % 3];
        us_vehicle v = {.speed = 5,
                        .acceleration = (const float[]){2, 10, 1000}[i / 3 % 3],
                        .slowing = (const float[]){0, 1.5f, 6}[i / 9]};
        for (int tick = 0; (float)tick * step < 15; tick++) {
            v.velocity = us_steer(&v, US_STEER_ARRIVE, (us_vec){10, 0}, still, step);
            v.position = us_add(v.position, us_scale(v.velocity, step));
            require(v.velocity.x > -1e-3f && v.velocity.x <= 5 && v.position.x < 10.001f);
        }
        assert_near(v.position.x, 10, 0.05);
        assert_near(v.velocity.x, 0, 0.01);
    }
}

TEST(each_behaviour_heads_its_own_way_within_its_acceleration) {
    us_vehicle v = {.speed = 2, .acceleration = 100};
    const us_vec target = {2, 0}, crossing = {0, 2};
    const float root = sqrtf(2);
    const us_vec expected[] = {[US_STEER_SEEK] = {2, 0},
                               [US_STEER_FLEE] = {-2, 0},
                               [US_STEER_ARRIVE] = {2, 0},
                               [US_STEER_PURSUE] = {root, root},
                               [US_STEER_EVADE] = {-root, -root}};
    for (int i = 0; i < US_COUNT(expected); i++)
        assert_near(us_distance(us_steer(&v, i, target, crossing, 0.1f), expected[i]), 0, 1e-5);
    v = (us_vehicle){.velocity = {0, 3}, .speed = 3, .acceleration = 5};
    assert_near(us_steer(&v, US_STEER_STOP, target, still, 0.1f).y, 2.5, 1e-6);
    assert_true(us_length(us_steer(&(us_vehicle){.speed = 1, .acceleration = 1}, US_STEER_FLEE,
                                   still, still, 1)) > 0);
}

TEST(wheels_and_moves_are_each_others_inverse) {
    float rims[US_WHEELS];
    /* Straight ahead, the back wheel only slides; one radian on the spot rolls each by the arm. */
    us_omni_rims((us_pose){{1, 0}, 0}, 0.3f, rims);
    assert_near(rims[0], -sin(M_PI / 3), 1e-6);
    assert_near(rims[1], 0, 0);
    assert_near(us_omni_move((float[]){0.3f, 0.3f, 0.3f}, 0.3f).heading, 180 / M_PI, 1e-4);
    us_pose move = {{0.2f, -0.7f}, 25}, from = {{1, 2}, 350};
    us_omni_rims(move, 0.3f, rims);
    us_pose again = us_pose_change(from, us_pose_after(from, us_omni_move(rims, 0.3f)));
    assert_near(us_distance(again.at, move.at), 0, 1e-5);
    assert_near(again.heading, 25, 1e-3);
}

TEST(a_cylinder_is_found_in_front_of_a_wall_and_the_wall_is_not) {
    us_vec points[201], centres[4];
    for (int i = 0; i < 201; i++) {
        us_vec way = us_direction(0.36f * (float)(i - 100));
        float inside = 0.075f * 0.075f - 4 * way.y * way.y;
        points[i] = us_scale(way, inside > 0 ? 2 * way.x - sqrtf(inside) : 3 / way.x);
    }
    assert_int_equal(
        us_find_cylinders((us_scan_points){still, points, 201}, 0.075f, 0.2f, centres, 0, 4), 1);
    assert_near(us_distance(centres[0], (us_vec){2, 0}), 0, 0.01);
}

TEST(the_hidden_tower_is_rebuilt_from_three_though_the_pose_is_wrong) {
    const us_vec known[] = {{2, 1.5f}, {-2, 1.5f}, {-2, -1.5f}, {2, -1.5f}};
    for (int hidden = 0; hidden < 4; hidden++) {
        us_vec truth[4], seen[5] = {[4] = {0.3f, 0.2f}}, corners[4];
        for (int i = 0; i < 4; i++) {
            truth[i] =
                us_add(us_turned(corners[i] = known[i], us_direction(12)), (us_vec){0.3f, -0.2f});
            /* A leg stands in front of it. */
            seen[3 - i] = i == hidden ? us_scale(truth[i], 0.85f) : truth[i];
        }
        require(us_rebuild_rectangle(seen, 5, known, corners));
        for (int i = 0; i < 4; i++)
            assert_near(us_distance(corners[i], truth[i]), 0, 1e-5);
        assert_false(us_rebuild_rectangle(seen + 2, 3, known, corners));
    }
}

RUN_TESTS(T(arriving_stops_on_the_target_at_any_step),
          T(each_behaviour_heads_its_own_way_within_its_acceleration),
          T(wheels_and_moves_are_each_others_inverse),
          T(a_cylinder_is_found_in_front_of_a_wall_and_the_wall_is_not),
          T(the_hidden_tower_is_rebuilt_from_three_though_the_pose_is_wrong))
