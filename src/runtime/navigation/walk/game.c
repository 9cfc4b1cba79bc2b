/* The rules of walk, behind the game table. */
#include "runtime/base/field.h"
#include "runtime/game/table.h"
#include "runtime/navigation/walk/match.h"
#include "runtime/world/saved_level.h"

#include <stdlib.h>
#include <string.h>

static bool must_return(const us_walk_match *m) {
    return m->level.relief && m->level.relief->round_trip;
}

static bool is_out(const us_walk_match *m) {
    return m->targets_left == 0 && (m->out || m->level.of_kind[US_FIND_EXIT] == 0);
}

/* Returns whether the body is there, and otherwise marks the place. */
static bool touch(us_walk_match *m, us_cell cell, int kind) {
    us_vec3 at = us_terrain_spot(&m->terrain, cell);
    bool there = us_distance3(at, m->terrain.body.position) <= US_WALK_REACH;
    if (!there)
        m->marks[m->mark_count++] = (us_walk_mark){at, kind};
    return there;
}

/* Exits come after targets in the level's list, so the last target and an exit can share a tick. */
static void collect(us_walk_match *m) {
    m->mark_count = 0;
    for (int i = 0; i < m->level.target_count; i++) {
        const us_target *t = &m->level.targets[i];
        if (m->found_at[i] >= 0 || (t->kind == US_FIND_EXIT && (m->targets_left > 0 || m->out)) ||
            !touch(m, t->cell, t->kind))
            continue;
        m->found_at[i] = m->state.ticks;
        m->reached++;
        m->targets_left -= t->kind == US_FIND_TARGET;
        m->out |= t->kind == US_FIND_EXIT;
        if (us_keyring_of(t) & ~m->keyring)
            us_locks_set(&m->level, m->keyring |= us_keyring_of(t));
    }
    if (must_return(m) && is_out(m) && us_level_has_goal(&m->level))
        m->state.home = touch(m, m->level.start, US_FIND_EXIT);
}

static void update_state(us_walk_match *m) {
    const us_terrain_body *h = &m->terrain.body;
    m->state.position = h->position;
    m->state.heading = h->heading;
    m->state.medium = h->medium;
    m->state.crouched = h->crouched;
    m->state.pacers = (us_list){m->terrain.pacers, m->terrain.pacer_count};
    m->state.found_at = (us_list){m->found_at, m->level.target_count};
}

static void destroy(void *self) {
    us_walk_match *m = self;
    if (m)
        us_pool_free(&m->pool);
    free(m);
}

/* A match like `model`, with arrays of its own that are yet to be filled. */
static us_walk_match *allocate(const us_walk_match *model, us_error *error) {
    us_walk_match *m = us_alloc(1, sizeof *m, error);
    if (!m)
        return NULL;
    *m = *model;
    m->pool = (us_pool){0};
    m->terrain.level = &m->level;
    if ((m->found_at = US_NEW(&m->pool, int32_t, m->source->target_count, error)) &&
        (m->marks = US_NEW(&m->pool, us_walk_mark, m->source->target_count + 1, error)) &&
        us_locks_create(&m->level, m->source, &m->pool, error))
        return m;
    destroy(m);
    return NULL;
}

/* Along the row or column that is open for longest. */
static float most_open_heading(us_terrain *terrain) {
    int best = 0;
    float longest = 0;
    for (int side = 0; side < 4; side++) {
        float length = us_terrain_whisker(terrain, us_direction(90.f * (float)side), 20).distance;
        best = length > longest ? side : best;
        longest = US_MAX(length, longest);
    }
    return 90.f * (float)best;
}

static void *create(const void *rules, const void *level, uint64_t seed, us_error *error) {
    const us_level *source = level;
    if (!us_fields_check(&us_walk_rule_fields, rules, error) ||
        !(source->has_start ||
          US_FAIL(error, "the level has no start; mark one floor cell with S")))
        return NULL;
    us_walk_match *m = allocate(&(us_walk_match){.source = source}, error);
    if (!m)
        return NULL;
    m->rules = *(const us_walk_rules *)rules;
    m->last_tick = (int)ceil(m->rules.time_limit / (double)US_WALK_TICK - 0.1);
    m->terrain.radius = m->rules.radius;
    m->terrain.speed = m->rules.speed;
    /* It must first stand at the start, to feel which way is the most open. */
    us_terrain_start(&m->terrain, source->start, 0, seed);
    us_terrain_start(&m->terrain, source->start, most_open_heading(&m->terrain), seed);
    m->targets_left = source->of_kind[US_FIND_TARGET];
    for (int i = 0; i < source->target_count; i++)
        m->found_at[i] = -1;
    collect(m);
    update_state(m);
    return m;
}

static void *copy(const void *self, us_error *error) {
    const us_walk_match *original = self;
    us_walk_match *m = allocate(original, error);
    if (!m)
        return NULL;
    memcpy(m->found_at, original->found_at, m->level.target_count * sizeof *m->found_at);
    memcpy(m->marks, original->marks, m->mark_count * sizeof *m->marks);
    us_locks_set(&m->level, m->keyring);
    update_state(m);
    return m;
}

static double tick(const void *self) {
    (void)self;
    return 0.05;
}

static us_status status(const void *self) {
    const us_walk_match *m = self;
    if (us_level_has_goal(&m->level) && is_out(m) && (m->state.home || !must_return(m)))
        return US_FINISHED;
    if (m->state.given_up)
        return US_GIVEN_UP;
    return m->state.ticks >= m->last_tick ? US_OUT_OF_TIME : US_PLAYING;
}

static uint32_t acting(const void *self) {
    return status(self) == US_PLAYING;
}

static double score(const void *self, int32_t seat) {
    (void)seat;
    const us_walk_match *m = self;
    return m->level.of_kind[US_FIND_TARGET] - m->targets_left + m->out + m->state.home;
}

static void observe(const void *self, int32_t seat, void *observation) {
    (void)seat;
    const us_walk_match *m = self;
    *(us_walk_observation *)observation =
        (us_walk_observation){.width = m->level.grid.width,
                              .height = m->level.grid.height,
                              .time = (float)(m->state.ticks * tick(m)),
                              .position = m->state.position,
                              .heading = m->state.heading,
                              .medium = m->state.medium,
                              .odometry = m->terrain.odometry,
                              .targets_left = m->targets_left,
                              .reached = m->reached,
                              .marks = {m->marks, m->mark_count}};
}

static void step(void *self, const void *inputs) {
    us_walk_match *m = self;
    const us_walk_input *input = inputs;
    if (status(m) != US_PLAYING)
        return;
    us_terrain_step(&m->terrain, input->action, US_WALK_TICK);
    m->state.ticks++;
    m->state.given_up = input->give_up;
    m->state.collisions += m->terrain.odometry.collided;
    m->state.teleports += m->terrain.odometry.teleported;
    collect(m);
    update_state(m);
}

void us_walk_respawn(us_walk_match *m) {
    us_terrain_body *h = &m->terrain.body;
    *h = (us_terrain_body){.position = us_terrain_spot(&m->terrain, m->level.start),
                           .heading = h->heading};
    m->terrain.odometry.teleported = true;
    m->state.teleports++;
    update_state(m);
}

static const void *inspect(const void *self) {
    return &((const us_walk_match *)self)->state;
}

static uint64_t hash(const void *self) {
    return us_fields_hash(&us_walk_state_fields, inspect(self));
}

const us_game *us_walk(void) {
    static const us_game game = {
        .size = sizeof game,
        .name = "walk",
        .rules = &us_walk_rule_fields,
        .observation = &us_walk_observation_fields,
        .input = &us_walk_input_fields,
        .state = &us_walk_state_fields,
        .senses = us_walk_senses,
        .sense_count = US_COUNT(us_walk_senses),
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

static void fill_rules(void *rules) {
    us_fields_defaults(&us_walk_rule_fields, rules);
}

static bool is_sampled(const void *self) {
    return ((const us_walk_match *)self)->state.ticks % 2 == 0;
}

static const char *const views[] = {"above", "close", NULL};
const us_game_entry us_walk_entry = {.table = us_walk,
                                     .seats = 1,
                                     .views = views,
                                     .fill_rules = fill_rules,
                                     .load_level = us_level_load_for_game,
                                     .free_level = us_level_free_for_game,
                                     .is_sampled = is_sampled};
