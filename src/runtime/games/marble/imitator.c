/* A player of marble that does what it watched someone do. */
#include "runtime/games/marble/players.h"
#include "runtime/games/marble/subgoal.h"

const us_saved_kind us_marble_model = {"USMB", 1, true, "a model of marble"};
const char *const us_roll_names[] = {
    "roll to a corner", "roll off a wall", "roll along or from a wall",
    "leave a corner",   "guide",           NULL};

/* Further than this from all that it watched in this maze, it goes by its surroundings. */
static const float strange = 3;
/* It chooses again when so little of a primitive is left, as the last of a cubic takes great force.
 */
static const float handover_seconds = 0.2f;
static const float press = 1, stuck_seconds = 6, ridge = 0.5f, last_stretch = 0.6f;

typedef struct imitator {
    us_marble_rules rules;
    us_way way;
    us_imitator mind;
    us_random random;
    float mark, best_cost, since_progress;
    float danger; /* 1 at a hole's edge: the most since the last choice. */
    int32_t primitive;
    us_subgoal subgoal;
    us_vec goal; /* Its place, as recordings name it. */
} imitator;

float us_maze_mark(const us_maze *maze) {
    uint64_t hash = us_fields_hash(&us_wall_fields, &(us_marble_wall){maze->finish, maze->size});
    /* A sum, so that the order of the lines does not matter. */
    for (int i = 0; i < maze->wall_count; i++)
        hash += us_fields_hash(&us_wall_fields, &maze->walls[i]);
    for (int i = 0; i < maze->hole_count; i++)
        hash += us_fields_hash(&us_hole_fields, &maze->holes[i]);
    return (float)(hash >> 44) * 128;
}

static us_vec to_nearest_hole(const us_maze *maze, us_vec ball) {
    const float range = 0.6f;
    us_vec found = {0, 0};
    float least = range;
    for (const us_marble_hole *hole = maze->holes; hole < maze->holes + maze->hole_count; hole++) {
        float gap = us_distance(hole->centre, ball) - hole->radius;
        found = gap < least ? us_scale(us_towards(ball, hole->centre), 1 - gap / range) : found;
        least = US_MIN(least, gap);
    }
    return found;
}

us_axes us_marble_features(const us_way *way, float mark, int set, us_vec ball, us_vec velocity,
                           float features[US_FEATURES]) {
    us_axes axes = {{1, 0}, {0, 1}};
    us_vec parts[4] = {us_scale(ball, 7), us_scale(velocity, 1.5f)};
    if (set == US_BY_SURROUNDINGS) {
        us_vec heading = us_towards(ball, us_way_ahead(way, ball, 0.4f)),
               later = us_subtract(us_way_ahead(way, ball, 1), ball);
        us_nearness near = us_maze_nearness(&way->maze, ball);
        axes.first = us_length(heading) > 0 ? heading : axes.first;
        axes.second = us_scale((us_vec){-axes.first.y, axes.first.x},
                               us_cross(axes.first, later) < 0 ? -1 : 1);
        parts[0] = us_scale(later, 4);
        parts[2] = us_scale(near.normal, 1 - near.wall_gap / US_MAZE_NEAR);
        parts[3] = us_scale(to_nearest_hole(&way->maze, ball), 2.5f);
    }
    for (size_t i = 0; i < 4; i++) {
        features[2 * i] = us_in_axes(axes, parts[i]).x;
        features[2 * i + 1] = us_in_axes(axes, parts[i]).y;
    }
    features[US_FEATURES - 1] = set == US_BY_PLACE ? mark : 0;
    return axes;
}

static us_vec from_axes(us_axes axes, float x, float y) {
    return us_add(us_scale(axes.first, x), us_scale(axes.second, y));
}

static void choose(imitator *self, const us_marble_state *state) {
    us_decision decision = {.nearest = INFINITY};
    us_axes axes;
    float features[US_FEATURES];
    /* Where it keeps getting nowhere, what it watched there is no help. */
    int set = self->since_progress > stuck_seconds ? US_BY_SURROUNDINGS : US_BY_PLACE;
    for (; set < US_EXAMPLE_SETS && decision.nearest > strange; set++) {
        axes = us_marble_features(&self->way, self->mark, set, state->ball, state->ball_velocity,
                                  features);
        decision = us_examples_decide(&self->mind.model.sets[set], features, ridge, &self->random);
    }
    if (!decision.example)
        return;
    /* Falls are rare, so practice also counts near misses, and getting nowhere. */
    us_imitator_reward(&self->mind, -self->danger - (self->since_progress > 2 ? 0.3f : 0), 0.6f);
    us_imitator_remember(&self->mind, &decision);
    self->danger = 0;
    self->primitive = decision.example->primitive;
    const float *goals = decision.goals;
    self->subgoal =
        (us_subgoal){us_add(state->ball, from_axes(axes, goals[US_ROLL_X], goals[US_ROLL_Y])),
                     from_axes(axes, goals[US_ROLL_SPEED_X], goals[US_ROLL_SPEED_Y]),
                     US_CLAMP(goals[US_ROLL_SECONDS], 1.5f * handover_seconds, 2)};
    if (set == US_EXAMPLE_SETS)
        self->subgoal =
            us_subgoal_fitted(self->subgoal, &self->way, state->ball, state->ball_velocity);
    /* A recording ends at the finish, so no example shows how to go into it. */
    if (us_way_cost(&self->way, state->ball) < last_stretch) {
        self->primitive = US_GUIDE;
        self->subgoal = (us_subgoal){state->finish, {0, 0}, 1};
    }
    self->goal = self->subgoal.place;
}

static void act(void *player, const us_seat *seat, void *input) {
    imitator *self = player;
    us_marble_state state;
    us_seat_copy_observation(seat, &state);
    float step = 1 / (float)self->rules.tick_rate, cost = us_way_cost(&self->way, state.ball);
    if (state.depth > 0)
        return;
    self->since_progress = cost < self->best_cost ? 0 : self->since_progress + step;
    self->best_cost = US_MIN(self->best_cost, cost);
    if (self->subgoal.seconds <= handover_seconds)
        choose(self, &state);
    if (self->subgoal.seconds <= 0)
        return;

    /* A primitive that uses a wall also leans on it. */
    us_vec pull = us_subgoal_pull(self->subgoal, state.ball, state.ball_velocity);
    us_nearness here = us_maze_nearness(&self->way.maze, state.ball),
                there = us_maze_nearness(&self->way.maze, self->goal);
    self->danger = US_MAX(self->danger, 1 - here.hole_gap / US_MAZE_NEAR);
    if (self->primitive < US_LEAVE_CORNER && here.wall_gap < 0.05f && there.wall_gap < 0.05f)
        pull = us_subtract(pull, us_scale(here.normal, press));
    if (self->primitive == US_TO_CORNER && there.corner_gap < 0.05f)
        pull = us_add(pull, us_scale(us_towards(state.ball, self->goal), press));
    *(us_marble_input *)input = us_tilt_for(&self->rules, pull);
    self->subgoal.seconds -= step;
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    imitator *self = US_NEW(pool, imitator, 1, error);
    if (!self || !us_sized_take(&us_marble_rule_fields, rules, &self->rules, error) ||
        !us_way_sense(&self->way, seat, pool, error))
        return NULL;
    self->mind = (us_imitator){.kind = &us_marble_model,
                               .practice = ((const us_imitator_settings *)settings)->practice};
    self->random.state = seed;
    self->mark = us_maze_mark(&self->way.maze);
    self->best_cost = INFINITY;
    self->primitive = US_GUIDE;
    return self;
}

static void finish(void *player, const us_seat *seat) {
    us_marble_state state;
    us_seat_copy_observation(seat, &state);
    if (state.depth > 0)
        us_imitator_reward(&((imitator *)player)->mind, -3, 0.6f);
}

static bool load(void *player, us_bytes learnt, us_pool *pool, us_error *error) {
    return us_imitator_load(&((imitator *)player)->mind, learnt, pool, error);
}

static size_t save(const void *player, void *bytes, size_t capacity) {
    return us_imitator_save(&((const imitator *)player)->mind, bytes, capacity);
}

static const us_field shown_list[] = {
    US_CHOICE(imitator, primitive, us_roll_names, "In hand"),
    US_VECTOR(imitator, goal, "cells", "Its subgoal"),
};
static const us_fields shown_fields = US_FIELDS(imitator, shown_list);

static const void *show(void *player) {
    return player;
}

const us_player_kind us_marble_imitator = {.name = "imitator",
                                           .settings = &us_imitator_fields,
                                           .create = create,
                                           .act = act,
                                           .finish = finish,
                                           .shown = &shown_fields,
                                           .show = show,
                                           .save = save,
                                           .load = load};
