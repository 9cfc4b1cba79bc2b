#include "lab/navigation/replay.h"

#include "lab/recordings/scene.h"
#include "runtime/navigation/animat/inside.h"

#include <stdio.h>

enum { MOST_EXPLORING_STATES = 2500, STATES_A_MAP = 5, MOST_FLOWS = 100 };

/* In seconds between states; and in paces, by how much a way that is drawn may be worse than the
 * best. */
static const double beat = 0.1, near_enough = 4;

static json_t *push_rounded(json_t *row, double value) {
    return us_json_push(row, us_json_number(round(value * 100) / 100));
}

static json_t *push_place(json_t *row, const us_animat *a, us_vec place) {
    return push_rounded(push_rounded(row, place.x * a->body.pace), place.y * a->body.pace);
}

/* What it aims at, and then each whisker as it is and as the parasites have it. */
static json_t *whiskers_of(const us_animat *a) {
    json_t *row = push_place(json_array(), a, us_offset_of(&a->body, a->follower.aim));
    for (const us_steering_whisker *w = a->steering.whiskers;
         w < a->steering.whiskers + a->steering.whisker_count; w++)
        row = push_rounded(
            push_rounded(push_place(row, a, us_scale(w->direction, w->range)), w->length),
            w->altered);
    return row;
}

static json_t *link_row(us_trip_replay *f, const us_animat *a, const char *key, int from,
                        int slot) {
    json_t *row = json_object_get(f->open_links, key);
    if (row)
        return json_incref(row);
    us_passage passage = a->map.pebbles[from].passages[slot];
    row = json_pack("[o n i b]", us_json_number(f->time), passage.crossing, passage.doubt > 1);
    row = push_place(row, a, us_flat(a->map.pebbles[from].at));
    row = push_place(row, a, us_flat(a->map.pebbles[a->map.nodes[from].to[slot]].at));
    f->links = us_json_push(f->links, json_incref(row));
    return row;
}

/* Each link is a row, with the times at which it came and went. */
static void record_links(us_trip_replay *f, const us_animat *a) {
    json_t *open = json_object(), *row;
    for (int i = 0; i < a->map.tree.count; i++)
        for (int slot = 0; slot < US_LINKS; slot++) {
            int to = a->map.nodes[i].to[slot];
            us_passage passage = a->map.pebbles[i].passages[slot];
            if (to == US_NO_NODE || !passage.open || a->map.pebbles[i].area ||
                a->map.pebbles[to].area || (to < i && us_passage_of(&a->map, to, i)->open))
                continue;
            char key[32];
            snprintf(key, sizeof key, "%d %d %d", i, to, passage.doubt > 1);
            open = us_json_with(open, key, link_row(f, a, key, i, slot));
        }
    const char *key;
    json_object_foreach(f->open_links, key, row) {
        if (!json_object_get(open, key))
            json_array_set_new(row, 1, us_json_number(f->time));
    }
    json_decref(f->open_links);
    f->open_links = open;
}

/* The links along which reward flows to it, each with how nearly that way is the best. The animat
 * percolates only when it has a choice, so it is done afresh here, in the animat's own scratch. */
static json_t *flows_of(const us_trip_replay *f, us_animat *a) {
    us_paths_tree *tree = &a->map.tree;
    int32_t *flow = a->incentives.flow;
    us_offers offers;
    int count =
        us_incentives_offers(&a->incentives, &a->objects, &a->map, a->orders.bound_for, &offers);
    json_t *row = json_pack("[o]", us_json_number(f->time));
    if (us_percolate(tree, offers.rewards, count, flow).first < 0)
        return row;
    for (int pass = 0, drawn = 0; pass < 2; pass++)
        for (int i = 0; i < tree->count && drawn < MOST_FLOWS; i++) {
            double loss =
                ((double)flow[tree->root] - flow[i] + tree->distance[i]) / US_COSTS_A_PACE;
            int source = flow[i] > 0 ? us_percolation_source(tree, flow, i) : US_NO_NODE;
            if (source == US_NO_NODE || loss > near_enough || (loss > 0.1) != pass)
                continue;
            row = push_place(push_place(row, a, us_flat(a->map.pebbles[source].at)), a,
                             us_flat(a->map.pebbles[i].at));
            row = push_rounded(row, 1 - fmax(loss, 0) / near_enough);
            drawn++;
        }
    return row;
}

static void add_frame(us_trip_replay *f, const us_game_loop *game_loop, const us_walker *walker,
                      bool whole) {
    us_numbers numbers = {0};
    f->states =
        us_json_push(f->states, us_state_row(f->time, &numbers,
                                             us_game_loop_flatten(game_loop, &numbers, NULL)));
    f->since = 0;
    if (!f->with_mind || !walker->animat)
        return;
    f->whiskers = us_json_push(f->whiskers, whiskers_of(walker->animat));
    /* A large map is gone through less often. */
    if (whole || f->frames % ((int64_t)STATES_A_MAP * (1 + walker->animat->map.live / 1000)) == 0)
        record_links(f, walker->animat);
    if (f->frames++ % STATES_A_MAP == 0)
        f->flows = us_json_push(f->flows, flows_of(f, walker->animat));
}

void us_trip_replay_begin_act(us_trip_replay *f, us_act act, int number,
                              const us_game_loop *game_loop, const us_walker *walker) {
    bool exploring = act == US_ACT_EXPLORING;
    if (f->cut || (exploring && !f->with_mind))
        return;
    if (!f->every) {
        json_t **lists[] = {&f->states, &f->acts, &f->whiskers, &f->links, &f->flows};
        for (int i = 0; i < US_COUNT(lists); i++)
            *lists[i] = json_array();
    }
    f->every = (int)ceil(
        fmax(exploring ? f->exploring / MOST_EXPLORING_STATES : 0, beat) / US_WALK_TICK - 0.01);
    f->until = exploring ? INFINITY : number <= 1 ? f->time + f->going : f->until;
    json_t *row = json_pack("[o i i]", us_json_number(f->time), act, number);
    f->acts = us_json_push(
        f->acts,
        act == US_ACT_GOAL ? push_rounded(push_rounded(row, walker->goal.x), walker->goal.y) : row);
    if (number <= 1)
        add_frame(f, game_loop, walker, true);
}

void us_trip_replay_step(us_trip_replay *f, const us_game_loop *game_loop,
                         const us_walker *walker) {
    if (!f->every || f->cut)
        return;
    f->time += 0.05;
    if (++f->since >= f->every)
        add_frame(f, game_loop, walker, false);
    f->cut = f->time > f->until - 1e-6 && f->since == 0;
}

void us_trip_replay_end(us_trip_replay *f, const us_game_loop *game_loop, const us_walker *walker) {
    if (f->every && !f->cut && f->since > 0)
        add_frame(f, game_loop, walker, true);
}

json_t *us_trip_replay_json(us_trip_replay *f, json_t *scene) {
    scene = us_json_with(scene, "states", json_incref(f->states));
    return us_json_with(scene, "mind",
                        json_pack("{sO sO sO sO}", "acts", f->acts, "whiskers", f->whiskers,
                                  "links", f->links, "flows", f->flows));
}

void us_trip_replay_free(us_trip_replay *f) {
    json_t *all[] = {f->states, f->acts, f->whiskers, f->links, f->flows, f->open_links};
    for (int i = 0; i < US_COUNT(all); i++)
        json_decref(all[i]);
    *f = (us_trip_replay){0};
}
