#include "lab/recordings/logic.h"

#include "lab/levels/maps/looks.h"
#include "runtime/world/logic/box.h"
#include "runtime/world/logic/placing.h"

bool us_level_shows_logic(const us_level *level) {
    return level->door_count + level->of_kind[US_FIND_KEY] > 0 || level->maps.count > 1 ||
           !us_logic_is_empty(&level->logic);
}

static json_t *locks_of(const us_level *level, bool *has_secret) {
    us_pool pool = {0};
    const us_door_look *looks = us_door_looks(level, &pool);
    json_t *list = looks ? json_array() : NULL;
    for (int i = 0; looks && i < us_lock_count(&level->logic); i++) {
        *has_secret |= looks[i].kind == US_SECRET_DOOR;
        list = us_json_push(list, json_pack("{ss ss}", "kind", us_door_kinds[looks[i].kind],
                                            "colour", looks[i].colour));
    }
    us_pool_free(&pool);
    return list;
}

/* In a game's own map a plate is an unseen trigger. */
static bool shows(const us_level *level, int index) {
    const us_mechanism *m = &level->logic.mechanisms[index];
    if (m->kind == US_PLATE && level->scene &&
        (level->scene->brush_count > 0 || level->grid.floors->sectors))
        return false;
    return us_mechanism_is_of_links(m) ? m->kind != US_BARRIER
                                       : level->zones.floors[index] && us_key_spent_by(m) < 0 &&
                                             (m->kind <= US_ENEMY || m->kind == US_CHECKPOINT);
}

/* A switch goes before the wall that it is set in. */
static us_vec3 place_of(const us_level *level, int index) {
    const us_mechanism *m = &level->logic.mechanisms[index];
    us_cell_box box = us_box_in_cells(&level->placement, m);
    us_vec middle = us_between(us_flat(box.low), us_flat(box.high), 0.5f);
    if (m->kind == US_SWITCH) {
        us_vec3 floor = us_grid_place(&level->grid, level->zones.floors[index]);
        return us_add3(floor,
                       us_raised(us_shortened(us_subtract(middle, us_flat(floor)), 0.3f), 0));
    }
    float low = level->scene ? box.low.z : 0;
    int floor = us_floor_under(&level->grid, us_raised(middle, low), us_footing_slack(level),
                               level->scene ? level->body.height : INFINITY);
    return us_raised(middle, floor ? us_grid_height(&level->grid, floor) : low);
}

static json_t *devices_of(const us_level *level) {
    json_t *list = json_array();
    for (int i = 0; i < level->logic.mechanism_count; i++) {
        if (!shows(level, i))
            continue;
        const us_mechanism *m = &level->logic.mechanisms[i];
        us_vec3 at = place_of(level, i);
        list =
            us_json_push(list, json_pack("{ss si si so so so}", "kind", us_mechanism_kinds[m->kind],
                                         "number", i, "lock", m->lock, "x", us_json_number(at.x),
                                         "y", us_json_number(at.y), "z", us_json_number(at.z)));
    }
    return list;
}

/* Floors side by side that one mechanism has. */
typedef struct patcher {
    const us_level *level;
    json_t *list;
    const us_mechanism *mechanism;
    us_cell_box box;
    int first, length;
} patcher;

static void end_patch(patcher *p) {
    const us_mechanism *m = p->mechanism;
    if (p->length == 0)
        return;
    us_cell cell = us_grid_cell(&p->level->grid, p->first);
    const char *kind = m->kind == US_BARRIER      ? "barrier"
                       : m->strength >= US_DEADLY ? "deadly"
                                                  : "hazard";
    p->list = us_json_push(
        p->list,
        json_pack("{ss si si si si si so si}", "kind", kind, "no_entry", m->no_entry, "no_exit",
                  m->no_exit, "lock", m->lock, "x", cell.x, "y", cell.y, "z",
                  us_json_number(us_grid_height(&p->level->grid, p->first)), "length", p->length));
    p->length = 0;
}

static bool add_to_patch(void *context, int floor) {
    patcher *p = context;
    const us_level *level = p->level;
    const us_grid *grid = &level->grid;
    if (p->mechanism->kind == US_BARRIER
            ? !us_box_is_level_with(p->box, us_grid_height(grid, floor), &level->body)
            : !us_zone_has(&level->zones, (int)(p->mechanism - level->logic.mechanisms), floor))
        return true;
    if (p->length > 0 &&
        (!us_same_cell(us_grid_cell(grid, floor),
                       us_cell_step(us_grid_cell(grid, p->first), (us_cell){p->length, 0})) ||
         us_grid_height(grid, floor) != us_grid_height(grid, p->first)))
        end_patch(p);
    p->first = p->length++ ? p->first : floor;
    return true;
}

static json_t *patches_of(const us_level *level) {
    patcher p = {level, json_array(), .length = 0};
    for (int i = 0; i < level->logic.mechanism_count; i++) {
        p.mechanism = &level->logic.mechanisms[i];
        if (p.mechanism->kind != US_HAZARD && p.mechanism->kind != US_BARRIER)
            continue;
        p.box = us_box_in_cells(&level->placement, p.mechanism);
        us_floors_near(&level->grid, p.box, level->scene ? 0.5f : 0, add_to_patch, &p);
        end_patch(&p);
    }
    return p.list;
}

static json_t *area_of(us_cell from, us_cell to) {
    return json_pack("{si si si si}", "left", from.x, "top", from.y, "width", to.x - from.x,
                     "height", to.y - from.y);
}

static json_t *maps_of(us_submaps maps) {
    json_t *list = json_array();
    for (int i = 0; maps.count > 1 && i < maps.count; i++) {
        const us_submap *m = &maps.of[i];
        list = us_json_push(list, json_pack("{so so so}", "name", json_string_nocheck(m->name),
                                            "area", area_of(m->from, m->to), "view",
                                            area_of(m->view_from, m->view_to)));
    }
    return list;
}

json_t *us_logic_json(const us_level *level) {
    bool usable = false;
    json_t *locks = locks_of(level, &usable);
    for (int i = 0; i < level->logic.mechanism_count; i++)
        usable |= level->logic.mechanisms[i].kind == US_SWITCH ||
                  level->logic.mechanisms[i].kind == US_ENEMY;
    return json_pack("{so so so so sb}", "locks", locks, "devices", devices_of(level), "patches",
                     patches_of(level), "maps", maps_of(level->maps), "usable", usable);
}
