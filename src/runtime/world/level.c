#include "runtime/world/level.h"

#include <stdlib.h>
#include <string.h>

const char *const us_target_kinds[] = {"target", "exit", "key", "pickup", NULL};

bool us_level_check_size(int64_t width, int64_t height, us_error *error) {
    if (width < 1 || height < 1)
        return US_FAIL(error, "the level is empty; it needs at least one row of cells");
    if (width > US_LONGEST_SIDE || height > US_LONGEST_SIDE)
        return US_FAIL(error,
                       "the level is %lld x %lld cells, and the limit is %d x %d; "
                       "crop it or use larger cells",
                       (long long)width, (long long)height, US_LONGEST_SIDE, US_LONGEST_SIDE);
    return true;
}

static bool add_target(us_level *level, us_target target, us_error *error) {
    if (level->target_count == US_MOST_TARGETS)
        return US_FAIL(error, "there are more than %d targets%s; remove some", US_MOST_TARGETS,
                       target.kind == US_FIND_TARGET ? "" : ", exits, keys and pickups");
    target.number = level->target_count; /* For now, to keep the sort stable. */
    level->targets[level->target_count++] = target;
    return true;
}

static bool place(us_level *level, us_cell cell, us_error *error) {
    char symbol = us_level_symbol(level, cell);
    if (symbol == '#')
        return true;
    if (!symbol || !strchr(US_LEVEL_SYMBOLS, symbol))
        return US_FAIL(error, "cell (%d, %d) is none of the symbols " US_LEVEL_SYMBOLS, cell.x,
                       cell.y);
    if (symbol == 'S') {
        if (level->has_start)
            return US_FAIL(error, "there are two starts, at (%d, %d) and (%d, %d); keep one",
                           level->start.x, level->start.y, cell.x, cell.y);
        level->has_start = true;
        level->start = cell;
    }
    level->grid.open[us_grid_index(&level->grid, cell)] = 1;
    if (level->floor_count++ == 0)
        level->floor_from = level->floor_to = cell;
    level->floor_from.x = US_MIN(level->floor_from.x, cell.x);
    level->floor_to = (us_cell){US_MAX(level->floor_to.x, cell.x), cell.y};
    return symbol != 'T' || add_target(level, (us_target){.cell = cell}, error);
}

void us_level_sum_walls(us_level *level) {
    int32_t *sums = level->walls_before;
    int stride = level->grid.stride;
    for (int y = 0; y < level->grid.height; y++)
        for (int x = 0, in_row = 0; x < level->grid.width; x++) {
            int at = us_grid_index(&level->grid, (us_cell){x, y});
            in_row += !level->grid.open[at];
            sums[at] = in_row + sums[at - stride];
        }
}

static bool fill(us_level *level, int width, int height, const char *symbols, us_error *error) {
    us_pool *pool = &level->pool;
    level->mark = US_LEVEL_MARK;
    if (!us_grid_create(&level->grid, width, height, pool, error))
        return false;
    level->symbols = us_pool_string(pool, symbols, (size_t)width * (size_t)height, error);
    level->walls_before = US_NEW(pool, int32_t, us_grid_size(&level->grid), error);
    level->targets = US_NEW(pool, us_target, US_MOST_TARGETS, error);
    if (!level->symbols || !level->walls_before || !level->targets)
        return false;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (!place(level, (us_cell){x, y}, error))
                return false;
    us_level_sum_walls(level);
    return true;
}

static int in_reading_order(const us_cell *a, const us_cell *b) {
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

static int order_targets(const void *first, const void *second) {
    const us_target *a = first, *b = second;
    int order = a->kind != b->kind ? a->kind - b->kind : in_reading_order(&a->cell, &b->cell);
    return order ? order : a->number - b->number;
}

static int order_doors(const void *first, const void *second) {
    return in_reading_order(&((const us_door *)first)->cell, &((const us_door *)second)->cell);
}

static bool check_piece(const us_level *level, us_cell cell, int lock, us_error *error) {
    if (!us_grid_open(&level->grid, cell))
        return US_FAIL(error, "(%d, %d) is not floor, so nothing can stand there", cell.x, cell.y);
    return (lock >= 0 && lock < US_MOST_LOCKS) ||
           US_FAIL(error, "there are more than %d locks; remove some", US_MOST_LOCKS);
}

static bool furnish_targets(us_level *level, const us_furniture *furniture, us_error *error) {
    int marked = level->target_count;
    for (int i = 0; i < furniture->target_count; i++) {
        us_target target = furniture->targets[i];
        if (!check_piece(level, target.cell, target.lock, error))
            return false;
        if (target.name &&
            !(target.name = us_pool_string(&level->pool, target.name, strlen(target.name), error)))
            return false;
        if (target.kind != US_FIND_TARGET && !add_target(level, target, error))
            return false;
        for (int t = 0; target.kind == US_FIND_TARGET && target.name && t < marked; t++)
            if (us_same_cell(level->targets[t].cell, target.cell))
                level->targets[t].name = target.name;
    }
    qsort(level->targets, level->target_count, sizeof *level->targets, order_targets);
    for (int i = 0; i < level->target_count; i++)
        level->targets[i].number = ++level->of_kind[level->targets[i].kind];
    return true;
}

static bool furnish_doors(us_level *level, const us_furniture *furniture, us_error *error) {
    if (furniture->door_count > US_MOST_DOORS)
        return US_FAIL(error, "doors cover more than %d cells; remove some", US_MOST_DOORS);
    level->doors = US_NEW(&level->pool, us_door, furniture->door_count, error);
    if (!level->doors)
        return false;
    level->door_count = furniture->door_count;
    for (int i = 0; i < furniture->door_count; i++) {
        us_door door = level->doors[i] = furniture->doors[i];
        if (!check_piece(level, door.cell, door.lock, error))
            return false;
        if (us_level_symbol(level, door.cell) == 'S')
            return US_FAIL(error, "the start at (%d, %d) is inside a locked door; move one of them",
                           door.cell.x, door.cell.y);
    }
    qsort(level->doors, level->door_count, sizeof *level->doors, order_doors);
    for (const us_door *door = level->doors + 1; door < level->doors + level->door_count; door++)
        if (us_same_cell(door->cell, door[-1].cell) && door->lock != door[-1].lock)
            return US_FAIL(error, "doors with different locks overlap at (%d, %d); move one",
                           door->cell.x, door->cell.y);
    return true;
}

static bool describe(us_level *level, us_error *error) {
    us_piece *pieces =
        US_NEW(&level->pool, us_piece, level->target_count + level->door_count, error);
    if (!pieces)
        return false;
    int count = 0;
    for (int i = level->of_kind[US_FIND_TARGET]; i < level->target_count; i++) {
        const us_target *target = &level->targets[i];
        pieces[count++] = (us_piece){target->kind, target->cell.x, target->cell.y, target->lock};
    }
    for (const us_door *door = level->doors; door < level->doors + level->door_count; door++)
        pieces[count++] = (us_piece){US_DOOR, door->cell.x, door->cell.y, door->lock};
    level->frame = (us_frame){.scale = {1, 1}};
    level->layout = (us_level_layout){
        level->grid.width, level->grid.height, level->symbols, pieces, count, &level->frame};
    return true;
}

const us_level_layout *us_level_layout_of(const us_level *level) {
    return &level->layout;
}

us_level *us_level_create_furnished(int width, int height, const char *symbols,
                                    const us_furniture *furniture, us_error *error) {
    if (!us_level_check_size(symbols ? width : 0, height, error))
        return NULL;
    us_level *level = us_alloc(1, sizeof *level, error);
    if (level &&
        !(fill(level, width, height, symbols, error) && furnish_targets(level, furniture, error) &&
          furnish_doors(level, furniture, error) && describe(level, error))) {
        us_level_free(level);
        return NULL;
    }
    return level;
}

us_level *us_level_create(int32_t width, int32_t height, const char *symbols, us_error *error) {
    return us_level_create_furnished(width, height, symbols, &(us_furniture){0}, error);
}

us_level *us_level_create_with(int32_t width, int32_t height, const char *symbols,
                               const us_piece *pieces, int32_t count, us_error *error) {
    us_pool pool = {0};
    bool ok = (count >= 0 && (pieces || count == 0)) || US_FAIL(error, "the pieces are missing");
    us_target *targets = ok ? US_NEW(&pool, us_target, count, error) : NULL;
    us_door *doors = targets ? US_NEW(&pool, us_door, count, error) : NULL;
    us_furniture furniture = {targets, 0, doors, 0};
    ok = doors != NULL;
    for (int i = 0; ok && i < count; i++) {
        us_piece p = pieces[i];
        if (((p.kind < US_FIND_EXIT || p.kind > US_FIND_PICKUP) && p.kind != US_DOOR) ||
            p.lock < 0 || p.lock >= US_MOST_LOCKS)
            ok = US_FAIL(
                error,
                "piece %d must be of the kind exit, key, pickup or door, with a lock from 0 to %d",
                i, US_MOST_LOCKS - 1);
        else if (p.x < 0 || p.x >= width || p.y < 0 || p.y >= height)
            ok = US_FAIL(error, "piece %d, at (%d, %d), is outside the level", i, p.x, p.y);
        else if (p.kind == US_DOOR)
            doors[furniture.door_count++] = (us_door){{p.x, p.y}, p.lock};
        else
            targets[furniture.target_count++] =
                (us_target){.cell = {p.x, p.y}, .kind = p.kind, .lock = p.lock};
    }
    us_level *level =
        ok ? us_level_create_furnished(width, height, symbols, &furniture, error) : NULL;
    us_pool_free(&pool);
    return level;
}

int us_level_key_to(const us_level *level, int lock) {
    for (int i = 0; i < level->target_count; i++)
        if (level->targets[i].kind == US_FIND_KEY && level->targets[i].lock == lock)
            return i;
    return -1;
}

const us_door *us_level_door_at(const us_level *level, us_cell cell) {
    return bsearch(&(us_door){cell, 0}, level->doors, level->door_count, sizeof(us_door),
                   order_doors);
}

void us_level_free(us_level *level) {
    if (level)
        us_pool_free(&level->pool);
    free(level);
}

bool us_level_box_clear(const us_level *level, us_cell a, us_cell b) {
    if (!us_grid_holds(&level->grid, a) || !us_grid_holds(&level->grid, b))
        return false;
    int left = US_MIN(a.x, b.x), right = US_MAX(a.x, b.x) + 1, stride = level->grid.stride;
    int top = US_MIN(a.y, b.y) * stride, bottom = (US_MAX(a.y, b.y) + 1) * stride;
    const int32_t *sums = level->walls_before;
    return sums[bottom + right] - sums[bottom + left] == sums[top + right] - sums[top + left];
}
