#include "runtime/playtest/explore/link_crossing.h"

#include "runtime/world/terrain/crossing.h"

bool us_link_cross(us_link_crossing *crossing, const us_level *level,
                   const us_explore_observation *now, float stride, us_explore_input *input) {
    const us_link *link = crossing->link;
    const us_grid *grid = &level->grid;
    us_vec edge = us_flat(us_grid_place(grid, link->from)), out = us_side_direction(link->side),
           off = us_subtract(edge, now->position);
    crossing->begun |= now->floor == link->from && us_length(off) < 0.02f;
    bool gone = crossing->begun && now->floor != link->from;
    if (!now->aloft && (gone || now->time >= crossing->until)) {
        *crossing = (us_link_crossing){.until = crossing->until};
        return false;
    }
    if (gone)
        return true;
    input->careful = !crossing->begun;
    input->move = crossing->begun ? out : us_shortened(us_scale(off, 1 / stride), 1);
    input->jump = crossing->begun && us_link_needs_jump(grid->floors, link);
    if (!level->scene) {
        /* On a relief nothing carries it over: it presses on, but by no more than a cell a tick. */
        input->move = us_shortened(input->move, crossing->begun ? 1 / stride : 1);
    } else if (input->jump && link->kind != US_LINK_TELEPORT) {
        /* Its speed says where it aims. A slanting leap leans towards the side that it leaves by.
         */
        us_vec way = us_subtract(us_flat(us_grid_place(grid, link->to)), edge);
        way = us_scale(us_unit(us_add(us_unit(way), us_scale(out, 0.1f))), us_length(way));
        input->move = us_shortened(us_scale(way, 1 / us_jump_range(level)), 1);
        /* Until it is high enough it would only slide along the ledge. */
        if (now->z + us_grip(level) < link->top)
            input->move = (us_vec){0, 0};
    }
    return true;
}

void us_link_hop(const us_level *level, const us_link *link, us_explore_input *input) {
    input->move = us_side_direction(link->side);
    input->jump = us_link_needs_jump(level->grid.floors, link);
}
