/* Against Bellman and Ford, on random graphs that keep changing. */
#include "runtime/navigation/animat/map/percolation.h"

#include "runtime/base/maths.h"
#include "support/support.h"

enum { NODES = 60 };

typedef struct graph {
    us_node nodes[NODES];
    us_paths_tree tree;
    us_random random;
} graph;

static uint16_t random_cost(graph *g) {
    return (uint16_t)(us_random_below(&g->random, 6) ? 1 + us_random_below(&g->random, 99)
                                                     : US_BARRED);
}

/* Makes, reprices or removes a link. */
static void change(graph *g) {
    int a = us_random_below(&g->random, NODES),
        b = (a + 1 + us_random_below(&g->random, 8)) % NODES;
    bool linked = us_link_slot(&g->nodes[a], b) >= 0,
         cut = linked && us_random_below(&g->random, 2);
    int ends[2] = {a, b}, slots[2] = {us_link_slot(&g->nodes[a], linked ? b : US_NO_NODE),
                                      us_link_slot(&g->nodes[b], linked ? a : US_NO_NODE)};
    for (int i = 0; slots[0] >= 0 && slots[1] >= 0 && i < 2; i++) {
        g->nodes[ends[i]].to[slots[i]] = (uint16_t)(cut ? US_NO_NODE : ends[!i]);
        g->nodes[ends[i]].cost[slots[i]] = cut ? US_BARRED : random_cost(g);
    }
    us_pathematics_touch(&g->tree, a);
    us_pathematics_touch(&g->tree, b);
}

static void start(graph *g, uint64_t seed) {
    memset(g->nodes, 0xff, sizeof g->nodes);
    g->random = (us_random){seed};
    require(us_pathematics_create(&g->tree, g->nodes, NODES, &fixtures, NULL));
    us_pathematics_reset(&g->tree, NODES);
    g->tree.near = (int32_t)(seed % 2 * 100);
    us_pathematics_root(&g->tree, 0);
    for (int i = 0; i < 2 * NODES; i++)
        change(g);
}

static void find_exact(const graph *g, int32_t exact[NODES]) {
    for (int i = 0; i < NODES; i++)
        exact[i] = i == g->tree.root ? 0 : US_UNREACHED;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < NODES * US_LINKS; i++) {
            int to = g->nodes[i / US_LINKS].to[i % US_LINKS],
                cost = g->nodes[i / US_LINKS].cost[i % US_LINKS];
            if (cost != US_BARRED && exact[i / US_LINKS] + cost < exact[to]) {
                exact[to] = exact[i / US_LINKS] + cost;
                changed = true;
            }
        }
    }
}

TEST(it_never_underestimates_and_is_exact_given_time) {
    int loose = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        graph g;
        start(&g, seed);
        for (int round = 1; round <= 300; round++) {
            int32_t exact[NODES];
            for (int i = us_random_below(&g.random, 4); i > 0; i--)
                change(&g);
            if (us_random_below(&g.random, 3) == 0)
                us_pathematics_root(&g.tree, us_random_below(&g.random, NODES));
            bool patient = round % 10 == 0;
            us_pathematics_update(&g.tree, patient ? 100000 : us_random_below(&g.random, 12));
            find_exact(&g, exact);
            for (int i = 0; i < NODES; i++) {
                require(patient ? g.tree.distance[i] == exact[i] : g.tree.distance[i] >= exact[i]);
                loose += g.tree.distance[i] > exact[i];
            }
            require(!patient || us_pathematics_settled(&g.tree));
        }
    }
    assert_true(loose > 0);
}

/* By trying every path that leads away from the root. */
static int32_t best_harvest(const graph *g, int node, const int32_t *worths) {
    int32_t best = 0;
    for (int slot = 0; slot < US_LINKS; slot++) {
        int to = g->nodes[node].to[slot], cost = g->nodes[node].cost[slot];
        if (cost != US_BARRED && g->tree.distance[to] > g->tree.distance[node]) {
            int32_t value = best_harvest(g, to, worths) - cost;
            best = US_MAX(best, value);
        }
    }
    return worths[node] + best;
}

TEST(percolation_finds_the_richest_path) {
    int taken = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        graph g;
        us_reward rewards[5];
        int32_t worths[NODES] = {0}, flow[NODES];
        start(&g, seed);
        us_pathematics_update(&g.tree, 100000);
        for (us_reward *r = rewards; r < rewards + US_COUNT(rewards); r++) {
            r->node = us_random_below(&g.random, NODES);
            worths[r->node] += r->worth = 1 + us_random_below(&g.random, 200);
        }
        us_reward_path harvest = us_percolate(&g.tree, rewards, US_COUNT(rewards), flow);
        assert_int_equal(harvest.value, best_harvest(&g, 0, worths));
        taken += harvest.first >= 0;
    }
    assert_in_range(taken, 20, 99);
}

TEST(a_detour_is_the_way_to_a_node_and_on_to_the_goal_less_the_straight_way) {
    int found = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        graph g;
        int32_t extra[NODES], there[NODES], on[NODES];
        start(&g, seed);
        us_pathematics_update(&g.tree, (int)(seed % 2 ? 100000 : 80));
        int goal = us_random_below(&g.random, NODES);
        memcpy(there, g.tree.distance, sizeof there);
        if (there[goal] == US_UNREACHED)
            continue;
        us_detours(&g.tree, goal, 150, extra);
        for (int i = 0; i < NODES; i++) {
            g.tree.root = i;
            find_exact(&g, on);
            int32_t exact = US_MIN(there[i] + on[goal], US_UNREACHED) - there[goal];
            /* Estimates that have not settled can hide a detour, and never shorten one. */
            require(seed % 2 ? extra[i] == (exact <= 150 ? exact : US_UNREACHED)
                             : extra[i] >= exact);
            found += extra[i] > 0 && extra[i] < US_UNREACHED;
        }
    }
    assert_true(found > 50);
}

RUN_TESTS(T(a_detour_is_the_way_to_a_node_and_on_to_the_goal_less_the_straight_way),
          T(it_never_underestimates_and_is_exact_given_time), T(percolation_finds_the_richest_path))
