/* What the bots of walk take from their seat. */
#include "runtime/navigation/walkers/walkers.h"

#include <string.h>

static us_whisker feel(void *self, us_vec direction, float range) {
    us_list reply = us_seat_sense(((us_walker_view *)self)->seat, US_WALK_WHISKER,
                                  &(us_whisker_request){direction, range});
    return reply.count ? *(const us_whisker *)reply.items : (us_whisker){range, 0, US_STOP_NONE};
}

static us_odometry reckon(void *self) {
    return ((us_walker_view *)self)->seen.odometry;
}

static int32_t look(void *self, us_thing *things, int32_t most) {
    us_list reply = us_seat_sense(((us_walker_view *)self)->seat, US_WALK_LOOK, NULL);
    memcpy(things, reply.items, (size_t)US_MIN(reply.count, most) * sizeof *things);
    return US_MIN(reply.count, most);
}

static int32_t medium(void *self) {
    return us_terrain_footing(&us_walk_match_at(((us_walker_view *)self)->seat)->visit.terrain);
}

us_animat_senses us_walker_senses(us_walker_view *view) {
    return (us_animat_senses){sizeof(us_animat_senses), view, feel, reckon, look, medium};
}

void us_walker_aim(us_walker *walker, const us_walk_observation *seen) {
    const us_walk_mark *marks = seen->marks.items;
    if (walker->commanded)
        return;
    walker->has_goal = seen->marks.count > 0;
    for (int i = 0; i < seen->marks.count; i++)
        if (i == 0 || us_distance3(marks[i].position, seen->position) <
                          us_distance3(walker->goal, seen->position))
            walker->goal = marks[i].position;
}
