#include "lab/levels/draft/fences.h"

#include "runtime/world/flood.h"

#include <stdlib.h>

/* In a cell's byte, above the bits of its sides. */
enum { RAISED = 1 << US_SIDES };
/* In cells: how far a way round a new wall may stray, at first and at most. */
enum { NEAR = 2, FAR = 10, WINDOW = 2 * FAR + 1 };

static const us_cell steps[US_SIDES] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

us_cell us_cell_beyond(us_cell cell, us_side side) {
    return (us_cell){cell.x + steps[side].x, cell.y + steps[side].y};
}

static size_t index_of(const us_draft *draft, us_cell cell) {
    return (size_t)cell.y * draft->width + cell.x;
}

static bool is_floor(const us_draft *draft, us_cell cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < draft->width && cell.y < draft->height &&
           *us_draft_cell(draft, cell.x, cell.y) != '#';
}

static bool has_fence(const us_draft *draft, us_cell cell, us_side side) {
    return draft->fences[index_of(draft, cell)] >> side & 1;
}

static bool can_step(const us_draft *draft, us_cell from, us_side side, bool with_fences) {
    us_cell to = us_cell_beyond(from, side);
    return is_floor(draft, to) &&
           !(with_fences && (has_fence(draft, from, side) || has_fence(draft, to, side ^ 1)));
}

bool us_fence_add(us_draft *draft, us_cell cell, us_side side, us_error *error) {
    if (!draft->fences)
        draft->fences = US_NEW(draft->pool, uint8_t, (size_t)draft->width * draft->height, error);
    if (draft->fences)
        draft->fences[index_of(draft, cell)] |= 1 << side;
    return draft->fences != NULL;
}

/* A search whose sides are those of us_side. */
static us_flood flood_from(int first, int width, int height, int *queue) {
    us_flood flood = us_flood_on_array(width, height, US_SIDES, queue);
    flood.steps = steps;
    us_flood_seed(&flood, first);
    return flood;
}

typedef struct labelling {
    const us_draft *draft;
    int32_t *regions;
    bool with_fences;
} labelling;

static bool join_region(void *context, int from, int to, int side) {
    const labelling *l = context;
    us_cell cell = {from % l->draft->width, from / l->draft->width};
    if (l->regions[to] != 0 || !can_step(l->draft, cell, side, l->with_fences))
        return false;
    l->regions[to] = l->regions[from];
    return true;
}

int32_t *us_draft_regions(us_draft *draft, bool with_fences, us_error *error) {
    int32_t cells = draft->width * draft->height;
    int32_t *regions = US_NEW(draft->pool, int32_t, cells, error);
    int *queue = regions ? us_alloc(cells, sizeof *queue, error) : NULL;
    if (!queue)
        return NULL;
    for (int32_t i = 0, count = 0; i < cells; i++)
        if (draft->symbols[i] != '#' && regions[i] == 0) {
            regions[i] = ++count;
            us_flood flood = flood_from(i, draft->width, draft->height, queue);
            us_flood_fill(&flood, join_region, &(labelling){draft, regions, with_fences});
        }
    free(queue);
    return regions;
}

/* A square of the draft, in which a way is sought round the cell in its middle. */
typedef struct window {
    const us_draft *draft;
    us_cell corner;
    int width;
    bool seen[WINDOW * WINDOW];
} window;

static int index_in(const window *w, us_cell cell) {
    return (cell.y - w->corner.y) * w->width + cell.x - w->corner.x;
}

static bool enter_window(void *context, int from, int to, int side) {
    window *w = context;
    us_cell cell = us_cell_step(w->corner, (us_cell){from % w->width, from / w->width});
    if (w->seen[to] || !can_step(w->draft, cell, side, true))
        return false;
    w->seen[to] = true;
    return true;
}

/* Whether the cell's neighbours stay joined without it, by ways within `reach` of it. */
static bool can_spare(us_draft *draft, us_cell cell, int reach) {
    window w = {draft, {cell.x - reach, cell.y - reach}, 2 * reach + 1, {0}};
    int queue[WINDOW * WINDOW], neighbours[US_SIDES], count = 0;
    for (us_side side = 0; side < US_SIDES; side++)
        if (can_step(draft, cell, side, true))
            neighbours[count++] = index_in(&w, us_cell_beyond(cell, side));
    if (count < 2)
        return true;
    w.seen[index_in(&w, cell)] = w.seen[neighbours[0]] = true;
    us_flood flood = flood_from(neighbours[0], w.width, w.width, queue);
    draft->effort -= us_flood_fill(&flood, enter_window, &w);
    for (int i = 1; i < count; i++)
        if (!w.seen[neighbours[i]])
            return false;
    return true;
}

/* From the least harm to the most. Each goes over the whole level before the next. */
typedef enum pass { BEHIND, OWN_CELL, EITHER_CELL, WITH_DETOUR, REGARDLESS, PASSES } pass;

/* Which of a fence's cells becomes wall in this pass: 0, 1, or -1 for neither. */
static int choose_cell(us_draft *draft, const us_cell pair[2], const int32_t *sizes, pass now) {
    if (now == BEHIND) {
        /* A fence round a far smaller area, such as a cliff's top, takes nothing from the larger.
         */
        int32_t own = sizes[draft->regions[index_of(draft, pair[0])]],
                other = sizes[draft->regions[index_of(draft, pair[1])]];
        return 4 * own < other ? 0 : 4 * other < own ? 1 : -1;
    }
    for (int i = 0; now < REGARDLESS && i < (now == OWN_CELL ? 1 : 2); i++)
        if (can_spare(draft, pair[i], now == WITH_DETOUR ? FAR : NEAR))
            return i;
    return now == REGARDLESS ? 0 : -1;
}

static void raise_around(us_draft *draft, us_cell cell, const int32_t *sizes, pass now) {
    for (us_side side = 0; side < US_SIDES; side++) {
        us_cell pair[2] = {cell, us_cell_beyond(cell, side)};
        bool stands =
            has_fence(draft, cell, side) && is_floor(draft, cell) && is_floor(draft, pair[1]);
        int chosen = stands ? choose_cell(draft, pair, sizes, now) : -1;
        if (chosen < 0)
            continue;
        draft->symbols[index_of(draft, pair[chosen])] = '#';
        draft->fences[index_of(draft, pair[chosen])] |= RAISED;
    }
}

bool us_fences_raise(us_draft *draft, us_error *error) {
    if (!draft->fences)
        return true;
    int32_t cells = draft->width * draft->height;
    draft->regions = us_draft_regions(draft, true, error);
    int32_t *sizes = draft->regions ? us_alloc(cells + 1, sizeof *sizes, error) : NULL;
    bool ok = sizes != NULL;
    for (int32_t i = 0; ok && i < cells; i++)
        sizes[draft->regions[i]]++;
    for (pass now = 0; now < PASSES; now++)
        for (int y = 0; ok && y < draft->height; y++) {
            for (int x = 0; x < draft->width; x++)
                raise_around(draft, (us_cell){x, y}, sizes, now);
            ok = us_draft_spend(draft, 0, error);
        }
    free(sizes);
    us_draft_note(draft, false, "a wall of no thickness takes up the cells on one side of it");
    return ok;
}

bool us_fence_step_aside(const us_draft *draft, us_cell *cell) {
    if (!draft->fences || is_floor(draft, *cell) ||
        !(draft->fences[index_of(draft, *cell)] & RAISED))
        return false;
    /* Straight away from the fence if it can, so that places along one stay beside each other. */
    for (int tried = 0; tried < 2 * US_SIDES; tried++) {
        us_side side = tried % US_SIDES;
        us_cell behind = us_cell_beyond(*cell, side ^ 1);
        bool away = has_fence(draft, *cell, side ^ 1) ||
                    (is_floor(draft, behind) && has_fence(draft, behind, side));
        if ((away || tried >= US_SIDES) && can_step(draft, *cell, side, true)) {
            *cell = us_cell_beyond(*cell, side);
            return true;
        }
    }
    return false;
}
