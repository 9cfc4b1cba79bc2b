/* The tables that describe the rules, input and state of towers. */
#include "runtime/games/towers/match.h"

#define RULE(...) US_SETTING(REAL, us_towers_rules, __VA_ARGS__)
static const us_field rule_list[] = {
    RULE(width, "m", 3, 5, 4, "Of the field"),
    RULE(height, "m", 3, 5, 4, "Of the field"),
    RULE(speed, "m/s", 0.1, 3.5, 2.5, "The fastest that the player can move"),
    US_SETTING(WHOLE, us_towers_rules, lights, "", 1, 16, 4, "On each tower"),
    RULE(press_time, "s", 0.1, 60, 2, "At a tower without a break, for one light"),
    RULE(laser_noise, "m", 0, 0.02, 0.01,
         "The deviation of a range, up to 2 m; beyond that it grows"),
    RULE(wheel_error, "", 0, 0.1, 0.02,
         "The deviation of a wheel's size, and half that of its slipping"),
    RULE(time_limit, "s", 3, 3600, 300, "When the game is drawn"),
};
const us_fields us_towers_rule_fields = US_FIELDS(us_towers_rules, rule_list);

#define WHEEL(name, help)                                                                          \
    US_SETTING(REAL, us_towers_input, wheels.name, "m/s", -US_FASTEST_RIM, US_FASTEST_RIM, 0, help)
static const us_field input[] = {
    US_SETTING(REAL, us_towers_input, move.x, "", -1, 1, 0,
               "The player's share of full speed along +x"),
    US_SETTING(REAL, us_towers_input, move.y, "", -1, 1, 0,
               "The player's share of full speed along +y"),
    WHEEL(a, "The rim of the robot's wheel at 60 degrees"),
    WHEEL(b, "That at 180 degrees"),
    WHEEL(c, "That at 300 degrees"),
    US_SETTING(FLAG, us_towers_input, give_up, "", 0, 1, 0, "The other side wins"),
};
const us_fields us_towers_input_fields = US_FIELDS(us_towers_input, input);

static const us_field tower[] = {
    US_VECTOR(us_tower, position, "m", "From the top left corner"),
    US_READING(WHOLE, us_tower, lit, "", "How many of its lights are"),
    US_READING(FLAG, us_tower, fallen, "", "Whether the robot has knocked it down"),
};
static const us_fields tower_fields = US_FIELDS(us_tower, tower);

static const us_field state[] = {
    US_READING(WHOLE, us_towers_state, ticks, "ticks", "Since the start"),
    US_READING(FLAG, us_towers_state, begun, "", "Whether the player is in the field"),
    US_VECTOR(us_towers_state, player, "m", "From the top left corner"),
    US_VECTOR(us_towers_state, player_velocity, "m/s", "Along the field"),
    US_VECTOR(us_towers_state, robot, "m", "From the top left corner"),
    US_VECTOR(us_towers_state, robot_velocity, "m/s", "Along the field"),
    US_READING(REAL, us_towers_state, robot_heading, "degrees", "0 along +x, 90 along +y"),
    US_READING(WHOLE, us_towers_state, pressing, "", "The tower that the player is at, or -1"),
    US_READING(REAL, us_towers_state, pressed, "s", "Towards its next light"),
    US_LIST(us_towers_state, towers, &tower_fields,
            "Bottom right, bottom left, top left, top right"),
    US_READING(WHOLE, us_towers_state, winner, "", "0 the player, 1 the robot, or -1"),
};
const us_fields us_towers_state_fields = US_FIELDS(us_towers_state, state);

void us_towers_fill_defaults(us_towers_rules *rules, size_t size) {
    us_sized_defaults(&us_towers_rule_fields, rules, size);
}
