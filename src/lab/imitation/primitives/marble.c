/* A run is cut where the ball meets or leaves a wall or a corner. */
#include "lab/imitation/primitives/demonstrations.h"

#include <stdlib.h>

enum { FREE, ON_A_WALL, IN_A_CORNER };

/* Gaps to a wall. Contact begins within the first and ends only beyond the second, so it does not
 * flicker. */
static const float touching = 0.03f, parted = 0.08f;
static const double briefest = 0.15, between_examples = 0.2;
/* A subgoal lies from 0.35 to 0.7 seconds ahead, as far as the path keeps within `widest_bend` of a
 * straight line.
 */
static const double nearest_goal = 0.35, furthest_goal = 0.7, widest_bend = 0.05;

static void find_contacts(const us_maze *maze, const us_marble_frame *frames, size_t count,
                          uint8_t *contacts) {
    for (size_t i = 0; i < count; i++) {
        us_nearness near = us_maze_nearness(maze, frames[i].ball);
        int before = i > 0 ? contacts[i - 1] : FREE;
        contacts[i] = near.corner_gap < (before == IN_A_CORNER ? 2 * parted : parted) &&
                              near.wall_gap < parted
                          ? IN_A_CORNER
                      : near.wall_gap < (before == FREE ? touching : parted) ? ON_A_WALL
                                                                             : FREE;
    }
    /* A moment's touch, or a moment's parting, belongs to what came before. */
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && contacts[end] == contacts[first])
            end++;
        for (size_t i = first; first > 0 && end < count && i < end &&
                               frames[end].time - frames[first].time < briefest;
             i++)
            contacts[i] = contacts[first - 1];
    }
}

static int primitive_of(const us_maze *maze, const us_marble_frame *last, int contact, int next) {
    if (contact == IN_A_CORNER)
        return US_LEAVE_CORNER;
    if (next == IN_A_CORNER)
        return US_TO_CORNER;
    return contact == FREE                                  ? US_GUIDE
           : us_maze_nearness(maze, last->ball).at_wall_end ? US_OFF_WALL
                                                            : US_ALONG_WALL;
}

static bool is_straight(const us_marble_frame *from, const us_marble_frame *to) {
    for (const us_marble_frame *at = from; at < to; at++)
        if (us_distance(at->ball, us_nearest_on((us_marble_wall){from->ball, to->ball}, at->ball)) >
            widest_bend)
            return false;
    return true;
}

/* The primitive's end if that is near, and else a point on the way to it. */
static const us_marble_frame *subgoal_of(const us_marble_frame *at,
                                         const us_marble_frame *primitive_end,
                                         const us_marble_frame *last) {
    const us_marble_frame *goal = at;
    while (goal < last && (goal->time - at->time < nearest_goal ||
                           (goal < primitive_end && goal->time - at->time < furthest_goal &&
                            is_straight(at, goal + 1))))
        goal++;
    return goal;
}

static bool add_examples(us_demonstrations *shown, const us_way *way, float mark, int primitive,
                         const us_marble_frame *at, const us_marble_frame *goal, us_error *error) {
    bool ok = true;
    for (int set = 0; ok && set < US_EXAMPLE_SETS; set++) {
        us_example example = {.primitive = primitive};
        us_axes axes = us_marble_features(way, mark, set, at->ball, at->velocity, example.features);
        us_vec move = us_in_axes(axes, us_subtract(goal->ball, at->ball)),
               velocity = us_in_axes(axes, goal->velocity);
        const float goals[US_GOALS] = {move.x, move.y, velocity.x, velocity.y,
                                       (float)(goal->time - at->time)};
        for (int i = 0; i < US_GOALS; i++)
            example.goals[i] = goals[i];
        ok = us_demonstrations_add_example(shown, set, &example, error);
    }
    return ok;
}

bool us_watch_marble(us_demonstrations *shown, const us_way *way, const us_marble_frame *frames,
                     size_t count, us_error *error) {
    /* The wait before the first move is no part of the play, and would be copied for ever. */
    for (; count > 1 && us_distance(frames[1].ball, way->maze.start) < 1e-3f; count--)
        frames++;
    uint8_t *contacts = us_alloc(count, 1, error);
    bool ok = contacts != NULL;
    float mark = us_maze_mark(&way->maze);
    double next = 0;
    if (ok)
        find_contacts(&way->maze, frames, count, contacts);
    for (size_t first = 0, end = 0; ok && first + 1 < count; first = end) {
        while (end + 1 < count && contacts[end] == contacts[first])
            end++;
        int primitive = primitive_of(&way->maze, &frames[end], contacts[first], contacts[end]);
        ok = us_demonstrations_add_segment(shown, primitive, frames[first].time, frames[end].time,
                                           error);
        for (size_t i = first; ok && i < end; i++)
            if (i == first || frames[i].time >= next) {
                next = frames[i].time + between_examples - 1e-3;
                ok = add_examples(shown, way, mark, primitive, &frames[i],
                                  subgoal_of(&frames[i], &frames[end], &frames[count - 1]), error);
            }
    }
    free(contacts);
    shown->seconds += count > 0 ? frames[count - 1].time - frames->time : 0;
    shown->recordings++;
    return ok;
}

/* Surroundings repeat, so a few thousand, evenly spread, are as good as all and quicker to search.
 */
void us_conclude_marble(us_demonstrations *shown) {
    const int64_t most = 4000;
    us_examples *examples = &shown->model.sets[US_BY_SURROUNDINGS];
    for (int64_t i = 0; examples->count > most && i < most; i++)
        examples->of[i] = examples->of[i * examples->count / most];
    examples->count = (int)US_MIN(examples->count, most);
}
