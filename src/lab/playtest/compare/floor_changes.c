#include "lab/playtest/compare/floor_changes.h"

#include "runtime/playtest/stages.h"
#include "runtime/world/bake/bake.h"
#include "runtime/world/flood.h"
#include "runtime/world/relief.h"

typedef struct versions {
    us_edit *edit;
    const us_tiling *tilings[2];
    const us_level *levels[2];
    us_grid edited; /* Unless they are scenes: the new level's cells that are marked. */
    us_pool pool;
} versions;

static double cell_area(const us_level *level) {
    return level->scene ? level->placement.cell_size * level->placement.cell_size : 1;
}

static void mark_cell(versions *v, us_cell cell) {
    if (!us_grid_holds(&v->edited, cell))
        return;
    uint8_t *marked = &v->edited.open[us_grid_index(&v->edited, cell)];
    v->edit->edited_area += !*marked;
    *marked = 1;
    v->edit->edited[US_AFTER][us_tile_at(v->tilings[US_AFTER], cell)] = true;
}

/* The tile on which a plan would show a place; -1 if no storey is at that height, or that wide. */
static int tile_showing(const us_tiling *tiling, us_vec3 place) {
    const us_level *level = tiling->level;
    int storey = us_storey_at(level->grid.floors, place.z);
    const us_storey *s = &level->grid.floors->storeys[storey];
    us_cell cell = us_cell_at(us_flat(place));
    if (!us_grid_holds(&level->grid, cell) || place.z < s->least.height - level->body.height ||
        place.z > s->most.height + level->body.height)
        return -1;
    return storey * tiling->columns * tiling->rows + us_tile_at(tiling, cell);
}

static void mark_floor(versions *v, int version, int floor) {
    const us_level *level = v->levels[version];
    us_edit *edit = v->edit;
    if (!level->scene) {
        us_cell cell = us_grid_cell(&level->grid, floor);
        mark_cell(v, version == US_AFTER ? cell : us_cell_in_new(&edit->overlay, cell));
        return;
    }
    edit->edited_area += cell_area(level);
    edit->edited[version][us_tile_of(v->tilings[version], floor)] = true;
    int tile = tile_showing(
        v->tilings[!version],
        us_place_across(level, us_grid_place(&level->grid, floor), v->levels[!version]));
    if (tile >= 0)
        edit->edited[!version][tile] = true;
    edit->off_the_new |= tile < 0 && version == US_BEFORE;
}

static void mark_if_moved(versions *v, int old, int new) {
    if (us_is_same_floor(&v->edit->overlay, v->levels[US_BEFORE], old, v->levels[US_AFTER], new))
        return;
    mark_floor(v, US_BEFORE, old);
    mark_floor(v, US_AFTER, new);
}

static void mark_markers(versions *v) {
    const us_level *old = v->levels[US_BEFORE], *new = v->levels[US_AFTER];
    bool paired[US_MOST_TARGETS] = {0};
    mark_if_moved(v, old->start_floor, new->start_floor);
    for (int i = 0; i < old->target_count; i++) {
        int partner = v->edit->partners[i];
        if (partner < 0) {
            mark_floor(v, US_BEFORE, old->targets[i].floor);
            continue;
        }
        paired[partner] = true;
        mark_if_moved(v, old->targets[i].floor, new->targets[partner].floor);
    }
    for (int i = 0; i < new->target_count; i++)
        if (!paired[i])
            mark_floor(v, US_AFTER, new->targets[i].floor);
}

static bool has_same_door(const versions *v, int in_old, int in_new) {
    const us_door *old = us_level_door_on(v->levels[US_BEFORE], in_old),
                  *new = us_level_door_on(v->levels[US_AFTER], in_new);
    if (!old || !new)
        return old == new;
    int key = us_level_key_to(v->levels[US_BEFORE], old->lock),
        partner = key < 0 ? -1 : v->edit->partners[key];
    return partner < 0 ? key < 0 && us_level_key_to(v->levels[US_AFTER], new->lock) < 0
                       : v->levels[US_AFTER]->targets[partner].lock == new->lock;
}

static us_vec3 middle_of(const us_grid *grid, const int *floors, int count) {
    us_vec3 centre = {0, 0, 0}, middle = us_grid_place(grid, floors[0]);
    for (int i = 0; i < count; i++)
        centre = us_add3(centre, us_scale3(us_subtract3(us_grid_place(grid, floors[i]), centre),
                                           1 / (float)(i + 1)));
    for (int i = 1; i < count; i++)
        if (us_distance3(us_grid_place(grid, floors[i]), centre) < us_distance3(middle, centre))
            middle = us_grid_place(grid, floors[i]);
    return middle;
}

/* `changes` lies on the level, and has a us_floor_change for each of its floors. */
static bool add_patches(versions *v, const us_level *level, us_grid *changes, us_error *error) {
    int largest[US_FLOOR_CHANGES] = {0},
        *floors = US_NEW(&v->pool, int, us_grid_size(changes), error);
    for (int i = 0; floors && i < (int)us_grid_size(changes); i++) {
        int change = changes->open[i];
        if (change == US_UNCHANGED)
            continue;
        us_patch *patch = &v->edit->patches[change];
        int count =
            us_flood_replace(us_flood_on_grid(changes, 4, floors), changes->open, i, US_UNCHANGED);
        patch->area += count * cell_area(level);
        if (count > largest[change]) {
            largest[change] = count;
            patch->middle = us_level_place_words(level, middle_of(changes, floors, count));
        }
    }
    return floors != NULL;
}

static char ground_at(const us_level *level, us_cell cell) {
    char symbol = us_grid_holds(&level->grid, cell) ? us_level_symbol(level, cell) : (char)'#';
    return (char)(symbol == 'S' || symbol == 'T' ? '.' : symbol);
}

/* Marks a cell of the new level if it was edited, and returns what became of its floor. */
static us_floor_change compare_cell(versions *v, us_cell cell) {
    const us_level *old = v->levels[US_BEFORE], *new = v->levels[US_AFTER];
    us_cell was = us_cell_in_old(&v->edit->overlay, cell);
    int in_old = us_floor_in(&old->grid, was, 0), in_new = us_floor_in(&new->grid, cell, 0);
    us_fitting a = us_fitting_at(old, in_old), b = us_fitting_at(new, in_new);
    if (ground_at(old, was) != ground_at(new, cell) || !has_same_door(v, in_old, in_new) ||
        us_grid_height(&old->grid, in_old) != us_grid_height(&new->grid, in_new) ||
        a.kind != b.kind || a.first != b.first || a.second != b.second)
        mark_cell(v, cell);
    bool before = us_tiling_reaches(v->tilings[US_BEFORE], in_old),
         now = us_tiling_reaches(v->tilings[US_AFTER], in_new);
    if (!new->grid.open[in_new])
        return before ? US_WALLED : US_UNCHANGED;
    /* A door that stays shut was never floor to search. */
    if (us_level_door_on(new, in_new))
        return US_UNCHANGED;
    if (!old->grid.open[in_old])
        return now ? US_UNCHANGED : US_STRANDED;
    return before == now ? US_UNCHANGED : now ? US_OPENED : US_SEALED;
}

static bool compare_cells(versions *v, us_error *error) {
    const us_level *new = v->levels[US_AFTER];
    us_grid changes;
    if (!us_grid_create(&changes, new->grid.width, new->grid.height, &v->pool, error) ||
        !us_grid_create_like(&v->edited, &changes, &v->pool, error))
        return false;
    for (us_cell cell = {0, 0}; cell.y < changes.height; cell.y++)
        for (cell.x = 0; cell.x < changes.width; cell.x++)
            changes.open[us_grid_index(&changes, cell)] = (uint8_t)compare_cell(v, cell);
    return add_patches(v, new, &changes, error);
}

/* How far up or down a floor lies in another scene, in its cells; INFINITY if it has none there. */
static float rise_to(const us_overlay *overlay, const us_level *own, int floor,
                     const us_level *other) {
    int there = us_floor_across(overlay, own, floor, other);
    return there ? fabsf(us_place_across(own, us_grid_place(&own->grid, floor), other).z -
                         us_grid_height(&other->grid, there))
                 : INFINITY;
}

/* The same for a floor of either scene. `whole` is the other one, with all the floor that it has.
 */
static us_floor_change compare_floor(versions *v, int version, int floor, const us_level *whole) {
    const us_overlay *overlay = &v->edit->overlay;
    const us_level *own = v->levels[version], *other = v->levels[!version];
    int played = us_floor_across(overlay, own, floor, other);
    bool here = us_tiling_reaches(v->tilings[version], floor),
         there = us_tiling_reaches(v->tilings[!version], played);
    /* The top of a crate that was put on a floor is not that floor. */
    if (!played && rise_to(overlay, own, floor, whole) > whole->grid.floors->climb) {
        mark_floor(v, version, floor);
        return version == US_BEFORE ? (here ? US_WALLED : US_UNCHANGED)
               : here               ? US_UNCHANGED
                                    : US_STRANDED;
    }
    /* Floor that both have is looked at once, from the new one. */
    if (played && version == US_AFTER) {
        float rise = rise_to(overlay, own, floor, other);
        if (overlay->scale == 1 ? rise > 0.25f || !has_same_door(v, played, floor)
                                : rise > 3 * other->grid.floors->climb)
            mark_floor(v, version, floor);
    }
    return !here || there || us_level_door_on(other, played) ? US_UNCHANGED
           : version == US_BEFORE                            ? US_SEALED
                                                             : US_OPENED;
}

/* A baked level has forgotten the floor that cannot be reached. So the other scene is baked again
 * without a start, to tell floor that is cut off from floor that is not there. */
static bool compare_scenes(versions *v, int version, us_error *error) {
    const us_level *own = v->levels[version];
    us_level *whole = us_level_bake_whole(v->levels[!version], error);
    us_grid changes;
    bool ok = whole && us_grid_create_like(&changes, &own->grid, &v->pool, error);
    for (int floor = 1; ok && floor < own->grid.floors->count; floor++)
        changes.open[floor] = (uint8_t)compare_floor(v, version, floor, whole);
    us_level_free(whole);
    return ok && add_patches(v, own, &changes, error);
}

bool us_find_floor_changes(us_edit *edit, const us_playtest *before, const us_playtest *after,
                           us_pool *pool, us_error *error) {
    const us_tiling *old = before->tiling, *new = after->tiling;
    if (!edit->overlay.alike)
        return true;
    if (!(edit->edited[US_BEFORE] = US_NEW(pool, bool, old->count, error)) ||
        !(edit->edited[US_AFTER] = US_NEW(pool, bool, new->count, error)))
        return false;
    versions v = {edit, {old, new}, {old->level, new->level}, .pool = {0}};
    edit->least_room = new->place_radius *new->place_radius *cell_area(new->level);
    bool ok = new->level->scene
                  ? compare_scenes(&v, US_BEFORE, error) && compare_scenes(&v, US_AFTER, error)
                  : compare_cells(&v, error);
    if (ok)
        mark_markers(&v);
    us_pool_free(&v.pool);
    return ok;
}
