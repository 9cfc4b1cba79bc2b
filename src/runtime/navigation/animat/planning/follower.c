#include "runtime/navigation/animat/planning/follower.h"

#include "runtime/navigation/animat/planning/edges.h"

#include <assert.h>

/* In paces: how near is near enough to a place, and the clearance that a short cut needs. */
static const float arrived = 0.15f, short_cut_radius = US_BODY_RADIUS + 0.07f;
/* Held off further than this from a place beside a wall, it presses on until it touches. */
static const float in_a_nook = US_BODY_RADIUS;
/* It is stuck if it stays within `stuck_radius` for as long as it takes to walk `stuck_paces`. */
static const float stuck_paces = 6, stuck_radius = 1.2f;
/* In seconds: how long it follows a wall to get free. */
static const float escape = 0.8f;

bool us_way_is_barred(const us_pebble_map *map, int pebble) {
    const us_paths_tree *tree = &map->tree;
    for (int parent; pebble != US_NO_NODE && (parent = tree->parent[pebble]) != US_NO_NODE;
         pebble = parent)
        if (tree->step[pebble] > 100 * US_COSTS_A_PACE &&
            us_passage_of(map, parent, pebble)->doubt > 1)
            return true;
    return false;
}

/* The pebble after the root on the way to another; US_NO_NODE if there is no way. */
static int next_towards(const us_paths_tree *tree, int pebble) {
    while (pebble != US_NO_NODE && tree->parent[pebble] != tree->root)
        pebble = tree->parent[pebble];
    return pebble;
}

static bool enters_a_zone(const us_follower *f, us_vec3 to) {
    us_spot here = f->mapping->body->spot;
    for (const us_zone *z = f->zones; z < f->zones + f->zone_count; z++) {
        us_vec a = us_flat(here.at), b = us_flat(to), centre = us_flat(z->spot.at);
        float share = us_nearest_share(a, b, centre);
        if (z->spot.area == here.area && fabsf(z->spot.at.z - here.at.z) < z->radius + 1 &&
            share > 0 && us_distance(us_between(a, b, share), centre) < z->radius + US_BODY_RADIUS)
            return true;
    }
    return false;
}

static bool is_short_cut(const us_follower *f, us_vec3 to, bool any_height) {
    us_animat_body *body = f->mapping->body;
    us_vec offset = us_offset_of(body, to);
    return us_length(offset) < body->range - 0.5f &&
           us_way_is_clear(body, offset, short_cut_radius) && !enters_a_zone(f, to) &&
           us_body_reaches(body, to, any_height);
}

/* By one thin whisker, which is far more forgiving than a short cut. */
static bool is_in_sight(us_animat_body *body, us_vec3 place, bool any_height) {
    us_whisker w = us_body_whisker_to(body, us_offset_of(body, place));
    return w.stop == US_STOP_BODY ||
           (w.stop == US_STOP_NONE &&
            (any_height || fabsf(body->spot.at.z + w.rise - place.z) <= US_SAME_FLOOR));
}

static void take_link(us_follower *f, int next, int crossing) {
    us_paths_tree *tree = &f->mapping->map->tree;
    f->behind = tree->root;
    f->crossing = crossing;
    f->unseen = 0;
    f->waited = 0;
    f->slipped = f->flown = false;
    us_pathematics_root(tree, next);
}

/* Whether it is about to take one crossing for the third time, on its way to one place. Something
 * after the crossing then keeps going wrong, and brings it back. */
static bool goes_in_circles(us_follower *f, int from) {
    int times = 0;
    for (int i = 0; i < US_MIN(f->crossed_count, US_COUNT(f->crossed)); i++)
        times += f->crossed[i] == from;
    f->crossed[f->crossed_count++ % US_COUNT(f->crossed)] = (uint16_t)from;
    return times >= 2;
}

/* Moves the root on as far as the body can see its way. */
static void advance(us_follower *f, int next) {
    us_pebble_map *map = f->mapping->map;
    us_animat_body *body = f->mapping->body;
    int root = map->tree.root;
    const us_pebble *from = &map->pebbles[root], *to = &map->pebbles[next];
    assert(us_passage_of(map, root, next) != NULL);
    us_passage passage = *us_passage_of(map, root, next);
    bool there = us_gap_to(body, from->at) < US_AT_PEBBLE;
    if (passage.crossing != US_STOP_NONE) {
        bool takes_a_jump = passage.crossing == US_STOP_HURDLE || us_ends_afar(passage.crossing);
        if (there && takes_a_jump && goes_in_circles(f, root)) {
            us_link_doubt(map, root, next, US_MOST_DOUBT);
            /* Or exploring would come back for it as soon as the doubt fades. */
            if (f->bound_for != US_NO_NODE && map->pebbles[f->bound_for].status == US_PEBBLE_SEEN)
                map->pebbles[f->bound_for].status = US_PEBBLE_VISITED;
            f->crossed_count = 0;
        } else if (there) {
            take_link(f, next, passage.crossing);
        }
    } else if (is_short_cut(f, to->at, to->medium == US_MEDIUM_PLATFORM)) {
        if (passage.doubt == US_MOST_DOUBT && there)
            us_link_doubt(map, root, next, 0);
        take_link(f, next, US_STOP_NONE);
    } else if (f->unseen == 0 && us_seen_barred(body, from->at, to->at)) {
        f->waiting = there && passage.doubt == US_MOST_DOUBT;
        us_link_doubt(map, root, next, US_MOST_DOUBT);
    } else if (there) {
        take_link(f, next, US_STOP_NONE);
    }
}

/* On its way straight to a place. `held` says that it got no nearer in the last tick. A pebble is
 * only a place to look from, so it is not worth touching a wall for. */
static bool has_arrived(us_follower *f, us_destination to, bool held) {
    bool near = f->gap < US_AT_PEBBLE, pressed = f->pressing;
    bool is_pebble = to.pebble != US_NO_NODE &&
                     us_distance3(f->mapping->map->pebbles[to.pebble].at, to.spot.at) == 0;
    f->pressing = near && (pressed || (held && f->gap > in_a_nook && !is_pebble));
    return f->gap < arrived || (near && held && (pressed || !f->pressing));
}

/* Chooses this tick's aim: the place itself if it can walk straight there, and else the root. */
static us_progress follow(us_follower *f, us_destination to, float step) {
    us_pebble_map *map = f->mapping->map;
    us_animat_body *body = f->mapping->body;
    assert(map->pebbles != NULL);
    if (!f->rooted && f->mapping->anchor != US_NO_NODE) {
        us_pathematics_root(&map->tree, f->mapping->anchor);
        f->rooted = true;
        f->behind = US_NO_NODE;
        f->unseen = 0;
    }
    f->crossed_count = to.pebble == f->bound_for ? f->crossed_count : 0;
    f->bound_for = to.pebble;
    bool same_area = to.spot.area == body->spot.area, was_straight = f->straight;
    const us_pebble *root = f->rooted ? &map->pebbles[map->tree.root] : NULL;
    bool at_last = root && map->tree.root == to.pebble && us_gap_to(body, root->at) < US_AT_PEBBLE;
    f->straight = same_area && (was_straight || at_last ? is_in_sight(body, to.spot.at, false)
                                                        : is_short_cut(f, to.spot.at, false));
    f->aim = to.spot.at;
    float gap = us_gap_to(body, to.spot.at), gained = f->gap - gap;
    f->gap = gap;
    if (f->straight)
        return has_arrived(f, to, was_straight && gained < 0.1f * step) ? US_ARRIVED : US_UNDER_WAY;
    f->rooted &= !was_straight;
    if (at_last)
        return US_OUT_OF_REACH;
    int next = root ? next_towards(&map->tree, to.pebble) : US_NO_NODE;
    if (!root || (next == US_NO_NODE && to.pebble != map->tree.root))
        return US_NO_ROUTE;
    f->unseen = is_in_sight(body, root->at, root->medium == US_MEDIUM_PLATFORM) ? 0 : f->unseen + 1;
    f->rooted &= f->unseen < 4;
    if (next != US_NO_NODE)
        advance(f, next);
    f->aim = map->pebbles[map->tree.root].at;
    return US_UNDER_WAY;
}

/* The thesis's arbitrator: when it is stuck, it doubts the link and follows a wall for a moment.
 * Another body in the way will move on, so that adds no doubt. */
static void arbitrate(us_follower *f, float seconds, float speed, us_move_request *request) {
    us_animat_body *body = f->mapping->body;
    if (f->waiting || us_distance3(body->spot.at, f->checkpoint) > stuck_radius) {
        f->checkpoint = body->spot.at;
        f->stalled = 0;
    }
    f->stalled += seconds;
    f->escaping -= seconds;
    if (f->stalled > stuck_paces / speed) {
        us_follower_give_up_link(f, f->straight || us_body_is_near(body, US_STOP_BODY, 1) ? 0 : 1);
        f->escaping = escape;
        f->escape_side = us_random_below(&body->random, 2) ? 1 : -1;
    }
    if (f->escaping > 0 && f->crossing == US_STOP_NONE)
        request->intent.wall_side = f->escape_side;
}

us_progress us_follower_step(us_follower *f, us_destination to, float seconds, float speed,
                             us_move_request *request) {
    assert(seconds > 0 && speed > 0);
    us_animat_body *body = f->mapping->body;
    us_progress progress = US_UNDER_WAY;
    f->waiting = false;
    if (f->crossing != US_STOP_NONE)
        us_follower_cross(f, seconds, request);
    else if (body->medium != US_MEDIUM_AIR)
        progress = follow(f, to, speed * seconds);
    if (progress != US_UNDER_WAY)
        return progress;
    arbitrate(f, seconds, speed, request);
    request->moving = !f->waiting;
    if (f->pressing && f->straight) {
        request->direct = true;
        request->intent.ignored = 1u << US_STOP_WALL;
    }
    request->intent.goals[0] =
        (us_steering_goal){us_offset_of(body, f->aim), request->intent.wall_side ? 0 : 1};
    return progress;
}
