/* The animat as a player of walk. */
#include "runtime/navigation/animat/inspect.h"
#include "runtime/navigation/walkers/manner.h"
#include "runtime/navigation/walkers/walkers.h"

/* In paces: how much farther it would walk to take in a mark on its way to another. */
static const float worths[US_FIND_KINDS] = {
    [US_FIND_TARGET] = 20, [US_FIND_KEY] = 1000, [US_FIND_PICKUP] = 3};

enum { MOST_REWARDS = 32 };

typedef struct body {
    us_walker walker;
    float pace;
    us_walker_view view;
    us_manner manner;
    bool waited; /* In the last tick, so that the animat has yet to hear of its odometry. */
    int reached; /* When it last chose among the marks; -1 before it has. */
    us_vec3 rewards[MOST_REWARDS];
    int reward_count;
} body;

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)rules;
    const us_walk_match *match = us_walk_match_at(seat);
    const us_walk_rules *r = &match->rules;
    body *h = US_NEW(pool, body, 1, error);
    if (!h)
        return NULL;
    *h = (body){
        .pace = ((const us_walker_settings *)settings)->pace, .view.seat = seat, .reached = -1};
    us_seat_copy_observation(seat, &h->view.seen);
    if (((const us_walker_settings *)settings)->gait == US_GAIT_PERSONA) {
        us_explore_rules steered = us_explore_defaults();
        steered.move = US_MOVE_FREE;
        us_manner_start(&h->manner, &steered, h->view.seen.heading, US_WALK_TICK, seed);
    }
    us_animat_senses senses = us_walker_senses(&h->view);
    h->walker.animat = us_walker_animat(
        settings, (us_walker_frame){r->radius, r->speed, r->sight, match->visit.source}, &senses,
        seed, pool, error);
    return h->walker.animat ? h : NULL;
}

/* It makes for the nearest target, and every other mark is a reward along the way. */
static void choose(body *h) {
    us_animat *animat = h->walker.animat;
    const us_walk_mark *marks = h->view.seen.marks.items, *nearest = NULL;
    float least = INFINITY, pace = us_level_pace(us_walk_match_at(h->view.seat)->visit.source);
    while (h->reward_count > 0)
        us_animat_reward(animat, h->rewards[--h->reward_count], 0, NULL);
    for (const us_walk_mark *m = marks; m < marks + h->view.seen.marks.count; m++) {
        float known = us_animat_distance(animat, m->position),
              way = US_MIN(known, 1e4f * pace + us_distance3(m->position, h->view.seen.position));
        if ((m->kind == US_FIND_TARGET || m->kind == US_FIND_EXIT) && way < least) {
            least = way;
            nearest = m;
        }
    }
    /* Marks in one cell are one reward, so the animat may accept more than there is room to
     * note. */
    for (const us_walk_mark *m = marks; m < marks + h->view.seen.marks.count; m++)
        if (m != nearest && worths[m->kind] > 0 && h->reward_count < MOST_REWARDS &&
            us_animat_reward(animat, m->position, worths[m->kind] * pace, NULL))
            h->rewards[h->reward_count++] = m->position;
    if (nearest)
        us_animat_seek(animat, nearest->position);
    else
        us_animat_explore(animat);
}

static us_odometry one_after_another(us_odometry first, us_odometry then) {
    us_vec moved = us_turned(us_flat(then.moved), us_direction(first.turned));
    return (us_odometry){us_add3(first.moved, us_raised(moved, then.moved.z)),
                         first.turned + then.turned, first.collided || then.collided,
                         first.teleported || then.teleported};
}

static void act(void *self, const us_seat *seat, void *input) {
    body *h = self;
    us_animat *animat = h->walker.animat;
    us_walk_observation *seen = &h->view.seen;
    us_odometry unheard = seen->odometry;
    us_seat_copy_observation(seat, seen);
    seen->odometry = h->waited ? one_after_another(unheard, seen->odometry) : seen->odometry;
    bool crossing = seen->medium != US_MEDIUM_GROUND || us_animat_is_crossing(animat);
    float turn, share = us_manner_share(&h->manner, seen->time, seen->heading,
                                        crossing || seen->time == 0, &turn);
    if ((h->waited = share == 0)) {
        ((us_walk_input *)input)->action.turn = turn;
        return;
    }
    if (seen->time == 0 || seen->odometry.teleported)
        us_animat_place(animat, seen->position, seen->heading);
    /* It waits for its first look, before which it knows no distances. It chooses again if it
     * thinks that it has arrived, and the game does not. */
    bool misled = us_animat_progress(animat) == US_ANIMAT_DONE && seen->marks.count > 0;
    if (!h->walker.commanded && seen->time > 0 && (misled || h->reached != seen->reached)) {
        us_animat_stop(animat);
        choose(h);
        h->reached = seen->reached;
    }
    us_animat_action action = us_animat_step(animat, share * US_WALK_TICK);
    us_manner_note(&h->manner, us_turned(action.move, us_direction(seen->heading)));
    action.move = us_scale(action.move, share * h->pace);
    action.turn = h->manner.on ? turn : action.turn;
    ((us_walk_input *)input)->action = action;
}

static bool load(void *self, us_bytes learnt, us_pool *pool, us_error *error) {
    (void)pool;
    return us_animat_load(((body *)self)->walker.animat, learnt.at, learnt.size, error);
}

const us_player_kind us_walking_animat = {"animat", &us_walker_fields, create, act, .load = load};
