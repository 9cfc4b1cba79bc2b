/* The rules of hockey, behind the game table. */
#include "runtime/games/hockey/game.h"

#include "runtime/game/table.h"
#include "runtime/games/hockey/match.h"

#include <stdlib.h>

/* A serve drifts in from the centre line, at this share of the table's length a second. */
static const float serve_speed = 0.3f;

static void serve(us_hockey_match *match, int receiver) {
    const us_hockey_rules *rules = &match->rules;
    us_hockey_observation *table = &match->state.table;
    float share = us_random_unit(&match->random),
          touching = rules->puck_radius + rules->paddle_radius;
    for (int tries = 0; tries < 8; tries++) {
        table->puck = (us_vec){rules->width * (0.2f + 0.6f * share), rules->length / 2};
        if (us_distance(table->puck, table->paddle) > touching &&
            us_distance(table->puck, table->opponent) > touching)
            break;
        share += share < 0.62f ? 0.38f : -0.62f;
    }
    table->puck_velocity =
        us_shortened((us_vec){0.2f * us_random_signed(&match->random),
                              (receiver ? -serve_speed : serve_speed) * rules->length},
                     rules->puck_speed);
    match->ticks_in_half = 0;
    us_hockey_note(match, US_HOCKEY_MET_SERVE, 0);
}

static void *copy(const void *self, us_error *error) {
    us_hockey_match *match = us_alloc(1, sizeof *match, error);
    if (match) {
        *match = *(const us_hockey_match *)self;
        match->state.collisions.items = match->collisions;
    }
    return match;
}

static void *create(const void *given, const void *level, uint64_t seed, us_error *error) {
    (void)level;
    us_hockey_match match = {.random = {us_seed_for(seed, UINT64_MAX)}, .gave_up = -1};
    const us_hockey_rules *rules = &match.rules;
    if (!us_sized_take(&us_hockey_rule_fields, given, &match.rules, error))
        return NULL;
    match.step = 1 / (float)rules->tick_rate;
    match.last_tick = us_ticks_in(rules->time_limit, rules->tick_rate);
    match.stall_ticks = us_ticks_in(rules->stall_time, rules->tick_rate);
    match.state.table.paddle =
        us_hockey_within_reach(rules, (us_vec){rules->width / 2, 0.9f * rules->length});
    match.state.table.opponent = us_hockey_turned(rules, match.state.table.paddle);
    serve(&match, us_random_below(&match.random, 2));
    return copy(&match, error);
}

static double tick(const void *self) {
    return 1.0 / ((const us_hockey_match *)self)->rules.tick_rate;
}

static us_status status(const void *self) {
    const us_hockey_match *match = self;
    const us_hockey_observation *table = &match->state.table;
    if (match->gave_up >= 0)
        return US_GIVEN_UP;
    if (US_MAX(table->points, table->opponent_points) >= match->rules.points)
        return US_FINISHED;
    return table->ticks >= match->last_tick ? US_OUT_OF_TIME : US_PLAYING;
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING ? 3 : 0;
}

static double score(const void *self, int32_t seat) {
    const us_hockey_match *match = self;
    if (match->gave_up == !seat)
        return match->rules.points;
    return seat ? match->state.table.opponent_points : match->state.table.points;
}

static const void *inspect(const void *self) {
    return &((const us_hockey_match *)self)->state;
}

us_hockey_observation us_hockey_turned_table(const us_hockey_rules *rules,
                                             const us_hockey_observation *table) {
    return (us_hockey_observation){table->ticks,
                                   table->flight,
                                   us_hockey_turned(rules, table->puck),
                                   us_scale(table->puck_velocity, -1),
                                   us_hockey_turned(rules, table->opponent),
                                   us_hockey_turned(rules, table->paddle),
                                   table->opponent_points,
                                   table->points};
}

static void observe(const void *self, int32_t seat, void *observation) {
    const us_hockey_match *match = self;
    *(us_hockey_observation *)observation =
        seat ? us_hockey_turned_table(&match->rules, &match->state.table) : match->state.table;
}

/* In the seat's own frame. */
static us_vec moved(const us_hockey_match *match, us_vec paddle, us_vec move) {
    if (!(us_dot(move, move) <= 1))
        move = us_shortened(us_each_limited(move, 1e9f), 1);
    return us_hockey_within_reach(
        &match->rules, us_add(paddle, us_scale(move, match->rules.paddle_speed * match->step)));
}

static void step(void *self, const void *inputs) {
    us_hockey_match *match = self;
    const us_hockey_rules *rules = &match->rules;
    const us_hockey_input *input = inputs;
    us_hockey_observation *table = &match->state.table;
    if (status(match) != US_PLAYING)
        return;
    table->ticks++;
    match->state.collisions.count = 0;
    if (input[0].give_up || input[1].give_up) {
        match->gave_up = !input[0].give_up;
        return;
    }
    bool was_far = table->puck.y < rules->length / 2;
    us_vec to[] = {moved(match, table->paddle, input[0].move),
                   us_hockey_turned(rules, moved(match, us_hockey_turned(rules, table->opponent),
                                                 input[1].move))};
    int scorer = us_hockey_move(match, to);
    bool is_far = table->puck.y < rules->length / 2;
    match->ticks_in_half = is_far == was_far ? match->ticks_in_half + 1 : 1;
    if (scorer >= 0) {
        ++*(scorer ? &table->opponent_points : &table->points);
        if (status(match) == US_PLAYING)
            serve(match, !scorer);
    } else if (match->ticks_in_half >= match->stall_ticks) {
        serve(match, !is_far);
    }
}

static uint64_t hash(const void *self) {
    return us_fields_hash(&us_hockey_state_fields, inspect(self));
}

const us_game *us_hockey(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "hockey",
        .rules = &us_hockey_rule_fields,
        .observation = &us_hockey_observation_fields,
        .input = &us_hockey_input_fields,
        .state = &us_hockey_state_fields,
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
    *(us_hockey_rules *)rules = us_hockey_defaults();
}

const us_game_entry us_hockey_entry = {
    .table = us_hockey,
    .seats = 2,
    .views = (const char *const[]){"above", NULL},
    .fill_rules = fill_rules,
    .points = {"points", "opponent_points"},
};
