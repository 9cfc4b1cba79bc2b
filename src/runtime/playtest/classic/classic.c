#include "runtime/playtest/classic/classic.h"

#include "runtime/base/field.h"
#include "runtime/base/random.h"
#include "runtime/playtest/classic/map.h"
#include "runtime/playtest/explore/link_crossing.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/world/route.h"
#include "runtime/world/straight.h"

#define SETTING(...) US_SETTING(REAL, us_classic_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(alpha, "", 0, 1, 0.2, "Weight of a frontier's distance from the nearest wall"),
    /* A frontier beside the robot is ahead once it has turned, so with any beta it may dither. */
    SETTING(beta, "", 0, 1, 0, "Weight of where a frontier lies: ahead, beside or behind"),
    SETTING(memory, "s", 0.1, 86400, 180, "A cell unseen for this long is unknown again (delta)"),
    /* The original's 50 world units, with rays 20 long. */
    SETTING(inertia, "sights", 0, 100, 2.5,
            "Added for a frontier behind, taken off for one beside"),
    SETTING(pace, "", 0.01, 1, 1, "Share of the rules' speed at which it moves"),
    SETTING(turn_rate, "degrees/s", 1, 3600, 60, "It turns or moves, never both"),
    US_SETTING(WHOLE, us_classic_settings, rays, "", 1, 360, 270, "One degree apart"),
    SETTING(scan_every, "s", 0.05, 60, 0.1, "Time between casts of the rays"),
    SETTING(decide_every, "s", 0.05, 600, 1, "Time between choices of frontier"),
    SETTING(jitter, "", 0, 1, 0.2, "Seeded error in its timing and judging; 0 ignores the seed"),
};
static const us_fields setting_fields = US_FIELDS(us_classic_settings, setting_list);

/* Ticks fall on the timers' moments but for rounding. */
static const float punctual = 0.004f;
/* In seconds: how long it tries a link, beyond the time that this takes. */
static const float patience_at_a_link = 20;
/* Near enough, in cells and in degrees. */
static const float arrived = 0.05f, aligned = 0.5f;

typedef struct robot {
    us_classic_settings settings;
    us_explore_rules rules;
    const us_level *level;
    float tick;
    float margin; /* Kept from walls when cutting across cells. */
    us_random random;
    us_classic_map map;
    us_router *router;
    float *utilities; /* One for each frontier. */

    us_explore_observation now;
    float next_scan, next_decision, next_step;
    us_route route;
    int waypoint; /* In the route; equal to its count when there is nowhere to go. */
    us_link_crossing crossing;
    bool chasing;
    us_cell target;
    int target_floor;
    int finds;
    int *pressed; /* By mechanism: its finds and respawns when it last pressed it, plus 1. */
} robot;

us_classic_settings us_classic_defaults(void) {
    us_classic_settings settings;
    us_fields_defaults(&setting_fields, &settings);
    return settings;
}

float us_classic_utility(const us_classic_settings *settings, float sight, float distance,
                         float wall_distance, float turn) {
    float alpha = settings->alpha, beta = settings->beta, sum = alpha + beta;
    /* The allowance keeps weights such as 0.3 and 0.7 on the side that exact sums put them. */
    if (sum > 1.00001f) {
        alpha /= 1 + sum;
        beta /= 1 + sum;
    }
    float placing = fabsf(turn) <= 45 ? 0.0f : fabsf(turn) < 135 ? -1.0f : 1.0f;
    return (1 - alpha - beta) * distance + alpha * wall_distance +
           beta * placing * settings->inertia * sight;
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    robot *r = US_NEW(pool, robot, 1, error);
    if (!r)
        return NULL;
    r->settings = *(const us_classic_settings *)settings;
    (void)rules;
    r->rules = *us_explore_rules_at(seat);
    r->level = us_explore_level_at(seat);
    r->tick = (float)us_seat_tick(seat);
    r->random = (us_random){seed};
    float radius = us_explore_radius(r->level, &r->rules);
    r->margin = US_MIN(radius, 0.49f);
    us_seat_copy_observation(seat, &r->now);
    r->finds = r->now.finds;
    if (!us_classic_map_create(&r->map, &r->level->grid, radius, pool, error))
        return NULL;
    r->map.speed = r->rules.speed * r->settings.pace;
    const us_logic *logic = &r->level->logic;
    if (!(r->pressed = US_NEW(pool, int, logic->mechanism_count, error)) ||
        !(r->map.walkable.shut = US_NEW(pool, uint8_t, us_lock_count(logic), error)))
        return NULL;
    r->router = us_router_create(&r->map.walkable, pool, error);
    r->utilities = US_NEW(pool, float, us_most_frontiers(&r->level->grid), error);
    return r->router && r->utilities ? r : NULL;
}

static us_vec3 feet_of(const robot *r) {
    return us_raised(r->now.position, r->now.z);
}

static float turn_towards(const robot *r, us_vec point) {
    return us_turn_between(r->now.heading, us_heading(us_subtract(point, r->now.position)));
}

static void note_ways(robot *r, us_list devices) {
    const us_explore_device *seen = devices.items;
    for (int i = 0; i < devices.count; i++)
        if (seen[i].kind == US_DEVICE_WAY)
            r->map.walkable.shut[seen[i].number] = seen[i].shut;
}

/* It presses each switch that it passes once, and again after a find, which may be its key. */
static bool presses(robot *r) {
    const int32_t *switches = r->now.at_hand.items;
    int stamp = 1 + r->now.finds + US_MOST_TARGETS * r->now.respawns;
    bool any = false;
    for (int i = 0; i < r->now.at_hand.count; i++) {
        any |= r->pressed[switches[i]] != stamp;
        r->pressed[switches[i]] = stamp;
    }
    return any;
}

static void scan(robot *r, const us_seat *seat) {
    us_explore_rays rays = {r->settings.rays, 1};
    us_classic_map_note(&r->map, us_explore_ask(seat, US_EXPLORE_RAYS, &rays), r->now.time);
    if (r->level->logic.lock_count > 0)
        note_ways(r, us_seat_sense(seat, US_EXPLORE_DEVICES, NULL));
    r->next_scan = r->now.time + r->settings.scan_every;
    if (r->chasing)
        return;

    /* A target among the rays comes before anything else. */
    const us_explore_sighting *seen = r->now.in_sight.items;
    const us_explore_floor *floors = r->now.floors_in_sight.items;
    float least = INFINITY;
    for (int i = 0; i < r->now.in_sight.count; i++) {
        if (seen[i].kind == US_FIND_EXIT && r->now.targets_left > 0)
            continue;
        float distance = us_distance(seen[i].position, r->now.position);
        if (distance < least && fabsf(turn_towards(r, seen[i].position)) <= (float)rays.count / 2) {
            least = distance;
            r->target = us_cell_at(seen[i].position);
            r->target_floor = floors[i].number;
            r->chasing = true;
            r->next_decision = 0;
        }
    }
}

static us_vec route_point(const robot *r, int index) {
    return us_clearance_spot(&r->map.clearance, r->route.cells[index]);
}

/* The link by which the route comes to a waypoint; NULL if it is walked to. */
static const us_link *link_to(const robot *r, int index) {
    return r->level->grid.floors && index > 0 && index < r->route.count
               ? us_route_link(r->router, r->route, index)
               : NULL;
}

/* Goes straight there if it can, and by Theta* if not. */
static bool plan_route(robot *r, int goal) {
    const us_grid *walkable = &r->map.walkable;
    bool on_grid = r->rules.move == US_MOVE_GRID;
    r->route = us_router_find(r->router, r->now.floor, goal,
                              on_grid ? US_ROUTE_FOUR : US_ROUTE_ANY_ANGLE, r->margin);
    /* The route is clear from the centre of this cell, which is needed only if it is not from
     * where the robot stands. */
    r->waypoint = 0;
    for (int i = 1; i < r->route.count && (i == 1 || !link_to(r, i - 1)); i++)
        if (on_grid || link_to(r, i)
                ? i == 1
                : (i == 1 && !walkable->open[r->now.floor]) ||
                      us_straight_walk(walkable, r->now.floor, r->now.position, r->route.floors[i],
                                       route_point(r, i), r->margin))
            r->waypoint = i;
    return r->route.count > 0;
}

static void choose_frontier(robot *r) {
    const us_classic_map *map = &r->map;
    float sight = US_MIN(r->rules.sight, (float)US_MAX(r->now.width, r->now.height));
    for (int i = 0; i < map->frontier_count; i++) {
        us_vec3 centroid = map->frontiers[i].centroid;
        float misjudged = 1 + r->settings.jitter * us_random_signed(&r->random);
        float wall = r->settings.alpha > 0 ? us_classic_map_wall_distance(map, centroid) : 0;
        r->utilities[i] =
            us_classic_utility(&r->settings, sight, map->frontiers[i].distance * misjudged, wall,
                               turn_towards(r, us_flat(centroid)));
    }
    for (int tried = 0; tried < map->frontier_count; tried++) {
        int best = 0;
        for (int i = 1; i < map->frontier_count; i++)
            if (r->utilities[i] < r->utilities[best])
                best = i;
        if (plan_route(r, map->frontiers[best].nearest))
            return;
        r->utilities[best] = INFINITY;
    }
}

static void decide(robot *r) {
    float wait = r->settings.decide_every * (1 + r->settings.jitter * us_random_signed(&r->random));
    r->next_decision = r->now.time + wait;
    float memory = US_MAX(r->settings.memory, r->settings.scan_every);
    us_classic_map_update(&r->map, r->now.time - memory - punctual, feet_of(r), r->now.floor);
    /* With no frontier left it must have passed a target by, and starts its map afresh. */
    if (r->map.frontier_count == 0 && !r->chasing)
        us_classic_map_update(&r->map, r->now.time - r->settings.scan_every - punctual, feet_of(r),
                              r->now.floor);
    r->waypoint = r->route.count = 0;
    if (r->chasing && plan_route(r, r->target_floor))
        return;
    /* A wide body may not fit where the target is, yet come within reach by heading for it. */
    if (r->chasing && r->rules.move == US_MOVE_FREE && !r->level->grid.floors)
        r->route = (us_route){&r->target, 1, 0, &r->target_floor};
    else
        choose_frontier(r);
    r->chasing = false;
}

/* Turns or moves towards the next waypoint; with none, turns on the spot to see more. */
static void steer(robot *r, us_explore_input *input) {
    float most_turn = r->settings.turn_rate * r->tick;
    if (r->waypoint == r->route.count) {
        input->turn = most_turn;
        return;
    }
    const us_link *link = link_to(r, r->waypoint);
    us_vec waypoint =
        link ? us_add(r->now.position, us_side_direction(link->side)) : route_point(r, r->waypoint);
    input->careful = true;
    float turn = turn_towards(r, waypoint), distance = us_distance(waypoint, r->now.position);
    if (fabsf(turn) > aligned) {
        input->turn = US_CLAMP(turn, -most_turn, most_turn);
    } else if (r->rules.move == US_MOVE_FREE && link) {
        r->crossing =
            (us_link_crossing){link, false, r->now.time + link->seconds + patience_at_a_link};
    } else if (r->rules.move == US_MOVE_FREE) {
        float share = US_MIN(r->settings.pace, distance / (r->rules.speed * r->tick));
        input->move = us_scale(us_direction(r->now.heading), share);
    } else if (r->now.time + r->tick + punctual >= r->next_step) {
        input->move = us_direction(r->now.heading);
        if (link)
            us_link_hop(r->level, link, input);
    }
}

static void act(void *self, const us_seat *seat, void *input) {
    robot *r = self;
    us_vec before = r->now.position;
    int respawns = r->now.respawns;
    us_seat_copy_observation(seat, &r->now);
    if (r->now.time == 0 || before.x != r->now.position.x || before.y != r->now.position.y)
        r->next_step = r->now.time + 1 / (r->rules.speed * r->settings.pace);
    ((us_explore_input *)input)->use = r->now.fighting || presses(r);
    /* The time for which it cannot move must not count against a link. */
    if (r->now.collecting > 0 || r->now.fighting || r->now.health == 0) {
        r->crossing.until += r->tick;
        return;
    }
    if (r->now.respawns != respawns)
        r->crossing.link = NULL;
    if (r->now.finds != r->finds || r->now.respawns != respawns) {
        r->finds = r->now.finds;
        r->chasing = false;
        r->next_scan = r->next_decision = 0;
    }
    if (r->crossing.link) {
        if (us_link_cross(&r->crossing, r->level, &r->now, r->rules.speed * r->tick, input))
            return;
        r->next_scan = r->next_decision = 0;
    }
    if (r->waypoint < r->route.count &&
        us_distance(route_point(r, r->waypoint), r->now.position) < arrived &&
        ++r->waypoint == r->route.count)
        r->next_decision = 0;

    if (r->now.time + punctual >= r->next_scan)
        scan(r, seat);
    if (r->now.time + punctual >= r->next_decision)
        decide(r);
    steer(r, input);
}

const us_player_kind us_classic = {
    .name = "classic", .settings = &setting_fields, .create = create, .act = act};
