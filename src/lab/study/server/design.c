#include "lab/study/server/design.h"

#include "runtime/base/random.h"

enum { MOST_ORDERS = 240 };

/* Williams's Latin square. For an odd number of blocks it takes each row backwards as well. */
static int orders_of(int blocks) {
    return blocks % 2 == 1 && blocks > 1 ? 2 * blocks : blocks;
}

/* The block at a place. Over all orders, each comes as often at each place, and after each other.
 */
static int block_at(int blocks, int64_t order, int place) {
    order %= orders_of(blocks);
    place = order < blocks ? place : blocks - 1 - place;
    return (int)(order + (place % 2 == 1 ? (place + 1) / 2 : blocks - place / 2)) % blocks;
}

typedef struct planner {
    us_store *store;
    int group;
    int64_t order, participant;
    int orders_before; /* Of the counterbalanced steps so far, together. */
    us_random random;
} planner;

static int lowest_multiple(int a, int b) {
    int multiple = a;
    while (b > 0 && multiple % b != 0)
        multiple += a;
    return multiple;
}

/* Every pairing of the earlier orders with one more step's or, if those are too many, whole rounds
 * of both. */
static int with_blocks(int orders, int blocks) {
    int own = blocks > 0 ? orders_of(blocks) : 1;
    return orders * own <= MOST_ORDERS                   ? orders * own
           : lowest_multiple(orders, own) <= MOST_ORDERS ? lowest_multiple(orders, own)
                                                         : orders;
}

static int count_orders(const json_t *nodes, int group, int orders) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        orders = with_blocks(orders, (int)json_array_size(json_object_get(node, "blocks")));
        orders = count_orders(
            json_object_get(json_array_get(json_object_get(node, "groups"), group), "nodes"), group,
            orders);
    }
    return orders;
}

static void add_task(planner *p, const json_t *node, int64_t clip) {
    /* Few enough bits for a page's numbers. */
    us_store_add_task(p->store, p->participant, us_whole(node, "id"), clip,
                      (int64_t)(us_random_bits(&p->random) >> 16));
}

/* Takes one out of a list that is the planner's own. */
static int64_t draw_clip(planner *p, json_t *clips, json_t *into) {
    int index = us_random_below(&p->random, (int)json_array_size(clips));
    int64_t id = us_whole(json_array_get(clips, index), "id");
    if (into)
        json_array_append(into, json_array_get(clips, index));
    json_array_remove(clips, index);
    return id;
}

static void add_clips(planner *p, const json_t *node) {
    const json_t *pools = json_object_get(node, "pools");
    json_t *chosen = us_store_hold(p->store, json_array());
    for (size_t i = 0; i < json_array_size(pools); i++) {
        json_t *pool = us_store_hold(p->store, json_copy(json_array_get(pools, i)));
        for (int64_t left = us_whole(node, "each"); left > 0 && json_array_size(pool) > 0; left--)
            draw_clip(p, pool, chosen);
    }
    while (json_array_size(chosen) > 0)
        add_task(p, node, draw_clip(p, chosen, NULL));
}

static void add_nodes(planner *p, const json_t *nodes) {
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *blocks = json_object_get(node, "blocks");
        int count = (int)json_array_size(blocks);
        /* Each round of the earlier steps' orders meets another of this one's, so that they are not
         * tied. */
        int shift = p->orders_before > 1
                        ? (int)p->order / lowest_multiple(p->orders_before, orders_of(count))
                        : 0;
        p->orders_before = with_blocks(p->orders_before, count);
        for (int place = 0; place < count; place++)
            add_nodes(p, json_array_get(blocks, block_at(count, p->order + shift, place)));
        add_nodes(
            p, json_object_get(json_array_get(json_object_get(node, "groups"), p->group), "nodes"));
        if (json_object_get(node, "pools"))
            add_clips(p, node);
        else if (json_object_get(node, "body"))
            add_task(p, node, 0);
    }
}

/* Of a group, in one order or with -1 in all. Those who left only break ties. */
static int64_t load_of(const json_t *assignments, const char *group, int order) {
    int64_t load = 0;
    for (size_t i = 0; i < json_array_size(assignments); i++) {
        const json_t *row = json_array_get(assignments, i);
        if (us_json_says(row, "group_name", group) &&
            (order < 0 || us_whole(row, "ordering") == order))
            load += (us_whole(row, "playing") << 30) + us_whole(row, "given");
    }
    return load;
}

void us_design_enrol(const json_t *design, us_store *store, us_newcomer newcomer, uint64_t seed) {
    const json_t *nodes = json_object_get(design, "nodes"), *groups = NULL,
                 *assignments = us_store_assignments(store);
    for (size_t i = 0; !groups && i < json_array_size(nodes); i++)
        groups = json_object_get(json_array_get(nodes, i), "groups");
    planner p = {.store = store, .orders_before = 1, .random = {seed}};
    newcomer.group = us_json_get_text(json_array_get(groups, 0), "name");
    for (int group = 1; group < (int)json_array_size(groups); group++) {
        const char *name = us_json_get_text(json_array_get(groups, group), "name");
        if (load_of(assignments, name, -1) < load_of(assignments, newcomer.group, -1)) {
            newcomer.group = name;
            p.group = group;
        }
    }
    for (int order = 1, orders = count_orders(nodes, p.group, 1); order < orders; order++)
        if (load_of(assignments, newcomer.group, order) <
            load_of(assignments, newcomer.group, (int)p.order))
            p.order = order;
    newcomer.ordering = p.order;
    newcomer.consent = us_whole(design, "consent");
    p.participant = us_store_enrol(store, &newcomer);
    add_nodes(&p, nodes);
}
