#include "lab/levels/linked/arrivals.h"

#include "lab/levels/draft/props.h"
#include "lab/levels/logic/conventions.h"
#include "lab/levels/places.h"

typedef struct finder {
    us_atlas *atlas;
    json_t *twins;  /* From a tag to a list: each teleporter's map, and its index there. */
    json_t *absent; /* The maps that are no part of the level, as keys. */
    us_text lost;   /* The other warps that lead nowhere. */
} finder;

/* A point on one of the maps, in its own cells. Without a map it is none. */
typedef struct arrival {
    const us_atlas_map *map;
    us_point at;
} arrival;

static const arrival nowhere = {NULL, {0, 0}};

static arrival at_mark(const us_atlas_map *map, const us_warp *warp) {
    const json_t *mark =
        json_object_get(map->draft.marks, us_mark_of(warp->mark, warp->by_id).text);
    arrival a = {map, {0, 0}};
    double at[2];
    if (!mark || !us_json_pair(mark, at))
        return nowhere;
    a.at = (us_point){at[0], at[1]};
    return a;
}

/* Its own map comes first. An id holds within its scope, and a name anywhere. */
static arrival find_mark(const us_atlas *atlas, const us_atlas_map *own, const us_warp *warp) {
    arrival found = at_mark(own, warp);
    for (int i = 0; !found.map && warp->map.length == 0 && i < atlas->count; i++)
        if (!warp->by_id || atlas->maps[i].draft.scope == own->draft.scope)
            found = at_mark(&atlas->maps[i], warp);
    return found;
}

static arrival at_point(const us_atlas_map *map, us_point point) {
    const us_draft *draft = &map->draft;
    if (us_warps_are_in_pixels(draft->choices->json))
        return (arrival){map, us_draft_point(draft, point)};
    const double far = 1e8;
    us_cell tile = {(int)floor(US_CLAMP(point.x, -far, far)),
                    (int)floor(US_CLAMP(point.y, -far, far))};
    us_cell cell = us_cell_step(draft->origin, us_lattice_cell(draft->lattice, tile));
    if (draft->lattice.kind != US_SQUARES)
        return (arrival){map, {cell.x + 0.5, cell.y + 0.5}};
    return (arrival){map,
                     {(tile.x + 0.5) * draft->tile.x + draft->first_tile.x,
                      (tile.y + 0.5) * draft->tile.y + draft->first_tile.y}};
}

/* A map is entered by its warp back, or else at its start. */
static arrival at_entrance(const us_atlas_map *map, const us_atlas_map *from) {
    const us_draft *draft = &map->draft;
    for (size_t i = 0; i < draft->device_count; i++)
        if (draft->devices[i].fixture.mechanism.kind == US_TELEPORTER &&
            us_span_is(us_map_name(draft->devices[i].warp.map), from->name))
            return (arrival){map, us_box_centre(draft->devices[i].box)};
    for (size_t i = 0; i < draft->prop_count; i++)
        if (draft->props[i].role == US_ROLE_START)
            return (arrival){map, us_box_centre(draft->props[i].box)};
    return nowhere;
}

static arrival at_twin(const finder *f, const us_device *device) {
    const json_t *twins = json_object_get(f->twins, device->twin.text);
    for (size_t i = 0; json_array_size(twins) == 4 && i < 4; i += 2) {
        const us_atlas_map *map = &f->atlas->maps[json_integer_value(json_array_get(twins, i))];
        const us_device *twin =
            &map->draft.devices[json_integer_value(json_array_get(twins, i + 1))];
        if (twin != device)
            return (arrival){map, us_box_centre(twin->box)};
    }
    return nowhere;
}

static void list_twins(finder *f) {
    for (int m = 0; m < f->atlas->count; m++)
        for (size_t i = 0; i < f->atlas->maps[m].draft.device_count; i++) {
            const us_device *device = &f->atlas->maps[m].draft.devices[i];
            if (!*device->twin.text || us_warp_says_where(&device->warp))
                continue;
            if (!json_object_get(f->twins, device->twin.text))
                json_object_set_new_nocheck(f->twins, device->twin.text, json_array());
            json_t *list = json_object_get(f->twins, device->twin.text);
            json_array_append_new(list, json_integer(m));
            json_array_append_new(list, json_integer((json_int_t)i));
        }
}

static arrival find_arrival(finder *f, const us_atlas_map *own, us_device *device) {
    const us_warp *warp = &device->warp;
    us_span name = us_map_name(warp->map);
    const us_atlas_map *map = name.length > 0 ? us_atlas_find(f->atlas, name) : own;
    if (!map) {
        device->leaves = true;
        json_object_setn_new_nocheck(f->absent, name.bytes, name.length, json_null());
        return nowhere;
    }
    arrival a = warp->has_point         ? at_point(map, warp->point)
                : warp->mark.length > 0 ? find_mark(f->atlas, map, warp)
                : map != own            ? at_entrance(map, own)
                                        : at_twin(f, device);
    if (a.map && a.at.x >= 0 && a.at.y >= 0 && a.at.x < a.map->draft.width &&
        a.at.y < a.map->draft.height)
        return a;
    /* One that others lead to, and that itself leads nowhere, is only a place to arrive. */
    us_box box = {{device->box.low.x + own->corner.x, device->box.low.y + own->corner.y},
                  {device->box.high.x + own->corner.x, device->box.high.y + own->corner.y}};
    if (us_warp_says_where(warp) || !us_object_is_wired(&own->draft, device->id))
        us_put_listed(&f->lost, "%s",
                      us_whereabouts_of(f->atlas->draft, device->fixture.mechanism.name, box).text);
    return nowhere;
}

static void tell_of_loose_ends(const finder *f) {
    us_text unchosen = {0}, missing = {0};
    for (void *at = json_object_iter(f->absent); at; at = json_object_iter_next(f->absent, at)) {
        const char *name = json_object_iter_key(at);
        us_put_listed(json_object_get(f->atlas->unchosen, name) ? &unchosen : &missing, "%s", name);
    }
    /* Whoever chooses the maps says where the level ends. */
    bool chosen = us_atlas_is_chosen(f->atlas);
    if (chosen && json_object_size(f->absent) > 0)
        us_draft_note(f->atlas->draft, false, "its warps to other maps are no part of it: %s%s%s",
                      us_text_string(&unchosen), unchosen.length && missing.length ? ", " : "",
                      us_text_string(&missing));
    if (!chosen && unchosen.length > 0)
        us_draft_unknown(f->atlas->draft,
                         "bots take no warps to maps that were not chosen: %s. " US_PARAM
                         "maps NAME adds one to the level, " US_PARAM
                         "maps all adds all, and " US_PARAM "maps none says that none belongs",
                         us_text_string(&unchosen));
    if (!chosen && missing.length > 0)
        us_draft_unknown(f->atlas->draft,
                         "bots take no warps to maps that are not there: %s. If they are no part "
                         "of the level, name those that are with " US_PARAM
                         "maps, or give " US_PARAM "maps none",
                         us_text_string(&missing));
    if (f->lost.length > 0)
        us_draft_unknown(f->atlas->draft,
                         "these warps lead to no place on the level, so bots do not take them: %s. "
                         "The \"conventions\" can say which properties give the place",
                         us_text_string(&f->lost));
    us_text_free(&unchosen);
    us_text_free(&missing);
}

bool us_atlas_find_arrivals(us_atlas *atlas, int *crossings, us_error *error) {
    finder f = {atlas, json_object(), json_object(), {0}};
    bool ok = true;
    list_twins(&f);
    for (us_atlas_map *map = atlas->maps; map < atlas->maps + atlas->count; map++)
        for (size_t i = 0; ok && i < map->draft.device_count; i++) {
            us_device *device = &map->draft.devices[i];
            us_mechanism *m = &device->fixture.mechanism;
            arrival a = m->kind == US_TELEPORTER ? find_arrival(&f, map, device) : nowhere;
            if (!a.map)
                continue;
            device->arrives = true;
            m->to[0] = a.at.x + a.map->corner.x;
            m->to[1] = a.at.y + a.map->corner.y;
            *crossings += a.map != map;
            if (device->prop)
                map->draft.props[device->prop - 1].role = US_ROLE_NONE;
            ok = us_work_may_go_on(atlas->draft->work, error);
        }
    tell_of_loose_ends(&f);
    json_decref(f.twins);
    json_decref(f.absent);
    us_text_free(&f.lost);
    return ok;
}
