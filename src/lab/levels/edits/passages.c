#include "lab/levels/edits/passages.h"

#include <stdlib.h>

/* In widths of the body, which count as a cell at least: the thickest wall that is opened, the
 * width of an opening, and the widest passage that is shut. */
enum { THICKEST_WALL = 6, OPENING = 2, WIDEST_PASSAGE = 14 };
/* In heights of the body. */
static const float headroom = 1.15f, tallest_wall = 3;

static int body_width(const us_explore_rules *rules) {
    return US_MAX((int)ceilf(2 * rules->radius - 0.01f), 1);
}

static int *along(us_cell *cell, int axis) {
    return axis ? &cell->y : &cell->x;
}

/* Doors count as open. 0 if there is none. */
static int floor_beside(const us_grid *grid, int floor, int side) {
    int next = us_grid_beside(grid, floor, side);
    return grid->open[next] ? next : 0;
}

static void take_in(us_passage *p, us_cell cell) {
    p->from = (us_cell){US_MIN(p->from.x, cell.x), US_MIN(p->from.y, cell.y)};
    p->to = (us_cell){US_MAX(p->to.x, cell.x), US_MAX(p->to.y, cell.y)};
}

/* A ramp joins floors of two heights. A sector is level, so there it is a step up at each end. */
static float greatest_rise(const us_level *level, int thickness) {
    const us_floors *floors = level->grid.floors;
    return floors && floors->baked && !floors->sectors ? level->body.step + 0.4f * (float)thickness
                                                       : 1.9f * level->body.step;
}

static int floor_behind_wall(const us_level *level, int floor, int side, int thickest) {
    const us_grid *grid = &level->grid;
    us_cell home = us_grid_cell(grid, floor), cell = home;
    float height = us_grid_height(grid, floor);
    if (floor_beside(grid, floor, side))
        return 0;
    for (int thickness = 0; thickness <= thickest; thickness++) {
        cell = us_cell_step(cell, us_neighbours[side]);
        int found = us_floor_in(grid, cell, height);
        float rise = fabsf(us_grid_height(grid, found) - height);
        if (!grid->open[found] || (grid->floors && rise > level->body.height))
            continue;
        return thickness > 0 && rise <= greatest_rise(level, thickness) &&
                       us_submaps_show(level->maps, home, cell)
                   ? found
                   : 0;
    }
    return 0;
}

bool us_opening_from(const us_level *level, const us_explore_rules *rules, int floor, int side,
                     us_level_edit *edit, int *beyond) {
    const us_grid *grid = &level->grid;
    int width = body_width(rules), thickest = THICKEST_WALL * width;
    if (!(*beyond = floor_behind_wall(level, floor, side, thickest)))
        return false;
    us_cell home = us_grid_cell(grid, floor);
    *edit = (us_level_edit){US_OPEN_WALL, {home, home, side % 2, {0, 0}}, .floor = floor};
    us_passage *p = &edit->passage;
    take_in(p, us_grid_cell(grid, *beyond));
    p->heights[side / 2] = us_grid_height(grid, floor);
    p->heights[1 - side / 2] = us_grid_height(grid, *beyond);

    /* It widens to each side in turn, while there is floor before and behind the wall there. */
    int rows = 1, wanted = level->scene ? width : OPENING * width, ends[2] = {floor, floor};
    for (int turn = 0; rows < wanted && turn < 2 * wanted; turn++) {
        int *end = &ends[turn % 2];
        *end = *end ? floor_beside(grid, *end, (side + 1 + 2 * (turn % 2)) % 4) : 0;
        int behind = *end ? floor_behind_wall(level, *end, side, thickest) : 0;
        *end = behind ? *end : 0;
        if (!behind)
            continue;
        take_in(p, us_grid_cell(grid, behind));
        rows++;
    }
    return true;
}

bool us_opening_near(const us_level *level, const us_explore_rules *rules, us_vec3 place,
                     us_level_edit *edit, us_error *error) {
    const us_grid *grid = &level->grid;
    int near = 2 * body_width(rules), range = THICKEST_WALL * body_width(rules), beyond;
    us_cell home = us_cell_at(us_flat(place));
    float least = INFINITY;
    for (us_cell cell = {0, home.y - range}; cell.y <= home.y + range; cell.y++)
        for (cell.x = home.x - range; cell.x <= home.x + range; cell.x++) {
            int floor = us_floor_in(grid, cell, place.z);
            float rise = level->scene ? fabsf(us_grid_height(grid, floor) - place.z) : 0;
            us_level_edit tried;
            for (int side = 0; side < 4 && grid->open[floor] && rise <= level->body.height;
                 side++) {
                if (!us_opening_from(level, rules, floor, side, &tried, &beyond))
                    continue;
                us_vec a = us_cell_centre(cell), b = us_flat(us_grid_place(grid, beyond));
                float aside = us_distance(us_between(a, b, us_nearest_share(a, b, us_flat(place))),
                                          us_flat(place));
                /* Of two that are as near, the thinner. */
                float cost = aside + 0.2f * us_distance(a, b);
                if (aside <= (float)near && cost < least) {
                    least = cost;
                    *edit = tried;
                }
            }
        }
    return least < INFINITY ||
           US_FAIL(error, "no wall here has floor at about one height on both its sides; point at "
                          "a wall between two rooms");
}

/* From wall to wall through a floor, across `axis`. Returns its width. */
static int span_through(const us_grid *grid, int floor, int axis, int widest, us_passage *p) {
    us_cell home = us_grid_cell(grid, floor);
    *p = (us_passage){home, home, axis, {0, 0}};
    int width = 1;
    for (int end = 0; end < 2; end++) {
        int last = floor;
        for (int next; width <= widest && (next = floor_beside(grid, last, !axis + 2 * !end));
             width++)
            last = next;
        take_in(p, us_grid_cell(grid, last));
        p->heights[end] = us_grid_height(grid, last);
    }
    return width;
}

bool us_closing_at(const us_level *level, const us_explore_rules *rules, int floor,
                   us_level_edit *edit, us_error *error) {
    const us_grid *grid = &level->grid;
    int widest = WIDEST_PASSAGE * body_width(rules), least = widest + 1;
    int range = level->scene && !us_level_door_on(level, floor) ? body_width(rules) : 0;
    for (int steps = 0; steps <= range; steps++)
        for (int side = 0; side < 4; side++) {
            int at = floor;
            for (int i = 0; at && i < steps; i++)
                at = floor_beside(grid, at, side);
            us_passage passage;
            int width = at ? span_through(grid, at, side % 2, widest, &passage) : least;
            if (width < least) {
                least = width;
                *edit = (us_level_edit){US_SHUT_WAY, passage, .floor = at};
            }
        }
    return least <= widest ||
           US_FAIL(error, "it is too wide here; point at a doorway or a corridor");
}

static const us_link *drop_from(const us_level *level, int floor, int side) {
    us_link_range links = us_links_from(level->grid.floors, floor);
    for (const us_link *link = links.first; link < links.end; link++)
        if (link->kind == US_LINK_DROP && (side < 0 || link->side == side))
            return link;
    return NULL;
}

/* The next floor along a ledge, which may wander by a cell. */
static int along_ledge(const us_level *level, int floor, int side, int way) {
    const us_grid *grid = &level->grid;
    int next = floor_beside(grid, floor, way);
    const int tried[] = {next, floor_beside(grid, next, side),
                         floor_beside(grid, floor_beside(grid, floor, side ^ 2), way)};
    for (int i = 0; i < US_COUNT(tried); i++)
        if (tried[i] && drop_from(level, tried[i], side))
            return tried[i];
    return 0;
}

bool us_railing_at(const us_level *level, int floor, us_level_edit *edit) {
    const us_link *drop = level->grid.floors ? drop_from(level, floor, -1) : NULL;
    if (!drop)
        return false;
    us_cell home = us_grid_cell(&level->grid, floor);
    float height = us_grid_height(&level->grid, floor);
    *edit = (us_level_edit){
        US_SHUT_WAY, {home, home, drop->side % 2, {height, height}}, .floor = floor};
    us_passage *p = &edit->passage;
    for (int turn = 1; turn < 4; turn += 2)
        for (int at = floor; (at = along_ledge(level, at, drop->side, (drop->side + turn) % 4));) {
            take_in(p, us_grid_cell(&level->grid, at));
            p->heights[0] = US_MIN(p->heights[0], us_grid_height(&level->grid, at));
            p->heights[1] = US_MAX(p->heights[1], us_grid_height(&level->grid, at));
        }
    return true;
}

static float ceiling_over(const us_level *level, int floor) {
    us_vec3 feet = us_grid_place(&level->grid, floor);
    us_solid_range solids = us_solids_in(level->grid.floors, us_floor(feet.x), us_floor(feet.y));
    float ceiling = feet.z + tallest_wall * level->body.height;
    for (const us_solid *s = solids.first; s < solids.end; s++)
        if (s->floor >= 0 && s->low > feet.z)
            ceiling = US_MIN(ceiling, s->low);
    return ceiling;
}

us_cell_box us_passage_box(const us_level *level, const us_level_edit *edit) {
    us_passage p = edit->passage;
    bool opens = edit->kind == US_OPEN_WALL;
    if (opens && !level->scene) {
        ++*along(&p.from, p.axis);
        --*along(&p.to, p.axis);
    }
    float low = US_MIN(p.heights[0], p.heights[1]), high = US_MAX(p.heights[0], p.heights[1]);
    us_cell_box box = {
        {(float)p.from.x, (float)p.from.y, low},
        {(float)p.to.x + 1, (float)p.to.y + 1, high + headroom * level->body.height}};
    if (!level->scene)
        return box;
    /* The quarters keep its faces off the borders of cells, and off a designer's round figures. */
    float aside = (float)level->grid.floors->margin + (opens ? 0.27f : 1.27f);
    us_vec3 more = p.axis ? (us_vec3){aside, -0.23f, 0.01f} : (us_vec3){-0.23f, aside, 0.01f};
    box = (us_cell_box){us_subtract3(box.low, more), us_add3(box.high, more)};
    box.high.z = opens ? box.high.z : US_MAX(box.high.z, ceiling_over(level, edit->floor));
    return box;
}
