#include "runtime/games/towers/robot/opponent.h"

#include "runtime/games/towers/match.h"

#include <string.h>

static const char *const adaptations[] = {"never", "dial", "profiles", "classic", NULL};
static const char *const sense_names[] = {"lasers", "truth", NULL};
static const char *const actions[] = {"map", "capture", "deceive", "centre", "evade", "stop", NULL};
static const char *const outcomes[] = {"win", "draw", "loss", NULL};

static const us_field setting_list[] = {
    US_SETTING(REAL, us_opponent_settings, speed, "m/s", 0.1, 2, 0.75,
               "If it never adapts; its agility follows"),
    US_CHOICE(us_opponent_settings, adapt, adaptations,
              "On a dial, among the three profiles, or among them as Boriero's does"),
    US_CHOICE(us_opponent_settings, senses, sense_names, "What it plays from"),
    US_SETTING(FLAG, us_opponent_settings, habits, "", 0, 1, 0,
               "Whether it recognises the player's habits, and counters them"),
};
static const us_fields setting_fields = US_FIELDS(us_opponent_settings, setting_list);

static const us_field round_list[] = {
    US_READING(REAL, us_round, speed, "m/s", "The robot's"),
    US_CHOICE(us_round, outcome, outcomes, "For the player"),
    US_READING(REAL, us_round, skill, "", "The player's, as believed afterwards"),
    US_READING(REAL, us_round, doubt, "", "The deviation of that belief"),
};
static const us_fields round_fields = US_FIELDS(us_round, round_list);

static const us_field shown_list[] = {
    US_CHOICE(us_opponent_shown, action, actions, "What it is doing"),
    US_READING(WHOLE, us_opponent_shown, target, "", "The tower that it last made for"),
    US_READING(REAL, us_opponent_shown, speed, "m/s", "Of its profile"),
    US_VECTOR(us_opponent_shown, robot, "m", "Where it believes itself to be"),
    US_VECTOR(us_opponent_shown, player, "m", "Where it believes the player to be"),
    US_READING(REAL, us_opponent_shown, demands[0], "", "The skill that is even with easy"),
    US_READING(REAL, us_opponent_shown, demands[1], "", "With medium"),
    US_READING(REAL, us_opponent_shown, demands[2], "", "With hard"),
    US_READING(REAL, us_opponent_shown, first_skill, "",
               "The player's, as believed before this game"),
    US_READING(REAL, us_opponent_shown, first_doubt, "", "The deviation of that belief"),
    US_CHOICE(us_opponent_shown, habit, us_habit_names, "The player's, if it watches for them"),
    US_LIST(us_opponent_shown, rounds, &round_fields,
            "At the end: the latest microgames or, on the dial, attacks"),
};
static const us_fields shown_fields = US_FIELDS(us_opponent_shown, shown_list);

typedef struct opponent {
    us_opponent_settings settings;
    us_towers_rules rules;
    us_robot *robot;
    us_pacing pacing;
    bool over;
    us_opponent_shown shown;
} opponent;

static void *create(const void *settings, const void *rules, const us_seat *seat, uint64_t seed,
                    us_pool *pool, us_error *error) {
    (void)seat;
    opponent *o = US_NEW(pool, opponent, 1, error);
    if (!o || !us_sized_take(&us_towers_rule_fields, rules, &o->rules, error))
        return NULL;
    o->settings = *(const us_opponent_settings *)settings;
    us_robot_settings build = us_robot_defaults();
    build.lights = o->rules.lights;
    build.seed = seed;
    build.habits = o->settings.habits;
    if (!(o->robot = us_robot_in(pool, &build, error)) ||
        !us_pacing_create(&o->pacing, o->settings.adapt, o->settings.speed, pool, error))
        return NULL;
    return o;
}

/* The robot's own frame has its origin where it started. */
static us_vec middle_of(const opponent *o) {
    return (us_vec){o->rules.width / 2, o->rules.height / 2};
}

static void tell_the_truth(opponent *o, const us_towers_state *state) {
    us_situation *s = &o->robot->situation;
    us_scan_outline *outline = &o->robot->tactics.outline;
    const us_tower *towers = state->towers.items;
    us_vec middle = middle_of(o), at = us_subtract(state->robot, middle), *point = outline->points;
    s->position = at;
    s->heading = state->robot_heading;
    s->mapped = true;
    s->player_found = state->begun;
    s->player = us_subtract(state->player, middle);
    s->player_velocity = state->player_velocity;
    *point++ = us_add(s->player, us_scale(us_towards(s->player, at), US_PLAYER_RADIUS / 2));
    for (int i = 0; i < US_TOWERS; i++) {
        s->towers[i] = us_subtract(towers[i].position, middle);
        *point++ = us_add(s->towers[i], us_scale(us_towards(s->towers[i], at), US_TOWER_RADIUS));
        *point++ = i % 2 ? (us_vec){i == 1 ? middle.x : -middle.x, at.y}
                         : (us_vec){at.x, i == 0 ? middle.y : -middle.y};
    }
    outline->count = (int)(point - outline->points);
}

static void act(void *self, const us_seat *seat, void *input) {
    opponent *o = self;
    us_towers_state state;
    float wheels[US_WHEELS];
    us_seat_copy_observation(seat, &state);
    us_robot_senses senses = {.size = sizeof senses,
                              .seconds = (float)us_seat_tick(seat),
                              .phase = state.begun ? US_ROBOT_PLAYING : US_ROBOT_MAPPING};
    for (int i = 0; i < US_TOWERS; i++)
        senses.lit[i] = ((const us_tower *)state.towers.items)[i].lit;
    if (o->settings.senses == US_SENSES_TRUTH) {
        tell_the_truth(o, &state);
        us_robot_act(o->robot, &senses, wheels);
    } else {
        memcpy(senses.counts, us_seat_sense(seat, US_TOWERS_ENCODERS, NULL).items,
               sizeof senses.counts);
        us_list scan = us_seat_sense(seat, US_TOWERS_LASERS, NULL);
        senses.ranges = scan.count > 0 ? scan.items : NULL;
        us_robot_step(o->robot, &senses, wheels);
    }
    ((us_towers_input *)input)->wheels = (us_towers_wheels){wheels[0], wheels[1], wheels[2]};
    us_pace(&o->pacing, o->robot);
}

static void finish(void *self, const us_seat *seat) {
    us_towers_state state;
    us_seat_copy_observation(seat, &state);
    ((opponent *)self)->over = true;
    if (state.begun)
        us_pacing_end_game(&((opponent *)self)->pacing, state.winner < 0 ? US_DRAW
                                                        : state.winner == US_TOWERS_PLAYER
                                                            ? US_WIN
                                                            : US_LOSS);
}

static const void *show(void *self) {
    opponent *o = self;
    const us_situation *s = &o->robot->situation;
    o->shown.action = 0;
    for (int i = 1; actions[i]; i++)
        o->shown.action = strcmp(s->action, actions[i]) == 0 ? i : o->shown.action;
    o->shown.habit = us_habit_of(&o->robot->tactics.habits);
    o->shown.target = o->robot->tactics.target;
    o->shown.robot = us_add(s->position, middle_of(o));
    o->shown.player = us_add(s->player, middle_of(o));
    for (int i = 0; i < US_TOWERS; i++)
        o->shown.towers[i] = us_add(s->towers[i], middle_of(o));
    o->shown.speed = o->pacing.speed;
    o->shown.first_skill = (float)o->pacing.first_belief.mu;
    o->shown.first_doubt = (float)o->pacing.first_belief.sigma;
    for (int i = 0; i < US_COUNT(o->shown.demands); i++)
        o->shown.demands[i] = us_pacing_demand(&o->pacing, i);
    o->shown.rounds =
        (us_list){o->pacing.rounds, o->over ? US_MIN(o->pacing.counted, US_ROUNDS_KEPT) : 0};
    return &o->shown;
}

/* The habits, if it watches for them, and then the pacing, if it adapts. */
static size_t save(const void *self, void *bytes, size_t capacity) {
    const opponent *o = self;
    const us_habits *habits = &o->robot->tactics.habits;
    size_t first = o->settings.habits ? us_habits_save(habits, NULL, 0) : 0,
           size = first + us_pacing_save(&o->pacing, NULL, 0);
    if (bytes && capacity >= size) {
        us_habits_save(habits, bytes, first);
        us_pacing_save(&o->pacing, (char *)bytes + first, size - first);
    }
    return size;
}

static bool load(void *self, us_bytes learnt, us_pool *pool, us_error *error) {
    (void)pool;
    opponent *o = self;
    if (o->settings.habits && !us_habits_load(&o->robot->tactics.habits, &learnt, error))
        return false;
    return learnt.size == 0 || us_pacing_load(&o->pacing, learnt, error);
}

const us_player_kind us_towers_opponent = {.name = "robot",
                                           .settings = &setting_fields,
                                           .create = create,
                                           .act = act,
                                           .finish = finish,
                                           .shown = &shown_fields,
                                           .show = show,
                                           .save = save,
                                           .load = load};
