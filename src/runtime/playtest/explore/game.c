/* The rules of explore, behind the game table. */
#include "runtime/game/table.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/playtest/explore/reach.h"
#include "runtime/playtest/explore/sight.h"
#include "runtime/world/body.h"

#include <stdlib.h>
#include <string.h>

/* Twenty ticks a second: both a quarter and a tenth of a second are whole numbers of them. */
static const double longest_tick = 0.05;

/* On a grid, an input weaker than this along both axes is no move. */
static const float least_grid_move = 0.5f;

static int targets_left(const us_explore_match *match) {
    return match->level.of_kind[US_FIND_TARGET] - match->found[US_FIND_TARGET];
}

static void collect(us_explore_match *match, int index) {
    const us_target *target = &match->level.targets[index];
    match->found_at[index] = match->state.ticks;
    match->found[target->kind]++;
    if (us_keyring_of(target) & ~match->keyring) {
        match->keyring |= us_keyring_of(target);
        match->keys[match->key_count++] = target->lock;
        us_locks_set(&match->level, match->keyring);
    }
}

/* Exits come after targets in the level's list, so the last target and an exit can share a tick. */
static void look_for_targets(us_explore_match *match) {
    const us_explore_state *state = &match->state;
    match->in_sight_count = 0;
    for (int i = 0; i < match->level.target_count; i++) {
        const us_target *target = &match->level.targets[i];
        if (match->found_at[i] >= 0 ||
            !us_explore_sees(&match->level, &match->rules, state->position, state->heading,
                             target->cell))
            continue;
        bool barred =
            target->kind == US_FIND_EXIT && targets_left(match) + match->found[US_FIND_EXIT] > 0;
        if (!barred && us_explore_within_reach(&match->rules, state->position, target->cell))
            collect(match, i);
        else
            match->in_sight[match->in_sight_count++] =
                (us_explore_sighting){us_cell_centre(target->cell), target->kind, target->lock};
    }
}

static void destroy(void *self) {
    us_explore_match *match = self;
    if (match)
        us_pool_free(&match->pool);
    free(match);
}

/* A match like `model`, with arrays of its own that are yet to be filled. */
static us_explore_match *allocate(const us_explore_match *model, us_error *error) {
    us_explore_match *match = us_alloc(1, sizeof *match, error);
    if (!match)
        return NULL;
    *match = *model;
    match->pool = (us_pool){0};
    int targets = match->source->target_count;
    match->found_at = US_NEW(&match->pool, int32_t, targets, error);
    match->in_sight = US_NEW(&match->pool, us_explore_sighting, targets, error);
    match->state.found_at = (us_list){match->found_at, targets};
    if (match->found_at && match->in_sight &&
        us_locks_create(&match->level, match->source, &match->pool, error) &&
        us_explore_senses_create(match, error))
        return match;
    destroy(match);
    return NULL;
}

static void *create(const void *rules, const void *level, uint64_t seed, us_error *error) {
    (void)seed; /* Nothing in explore is left to chance. */
    us_explore_match model = {.source = level};
    if (!us_explore_can_start(level, rules, &model.rules, error))
        return NULL;

    /* On a grid the tick shrinks until a move at full speed takes a whole number of them. */
    model.tick = longest_tick;
    if (model.rules.move == US_MOVE_GRID) {
        double move_time = 1.0 / model.rules.speed;
        model.ticks_a_move = (int)ceil(move_time / longest_tick - 1e-6);
        model.tick = move_time / model.ticks_a_move;
    }
    model.last_tick = (int)ceil(model.rules.time_limit / model.tick - 1e-3);

    us_explore_match *match = allocate(&model, error);
    if (!match)
        return NULL;
    us_explore_start_place(&match->level, &model.rules, &match->state.position);
    match->state.heading = isnan(model.rules.start_heading)
                               ? us_explore_most_open_heading(&match->level, &model.rules)
                               : us_wrap_degrees(model.rules.start_heading);
    for (int i = 0; i < match->level.target_count; i++)
        match->found_at[i] = -1;
    look_for_targets(match);
    return match;
}

static void *copy(const void *self, us_error *error) {
    const us_explore_match *original = self;
    us_explore_match *match = allocate(original, error);
    if (!match)
        return NULL;
    memcpy(match->found_at, original->found_at, match->level.target_count * sizeof(int32_t));
    memcpy(match->in_sight, original->in_sight, match->in_sight_count * sizeof *match->in_sight);
    us_locks_set(&match->level, match->keyring);
    return match;
}

static double tick(const void *self) {
    return ((const us_explore_match *)self)->tick;
}

static us_status status(const void *self) {
    const us_explore_match *match = self;
    if (targets_left(match) == 0 &&
        (match->found[US_FIND_EXIT] > 0 || match->level.of_kind[US_FIND_EXIT] == 0))
        return US_FINISHED;
    if (match->state.given_up)
        return US_GIVEN_UP;
    return match->state.ticks >= match->last_tick ? US_OUT_OF_TIME : US_PLAYING;
}

static int finds(const us_explore_match *match) {
    int count = 0;
    for (int kind = 0; kind < US_FIND_KINDS; kind++)
        count += match->found[kind];
    return count;
}

/* Only what leads to the finish counts, so a finished run beats any other. */
static double score(const void *self, int32_t seat) {
    (void)seat;
    const us_explore_match *match = self;
    return match->found[US_FIND_TARGET] + match->found[US_FIND_EXIT];
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING;
}

static void observe(const void *self, int32_t seat, void *observation) {
    (void)seat;
    const us_explore_match *match = self;
    *(us_explore_observation *)observation = (us_explore_observation){
        .width = match->level.grid.width,
        .height = match->level.grid.height,
        .time = (float)(match->state.ticks * match->tick),
        .position = match->state.position,
        .heading = match->state.heading,
        .targets_left = targets_left(match),
        .finds = finds(match),
        .in_sight = {match->in_sight, match->in_sight_count},
        .keys = {match->keys, match->key_count},
    };
}

static void move_freely(us_explore_match *match, us_vec move) {
    float length = us_length(move);
    if (length == 0)
        return;
    move = us_scale(move, (float)(match->rules.speed * match->tick) / US_MAX(length, 1));
    match->state.position =
        us_body_slide(&match->level, match->state.position, us_explore_radius(&match->rules), move);
}

static void move_on_grid(us_explore_match *match, us_vec move) {
    us_explore_state *state = &match->state;
    state->rested = US_MIN(state->rested + 1, match->ticks_a_move);
    bool across = fabsf(move.x) >= fabsf(move.y);
    float push = across ? move.x : move.y;
    if (state->rested < match->ticks_a_move || fabsf(push) < least_grid_move)
        return;
    us_cell step = us_neighbours[(across ? 0 : 1) + (push < 0 ? 2 : 0)];
    us_cell next = us_cell_step(us_cell_at(state->position), step);
    if (us_grid_open(&match->level.grid, next)) {
        state->position = us_cell_centre(next);
        state->rested = 0;
    }
}

static void step(void *self, const void *inputs) {
    us_explore_match *match = self;
    const us_explore_input *input = inputs;
    if (status(match) != US_PLAYING)
        return;
    match->state.ticks++;
    match->state.given_up = input->give_up;
    match->state.heading = us_wrap_degrees(match->state.heading + us_limited(input->turn, 180));
    us_vec move = us_each_limited(input->move, 1e30f);
    float larger = US_MAX(fabsf(move.x), fabsf(move.y));
    if (larger > 1)
        move = (us_vec){move.x / larger, move.y / larger};
    if (match->rules.move == US_MOVE_GRID)
        move_on_grid(match, move);
    else
        move_freely(match, move);
    look_for_targets(match);
}

static const void *inspect(const void *self) {
    return &((const us_explore_match *)self)->state;
}

static uint64_t hash(const void *self) {
    return us_fields_hash(&us_explore_state_fields, inspect(self));
}

const us_game *us_explore(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "explore",
        .rules = &us_explore_rule_fields,
        .observation = &us_explore_observation_fields,
        .input = &us_explore_input_fields,
        .state = &us_explore_state_fields,
        .senses = us_explore_senses,
        .sense_count = US_COUNT(us_explore_senses),
        .create = create,
        .copy = copy,
        .destroy = destroy,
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
