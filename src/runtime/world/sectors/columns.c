#include "runtime/world/sectors/columns.h"

static float in_cells(const us_baking *b, int height) {
    return (float)(height / b->placement.cell_size);
}

static int formula_of_lying_low(us_baking *b, const us_footprint *f, int height) {
    us_cases cases = {0};
    do {
        b->effort -= 10;
        if (us_footprint_position(b, f, &cases).high <= height)
            us_formula_add_case(&b->formulas, &cases);
    } while (us_cases_next(&cases, &b->formulas));
    return us_formula_close(&b->formulas);
}

/*
 * A column lies as `shown`, and what it hides in other positions is a solid with a lock: all of a
 * door, or the top of a floor that will sink. If the level has no counter for that, it stays as it
 * is at first.
 */
static bool add_moving_solid(us_wiring *w, us_baker *baker, us_cell cell,
                             const us_footprint *square, int room, us_position *shown) {
    us_baking *b = w->baking;
    us_position first = us_footprint_position(b, square, &(us_cases){0});
    const us_stand *stand = &b->stands[us_stand_in(b, cell)];
    bool is_door = room > US_ALWAYS;
    if (!is_door && (float)(first.high - shown->high) <= b->body.step)
        return true;
    int formula = is_door ? room : formula_of_lying_low(b, square, shown->high);
    if (formula <= US_ALWAYS || !us_wiring_can_lock(w, formula)) {
        *shown = stand->floor ? *shown : first;
        return true;
    }
    int lock = us_wiring_door(w, formula, square);
    us_solid solid = {in_cells(b, shown->high), in_cells(b, is_door ? shown->ceiling : first.high),
                      ~lock};
    return lock > 0 && us_baker_add_occluder(baker, (us_occluder){cell.x, cell.y, solid}, b->error);
}

static bool fill_column(us_wiring *w, us_baker *baker, us_cell cell, int32_t *count) {
    us_baking *b = w->baking;
    const us_stand *stand = &b->stands[us_stand_in(b, cell)];
    int sector = b->sectors[us_column_of(b, cell)];
    us_map_point middle = us_column_middle(b, cell);
    double half = b->placement.cell_size / 2;
    b->near.count = 0;
    if (sector >= 0)
        us_gather_lines(b, cell, middle, (us_map_point){half, half});
    us_footprint square = us_footprint_at(b, sector, middle, half, false);
    us_position shown = {square.floor, square.floor, square.ceiling};
    int room = square.mover_count > 0 ? us_footprint_room(b, &square, &shown) : US_ALWAYS;
    if (stand->floor) {
        shown.high = stand->height;
        shown.ceiling = US_MAX(shown.ceiling, stand->height + (int)ceilf(b->body.height));
        room = room == US_ALWAYS ? room : stand->room;
    }
    if (!square.blocked && square.mover_count > 0 &&
        !add_moving_solid(w, baker, cell, &square, room, &shown))
        return false;
    us_solid *solids = baker->floors->solids;
    if (!stand->floor && (square.blocked || shown.high >= shown.ceiling)) {
        solids[(*count)++] = (us_solid){-INFINITY, INFINITY, 0};
    } else {
        solids[(*count)++] = (us_solid){-INFINITY, in_cells(b, shown.high), stand->floor};
        solids[(*count)++] = (us_solid){in_cells(b, shown.ceiling), INFINITY, 0};
    }
    return us_baking_spend(b, 1);
}

static bool lay_floors(us_baking *b, us_baker *baker) {
    size_t floors = 0, solids = (size_t)b->width * b->height;
    for (size_t column = solids; column-- > 0;)
        solids += b->sectors[column] >= 0;
    for (us_stand *s = b->stands; s < b->stands + b->stand_count; s++)
        s->floor = s->floor ? (int)++floors : 0;
    if (!us_baker_reserve(baker, floors, solids, b->error))
        return false;
    us_floors *f = baker->floors;
    for (const us_stand *s = b->stands; s < b->stands + b->stand_count; s++) {
        if (!s->floor)
            continue;
        f->spots[f->count++] =
            (us_floor_spot){(uint16_t)s->cell.x, (uint16_t)s->cell.y, in_cells(b, s->height)};
        for (int side = 0; side < 4; side++)
            f->next[s->floor][side] = b->stands[s->next[side]].floor;
    }
    return true;
}

static bool add_links(us_wiring *w, us_baker *baker) {
    us_baking *b = w->baking;
    for (size_t i = 0; i < b->link_count; i++) {
        const us_stand_link *l = &b->links[i];
        int lock = us_wiring_lock(w, l->formula);
        us_link link = {b->stands[l->from].floor,
                        b->stands[l->to].floor,
                        in_cells(b, b->stands[l->from].height),
                        l->seconds,
                        l->kind,
                        l->side,
                        (uint16_t)lock};
        baker->floors->has_teleports |= l->kind == US_LINK_TELEPORT;
        if (lock < 0 || !us_baker_add_link(baker, link, b->error))
            return false;
    }
    us_baker_sort_links(baker);
    return true;
}

static bool hang_doors(us_wiring *w, us_furniture *furniture) {
    us_baking *b = w->baking;
    int count = 0;
    for (const us_stand *s = b->stands; s < b->stands + b->stand_count; s++)
        count += s->floor && s->room != US_ALWAYS;
    us_door *doors = US_NEW(&b->scratch, us_door, count, b->error);
    for (const us_stand *s = b->stands; doors && s < b->stands + b->stand_count; s++) {
        if (!s->floor || s->room == US_ALWAYS)
            continue;
        int lock = us_wiring_door(w, s->room, &s->footprint);
        if (lock < 0)
            return false;
        doors[furniture->door_count++] = (us_door){.lock = lock, .floor = s->floor};
    }
    return (furniture->doors = doors) != NULL;
}

bool us_fill_columns(us_wiring *w, us_baker *baker, us_furniture *furniture) {
    us_baking *b = w->baking;
    *furniture = (us_furniture){.targets = b->targets, .target_count = b->target_count};
    bool ok = lay_floors(b, baker) && hang_doors(w, furniture) && add_links(w, baker);
    int32_t count = 0;
    for (int y = 0; ok && y < b->height; y++)
        for (int x = 0; ok && x < b->width; x++) {
            ok = fill_column(w, baker, (us_cell){x, y}, &count);
            baker->floors->first_solid[us_column_of(b, (us_cell){x, y}) + 1] = count;
        }
    for (int i = 0; i < b->target_count; i++)
        b->targets[i].floor = b->stands[b->targets[i].floor].floor;
    return ok &&
           us_baker_finish(baker, (us_cell){0, 0}, (us_cell){b->width - 1, b->height - 1},
                           b->error) &&
           us_baker_find_storeys(baker, b->error);
}
