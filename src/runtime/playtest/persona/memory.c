#include "runtime/playtest/persona/memory.h"

#include <string.h>

bool us_recall_create(us_recall *recall, int width, int height, float radius, us_pool *pool,
                      us_error *error) {
    *recall = (us_recall){0};
    us_grid *grid = &recall->grid;
    if (!us_grid_create(grid, width, height, pool, error))
        return false;
    for (int y = 0; y < height; y++)
        memset(&grid->open[us_grid_index(grid, (us_cell){0, y})], 1, width);
    recall->searched_until = US_NEW(pool, float, us_grid_size(grid), error);
    recall->flags = US_NEW(pool, uint8_t, us_grid_size(grid), error);
    recall->locks = US_NEW(pool, uint8_t, us_grid_size(grid), error);
    return recall->searched_until && recall->flags && recall->locks &&
           us_clearance_create(&recall->clearance, width, height, radius, pool, error);
}

static void mark_tight(us_recall *recall, us_cell wall) {
    int span = us_clearance_span(&recall->clearance);
    us_clearance_add_wall(&recall->clearance, wall);
    for (int y = wall.y - span; y <= wall.y + span; y++)
        for (int x = wall.x - span; x <= wall.x + span; x++) {
            us_cell cell = {x, y};
            if (!us_grid_open(&recall->grid, cell))
                continue;
            uint8_t *flags = &recall->flags[us_grid_index(&recall->grid, cell)];
            *flags = us_clearance_has_room(&recall->clearance, cell) ? *flags & ~US_RECALL_TIGHT
                                                                     : *flags | US_RECALL_TIGHT;
        }
}

static void list_target(us_recall *recall, int index, bool on) {
    int place = 0;
    while (place < recall->target_count && recall->targets[place] != index)
        place++;
    if (on && place < US_MOST_TARGETS)
        recall->targets[recall->target_count++] = index;
    else if (place < recall->target_count)
        recall->targets[place] = recall->targets[--recall->target_count];
}

/* Returns whether that changed anything. */
static bool set_wanted(us_recall *recall, int index, int flag, bool on) {
    uint8_t *flags = &recall->flags[index];
    if ((*flags & flag) == (on ? flag : 0))
        return false;
    recall->wanted += on ? 1 : -1;
    *flags ^= flag;
    if (recall->clearance.nearness && flag == US_RECALL_TARGET)
        list_target(recall, index, on);
    return true;
}

void us_recall_dismiss(us_recall *recall, int index, float until) {
    recall->searched_until[index] = US_MAX(recall->searched_until[index], until);
    set_wanted(recall, index, US_RECALL_TARGET, false);
}

void us_recall_note(us_recall *recall, us_list cells, float until) {
    const us_explore_cell *seen = cells.items;
    for (int i = 0; i < cells.count; i++) {
        us_cell cell = {seen[i].x, seen[i].y};
        int index = us_grid_index(&recall->grid, cell);
        if (seen[i].kind == US_SEEN_FLOOR || seen[i].kind == US_SEEN_BARE) {
            us_recall_dismiss(recall, index, seen[i].kind == US_SEEN_BARE ? INFINITY : until);
        } else if (!(recall->searched_until[index] > 0)) {
            /* A wall needs no searching, which also marks it as taken in. */
            recall->searched_until[index] = INFINITY;
            recall->grid.open[index] = 0;
            recall->locks[index] = seen[i].kind == US_SEEN_DOOR ? (uint8_t)(seen[i].lock + 1) : 0;
            if (recall->clearance.nearness)
                mark_tight(recall, cell);
        }
    }
}

bool us_recall_note_sighting(us_recall *recall, const us_explore_sighting *seen,
                             bool targets_left) {
    int index = us_grid_index(&recall->grid, us_cell_at(seen->position));
    if (seen->kind != US_FIND_EXIT || !targets_left)
        return set_wanted(recall, index, US_RECALL_TARGET, true);
    recall->flags[index] |= US_RECALL_EXIT;
    return false;
}

void us_recall_want_exits(us_recall *recall) {
    for (int i = 0; i < (int)us_grid_size(&recall->grid); i++)
        if (recall->flags[i] & US_RECALL_EXIT)
            set_wanted(recall, i, US_RECALL_TARGET, true);
}

void us_recall_unlock(us_recall *recall, int lock) {
    int size = (int)us_grid_size(&recall->grid);
    for (int i = 0; i < size; i++) {
        recall->flags[i] &= (uint8_t)~US_RECALL_TIGHT;
        if (recall->locks[i] != lock + 1)
            continue;
        recall->locks[i] = 0;
        recall->grid.open[i] = 1;
        recall->searched_until[i] = 0;
        set_wanted(recall, i, US_RECALL_ERRAND, true);
    }
    us_clearance_forget_all(&recall->clearance);
    for (int i = 0; recall->clearance.nearness && i < size; i++)
        if (!recall->grid.open[i] && recall->searched_until[i] > 0)
            mark_tight(recall, us_grid_cell(&recall->grid, i));
}

void us_recall_end_errand(us_recall *recall, int index, int *queue) {
    int queued = set_wanted(recall, index, US_RECALL_ERRAND, false);
    queue[0] = index;
    for (int i = 0; i < queued; i++)
        for (int side = 0; side < 8; side++) {
            int next = queue[i] + us_grid_offset(&recall->grid, us_neighbours[side]);
            if (set_wanted(recall, next, US_RECALL_ERRAND, false))
                queue[queued++] = next;
        }
}

void us_recall_forget_searches(us_recall *recall) {
    for (size_t i = 0; i < us_grid_size(&recall->grid); i++)
        if (recall->searched_until[i] < INFINITY)
            recall->searched_until[i] = 0;
}
