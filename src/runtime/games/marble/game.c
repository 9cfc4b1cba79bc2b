/* The rules of marble, behind the game table. The ball slides as a disc, as in the paper. */
#include "runtime/games/marble/game.h"

#include "runtime/base/random.h"
#include "runtime/game/table.h"
#include "runtime/games/marble/match.h"

#include <stdlib.h>

/* A step is cut into moves this short, which cannot carry the ball's centre across a wall. */
static const float longest_move = 0.06f, fastest = 40;
/* A slower meeting is rolling along the wall, and no collision. */
static const float softest_knock = 0.25f;
static const float lost_depth = 2;

static void *copy(const void *self, us_error *error) {
    us_marble_match *match = us_alloc(1, sizeof *match, error);
    if (match) {
        *match = *(const us_marble_match *)self;
        match->state.collisions.items = match->collisions;
    }
    return match;
}

static void *create(const void *rules, const void *level, uint64_t seed, us_error *error) {
    (void)seed; /* Nothing in marble is left to chance. */
    us_marble_match match = {.maze = level};
    if (!((level && match.maze->mark == US_MAZE_MARK) ||
          US_FAIL(error, "marble needs a level that is a us_maze")) ||
        !us_sized_take(&us_marble_rule_fields, rules, &match.rules, error))
        return NULL;
    match.step = 1 / (float)match.rules.tick_rate;
    match.last_tick = us_ticks_in(match.rules.time_limit, match.rules.tick_rate);
    match.state.ball = match.maze->start;
    match.state.size = match.maze->size;
    match.state.finish = match.maze->finish;
    return copy(&match, error);
}

static double tick(const void *self) {
    return 1.0 / ((const us_marble_match *)self)->rules.tick_rate;
}

static us_status status(const void *self) {
    return ((const us_marble_match *)self)->status;
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING;
}

static double score(const void *self, int32_t seat) {
    (void)seat;
    return status(self) == US_FINISHED;
}

static const void *inspect(const void *self) {
    return &((const us_marble_match *)self)->state;
}

static void observe(const void *self, int32_t seat, void *observation) {
    (void)seat;
    *(us_marble_state *)observation = ((const us_marble_match *)self)->state;
}

/* Bounces the ball off a wall: it comes out by as far as it went in, times the restitution. Returns
 * whether it was in the wall. */
static bool meet_wall(us_marble_match *match, us_marble_wall wall) {
    us_marble_state *state = &match->state;
    us_vec away = us_subtract(state->ball, us_nearest_on(wall, state->ball));
    if (us_dot(away, away) >= (US_WALL_GAP - 1e-4f) * (US_WALL_GAP - 1e-4f))
        return false;
    us_vec normal = us_unit(away);
    float speed = US_MAX(-us_dot(state->ball_velocity, normal), 0),
          back = 1 + (speed > softest_knock ? match->rules.restitution : 0);
    state->ball = us_add(state->ball, us_scale(normal, (US_WALL_GAP - us_length(away)) * back));
    state->ball_velocity = us_add(state->ball_velocity, us_scale(normal, speed * back));
    if (speed > softest_knock && state->collisions.count < US_COUNT(match->collisions))
        match->collisions[state->collisions.count++] =
            (us_marble_collision){match->left, state->ball, state->ball_velocity};
    return true;
}

/* In a sharp corner or a gap that is too narrow, each wall pushes it into another, and it stays
 * put. */
static void meet_walls(us_marble_match *match, us_vec from) {
    const us_maze *maze = match->maze;
    const int *patch = us_maze_patch(maze, match->state.ball);
    for (int pass = 0; pass < 6; pass++) {
        bool met = false;
        for (int i = patch[0]; i < patch[1]; i++)
            met |= meet_wall(match, maze->walls[maze->near[i]]);
        if (!met)
            return;
    }
    match->state.ball = from;
    match->state.ball_velocity = (us_vec){0, 0};
}

static void look_down(us_marble_match *match, us_marble_wall way) {
    const us_maze *maze = match->maze;
    const int *patch = us_maze_patch(maze, way.to);
    for (int i = patch[1]; i < patch[2]; i++) {
        const us_marble_hole *hole = &maze->holes[maze->near[i]];
        us_vec off = us_subtract(hole->centre, us_nearest_on(way, hole->centre));
        match->hole = us_dot(off, off) < hole->radius * hole->radius ? hole : match->hole;
    }
    us_vec off = us_subtract(maze->finish, way.to);
    if (!match->hole && us_dot(off, off) < US_MARBLE_FINISH_RADIUS * US_MARBLE_FINISH_RADIUS)
        match->status = US_FINISHED;
}

/* Good to a millionth, for the half a radian that the rules allow. */
static float sine(float x) {
    return x * (1 - x * x * (1.0f / 6 - x * x * (1.0f / 120)));
}

static void roll(us_marble_match *match) {
    us_marble_state *state = &match->state;
    us_vec pull =
        us_scale((us_vec){sine(state->tilt.x), sine(state->tilt.y)}, match->rules.gravity);
    int moves = 1 + (int)((fabsf(state->ball_velocity.x) + fabsf(state->ball_velocity.y) +
                           match->rules.gravity * match->step) *
                          match->step * (1 / longest_move));
    float seconds = match->step / (float)moves;
    for (; moves > 0 && !match->hole && match->status == US_PLAYING; moves--) {
        us_vec from = state->ball, before = state->ball_velocity;
        state->ball_velocity =
            us_add(us_scale(before, 1 - match->rules.friction * seconds), us_scale(pull, seconds));
        if (us_dot(state->ball_velocity, state->ball_velocity) > fastest * fastest)
            state->ball_velocity = us_shortened(state->ball_velocity, fastest);
        state->ball = us_add(from, us_scale(us_add(before, state->ball_velocity), seconds / 2));
        match->left = (float)moves * seconds;
        meet_walls(match, from);
        look_down(match, (us_marble_wall){from, state->ball});
    }
}

/* The hole's rim draws it to the middle as it drops. */
static void fall(us_marble_match *match) {
    us_marble_state *state = &match->state;
    match->sinking += match->rules.gravity * match->step;
    state->depth += match->sinking * match->step;
    state->ball = us_between(state->ball, match->hole->centre, 8 * match->step);
    state->ball_velocity = (us_vec){0, 0};
    match->status = state->depth > lost_depth ? US_LOST : US_PLAYING;
}

static void step(void *self, const void *inputs) {
    us_marble_match *match = self;
    const us_marble_input *input = inputs;
    us_marble_state *state = &match->state;
    if (match->status != US_PLAYING)
        return;
    float turn = match->rules.tilt_speed * match->step;
    state->ticks++;
    state->collisions.count = 0;
    us_vec wanted = us_scale(us_each_limited(input->tilt, 1), match->rules.tilt);
    state->tilt = us_add(state->tilt, us_each_limited(us_subtract(wanted, state->tilt), turn));
    if (input->give_up)
        match->status = US_GIVEN_UP;
    else
        (match->hole ? fall : roll)(match);
    if (match->status == US_PLAYING && state->ticks >= match->last_tick)
        match->status = US_OUT_OF_TIME;
}

static uint64_t hash(const void *self) {
    return us_seed_for(us_fields_hash(&us_marble_state_fields, inspect(self)), status(self));
}

static us_list list_walls(void *self, int32_t seat, const void *request) {
    (void)seat, (void)request;
    const us_maze *maze = ((us_marble_match *)self)->maze;
    return (us_list){maze->walls, maze->wall_count};
}

static us_list list_holes(void *self, int32_t seat, const void *request) {
    (void)seat, (void)request;
    const us_maze *maze = ((us_marble_match *)self)->maze;
    return (us_list){maze->holes, maze->hole_count};
}

static const us_sense senses[] = {{"walls", NULL, &us_wall_fields, list_walls},
                                  {"holes", NULL, &us_hole_fields, list_holes}};

const us_game *us_marble(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "marble",
        .rules = &us_marble_rule_fields,
        .observation = &us_marble_state_fields,
        .input = &us_marble_input_fields,
        .state = &us_marble_state_fields,
        .senses = senses,
        .sense_count = US_COUNT(senses),
        .create = create,
        .copy = copy,
        .destroy = free,
        .tick = tick,
        .seats = us_one_seat,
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
    *(us_marble_rules *)rules = us_marble_defaults();
}

static void *load_level(const char *text, us_error *error) {
    return us_maze_create(text, error);
}

static void free_level(void *maze) {
    us_maze_free(maze);
}

const us_game_entry us_marble_entry = {
    .table = us_marble,
    .seats = 1,
    .views = (const char *const[]){"above", NULL},
    .fill_rules = fill_rules,
    .load_level = load_level,
    .free_level = free_level,
};
