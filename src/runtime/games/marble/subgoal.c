#include "runtime/games/marble/subgoal.h"

enum { SAMPLES = 6, CHANGES = 4 };

/* In cells: the room that it wants beside a hole. */
static const float wanted_room = 0.2f;
/* The seconds that the ball rolls on past a subgoal, before the next has taken hold. */
static const float overrun = 0.3f;
/* The share of its speed that is left after the greatest change. */
static const float slowest = 0.5f;

us_vec us_subgoal_pull(us_subgoal goal, us_vec ball, us_vec velocity) {
    float t = goal.seconds;
    return us_subtract(us_scale(us_subtract(goal.place, ball), 6 / (t * t)),
                       us_scale(us_add(us_scale(velocity, 2), goal.velocity), 2 / t));
}

/* Hermite's cubic, at a share of the time. */
static us_vec place_at(us_subgoal goal, us_vec ball, us_vec velocity, float s) {
    us_vec bend = us_subtract(us_scale(velocity, 1 - s), us_scale(goal.velocity, s));
    return us_add(us_between(ball, goal.place, s * s * (3 - 2 * s)),
                  us_scale(bend, s * (1 - s) * goal.seconds));
}

/* The least gap to a hole, on the curve and just beyond its end. */
static float room_along(us_subgoal goal, const us_maze *maze, us_vec ball, us_vec velocity) {
    us_vec beyond = us_add(goal.place, us_scale(goal.velocity, overrun));
    float room = us_maze_nearness(maze, beyond).hole_gap;
    for (int i = 1; i <= SAMPLES; i++) {
        us_vec at = place_at(goal, ball, velocity, (float)i / SAMPLES);
        room = US_MIN(room, us_maze_nearness(maze, at).hole_gap);
    }
    return room;
}

/* `change` is from 0 for none to 1 for a subgoal on the way itself. */
static us_subgoal changed(us_subgoal learnt, const us_way *way, us_vec ball, float change) {
    float pace = 1 - change * (1 - slowest), length = pace * us_distance(ball, learnt.place);
    us_vec on_way = us_way_ahead(way, ball, length),
           along = us_towards(on_way, us_way_ahead(way, ball, length + 0.3f));
    return (us_subgoal){
        us_between(us_between(ball, learnt.place, pace), on_way, change),
        us_scale(us_between(learnt.velocity, us_scale(along, us_length(learnt.velocity)), change),
                 pace),
        learnt.seconds};
}

us_subgoal us_subgoal_fitted(us_subgoal learnt, const us_way *way, us_vec ball, us_vec velocity) {
    for (int i = 0; i < CHANGES; i++) {
        us_subgoal goal = changed(learnt, way, ball, (float)i / CHANGES);
        if (room_along(goal, &way->maze, ball, velocity) >= wanted_room)
            return goal;
    }
    return changed(learnt, way, ball, 1);
}
