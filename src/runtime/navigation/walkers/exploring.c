/* The animat as a player of explore. On a grid it walks freely, and the player follows its cell. */
#include "runtime/navigation/walkers/walkers.h"
#include "understudy/explore.h"

/* In cells: how much farther it would walk for each kind of thing that it has seen. */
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
    us_vec at, facing;   /* Of the animat. */
    float heading, owed; /* The second is the seconds that it may walk for, on a grid. */
    us_odometry odometry;
} explorer;

static us_whisker feel(void *self, us_vec direction, float range) {
    const explorer *e = self;
    us_explore_whisker request = {us_turned(direction, e->facing),
                                  us_subtract(e->at, e->seen.position), range};
    us_list reply = us_seat_sense(e->seat, US_EXPLORE_WHISKER, &request);
    return (us_whisker){reply.count ? *(const float *)reply.items : range, 0, US_STOP_NONE};
}

static us_odometry reckon(void *self) {
    return ((explorer *)self)->odometry;
}

static int32_t look(void *self, us_thing *things, int32_t most) {
    const explorer *e = self;
    const us_explore_sighting *seen = e->seen.in_sight.items;
    int count = US_MIN(e->seen.in_sight.count, most);
    for (int i = 0; i < count; i++)
        things[i] = (us_thing){
            us_raised(us_turned_back(us_subtract(seen[i].position, e->at), e->facing), 0),
            seen[i].kind, US_THING_ITEM};
    return count;
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    const us_explore_rules *r = rules;
    explorer *e = US_NEW(pool, explorer, 1, error);
    if (!e)
        return NULL;
    *e = (explorer){.seat = seat,
                    .on_grid = r->move == US_MOVE_GRID,
                    .pace = ((const us_walker_settings *)settings)->pace};
    us_seat_copy_observation(seat, &e->seen);
    e->at = e->seen.position;
    e->heading = e->seen.heading;
    e->facing = us_direction(e->heading);
    e->speed = r->speed * e->pace;
    us_walker_frame frame = {e->on_grid ? 0 : r->radius, r->speed,
                             r->layout_known ? INFINITY : r->sight, e->seen.width, e->seen.height};
    e->animat = us_walker_animat(
        settings, frame, &(us_animat_senses){sizeof(us_animat_senses), e, feel, reckon, look, NULL},
        seed, pool, error);
    if (!e->animat)
        return NULL;
    us_animat_place(e->animat, us_raised(e->at, 0), e->heading);
    for (int kind = 0; kind < US_FIND_KINDS; kind++)
        us_animat_want(e->animat, kind, worths[kind], NULL);
    return e;
}

static void arrive(explorer *e, us_vec at, float heading) {
    e->odometry = (us_odometry){us_raised(us_turned_back(us_subtract(at, e->at), e->facing), 0),
                                us_turn_between(e->heading, heading), false, false};
    e->at = at;
    e->heading = heading;
    e->facing = us_direction(heading);
}

/* Along one axis at a time where it would leave its cell by both, and never into a wall. */
static void step_on_grid(explorer *e) {
    us_animat_action action = us_animat_step(e->animat, grid_step / e->speed);
    us_vec to = us_add(e->at, us_scale(us_turned(action.move, e->facing), grid_step));
    if (us_floor(to.x) != us_floor(e->at.x) && us_floor(to.y) != us_floor(e->at.y))
        to.y = e->at.y;
    us_vec way = us_turned_back(us_subtract(to, e->at), e->facing);
    bool free = us_length(way) > 0 && feel(e, us_unit(way), 1).distance > us_length(way) + 0.01f;
    arrive(e, free ? to : e->at, us_wrap_degrees(e->heading + action.turn));
}

static void act_on_grid(explorer *e, us_explore_input *input) {
    us_cell own = us_cell_at(e->seen.position);
    e->owed = US_MIN(e->owed + (float)us_seat_tick(e->seat), MOST_STEPS * grid_step / e->speed);
    while (e->owed > 0 && us_same_cell(us_cell_at(e->at), own)) {
        step_on_grid(e);
        e->owed -= grid_step / e->speed;
    }
    input->move = us_subtract(us_cell_centre(us_cell_at(e->at)), e->seen.position);
    input->turn = us_turn_between(e->seen.heading, e->heading);
}

static void act(void *self, const us_seat *seat, void *given) {
    explorer *e = self;
    us_explore_input *input = given;
    us_seat_copy_observation(seat, &e->seen);
    if (e->seen.targets_left > 0)
        us_animat_explore(e->animat);
    else
        us_animat_visit(e->animat, US_FIND_EXIT);
    if (e->on_grid) {
        act_on_grid(e, input);
        return;
    }
    arrive(e, e->seen.position, e->seen.heading);
    us_animat_action action = us_animat_step(e->animat, (float)us_seat_tick(seat));
    input->move = us_scale(us_turned(action.move, e->facing), e->pace);
    input->turn = action.turn;
}

static bool load(void *self, us_bytes learnt, us_pool *pool, us_error *error) {
    (void)pool;
    return us_animat_load(((explorer *)self)->animat, learnt.at, learnt.size, error);
}

const us_player_kind us_exploring_animat = {"animat", &us_walker_fields, create, act, .load = load};
