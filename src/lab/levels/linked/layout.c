#include "lab/levels/linked/layout.h"

/* In cells: no door or body reaches over so much wall. */
enum { LEAST_GAP = 3 };

typedef struct rectangle {
    us_cell from, to;
} rectangle;

/* In the cells of its plane. */
static rectangle rectangle_of(const us_atlas_map *map) {
    const double *scale = map->draft.frame.scale, far = 1e8;
    us_cell from = {(int)round(US_CLAMP(map->position.x / scale[0], -far, far)),
                    (int)round(US_CLAMP(map->position.y / scale[1], -far, far))};
    return (rectangle){from, {from.x + map->draft.width, from.y + map->draft.height}};
}

/* Along each axis. It is negative where they lie apart. */
static us_cell overlap_of(const us_atlas_map *one, const us_atlas_map *other) {
    rectangle a = rectangle_of(one), b = rectangle_of(other);
    return (us_cell){US_MIN(a.to.x, b.to.x) - US_MAX(a.from.x, b.from.x),
                     US_MIN(a.to.y, b.to.y) - US_MAX(a.from.y, b.from.y)};
}

static bool touch(const us_atlas_map *a, const us_atlas_map *b) {
    us_cell shared = overlap_of(a, b);
    return a->plane > 0 && a->plane == b->plane &&
           a->draft.frame.scale[0] == b->draft.frame.scale[0] &&
           a->draft.frame.scale[1] == b->draft.frame.scale[1] && US_MIN(shared.x, shared.y) == 0 &&
           US_MAX(shared.x, shared.y) > 0;
}

/* A map that lies over one of the group's is some other place, such as the inside of a house. */
static bool may_join(const us_atlas *atlas, const us_atlas_map *map, int ground) {
    bool touches = false;
    for (const us_atlas_map *other = atlas->maps; other < atlas->maps + atlas->count; other++) {
        if (other->ground != ground)
            continue;
        us_cell shared = overlap_of(map, other);
        if (shared.x > 0 && shared.y > 0)
            return false;
        touches |= touch(map, other);
    }
    return touches;
}

/* Returns the box round the group that begins with this map. */
static rectangle gather(us_atlas *atlas, int first) {
    rectangle all = rectangle_of(&atlas->maps[first]);
    atlas->maps[first].ground = first;
    for (bool more = true; more;) {
        more = false;
        for (us_atlas_map *map = atlas->maps + first; map < atlas->maps + atlas->count; map++) {
            if (map->ground >= 0 || !may_join(atlas, map, first))
                continue;
            rectangle own = rectangle_of(map);
            all = (rectangle){{US_MIN(all.from.x, own.from.x), US_MIN(all.from.y, own.from.y)},
                              {US_MAX(all.to.x, own.to.x), US_MAX(all.to.y, own.to.y)}};
            map->ground = first;
            more = true;
        }
    }
    return all;
}

static us_cell size_of(rectangle r) {
    return (us_cell){r.to.x - r.from.x, r.to.y - r.from.y};
}

/* As words fill lines. Leaves each group's corner in `corners`, and returns the size of all. */
static us_cell shelve(const us_atlas *atlas, const rectangle *groups, int width, int gap,
                      us_cell *corners) {
    us_cell at = {0, 0}, all = {0, 0};
    for (int i = 0; i < atlas->count; i++) {
        if (atlas->maps[i].ground != i)
            continue;
        us_cell size = size_of(groups[i]);
        if (at.x > 0 && at.x + size.x > width)
            at = (us_cell){0, all.y + gap};
        corners[i] = at;
        all = (us_cell){US_MAX(all.x, at.x + size.x), US_MAX(all.y, at.y + size.y)};
        at.x += size.x + gap;
    }
    return all;
}

/* The gap leaves room on a page for a map's name and numbers. The whole is as near a square as may
 * be.
 */
static us_cell pack(const us_atlas *atlas, const rectangle *groups, us_cell *corners) {
    double area = 0, count = 0;
    for (int i = 0; i < atlas->count; i++)
        if (atlas->maps[i].ground == i) {
            area += (double)size_of(groups[i]).x * size_of(groups[i]).y;
            count++;
        }
    int gap = (int)fmax(fmin(0.14 * sqrt(area), 0.3 * sqrt(area / count)), LEAST_GAP);
    int best = 0, least = INT32_MAX;
    for (int tenths = 10; tenths <= 25; tenths++) {
        int width = (int)(sqrt(area) * tenths / 10);
        us_cell size = shelve(atlas, groups, width, gap, corners);
        best = US_MAX(size.x, size.y) < least ? width : best;
        least = US_MIN(US_MAX(size.x, size.y), least);
    }
    return shelve(atlas, groups, best, gap, corners);
}

us_cell us_atlas_lay_out(us_atlas *atlas, us_submap *submaps) {
    rectangle groups[US_MOST_SUBMAPS] = {0};
    us_cell corners[US_MOST_SUBMAPS] = {0};
    for (int i = 0; i < atlas->count; i++)
        atlas->maps[i].ground = -1;
    for (int i = 0; i < atlas->count; i++)
        if (atlas->maps[i].ground < 0)
            groups[i] = gather(atlas, i);
    us_cell size = pack(atlas, groups, corners);
    for (int i = 0; i < atlas->count; i++) {
        us_atlas_map *map = &atlas->maps[i];
        rectangle own = rectangle_of(map), group = groups[map->ground];
        us_cell view = corners[map->ground];
        map->corner = us_cell_step(view, size_of((rectangle){group.from, own.from}));
        submaps[i] = (us_submap){map->name,
                                 map->corner,
                                 us_cell_step(map->corner, size_of(own)),
                                 view,
                                 us_cell_step(view, size_of(group)),
                                 us_cell_step(map->corner, map->draft.origin),
                                 map->draft.lattice};
    }
    return size;
}
