#include "lab/navigation/replay.h"

#include "lab/recordings/scene.h"
#include "runtime/navigation/animat/inspect.h"

#include <stdio.h>

enum { MOST_EXPLORING_STATES = 2500, STATES_A_MAP = 5, MOST_FLOWS = 100 };

/* In seconds between states. */
static const double beat = 0.1;

static json_t *push_rounded(json_t *row, double value) {
    return us_json_push(row, us_json_number(round(value * 100) / 100));
}

static json_t *push_place(json_t *row, us_vec place) {
    return push_rounded(push_rounded(row, place.x), place.y);
}

/* What it aims at, and then each whisker as it is and as the parasites have it. */
static json_t *whiskers_of(const us_animat *a) {
    json_t *row = push_place(json_array(), us_animat_aim(a));
    us_whisker_view w;
    for (int i = 0; us_animat_whisker(a, i, &w); i++)
        row = push_rounded(push_rounded(push_place(row, w.end), w.length), w.altered);
    return row;
}

static json_t *link_row(us_trip_replay *f, const char *key, const us_link_view *link) {
    json_t *row = json_object_get(f->open_links, key);
    if (row)
        return json_incref(row);
    row = json_pack("[o n i b]", us_json_number(f->time), link->crossing, link->barred);
    row = push_place(push_place(row, link->ends[0]), link->ends[1]);
    f->links = us_json_push(f->links, json_incref(row));
    return row;
}

/* Each link is a row, with the times at which it came and went. */
static void record_links(us_trip_replay *f, const us_animat *a) {
    json_t *open = json_object(), *row;
    us_link_view link;
    for (int cursor = 0; us_animat_next_link(a, &cursor, &link);) {
        char key[32];
        snprintf(key, sizeof key, "%d %d %d", link.from, link.to, link.barred);
        open = us_json_with(open, key, link_row(f, key, &link));
    }
    const char *key;
    json_object_foreach(f->open_links, key, row) {
        if (!json_object_get(open, key))
            json_array_set_new(row, 1, us_json_number(f->time));
    }
    json_decref(f->open_links);
    f->open_links = open;
}

/* The links along which reward flows to it, each with how nearly that way is the best. */
static json_t *flows_of(const us_trip_replay *f, us_animat *a) {
    us_flow_view flows[MOST_FLOWS];
    json_t *row = json_pack("[o]", us_json_number(f->time));
    for (int i = 0, count = us_animat_flows(a, flows, MOST_FLOWS); i < count; i++)
        row = push_rounded(push_place(push_place(row, flows[i].from), flows[i].to), flows[i].merit);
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
    if (whole ||
        f->frames % ((int64_t)STATES_A_MAP * (1 + us_animat_pebble_count(walker->animat) / 1000)) ==
            0)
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
