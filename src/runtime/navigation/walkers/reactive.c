/* Champandard's reactive bot (9.2): the animat's own behaviours, and no map. It seeks its goal
 * until it gets no nearer, and then follows a wall until it is nearer than it has ever been. */
#include "runtime/base/field.h"
#include "runtime/navigation/animat/steering.h"
#include "runtime/navigation/walkers/walkers.h"

typedef struct settings {
    float patience, persistence;
} settings;

static const us_field setting_list[] = {
    US_SETTING(REAL, settings, patience, "s", 0.05, 60, 0.4,
               "Without getting nearer, until it follows a wall"),
    US_SETTING(REAL, settings, persistence, "s", 1, 3600, 30,
               "Along one wall, until it tries the other way round"),
};
static const us_fields setting_fields = US_FIELDS(settings, setting_list);

/* A pace of height counts as so many of distance, so the floor under a goal is not near it. */
static const float steepness = 6;
/* In paces: the gain that counts as nearer, the room that it wants towards the goal before it
 * leaves a wall, and how near a wall must be to be followed. */
static const float least_gain = 0.1f, room_to_leave = 2, wall_in_reach = 1;
/* In paces: a gap counts as a way if a circle of this radius goes so far into it. */
static const float door_radius = 0.33f, door_depth = 0.7f;

typedef struct reactive {
    us_walker walker;
    settings settings;
    us_walker_view view;
    us_behaviours behaviours;
    us_animat_body body;
    us_steering_state steering;
    float step; /* In paces, at top speed. */

    us_vec3 goal;
    float nearest; /* The least remoteness so far. */
    float since;   /* The seconds without a gain, or on a wall. */
    bool following;
    int side; /* On which it keeps walls; 0 until it has met one. */
} reactive;

static void *create(const void *given, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)rules;
    const us_walk_match *match = us_walk_match_at(seat);
    reactive *r = US_NEW(pool, reactive, 1, error);
    if (!r || !us_behaviours_load(&r->behaviours, us_built_in_behaviours(), error))
        return NULL;
    float pace = match->visit.source->scene ? us_level_pace(match->visit.source)
                                            : match->rules.radius / US_BODY_RADIUS;
    r->settings = *(const settings *)given;
    r->view.seat = seat;
    r->body = (us_animat_body){
        .senses = us_walker_senses(&r->view),
        .pace = pace,
        .range = US_MIN(US_USUAL_RANGE * US_BODY_RADIUS, match->rules.sight / pace),
        .noise = US_USUAL_NOISE,
        .random = {seed},
        .facing = {1, 0},
        .turn = -1};
    r->step = match->rules.speed * US_WALK_TICK / pace;
    r->nearest = INFINITY;
    return r;
}

static void sense(reactive *r) {
    us_animat_body *body = &r->body;
    us_seat_copy_observation(r->view.seat, &r->view.seen);
    us_body_track(body);
    body->heading = r->view.seen.heading;
    body->facing = us_direction(r->view.seen.heading);
    if (r->view.seen.time == 0 || body->teleported)
        r->steering = (us_steering_state){.travel = r->view.seen.heading};
    body->turn = body->stepped_down ? -1 : body->turn;
    us_body_sense(body);
}

/* The nearest point of the outline on a side of `ahead`, or on either if `side` is 0. */
static us_vec nearest_wall(const us_outline *o, us_vec ahead, int side) {
    us_vec nearest = {INFINITY, 0};
    for (int i = 0; i < o->count; i++) {
        us_vec point = {o->x[i], o->y[i]};
        if ((!side || (float)side * us_cross(ahead, point) > 0) &&
            us_length(point) < us_length(nearest))
            nearest = point;
    }
    return nearest;
}

/* The side of the nearest wall, so that it goes on the way that it was going. */
static int side_of_wall(const reactive *r) {
    us_vec ahead = us_direction(r->steering.travel);
    return us_cross(ahead, nearest_wall(&r->body.outline, ahead, 0)) > 0 ? 1 : -1;
}

/* Where the wall on its side ends, as at a doorway: the way round that end. Else (0, 0). The
 * evolved behaviour keeps to a wall, but runs past a gap as narrow as a door. */
static us_vec way_round_the_end(const reactive *r) {
    const us_outline *o = &r->body.outline;
    us_vec ahead = us_direction(r->steering.travel), end = nearest_wall(o, ahead, r->side);
    if (us_length(end) > wall_in_reach)
        return (us_vec){0, 0};
    for (int turn = 30; turn <= 180; turn += 10) {
        us_vec way = us_turned(us_unit(end), us_direction((float)(-r->side * turn)));
        if (us_outline_room(o, way, door_radius, door_depth) >= door_depth)
            return us_cross(ahead, way) * (float)r->side > 0.2f ? way : (us_vec){0, 0};
    }
    return (us_vec){0, 0};
}

/* Chooses between seeking and following. `to` is the goal, in paces from the body. */
static void arbitrate(reactive *r, us_vec3 to) {
    float distance = us_length(us_flat(to)), remoteness = distance + steepness * fabsf(to.z);
    bool gained = remoteness < r->nearest - least_gain;
    r->since += US_WALK_TICK;
    if (r->following) {
        float ahead = US_MIN(distance, room_to_leave);
        bool open =
            us_way_is_clear(&r->body, us_scale(us_unit(us_flat(to)), ahead), US_BODY_RADIUS);
        bool level = fabsf(to.z) < US_SAME_FLOOR;
        bool tired = r->since > r->settings.persistence;
        r->following = !tired && !(open && remoteness - (level ? ahead : 0) < r->nearest - 1);
        r->side = tired ? -r->side : r->side;
        r->nearest = r->following ? US_MIN(r->nearest, remoteness + 1) : remoteness;
        r->since = r->following ? r->since : 0;
    } else if (gained) {
        r->nearest = remoteness;
        r->since = 0;
    } else if (r->since > r->settings.patience &&
               us_outline_clearance(&r->body.outline, (us_vec){0, 0}) < wall_in_reach) {
        r->following = true;
        r->side = r->side ? r->side : side_of_wall(r);
        r->since = 0;
    }
}

static void act(void *self, const us_seat *seat, void *input) {
    (void)seat;
    reactive *r = self;
    const us_walk_observation *seen = &r->view.seen;
    us_intent intent = {.most_speed = 1, .flinch = true, .ignored = 1u << US_STOP_WATER};
    sense(r);
    us_walker_aim(&r->walker, seen);
    if (us_distance3(r->goal, r->walker.goal) > 0 || r->body.teleported) {
        r->goal = r->walker.goal;
        r->nearest = INFINITY;
        r->following = false;
    }
    us_vec3 to = us_scale3(us_subtract3(r->goal, seen->position), 1 / r->body.pace);
    if (r->walker.has_goal)
        arbitrate(r, to);
    intent.wall_side = r->following ? r->side : 0;
    intent.goals[0] = (us_steering_goal){us_flat(to), r->walker.has_goal && !r->following};
    /* It would circle a goal that is near and to the side. */
    if (intent.goals[0].weight > 0)
        intent.most_speed = US_CLAMP(us_length3(to), 0.3f, 1);
    us_vec round = r->following ? way_round_the_end(r) : (us_vec){0, 0};
    if (us_length(round) > 0) {
        r->steering.travel = us_wrap_degrees(
            r->steering.travel +
            us_limited(us_turn_between(r->steering.travel, us_heading(round)), US_SHARPEST_TURN));
        intent.most_speed = 0.8f;
    }
    us_vec move = us_steering_step(&r->steering, &r->behaviours, &r->body, &intent, r->step);
    r->body.meant = us_scale(move, r->step);
    ((us_walk_input *)input)->action =
        (us_animat_action){.move = us_turned_back(move, r->body.facing),
                           .turn = 0.4f * us_turn_between(seen->heading, r->steering.travel)};
}

const us_player_kind us_reactive = {"reactive", &setting_fields, create, act, .finish = NULL};
