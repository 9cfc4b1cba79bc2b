#include "runtime/navigation/animat/map/percolation.h"

#include "runtime/base/maths.h"

#include <assert.h>
#include <string.h>

enum { DONE = US_LINKS + 1 };

static bool leads_away(const us_paths_tree *t, int node, int slot) {
    const us_node *links = &t->nodes[node];
    return links->to[slot] != US_NO_NODE && links->cost[slot] != US_BARRED &&
           t->distance[links->to[slot]] > t->distance[node];
}

int us_percolation_source(const us_paths_tree *t, const int32_t *flow, int node) {
    int source = US_NO_NODE;
    int32_t best = 0;
    for (int slot = 0; slot < US_LINKS; slot++) {
        const us_node *links = &t->nodes[node];
        if (leads_away(t, node, slot) && flow[links->to[slot]] - links->cost[slot] > best) {
            best = flow[links->to[slot]] - links->cost[slot];
            source = links->to[slot];
        }
    }
    return source;
}

/* Depth first. A node's mark is the next link to follow. Distances rise, so there is no cycle. */
static void spread(us_paths_tree *t, int32_t *flow) {
    int depth = 0;
    memset(t->mark, 0, (size_t)t->count);
    for (t->stack[depth++] = (uint16_t)t->root; depth > 0;) {
        int node = t->stack[depth - 1], slot = t->mark[node]++;
        if (slot < US_LINKS) {
            if (leads_away(t, node, slot) && t->mark[t->nodes[node].to[slot]] != DONE)
                t->stack[depth++] = t->nodes[node].to[slot];
            continue;
        }
        int source = us_percolation_source(t, flow, node);
        if (source != US_NO_NODE)
            flow[node] += flow[source] - us_link_cost(&t->nodes[node], source);
        depth--;
    }
}

us_reward_path us_percolate(us_paths_tree *t, const us_reward *rewards, int count, int32_t *flow) {
    assert(count >= 0 && count <= US_MOST_REWARDS);
    memset(flow, 0, (size_t)t->count * sizeof *flow);
    if (t->root == US_NO_NODE)
        return (us_reward_path){-1, 0};
    for (int i = 0; i < count; i++)
        flow[rewards[i].node] += rewards[i].worth;
    spread(t, flow);
    for (int node = t->root; node != US_NO_NODE; node = us_percolation_source(t, flow, node))
        for (int i = 0; i < count; i++)
            if (rewards[i].node == node)
                return (us_reward_path){i, flow[t->root]};
    return (us_reward_path){-1, 0};
}

/* Label correcting, in a queue that goes round the stack. A node's mark says that it is queued. */
void us_detours(us_paths_tree *t, int goal, int32_t longest, int32_t *extra) {
    assert(goal >= 0 && goal < t->count);
    for (int i = 0; i < t->count; i++)
        extra[i] = US_UNREACHED;
    memset(t->mark, 0, (size_t)t->count);
    extra[goal] = 0;
    t->stack[0] = (uint16_t)goal;
    for (int head = 0, queued = 1; queued > 0; head = (head + 1) % t->count, queued--) {
        int node = t->stack[head];
        for (int slot = 0; slot < US_LINKS; slot++) {
            int from = t->nodes[node].to[slot];
            int cost = from == US_NO_NODE ? US_BARRED : us_link_cost(&t->nodes[from], node);
            if (cost == US_BARRED || t->distance[from] >= US_UNREACHED)
                continue;
            int32_t own = extra[node] + t->distance[from] + cost - t->distance[node];
            if (own >= extra[from] || own > longest)
                continue;
            extra[from] = own;
            if (!t->mark[from])
                t->stack[(head + queued++) % t->count] = (uint16_t)from;
            t->mark[from] = 1;
        }
        t->mark[node] = 0;
    }
}
