#include "runtime/navigation/animat/planning/follower.h"

#include <assert.h>

/* In paces: how near is near enough to a place; the same for a pebble, or a place that it can get
 * no nearer to; and the clearance that a short cut needs. */
static const float arrived = 0.15f, at_pebble = 0.45f, short_cut_radius = US_BODY_RADIUS + 0.07f;
/* It is stuck if it stays within `stuck_radius` for as long as it takes to walk `stuck_paces`. */
static const float stuck_paces = 6, stuck_radius = 1.2f;
/* In seconds: how long it waits for a platform, and how long it follows a wall to get free. */
static const float longest_wait = 30, escape = 0.8f;

bool us_way_is_barred(const us_pebble_map *map, int pebble) {
    const us_paths_tree *tree = &map->tree;
    for (int parent; pebble != US_NO_NODE && (parent = tree->parent[pebble]) != US_NO_NODE;
         pebble = parent)
        if (tree->step[pebble] > 100 * US_COSTS_A_PACE &&
            us_passage_of(map, parent, pebble)->doubt > 1)
            return true;
    return false;
}

void us_follower_restart(us_follower *f) {
    f->rooted = f->crossing != US_STOP_NONE;
    f->straight = false;
    f->stalled = 0;
}

void us_follower_abandon(us_follower *f) {
    f->crossing = US_STOP_NONE;
    f->behind = US_NO_NODE;
    f->escaping = 0;
    us_follower_restart(f);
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

/* Moves the root on as far as the body can see its way. */
static void advance(us_follower *f, int next) {
    us_pebble_map *map = f->mapping->map;
    us_animat_body *body = f->mapping->body;
    int root = map->tree.root;
    const us_pebble *from = &map->pebbles[root], *to = &map->pebbles[next];
    assert(us_passage_of(map, root, next) != NULL);
    us_passage passage = *us_passage_of(map, root, next);
    bool there = us_gap_to(body, from->at) < at_pebble;
    if (passage.crossing != US_STOP_NONE) {
        if (there)
            take_link(f, next, passage.crossing);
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

static void give_up_link(us_follower *f, int doubt) {
    us_pebble_map *map = f->mapping->map;
    int root = map->tree.root, from = f->behind != US_NO_NODE ? f->behind : f->mapping->anchor;
    const us_passage *passage = us_passage_of(map, from, root);
    if (passage)
        us_link_doubt(map, from, root, passage->doubt + doubt);
    f->mapping->stuck_at = root;
    f->crossing = US_STOP_NONE;
    us_follower_restart(f);
}

/* The way may have been put at the very edge of a ladder, and miss it. */
static void make_for_the_ladder(us_follower *f) {
    const us_animat_body *body = f->mapping->body;
    us_outline rungs;
    us_vec sum = {0, 0};
    us_body_outline(body, ~(1u << US_STOP_LADDER), 1.5f, &rungs);
    for (int i = 0; i < rungs.count; i++)
        sum = us_add(sum, (us_vec){rungs.x[i], rungs.y[i]});
    if (rungs.count > 0)
        f->aim = us_add3(body->spot.at, us_raised(us_scale(sum, 1 / (float)rungs.count), 0));
}

/* Whether it is past the edge: at the far pebble's height and not the near one's, or beyond both.
 */
static bool is_over(const us_follower *f, const us_pebble *far) {
    us_vec3 here = f->mapping->body->spot.at, near = f->mapping->map->pebbles[f->behind].at;
    return (fabsf(here.z - far->at.z) <= US_SAME_FLOOR && fabsf(here.z - near.z) > US_SAME_FLOOR) ||
           us_flat_distance(near, here) > us_flat_distance(near, far->at) + US_BODY_RADIUS;
}

/* A ladder's far end may lie straight over or under the floor that the body set out from. */
static bool has_not_left(const us_follower *f, const us_pebble *far) {
    float z = f->mapping->body->spot.at.z;
    return f->crossing == US_STOP_LADDER && !us_pebble_level_with(far, z, 0) &&
           fabsf(z - f->mapping->map->pebbles[f->behind].at.z) <= US_SAME_FLOOR;
}

/* It has no way on to the far pebble, whose place was a guess unless it has been there. */
static void come_out_elsewhere(us_follower *f) {
    us_mapping *m = f->mapping;
    m->landing = m->map->tree.root;
    if (m->map->pebbles[m->landing].status == US_PEBBLE_SEEN)
        us_pebble_shift(m->map, m->landing, m->body->spot.at);
    f->crossing = US_STOP_NONE;
    f->waiting = true;
    us_follower_restart(f);
}

/* Over a gap, or on a carrier. Where it comes down is known only once it has. */
static void launch(us_follower *f, float seconds, us_move_request *request) {
    us_mapping *m = f->mapping;
    us_animat_body *body = m->body;
    const us_pebble *far = &m->map->pebbles[m->map->tree.root], *near = &m->map->pebbles[f->behind];
    bool aloft = body->medium == US_MEDIUM_AIR;
    if (f->flown && !aloft) {
        bool there = us_gap_to(body, far->at) < 2 && us_pebble_level_with(far, body->spot.at.z, 0),
             stayed = us_distance3(body->spot.at, near->at) < 1;
        if (stayed || (!there && far->status != US_PEBBLE_SEEN))
            give_up_link(f, 1);
        else
            come_out_elsewhere(f);
        return;
    }
    f->flown |= aloft;
    f->aim = far->at;
    us_vec ahead = us_unit(us_offset_of(body, far->at));
    us_whisker w = us_body_whisker(body, us_length(ahead) > 0 ? ahead : body->facing, 1);
    request->direct = true;
    request->intent.ignored = ~(1u << US_STOP_BODY);
    request->jump = f->crossing == US_STOP_GAP && w.stop != US_STOP_NONE && w.distance < 0.8f;
    f->stalled = aloft ? 0 : f->stalled;
    if ((f->waited += seconds) > longest_wait)
        give_up_link(f, US_MOST_DOUBT);
}

/* One tick of a crossing, in which it goes straight for the far pebble and jumps, crouches or
 * waits. */
static void cross(us_follower *f, float seconds, us_move_request *request) {
    us_animat_body *body = f->mapping->body;
    const us_pebble *far = &f->mapping->map->pebbles[f->mapping->map->tree.root];
    us_vec offset = us_offset_of(body, far->at);
    bool standing = body->medium != US_MEDIUM_AIR && body->medium != US_MEDIUM_LADDER;
    us_whisker w = us_body_whisker(body, us_length(offset) > 0 ? us_unit(offset) : body->facing,
                                   US_MAX(us_length(offset), 0.05f));
    f->aim = far->at;
    /* A ladder through a hatch may not lie towards the place at its other end. */
    bool astray = fabsf(body->spot.at.z + w.rise - far->at.z) > US_SAME_FLOOR;
    /* On its way down it lets go. On its way up, it slips if it presses too slantwise. */
    bool on_rungs = body->medium == US_MEDIUM_LADDER,
         down = far->at.z < f->mapping->map->pebbles[f->behind].at.z,

         lets_go = on_rungs && down && (us_length(offset) < at_pebble || w.stop == US_STOP_LADDER);
    f->slipped |= on_rungs && !down && body->sank;
    if (f->crossing == US_STOP_LADDER && (astray || (f->slipped && w.stop == US_STOP_LADDER) ||
                                          (standing && w.stop == US_STOP_WALL)))
        make_for_the_ladder(f);
    request->direct = true;
    request->intent.ignored =
        ~(1u << US_STOP_BODY | (f->crossing == US_STOP_LADDER ? 0 : 1u << US_STOP_WALL));
    request->crouch = f->crossing == US_STOP_CRAWL;
    request->jump =
        f->crossing == US_STOP_HURDLE && standing && w.stop == US_STOP_HURDLE && w.distance < 0.9f;
    /* It hangs back from a hurdle until its feet are nearly up. */
    bool too_low = w.stop == US_STOP_HURDLE && w.rise > 0.2f;
    float room = too_low ? w.distance - 0.4f : us_length(offset);
    request->intent.most_speed = lets_go ? 0 : US_CLAMP(3 * room, 0, 1);
    f->waiting =
        f->crossing == US_STOP_PLATFORM && w.stop == US_STOP_PLATFORM && fabsf(w.rise) > 0.1f;
    f->waited += f->waiting || !standing ? seconds : 0;
    f->stalled = body->medium == US_MEDIUM_LADDER ? 0 : f->stalled;
    if (f->waited > longest_wait) {
        give_up_link(f, US_MOST_DOUBT);
    } else if (standing && !far->pad && w.stop == US_STOP_NONE && us_length(offset) < at_pebble &&
               !has_not_left(f, far)) {
        f->crossing = US_STOP_NONE;
        f->mapping->landing = f->mapping->map->tree.root;
    } else if (standing && f->crossing <= US_STOP_LADDER && w.stop != US_STOP_NONE &&
               w.stop != US_STOP_BODY && is_over(f, far)) {
        come_out_elsewhere(f);
    }
}

/* Chooses this tick's aim: the place itself if it can walk straight there, and else the root. */
static us_progress follow(us_follower *f, us_destination to, float step) {
    us_pebble_map *map = f->mapping->map;
    us_animat_body *body = f->mapping->body;
    if (!f->rooted && f->mapping->anchor != US_NO_NODE) {
        us_pathematics_root(&map->tree, f->mapping->anchor);
        f->rooted = true;
        f->behind = US_NO_NODE;
        f->unseen = 0;
    }
    bool same_area = to.spot.area == body->spot.area, was_straight = f->straight;
    const us_pebble *root = f->rooted ? &map->pebbles[map->tree.root] : NULL;
    bool at_last = root && map->tree.root == to.pebble && us_gap_to(body, root->at) < at_pebble;
    f->straight = same_area && (was_straight || at_last ? is_in_sight(body, to.spot.at, false)
                                                        : is_short_cut(f, to.spot.at, false));
    f->aim = to.spot.at;
    float gap = us_gap_to(body, to.spot.at), gained = f->gap - gap;
    f->gap = gap;
    if (f->straight)
        return gap < arrived || (was_straight && gap < at_pebble && gained < 0.1f * step)
                   ? US_ARRIVED
                   : US_UNDER_WAY;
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
        give_up_link(f, f->straight || us_body_is_near(body, US_STOP_BODY, 1) ? 0 : 1);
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
    if (f->crossing > US_STOP_TELEPORTER)
        launch(f, seconds, request);
    else if (f->crossing != US_STOP_NONE)
        cross(f, seconds, request);
    else if (body->medium != US_MEDIUM_AIR)
        progress = follow(f, to, speed * seconds);
    if (progress != US_UNDER_WAY)
        return progress;
    arbitrate(f, seconds, speed, request);
    request->moving = !f->waiting;
    request->intent.goals[0] =
        (us_steering_goal){us_offset_of(body, f->aim), request->intent.wall_side ? 0 : 1};
    return progress;
}
