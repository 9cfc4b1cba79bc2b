/* The tables that describe explore's rules, input, observation, state and senses. */
#include "runtime/base/field.h"
#include "runtime/playtest/explore/match.h"
#include "runtime/world/sight/fan.h"

static const char *const moves[] = {"free", "grid", NULL};
static const char *const sight_rules[] = {"line", "box", "window", NULL};
static const char *const cell_kinds[] = {"floor",       "wall",   "bare",   "door", "plain_door",
                                         "remote_door", "hazard", "deadly", NULL};
static const char *const device_kinds[] = {"switch", "plate", "enemy", "way", NULL};

#define RULE(...) US_SETTING(REAL, us_explore_rules, __VA_ARGS__)
static const us_field rule_list[] = {
    US_CHOICE(us_explore_rules, move, moves,
              "In any direction, or from cell centre to one of four"),
    RULE(speed, "cells/s", 0.01, 1000, 3, "The fastest that a player can move"),
    RULE(radius, "cells", 0, 64, 0.25, "Of the body, when movement is free"),
    RULE(sight, "cells", 1, 100000, 6, "How far a player sees"),
    RULE(field_of_view, "degrees", 1, 360, 360, "Around the heading"),
    RULE(cell_size, "units", 0.001, 100000, 1, "World units to a cell, in logs and reports"),
    US_CHOICE(us_explore_rules, sight_rule, sight_rules,
              "No wall on the line between, none in the rectangle that two cells span, or a camera "
              "above that sees through walls"),
    RULE(reach, "cells", 0, 100000, 1, "A target in sight this near is found; 0 is standing on it"),
    US_SETTING(FLAG, us_explore_rules, layout_known, "", 0, 1, 0,
               "Whether players know the walls from the start; targets stay hidden"),
    RULE(start_heading, "degrees", -360, 360, NAN,
         "0 along +x, 90 along +y; unless given, the most open way"),
    RULE(time_limit, "s", 0.1, 86400, 600, "When an unfinished run ends"),
    RULE(eye, "cells", 0, 100000, NAN, "Of the eyes; unless given, eight ninths of the height"),
    RULE(height, "cells", 0.001, 100000, NAN, "Of the body"),
    RULE(step, "cells", 0, 100000, NAN, "The highest that is walked up or down"),
    RULE(slope, "degrees", 0, 80, NAN, "The steepest that is walked"),
    RULE(jump, "cells", 0, 100000, NAN, "The highest ledge that is jumped onto; 0 for none"),
    RULE(leap, "cells", 0, 100000, NAN, "The widest gap that is jumped over; 0 for none"),
    RULE(drop, "cells", 0, 100000, NAN, "The longest safe fall"),
    RULE(find_time, "s", 0, 3600, 0, "That it takes to collect a target, standing still"),
    US_SETTING(FLAG, us_explore_rules, minimap, "", 0, 1, 0,
               "Whether players see a map of what they have seen"),
    RULE(health, "", 0.001, 100000, 100, "That a player starts with"),
    RULE(healing, "per s", 0, 100000, 1, "Health that comes back, out of fights and hazards"),
    RULE(fight_damage, "", 0, 100000, 1,
         "Health that a point of an enemy's strength takes from the best player"),
    RULE(fight_time, "s", 0, 3600, 0.5, "That the best player needs for a point of its strength"),
    RULE(respawn_time, "s", 0, 3600, 3, "From dying to playing on"),
};
const us_fields us_explore_rule_fields = US_FIELDS(us_explore_rules, rule_list);

static const us_field input[] = {
    US_SETTING(REAL, us_explore_input, move.x, "", -1, 1, 0, "Share of full speed along +x"),
    US_SETTING(REAL, us_explore_input, move.y, "", -1, 1, 0, "Share of full speed along +y"),
    US_SETTING(REAL, us_explore_input, turn, "degrees", -180, 180, 0, "Added to the heading"),
    US_SETTING(FLAG, us_explore_input, give_up, "", 0, 1, 0, "Ends the match unfinished"),
    US_SETTING(FLAG, us_explore_input, jump, "", 0, 1, 0, "Where there are heights"),
    US_SETTING(FLAG, us_explore_input, careful, "", 0, 1, 0,
               "Keeps off ledges, ladders and teleporters"),
    US_SETTING(FLAG, us_explore_input, use, "", 0, 1, 0,
               "Presses a switch, tries a wall, or fights"),
};
const us_fields us_explore_input_fields = US_FIELDS(us_explore_input, input);

static const us_field sighting[] = {
    US_READING(REAL, us_explore_sighting, position.x, "cells", "From the left edge"),
    US_READING(REAL, us_explore_sighting, position.y, "cells", "From the top edge"),
    US_CHOICE(us_explore_sighting, kind, us_target_kinds, "What it is"),
    US_READING(WHOLE, us_explore_sighting, lock, "", "That a key opens"),
};
static const us_fields sighting_fields = US_FIELDS(us_explore_sighting, sighting);

static const us_field floor_list[] = {
    US_READING(WHOLE, us_explore_floor, number, "", "That no other floor has"),
    US_READING(REAL, us_explore_floor, z, "cells", "Its height"),
};
const us_fields us_explore_floor_fields = US_FIELDS(us_explore_floor, floor_list);

static const us_field key[] = {
    {"lock", US_FIELD_WHOLE, 0, "", 0, 0, 0, "As a door shows it", NULL, NULL},
};
static const us_fields key_fields = US_FIELDS(int32_t, key);

static const us_field switch_list[] = {
    {"number", US_FIELD_WHOLE, 0, "", 0, 0, 0, "Among the level's mechanisms", NULL, NULL},
};
static const us_fields switch_fields = US_FIELDS(int32_t, switch_list);

#define POSE(type)                                                                                 \
    US_READING(REAL, type, position.x, "cells", "From the left edge"),                             \
        US_READING(REAL, type, position.y, "cells", "From the top edge"),                          \
        US_READING(REAL, type, heading, "degrees", "0 along +x, 90 along +y")

static const us_field observation[] = {
    US_READING(WHOLE, us_explore_observation, width, "cells", "Of the level"),
    US_READING(WHOLE, us_explore_observation, height, "cells", "Of the level"),
    US_READING(REAL, us_explore_observation, time, "s", "Since the start"),
    POSE(us_explore_observation),
    US_READING(WHOLE, us_explore_observation, targets_left, "", "Still to be found"),
    US_READING(WHOLE, us_explore_observation, finds, "", "Of every kind, so far"),
    US_LIST(us_explore_observation, in_sight, &sighting_fields, "What is not found yet"),
    US_LIST(us_explore_observation, keys, &key_fields, "In the order of their finding"),
    US_READING(REAL, us_explore_observation, z, "cells", "Of the feet"),
    US_READING(WHOLE, us_explore_observation, floor, "", "The number of the floor under them"),
    US_READING(FLAG, us_explore_observation, aloft, "", "In the air or on a ladder"),
    US_CHOICE(us_explore_observation, medium, us_medium_names, "What bears the player"),
    US_READING(WHOLE, us_explore_observation, teleports, "", "So far, with each respawn"),
    US_LIST(us_explore_observation, floors_in_sight, &us_explore_floor_fields,
            "Of what is in sight"),
    US_READING(REAL, us_explore_observation, collecting, "s",
               "Until the target in hand is found and the player can move; 0 if there is none"),
    US_READING(WHOLE, us_explore_observation, pickups_left, "", "Still to be taken"),
    US_LIST(us_explore_observation, at_hand, &switch_fields, "The switches that use would press"),
    US_READING(WHOLE, us_explore_observation, changes, "", "By switches, plates and enemies"),
    US_READING(WHOLE, us_explore_observation, last_change, "", "Which made the last; or -1"),
    US_READING(FLAG, us_explore_observation, ticking, "", "Whether a timer is running"),
    US_READING(REAL, us_explore_observation, health, "", "0 while the player is dead"),
    US_READING(FLAG, us_explore_observation, fighting, "", "Held until an enemy is beaten"),
    US_READING(WHOLE, us_explore_observation, respawns, "", "So far"),
};
const us_fields us_explore_observation_fields = US_FIELDS(us_explore_observation, observation);

static const us_field finding[] = {
    {"tick", US_FIELD_WHOLE, 0, "ticks", 0, 0, -1, "-1 until it is found", NULL, NULL},
};
static const us_fields finding_fields = US_FIELDS(int32_t, finding);

static const us_field word[] = {
    {"bits", US_FIELD_WHOLE, 0, "", 0, 0, 0, "24 of them, from the lowest", NULL, NULL},
};
static const us_fields word_fields = US_FIELDS(int32_t, word);

/* Readers of recordings take the height to be last. */
static const us_field state[] = {
    US_READING(WHOLE, us_explore_state, ticks, "ticks", "Since the start"),
    POSE(us_explore_state),
    US_READING(WHOLE, us_explore_state, rested, "ticks", "On a grid, since the last move"),
    US_READING(FLAG, us_explore_state, given_up, "", "Whether the player has left"),
    US_LIST(us_explore_state, found_at, &finding_fields, "When each target was found"),
    US_LIST(us_explore_state, shut, &word_fields, "A bit for each lock, if the level has logic"),
    US_LIST(us_explore_state, worked, &word_fields, "A bit for each mechanism that has worked"),
    US_READING(REAL, us_explore_state, z, "cells", "Of the feet"),
};
const us_fields us_explore_state_fields = US_FIELDS(us_explore_state, state);
const us_fields us_explore_flat_state_fields = {state, US_COUNT(state) - 3,
                                                sizeof(us_explore_state)};

static const us_field rays[] = {
    US_SETTING(WHOLE, us_explore_rays, count, "", 1, US_MOST_RAYS, 270, "How many rays"),
    US_SETTING(REAL, us_explore_rays, spacing, "degrees", 0.1, 180, 1, "Between neighbours"),
};
const us_fields us_explore_ray_fields = US_FIELDS(us_explore_rays, rays);

static const us_field cell[] = {
    US_READING(WHOLE, us_explore_cell, x, "cells", "The column"),
    US_READING(WHOLE, us_explore_cell, y, "cells", "The row"),
    US_CHOICE(us_explore_cell, kind, cell_kinds, "Bare floor is known to hold no target"),
    US_READING(WHOLE, us_explore_cell, lock, "", "Of a door; for a hazard, its harm a second"),
};
const us_fields us_explore_cell_fields = US_FIELDS(us_explore_cell, cell);

static const us_field device[] = {
    US_CHOICE(us_explore_device, kind, device_kinds, "What it is"),
    US_READING(WHOLE, us_explore_device, number, "", "Among the mechanisms; for a way, its lock"),
    US_READING(REAL, us_explore_device, position.x, "cells", "From the left edge"),
    US_READING(REAL, us_explore_device, position.y, "cells", "From the top edge"),
    US_READING(WHOLE, us_explore_device, floor, "", "From which it is worked or taken"),
    US_READING(WHOLE, us_explore_device, key, "", "That it asks for; or -1"),
    US_READING(REAL, us_explore_device, strength, "", "Of an enemy"),
    US_READING(FLAG, us_explore_device, shut, "", "Of a way"),
    US_READING(FLAG, us_explore_device, spent, "", "It will do no more"),
    US_READING(FLAG, us_explore_device, ticking, "", "What it changes is on a timer"),
};
const us_fields us_explore_device_fields = US_FIELDS(us_explore_device, device);

static const us_field whisker[] = {
    US_SETTING(REAL, us_explore_whisker, direction.x, "", 0, 0, 1, "Along +x"),
    US_SETTING(REAL, us_explore_whisker, direction.y, "", 0, 0, 0, "Along +y"),
    US_SETTING(REAL, us_explore_whisker, offset.x, "cells", -1, 1, 0,
               "Of its start, in the player's cell"),
    US_SETTING(REAL, us_explore_whisker, offset.y, "cells", -1, 1, 0, "The same"),
    US_SETTING(REAL, us_explore_whisker, range, "cells", 0, 0, 6,
               "Cut to the sight, unless the layout is known"),
};
const us_fields us_explore_whisker_fields = US_FIELDS(us_explore_whisker, whisker);

void us_explore_fill_defaults(us_explore_rules *rules, size_t size) {
    us_sized_defaults(&us_explore_rule_fields, rules, size);
}
