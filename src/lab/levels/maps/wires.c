#include "lab/levels/maps/wires.h"

#include "runtime/world/logic/box.h"

#include <stdlib.h>

enum { MOST_WIRES = 300, MOST_OF_ONE = 8, MANY = 16 };

/* Places that are nearer to each other share a wire. On a drawn level doors lie close together. */
static float near(const us_sheet *sheet) {
    return (sheet->level->scene ? 36.0f : 12.0f) * us_sheet_pixel(sheet);
}

/* A place at which a lock shows. */
typedef struct outlet {
    int lock;
    us_cell_box box; /* On the sheet. */
} outlet;

typedef struct wirer {
    const us_sheet *sheet;
    outlet outlets[4 * MOST_WIRES];
    int outlet_count;
} wirer;

static void add_outlet(wirer *w, int lock, int floor) {
    const us_logic *logic = &w->sheet->level->logic;
    if (lock < US_KEY_LOCKS || !floor || logic->locks[lock - US_KEY_LOCKS].condition_count == 0)
        return;
    us_vec at = us_sheet_floor_point(w->sheet, floor);
    for (int i = w->outlet_count - 1; i >= 0; i--) {
        outlet *o = &w->outlets[i];
        if (o->lock == lock && us_distance(us_box_nearest(o->box, at), at) < near(w->sheet)) {
            o->box = (us_cell_box){{US_MIN(o->box.low.x, at.x), US_MIN(o->box.low.y, at.y), 0},
                                   {US_MAX(o->box.high.x, at.x), US_MAX(o->box.high.y, at.y), 0}};
            return;
        }
    }
    if (w->outlet_count < US_COUNT(w->outlets))
        w->outlets[w->outlet_count++] = (outlet){lock, {us_raised(at, 0), us_raised(at, 0)}};
}

/* Doors come first, so that a wire ends on one rather than on the steps round it. */
static void find_outlets(wirer *w) {
    const us_level *level = w->sheet->level;
    const us_floors *floors = level->grid.floors;
    for (int i = 0; i < level->door_count; i++)
        add_outlet(w, level->doors[i].lock, level->doors[i].floor);
    for (int i = 0; floors && i < floors->first_link[floors->count]; i++)
        add_outlet(w, floors->links[i].lock, floors->links[i].from);
    /* In a map of sectors such a lock only says that a door is between the player and it. */
    for (int i = 0; !(floors && floors->sectors) && i < level->logic.mechanism_count; i++)
        add_outlet(w, level->logic.mechanisms[i].lock, level->zones.floors[i]);
}

static bool works(const us_logic *logic, const us_mechanism *m, int lock) {
    const us_lock *own = &logic->locks[lock - US_KEY_LOCKS];
    for (int e = 0; e < m->effect_count; e++)
        for (int c = 0; c < own->condition_count; c++)
            if (own->conditions[c].counter == m->effects[e].counter)
                return true;
    return false;
}

/* Returns how many there are. The first end is the sign itself. */
static int find_ends(const wirer *w, us_sign sign, us_vec ends[MOST_OF_ONE + 1]) {
    const us_logic *logic = &w->sheet->level->logic;
    const us_mechanism *m = &logic->mechanisms[sign.mechanism];
    int count = 1;
    ends[0] = sign.at;
    for (int i = 0; m->effect_count > 0 && i < w->outlet_count && count <= MOST_OF_ONE; i++) {
        us_vec at =
            us_between(us_flat(w->outlets[i].box.low), us_flat(w->outlets[i].box.high), 0.5f);
        bool fresh = works(logic, m, w->outlets[i].lock);
        for (int j = 0; fresh && j < count; j++)
            fresh = us_distance(ends[j], at) > (j ? near(w->sheet) : 6 * us_sheet_pixel(w->sheet));
        if (fresh)
            ends[count++] = at;
    }
    return count;
}

void us_sheet_put_wires(us_text *out, const us_sheet *sheet, const us_sign *signs, int count) {
    wirer *w = count > 0 ? us_alloc(1, sizeof *w, NULL) : NULL;
    out->failed |= count > 0 && !w;
    if (!w)
        return;
    w->sheet = sheet;
    find_outlets(w);
    us_text wires = {0};
    float pixel = us_sheet_pixel(sheet);
    int drawn = 0;
    for (int i = 0; i < count && drawn < MOST_WIRES; i++) {
        us_vec ends[MOST_OF_ONE + 1], from = us_scale(signs[i].at, 1 / pixel);
        for (int end = find_ends(w, signs[i], ends) - 1; end > 0; end--, drawn++) {
            /* Bowed, so that it is not taken for a wall or a path. */
            us_vec to = us_scale(ends[end], 1 / pixel), along = us_subtract(to, from),
                   bow = us_add(us_between(from, to, 0.5f), (us_vec){along.y / 8, -along.x / 8});
            us_markup(&wires,
                      "<path class=\"wire\" d=\"M%.1f %.1fQ%.1f %.1f %.1f %.1f\"/><circle "
                      "class=\"wire-end\" cx=\"%.1f\" cy=\"%.1f\" r=\"2\"/>",
                      from.x, from.y, bow.x, bow.y, to.x, to.y, to.x, to.y);
        }
    }
    us_markup(out, "<g opacity=\"%.2f\" transform=\"scale(%.5f)\">", drawn > MANY ? 0.55 : 1,
              pixel);
    us_text_put(out, us_text_string(&wires));
    us_markup(out, "</g>");
    out->failed |= wires.failed;
    us_text_free(&wires);
    free(w);
}
