/* The animat as a player of explore. On a grid it walks freely, and the player follows its cell. */
#include "runtime/navigation/animat/inspect.h"
#include "runtime/navigation/animat/units.h"
#include "runtime/navigation/walkers/manner.h"
#include "runtime/navigation/walkers/walkers.h"
#include "runtime/playtest/explore/match.h"

/* In paces: how much farther it would walk for each kind of thing that it has seen. */
static const float worths[US_FIND_KINDS] = {
    [US_FIND_TARGET] = 1000, [US_FIND_KEY] = 1000, [US_FIND_PICKUP] = 6};
/* On a grid: the length of its steps, and the most of them that it takes within one cell. */
static const float grid_step = 0.15f;
enum { MOST_STEPS = 16 };

typedef struct explorer {
    us_animat *animat;
    const us_seat *seat;
    us_explore_observation seen;
    bool on_grid;
    float pace, speed;
    us_vec3 at; /* Of the animat. */
    us_vec facing;
    float heading, owed; /* The second is the seconds that it may walk for, on a grid. */
    us_odometry odometry;
    us_manner manner;
    int teleports; /* That the animat has been told of. */
    bool jumps;    /* On a grid: whether it entered its cell over a hurdle. */
} explorer;

static us_whisker sense(const explorer *e, us_vec direction, float range) {
    us_explore_whisker request = {us_turned(direction, e->facing),
                                  us_subtract(us_flat(e->at), e->seen.position), range};
    us_list reply = us_seat_sense(e->seat, US_EXPLORE_WHISKER, &request);
    return reply.count ? *(const us_whisker *)reply.items : (us_whisker){range, 0, US_STOP_NONE};
}

static us_whisker feel(void *self, us_vec direction, float range) {
    const explorer *e = self;
    us_whisker w = sense(e, direction, range);
    /* The animat tells a wall by its distance. On a grid it has no jump to time, and no lift to
     * wait for. */
    if (w.stop == US_STOP_WALL)
        w.stop = US_STOP_NONE;
    else if (e->on_grid &&
             (w.stop == US_STOP_HURDLE || w.stop == US_STOP_PLATFORM || us_ends_afar(w.stop)))
        w.stop = US_STOP_LEDGE;
    return w;
}

static int32_t medium(void *self) {
    const explorer *e = self;
    return e->on_grid ? US_MEDIUM_GROUND : e->seen.medium;
}

static us_odometry reckon(void *self) {
    return ((explorer *)self)->odometry;
}

static int32_t look(void *self, us_thing *things, int32_t most) {
    const explorer *e = self;
    const us_explore_sighting *seen = e->seen.in_sight.items;
    const us_explore_floor *floors = e->seen.floors_in_sight.items;
    int count = US_MIN(e->seen.in_sight.count, most);
    for (int i = 0; i < count; i++) {
        us_vec to = us_subtract(seen[i].position, us_flat(e->at));
        things[i] = (us_thing){us_raised(us_turned_back(to, e->facing), floors[i].z - e->at.z),
                               seen[i].kind, US_THING_ITEM};
    }
    return count;
}

/* Tells the animat where the player stands, as at the start and after a teleport. */
static void place(explorer *e) {
    e->odometry = (us_odometry){.teleported = e->teleports != e->seen.teleports};
    e->teleports = e->seen.teleports;
    e->at = us_raised(e->seen.position, e->seen.z);
    e->heading = e->seen.heading;
    e->facing = us_direction(e->heading);
    us_animat_place(e->animat, e->at, e->heading);
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)rules;
    const us_explore_rules *r = us_explore_rules_at(seat);
    explorer *e = US_NEW(pool, explorer, 1, error);
    if (!e)
        return NULL;
    *e = (explorer){.seat = seat,
                    .on_grid = r->move == US_MOVE_GRID,
                    .pace = ((const us_walker_settings *)settings)->pace};
    us_seat_copy_observation(seat, &e->seen);
    e->speed = r->speed * e->pace;
    us_walker_frame frame = {e->on_grid ? 0 : r->radius, r->speed,
                             r->layout_known ? INFINITY : r->sight, us_explore_level_at(seat)};
    e->animat = us_walker_animat(
        settings, frame,
        &(us_animat_senses){sizeof(us_animat_senses), e, feel, reckon, look, medium}, seed, pool,
        error);
    if (!e->animat)
        return NULL;
    place(e);
    if (((const us_walker_settings *)settings)->gait == US_GAIT_PERSONA)
        us_manner_start(&e->manner, r, e->heading, (float)us_seat_tick(seat), seed);
    for (int kind = 0; kind < US_FIND_KINDS; kind++)
        us_animat_want(e->animat, kind, worths[kind] * us_level_pace(frame.level), NULL);
    return e;
}

static void arrive(explorer *e, us_vec at, float heading) {
    us_vec moved = us_turned_back(us_subtract(at, us_flat(e->at)), e->facing);
    e->odometry = (us_odometry){us_raised(moved, e->seen.z - e->at.z),
                                us_turn_between(e->heading, heading), false, false};
    e->at = us_raised(at, e->seen.z);
    e->heading = heading;
    e->facing = us_direction(heading);
}

/* Along one axis at a time where it would leave its cell by both. It never goes into a wall, and
 * over another edge only when it means to. */
static void step_on_grid(explorer *e) {
    e->odometry.moved.z += e->seen.z - e->at.z;
    e->at.z = e->seen.z;
    us_animat_action action = us_animat_step(e->animat, grid_step / e->speed);
    us_vec move = us_turned(action.move, e->facing);
    us_manner_note(&e->manner, move);
    us_vec at = us_flat(e->at), to = us_add(at, us_scale(move, grid_step));
    if (us_floor(to.x) != us_floor(at.x) && us_floor(to.y) != us_floor(at.y))
        to.y = at.y;
    us_vec way = us_turned_back(us_subtract(to, at), e->facing);
    us_whisker w = us_length(way) > 0 ? sense(e, us_unit(way), 1) : (us_whisker){0};
    bool free = w.distance > us_length(way) + 0.01f ||
                (w.stop > US_STOP_BODY && us_animat_is_crossing(e->animat));
    e->jumps = w.stop == US_STOP_HURDLE || w.stop == US_STOP_TELEPORTER || us_ends_afar(w.stop);
    arrive(e, free ? to : at, us_wrap_degrees(e->heading + action.turn));
}

static void act_on_grid(explorer *e, float seconds, us_explore_input *input) {
    us_cell own = us_cell_at(e->seen.position);
    e->owed = US_MIN(e->owed + seconds, MOST_STEPS * grid_step / e->speed);
    while (e->owed > 0 && us_same_cell(us_cell_at(us_flat(e->at)), own)) {
        step_on_grid(e);
        e->owed -= grid_step / e->speed;
    }
    input->move = us_subtract(us_cell_centre(us_cell_at(us_flat(e->at))), e->seen.position);
    input->turn = us_turn_between(e->seen.heading, e->heading);
    input->jump = e->jumps;
}

static void act(void *self, const us_seat *seat, void *given) {
    explorer *e = self;
    us_explore_input *input = given;
    us_seat_copy_observation(seat, &e->seen);
    /* It would take steps that get it nowhere for a blocked way. */
    if (e->seen.collecting > 0)
        return;
    bool crossing = medium(e) != US_MEDIUM_GROUND || us_animat_is_crossing(e->animat);
    float turn, share = us_manner_share(&e->manner, e->seen.time, e->seen.heading, crossing, &turn),
                seconds = share * (float)us_seat_tick(seat);
    if (share == 0) {
        input->turn = turn;
        return;
    }
    if (e->seen.targets_left > 0)
        us_animat_explore(e->animat);
    else
        us_animat_visit(e->animat, US_FIND_EXIT);
    if (e->seen.teleports != e->teleports)
        place(e);
    else if (!e->on_grid)
        arrive(e, e->seen.position, e->seen.heading);
    if (e->on_grid) {
        act_on_grid(e, seconds, input);
        return;
    }
    us_animat_action action = us_animat_step(e->animat, seconds);
    us_vec move = us_turned(action.move, e->facing);
    us_manner_note(&e->manner, move);
    input->move = us_scale(move, share * e->pace);
    input->turn = e->manner.on ? turn : action.turn;
    input->jump = action.jump;
}

static bool load(void *self, us_bytes learnt, us_pool *pool, us_error *error) {
    (void)pool;
    return us_animat_load(((explorer *)self)->animat, learnt.at, learnt.size, error);
}

const us_player_kind us_exploring_animat = {"animat", &us_walker_fields, create, act, .load = load};
