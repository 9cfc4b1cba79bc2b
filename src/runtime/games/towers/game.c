/* The rules of towers (the thesis's 3.2), behind the game table. */
#include "runtime/games/towers/game.h"

#include "runtime/base/random.h"
#include "runtime/game/table.h"
#include "runtime/games/towers/match.h"

#include <stdlib.h>

static const float seconds_a_tick = 1.0f / US_TOWERS_TICKS_A_SECOND, player_acceleration = 7;

static void *copy(const void *self, us_error *error) {
    us_towers_match *match = us_alloc(1, sizeof *match, error);
    if (match) {
        *match = *(const us_towers_match *)self;
        match->state.towers = (us_list){match->towers, US_TOWERS};
    }
    return match;
}

static void *create(const void *rules, const void *level, uint64_t seed, us_error *error) {
    (void)level;
    us_towers_match match = {.seed = seed, .state = {.pressing = -1, .winner = -1}};
    if (!us_sized_take(&us_towers_rule_fields, rules, &match.rules, error))
        return NULL;
    float width = match.rules.width, height = match.rules.height;
    match.last_tick = (int)ceil(match.rules.time_limit * US_TOWERS_TICKS_A_SECOND - 1e-3);
    match.state.robot = (us_vec){width / 2, height / 2};
    match.state.player = (us_vec){width / 2, height / 2 + 1.3f};
    for (int i = 0; i < US_TOWERS; i++)
        match.towers[i].position = (us_vec){i % 3 == 0 ? width - US_TOWER_INSET : US_TOWER_INSET,
                                            i < 2 ? height - US_TOWER_INSET : US_TOWER_INSET};
    us_towers_build_robot(&match);
    return copy(&match, error);
}

static double tick(const void *self) {
    (void)self;
    return 1.0 / US_TOWERS_TICKS_A_SECOND;
}

static us_status status(const void *self) {
    const us_towers_match *match = self;
    if (match->given_up)
        return US_GIVEN_UP;
    if (match->state.winner >= 0)
        return US_FINISHED;
    return match->state.ticks >= match->last_tick ? US_OUT_OF_TIME : US_PLAYING;
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING ? 3 : 0;
}

static double score(const void *self, int32_t seat) {
    return ((const us_towers_match *)self)->state.winner == seat;
}

static const void *inspect(const void *self) {
    return &((const us_towers_match *)self)->state;
}

static void observe(const void *self, int32_t seat, void *observation) {
    (void)seat;
    *(us_towers_state *)observation = ((const us_towers_match *)self)->state;
}

static us_vec kept_from(us_vec at, us_vec centre, float distance) {
    us_vec way = us_subtract(at, centre);
    return us_dot(way, way) < distance * distance ? us_add(centre, us_scale(us_unit(way), distance))
                                                  : at;
}

/* A body slides along what it meets. Where it would be wedged, it stays where it was. */
static us_vec slide(const us_towers_match *match, us_vec from, us_vec to, float radius,
                    const us_vec *other) {
    const float apart = US_PLAYER_RADIUS + US_ROBOT_RADIUS, slack = 1e-3f;
    to = other ? kept_from(to, *other, apart) : to;
    for (int i = 0; i < US_TOWERS; i++)
        to = kept_from(to, match->towers[i].position, radius + US_TOWER_RADIUS);
    to = us_kept_inside(to, (us_vec){match->rules.width, match->rules.height}, radius);
    bool wedged =
        other && us_distance(to, *other) < US_MIN(apart - slack, us_distance(from, *other));
    for (int i = 0; i < US_TOWERS; i++)
        wedged |= us_distance(to, match->towers[i].position) < radius + US_TOWER_RADIUS - slack;
    return wedged ? from : to;
}

static void move_player(us_towers_match *match, us_vec move) {
    us_towers_state *state = &match->state;
    us_vec wanted = us_scale(us_shortened(us_each_limited(move, 1e9f), 1), match->rules.speed);
    us_vec velocity =
        us_add(state->player_velocity, us_shortened(us_subtract(wanted, state->player_velocity),
                                                    player_acceleration * seconds_a_tick));
    us_vec from = state->player;
    state->player = slide(match, from, us_add(from, us_scale(velocity, seconds_a_tick)),
                          US_PLAYER_RADIUS, &state->robot);
    state->player_velocity = us_shortened(
        us_scale(us_subtract(state->player, from), US_TOWERS_TICKS_A_SECOND), us_length(velocity));
    match->walked += us_distance(from, state->player);
}

static void move_robot(us_towers_match *match, us_towers_wheels wheels) {
    const float touching = US_ROBOT_RADIUS + US_TOWER_RADIUS + 2e-3f;
    us_towers_state *state = &match->state;
    us_pose to = us_towers_drive(match, wheels);
    /* While it maps, it keeps to the middle, so that it gains no head start. */
    us_vec from = state->robot, middle = {match->rules.width / 2, match->rules.height / 2};
    to.at = state->begun ? to.at : us_add(middle, us_shortened(us_subtract(to.at, middle), 0.5f));
    state->robot = slide(match, from, to.at, US_ROBOT_RADIUS, state->begun ? &state->player : NULL);
    state->robot_velocity = us_scale(us_subtract(state->robot, from), US_TOWERS_TICKS_A_SECOND);
    state->robot_heading = to.heading;
    for (us_tower *tower = match->towers; tower < match->towers + US_TOWERS; tower++)
        if (tower->lit < match->rules.lights &&
            us_distance(state->robot, tower->position) < touching) {
            tower->fallen = true;
            state->winner = US_TOWERS_ROBOT;
        }
}

/* The player holds the button of any tower within reach. */
static void press(us_towers_match *match) {
    us_towers_state *state = &match->state;
    int at = -1, taken = 0;
    for (int i = 0; i < US_TOWERS; i++)
        if (match->towers[i].lit < match->rules.lights &&
            us_distance(state->player, match->towers[i].position) <= US_TOWER_REACH)
            at = i;
    match->pressed_ticks = at < 0 ? 0 : at == state->pressing ? match->pressed_ticks + 1 : 1;
    if (at >= 0 &&
        (float)match->pressed_ticks >= match->rules.press_time * US_TOWERS_TICKS_A_SECOND - 1e-3f) {
        match->towers[at].lit++;
        match->pressed_ticks = 0;
    }
    state->pressing = at;
    state->pressed = (float)match->pressed_ticks * seconds_a_tick;
    for (int i = 0; i < US_TOWERS; i++)
        taken += match->towers[i].lit == match->rules.lights;
    state->winner = taken == US_TOWERS ? US_TOWERS_PLAYER : -1;
}

static void step(void *self, const void *inputs) {
    us_towers_match *match = self;
    const us_towers_input *player = inputs, *robot = player + 1;
    if (status(match) != US_PLAYING)
        return;
    match->state.ticks++;
    match->given_up = player->give_up || robot->give_up;
    if (match->given_up) {
        match->state.winner = player->give_up ? US_TOWERS_ROBOT : US_TOWERS_PLAYER;
        return;
    }
    if (match->state.begun) {
        move_player(match, player->move);
        press(match);
    }
    if (match->state.winner < 0)
        move_robot(match, robot->wheels);
    match->state.begun = match->state.ticks >= US_TOWERS_WARM_UP_TICKS;
}

static uint64_t hash(const void *self) {
    return us_fields_hash(&us_towers_state_fields, inspect(self));
}

const us_game *us_towers(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "towers",
        .rules = &us_towers_rule_fields,
        .observation = &us_towers_state_fields,
        .input = &us_towers_input_fields,
        .state = &us_towers_state_fields,
        .senses = us_towers_senses,
        .sense_count = US_COUNT(us_towers_senses),
        .create = create,
        .copy = copy,
        .destroy = free,
        .tick = tick,
        .seats = us_two_seats,
        .acting = acting,
        .observe = observe,
        .step = step,
        .status = status,
        .score = score,
        .inspect = inspect,
        .hash = hash,
    };
    return &game;
}

static void fill_rules(void *rules) {
    *(us_towers_rules *)rules = us_towers_defaults();
}

static bool is_sampled(const void *match) {
    return ((const us_towers_match *)match)->state.ticks % (US_TOWERS_TICKS_A_SECOND / 4) == 0;
}

const us_game_entry us_towers_entry = {
    .table = us_towers,
    .seats = 2,
    .views = (const char *const[]){"above", NULL},
    .fill_rules = fill_rules,
    .is_sampled = is_sampled,
    .winner = "winner",
};
