/* A scripted player of hockey: it blocks what is fast, and shoots what is not. */
#include "runtime/games/hockey/player.h"

#define SETTING(...) US_SETTING(REAL, us_striker_settings, __VA_ARGS__)
static const us_field setting_list[] = {
    SETTING(reaction, "s", 0, 1, 0.25, "It sees the puck as it was so long ago"),
    SETTING(aim_noise, "degrees", 0, 45, 3.5,
            "The deviation of a shot's direction; it also misplaces blocks"),
    SETTING(speed, "m/s", 0.1, 10, 2.2, "Of its paddle, as far as the rules allow"),
    SETTING(straight, "", 0, 100, 2, "Its liking for straight shots"),
    SETTING(left, "", 0, 100, 1, "For shots off the left side"),
    SETTING(right, "", 0, 100, 1, "For shots off the right side"),
};
static const us_fields setting_fields = US_FIELDS(us_striker_settings, setting_list);

typedef struct striker {
    us_hockey_player player;
    us_striker_settings settings;
} striker;

/* At a corner of the goal: straight at that which the opponent leaves open, or off a side at the
 * nearer. */
static us_stroke draw_shot(striker *s, const us_hockey_observation *seen) {
    const us_hockey_rules *rules = &s->player.rules;
    const us_striker_settings *own = &s->settings;
    float draw = us_random_unit(&s->player.random) * (own->straight + own->left + own->right),
          middle = rules->width / 2;
    int primitive = draw < own->left                ? US_LEFT_BANK
                    : draw < own->left + own->right ? US_RIGHT_BANK
                                                    : US_STRAIGHT_SHOT;
    float hunch = seen->opponent.x - middle + 0.05f * us_random_signed(&s->player.random);
    float side = primitive == US_LEFT_BANK || (primitive == US_STRAIGHT_SHOT && hunch > 0) ? -1 : 1;
    float target = middle + side * 0.38f * rules->goal,
          wall = middle + side * (middle - rules->puck_radius);
    float aim =
        primitive == US_STRAIGHT_SHOT ? target : wall + (wall - target) / rules->wall_restitution;
    float error =
        own->aim_noise * us_random_bell(&s->player.random) * 0.017453f * 0.7f * rules->length;
    return (us_stroke){primitive, 0, aim + error, 1.8f * own->speed, {0, 0}};
}

static us_stroke choose(us_hockey_player *p, const us_hockey_observation *seen, us_puck puck,
                        us_vec paddle) {
    striker *s = (striker *)p;
    const us_hockey_rules *rules = &p->rules;
    us_vec home = {rules->width / 2, rules->length - 3 * rules->paddle_radius};
    us_stroke shot = draw_shot(s, seen);
    float arrival =
              us_puck_time_to(rules, puck, home.y - rules->puck_radius - rules->paddle_radius),
          line = 0.78f * rules->length;
    shot.place = home;
    shot.time = puck.at.y > line ? 0 : US_MIN(us_puck_time_to(rules, puck, line), 1.2f);
    bool coming = puck.velocity.y > 0 || puck.at.y > rules->length / 2;
    if (coming && us_length(puck.velocity) < s->settings.speed &&
        us_stroke_fit(rules, &shot, puck, paddle, p->top_speed))
        return shot;
    if (isfinite(arrival) && fabsf(us_puck_after(rules, puck, arrival).at.x - home.x) < rules->goal)
        return (us_stroke){
            .primitive = US_BLOCK,
            .place = {0.006f * s->settings.aim_noise * us_random_bell(&p->random), home.y}};
    return (us_stroke){.primitive = US_PREPARE, .place = home};
}

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)seat;
    striker *s = US_NEW(pool, striker, 1, error);
    if (!s || !us_hockey_player_start(&s->player, rules, seed, choose, error))
        return NULL;
    s->settings = *(const us_striker_settings *)settings;
    s->player.reaction = s->settings.reaction;
    s->player.top_speed = US_MIN(s->settings.speed, s->player.rules.paddle_speed);
    return s;
}

const us_player_kind us_hockey_striker = {.name = "striker",
                                          .settings = &setting_fields,
                                          .create = create,
                                          .act = us_hockey_player_act,
                                          .shown = &us_hockey_shown_fields,
                                          .show = us_hockey_player_show};
