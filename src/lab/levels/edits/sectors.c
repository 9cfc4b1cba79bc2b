/* Opening and shutting passages in a map of sectors: a rectangle becomes a new sector, or solid. */
#include "lab/levels/edits/passages.h"
#include "lab/levels/edits/rebuild.h"
#include "runtime/world/sectors/bake.h"

#include <stdlib.h>
#include <string.h>

typedef struct cutter {
    const us_sector_map *map;
    int32_t low[2], high[2];
    us_sector_line *lines;
    int count;
    int *renumbered;     /* By old line: its first piece, or -1. */
    int32_t (*marks)[2]; /* Where lines cross the rectangle's edge, and its corners. */
    int mark_count;
} cutter;

/* So that lines only ever cross an edge, and none ends on one or lies along it. */
static int32_t clear_of_corners(const us_sector_map *map, int axis, int32_t at, int outwards) {
    for (int i = 0, moves = 0; i < map->line_count && moves < 8; i++)
        if (map->lines[i].from[axis] == at || map->lines[i].to[axis] == at) {
            at += outwards;
            moves++;
            i = -1;
        }
    return at;
}

static void aim(cutter *c, const us_level *level, const us_level_edit *edit) {
    us_cell_box box = us_passage_box(level, edit);
    double one[3], other[3];
    us_level_to_scene(level, box.low, one);
    us_level_to_scene(level, box.high, other);
    for (int axis = 0; axis < 2; axis++) {
        double middle = (one[axis] + other[axis]) / 2, half = fabs(one[axis] - other[axis]) / 2;
        /* A thin wall leaves the lines of a door as they are. */
        half = edit->kind == US_SHUT_WAY && axis == edit->passage.axis ? 1 : half;
        c->low[axis] = clear_of_corners(c->map, axis, (int32_t)lround(middle - half), -1);
        c->high[axis] = clear_of_corners(c->map, axis, (int32_t)lround(middle + half), 1);
    }
}

/* The shares of a line at which it enters the rectangle and leaves it (Liang and Barsky). */
static bool clip(const cutter *c, const us_sector_line *l, double shares[2]) {
    shares[0] = 0;
    shares[1] = 1;
    for (int axis = 0; axis < 2; axis++) {
        double from = l->from[axis], length = l->to[axis] - from;
        if (length == 0 && (from <= c->low[axis] || from >= c->high[axis]))
            return false;
        if (length == 0)
            continue;
        double one = (c->low[axis] - from) / length, other = (c->high[axis] - from) / length;
        shares[0] = fmax(shares[0], fmin(one, other));
        shares[1] = fmin(shares[1], fmax(one, other));
    }
    return shares[0] < shares[1];
}

static void cut_line(cutter *c, const us_sector_line *line) {
    double shares[2];
    if (!clip(c, line, shares)) {
        c->lines[c->count++] = *line;
        return;
    }
    for (int end = 0; end < 2; end++) {
        if (shares[end] == end)
            continue;
        us_sector_line piece = *line;
        int32_t *cut = end ? piece.from : piece.to;
        for (int axis = 0; axis < 2; axis++)
            cut[axis] = (int32_t)lround(line->from[axis] +
                                        shares[end] * (line->to[axis] - line->from[axis]));
        memcpy(c->marks[c->mark_count++], cut, sizeof *c->marks);
        if (memcmp(piece.from, piece.to, sizeof piece.to) != 0)
            c->lines[c->count++] = piece;
    }
}

/* Clockwise round the rectangle from its top left corner, which has the inside on the right. */
static int way_round(const cutter *c, const int32_t at[2]) {
    int wide = c->high[0] - c->low[0], tall = c->high[1] - c->low[1],
        way = at[0] - c->low[0] + c->high[1] - at[1];
    return at[1] == c->high[1] || at[0] == c->high[0] ? way : 2 * (wide + tall) - way;
}

/* Each stretch of the edge between two marks has one sector outside it. `inside` may be -1. */
static void close_edge(cutter *c, int inside) {
    for (int i = 0; i < 4; i++) {
        c->marks[c->mark_count][0] = (i & 1 ? c->high : c->low)[0];
        c->marks[c->mark_count++][1] = (i & 2 ? c->high : c->low)[1];
    }
    const int32_t *first = c->marks[c->mark_count - 2], *from = first;
    do {
        const int32_t *to = first;
        for (int i = 0; i < c->mark_count; i++)
            if (way_round(c, c->marks[i]) > way_round(c, from) &&
                (to == first || way_round(c, c->marks[i]) < way_round(c, to)))
                to = c->marks[i];
        double x = to[0] - from[0], y = to[1] - from[1], aside = 0.25 / hypot(x, y);
        int outside =
            us_sector_at(c->map, from[0] + x / 2 - y * aside, from[1] + y / 2 + x * aside);
        if (inside >= 0)
            c->lines[c->count++] =
                (us_sector_line){{from[0], from[1]}, {to[0], to[1]}, {inside, outside}, 0};
        else if (outside >= 0)
            c->lines[c->count++] =
                (us_sector_line){{to[0], to[1]}, {from[0], from[1]}, {outside, -1}, 0};
        from = to;
    } while (from != first);
}

static bool keep_sites(const cutter *c, us_sector_map *map, us_pool *pool, us_error *error) {
    us_sector_site *sites = us_pool_copy(pool, map->sites, map->site_count, sizeof *sites, error);
    for (int i = 0; sites && i < map->site_count; i++)
        if (sites[i].how >= US_SITE_CROSSED && (sites[i].index = c->renumbered[sites[i].index]) < 0)
            return US_FAIL(error,
                           "a switch or a trigger is in the way; point a little to one side");
    return (map->sites = sites) != NULL;
}

static bool add_sector(const us_level *level, const us_passage *p, us_sector_map *map,
                       us_pool *pool, us_error *error) {
    us_sector *sectors = US_NEW(pool, us_sector, map->sector_count + 1, error);
    us_position(*pairs)[2] = us_pool_alloc(pool, map->pair_count + 1, sizeof *pairs, error);
    if (!sectors || !pairs)
        return false;
    double cell = level->placement.cell_size;
    int32_t floor = (int32_t)lround(cell * (p->heights[0] + p->heights[1]) / 2);
    pairs[map->pair_count][0] = pairs[map->pair_count][1] =
        (us_position){floor, floor, floor + (int32_t)(1.5 * cell * level->body.height)};
    sectors[map->sector_count] = (us_sector){.first_pair = map->pair_count, .pair_count = 1};
    map->sectors = memcpy(sectors, map->sectors, map->sector_count++ * sizeof *sectors);
    map->pairs = memcpy(pairs, map->pairs, map->pair_count++ * sizeof *pairs);
    return true;
}

us_level *us_edit_sectors(const us_level *level, const us_level_edit *edit, us_pool *scratch,
                          us_error *error) {
    const us_sector_map *old = &level->grid.floors->sectors->map;
    us_sector_source source = *level->grid.floors->sectors;
    /* A line may leave two pieces, and two marks that each begin a stretch of the edge. */
    size_t most_marks = 2 * (size_t)old->line_count + 4;
    cutter c = {.map = old,
                .lines = US_NEW(scratch, us_sector_line, 2 * most_marks, error),
                .renumbered = US_NEW(scratch, int, old->line_count, error),
                .marks = us_pool_alloc(scratch, most_marks, sizeof *c.marks, error)};
    if (!c.lines || !c.renumbered || !c.marks)
        return NULL;
    aim(&c, level, edit);
    for (int i = 0; i < old->line_count; i++) {
        int first = c.count;
        cut_line(&c, &old->lines[i]);
        c.renumbered[i] = c.count > first ? first : -1;
    }
    bool opens = edit->kind == US_OPEN_WALL;
    close_edge(&c, opens ? old->sector_count : -1);
    source.map.lines = c.lines;
    source.map.line_count = c.count;
    return keep_sites(&c, &source.map, scratch, error) &&
                   (!opens || add_sector(level, &edit->passage, &source.map, scratch, error))
               ? us_level_bake_sectors(&source, &(us_sector_losses){0}, error)
               : NULL;
}
