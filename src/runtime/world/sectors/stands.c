#include "runtime/world/sectors/baking.h"

enum { MOST_STANDS = 2000000, MOST_LINKS = 8000000, MOST_ACCESSES = 20000000 };

/* In sixteenths of a cell from its middle, the nearest first. */
static const int8_t tries[][2] = {{0, 0},  {4, 0},   {-4, 0},  {0, 4},  {0, -4}, {4, 4},  {-4, 4},
                                  {4, -4}, {-4, -4}, {7, 0},   {-7, 0}, {0, 7},  {0, -7}, {7, 4},
                                  {-7, 4}, {7, -4},  {-7, -4}, {4, 7},  {-4, 7}, {4, -7}, {-4, -7},
                                  {7, 7},  {-7, 7},  {7, -7},  {-7, -7}};

static bool is_lower(const us_footprint *f, const us_footprint *other) {
    return f->floor != other->floor ? f->floor < other->floor : f->mover_count < other->mover_count;
}

/*
 * The body is lifted by whatever it touches, which widens ledges and narrows the ways between them.
 * So it is the low ground that a grid could lose, and a narrow ledge halfway up a cliff.
 */
static us_stand choose_stand(const us_baking *b, const us_stand *all, int count) {
    const us_stand *lowest = all, *ledge = NULL;
    int top = all->footprint.floor;
    for (const us_stand *s = all; s < all + count; s++) {
        lowest = is_lower(&s->footprint, &lowest->footprint) ? s : lowest;
        top = US_MAX(top, s->footprint.floor);
    }
    for (const us_stand *s = all; s < all + count && lowest->footprint.mover_count == 0; s++)
        if ((float)(s->footprint.floor - lowest->footprint.floor) > b->body.step &&
            s->footprint.floor < top && (!ledge || is_lower(&s->footprint, &ledge->footprint)))
            ledge = s;
    return ledge ? *ledge : *lowest;
}

static us_stand find_stand(us_baking *b, us_cell cell, int sector) {
    us_map_point middle = us_column_middle(b, cell);
    double size = b->placement.cell_size, reach = b->body.radius + size / 2;
    us_gather_lines(b, cell, middle, (us_map_point){reach, reach});
    us_stand all[US_COUNT(tries)];
    int count = 0;
    for (int i = 0; i < (b->near.count > 0 ? US_COUNT(tries) : 1); i++) {
        us_map_point at = {middle.x + tries[i][0] * size / 16, middle.y + tries[i][1] * size / 16};
        us_footprint f = us_footprint_at(b, sector, at, b->body.radius, true);
        us_position shown;
        int room = f.blocked ? US_NEVER : us_footprint_room(b, &f, &shown);
        if (room != US_NEVER)
            all[count++] = (us_stand){at, cell, f, room, .height = shown.high};
    }
    return count > 0 ? choose_stand(b, all, count) : (us_stand){.room = US_NEVER};
}

static bool add_stand(us_baking *b, us_stand stand) {
    if (b->stand_count == MOST_STANDS)
        return US_FAIL(b->error, "the map has more than %d cells of floor", MOST_STANDS);
    if (!us_grow(&b->stands, &b->stand_capacity, b->stand_count + 1, sizeof stand, b->error))
        return false;
    b->stand_in[us_column_of(b, stand.cell)] = (int32_t)b->stand_count;
    b->stands[b->stand_count++] = stand;
    return true;
}

bool us_find_stands(us_baking *b) {
    bool ok =
        (b->stand_in = US_NEW(&b->scratch, int32_t, (size_t)b->width * b->height, b->error)) &&
        add_stand(b, (us_stand){.room = US_NEVER});
    for (int y = 0; ok && y < b->height; y++)
        for (int x = 0; ok && x < b->width; x++) {
            int sector = b->sectors[us_column_of(b, (us_cell){x, y})];
            if (sector < 0)
                continue;
            us_stand stand = find_stand(b, (us_cell){x, y}, sector);
            ok = us_baking_spend(b, 1) && (stand.room == US_NEVER || add_stand(b, stand));
        }
    return ok &&
           (b->stand_count > 1 ||
            US_FAIL(b->error, "the map has no place that is wide and high enough for the body"));
}

static int root_of(us_stand *stands, int stand) {
    while (stands[stand].area != stand)
        stand = stands[stand].area = stands[stands[stand].area].area;
    return stand;
}

void us_join_areas(us_baking *b) {
    us_stand *all = b->stands;
    for (int i = 1; i < (int)b->stand_count; i++) {
        all[i].area = i;
        for (int side = 2; side < 4; side++)
            if (all[all[i].next[side]].room == all[i].room) {
                int one = root_of(all, i), other = root_of(all, all[i].next[side]);
                all[US_MAX(one, other)].area = US_MIN(one, other);
            }
    }
    for (int i = 1; i < (int)b->stand_count; i++)
        all[i].area = all[all[i].area].area;
}

bool us_add_stand_link(us_baking *b, us_stand_link link) {
    if (link.formula == US_NEVER)
        return true;
    if (b->link_count == MOST_LINKS)
        return US_FAIL(b->error, "the map has too many ledges");
    if (!us_grow(&b->links, &b->link_capacity, b->link_count + 1, sizeof link, b->error))
        return false;
    b->links[b->link_count++] = link;
    return true;
}

bool us_add_access(us_baking *b, us_access access) {
    if (access.formula == US_NEVER || !access.stand)
        return true;
    if (b->access_count == MOST_ACCESSES)
        return US_FAIL(b->error, "the map has too many switches and monsters in one place");
    if (!us_grow(&b->accesses, &b->access_capacity, b->access_count + 1, sizeof access, b->error))
        return false;
    b->accesses[b->access_count++] = access;
    return true;
}

int us_stand_near(us_baking *b, us_map_point p, double range) {
    us_cell from = us_column_at(b, (us_map_point){p.x - range, p.y + range}),
            to = us_column_at(b, (us_map_point){p.x + range, p.y - range});
    double least = INFINITY;
    int best = 0;
    for (int y = from.y; y <= to.y; y++)
        for (int x = from.x; x <= to.x; x++) {
            int stand = us_stand_in(b, (us_cell){x, y});
            us_map_point at = b->stands[stand].at;
            if (stand && US_MAX(fabs(at.x - p.x), fabs(at.y - p.y)) <= range &&
                us_map_distance(at, p) < least) {
                least = us_map_distance(at, p);
                best = stand;
            }
        }
    return best;
}
