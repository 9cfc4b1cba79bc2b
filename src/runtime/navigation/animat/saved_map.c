/* The animat's map as bytes: a head, the pebbles with their links, and then the objects. */
#include "runtime/navigation/animat/inside.h"
#include "runtime/navigation/animat/map/merge.h"

#include <stdlib.h>
#include <string.h>

/* Version 2 may have gaps and carriers among its crossings. */
static const us_saved_kind saved = {"USam", 2, true, "an animat's map"};

enum { HEAD = 4, A_PEBBLE = 8 + US_SECTORS / 4 + 2 * US_LINKS, AN_OBJECT = 7 };

static double *put_spot(double *at, us_vec3 place, int area) {
    *at++ = place.x;
    *at++ = place.y;
    *at++ = place.z;
    *at++ = area;
    return at;
}

static double *put_pebble(double *at, const us_pebble *p, const us_node *node) {
    at = put_spot(at, p->at, p->area);
    *at++ = p->status;
    *at++ = p->medium;
    *at++ = p->pad;
    *at++ = p->age;
    for (int i = 0; i < US_SECTORS / 2; i += 2)
        *at++ = p->reach[i] | p->reach[i + 1] << 8;
    for (int slot = 0; slot < US_LINKS; slot++) {
        us_passage passage = p->passages[slot];
        *at++ = node->to[slot];
        *at++ = passage.crossing | passage.open << 4 | passage.doubt << 5;
    }
    return at;
}

size_t us_animat_save(const us_animat *a, void *bytes, size_t capacity) {
    size_t count =
               HEAD + (size_t)a->map.tree.count * A_PEBBLE + (size_t)a->objects.count * AN_OBJECT,
           size = us_saved_write(&saved, NULL, count, NULL, 0);
    if (!bytes || capacity < size)
        return size;
    double *numbers = us_alloc(count, sizeof *numbers, NULL), *at = numbers;
    if (!numbers)
        return 0;
    *at++ = a->settings.radius;
    *at++ = a->map.tree.count;
    *at++ = a->objects.count;
    *at++ = a->objects.last_area;
    for (int i = 0; i < a->map.tree.count; i++)
        at = put_pebble(at, &a->map.pebbles[i], &a->map.nodes[i]);
    for (const us_object *o = a->objects.of; o < a->objects.of + a->objects.count; o++) {
        at = put_spot(at, o->spot.at, o->spot.area);
        *at++ = o->kind;
        *at++ = o->nature;
        *at++ = US_MIN(o->spread, US_FARTHEST);
    }
    us_saved_write(&saved, numbers, count, bytes, capacity);
    free(numbers);
    return size;
}

static us_spot read_spot(us_saved_reader *r) {
    us_spot spot;
    spot.at.x = (float)us_saved_real(r, 1e12);
    spot.at.y = (float)us_saved_real(r, 1e12);
    spot.at.z = (float)us_saved_real(r, 1e12);
    spot.area = us_saved_whole(r, 0, UINT8_MAX);
    return spot;
}

static void read_pebble(us_saved_reader *r, us_pebble *p, us_node *node) {
    us_spot spot = read_spot(r);
    *p = (us_pebble){.at = spot.at, .area = (uint8_t)spot.area};
    p->status = us_saved_whole(r, US_PEBBLE_FREE, US_PEBBLE_VISITED) & 3;
    p->medium = us_saved_whole(r, 0, US_MEDIUM_PLATFORM) & 7;
    p->pad = us_saved_whole(r, 0, 1) & 1;
    p->age = (uint8_t)us_saved_whole(r, 0, UINT8_MAX);
    for (int i = 0; i < US_SECTORS / 2; i += 2) {
        int pair = us_saved_whole(r, 0, UINT16_MAX);
        p->reach[i] = (uint8_t)pair;
        p->reach[i + 1] = (uint8_t)(pair >> 8);
    }
    for (int slot = 0; slot < US_LINKS; slot++) {
        node->to[slot] = (uint16_t)us_saved_whole(r, 0, US_NO_NODE);
        node->cost[slot] = US_BARRED;
        int bits = us_saved_whole(r, 0, 127);
        p->passages[slot] = (us_passage){bits & 15, bits >> 4 & 1, bits >> 5 & 3};
        r->failed |= p->passages[slot].crossing > US_LAST_STOP;
    }
}

/* Each link joins two pebbles that exist, and both hold it once. */
static bool is_sound(const us_pebble *pebbles, const us_node *nodes, int count) {
    for (int i = 0; i < count; i++)
        for (int slot = 0; slot < US_LINKS; slot++) {
            int to = nodes[i].to[slot];
            if (to != US_NO_NODE &&
                (to >= count || to == i || pebbles[i].status == US_PEBBLE_FREE ||
                 us_link_slot(&nodes[i], to) != slot || us_link_slot(&nodes[to], i) < 0))
                return false;
        }
    return true;
}

static bool read_map(const us_animat *a, us_bytes bytes, us_other_map *map, us_pool *pool,
                     us_error *error) {
    us_saved_reader r = {.kind = &saved, .bytes = bytes};
    if (!us_saved_open(&saved, bytes, &r.count, error))
        return false;
    float radius = (float)us_saved_real(&r, 1e6);
    *map = (us_other_map){.count = us_saved_whole(&r, 0, US_NO_NODE)};
    us_objects *objects = &map->objects;
    objects->count = us_saved_whole(&r, 0, US_MOST_OBJECTS);
    objects->last_area = us_saved_whole(&r, 0, UINT8_MAX);
    if (!r.failed && radius != a->settings.radius)
        return US_FAIL(error, "the map is for a body with a radius of %g, and this one's is %g",
                       radius, a->settings.radius);
    if (!(map->pebbles = US_NEW(pool, us_pebble, map->count, error)) ||
        !(map->nodes = US_NEW(pool, us_node, map->count, error)))
        return false;
    for (int i = 0; i < map->count; i++)
        read_pebble(&r, &map->pebbles[i], &map->nodes[i]);
    for (us_object *o = objects->of; o < objects->of + objects->count; o++) {
        o->spot = read_spot(&r);
        o->kind = us_saved_whole(&r, 0, 1 << 24);
        o->nature = us_saved_whole(&r, US_THING_ITEM, US_THING_LANDMARK);
        o->spread = fabsf((float)us_saved_real(&r, US_FARTHEST));
    }
    return (!r.failed && is_sound(map->pebbles, map->nodes, map->count)) ||
           US_FAIL(error, "this is %s that was damaged; restore a copy", saved.noun);
}

static bool load_map(us_animat *a, us_bytes bytes, us_pool *pool, us_error *error) {
    us_other_map map;
    if (!read_map(a, bytes, &map, pool, error))
        return false;
    if (map.count > a->map.capacity)
        return US_FAIL(error, "the map has %d pebbles; raise the setting \"pebbles\" from %d",
                       map.count, a->map.capacity);
    memcpy(a->map.pebbles, map.pebbles, (size_t)map.count * sizeof *map.pebbles);
    memcpy(a->map.nodes, map.nodes, (size_t)map.count * sizeof *map.nodes);
    us_pebble_map_restore(&a->map, map.count);
    a->objects = map.objects;
    a->mapping.anchor = a->mapping.stuck_at = a->mapping.landing = a->orders.bound_for = US_NO_NODE;
    a->orders.tried.count = 0;
    a->orders.waited_for_way = 0;
    a->body.spot.area = 0;
    a->body.turn = -1;
    return true;
}

bool us_animat_load(us_animat *a, const void *bytes, size_t size, us_error *error) {
    us_bytes given = {bytes, size};
    if (us_are_saved_behaviours(given))
        return us_behaviours_load(&a->behaviours, given, error);
    us_pool pool = {0};
    bool ok = load_map(a, given, &pool, error);
    us_pool_free(&pool);
    return ok;
}

bool us_animat_merge(us_animat *a, const void *bytes, size_t size, us_error *error) {
    us_pool pool = {0};
    us_other_map map;
    int *places;
    bool ok = read_map(a, (us_bytes){bytes, size}, &map, &pool, error) &&
              (places = US_NEW(&pool, int, map.count, error)) &&
              (us_map_merge(&a->map, &a->objects, &map, places) ||
               US_FAIL(error, "its %d pebbles ran out, and it learnt only a part; give it more",
                       a->map.capacity));
    us_orders_reconsider(&a->orders);
    us_pool_free(&pool);
    return ok;
}
