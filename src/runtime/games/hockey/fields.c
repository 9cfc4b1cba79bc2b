/* The tables that describe the rules, input, observation and state of hockey. */
#include "runtime/games/hockey/match.h"

#define RULE(...) US_SETTING(REAL, us_hockey_rules, __VA_ARGS__)
static const us_field rule_list[] = {
    RULE(width, "m", 0.5, 2, 1, "Of the table"),
    RULE(length, "m", 1, 4, 2, "Of the table"),
    RULE(goal, "m", 0, 2, 0.4, "The width of the part of each end that scores"),
    RULE(puck_radius, "m", 0.01, 0.08, 0.03, "Of the puck"),
    RULE(paddle_radius, "m", 0.02, 0.12, 0.05, "Of each paddle"),
    RULE(friction, "1/s", 0, 2, 0.15, "The share of its speed that the puck loses"),
    RULE(wall_restitution, "", 0.1, 1, 0.9, "The share of the speed into a wall that comes back"),
    RULE(paddle_restitution, "", 0, 1, 0.8, "The same for a paddle"),
    RULE(paddle_speed, "m/s", 0.1, 10, 3, "The fastest that a paddle moves"),
    RULE(puck_speed, "m/s", 0.1, 100, 7, "The fastest that the puck moves"),
    RULE(reach, "m", 0.5, 3, 1.1, "Of a player, from 0.15 m behind the middle of their end"),
    RULE(stall_time, "s", 1, 600, 5, "In one half, after which the puck is served to the other"),
    RULE(time_limit, "s", 0.1, 3600, 180, "When the game ends as it stands"),
    US_SETTING(WHOLE, us_hockey_rules, points, "", 1, 10000, 7, "That win"),
    US_SETTING(WHOLE, us_hockey_rules, tick_rate, "1/s", 30, 240, 60, "Steps"),
};
const us_fields us_hockey_rule_fields = US_FIELDS(us_hockey_rules, rule_list);

static const us_field input[] = {
    US_SETTING(REAL, us_hockey_input, move.x, "", -1, 1, 0, "Share of full speed to the right"),
    US_SETTING(REAL, us_hockey_input, move.y, "", -1, 1, 0,
               "Share of full speed towards one's own goal"),
    US_SETTING(FLAG, us_hockey_input, give_up, "", 0, 1, 0, "The other side wins"),
};
const us_fields us_hockey_input_fields = US_FIELDS(us_hockey_input, input);

static const char *const things[] = {"side", "end", "paddle", "opponent", "goal", "serve", NULL};
static const us_field collision[] = {
    US_READING(REAL, us_hockey_collision, before, "s", "The end of the step"),
    US_CHOICE(us_hockey_collision, met, things, "What the puck met"),
    US_VECTOR(us_hockey_collision, position, "m", "Of the puck"),
    US_VECTOR(us_hockey_collision, velocity, "m/s", "Of the puck, afterwards"),
};
const us_fields us_hockey_collision_fields = US_FIELDS(us_hockey_collision, collision);

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none. */
#define AT(start, kind, member, unit, help)                                                        \
    { US_MEMBER(kind, us_hockey_observation, member) + (start), unit, 0, 0, 0, help, NULL, NULL }
#define VECTOR_AT(start, member, unit, help)                                                       \
    AT(start, REAL, member.x, unit, help), AT(start, REAL, member.y, unit, help)
/* NOLINTEND(bugprone-macro-parentheses) */
#define TABLE(start)                                                                               \
    AT(start, WHOLE, ticks, "ticks", "Since the start"),                                           \
        AT(start, WHOLE, flight, "",                                                               \
           "Goes up when the puck meets a paddle or an end, or is served"),                        \
        VECTOR_AT(start, puck, "m", "From the far left corner"),                                   \
        VECTOR_AT(start, puck_velocity, "m/s", "Along the table"),                                 \
        VECTOR_AT(start, paddle, "m", "The near one"),                                             \
        VECTOR_AT(start, opponent, "m", "The far one"),                                            \
        AT(start, WHOLE, points, "", "Of the near player"),                                        \
        AT(start, WHOLE, opponent_points, "", "Of the far player")

static const us_field observation[] = {TABLE(0)};
const us_fields us_hockey_observation_fields = US_FIELDS(us_hockey_observation, observation);

static const us_field state[] = {
    TABLE(offsetof(us_hockey_state, table)),
    US_LIST(us_hockey_state, collisions, &us_hockey_collision_fields, "Within the last step"),
};
const us_fields us_hockey_state_fields = US_FIELDS(us_hockey_state, state);

void us_hockey_fill_defaults(us_hockey_rules *rules, size_t size) {
    us_sized_defaults(&us_hockey_rule_fields, rules, size);
}
