#include "runtime/navigation/animat/map/merge.h"

#include "runtime/navigation/animat/map/mapping.h"

/* In paces: two objects of one kind that are nearer than this are one. */
static const float same_object = 1;

/* Whether each of two pebbles found the floor open as far as the other. */
static bool are_in_view(const us_pebble *a, const us_pebble *b) {
    us_vec way = us_flat(us_subtract3(b->at, a->at));
    float length = us_length(way);
    return !a->pad && !b->pad && a->medium == b->medium && us_pebble_level_with(a, b->at.z, 0) &&
           us_pebble_reach(a, way) >= length && us_pebble_reach(b, us_scale(way, -1)) >= length;
}

/* Our own pebble at the same spot, or else a new one. It forgets none of ours to make room. */
static int adopt(us_pebble_map *map, const us_pebble *theirs) {
    us_nearby nearby;
    us_pebbles_near(map, (us_spot){theirs->at, 0}, US_SPACING, &nearby);
    for (int i = 0; i < nearby.count && nearby.distances[i] < US_TOUCHING; i++) {
        us_pebble *own = &map->pebbles[nearby.pebbles[i]];
        if (own->pad == theirs->pad && own->medium == theirs->medium &&
            us_pebble_level_with(own, theirs->at.z, 0))
            return nearby.pebbles[i];
    }
    if (map->live == map->capacity)
        return US_NO_NODE;
    int index = us_pebble_drop(map, (us_spot){theirs->at, 0}, theirs->medium, theirs->status);
    map->pebbles[index].pad = theirs->pad;
    return index;
}

static void take_knowledge(us_pebble *own, const us_pebble *theirs) {
    if (theirs->status < own->status)
        return;
    own->status = theirs->status;
    for (int i = 0; i < US_COUNT(own->reach); i++)
        own->reach[i] = own->reach[i] ? own->reach[i] : theirs->reach[i];
}

static void copy_links(us_pebble_map *map, const us_other_map *other, const int *places, int from) {
    for (int slot = 0; slot < US_LINKS; slot++) {
        int to = other->nodes[from].to[slot];
        us_passage passage = other->pebbles[from].passages[slot];
        if (to == US_NO_NODE || places[to] == US_NO_NODE || !passage.open)
            continue;
        const us_passage *own = us_passage_of(map, places[from], places[to]);
        /* A way that it has tried and closed stays so. */
        if ((!own || (!own->open && own->crossing == US_STOP_NONE)) &&
            us_pebbles_link(map, places[from], places[to], passage.crossing) && !own)
            us_link_doubt(map, places[from], places[to], passage.doubt);
    }
}

/* Two animats seldom drop pebbles on the same spot, so their maps must be tied together. */
static void tie(us_pebble_map *map, int pebble) {
    us_nearby nearby;
    us_pebbles_near(map, (us_spot){map->pebbles[pebble].at, 0}, US_SPACING, &nearby);
    for (int i = 0; i < nearby.count; i++) {
        int other = nearby.pebbles[i];
        if (other != pebble && !us_passage_of(map, pebble, other) &&
            us_detour_cost(map, pebble, other) >= US_UNREACHED &&
            are_in_view(&map->pebbles[pebble], &map->pebbles[other]))
            us_pebbles_link(map, pebble, other, US_STOP_NONE);
    }
}

static void merge_objects(us_objects *own, const us_objects *theirs) {
    for (const us_object *t = theirs->of; t < theirs->of + theirs->count; t++) {
        bool known = t->spot.area != 0;
        for (const us_object *o = own->of; o < own->of + own->count; o++)
            known |= o->kind == t->kind && o->nature == t->nature && o->spot.area == 0 &&
                     us_distance3(o->spot.at, t->spot.at) < same_object;
        if (!known && own->count < US_MOST_OBJECTS)
            own->of[own->count++] = *t;
    }
}

bool us_map_merge(us_pebble_map *map, us_objects *objects, const us_other_map *other, int *places) {
    bool fitted = true;
    for (int i = 0; i < other->count; i++) {
        const us_pebble *theirs = &other->pebbles[i];
        bool wanted = theirs->status != US_PEBBLE_FREE && theirs->area == 0;
        places[i] = wanted ? adopt(map, theirs) : US_NO_NODE;
        if (places[i] != US_NO_NODE)
            take_knowledge(&map->pebbles[places[i]], theirs);
        fitted &= !wanted || places[i] != US_NO_NODE;
    }
    for (int i = 0; i < other->count; i++)
        if (places[i] != US_NO_NODE)
            copy_links(map, other, places, i);
    for (int i = 0; i < other->count; i++)
        if (places[i] != US_NO_NODE)
            tie(map, places[i]);
    merge_objects(objects, &other->objects);
    return fitted;
}
