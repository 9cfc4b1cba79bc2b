/*
 * A gap whose closing lengthens the way to a target lies on every shortest way there. So the
 * narrow places on one such way to each target are walled up in turn, the narrowest first.
 */
#include "runtime/playtest/findings/chokepoint.h"

#include "runtime/base/random.h"
#include "runtime/base/sort.h"
#include "runtime/world/flood.h"

#include <stdlib.h>
#include <string.h>

/* Each try is a search of the whole level, so a large one gets fewer. */
enum { FEWEST_TRIES = 16, MOST_TRIES = 64, CELLS_SEARCHED = 1 << 24 };
static const double least_detour = 1.5;

typedef struct candidate {
    us_gap gap;
    int steps; /* From the start. */
    bool tried;
} candidate;

/* From the start, by floor. The second is NULL on a grid. */
typedef struct distances {
    const int *steps, *diagonal_steps;
} distances;

typedef struct search {
    const us_tiling *tiling;
    const us_grid *standing;
    distances open;
    int widest;
    int goals[US_MOST_TARGETS]; /* For each target, the floor from which it is taken; or -1. */
    uint8_t *traced;
    candidate *candidates;
    size_t count, capacity;
} search;

static bool measure(distances *d, const us_tiling *t, const us_grid *grid, us_pool *pool,
                    us_error *error) {
    *d = (distances){us_flood_steps(grid, t->reach->start, 4, pool, error), NULL};
    return d->steps &&
           (t->rules->move == US_MOVE_GRID ||
            (d->diagonal_steps = us_flood_steps(grid, t->reach->start, 8, pool, error)));
}

/* A free walker's way is taken to have as many diagonals as save steps. */
static double distance_to(const distances *d, int index) {
    if (d->steps[index] < 0)
        return INFINITY;
    int diagonals = d->diagonal_steps ? d->steps[index] - d->diagonal_steps[index] : 0;
    return d->steps[index] - diagonals * (2 - sqrt(2));
}

/* The open floor on a side, or 0. */
static inline int open_beside(const us_grid *grid, int floor, int side) {
    int beside = us_grid_beside(grid, floor, side);
    return grid->open[beside] ? beside : 0;
}

/* Fills in `first`, `side` and `width`. */
static us_gap narrowest_crossing(const us_grid *grid, int floor, int widest) {
    us_gap best = {.first = floor, .width = widest + 1};
    for (int side = 0; side < 2; side++) {
        us_gap c = {.first = floor, .side = side};
        for (int i = 0; i < widest && open_beside(grid, c.first, side + 2); i++)
            c.first = open_beside(grid, c.first, side + 2);
        for (int at = c.first; c.width <= widest && at; at = open_beside(grid, at, side))
            c.width++;
        best = c.width < best.width ? c : best;
    }
    return best;
}

static void locate(const us_level *level, us_gap *gap) {
    const us_grid *grid = &level->grid;
    gap->origin = us_flat(us_grid_place(grid, gap->first));
    gap->low = INFINITY;
    gap->high = -INFINITY;
    for (int i = 0, floor = gap->first; i < gap->width;
         i++, floor = us_grid_beside(grid, floor, gap->side)) {
        gap->middle = i == gap->width / 2 ? floor : gap->middle;
        gap->low = US_MIN(gap->low, us_grid_height(grid, floor) - level->body.height / 2);
        gap->high = US_MAX(gap->high, us_grid_height(grid, floor) + level->body.height);
    }
    /* With one floor to a cell, a platform's may be at any height. */
    gap->high = level->scene ? gap->high : INFINITY;
}

/* An even corridor is no gap. Where floors are baked, a straight one is a cell uneven. */
static bool opens_out(const us_grid *grid, const us_gap *gap, int widest) {
    int even = gap->width + (grid->floors && grid->floors->baked);
    for (int side = 1 - gap->side; side < 4; side += 2)
        for (int i = 0, at = gap->middle; i <= widest && (at = open_beside(grid, at, side)); i++)
            if (narrowest_crossing(grid, at, even + 1).width > even)
                return true;
    return false;
}

static us_vec3 centre_of(const us_grid *grid, const us_gap *gap) {
    return us_raised(
        us_add(gap->origin, us_scale(us_side_direction(gap->side), (float)(gap->width - 1) / 2)),
        us_grid_height(grid, gap->middle));
}

/* A floor above is never near. */
static bool is_near(const us_level *level, us_vec3 a, us_vec3 b, float within) {
    return us_flat_distance(a, b) <= within && fabsf(a.z - b.z) < level->body.height;
}

/* A target can be taken across a gap that is next to it, and everyone leaves the start. */
static bool is_at_an_end(const us_tiling *t, const us_gap *gap) {
    const us_level *level = t->level;
    us_vec3 centre = centre_of(&level->grid, gap);
    bool near = is_near(level, centre, us_grid_place(&level->grid, level->start_floor),
                        2 * t->place_radius);
    for (int i = 0; !near && i < level->target_count - level->of_kind[US_FIND_PICKUP]; i++)
        near = is_near(level, centre, us_target_place(level, &level->targets[i]),
                       t->rules->reach + t->place_radius);
    return near;
}

/* The target's own floor, or for a wide body the nearest in its sight that the body can get to. */
static int goal_of(const search *s, const us_target *own) {
    if (s->standing->open[own->floor])
        return own->floor;
    const us_level *level = s->tiling->level;
    us_cell target = own->cell;
    int best = -1, span = 2 * (int)s->tiling->rules->radius + 1;
    for (int y = target.y - span, least = INT32_MAX; y <= target.y + span; y++)
        for (int x = target.x - span; x <= target.x + span; x++) {
            int distance = abs(x - target.x) + abs(y - target.y);
            if (distance < least && us_flat_open(s->standing, (us_cell){x, y}) &&
                us_level_box_clear(level, target, (us_cell){x, y})) {
                least = distance;
                best = us_grid_index(s->standing, (us_cell){x, y});
            }
        }
    return best;
}

/* A floor that is a step nearer to the start, and leads to this one. */
static int floor_before(const us_grid *grid, const int *steps, int floor) {
    for (int side = 0; side < 4; side++)
        if (steps[us_grid_beside(grid, floor, side)] == steps[floor] - 1)
            return us_grid_beside(grid, floor, side);
    const us_link *link = grid->floors->links;
    while (link->to != floor || steps[link->from] != steps[floor] - 1)
        link++;
    return link->from;
}

/* Back from a goal, until the way joins one that was traced before. */
static bool trace_way(search *s, int floor, us_error *error) {
    const us_level *level = s->tiling->level;
    const us_grid *grid = &level->grid;
    for (; s->open.steps[floor] > 0 && !s->traced[floor];
         floor = floor_before(grid, s->open.steps, floor)) {
        s->traced[floor] = 1;
        us_gap gap = narrowest_crossing(grid, floor, s->widest);
        if (gap.width > s->widest)
            continue;
        locate(level, &gap);
        if (!opens_out(grid, &gap, s->widest) || is_at_an_end(s->tiling, &gap))
            continue;
        if (!us_grow(&s->candidates, &s->capacity, s->count + 1, sizeof(candidate), error))
            return false;
        s->candidates[s->count++] = (candidate){gap, s->open.steps[floor], false};
    }
    return true;
}

/* Fills in what depends on the gap: its `target` is -1 if nothing does. */
static bool try_closing(const search *s, us_gap *gap, us_error *error) {
    us_pool pool = {0};
    us_grid closed;
    distances longer;
    bool ok = us_grid_create_like(&closed, s->standing, &pool, error);
    if (ok) {
        memcpy(closed.open, s->standing->open, us_grid_size(&closed));
        for (int i = 0, floor = gap->first; i < gap->width;
             i++, floor = us_grid_beside(&closed, floor, gap->side))
            closed.open[floor] = 0;
        ok = measure(&longer, s->tiling, &closed, &pool, error);
    }
    gap->target = -1;
    double worst = least_detour;
    for (int i = 0; ok && i < s->tiling->level->target_count; i++) {
        int goal = s->goals[i];
        double factor =
            goal < 0 ? 0 : distance_to(&longer, goal) / fmax(distance_to(&s->open, goal), 1);
        if (factor <= least_detour)
            continue;
        gap->dependants = us_seed_for(gap->dependants, i);
        if (factor > worst ||
            (factor == worst && s->open.steps[goal] < s->open.steps[s->goals[gap->target]])) {
            worst = factor;
            gap->target = i;
            gap->only_way = isinf(factor);
        }
    }
    us_pool_free(&pool);
    return ok;
}

static int narrowest_first(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->gap.width != b->gap.width)
        return a->gap.width - b->gap.width;
    if (a->steps != b->steps)
        return a->steps - b->steps;
    return a->gap.first - b->gap.first;
}

/* Of two gaps before the same targets, a short way says more than the only one. */
static void keep(us_gaps *gaps, const us_gap *gap) {
    int place = 0;
    while (place < gaps->count && gaps->of[place].dependants != gap->dependants)
        place++;
    if (place == gaps->count)
        gaps->of[gaps->count++] = *gap;
    else if (!gap->only_way && gaps->of[place].only_way)
        gaps->of[place] = *gap;
}

static bool try_candidates(search *s, us_gaps *gaps, us_error *error) {
    int tries = US_CLAMP(CELLS_SEARCHED / (int)us_grid_size(s->standing), FEWEST_TRIES, MOST_TRIES);
    if (s->count > 0)
        us_stable_sort(s->candidates, s->count, sizeof(candidate), narrowest_first);
    for (size_t i = 0; i < s->count && tries > 0 && gaps->count < US_MOST_GAPS; i++) {
        us_gap *gap = &s->candidates[i].gap;
        if (s->candidates[i].tried)
            continue;
        tries--;
        if (!try_closing(s, gap, error))
            return false;
        if (gap->target >= 0)
            keep(gaps, gap);
        for (candidate *other = s->candidates + i; other < s->candidates + s->count; other++)
            other->tried |= is_near(s->tiling->level, centre_of(s->standing, &other->gap),
                                    centre_of(s->standing, gap),
                                    (gap->target >= 0 ? 2 : 1) * s->tiling->place_radius);
    }
    return true;
}

bool us_gaps_find(const us_tiling *tiling, us_gaps *gaps, us_error *error) {
    const us_level *level = tiling->level;
    const us_reach *reach = tiling->reach;
    us_pool pool = {0};
    search s = {.tiling = tiling,
                .standing = &reach->standing,
                .widest = (int)(2 * tiling->place_radius),
                .traced = US_NEW(&pool, uint8_t, us_grid_size(&level->grid), error)};
    bool ok = s.traced && measure(&s.open, tiling, s.standing, &pool, error);
    for (int i = 0; ok && i < level->target_count; i++) {
        bool wanted = level->targets[i].kind != US_FIND_PICKUP && reach->targets[i];
        s.goals[i] = wanted ? goal_of(&s, &level->targets[i]) : -1;
        ok = s.goals[i] < 0 || trace_way(&s, s.goals[i], error);
    }
    gaps->count = 0;
    ok = ok && try_candidates(&s, gaps, error);
    free(s.candidates);
    us_pool_free(&pool);
    return ok;
}

bool us_gap_is_crossed(const us_gap *gap, us_vec3 from, us_vec3 to) {
    us_vec along = us_side_direction(gap->side), through = {along.y, along.x},
           one = us_subtract(us_flat(from), gap->origin),
           other = us_subtract(us_flat(to), gap->origin);
    float before = us_dot(one, through), after = us_dot(other, through);
    if (before * after > 0 || before == after || to.z < gap->low || to.z > gap->high)
        return false;
    /* A move that slides round a corner is not straight, so half a cell is allowed. */
    float place = us_dot(us_between(one, other, before / (before - after)), along);
    return place > -1 && place < (float)gap->width;
}
