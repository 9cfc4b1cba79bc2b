#include "lab/levels/draft/chosen.h"

#include "lab/levels/draft/paint.h"
#include "lab/levels/draft/props.h"
#include "lab/levels/places.h"

/* Of the tiles between two corners. */
static us_box box_of(const us_draft *draft, us_cell a, us_cell b, bool whole_tiles) {
    const us_submap *map = us_submap_at(draft->maps, a);
    int side = map && whole_tiles ? us_lattice_tile_side(map->lattice) : 1;
    return (us_box){{US_MIN(a.x, b.x), US_MIN(a.y, b.y)},
                    {US_MAX(a.x, b.x) + side, US_MAX(a.y, b.y) + side}};
}

/* A switch may be set in a wall, and a teleporter makes a doorway there. */
static bool check_box(const us_draft *draft, us_box box, bool needs_floor, us_error *error) {
    us_cell from, to;
    if (!us_cells_of_box(draft, box, &from, &to))
        return US_FAIL(error, "it lies off the level, %s", us_whereabouts_of(draft, "", box).text);
    for (int y = from.y; needs_floor && y < to.y; y++)
        for (int x = from.x; x < to.x; x++)
            needs_floor &= *us_draft_cell(draft, x, y) == '#';
    return !needs_floor ||
           US_FAIL(error,
                   "it is in a wall, %s; \"understudy level FILE -o preview.svg\" shows the cells",
                   us_whereabouts_of(draft, "", box).text);
}

static bool add_way(us_draft *draft, us_device device, us_cell from, us_cell to, us_error *error) {
    device.box = box_of(draft, from, from, true);
    device.arrives = true;
    device.fixture.mechanism.to[0] = to.x;
    device.fixture.mechanism.to[1] = to.y;
    return check_box(draft, device.box, device.fixture.mechanism.kind != US_TELEPORTER, error) &&
           check_box(draft, box_of(draft, to, to, false), true, error) &&
           us_devices_add(draft, &device, error);
}

static bool add_mechanism(us_draft *draft, const us_chosen_place *place, us_cell a, us_cell b,
                          us_error *error) {
    us_device device = {.box = box_of(draft, a, b, true)};
    us_mechanism *m = &device.fixture.mechanism;
    if (!us_place_fixture(place, &device.fixture, draft->pool, error))
        return false;
    if (m->range == US_NO_RANGE)
        m->range = US_USUAL_ENEMY_TILES * (float)fmax(draft->tile.x, 1);
    if (!us_place_is_a_way(place))
        return check_box(draft, device.box, m->kind != US_SWITCH, error) &&
               us_draft_spend(draft, 1, error) && us_devices_add(draft, &device, error);
    if (us_same_cell(a, b))
        return US_FAIL(error, "it needs \"to\", another cell, to which it leads");
    return add_way(draft, device, a, b, error) &&
           (!us_leads_back(place->mechanism, place->said) || add_way(draft, device, b, a, error));
}

static bool add_prop(us_draft *draft, const us_chosen_place *place, us_cell a, us_cell b,
                     us_error *error) {
    bool door = place->kind == US_DOOR;
    us_prop prop = {.role = place->kind == US_MARKER_START ? US_ROLE_START
                            : door                         ? US_ROLE_DOOR
                                                           : place->kind,
                    .box = box_of(draft, a, b, door),
                    .name = place->name,
                    .exact = true,
                    .tag = us_lock_tag(place->lock)};
    if ((door || place->kind == US_FIND_KEY) &&
        !us_place_fixture(place, &prop.fixture, draft->pool, error))
        return false;
    prop.latch =
        !door || us_door_is_locked(&prop.fixture, place->said) ? US_LATCH_LOCKED : US_LATCH_OPEN;
    prop.fixture.has_key = door && json_object_get(place->said, "key");
    return us_props_add(draft, &prop, error);
}

static bool add_place(void *context, const us_chosen_place *place, us_error *error) {
    us_draft *draft = context;
    if (place->kind == US_MARKER_LADDER)
        return US_FAIL(error, "these are for scenes; a level of cells has them in its relief");
    if (place->at.count == 3)
        return US_FAIL(error,
                       "%s is a point of a 3D scene, and this level (%s) is drawn in cells; give a "
                       "column and a row, such as 3,12",
                       us_point_text(place->at.at).text, draft->format);
    us_cell a, b;
    return us_place_cell(draft->maps, &place->at, &a, error) &&
           us_place_cell(draft->maps, &place->to, &b, error) &&
           (place->kind == US_CHOSEN_MECHANISM ? add_mechanism : add_prop)(draft, place, a, b,
                                                                           error);
}

typedef struct linked_map {
    us_draft *draft;
    const char *name;
} linked_map;

/* The level has one start, and its own choices may say what its goals are. */
static bool add_place_on_map(void *context, const us_chosen_place *given, us_error *error) {
    const linked_map *map = context;
    us_chosen_place place = *given;
    if (place.kind == US_MARKER_START ||
        (place.kind <= US_FIND_EXIT &&
         json_object_get(map->draft->choices->json,
                         place.kind == US_FIND_EXIT ? "exits" : "targets")))
        return true;
    for (us_place *end = &place.at; end; end = end == &place.at ? &place.to : NULL)
        if (!*end->map)
            snprintf(end->map, sizeof end->map, "%s", map->name);
    return add_place(map->draft, &place, error);
}

bool us_draft_add_chosen(us_draft *draft, us_error *error) {
    const char *name;
    json_t *own;
    json_object_foreach(draft->own_places, name, own) {
        if (!us_places_visit(own, add_place_on_map, &(linked_map){draft, name}, error))
            return US_FAIL_AT(error, "%s.level.json", name);
    }
    return us_places_visit(draft->choices->json, add_place, draft, error);
}
