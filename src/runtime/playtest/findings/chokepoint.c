/*
 * A gap whose closing lengthens the way to a target lies on every shortest way there. So the
 * narrow places on one such way to each target are walled up in turn, the narrowest first.
 */
#include "runtime/playtest/findings/chokepoint.h"

#include "runtime/base/random.h"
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

/* From the start, by cell. The second is NULL on a grid. */
typedef struct distances {
    const int *steps, *diagonal_steps;
} distances;

typedef struct search {
    const us_tiling *tiling;
    const us_grid *standing;
    distances open;
    int widest;
    int goals[US_MOST_TARGETS]; /* For each target, the cell from which it is taken; or -1. */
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

static us_gap narrowest_crossing(const us_grid *grid, us_cell cell, int widest) {
    us_gap best = {.first = cell, .step = us_neighbours[0], .width = widest + 1};
    for (int axis = 0; axis < 2; axis++) {
        us_gap c = {.first = cell, .step = us_neighbours[axis]};
        for (int i = 0;
             i < widest && us_grid_open(grid, us_cell_step(c.first, us_neighbours[axis + 2])); i++)
            c.first = us_cell_step(c.first, us_neighbours[axis + 2]);
        for (us_cell at = c.first; c.width <= widest && us_grid_open(grid, at);
             at = us_cell_step(at, c.step))
            c.width++;
        best = c.width < best.width ? c : best;
    }
    return best;
}

us_cell us_gap_middle(const us_gap *gap) {
    return (us_cell){gap->first.x + gap->step.x * (gap->width / 2),
                     gap->first.y + gap->step.y * (gap->width / 2)};
}

/* An even corridor is no gap. */
static bool opens_out(const us_grid *grid, const us_gap *gap, int widest) {
    for (int way = -1; way <= 1; way += 2) {
        us_cell at = us_gap_middle(gap), along = {way * gap->step.y, way * gap->step.x};
        for (int i = 0; i <= widest && us_grid_open(grid, at = us_cell_step(at, along)); i++)
            if (narrowest_crossing(grid, at, gap->width + 1).width > gap->width)
                return true;
    }
    return false;
}

static us_vec centre_of(const us_gap *gap) {
    us_vec along = {(float)gap->step.x, (float)gap->step.y};
    return us_add(us_cell_centre(gap->first), us_scale(along, (float)(gap->width - 1) / 2));
}

/* A target can be taken across a gap that is next to it, and everyone leaves the start. */
static bool is_at_an_end(const us_tiling *t, const us_gap *gap) {
    us_vec centre = centre_of(gap);
    bool near = us_distance(centre, us_cell_centre(t->level->start)) <= 2 * t->place_radius;
    for (int i = 0; !near && i < t->level->target_count - t->level->of_kind[US_FIND_PICKUP]; i++)
        near = us_distance(centre, us_cell_centre(t->level->targets[i].cell)) <=
               t->rules->reach + t->place_radius;
    return near;
}

/* The target's own cell, or for a wide body the nearest in its sight that the body can get to. */
static int goal_of(const search *s, us_cell target) {
    const us_level *level = s->tiling->level;
    int best = -1,
        span = us_grid_open(s->standing, target) ? 0 : 2 * (int)s->tiling->rules->radius + 1;
    for (int y = target.y - span, least = INT32_MAX; y <= target.y + span; y++)
        for (int x = target.x - span; x <= target.x + span; x++) {
            int distance = abs(x - target.x) + abs(y - target.y);
            if (distance < least && us_grid_open(s->standing, (us_cell){x, y}) &&
                us_level_box_clear(level, target, (us_cell){x, y})) {
                least = distance;
                best = us_grid_index(s->standing, (us_cell){x, y});
            }
        }
    return best;
}

/* Back from a goal, until the way joins one that was traced before. */
static bool trace_way(search *s, int index, us_error *error) {
    const us_grid *grid = &s->tiling->level->grid;
    while (s->open.steps[index] > 0 && !s->traced[index]) {
        s->traced[index] = 1;
        us_gap gap = narrowest_crossing(grid, us_grid_cell(grid, index), s->widest);
        if (gap.width <= s->widest && opens_out(grid, &gap, s->widest) &&
            !is_at_an_end(s->tiling, &gap)) {
            if (!us_grow(&s->candidates, &s->capacity, s->count + 1, sizeof(candidate), error))
                return false;
            s->candidates[s->count++] = (candidate){gap, s->open.steps[index], false};
        }
        int side = 0;
        while (s->open.steps[index + us_grid_offset(grid, us_neighbours[side])] !=
               s->open.steps[index] - 1)
            side++;
        index += us_grid_offset(grid, us_neighbours[side]);
    }
    return true;
}

/* Fills in what depends on the gap: its `target` is -1 if nothing does. */
static bool try_closing(const search *s, us_gap *gap, us_error *error) {
    us_pool pool = {0};
    us_grid closed;
    distances longer;
    bool ok = us_grid_create(&closed, s->standing->width, s->standing->height, &pool, error);
    if (ok) {
        memcpy(closed.open, s->standing->open, us_grid_size(&closed));
        us_cell cell = gap->first;
        for (int i = 0; i < gap->width; i++, cell = us_cell_step(cell, gap->step))
            closed.open[us_grid_index(&closed, cell)] = 0;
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
    return a->gap.first.y != b->gap.first.y ? a->gap.first.y - b->gap.first.y
                                            : a->gap.first.x - b->gap.first.x;
}

/* Of two gaps before the same targets, the only way says more than a short one. */
static void keep(us_gaps *gaps, const us_gap *gap) {
    int place = 0;
    while (place < gaps->count && gaps->of[place].dependants != gap->dependants)
        place++;
    if (place == gaps->count)
        gaps->of[gaps->count++] = *gap;
    else if (gap->only_way && !gaps->of[place].only_way)
        gaps->of[place] = *gap;
}

static bool try_candidates(search *s, us_gaps *gaps, us_error *error) {
    int tries = US_CLAMP(CELLS_SEARCHED / (int)us_grid_size(s->standing), FEWEST_TRIES, MOST_TRIES);
    if (s->count > 0)
        qsort(s->candidates, s->count, sizeof(candidate), narrowest_first);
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
            other->tried |= us_distance(centre_of(&other->gap), centre_of(gap)) <=
                            (gap->target >= 0 ? 2 : 1) * s->tiling->place_radius;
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
        s.goals[i] = wanted ? goal_of(&s, level->targets[i].cell) : -1;
        ok = s.goals[i] < 0 || trace_way(&s, s.goals[i], error);
    }
    gaps->count = 0;
    ok = ok && try_candidates(&s, gaps, error);
    free(s.candidates);
    us_pool_free(&pool);
    return ok;
}

bool us_gap_is_crossed(const us_gap *gap, us_vec from, us_vec to) {
    us_vec origin = us_cell_centre(gap->first), along = {(float)gap->step.x, (float)gap->step.y},
           through = {along.y, along.x};
    from = us_subtract(from, origin);
    to = us_subtract(to, origin);
    float before = us_dot(from, through), after = us_dot(to, through);
    if (before * after > 0 || before == after)
        return false;
    /* A move that slides round a corner is not straight, so half a cell is allowed. */
    float place = us_dot(us_between(from, to, before / (before - after)), along);
    return place > -1 && place < (float)gap->width;
}
