#include "runtime/games/towers/robot/tactics.h"

#include <string.h>

/* Measured from the robot's centre. The thesis keeps one metre from its rim, which is 0.3 m out. */
static const float safe_distance = 1.3f, cosine_of_window = 0.70710678f, escape_seconds = 3;
/* The thesis gives no figures for these. */
static const float alike_utilities = 0.15f, feint_share = 0.3f, haste_after_feint = 1.1f;
static const float longest_attack = 20, arriving_speed = 0.35f, arc_degrees = 30;
/* In metres from a tower. */
static const float guarded_within = 1.2f;

/* The distance to the nearest point within 45 degrees of a direction. */
static float clearance_towards(const us_scan_outline *outline, us_vec from, us_vec direction) {
    float least = INFINITY;
    for (int i = 0; i < outline->count; i++) {
        us_vec way = us_subtract(outline->points[i], from);
        float distance = us_length(way);
        least =
            us_dot(way, direction) >= cosine_of_window * distance ? US_MIN(least, distance) : least;
    }
    return least;
}

static float player_distance(const us_situation *s) {
    return s->player_found ? us_distance(s->player, s->position) : INFINITY;
}

/* Algorithm 1. One that waits beside a wall would wait for ever, so the player's leaving also ends
 * it. */
static float is_unsafe(const us_situation *s, void *context) {
    const us_tactics *t = context;
    if (strcmp(s->state, "unsafe") == 0)
        return us_distance(s->obstacle, s->position) < safe_distance &&
                       (s->state_seconds < escape_seconds ||
                        player_distance(s) < 1.2f * safe_distance)
                   ? 2
                   : 0;
    us_vec motion = us_unit(s->velocity);
    return s->player_found &&
                   us_dot(us_towards(s->position, s->player), motion) >= cosine_of_window &&
                   clearance_towards(&t->outline, s->position, motion) < safe_distance
               ? 2
               : 0;
}

static float has_escaped_too_long(const us_situation *s, void *context) {
    (void)context;
    return s->state_seconds >= escape_seconds ? 2 : 0;
}

void us_tower_utilities(const us_tactics *t, const us_situation *s, float utilities[4]) {
    int left = 0;
    for (int i = 0; i < 4; i++)
        left += !s->taken[i];
    for (int i = 0; i < 4; i++) {
        float advantage =
            us_distance(s->player, s->towers[i]) - us_distance(s->position, s->towers[i]);
        float openness =
            fabsf(us_turn_between(us_heading(us_subtract(s->player, s->position)),
                                  us_heading(us_subtract(s->towers[i], s->position)))) /
            180;
        float staleness = i == t->target ? 100 : i == t->before && t->wary && left > 2 ? 50 : 0;
        utilities[i] =
            s->taken[i] ? -INFINITY : (s->player_found ? advantage * openness : 0) - staleness;
    }
}

/* A feint only gives time to a player who lingers. One who guards stops every long run, so the
 * robot dashes for the nearest tower that they are not beside. */
static void counter_habit(us_tactics *t, const us_situation *s) {
    us_habit habit = us_habit_of(&t->habits);
    if (habit == US_NO_HABIT || t->next < 0)
        return;
    t->rival = -1;
    for (int i = 0; habit == US_GUARDS && i < 4; i++)
        if (!s->taken[i] && us_distance(s->player, s->towers[i]) > guarded_within &&
            us_distance(s->position, s->towers[i]) < us_distance(s->position, s->towers[t->next]))
            t->next = i;
}

static void rank_towers(us_tactics *t, const us_situation *s) {
    float utilities[4];
    int best = 0, second = -1;
    us_tower_utilities(t, s, utilities);
    for (int i = 1; i < 4; i++)
        best = utilities[i] > utilities[best] ? i : best;
    for (int i = 0; i < 4; i++)
        second = i != best && (second < 0 || utilities[i] > utilities[second]) ? i : second;
    t->next = s->taken[best] ? -1 : best;
    t->rival = t->next >= 0 && utilities[best] - utilities[second] < alike_utilities ? second : -1;
    counter_habit(t, s);
}

static float can_capture(const us_situation *s, void *context) {
    rank_towers(context, s);
    return s->mapped && ((us_tactics *)context)->next >= 0;
}

static float can_deceive(const us_situation *s, void *context) {
    return can_capture(s, context) > 0 && ((us_tactics *)context)->rival >= 0 ? 2 : 0;
}

static bool capture(const us_situation *s, us_aim *aim, void *context) {
    us_tactics *t = context;
    if (s->action_seconds == 0) {
        t->attacks++;
        t->before = t->target;
        t->target = t->next;
        t->wary = us_random_unit(&t->random) < 2.0f / 3;
        t->start = s->position;
    }
    aim->target = s->towers[t->target];
    return !s->taken[t->target] && s->action_seconds < longest_attack;
}

static bool deceive(const us_situation *s, us_aim *aim, void *context) {
    us_tactics *t = context;
    bool going_on = capture(s, aim, context);
    if (t->rival >= 0 && us_distance(s->position, t->start) >=
                             feint_share * us_distance(s->towers[t->rival], t->start))
        t->rival = -1;
    if (t->rival >= 0)
        aim->target = s->towers[t->rival];
    else
        aim->haste = haste_after_feint;
    return going_on;
}

static us_vec to_the_middle(const us_situation *s) {
    return us_subtract(us_between(s->towers[0], s->towers[2], 0.5f), s->position);
}

static float is_middle_open(const us_situation *s, void *context) {
    const us_tactics *t = context;
    us_vec way = to_the_middle(s);
    return us_length(way) > 0.3f &&
                   clearance_towards(&t->outline, s->position, us_unit(way)) > safe_distance
               ? 2
               : 0;
}

static bool centre(const us_situation *s, us_aim *aim, void *context) {
    us_tactics *t = context;
    if (s->action_seconds == 0)
        t->threat = us_subtract(
            s->position, us_turned(us_unit(to_the_middle(s)),
                                   us_direction(arc_degrees * us_random_signed(&t->random))));
    aim->target = t->threat;
    return is_middle_open(s, context) > 0 &&
           us_dot(us_towards(t->threat, s->position), us_unit(to_the_middle(s))) > cosine_of_window;
}

static bool evade(const us_situation *s, us_aim *aim, void *context) {
    bool from_player = s->player_found && us_distance(s->obstacle, s->player) < 0.4f;
    *aim = (us_aim){s->obstacle, from_player ? s->player_velocity : (us_vec){0, 0}, 1};
    return is_middle_open(s, context) == 0;
}

static bool stop(const us_situation *s, us_aim *aim, void *context) {
    (void)context;
    aim->target = s->position;
    return true;
}

static float is_fast(const us_situation *s, void *context) {
    (void)s;
    return ((const us_tactics *)context)->speed > arriving_speed ? 2 : 0;
}

#define BEHAVIOUR(action, behaviour, how, worth)                                                   \
    {                                                                                              \
        .layer = US_LAYER_BEHAVIOUR, .serves = (action), .name = (behaviour), .steering = (how),   \
        .merit = (worth)                                                                           \
    }

const us_plan_row us_built_in_rows[] = {
    {.layer = US_LAYER_STATE, .name = "safe"},
    {.layer = US_LAYER_STATE, .name = "unsafe", .merit = is_unsafe},

    {.layer = US_LAYER_INTENTION, .serves = "safe", .name = "play"},
    {.layer = US_LAYER_INTENTION, .serves = "unsafe", .name = "escape"},
    {.layer = US_LAYER_INTENTION,
     .serves = "unsafe",
     .name = "wait",
     .merit = has_escaped_too_long},

    {.layer = US_LAYER_ACTION,
     .serves = "play",
     .name = "capture",
     .merit = can_capture,
     .aim = capture},
    {.layer = US_LAYER_ACTION,
     .serves = "play",
     .name = "deceive",
     .merit = can_deceive,
     .aim = deceive},
    {.layer = US_LAYER_ACTION,
     .serves = "escape",
     .name = "centre",
     .merit = is_middle_open,
     .aim = centre},
    {.layer = US_LAYER_ACTION, .serves = "escape", .name = "evade", .aim = evade},
    {.layer = US_LAYER_ACTION, .serves = "wait", .name = "stop", .aim = stop},

    BEHAVIOUR("capture", "seek", US_STEER_SEEK, NULL),
    BEHAVIOUR("capture", "arrive", US_STEER_ARRIVE, is_fast),
    BEHAVIOUR("deceive", "seek", US_STEER_SEEK, NULL),
    BEHAVIOUR("deceive", "arrive", US_STEER_ARRIVE, is_fast),
    BEHAVIOUR("centre", "flee", US_STEER_FLEE, NULL),
    BEHAVIOUR("evade", "evade", US_STEER_EVADE, NULL),
    BEHAVIOUR("stop", "stop", US_STEER_STOP, NULL),
};
const int us_built_in_row_count = US_COUNT(us_built_in_rows);
