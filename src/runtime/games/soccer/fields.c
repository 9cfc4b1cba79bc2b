/* The tables that describe the rules, input and observation of soccer. */
#include "runtime/games/soccer/match.h"

#define RULE(...) US_SETTING(WHOLE, us_soccer_rules, __VA_ARGS__)
static const us_field rule_list[] = {
    RULE(width, "cells", 7, 1000, 15, "From one goal line to the other, with both"),
    RULE(height, "cells", 5, 1000, 13, "From one side line to the other, with both"),
    RULE(goal, "cells", 1, 998, 9, "The middle rows of each end, which score"),
    RULE(players, "", 1, US_LARGEST_TEAM, 1, "In a team, besides its goalie"),
    RULE(flight, "cells", 1, 100, 1, "The least that a kicked ball flies"),
    RULE(goalie_flight, "cells", 1, 100, 3, "The same for a goalie's kick"),
    RULE(roll, "cells", 0, 100, 3, "That it goes on after landing"),
    RULE(deadlock, "rounds", 1, 100000, 10,
         "Without the ball in a new cell, after which play restarts"),
    RULE(turns, "", 1, 1000000, 1000, "In a match; one is a move of one player"),
};
const us_fields us_soccer_rule_fields = US_FIELDS(us_soccer_rules, rule_list);

static const char *const moves[] = {"stay", "kick", "e", "se", "s", "sw",
                                    "w",    "nw",   "n", "ne", NULL};
static const us_field input[] = {
    US_CHOICE(us_soccer_input, move, moves, "East is towards the other goal, and south is +y"),
    US_SETTING(FLAG, us_soccer_input, give_up, "", 0, 1, 0, "The other side wins"),
};
const us_fields us_soccer_input_fields = US_FIELDS(us_soccer_input, input);

static const us_field place[] = {
    US_READING(WHOLE, us_soccer_place, x, "cells", "From one's own goal line"),
    US_READING(WHOLE, us_soccer_place, y, "cells", "From the top side line"),
};
static const us_fields place_fields = US_FIELDS(us_soccer_place, place);

#define SEEN(...) US_READING(WHOLE, us_soccer_observation, __VA_ARGS__)
static const us_field observation[] = {
    SEEN(turn, "", "How many have been played"),
    US_READING(FLAG, us_soccer_observation, our_turn, "", "Whether this team moves next"),
    SEEN(mover, "", "Who is next in the team, from 0"),
    SEEN(opponent_mover, "", "Who is next among the opponents"),
    SEEN(ball.x, "cells", "From one's own goal line"),
    SEEN(ball.y, "cells", "From the top side line"),
    SEEN(ball.dx, "cells", "In a turn: -1, 0 or 1"),
    SEEN(ball.dy, "cells", "In a turn: -1, 0 or 1"),
    SEEN(ball.flight, "cells", "That it has yet to fly; 0 on the ground"),
    SEEN(ball.roll, "cells", "That it will then roll"),
    US_LIST(us_soccer_observation, team, &place_fields, "Without the goalie"),
    US_LIST(us_soccer_observation, opponents, &place_fields, "Without their goalie"),
    SEEN(goalie.x, "cells", "Always 0"),
    SEEN(goalie.y, "cells", "From the top side line"),
    SEEN(opponent_goalie.x, "cells", "Always the last column"),
    SEEN(opponent_goalie.y, "cells", "From the top side line"),
    SEEN(goals, "", "Of this team"),
    SEEN(opponent_goals, "", "Of the other"),
    SEEN(restarts, "", "After goals and deadlocks, so far"),
};
const us_fields us_soccer_observation_fields = US_FIELDS(us_soccer_observation, observation);

void us_soccer_fill_defaults(us_soccer_rules *rules, size_t size) {
    us_sized_defaults(&us_soccer_rule_fields, rules, size);
}
