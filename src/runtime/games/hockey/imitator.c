/* A player of hockey that does what it watched someone do. */
#include "runtime/games/hockey/player.h"

const us_saved_kind us_hockey_model = {"USHK", 1, true, "a model of hockey"};

/* Its subgoals are relative to the puck already, so most of any slope would be noise. */
static const float ridge = 15;

typedef struct imitator {
    us_hockey_player player;
    us_imitator mind;
    int points, lead;
    us_vec resting; /* Where it last chose to wait. */
} imitator;

void us_hockey_features(const us_hockey_rules *rules, const us_hockey_observation *table,
                        float features[US_FEATURES]) {
    us_puck puck = {table->puck, table->puck_velocity};
    float arrival = US_MIN(us_puck_time_to(rules, puck, 0.9f * rules->length), 1.5f),
          across = 1 / rules->width, along = 1 / rules->length;
    /* Speeds matter by their ratio: 1 against 2 as much as 3 against 6. */
    us_vec velocity = us_scale(puck.velocity, 4 / sqrtf(us_length(puck.velocity) + 0.5f));
    float crossing = us_puck_after(rules, puck, arrival).at.x,
          wide = (crossing - rules->width / 2) / (rules->goal + rules->puck_radius);
    float threat = arrival < 1.5f ? us_exp(-2 * wide * wide) / (1 + 2 * arrival) : 0;
    const float all[US_FEATURES] = {4 * threat,
                                    7 * puck.at.y * along,
                                    velocity.x / 2,
                                    velocity.y,
                                    3 * table->paddle.x * across,
                                    5 * table->paddle.y * along,
                                    2 * table->opponent.x * across,
                                    9 * crossing * across / (1 + 2 * arrival),
                                    2 * us_log(arrival + 0.1f)};
    for (int i = 0; i < US_FEATURES; i++)
        features[i] = all[i];
}

static void count_points(imitator *self, const us_hockey_observation *table) {
    if (table->points + table->opponent_points == self->points)
        return;
    us_imitator_reward(&self->mind, table->points - table->opponent_points > self->lead ? 1 : -1,
                       0.6f);
    self->points = table->points + table->opponent_points;
    self->lead = table->points - table->opponent_points;
}

static us_stroke choose(us_hockey_player *p, const us_hockey_observation *seen, us_puck puck,
                        us_vec paddle) {
    imitator *self = (imitator *)p;
    float features[US_FEATURES];
    count_points(self, seen);
    us_hockey_features(&p->rules, seen, features);
    us_decision decision =
        us_examples_decide(&self->mind.model.sets[0], features, ridge, &p->random);
    if (!decision.example)
        return (us_stroke){.primitive = US_PREPARE, .place = paddle};
    us_imitator_remember(&self->mind, &decision);
    const float *goals = decision.goals;
    us_stroke stroke = {decision.example->primitive,
                        goals[US_GOAL_TIME] - p->reaction,
                        goals[US_GOAL_AIM],
                        US_CLAMP(goals[US_GOAL_SPEED], 0.2f, p->rules.puck_speed),
                        {goals[US_GOAL_X], goals[US_GOAL_Y]}};
    self->resting = stroke.primitive == US_PREPARE ? stroke.place : self->resting;
    if (stroke.primitive >= US_BLOCK)
        return stroke;
    stroke.place = self->resting;
    if (us_stroke_fit(&p->rules, &stroke, puck, paddle,
                      US_MIN(p->top_speed, p->rules.paddle_speed)))
        return stroke;
    return puck.velocity.y > 0 ? (us_stroke){.primitive = US_BLOCK, .place = {0, self->resting.y}}
                               : (us_stroke){.primitive = US_PREPARE, .place = self->resting};
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    imitator *self = US_NEW(pool, imitator, 1, error);
    if (!self || !us_hockey_player_start(&self->player, rules, seed, choose, error))
        return NULL;
    us_hockey_observation table;
    us_seat_copy_observation(seat, &table);
    self->resting = table.paddle;
    self->mind = (us_imitator){.kind = &us_hockey_model,
                               .practice = ((const us_imitator_settings *)settings)->practice};
    return self;
}

static bool load(void *player, us_bytes learnt, us_pool *pool, us_error *error) {
    imitator *self = player;
    const float *facts = self->mind.model.facts;
    const us_hockey_rules *rules = &self->player.rules;
    if (!us_imitator_load(&self->mind, learnt, pool, error))
        return false;
    self->player.reaction = US_CLAMP(facts[US_FACT_REACTION], 0, 1);
    self->player.top_speed = US_MAX(facts[US_FACT_SPEED], 0.1f);
    return (facts[US_FACT_WIDTH] == rules->width && facts[US_FACT_LENGTH] == rules->length) ||
           US_FAIL(
               error,
               "the model learnt on a table of %g by %g m; give that width and length in the rules",
               (double)facts[US_FACT_WIDTH], (double)facts[US_FACT_LENGTH]);
}

static size_t save(const void *player, void *bytes, size_t capacity) {
    return us_imitator_save(&((const imitator *)player)->mind, bytes, capacity);
}

static void finish(void *player, const us_seat *seat) {
    us_hockey_observation table;
    us_seat_copy_observation(seat, &table);
    count_points(player, &table);
}

const us_player_kind us_hockey_imitator = {.name = "imitator",
                                           .settings = &us_imitator_fields,
                                           .create = create,
                                           .act = us_hockey_player_act,
                                           .finish = finish,
                                           .shown = &us_hockey_shown_fields,
                                           .show = us_hockey_player_show,
                                           .save = save,
                                           .load = load};
