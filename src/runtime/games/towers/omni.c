#include "runtime/games/towers/omni.h"

static const float radians_in_a_degree = 0.017453293f;
static const us_vec rolling[US_WHEELS] = {{-0.8660254f, 0.5f}, {0, -1}, {0.8660254f, 0.5f}};

void us_omni_rims(us_pose move, float arm, float rims[US_WHEELS]) {
    for (int i = 0; i < US_WHEELS; i++)
        rims[i] = us_dot(move.at, rolling[i]) + arm * move.heading * radians_in_a_degree;
}

us_pose us_omni_move(const float rims[US_WHEELS], float arm) {
    us_pose move = {{0, 0}, 0};
    for (int i = 0; i < US_WHEELS; i++) {
        move.at = us_add(move.at, us_scale(rolling[i], rims[i] * 2 / US_WHEELS));
        move.heading += rims[i] / (US_WHEELS * arm * radians_in_a_degree);
    }
    return move;
}

/* Along the heading halfway through the turn, which is the chord of the arc. */
us_pose us_pose_after(us_pose pose, us_pose move) {
    return (us_pose){
        us_add(pose.at, us_turned(move.at, us_direction(pose.heading + move.heading / 2))),
        us_wrap_degrees(pose.heading + move.heading)};
}

us_pose us_pose_change(us_pose from, us_pose to) {
    float turn = us_turn_between(from.heading, to.heading);
    return (us_pose){
        us_turned_back(us_subtract(to.at, from.at), us_direction(from.heading + turn / 2)), turn};
}
