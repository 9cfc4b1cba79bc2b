#include "runtime/bots/persona/recall.h"

#include "runtime/world/body.h"

#include <string.h>

bool us_recall_create(us_recall *recall, int width, int height, float radius, us_pool *pool,
                      us_error *error) {
    *recall = (us_recall){.radius = radius};
    us_grid *grid = &recall->grid;
    if (!us_grid_create(grid, width, height, pool, error))
        return false;
    for (int y = 0; y < height; y++)
        memset(&grid->open[us_grid_index(grid, (us_cell){0, y})], 1, width);
    recall->searched_until = US_NEW(pool, float, us_grid_size(grid), error);
    recall->flags = US_NEW(pool, uint8_t, us_grid_size(grid), error);
    return recall->searched_until && recall->flags;
}

static void mark_tight(us_recall *recall, us_cell wall) {
    int span = (int)(recall->radius + 0.5f);
    for (int y = -span; y <= span; y++)
        for (int x = -span; x <= span; x++) {
            us_cell cell = {wall.x + x, wall.y + y};
            if (us_grid_holds(&recall->grid, cell) &&
                us_body_overlaps_cell((us_cell){x, y}, recall->radius))
                recall->flags[us_grid_index(&recall->grid, cell)] |= US_RECALL_TIGHT;
        }
}

void us_recall_dismiss(us_recall *recall, int index, float until) {
    recall->searched_until[index] = US_MAX(recall->searched_until[index], until);
    if (recall->flags[index] & US_RECALL_TARGET) {
        recall->flags[index] &= (uint8_t)~US_RECALL_TARGET;
        recall->targets--;
    }
}

void us_recall_note(us_recall *recall, us_list cells, float until) {
    const us_explore_cell *seen = cells.items;
    for (int i = 0; i < cells.count; i++) {
        us_cell cell = {seen[i].x, seen[i].y};
        int index = us_grid_index(&recall->grid, cell);
        if (seen[i].kind != US_SEEN_WALL) {
            us_recall_dismiss(recall, index, seen[i].kind == US_SEEN_BARE ? INFINITY : until);
        } else if (!(recall->searched_until[index] > 0)) {
            /* A wall needs no searching, which also marks it as taken in. */
            recall->searched_until[index] = INFINITY;
            recall->grid.open[index] = 0;
            if (recall->radius >= 0.5f)
                mark_tight(recall, cell);
        }
    }
}

bool us_recall_note_target(us_recall *recall, us_cell cell) {
    uint8_t *flags = &recall->flags[us_grid_index(&recall->grid, cell)];
    bool news = !(*flags & US_RECALL_TARGET);
    *flags |= US_RECALL_TARGET;
    recall->targets += news;
    return news;
}

void us_recall_forget_searches(us_recall *recall) {
    for (size_t i = 0; i < us_grid_size(&recall->grid); i++)
        if (recall->searched_until[i] < INFINITY)
            recall->searched_until[i] = 0;
}
