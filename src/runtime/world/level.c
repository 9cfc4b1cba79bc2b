#include "runtime/world/level.h"

#include "runtime/base/sort.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const us_target_kinds[] = {"target", "exit", "key", "pickup", NULL};

const us_body_rules us_drawn_body = {
    .radius = 0.25f, .height = 1.5f, .step = 0.25f, .slope = 45, .jump = 0.75f, .drop = 100};

us_body_rules us_body_rules_scaled(us_body_rules b, float factor) {
    return (us_body_rules){b.radius * factor, b.height * factor, b.step * factor, b.slope,
                           b.jump * factor,   b.leap * factor,   b.drop * factor};
}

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
    target.floor = level->grid.floors ? target.floor : us_grid_index(&level->grid, target.cell);
    target.cell = us_grid_cell(&level->grid, target.floor);
    target.number = level->target_count; /* For now, to keep the sort stable. */
    level->targets[level->target_count++] = target;
    return true;
}

/* Floors come in reading order. */
static void count_floor(us_level *level, us_cell cell) {
    if (level->floor_count++ == 0)
        level->floor_from = level->floor_to = cell;
    level->floor_from.x = US_MIN(level->floor_from.x, cell.x);
    level->floor_to = (us_cell){US_MAX(level->floor_to.x, cell.x), cell.y};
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
        level->start_floor = us_grid_index(&level->grid, cell);
    }
    level->grid.open[us_grid_index(&level->grid, cell)] = 1;
    count_floor(level, cell);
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
    level->body = us_drawn_body;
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

static int order_targets(const void *first, const void *second) {
    const us_target *a = first, *b = second;
    int order = a->kind != b->kind ? a->kind - b->kind : a->floor - b->floor;
    return order ? order : a->number - b->number;
}

static int order_doors(const void *first, const void *second) {
    return ((const us_door *)first)->floor - ((const us_door *)second)->floor;
}

static bool check_piece(const us_level *level, us_cell cell, int lock, int locks, us_error *error) {
    if (!level->scene && !us_grid_open(&level->grid, cell))
        return US_FAIL(error, "(%d, %d) is not floor, so nothing can stand there", cell.x, cell.y);
    return (lock >= 0 && lock < locks) ||
           US_FAIL(error, "there are more than %d locks; remove some", locks);
}

static bool furnish_targets(us_level *level, const us_furniture *furniture, us_error *error) {
    int marked = level->target_count;
    for (int i = 0; i < furniture->target_count; i++) {
        us_target target = furniture->targets[i];
        if (!check_piece(level, target.cell, target.lock, US_KEY_LOCKS, error))
            return false;
        if (target.name &&
            !(target.name = us_pool_string(&level->pool, target.name, strlen(target.name), error)))
            return false;
        if ((target.kind != US_FIND_TARGET || level->scene) && !add_target(level, target, error))
            return false;
        for (int t = 0; target.kind == US_FIND_TARGET && target.name && t < marked; t++)
            if (us_same_cell(level->targets[t].cell, target.cell))
                level->targets[t].name = target.name;
    }
    us_stable_sort(level->targets, level->target_count, sizeof *level->targets, order_targets);
    for (int i = 0; i < level->target_count; i++)
        level->targets[i].number = ++level->of_kind[level->targets[i].kind];
    return true;
}

static bool furnish_doors(us_level *level, const us_furniture *furniture, us_error *error) {
    int most = level->scene ? US_MOST_BAKED_DOORS : US_MOST_DOORS;
    if (furniture->door_count > most)
        return US_FAIL(error, "doors cover more than %d cells; remove some", most);
    level->doors = US_NEW(&level->pool, us_door, furniture->door_count, error);
    if (!level->doors)
        return false;
    level->door_count = furniture->door_count;
    for (int i = 0; i < furniture->door_count; i++) {
        us_door *door = &level->doors[i];
        *door = furniture->doors[i];
        if (!check_piece(level, door->cell, door->lock, us_lock_count(&level->logic), error))
            return false;
        door->floor = level->scene ? door->floor : us_grid_index(&level->grid, door->cell);
        door->cell = us_grid_cell(&level->grid, door->floor);
        if (door->floor == level->start_floor && door->lock < US_KEY_LOCKS)
            return US_FAIL(error, "the start at %s is inside a locked door; move one of them",
                           us_level_floor_words(level, door->floor).text);
    }
    us_stable_sort(level->doors, level->door_count, sizeof *level->doors, order_doors);
    for (const us_door *door = level->doors + 1; door < level->doors + level->door_count; door++)
        if (door->floor == door[-1].floor && door->lock != door[-1].lock)
            return US_FAIL(error, "doors with different locks overlap at %s; move one",
                           us_level_floor_words(level, door->floor).text);
    return true;
}

us_frame us_scene_frame(const us_level *level) {
    const us_placement *p = &level->placement;
    bool flipped = p->up == US_UP_Z;
    double second = flipped ? -(p->origin[1] + level->grid.height * p->cell_size) : p->origin[1];
    return (us_frame){
        p->up, {p->origin[0], second}, {p->cell_size, p->cell_size}, {false, flipped}, 0};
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
    level->frame = level->scene ? us_scene_frame(level) : (us_frame){.scale = {1, 1}};
    level->layout = (us_level_layout){
        level->grid.width, level->grid.height, level->symbols, pieces, count, &level->frame};
    return true;
}

static char *symbol_over(us_level *level, int floor) {
    us_cell cell = us_grid_cell(&level->grid, floor);
    return &level->symbols[(size_t)cell.y * level->grid.width + cell.x];
}

bool us_level_fill_baked(us_level *level, us_grid grid, int start, const us_furniture *furniture,
                         us_error *error) {
    size_t cells = (size_t)grid.width * grid.height;
    level->mark = US_LEVEL_MARK;
    level->grid = grid;
    level->logic = level->scene->logic;
    level->has_start = start > 0;
    level->start_floor = start;
    level->start = us_grid_cell(&grid, start);
    if (!(level->symbols = US_NEW(&level->pool, char, cells + 1, error)) ||
        !(level->targets = US_NEW(&level->pool, us_target, US_MOST_TARGETS, error)) ||
        !furnish_targets(level, furniture, error) || !furnish_doors(level, furniture, error))
        return false;
    memset(level->symbols, '#', cells);
    char *symbols = level->symbols;
    const us_floor_spot *first = grid.floors->spots + 1, *end = first + grid.floors->count - 1;
    for (const us_floor_spot *spot = first; spot < end; spot++)
        symbols[spot->y * grid.width + spot->x] = '.';
    /* The storeys' corners span all the floor. */
    level->floor_from = level->floor_to = us_grid_cell(&grid, 1);
    level->floor_count = grid.floors->count - 1;
    for (const us_storey *s = grid.floors->storeys;
         s < grid.floors->storeys + grid.floors->storey_count; s++)
        if (s->floor_count > 0) {
            level->floor_from.x = US_MIN(level->floor_from.x, s->least.x);
            level->floor_to = (us_cell){US_MAX(level->floor_to.x, s->most.x),
                                        US_MAX(level->floor_to.y, s->most.y)};
        }
    for (int i = 0; i < level->of_kind[US_FIND_TARGET]; i++)
        *symbol_over(level, level->targets[i].floor) = 'T';
    if (start)
        *symbol_over(level, start) = 'S';
    return describe(level, error);
}

void us_level_raise(us_level *level, us_grid grid) {
    level->grid = grid;
    level->walls_before = NULL;
    level->start_floor = level->has_start ? us_floor_in(&grid, level->start, 0) : 0;
    for (int i = 0; i < level->target_count; i++)
        level->targets[i].floor = us_floor_in(&grid, level->targets[i].cell, 0);
    for (int i = 0; i < level->door_count; i++)
        level->doors[i].floor = us_floor_in(&grid, level->doors[i].cell, 0);
}

const us_scene *us_level_scene(const us_level *level) {
    return level->scene;
}

void us_level_to_scene(const us_level *level, us_vec3 place, double point[3]) {
    if (level->scene)
        us_placement_point(&level->placement, place, point);
    else
        memcpy(point, (double[3]){place.x, place.y, place.z}, 3 * sizeof *point);
}

us_vec3 us_level_from_scene(const us_level *level, const double point[3]) {
    return level->scene ? us_placement_cells(&level->placement, point)
                        : (us_vec3){(float)point[0], (float)point[1], (float)point[2]};
}

us_place_words us_level_place_words(const us_level *level, us_vec3 place) {
    double point[3];
    us_level_to_scene(level, place, point);
    return level->scene ? us_point_words(&level->placement, point)
                        : us_map_tile_words(level->maps, us_cell_at(us_flat(place)));
}

us_place_words us_level_floor_words(const us_level *level, int floor) {
    return us_level_place_words(level, us_grid_place(&level->grid, floor));
}

const us_level_layout *us_level_layout_of(const us_level *level) {
    return &level->layout;
}

us_level *us_level_create_furnished(int width, int height, const char *symbols,
                                    const us_furniture *furniture, us_error *error) {
    if (!us_level_check_size(symbols ? width : 0, height, error))
        return NULL;
    us_level *level = us_alloc(1, sizeof *level, error);
    const us_logic *logic = furniture->logic;
    if (level &&
        !((!logic || (us_logic_check(logic, error) &&
                      us_logic_copy(&level->logic, logic, &level->pool, error))) &&
          fill(level, width, height, symbols, error) && furnish_targets(level, furniture, error) &&
          furnish_doors(level, furniture, error) && describe(level, error))) {
        us_level_free(level);
        return NULL;
    }
    return level;
}

us_level *us_level_create(int32_t width, int32_t height, const char *symbols, us_error *error) {
    return us_level_create_furnished(width, height, symbols, &(us_furniture){0}, error);
}

const us_logic *us_level_logic(const us_level *level) {
    return &level->logic;
}

int us_level_key_to(const us_level *level, int lock) {
    for (int i = 0; i < level->target_count; i++)
        if (level->targets[i].kind == US_FIND_KEY && level->targets[i].lock == lock)
            return i;
    return -1;
}

const us_door *us_level_door_on(const us_level *level, int floor) {
    return bsearch(&(us_door){.floor = floor}, level->doors, level->door_count, sizeof(us_door),
                   order_doors);
}

void us_level_free(us_level *level) {
    if (level)
        us_pool_free(&level->pool);
    free(level);
}

bool us_level_box_clear(const us_level *level, us_cell a, us_cell b) {
    assert(level->walls_before);
    if (!us_grid_holds(&level->grid, a) || !us_grid_holds(&level->grid, b))
        return false;
    int left = US_MIN(a.x, b.x), right = US_MAX(a.x, b.x) + 1, stride = level->grid.stride;
    int top = US_MIN(a.y, b.y) * stride, bottom = (US_MAX(a.y, b.y) + 1) * stride;
    const int32_t *sums = level->walls_before;
    return sums[bottom + right] - sums[bottom + left] == sums[top + right] - sums[top + left];
}
